"""Bots playing many games, on all cores. A seed gives one result, whatever the number of workers."""

import pickle
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial, reduce
from math import inf
from pathlib import Path
from typing import Any, TypeAlias

from krampus.catalog import check_shared_deals, perfect_play, puzzle_of
from krampus.core.chance import Luck, derive_seed
from krampus.core.errors import KrampusError, OptionError
from krampus.core.files import write_whole
from krampus.core.game import CHANCE, AnyGame, Json, SolverBot
from krampus.core.playout import MAX_TURNS, Playout
from krampus.core.record import make_record, plain_seats
from krampus.core.worker_pool import usable_cores
from krampus.lab.executor import open_executor
from krampus.lab.statistics import change_interval, mean_interval, wilson_interval
from krampus.library.bots import Lineup, Player
from krampus.library.game import Game
from krampus.library.playing import play_one

MAX_RECORDED_TURNS = 100_000  # any longer, and a record could be too large to read back
SOLVED_DEALS = 4  # how many deals to share by default, when each must be solved
_WHOLE = 10**9  # chances are added up as whole numbers, in these units
_FIRST, _SECOND, _DIFFERENCE = "bots", "against", "difference"
_AVERAGED = ("rounds", "loss:")  # the counts that get an interval, for which their squares are kept

Tallies: TypeAlias = dict[str, Counter[str]]  # by side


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
    against: Player | Sequence[Player] | None = None  # a second line-up, which plays each game on the same luck

    def lineups(self, game: Game) -> dict[str, Lineup]:
        """By the side that their tallies are kept under."""
        sides = {_FIRST: self.bots} | ({} if self.against is None else {_SECOND: self.against})
        return {side: Lineup(game, bots) for side, bots in sides.items()}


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
    lineups = plan.lineups(plan.game)  # a bad name fails here, and not in every worker
    if plan.given_away:
        perfect_play(game, game.initial_state())  # and so does a game that is not solved
    if plan.deals:
        check_shared_deals(game)
    opening = _deal(game, plan.seed, 0)
    shipped = [bot for lineup in lineups.values() for bot in lineup.shipped.values()]
    needs_solver = plan.given_away or any(isinstance(bot, SolverBot) for bot in shipped)
    solved = needs_solver and puzzle_of(game, _after(game, opening))
    if solved and opening:
        plan = replace(plan, deals=plan.deals or SOLVED_DEALS)
    if plan.records:
        _prepare_folder(plan.records, plan.max_turns)
    # Only whole numbers are added up, so the order in which batches finish cannot matter.
    totals: Tallies = defaultdict(Counter)
    with open_executor(min(workers or usable_cores(), plan.games) if cluster is None else workers, cluster) as executor:
        if executor.size > 1:
            _check_picklable(plan, [name for lineup in lineups.values() for name in lineup.names])
        size = max(1, min(50, plan.games // (8 * executor.size)))
        batches = _solved_batches(plan, game, size, solving) if solved else _cut(range(plan.games), size)
        for tallies, records in executor.map_unordered(partial(_play_batch, plan), batches):
            for side, tally in tallies.items():
                totals[side].update(tally)
            for path, record in records.items():  # here, as a cluster's workers have other disks
                write_whole(path, record.encode())
            if progress:
                progress(tallies[_FIRST]["games"])
    deals = {"deals": min(plan.deals, plan.games)} if plan.deals else {}
    judged = game.seats if plan.given_away else 0
    figures = {"game": game.name, "bots": list(lineups[_FIRST].names), "seed": plan.seed, **deals}
    figures |= _summary(totals[_FIRST], judged)
    if _SECOND in lineups:
        figures["against"] = {"bots": list(lineups[_SECOND].names), **_summary(totals[_SECOND], judged)}
        figures["difference"] = _difference(totals[_DIFFERENCE], judged)
    if solved and not solved.can_solve():
        figures["estimated"] = True
    return figures | {"seconds": time.perf_counter() - started}


def _check_picklable(plan: Plan, names: list[str]) -> None:
    advice = "use one worker, or define its class at the top of a module"
    in_a_notebook = not hasattr(sys.modules["__main__"], "__file__")
    if in_a_notebook and any(name.startswith("__main__:") for name in names):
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


def _play_batch(plan: Plan, numbers: range) -> tuple[Tallies, dict[Path, str]]:
    usual = plan.lineups(plan.game)
    tallies: Tallies = defaultdict(Counter)
    records = {}
    for number in numbers:
        dealt = plan.game._dealt(plan.seed, number)
        game, counts = dealt._rules, {}
        opening = _deal(game, plan.seed, number % plan.deals) if plan.deals else []
        for side, lineup in (usual if dealt is plan.game else plan.lineups(dealt)).items():
            played = play_one(dealt, lineup, plan.seed, number, plan.max_turns, opening)
            counts[side] = _count(plan, game, played)
            if plan.records:
                name = f"{game.name}-{plan.seed}-{number:06}{'-against' * (side == _SECOND)}.json"
                record = make_record(game, plain_seats(game, lineup.names), played.steps)
                records[plan.records / name] = record.to_json()
        if _SECOND in counts:
            first, second = counts[_FIRST], counts[_SECOND]
            changes = {name: first[name] - second[name] for name in first if name.startswith(_AVERAGED)}
            gain = first["wins"] - second["wins"]
            counts[_DIFFERENCE] = changes | {"games": 1, "gained": max(gain, 0), "lost": max(-gain, 0)}
        for side, count in counts.items():
            tallies[side].update(count)
            tallies[side].update({f"{name} squared": count[name] ** 2 for name in count if name.startswith(_AVERAGED)})
    return tallies, records


def _count(plan: Plan, game: AnyGame, played: Playout[Any]) -> dict[str, int]:
    outcome = game.outcome(played.state)
    losses = _losses(game, played.steps) if plan.given_away else []
    return {
        "games": 1,
        "actions": played.actions,
        "rounds": game.round_number(played.state),
        "turns": min(game.turn_number(played.state), plan.max_turns),
        "wins": int(outcome is not None and 0 in outcome.winners),
        f"ending:{outcome.reason}" if outcome else "unfinished": 1,
        **{f"mark:{mark}": int(seen) for mark, seen in game.marks(played.state).items()},
        **{f"loss:{seat}": loss for seat, loss in enumerate(losses)},
    }


def _losses(game: AnyGame, steps: list[str]) -> list[int]:
    """For each seat, the sum over its choices of the best action's win chance, less that of the one it took."""
    losses, state = [0] * game.seats, game.initial_state()
    for step in steps:
        if len(game.legal_actions(state)) > 1:
            worths = perfect_play(game, state)
            losses[game.to_act(state)] += round((max(worths.values()) - worths[step]) * _WHOLE)
        state = game.advance(state, step)
    return losses


def _mean(totals: Counter[str], name: str, unit: int = 1, least: float = 0) -> Json:
    """The mean a game of a total that was kept with its squares, and its interval if the games give one."""
    interval = mean_interval(totals[name], totals[f"{name} squared"], totals["games"])
    return {
        "mean": totals[name] / totals["games"] / unit,
        "interval": interval and [max(least, end) / unit for end in interval],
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


def _summary(totals: Counter[str], judged: int) -> Json:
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
        **_given_away(totals, judged),
    }


def _difference(totals: Counter[str], judged: int) -> Json:
    """The first line-up's figures less the second's, game by game."""
    gained, lost, games = totals["gained"], totals["lost"], totals["games"]
    rounds = _mean(totals, "rounds", least=-inf)
    return {
        "gained": gained,
        "lost": lost,
        "win_rate": (gained - lost) / games,
        "interval": list(change_interval(gained, lost, games)),
        "mean_rounds": rounds["mean"],
        "rounds_interval": rounds["interval"],
        **_given_away(totals, judged, least=-inf),
    }


def _given_away(totals: Counter[str], seats: int, least: float = 0) -> Json:
    return {"given_away": [_mean(totals, f"loss:{seat}", _WHOLE, least) for seat in range(seats)]} if seats else {}
