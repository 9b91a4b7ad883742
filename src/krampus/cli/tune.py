"""`krampus tune`."""

import json
import time
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from krampus.cli.out_files import warn_of_losses, warn_of_suffix
from krampus.cli.terminal import printable, progress, warn

_NOT_MET = 1


def tune(
    pack: Annotated[Path, Option(metavar="FILE", help="The card pack to tune.")],
    out: Annotated[
        str, Option(metavar="FILE", help="Where to write the tuned pack, in any form. It may be the same file.")
    ],
    target: Annotated[
        list[str] | None,
        Option(
            metavar="LEVEL=RATE",
            help="A win rate for easy, normal or hard, as 0.65 or 65%. Repeat, or use commas. [default: normal=0.65]",
        ),
    ] = None,
    players: Annotated[
        list[int] | None,
        Option(metavar="N", min=2, max=6, help="Tune only this player count. May be repeated. [default: all]"),
    ] = None,
    games: Annotated[int, Option(min=100, help="Games to confirm each win rate. The search grows with it.")] = 2000,
    seed: Annotated[int, Option(help="The same seed gives the same pack, on any number of workers.")] = 0,
    workers: Annotated[int | None, Option(min=1, max=256, help="Processes. [default: one a core]")] = None,
    cluster: Annotated[str | None, Option(metavar="ADDRESS", help="Play the games on this dask scheduler.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Change a mall pack's card counts to meet target win rates.

    Exits 1, having written the nearest pack, if any rate is not within 5 points of its target.
    """
    from krampus.lab.executor import open_executor
    from krampus.lab.tune import report, run, saving
    from krampus.lab.tune.decks import Cell
    from krampus.lab.tune.targets import parse_targets
    from krampus.mall.cards import PLAYER_COUNTS
    from krampus.mall.pack import errors_naming, read_pack

    started = time.perf_counter()
    counts = sorted(players or PLAYER_COUNTS)
    targets = {Cell(level, count): rate for level, rate in parse_targets(target or ()).items() for count in counts}
    written = read_pack(pack)
    with errors_naming(pack):
        saver = saving.Saver(written, pack, out)
    if saver.form == "toml":
        warn_of_suffix(saver.out, "a TOML text file", ".toml", ".txt")
    warn(pack, written.warnings)  # the tuned pack keeps the words as they were read
    warn_of_losses(pack, saver.out, saver.left_behind)

    with open_executor(workers, cluster) as executor:
        tuning = run.tune(executor, saver.original, targets, games, seed, progress)
    with errors_naming(pack):
        kept = saver.save(tuning.pack)

    seconds = time.perf_counter() - started
    if as_json:
        files = {"out": str(saver.out), "backup": kept and str(kept)}
        print(json.dumps({**files, "seed": seed, **report.as_json(tuning), "seconds": seconds}), flush=True)
    else:
        lines = [*report.in_words(tuning), f"Wrote {saver.out} in {seconds:.0f} s; seed {seed}."]
        lines += [f"The old {saver.out.name} is kept as {kept}."] if kept else []
        print("\n".join(map(printable, lines)), flush=True)
    if not tuning.met:
        raise Exit(_NOT_MET)
