"""A whole tuning: the searches side by side, and then the confirmation, on luck that they never met."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from math import exp
from typing import TypeAlias

from krampus.core.chance import derive_seed
from krampus.lab.executor import Executor
from krampus.lab.tune.decks import Cell, CopiesChange, Decks, changes, decks_of, with_decks
from krampus.lab.tune.search import Found, Search
from krampus.lab.tune.trials import Tally, Trial, play
from krampus.mall.cards import Pack

Progress: TypeAlias = Callable[[int, str], AbstractContextManager[Callable[[int], None]]]

MET = 0.05  # how near its target a confirmed rate must be
_BEFORE = 4  # decks that were replaced get this fraction of the games
_STEPS_A_CELL = 20


@dataclass(frozen=True)
class Result:
    cell: Cell
    target: float
    decks: Decks
    before: Tally
    after: Tally
    changes: tuple[CopiesChange, ...]
    out_of_reach: bool

    @property
    def verdict(self) -> str:
        if abs(self.after.rate - self.target) <= MET + 1e-9:
            return "met"
        return "unreachable" if self.out_of_reach else "missed"


@dataclass(frozen=True)
class Tuning:
    pack: Pack
    results: tuple[Result, ...]
    search_games: int

    @property
    def met(self) -> bool:
        return all(result.verdict == "met" for result in self.results)


def tune(
    executor: Executor, pack: Pack, targets: Mapping[Cell, float], games: int, seed: int, progress: Progress
) -> Tuning:
    """Search for decks on a seed of the search's own, and confirm them on the games that `simulate` would play."""
    results: dict[Cell, Result] = {}
    search_games = 0

    def attempt(wanted: Mapping[Cell, float], luck: int, numbers: range) -> None:
        nonlocal search_games
        again = " again" if results else ""
        with progress(_STEPS_A_CELL * len(wanted), f"steps of the search{again}") as advance:
            found, played = search(executor, pack, wanted, games, luck, advance)
        search_games += played
        after = {cell: Trial(cell, found[cell].decks, numbers) for cell in wanted}
        before = {cell: Trial(cell, decks_of(pack, cell), numbers[: games // _BEFORE]) for cell in wanted}
        before |= {cell: trial for cell, trial in after.items() if trial.decks == before[cell].decks}
        trials = list(dict.fromkeys([*after.values(), *(before[cell] for cell in wanted if cell not in results)]))
        with progress(sum(len(trial.numbers) for trial in trials), "games to confirm it") as advance:
            tallies = dict(zip(trials, play(executor, pack, seed, trials, advance), strict=True))
        for cell, target in wanted.items():
            (decks, out_of_reach), tally, first = found[cell], tallies[after[cell]], results.get(cell)
            if first and first.decks == decks:  # the same decks get no second chance, only more games
                tally = tally.plus(first.after)
            changed = tuple(changes(pack, decks_of(pack, cell), decks))
            old = first.before if first else tallies[before[cell]]
            results[cell] = Result(cell, target, decks, old, tally, changed, out_of_reach)

    attempt(targets, derive_seed("tuning", seed), range(games))
    # Luck misleads a search now and then, but seldom twice.
    if missed := {cell: target for cell, target in targets.items() if results[cell].verdict == "missed"}:
        attempt(missed, derive_seed("tuning again", seed), range(games, 2 * games))
    tuned = with_decks(pack, {cell: result.decks for cell, result in results.items()})
    return Tuning(tuned, tuple(results.values()), search_games)


def search(
    executor: Executor, pack: Pack, targets: Mapping[Cell, float], games: int, seed: int, advance: Callable[[int], None]
) -> tuple[dict[Cell, Found], int]:
    """Each cell's decks, and how many games it took in all."""
    searches = {cell: Search(pack, cell, target, games).run() for cell, target in targets.items()}
    trials = [next(asking) for asking in searches.values()]
    found: dict[Cell, Found] = {}
    played, shown = dict.fromkeys(targets, 0), 0
    while trials:
        answered, trials = zip(trials, play(executor, pack, seed, trials), strict=True), []
        for (cell, _, _), tally in answered:
            played[cell] += tally.games
            try:
                trials.append(searches[cell].send(tally))
            except StopIteration as stop:
                found[cell] = stop.value
        # Nobody knows how long a search will be, so its share of the bar fills ever more slowly.
        done = sum(1 if cell in found else 0.99 - 0.99 * exp(-played[cell] / (2 * games)) for cell in targets)
        advance(int(_STEPS_A_CELL * done) - shown)
        shown = int(_STEPS_A_CELL * done)
    return found, sum(played.values())
