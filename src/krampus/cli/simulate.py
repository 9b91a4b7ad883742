"""`krampus simulate`."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from krampus.cli.simulate_report import report
from krampus.cli.terminal import progress, warn
from krampus.core.errors import KrampusError, OptionError
from krampus.core.game import Json
from krampus.core.playout import MAX_TURNS
from krampus.library.bots import BotError
from krampus.library.game import load
from krampus.text import say


def simulate(
    game: Annotated[str, Argument(help="mall or sleigh")],
    bots: Annotated[
        str, Option(help="random, casual, steady, expert, or your own module:Class. One, or one a seat with commas.")
    ] = "steady",
    against: Annotated[
        str | None, Option(metavar="BOTS", help="A second line-up, which plays the same games on the same luck.")
    ] = None,
    games: Annotated[int, Option(min=1, help="How many games.")] = 1000,
    seed: Annotated[int, Option(help="The same seed gives the same games, on any number of workers.")] = 0,
    workers: Annotated[int | None, Option(min=1, max=256, help="Processes. [default: one a core]")] = None,
    cluster: Annotated[str | None, Option(metavar="ADDRESS", help="Play on this dask.distributed cluster.")] = None,
    max_turns: Annotated[int, Option(min=1, help="Stop a game here, and count it as unfinished.")] = MAX_TURNS,
    records: Annotated[Path | None, Option(metavar="DIR", help="Save each game's record here.")] = None,
    players: Annotated[
        int | None, Option(help="mall: 2 to 6. [default: 4, or one for each of --bots or --shoppers]")
    ] = None,
    difficulty: Annotated[str | None, Option(help="mall: easy, normal or hard. [default: normal]")] = None,
    pack: Annotated[Path | None, Option(metavar="FILE", help="mall: a card pack. [default: the standard one]")] = None,
    shoppers: Annotated[
        str | None, Option(metavar="LIST", help="mall: an id a seat, with commas. [default: dealt for each game]")
    ] = None,
    always_hunt: Annotated[bool, Option("--always-hunt", help="mall: the house rule that all monsters hunt.")] = False,
    variant: Annotated[str | None, Option(help="sleigh: classic, homeward or heist. [default: classic]")] = None,
    movement: Annotated[str | None, Option(help="sleigh: exact, or the house rule up-to. [default: exact]")] = None,
    gifts: Annotated[str | None, Option(metavar="LIST", help="sleigh: one deal, such as 7,9,10,11,12,14.")] = None,
    deals: Annotated[
        int | None,
        Option(min=1, help="sleigh: share this many deals among the games. [default: 4 for expert]"),
    ] = None,
    given_away: Annotated[
        bool, Option("--given-away", help="sleigh: the win chance that each bot gives away a game.")
    ] = False,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Let bots play many games, and report who wins."""
    from krampus.catalog import GAMES, registration
    from krampus.lab import simulate as lab

    entry, names, others, cast = registration(game), _split(bots), _split(against), _split(shoppers)
    if players is None and entry.seating.counts and (seats := max(map(len, (names, others, cast)))) > 1:
        players = seats
    flags: Json = {"players": players, "difficulty": difficulty, "pack": pack, "always_hunt": always_hunt or None}
    flags |= {"shoppers": cast or None, "variant": variant, "movement": movement, "gifts": gifts}
    options = {flag: value for flag, value in flags.items() if value is not None}
    for flag in options:
        if flag not in entry.options.model_fields:
            owners = [name for name, other in GAMES.items() if flag in other.options.model_fields]
            raise OptionError(f"--{flag.replace('_', '-')} is an option of {say(owners)}, not of {game}")
    loaded = load(game, **options)
    if pack and entry.packs:
        warn(pack, loaded._file_warnings + entry.packs.warnings(loaded._rules))

    user_bots = _loading_user_bots() if any(":" in name for name in names + others) else nullcontext()
    plan = lab.Plan(loaded, names, games, seed, max_turns, deals, records, given_away, others or None)
    try:
        with progress(games, "games") as advance, user_bots:
            result = lab.simulate(plan, workers, advance, _solving, cluster)
    except BotError as failure:
        raise KrampusError(_failure_report(failure, records or Path())) from None
    print(json.dumps(result) if as_json else report(result, loaded))


def _split(names: str | None) -> list[str]:
    return [] if names is None else [name.strip() for name in names.split(",")]


@contextmanager
def _loading_user_bots() -> Iterator[None]:
    """Users' bots are found in this folder, and what they print goes to stderr. Workers inherit both."""
    sys.path.append(str(Path.cwd()))  # last, so that no file here can take the place of a package
    sys.stdout.flush()
    kept = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        os.dup2(kept, 1)
        os.close(kept)


def _failure_report(failure: BotError, folder: Path) -> str:
    """The failure, and how to see it again."""
    record = failure.record
    path = folder / f"{record.game.name}-{failure.seed}-{failure.number:06}-failed.json"
    try:
        record.write(path)
    except KrampusError as problem:
        return f"{failure}\nits record is not saved: {problem}"
    again = f"bot.choose(krampus.read_record({str(path)!r}).state, random.Random({failure.choice_seed}))"
    return f"{failure}\nthe game so far is in {path}. To ask again: {again}"


def _solving(deal: int, deals: int) -> None:
    print(f"Solving deal {deal:,} of {deals:,}", file=sys.stderr, flush=True)
