"""Expectimax over a turn, through the real rules, as far as its next roll or draw."""

from collections.abc import Sequence
from math import exp
from operator import attrgetter
from typing import NamedTuple, TypeAlias

import numpy as np

from krampus.mall.bots.expert.features import WIDTH, Features
from krampus.mall.bots.expert.network import Weights, forward
from krampus.mall.box import Box
from krampus.mall.effects import uses_in
from krampus.mall.effects.items.base import Always, Timing
from krampus.mall.game import Mall
from krampus.mall.state import LOBBY, PORTAL, State
from krampus.mall.tactics.route import latecomers, monsters_in, one_hit_left

PORTAL_ROUNDS = 7.0  # the delay that is as bad as losing to the portal
COURTESY = 0.3  # the rounds that ending an encounter must save, if a teammate elsewhere would miss its gift
FUSS = 0.015  # the rounds that playing or passing an item must save, so that none is moved about for nothing

_TESTS = ("entry", "attack", "rescue")


class Forecast(NamedTuple):
    finish: float  # the round in which the lists will be complete, less the time that wards will have won
    portal: float  # the chance that everyone is captured first
    snub: float = 0.0  # the chance that this turn ends an encounter whose gift a teammate then misses

    @property
    def cost(self) -> float:
        return self.finish + PORTAL_ROUNDS * self.portal

    @property
    def polite_cost(self) -> float:
        return self.cost + COURTESY * self.snub


# One way to go on with a turn: the chance of each position that it can lead to.
Line: TypeAlias = list[tuple[float, State]]


