"""The team's win chance: the rounds that it still needs, against the rounds that the clock will give it."""

from collections.abc import Sequence
from random import Random

import numpy as np

from krampus.core.appraisal import Worth
from krampus.mall.bots.expert.clock import HORIZON, Chances, Clock
from krampus.mall.bots.expert.network import Weights, fitted_weights
from krampus.mall.bots.expert.search import Forecast, Search, ranked
from krampus.mall.bots.steady import Steady
from krampus.mall.game import Mall
from krampus.mall.state import MIDNIGHT, PORTAL, State

# How many rounds wrong the gap between two actions may be. In a small team, more hangs on each.
NOISE_ROUNDS, SMALL_TEAM_NOISE = 0.1, 0.5
FREE_ATTACK_NOISE = 0.3  # of that, for passing up an attack: a miss costs nothing, so only the gap's size is in doubt
LEAST_NOISE = 0.005  # the curve's tails are not known any better than this
# The network sees less well the further off the end is. For each round beyond these, it must expect to save this much
# more before it overrules `steady`.
CLEAR_SIGHT, HAZE = 8, 0.05
# Two things that it takes too lightly, as its own games seldom show them: a store where Krampus spawns many monsters a
# round, and shutting a friend out of the team's last gift, which takes a whole new fight.
USUAL_SPAWNS, MOST_SPAWNS = 0.25, 0.6
SWARM_ROUNDS = 9.0  # for each monster a round between those, over the square root of the team's size
NEW_FIGHT_ROUNDS = 1.0  # at least

_ROUNDS = np.arange(HORIZON)


def in_time(curve: Sequence[float], needed: float | Chances, midnights: Chances) -> Chances:
    """The chance to finish before midnight. The square root of the rounds taken has a logistic spread.

    Finishing in this very round has a steeper curve of its own, as it soon becomes impossible.
    """
    head_start, slope, offset, spread, tonight, tonight_spread = curve
    later = (np.sqrt(_ROUNDS + head_start) - slope * np.sqrt(needed) - offset) / spread
    log_odds = np.where(_ROUNDS, later, (tonight - needed) / tonight_spread)
    chances: Chances = (midnights * (1 + np.tanh(log_odds / 2))).sum(axis=-1) / 2
    return chances


class MallAppraiser:
    def __init__(self, game: Mall, weights: Weights | None = None) -> None:
        self.game = game
        self.search = Search(game, weights or fitted_weights())
        self._clock = Clock(game.box)
        self._steady, self._rng = Steady(game), Random(0)
        self._curve = self.search.weights["curve"].tolist()
        self._swarms = {
            number: SWARM_ROUNDS * (min(spawns, MOST_SPAWNS) - USUAL_SPAWNS) / game.seats**0.5
            for number, spawns in enumerate(self.search.features.spawns, 1)
            if spawns > USUAL_SPAWNS
        }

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
        return self._unsearched(state, legal) or self._pick(state, legal, self.search.options(state, legal))

    def _unsearched(self, state: State, legal: Sequence[str]) -> str | None:
        if action := self.search.at_once(legal):
            return action
        return self._steady.choose(state, legal, self._rng) if self.search.features.off_the_scale(state) else None

    def _pick(self, state: State, legal: Sequence[str], options: dict[str, Forecast]) -> str:
        costs = ranked(options)
        best = next(iter(costs))
        margin = HAZE * (options[best].finish - self.search.spent(state) - CLEAR_SIGHT)
        if margin <= 0 or len(costs) == 1:
            return best
        usual = self._steady.choose(state, legal, self._rng)
        return usual if usual in costs and costs[usual] < costs[best] + margin else best

    def weigh(self, state: State, also: str | None = None) -> dict[str, Worth]:
        if not self.game.legal_actions(state):
            return {}
        forecast, costs = self.costs(state, also)
        top, lowest = self._chance(state, forecast), min(costs.values())
        doubt = NOISE_ROUNDS + SMALL_TEAM_NOISE / self.game.seats
        noise = top - self._chance(state, forecast, doubt)
        free_attack = next(iter(costs)).startswith("attack") and not forecast.snub
        worths = {}
        for action, cost in costs.items():
            ends = action == "end"
            # Ending the turn may leave a ward unplayed, which the clock sees and the rounds do not.
            chance = self._chance(self.game.advance(state, action) if ends else state, forecast, cost - lowest)
            share = FREE_ATTACK_NOISE if ends and free_attack else 1
            worths[action] = Worth(min(top, chance), max(LEAST_NOISE, share * noise))
        return dict(sorted(worths.items(), key=lambda entry: -entry[1].chance))

    def costs(self, state: State, also: str | None = None) -> tuple[Forecast, dict[str, float]]:
        """The forecast with the expert's choice, and each action's cost in rounds, with that choice first.

        An action that it passes over out of courtesy or doubt counts as no better than its choice, and no worse.
        """
        search, legal = self.search, self.game.legal_actions(state)
        options = search.options(state, legal)
        picked = self._pick(state, legal, options)
        best = options[picked]
        options = {action: options[action] for action in (picked, *ranked(options))}
        if first := self._unsearched(state, legal):
            options = {first: best} | {action: options[action] for action in options if action != first}
        if also and also not in options:
            lines = search.lines(state, also) or [[(1.0, self.game.advance(state, also))]]
            options[also] = other = search.best_of(state, {also: lines})[also]
            if other.snub and len({store for shopper in state.shoppers for store in shopper.needs}) == 1:
                options[also] = other._replace(finish=max(other.finish, best.finish + NEW_FIGHT_ROUNDS * other.snub))
        return best, {action: max(best.cost, forecast.cost) for action, forecast in options.items()}

    def race(self, state: State, forecast: Forecast) -> tuple[float, Chances]:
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
        needed = max(0.0, forecast.finish - self.search.spent(state))
        for number, delay in self._swarms.items():
            needed += delay * any(number in shopper.needs for shopper in state.shoppers)
        return needed, midnights

    def _chance(self, state: State, forecast: Forecast, delay: float = 0.0) -> float:
        needed, midnights = self.race(state, forecast)
        return min(1.0, (1 - forecast.portal) * float(in_time(self._curve, needed + delay, midnights)))
