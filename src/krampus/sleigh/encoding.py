"""The sleigh race as numbers, for learning. docs/observations.md has the layout."""

from itertools import product
from typing import Final

import numpy as np
from numpy.typing import NDArray

from krampus.core.pieces import Pieces, joined, one_of
from krampus.sleigh.board import DISTANCE, SANTA, SPACES
from krampus.sleigh.dice import Unused
from krampus.sleigh.game import Sleigh
from krampus.sleigh.state import ACT, DEAL, GIFTS, KEEP, OVER, READY, THROW, State

# Written out here, so that nothing added to the rules can shift a released layout.
_VARIANTS: Final = ("classic", "homeward", "heist")
_STAGES: Final = (DEAL, READY, THROW, KEEP, ACT, OVER)
_FACES: Final = ("f", "s", "b", "h", "w")
_HANDFULS: Final = tuple(counts for counts in product(range(4), repeat=4) if sum(counts) <= 3)
_FARTHEST: Final = 6  # steps, from corner to corner


class SleighEncoding:
    """The board is never mirrored for Krampus, because actions name its spaces."""

    version = 1

    def __init__(self, game: Sleigh) -> None:
        self._rules = [*one_of(_VARIANTS, game.variant), not game.exact]
        self._turns, self._places, self._gifts, self._dice, self._unused = (Pieces() for _ in range(5))
        self.size = len(self.observe(game.initial_state(), SANTA))

    def observe(self, state: State, seat: int) -> NDArray[np.float32]:
        position, unused = state.position, state.unused
        players, rider, scores = position.players, position.rider, position.scores
        turn = (seat, state.seat, state.stage, state.rolls)
        places = (players[seat], players[1 - seat], position.sleigh, rider == seat, rider == 1 - seat)
        loot = (position.gifts, position.sleigh, position.aboard, scores[seat], scores[1 - seat])
        throw = (state.dice, state.kept)
        return joined((
            self._turns.get(turn) or self._turns.keep(turn, self._rules + _turn(*turn)),
            self._places.get(places) or self._places.keep(places, _places(*places)),
            self._gifts.get(loot) or self._gifts.keep(loot, _gifts(*loot)),
            self._dice.get(throw) or self._dice.keep(throw, _dice(*throw)),
            self._unused.get(unused) or self._unused.keep(unused, _unused(unused)),
        ))  # fmt: skip


def _turn(seat: int, mover: int, stage: str, rolls: int) -> list[float]:
    return [seat == SANTA, seat == mover, *one_of(_STAGES, stage), *one_of((1, 2, 3), rolls)]


def _places(mine: int, theirs: int, sleigh: int, i_ride: bool, they_ride: bool) -> list[float]:
    return [
        *one_of(SPACES, mine),
        *one_of(SPACES, theirs),
        *one_of(SPACES, sleigh),
        i_ride,
        they_ride,
        DISTANCE[mine][sleigh] / _FARTHEST,
        DISTANCE[theirs][sleigh] / _FARTHEST,
    ]


def _gifts(gifts: tuple[int, ...], sleigh: int, aboard: int, mine: int, theirs: int) -> list[float]:
    nearest = min([DISTANCE[sleigh][gift] for gift in gifts], default=_FARTHEST)
    lying = [gifts.count(space) / GIFTS for space in SPACES]
    return [*lying, nearest / _FARTHEST, aboard / GIFTS, mine / GIFTS, theirs / GIFTS]


def _dice(dice: str, kept: str) -> list[float]:
    return [*(flag for die in dice for flag in one_of(_FACES, die)), *(die != "-" for die in kept)]


def _unused(namings: tuple[Unused, ...]) -> list[float]:
    """A set, not a row for each naming: one ride can leave either the footprints or the sleighs."""
    handfuls = {(dice.footprints, dice.sleighs, dice.springs, dice.hands) for dice in namings}
    most = [max((handful[symbol] for handful in handfuls), default=0) / 3 for symbol in range(4)]
    return [*most, any(dice.rode for dice in namings), *(handful in handfuls for handful in _HANDFULS)]
