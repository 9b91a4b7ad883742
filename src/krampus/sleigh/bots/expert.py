"""The strongest bot."""

from collections.abc import Sequence
from random import Random
from typing import Final

from krampus.core.errors import MissingExtraError
from krampus.core.game import SolverBot
from krampus.sleigh.bots.appraiser import SleighAppraiser, ranking
from krampus.sleigh.bots.perfect import Oracle
from krampus.sleigh.game import Sleigh
from krampus.sleigh.rules import certain_winner
from krampus.sleigh.solver.deal import deal_of
from krampus.sleigh.state import KEEP, Position, State

_CONTENDERS: Final = 3  # the most endings of a turn whose replies are searched
_WITHIN: Final = 0.004  # how far behind the best a contender may seem to be


class Expert(SolverBot):
    """Perfect in a solved deal. Until then it looks two turns ahead, to the estimate."""

    def __init__(self, game: Sleigh) -> None:
        self._game = game
        self._searches = SleighAppraiser(game)
        self._oracle: Oracle | None = None

    def wait_for_solutions(self) -> None:
        self._oracle = Oracle(self._game)

    def choose(self, state: State, legal: Sequence[str], rng: Random) -> str:
        if len(legal) == 1:
            return legal[0]
        if certain_winner(state.position, self._game.variant) is not None:
            return next(iter(ranking(self._searches.hasty, state)))
        if deal := deal_of(state, self._game.variant, self._game.movement):
            if self._oracle:
                try:
                    return next(iter(ranking(self._oracle.search(state), state)))
                except MissingExtraError:
                    self._oracle = None
            if solution := deal.solution():
                return next(iter(ranking(self._searches.solved(solution), state)))
        if state.stage == KEEP:
            return next(iter(ranking(self._searches.estimated, state)))
        return self._look_ahead(state)

    def _look_ahead(self, state: State) -> str:
        """Of the endings that seem about as good, the one that leaves least to the opponent's best reply."""
        search = self._searches.estimated
        ways = search.ways(state.position, state.seat, state.unused)
        steps: dict[Position, str] = {}
        for way in ways:
            if way.worth >= ways[0].worth - _WITHIN and len(steps) < _CONTENDERS:
                steps.setdefault(way.ending, way.first_step)
        if len(set(steps.values())) == 1 or ways[0].worth == 1:
            return ways[0].first_step
        return steps[min(steps, key=lambda ending: search.turn_worth(ending, 1 - state.seat))]
