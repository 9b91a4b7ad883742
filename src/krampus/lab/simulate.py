"""Bots playing many games, on all cores. A seed gives one result, whatever the number of workers."""

import pickle
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial, reduce
from pathlib import Path
from typing import Any

from krampus.catalog import check_shared_deals, perfect_play, puzzle_of
from krampus.core.chance import Luck, derive_seed
from krampus.core.errors import KrampusError, OptionError
from krampus.core.files import write_whole
from krampus.core.game import CHANCE, AnyGame, Json, SolverBot
from krampus.core.playout import MAX_TURNS
from krampus.core.record import make_record, plain_seats
from krampus.core.worker_pool import usable_cores
from krampus.lab.executor import open_executor
from krampus.lab.statistics import mean_interval, wilson_interval
from krampus.library.bots import Lineup, Player
from krampus.library.game import Game
from krampus.library.playing import play_one

MAX_RECORDED_TURNS = 100_000  # any longer, and a record could be too large to read back
SOLVED_DEALS = 4  # how many deals to share by default, when each must be solved
_WHOLE = 10**9  # chances are added up as whole numbers, in these units


@dataclass(frozen=True)
class Plan:
    game: Game
    bots: Player | Sequence[Player] = "steady"  # one a seat, or one for all
    games: int = 1000
    seed: int = 0
    max_turns: int = MAX_TURNS
    deals: int | None = None  # share this many set-ups among all the games
    records: Path | None = None
    given_away: bool = False  # judge every choice against perfect play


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
    game = plan.game._rules
    lineup = Lineup(plan.game, plan.bots)  # a bad name fails here, and not in every worker
    if plan.given_away:
        perfect_play(game, game.initial_state())  # and so does a game that is not solved
    if plan.deals:
        check_shared_deals(game)
    opening = _deal(game, plan.seed, 0)
    needs_solver = plan.given_away or any(isinstance(bot, SolverBot) for bot in lineup.shipped.values())
    solved = needs_solver and puzzle_of(game, _after(game, opening))
    if solved and opening:
        plan = replace(plan, deals=plan.deals or SOLVED_DEALS)
    if plan.records:
        _prepare_folder(plan.records, plan.max_turns)
    # Only whole numbers are added up, so the order in which batches finish cannot matter.
    totals: Counter[str] = Counter()
    with open_executor(min(workers or usable_cores(), plan.games) if cluster is None else workers, cluster) as executor:
        if executor.size > 1:
            _check_picklable(plan, lineup)
        size = max(1, min(50, plan.games // (8 * executor.size)))
        batches = _solved_batches(plan, game, size, solving) if solved else _cut(range(plan.games), size)
        for tally, records in executor.map_unordered(partial(_play_batch, plan), batches):
            totals.update(tally)
            for path, record in records.items():  # here, as a cluster's workers have other disks
                write_whole(path, record.encode())
            if progress:
                progress(tally["games"])
    deals = {"deals": min(plan.deals, plan.games)} if plan.deals else {}
    judged = (
        {"given_away": [_mean(totals, f"loss:{seat}", _WHOLE) for seat in range(game.seats)]} if plan.given_away else {}
    )
    figures = {"game": game.name, "bots": list(lineup.names), "seed": plan.seed, **deals, **_summary(totals), **judged}
    if solved and not solved.can_solve():
        figures["estimated"] = True
    return figures | {"seconds": time.perf_counter() - started}


def _check_picklable(plan: Plan, lineup: Lineup) -> None:
    advice = "use one worker, or define its class at the top of a module"
    in_a_notebook = not hasattr(sys.modules["__main__"], "__file__")
    if in_a_notebook and any(name.startswith("__main__:") for name in lineup.names):
        raise OptionError(f"other processes cannot import a bot that was typed in; {advice}")
    try:
        pickle.dumps(plan)
    except (pickle.PicklingError, TypeError, AttributeError) as problem:
        raise OptionError(f"a bot cannot be sent to other processes ({problem}); {advice}") from None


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
        puzzle = puzzle_of(game, _after(game, _deal(game, plan.seed, deal)))
        if puzzle and not puzzle.is_solved() and puzzle.can_solve():
            if solving:
                solving(deal + 1, deals)
            with suppress(KrampusError):  # with nowhere to store it, the bots solve it for themselves
                puzzle.solve()
        yield from _cut(range(deal, plan.games, deals), size)


def _play_batch(plan: Plan, numbers: range) -> tuple[Counter[str], dict[Path, str]]:
    usual = Lineup(plan.game, plan.bots)
    tally: Counter[str] = Counter()
    records = {}
    for number in numbers:
        dealt = plan.game._dealt(plan.seed, number)
        game, lineup = dealt._rules, usual if dealt is plan.game else Lineup(dealt, plan.bots)
        opening = _deal(game, plan.seed, number % plan.deals) if plan.deals else []
        state, steps, actions = play_one(dealt, lineup, plan.seed, number, plan.max_turns, opening)
        outcome, rounds = game.outcome(state), game.round_number(state)
        tally.update({"games": 1, "actions": actions, "rounds": rounds, "rounds squared": rounds * rounds})
        tally["turns"] += min(game.turn_number(state), plan.max_turns)
        tally["wins"] += outcome is not None and 0 in outcome.winners
        tally[f"ending:{outcome.reason}" if outcome else "unfinished"] += 1
        tally.update({f"mark:{mark}": int(seen) for mark, seen in game.marks(state).items()})
        if plan.given_away:
            for seat, loss in enumerate(_losses(game, steps)):
                tally.update({f"loss:{seat}": loss, f"loss:{seat} squared": loss * loss})
        if plan.records:
            record = make_record(game, plain_seats(game, lineup.names), steps)
            records[plan.records / f"{game.name}-{plan.seed}-{number:06}.json"] = record.to_json()
    return tally, records


def _losses(game: AnyGame, steps: list[str]) -> list[int]:
    """For each seat, the sum over its choices of the best action's win chance, less that of the one it took."""
    losses, state = [0] * game.seats, game.initial_state()
    for step in steps:
        if len(game.legal_actions(state)) > 1:
            worths = perfect_play(game, state)
            losses[game.to_act(state)] += round((max(worths.values()) - worths[step]) * _WHOLE)
        state = game.advance(state, step)
    return losses


def _mean(totals: Counter[str], name: str, unit: int = 1) -> Json:
    """The mean a game of a total that was kept with its squares, and its interval if the games give one."""
    interval = mean_interval(totals[name], totals[f"{name} squared"], totals["games"])
    return {
        "mean": totals[name] / totals["games"] / unit,
        "interval": interval and [max(0, end) / unit for end in interval],
    }


def _deal(game: AnyGame, seed: int, number: int) -> list[str]:
    """The chance results that set up one of the shared deals."""
    luck, state, steps = Luck(derive_seed("deals", seed), number), game.initial_state(), []
    while game.to_act(state) == CHANCE:
        steps.append(luck.draw(game.chance(state), 0))
        state = game.advance(state, steps[-1])
    return steps


def _after(game: AnyGame, steps: list[str]) -> Any:
    return reduce(game.advance, steps, game.initial_state())


def _summary(totals: Counter[str]) -> Json:
    games, rounds = totals["games"], _mean(totals, "rounds")

    def group(prefix: str) -> dict[str, int]:
        return {key.removeprefix(prefix): totals[key] for key in sorted(totals) if key.startswith(prefix)}

    return {
        "games": games,
        "wins": totals["wins"],
        "win_rate": totals["wins"] / games,
        "interval": list(wilson_interval(totals["wins"], games)),
        "unfinished": totals["unfinished"],
        "mean_rounds": rounds["mean"],
        "rounds_interval": rounds["interval"],
        "mean_turns": totals["turns"] / games,
        "endings": group("ending:"),
        "games_with": group("mark:"),
        "actions": totals["actions"],
    }
