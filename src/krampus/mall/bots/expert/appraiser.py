"""The team's win chance: the rounds that it still needs, against the rounds that the clock will give it."""

from collections.abc import Sequence

import numpy as np

from krampus.core.appraisal import Worth
from krampus.mall.bots.expert.clock import HORIZON, Chances, Clock
from krampus.mall.bots.expert.network import Weights, fitted_weights
from krampus.mall.bots.expert.search import Outlook, Search, ranked
from krampus.mall.game import Mall
from krampus.mall.state import MIDNIGHT, PORTAL, State

# How many rounds wrong the gap between two actions may be. In a small team, more hangs on each.
NOISE_ROUNDS, SMALL_TEAM_NOISE = 0.1, 0.5
LEAST_NOISE = 0.005  # the curve's tails are not known any better than this

_ROUNDS = np.arange(HORIZON)


def in_time(curve: Sequence[float], players: int | Chances, needed: float | Chances, midnights: Chances) -> Chances:
    """The chance to finish before midnight. The square root of the rounds taken has a logistic spread."""
    head_start, slope, offset, spread, small_team_spread = curve
    margins = np.sqrt(_ROUNDS + head_start) - (slope * np.sqrt(needed) + offset)
    finished = 1 + np.tanh(margins / (2 * (spread + small_team_spread / players)))
    chances: Chances = (midnights * finished).sum(axis=-1) / 2
    return chances


class MallAppraiser:
    def __init__(self, game: Mall, weights: Weights | None = None) -> None:
        self.game = game
        self.search = Search(game, weights or fitted_weights())
        self._clock = Clock(game.box)
        self._curve = self.search.weights["curve"].tolist()

    def is_exact(self, state: State) -> bool:
        return state.ending is not None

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
        if not self.game.legal_actions(state):
            return {}
        outlook, costs = self.costs(state, also)
        top, lowest = self._chance(state, outlook), min(costs.values())
        doubt = NOISE_ROUNDS + SMALL_TEAM_NOISE / self.game.seats
        noise = max(LEAST_NOISE, top - self._chance(state, outlook, doubt))
        worths = {}
        for action, cost in costs.items():
            # Ending the turn may leave a ward unplayed, which the clock sees and the rounds do not.
            at = self.game.advance(state, action) if action == "end" else state
            worths[action] = Worth(min(top, self._chance(at, outlook, cost - lowest)), noise)
        return dict(sorted(worths.items(), key=lambda entry: -entry[1].chance))

    def costs(self, state: State, also: str | None = None) -> tuple[Outlook, dict[str, float]]:
        """The outlook with best play, and each action's cost in rounds, with the expert's choice first."""
        search, legal = self.search, self.game.legal_actions(state)
        options = search.options(state, legal)
        costs = ranked(options)
        best, lowest = next(iter(costs.items()))
        if first := search.at_once(legal):
            costs = {first: lowest} | costs
        if also and also not in costs:
            lines = search.lines(state, also) or [[(1.0, self.game.advance(state, also))]]
            costs[also] = max(lowest, ranked(search.best_of(state, {also: lines}))[also])
        return options[best], costs

    def race(self, state: State, outlook: Outlook) -> tuple[float, Chances]:
        """The rounds needed after this one, and the chance of each number that the clock may allow."""
        features = self.search.features
        hours = MIDNIGHT - state.hour + state.wards
        midnights = self._clock.midnights(state, hours + (held := features.wards_held(state.shoppers)))
        if held:
            # A ward in the hand is no help tonight if its holder has no turn left to play it in.
            seats = (state.seat, *self.game.box.seats_after[state.seat]) if state.phase == "players" else ()
            ready = [state.shoppers[seat] for seat in seats if state.shoppers[seat].place != PORTAL]
            sudden = self._clock.midnights(state, hours + features.wards_held(ready))[0]
            midnights = np.append(sudden, midnights[1:] * (1 - sudden) / max(1e-9, 1 - midnights[0]))
        return max(0.0, outlook.finish - self.search.spent(state)), midnights

    def _chance(self, state: State, outlook: Outlook, delay: float = 0.0) -> float:
        needed, midnights = self.race(state, outlook)
        return min(1.0, (1 - outlook.portal) * float(in_time(self._curve, self.game.seats, needed + delay, midnights)))
