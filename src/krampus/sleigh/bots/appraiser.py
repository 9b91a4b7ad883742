"""The sleigh's `Appraiser`: one turn is searched in full, and its endings are looked up or estimated."""

from copy import copy
from functools import cache, partial
from weakref import WeakKeyDictionary, proxy

from krampus.core.appraisal import Worth
from krampus.sleigh.board import SANTA
from krampus.sleigh.bots.estimate import Estimate
from krampus.sleigh.bots.judges import Hasty
from krampus.sleigh.bots.turn import TurnSearch
from krampus.sleigh.dice import ROLLS, keeps, namings
from krampus.sleigh.game import Sleigh
from krampus.sleigh.rules import certain_winner
from krampus.sleigh.solver.deal import deal_of
from krampus.sleigh.solver.layout import Solution
from krampus.sleigh.state import ACT, KEEP, THROW, State


class SleighAppraiser:
    def __init__(self, game: Sleigh) -> None:
        self._game, self._estimate = game, Estimate(game)
        self.hasty = TurnSearch(game, Hasty(game))
        self.estimated = self.hasty.judged_by(self._estimate.judge)
        self._solved = WeakKeyDictionary[Solution, TurnSearch]()

    def solved(self, solution: Solution) -> TurnSearch:
        """A solution is large, so only the search that is handed out keeps it in memory, and not the one remembered."""
        if solution not in self._solved:
            self._solved[solution] = self.hasty.judged_by(partial(Solution.judge, proxy(solution)))
        search = copy(self._solved[solution])
        search.judge_all = solution.judge
        return search

    def _search(self, state: State) -> TurnSearch:
        deal = deal_of(state, self._game.variant, self._game.movement)
        solution = deal and deal.solution()
        return self.solved(solution) if solution else self.estimated

    def is_exact(self, state: State) -> bool:
        if deal := deal_of(state, self._game.variant, self._game.movement):
            return deal.is_solved()
        return certain_winner(state.position, self._game.variant) is not None

    def chance(self, state: State) -> float:
        winner = certain_winner(state.position, self._game.variant)
        return float(winner == SANTA) if winner is not None else _for_santa(worth(self._search(state), state), state)

    def weigh(self, state: State, also: str | None = None) -> dict[str, Worth]:
        legal = self._game.legal_actions(state)
        if len(legal) < 2:
            return {action: Worth(self.chance(self._game.advance(state, action))) for action in legal}
        if certain_winner(state.position, self._game.variant) is not None:
            return dict.fromkeys(ranking(self.hasty, state), Worth(self.chance(state)))
        search = self._search(state)
        noise = self._estimate.noise(state) if search is self.estimated else 0.0
        return {action: Worth(_for_santa(each, state), noise) for action, each in ranking(search, state).items()}


def ranking(search: TurnSearch, state: State) -> dict[str, float]:
    """Each choice's worth to the seat that has it, with the best first. Of equals, the one that is over soonest."""
    if state.stage == KEEP:
        worths = search.keep_worths(state, ROLLS - state.rolls)
        return dict(sorted(worths.items(), key=lambda option: round(option[1], 12))[::-1])
    worths = {}
    for way in search.ways(state.position, state.seat, state.unused):
        worths.setdefault(way.first_step, way.worth)
    return worths


def worth(search: TurnSearch, state: State) -> float:
    """The chance that the seat whose turn it is wins."""
    position, seat, dice, left = state.position, state.seat, state.dice, ROLLS - state.rolls
    if state.stage == KEEP:
        return max(search.mean_worth(position, seat, held, left) for held in keeps(dice, state.kept).values())
    if state.stage == ACT:
        if state.unused == namings(dice):  # nothing is done yet
            return search.mean_worth(position, seat, dice, 0)
        return search.ways(position, seat, state.unused)[0].worth
    if state.stage == THROW and state.rolls:
        return search.mean_worth(position, seat, state.kept, left)
    return 1 - search.judge_all([position], 1 - seat)[0]


def _for_santa(chance: float, state: State) -> float:
    return min(1.0, max(0.0, chance if state.seat == SANTA else 1 - chance))


@cache
def appraiser_of(variant: str, movement: str) -> SleighAppraiser:
    return SleighAppraiser(Sleigh(variant, movement))
