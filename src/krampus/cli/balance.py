"""`krampus balance`."""

import json
import shutil
import signal
import sys
import textwrap
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from krampus.cli.out_files import check_out, warn_of_suffix
from krampus.cli.terminal import printable, progress, warn
from krampus.core.errors import KrampusError, OptionError
from krampus.core.files import write_whole

if TYPE_CHECKING:
    from krampus.lab.balance.study import Study
    from krampus.lab.balance.summary import Summary

_INTERRUPTED = 130
_PLAIN_MINUS = str.maketrans("\N{MINUS SIGN}", "-")


def balance(
    pack: Annotated[Path | None, Option(metavar="FILE", help="A card pack. [default: the standard one]")] = None,
    against: Annotated[
        Path | None, Option(metavar="FILE", help="Compare it with this pack, and judge what changed.")
    ] = None,
    players: Annotated[int, Option(min=2, max=6, help="The team with which cards and lists are judged.")] = 4,
    games: Annotated[
        int | None,
        Option(
            min=1,
            max=10**9,
            help="Games for each card; the rest scales with it. [default: what two cores play in about two minutes]",
        ),
    ] = None,
    seed: Annotated[int, Option(help="The same seed gives the same figures, on any workers or cluster.")] = 0,
    workers: Annotated[int | None, Option(min=1, max=256, help="Processes. [default: one a core]")] = None,
    cluster: Annotated[str | None, Option(metavar="ADDRESS", help="Play on this dask.distributed scheduler.")] = None,
    out: Annotated[Path | None, Option(metavar="FILE", help="Write the report here, as one HTML file.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object. --out may then be left out.")] = False,
) -> None:
    """Let bots play a pack of the mall, and report on its balance. Ctrl+C keeps what is done."""
    from krampus.core.extras import require

    require("lab", "The balance report", "scipy", "jinja2")

    from krampus.lab.balance.study import Study
    from krampus.lab.balance.summary import summarise, to_json
    from krampus.mall.pack import read_pack, standard_pack

    started = time.perf_counter()
    if out is None and not as_json:
        raise OptionError("say where the report goes, such as --out report.html, or ask for --json")
    files = {path: read_pack(path) for path in (pack, against) if path}
    for path, file in files.items():
        warn(path, file.warnings)
    packs = files[pack].pack if pack else standard_pack(), files[against].pack if against else None
    study = Study(*packs, players, games, seed, for_json=as_json)
    if out:
        check_out(out, pack, against)
        warn_of_suffix(out, "an HTML page", ".html", ".htm")

    with _one_ctrl_c():
        stopped = _play(study, workers, cluster)
        if study.deals_done:
            summary = summarise(study, against.name if against else "")
            if out:
                from krampus.lab.balance.page import render

                pictures = {name: data for file in files.values() for name, data in file.pictures.items()}
                write_whole(out, render(summary, pictures).encode())
            seconds = {"seconds": time.perf_counter() - started}
            print(json.dumps(to_json(summary) | seconds) if as_json else _report(summary, out), flush=True)
        elif isinstance(stopped, KeyboardInterrupt):
            print("Stopped before any game had ended, so nothing was written.", file=sys.stderr)
    if stopped:
        raise Exit(_INTERRUPTED) if isinstance(stopped, KeyboardInterrupt) else stopped


def _play(study: "Study", workers: int | None, cluster: str | None) -> KeyboardInterrupt | KrampusError | None:
    """Play the study, and return what stopped it early. The games so far are worth a report even then."""
    from krampus.lab.executor import open_executor

    try:
        with open_executor(workers, cluster) as executor:
            print("Sizing up the pack", file=sys.stderr, flush=True)
            study.size_up(executor)
            with progress(study.deals_planned, "deals") as advance:
                advance(study.deals_done)
                study.finish(executor, advance)
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # all that is left is to keep the games
    except (KeyboardInterrupt, KrampusError) as problem:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        if study.deals_done:
            print("Stopped. Reporting on the games so far.", file=sys.stderr, flush=True)
        return problem
    return None


@contextmanager
def _one_ctrl_c() -> Iterator[None]:
    """Obey only the first Ctrl+C. A second would lose the games, in the few seconds that the report takes."""

    def stop(*_: object) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        raise KeyboardInterrupt

    before = signal.signal(signal.SIGINT, stop)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _report(summary: "Summary", out: Path | None) -> str:
    from krampus.mall.picture.captions import labelled

    figures = summary.figures
    study, width = figures.study, min(100, shutil.get_terminal_size().columns)
    notes = [f"Warning: {warning}" for warning in summary.warnings]
    notes += labelled(summary.house_rules)
    notes += [f"{finding.headline} {finding.detail}".translate(_PLAIN_MINUS) for finding in summary.findings]
    partial = f" Partial: {study.deals_done:,} of {study.deals_planned:,} deals." if figures.partial else ""
    wrapper = textwrap.TextWrapper(max(width, 20), "- ", "  ", break_on_hyphens=False)
    return "\n".join(
        [
            printable(f"{study.pack.name}: {figures.played:,} games between bots; seed {study.seed}.{partial}"),
            f"Cards are judged against blanks, with {study.players} steady players on normal. A point is 1% of games.",
            *["Shoppers were dealt at random."] * study.deals_shoppers,
            *(wrapper.fill(printable(note)) for note in notes),
            printable(f"The report is in {out}"),
        ]
    )