class Search:
    def __init__(self, game: Mall, weights: Weights) -> None:
        self.game, self.weights = game, weights
        self.features, self._uses = Features(game.box), uses_in(game.box)

    def spent(self, state: State) -> float:
        """The part of `Forecast.finish` that is known already."""
        features = self.features
        return state.round - features.rounds_an_hour * (
            features.hours_in(state.retired) + features.wards_held(state.shoppers)
        )

    def judge(self, states: Sequence[State]) -> list[Forecast]:
        """Evaluate states by the network alone. No entry, attack or rescue roll may be due."""
        rows = np.frombuffer(b"".join(map(self.features.of, states)), np.float32).reshape(-1, WIDTH)
        forecasts = []
        for state, (rounds, danger) in zip(states, forward(self.weights, rows).tolist(), strict=True):
            if state.ending == "gifts":
                forecasts.append(Forecast(self.spent(state), 0.0))
            else:
                portal = 1.0 if state.ending == "portal" else 1 / (1 + exp(min(-danger, 30)))
                forecasts.append(Forecast(self.spent(state) + max(rounds, 0.01), portal))
        return forecasts

    def rolled(self, state: State) -> Line:
        """The results of the entry, attack or rescue roll that is due, if one is."""
        pending = state.pending
        if pending is None or pending.check is None or pending.purpose not in _TESTS:
            return [(1.0, state)]
        hit = pending.check.odds
        faces = (hit, str(pending.check.sides)), (1 - hit, "1")
        line = [(chance, self.game.advance(state, face)) for chance, face in faces if chance]
        if pending.check.rerolls:
            return [(chance * share, after) for chance, thrown in line for share, after in self.rolled(thrown)]
        return line

    def best_of(self, start: State, choices: dict[str, list[Line]]) -> dict[str, Forecast]:
        """Each action's best line."""
        states = [state for lines in choices.values() for line in lines for _, state in line]
        place = start.shoppers[start.seat].place
        at_stake = place > LOBBY and start.stores[place - 1].encounter is not None
        forecasts = iter(self.judge(states))

        def expected(line: Line) -> Forecast:
            finish = portal = snub = 0.0
            for chance, state in line:
                forecast = next(forecasts)
                finish += chance * forecast.finish
                portal += chance * forecast.portal
                if at_stake and state.stores[place - 1].encounter is None and latecomers(state, place):
                    snub += chance
            return Forecast(finish, portal, snub)

        return {action: min(map(expected, lines), key=attrgetter("polite_cost")) for action, lines in choices.items()}

    def options(self, state: State, legal: Sequence[str], glance: bool = False) -> dict[str, Forecast]:
        """The actions worth a look. Buying and wards are not among them: see `at_once`."""
        choices = {action: lines for action in self._sensible(state, legal) if (lines := self.lines(state, action))}
        found = self.best_of(state, choices | {"": [[(1.0, state)]]} if glance else choices)
        best = min(choices, key=lambda action: found[action].polite_cost)
        if (best in ("end", "leave") or best.startswith("enter")) and (extras := self._last_things(state, legal, best)):
            found |= self.best_of(
                state, {action: self.lines(self.game.advance(state, action), best) for action in extras}
            )
        return found

    def at_once(self, legal: Sequence[str]) -> str | None:
        """Virtue is good for nothing but items, and a ward gains nothing by being kept."""
        for action in legal:
            if action == "buy" or self._when(action) is Always.FIRST:
                return action
        return None

    def lines(self, state: State, action: str, may_play: bool = True) -> list[Line]:
        """The ways to go on that begin with an action, and that play at most one item."""
        game = self.game
        after = game.advance(state, action)
        kind = game.actions[action].kind
        if kind in ("end", "enter") or after.pending:
            return [self.rolled(after)]
        kinds = when if isinstance(when := self._when(action), tuple) else None
        lines = []
        for step in self._sensible(after, game.legal_actions(after), thorough=False):
            next_kind = game.actions[step].kind
            if (next_kind in kinds) if kinds else (may_play or next_kind != "play"):
                lines += self.lines(after, step, may_play and not kinds)
        return lines

    def _when(self, action: str) -> Timing | None:
        """When to try an action that plays an item."""
        kind, _, args = self.game.actions[action]
        return self._uses[args[0]].search if kind == "play" else None

    def _sensible(self, state: State, legal: Sequence[str], thorough: bool = True) -> list[str]:
        actions, me = self.game.actions, state.shoppers[state.seat]
        found, attacks = [], False
        for action in legal:
            kind, _, args = actions[action]
            if kind == "enter":
                keep = self._worth_a_visit(state, args[0])
            elif kind == "play":
                use, friend = self._uses[args[0]], args[1] if args[1:] else None
                keep = isinstance(use.search, tuple) and use.is_worth_searching(state, friend)
            elif kind == "attack":
                keep = attacks = not _friend_at_the_door(self.game.box, state)
            else:
                keep = kind not in ("give", "buy")
            if keep:
                found.append(action)
        if attacks and not thorough:  # only a store's last monster is ever worth sparing
            may_spare = monsters_in(state.stores[me.place - 1]) <= 1 and latecomers(state, me.place)
            found = found if may_spare else [action for action in found if action != "end"]
        return found

    def _worth_a_visit(self, state: State, number: int) -> bool:
        if state.stores[number - 1].encounter and not state.encounters.drawable():
            return True  # its card is wanted back
        return any(number in shopper.needs for shopper in state.shoppers)

    def _last_things(self, state: State, legal: Sequence[str], last: str) -> list[str]:
        """The items that can wait, and handovers to the next teammate here or to the worst hurt."""
        box, me = self.game.box, state.shoppers[state.seat]
        if not me.items and not me.resting:
            return []
        later = (*box.seats_after[state.seat], *box.turn_order)
        near = [seat for seat in later if seat != state.seat and state.shoppers[seat].place == me.place != PORTAL]
        weakest = min(near, key=lambda seat: state.shoppers[seat].hp, default=None)
        found = []
        for action in legal:
            kind, _, args = self.game.actions[action]
            if kind == "give":
                effect = self._uses[args[0]].lead
                if me.place == LOBBY and last != "end" and not effect.left_behind:
                    continue
                if args[1] == (weakest if effect.role == "protection" else near[0]):
                    found.append(action)
            elif self._when(action) is Always.LAST:
                found.append(action)
        return found


def _friend_at_the_door(box: Box, state: State) -> bool:
    """Whether a hit would end an encounter while a teammate who needs its gift is in the lobby."""
    place = state.shoppers[state.seat].place
    if not one_hit_left(box, state.stores[place - 1]):
        return False
    return any(shopper.place == LOBBY and place in shopper.needs for shopper in state.shoppers)


def ranked(options: dict[str, Forecast]) -> dict[str, float]:
    """By the expert's liking, best first. Rounded, so that actions which are alike keep their order on any machine."""
    costs = {
        action: round(forecast.polite_cost + FUSS * action.startswith(("give", "play")), 4)
        for action, forecast in options.items()
    }
    return dict(sorted(costs.items(), key=lambda entry: entry[1]))
