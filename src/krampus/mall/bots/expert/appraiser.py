"""The team's win chance: the rounds that it still needs, against the rounds that the clock will give it."""

from collections.abc import Sequence

import numpy as np

from krampus.core.appraisal import Worth
from krampus.mall.bots.expert.clock import HORIZON, Chances, Clock
from krampus.mall.bots.expert.network import Weights, fitted_weights
from krampus.mall.bots.expert.search import Outlook, Search, ranked
from krampus.mall.game import Mall
from krampus.mall.state import MIDNIGHT, State

NOISE_ROUNDS = 0.25

_ROUNDS = np.arange(HORIZON)


def in_time(curve: Sequence[float], needed: float | Chances, midnights: Chances) -> Chances:
    """The chance to finish before midnight. The square root of the rounds taken has a logistic spread."""
    head_start, slope, offset, spread = curve
    margins = (np.sqrt(_ROUNDS + head_start) - slope * np.sqrt(needed) - offset) / spread
    chances: Chances = (midnights * (1 + np.tanh(margins / 2))).sum(axis=-1) / 2
    return chances


class MallAppraiser:
    def __init__(self, game: Mall, weights: Weights | None = None) -> None:
        self.game = game
        self.search = Search(game, weights or fitted_weights())
        self._clock = Clock(game.box)
        self._curve = self.search.weights["curve"].tolist()

    def is_exact(self, state: State) -> bool:
        return state.ending is not None

    def race(self, state: State, outlook: Outlook) -> tuple[float, Chances]:
        """The rounds needed after this one, and the chances of each number that the clock may allow."""
        hours = MIDNIGHT - state.hour + state.wards + self.search.features.wards_held(state)
        return max(0.0, outlook.finish - self.search.spent(state)), self._clock.midnights(state, hours)

    def _chance(self, state: State, outlook: Outlook, delay: float = 0.0) -> float:
        needed, midnights = self.race(state, outlook)
        return min(1.0, (1 - outlook.portal) * float(in_time(self._curve, needed + delay, midnights)))

    def chance(self, state: State) -> float:
        total = 0.0
        for share, after in self.search.rolled(state):
            if after.ending:
                total += share * (after.ending == "gifts")
            else:
                total += share * self._chance(after, self.search.judge([after])[0])
        return total

    def best(self, state: State, legal: Sequence[str]) -> str:
        return self.search.at_once(legal) or next(iter(ranked(self.search.options(state, legal))))

    def weigh(self, state: State, also: str | None = None) -> dict[str, Worth]:
        search, legal = self.search, self.game.legal_actions(state)
        if not legal:
            return {}
        options = search.options(state, legal)
        costs = ranked(options)
        best, lowest = next(iter(costs.items()))
        if first := search.at_once(legal):
            costs = {first: lowest} | costs
        if also and also not in costs:
            lines = search.lines(state, also) or [[(1.0, self.game.advance(state, also))]]
            costs[also] = max(lowest, ranked(search.best_of({also: lines}))[also])
        top = self._chance(state, options[best])
        noise = top - self._chance(state, options[best], NOISE_ROUNDS)
        order = sorted(costs, key=costs.__getitem__)
        return {action: Worth(self._chance(state, options[best], costs[action] - lowest), noise) for action in order}
