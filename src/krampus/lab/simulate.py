"""Bots playing many games, on all cores. A seed gives one result, whatever the number of workers."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial, reduce
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

from krampus.catalog import make_bot, make_game
from krampus.core.chance import Luck, derive_seed
from krampus.core.errors import KrampusError, OptionError
from krampus.core.files import write_whole
from krampus.core.game import CHANCE, AnyGame, Json
from krampus.core.playout import play_out
from krampus.core.record import Seat, make_record
from krampus.lab.crew import hire
from krampus.lab.statistics import mean_interval, wilson_interval
from krampus.lab.workers import usable_cores

MAX_TURNS = 10_000
MAX_RECORDED_TURNS = 100_000  # any longer, and a record could be too large to read back
SOLVED_DEALS = 4  # how many deals to share by default, when each must be solved


@runtime_checkable
class Studious(Protocol):
    """A bot that plays better once the game's puzzle is solved."""

    def study(self, state: Any) -> None:
        """Wait for the solution, and keep it."""


@dataclass(frozen=True)
class Plan:
    game: str
    options: Json
    bots: tuple[str, ...] = ("steady",)  # one a seat, or one for all
    games: int = 1000
    seed: int = 0
    max_turns: int = MAX_TURNS
    deals: int | None = None  # share this many set-ups among all the games
    records: Path | None = None


def simulate(
    plan: Plan,
    workers: int | None = None,
    progress: Callable[[int], object] | None = None,
    solving: Callable[[int, int], object] | None = None,
    cluster: str | None = None,
) -> Json:
    """Play the plan's games and sum them up.

    `progress` is told of each batch's size, and `solving` which deal, out of how many, is about to be solved.
    """
    started = time.perf_counter()
    game = make_game(plan.game, plan.options)
    names = _bot_names(plan, game)
    bots = [make_bot(game, name) for name in set(names)]  # a bad name fails here, and not in every worker
    opening = _deal(game, plan.seed, 0)
    solved = any(isinstance(bot, Studious) for bot in bots) and game.puzzle(_after(game, opening))
    if solved and opening:
        plan = replace(plan, deals=plan.deals or SOLVED_DEALS)
    if plan.records:
        _prepare_folder(plan.records, plan.max_turns)
    # Only whole numbers are added up, so the order in which batches finish cannot matter.
    totals: Counter[str] = Counter()
    with hire(min(workers or usable_cores(), plan.games) if cluster is None else workers, cluster) as crew:
        size = max(1, min(50, plan.games // (8 * crew.size)))
        batches = _solved_batches(plan, game, size, solving) if solved else _cut(range(plan.games), size)
        for tally, records in crew.share_out(partial(_play_batch, plan), batches):
            totals.update(tally)
            for path, record in records.items():  # here, as a cluster's workers have other disks
                write_whole(path, record.encode())
            if progress:
                progress(tally["games"])
    deals = {"deals": min(plan.deals, plan.games)} if plan.deals else {}
    return {"game": plan.game, "bots": list(names), "seed": plan.seed, **deals, **_summary(totals)} | {
        "seconds": time.perf_counter() - started
    }


def _bot_names(plan: Plan, game: AnyGame) -> tuple[str, ...]:
    if len(plan.bots) not in (1, game.seats):
        raise OptionError(f"name one bot for all seats, or {game.seats} bots, not {len(plan.bots)}")
    return plan.bots * (game.seats // len(plan.bots))


def _prepare_folder(folder: Path, max_turns: int) -> None:
    if max_turns > MAX_RECORDED_TURNS:
        raise OptionError(f"recorded games can have at most {MAX_RECORDED_TURNS} turns")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as problem:
        raise OptionError(f"cannot keep records in {folder}: {problem.strerror}") from None


def _cut(numbers: range, size: int) -> Iterator[range]:
    return (numbers[start : start + size] for start in range(0, len(numbers), size))


def _solved_batches(
    plan: Plan, game: AnyGame, size: int, solving: Callable[[int, int], object] | None
) -> Iterator[range]:
    """Deal by deal, each solved here just before the workers need it, so that the cache need not hold them all."""
    deals = min(plan.deals or 1, plan.games)
    for deal in range(deals):
        puzzle = game.puzzle(_after(game, _deal(game, plan.seed, deal)))
        if puzzle and not puzzle.is_solved():
            if solving:
                solving(deal + 1, deals)
            with suppress(KrampusError):  # with nowhere to store it, the bots solve it for themselves
                puzzle.solve()
        yield from _cut(range(deal, plan.games, deals), size)


def _play_batch(plan: Plan, numbers: range) -> tuple[Counter[str], dict[Path, str]]:
    game = make_game(plan.game, plan.options)
    names = _bot_names(plan, game)
    by_name = {name: make_bot(game, name) for name in set(names)}
    bots = [by_name[name] for name in names]
    for bot in by_name.values():
        if isinstance(bot, Studious):  # if there is anything to solve, the whole batch has one deal
            bot.study(_after(game, _deal(game, plan.seed, numbers[0] % (plan.deals or 1))))
    tally: Counter[str] = Counter()
    records = {}
    for number in numbers:
        opening = _deal(game, plan.seed, number % plan.deals) if plan.deals else []
        state, steps, actions = play_out(game, bots, plan.seed, number, plan.max_turns, opening)
        outcome, rounds = game.outcome(state), game.round_number(state)
        tally.update(games=1, actions=actions, rounds=rounds, squares=rounds * rounds)
        tally["turns"] += min(game.turn_number(state), plan.max_turns)
        tally["wins"] += outcome is not None and 0 in outcome.winners
        tally[f"ending:{outcome.reason}" if outcome else "unfinished"] += 1
        tally.update({f"mark:{mark}": int(seen) for mark, seen in game.marks(state).items()})
        if plan.records:
            records[plan.records / f"{plan.game}-{plan.seed}-{number:06}.json"] = _record(game, names, steps)
    return tally, records


def _deal(game: AnyGame, seed: int, number: int) -> list[str]:
    """The chance results that set up one of the shared deals."""
    luck, state, steps = Luck(derive_seed("deals", seed), number), game.initial_state(), []
    while game.to_act(state) == CHANCE:
        steps.append(luck.draw(game.chance(state), 0))
        state = game.advance(state, steps[-1])
    return steps


def _after(game: AnyGame, steps: list[str]) -> Any:
    return reduce(game.advance, steps, game.initial_state())


def _record(game: AnyGame, bots: tuple[str, ...], steps: list[str]) -> str:
    seats = [Seat(name=piece.capitalize(), piece=piece, bot=bot) for piece, bot in zip(game.pieces, bots, strict=False)]
    return make_record(game, seats, steps).to_json()


def _summary(totals: Counter[str]) -> Json:
    games = totals["games"]

    def group(prefix: str) -> dict[str, int]:
        return {key.removeprefix(prefix): totals[key] for key in sorted(totals) if key.startswith(prefix)}

    return {
        "games": games,
        "wins": totals["wins"],
        "win_rate": totals["wins"] / games,
        "interval": list(wilson_interval(totals["wins"], games)),
        "unfinished": totals["unfinished"],
        "mean_rounds": totals["rounds"] / games,
        "rounds_interval": list(mean_interval(totals["rounds"], totals["squares"], games)),
        "mean_turns": totals["turns"] / games,
        "endings": group("ending:"),
        "games_with": group("mark:"),
        "actions": totals["actions"],
    }
