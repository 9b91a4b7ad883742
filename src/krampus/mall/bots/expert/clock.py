"""When midnight will come, from the cards that are left in Krampus's deck."""

from functools import lru_cache
from math import comb, inf, log

import numpy as np
from numpy.typing import NDArray

from krampus.mall.box import Box
from krampus.mall.rules.krampus import CARDS_A_ROUND
from krampus.mall.state import State

HORIZON = 80  # rounds; a later midnight counts as this one
_CARDS = CARDS_A_ROUND * HORIZON
_HOURS = 24  # more hours in hand than this count as this many

Chances = NDArray[np.float64]


def _tolls(hours: tuple[int, ...], size: int) -> Chances:
    """[n, h]: the chance that the top n cards of a deck of this size add up to h hours. `hours` has its clock cards."""
    most = min(len(hours), _HOURS)
    ways = np.zeros((most + 1, _HOURS))  # to take so many clock cards, for so many hours
    ways[0, 0] = 1
    for card in hours:
        ways[1:, card:] += ways[:-1, :-card].copy()
    drawn, blanks = range(min(size, _CARDS) + 1), size - len(hours)
    # As logarithms, since the ways to draw from a large deck overflow a float.
    blank_ways = np.array([log(comb(blanks, count)) if count <= blanks else -inf for count in drawn] + [-inf] * most)
    all_ways = np.array([[log(comb(size, count))] for count in drawn])
    chances: Chances = np.exp(blank_ways[np.subtract.outer(drawn, range(most + 1))] - all_ways) @ ways
    return chances


def _then(first: Chances, hours: int, rest: Chances) -> Chances:
    """Drawing on into another deck, after all of one that held so many hours."""
    shifted = np.zeros_like(rest[1:])
    if hours < _HOURS:
        shifted[:, hours:] = rest[1:, : _HOURS - hours]
    return np.concatenate([first, shifted])[: _CARDS + 1]


class Clock:
    """Exact, except that a reshuffle is taken to bring back the whole deck, even with one card on show."""

    def __init__(self, box: Box) -> None:
        self._hours = {card: box.hours[card] for card in box.krampus_deck}
        self._a_round = min(CARDS_A_ROUND, len(box.krampus_deck))
        hours = self._clock_cards(box.krampus_deck)
        self._laps = lap = _tolls(hours, len(box.krampus_deck))
        while box.krampus_deck and len(self._laps) <= _CARDS:
            self._laps = _then(lap, sum(hours), self._laps)
        self._midnights = lru_cache(1024)(self._work_out)

    def _clock_cards(self, cards: tuple[str, ...]) -> tuple[int, ...]:
        return tuple(sorted([hours for card in cards if (hours := self._hours[card])]))

    def midnights(self, state: State, hours_left: int) -> Chances:
        """[r]: the chance that the team's last round is the r-th after this one."""
        cards = state.krampus.cards
        due = self._a_round - (len(state.showing) if state.phase == "krampus" else 0)
        return self._midnights(self._clock_cards(cards), len(cards), due, min(hours_left, _HOURS))

    def _work_out(self, hours: tuple[int, ...], size: int, due: int, hours_left: int) -> Chances:
        tolls = _then(_tolls(hours, size), sum(hours), self._laps)
        in_time = tolls[due + self._a_round * np.arange(HORIZON - 1), :hours_left].sum(axis=1)
        chances: Chances = np.maximum(-np.diff(in_time, prepend=1, append=0), 0)
        return chances
