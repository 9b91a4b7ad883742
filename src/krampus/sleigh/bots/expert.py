"""The strongest bot."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Final

from krampus.sleigh.bots.appraiser import ranking
from krampus.sleigh.bots.estimate import Estimate
from krampus.sleigh.bots.judges import Hasty
from krampus.sleigh.bots.perfect import Oracle
from krampus.sleigh.bots.players import Steady
from krampus.sleigh.bots.turn import TurnSearch
from krampus.sleigh.game import Sleigh
from krampus.sleigh.rules import certain_winner
from krampus.sleigh.solver.deal import deal_of
from krampus.sleigh.state import KEEP, Position, State

_CONTENDERS: Final = 3  # the most endings of a turn whose replies are searched
_WITHIN: Final = 0.004  # how far behind the best a contender may seem to be


class Expert:
    """Perfect in a solved `classic`, and `steady` in an unsolved one. Elsewhere it looks two turns ahead."""

    def __init__(self, game: Sleigh) -> None:
        self._game, self._steady = game, Steady(game)
        self._hasty = TurnSearch(game, Hasty(game))
        self._estimated = self._hasty.judged_by(Estimate(game).judge)
        self._solved = lru_cache(2)(lambda solution: self._hasty.judged_by(solution.judge))
        self._oracle: Oracle | None = None

    def be_patient(self) -> None:
        self._oracle = Oracle(self._game)

    def choose(self, state: State, legal: Sequence[str], rng: Random) -> str:
        if len(legal) == 1:
            return legal[0]
        if certain_winner(state.position, self._game.variant) is not None:
            return next(iter(ranking(self._hasty, state)))
        if deal := deal_of(state, self._game.variant, self._game.movement):
            if self._oracle:
                return next(iter(ranking(self._oracle.search(state), state)))
            if (solution := deal.solution()) is None:
                return self._steady.choose(state, legal, rng)
            return next(iter(ranking(self._solved(solution), state)))
        if state.stage == KEEP:
            return next(iter(ranking(self._estimated, state)))
        return self._look_ahead(state)

    def _look_ahead(self, state: State) -> str:
        """Of the endings that seem about as good, the one that leaves least to the opponent's best reply."""
        ways = self._estimated.ways(state.position, state.seat, state.unused)
        steps: dict[Position, str] = {}
        for way in ways:
            if way.worth >= ways[0].worth - _WITHIN and len(steps) < _CONTENDERS:
                steps.setdefault(way.ending, way.first_step)
        if len(set(steps.values())) == 1 or ways[0].worth == 1:
            return ways[0].first_step
        return steps[min(steps, key=lambda ending: self._estimated.turn_worth(ending, 1 - state.seat))]
