"""`krampus simulate`."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from krampus.cli.terminal import progress, warn
from krampus.core.errors import KrampusError, OptionError
from krampus.core.game import Json
from krampus.core.playout import MAX_TURNS
from krampus.library.bots import BotError
from krampus.library.game import Game, load
from krampus.text import catalogue, say


def simulate(
    game: Annotated[str, Argument(help="mall or sleigh")],
    bots: Annotated[
        str, Option(help="random, casual, steady, expert, or your own module:Class. One, or one a seat with commas.")
    ] = "steady",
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
        Option(min=1, help="sleigh: share this many deals among the games. [default: 4 for expert in classic]"),
    ] = None,
    given_away: Annotated[
        bool, Option("--given-away", help="sleigh, classic: the win chance that each bot gives away a game.")
    ] = False,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Let bots play many games, and report who wins."""
    from krampus.catalog import GAMES, registration
    from krampus.lab import simulate as lab

    entry, names = registration(game), tuple(name.strip() for name in bots.split(","))
    cast = None if shoppers is None else [name.strip() for name in shoppers.split(",")]
    if players is None and entry.seating.counts and (seats := max(len(names), len(cast or ()))) > 1:
        players = seats
    flags: Json = {"players": players, "difficulty": difficulty, "pack": pack, "always_hunt": always_hunt or None}
    flags |= {"shoppers": cast, "variant": variant, "movement": movement, "gifts": gifts}
    options = {flag: value for flag, value in flags.items() if value is not None}
    for flag in options:
        if flag not in entry.options.model_fields:
            owners = [name for name, other in GAMES.items() if flag in other.options.model_fields]
            raise OptionError(f"--{flag.replace('_', '-')} is an option of {say(owners)}, not of {game}")
    loaded = load(game, **options)
    if pack and entry.packs:
        warn(pack, loaded._file_warnings + entry.packs.warnings(loaded._rules))

    user_bots = _loading_user_bots() if any(":" in name for name in names) else nullcontext()
    plan = lab.Plan(loaded, names, games, seed, max_turns, deals, records, given_away)
    try:
        with progress(games, "games") as advance, user_bots:
            result = lab.simulate(plan, workers, advance, _solving, cluster)
    except BotError as failure:
        raise KrampusError(_failure_report(failure, records or Path())) from None
    print(json.dumps(result) if as_json else _report(result, loaded))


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


def _report(result: Json, loaded: Game) -> str:
    from krampus.lab.statistics import wilson_interval

    game = loaded._rules
    games, pieces = result["games"], [piece.capitalize() for piece in game.pieces]

    def share(count: int) -> str:
        low, high = wilson_interval(count, games)
        return f"{count / games:6.1%}  ({low:.1%} to {high:.1%})"

    def mean(value: float, interval: list[float] | None, scale: int = 1) -> str:
        ends = " to ".join(f"{scale * end:.1f}" for end in interval or ())
        return f"{scale * value:5.1f}   ({ends or 'too few games for a range'})"

    rows = [(f"{'Team' if game.cooperative else pieces[0]} wins", share(result["wins"]))]
    for reason, count in result["endings"].items():
        rows.append((f"Ends {catalogue('en').get(f'{game.name}.ends.{reason}', reason)}", share(count)))
    rows += [("Unfinished", share(result["unfinished"]))] if result["unfinished"] else []
    rows += [(f"Sees a {mark}", share(count)) for mark, count in result["games_with"].items()]
    rows.append(("Rounds", mean(result["mean_rounds"], result["rounds_interval"])))
    for piece, figure in zip(pieces, result.get("given_away", ()), strict=False):
        rows.append(
            (f"{piece} gives away", f"{mean(figure['mean'], figure['interval'], 100)} points of win chance a game")
        )
    played = f"{games:,} game{'s' * (games > 1)} of {result['game']}"
    deals = f" on {result['deals']:,} deal{'s' * (result['deals'] > 1)}" if "deals" in result else ""
    return "\n".join(
        [
            f"{played}{deals}: {', '.join(result['bots'])}; seed {result['seed']}",
            *(f"  {label:<22}{figure}" for label, figure in rows),
            *["The shoppers were dealt for each game; --shoppers names them."] * loaded._deals_shoppers,
            *["With no solver here, expert played any unsolved deal by its estimate."] * ("estimated" in result),
            f"Ranges are 95% intervals. {result['actions']:,} actions in {result['seconds']:.1f} s.",
        ]
    )
