"""What the bots think a position is worth."""

from functools import lru_cache
from math import comb
from typing import Final, NamedTuple

from krampus.sleigh import rules
from krampus.sleigh.board import DISTANCE, POLES, SANTA
from krampus.sleigh.game import Sleigh
from krampus.sleigh.state import GIFTS, Position


class Weights(NamedTuple):
    """The weights of the steady bot's evaluation. Each tuple goes by distance, from 0 to 5."""

    # How much of its worth a rider's errand keeps, given the risk of being ejected on the way.
    fetch: tuple[float, ...] = (0.78, 0.77, 0.68, 0.68, 0.67, 0.64)
    carry: tuple[float, ...] = (0.87, 0.87, 0.87, 0.87, 0.82, 0.76)
    # The chance that the player about to move boards the empty sleigh first, and what the other takes off it.
    boarding: tuple[float, ...] = (0.90, 0.805, 0.54, 0.535, 0.53, 0.495)
    crowding: tuple[float, ...] = (0.065, 0.015, 0.0, 0.0, -0.01, -0.025)
    chase: float = 1.0  # the worth of a seat in the sleigh that is still to be won, against one that is held
    shadowing: float = 0.5  # how much it counts to stand near a rider, ready for an ejection
    winning: float = 4.0  # the chance of winning, in gifts


WEIGHTS: Final = Weights()


class Farsighted:
    """The lead in gifts, plus the best round of errands for whoever has the sleigh or is likely to get it."""

    def __init__(self, game: Sleigh, weights: Weights = WEIGHTS) -> None:
        self._variant, self._weights = game.variant, weights
        self._fetch = [[weights.fetch[steps] for steps in row] for row in DISTANCE]
        self._carry = [[weights.carry[steps] for steps in row] for row in DISTANCE]
        self._lead = lru_cache(None)(self._weigh_lead)
        self._errands = lru_cache(8192)(self._plan_errands)

    def __call__(self, position: Position, seat: int) -> float:
        players, sleigh, rider = position.players, position.sleigh, position.rider
        gifts, aboard, scores = position.gifts, position.aboard, position.scores
        weights, other, steps = self._weights, 1 - seat, DISTANCE[sleigh]
        mine = self._errands(gifts, aboard, scores, seat)[sleigh]
        theirs = self._errands(gifts, aboard, scores, other)[sleigh]
        if rider == seat:
            prospects = mine - weights.shadowing * weights.crowding[steps[players[other]]] * theirs
        elif rider == other:
            prospects = weights.shadowing * weights.crowding[steps[players[seat]]] * mine - theirs
        else:
            beaten = weights.boarding[steps[players[other]]] - weights.crowding[steps[players[seat]]]
            prospects = weights.chase * ((1 - beaten) * mine - beaten * theirs)
        return self._lead(scores, seat) + prospects

    def _weigh_lead(self, scores: tuple[int, int], seat: int) -> float:
        """Gifts count beside the chance of winning, so that a decided game is still played to its end."""
        santa, krampus = scores
        if self._variant == "heist":
            chance = (1 + (santa == GIFTS) - (krampus == GIFTS)) / 2
        else:
            left = GIFTS - santa - krampus
            chance = sum(comb(left, more) for more in range(left + 1) if 2 * (santa + more) >= GIFTS) / 2**left
        lead = santa - krampus + self._weights.winning * (2 * chance - 1)
        return lead if seat == SANTA else -lead

    def _plan_errands(self, gifts: tuple[int, ...], aboard: int, scores: tuple[int, int], seat: int) -> list[float]:
        """By the sleigh's space: what `seat` can hope to gain as its rider, before being ejected."""
        plans = [[0.0] * len(DISTANCE)]
        for stop in _stops(gifts, aboard, scores, seat, self._variant):
            there = Position((stop, stop), stop, seat, gifts, aboard, scores)
            if stop == POLES[seat]:
                done, shares = rules.bank(there), self._carry[stop]
            else:
                done, shares = rules.perform(there, seat, "take", self._variant), self._fetch[stop]
            gain = self._lead(done.scores, seat) - self._lead(scores, seat)
            gain += self._errands(done.gifts, done.aboard, done.scores, seat)[stop]
            plans.append([share * gain for share in shares])
        return list(map(max, *plans)) if len(plans) > 1 else plans[0]


class Greedy:
    """Its own gifts, a seat in the sleigh, and the nearest thing to do. It never thinks about the opponent."""

    def __init__(self, game: Sleigh) -> None:
        self._variant = game.variant

    def __call__(self, position: Position, seat: int) -> float:
        steps, worth = DISTANCE[position.sleigh], 30.0 * position.scores[seat]
        if position.rider != seat:
            # Even a child wants the other rider out.
            return worth - steps[position.players[seat]] - (0 if position.rider is None else 10)
        stops = _stops(position.gifts, position.aboard, position.scores, seat, self._variant)
        return worth + 10 + 15 * position.aboard - min((steps[stop] for stop in stops), default=0)


class Hasty:
    """Once the result is certain: how near the game is to its end. It lets a riding opponent get on with it."""

    def __init__(self, game: Sleigh) -> None:
        self._variant = game.variant

    def __call__(self, position: Position, seat: int) -> float:
        players, rider, gifts = position.players, position.rider, position.gifts
        if rules.is_over(position, self._variant):
            return 0.0
        steps, chores = DISTANCE[position.sleigh], 20.0 * len(gifts) + 10
        if rider is None:
            return -chores - 10 - min(steps[space] for space in players) - steps[players[seat]] / 10
        return -chores - min(steps[stop] for stop in gifts or (POLES[rider],))


def _stops(gifts: tuple[int, ...], aboard: int, scores: tuple[int, int], seat: int, variant: str) -> set[int]:
    """The spaces where a rider has something to take or to bank."""
    if GIFTS in scores:
        return set()
    stops = set(gifts)
    if aboard:
        stops.add(POLES[seat])
    if variant == "heist" and scores[1 - seat]:
        stops.add(POLES[1 - seat])
    return stops
