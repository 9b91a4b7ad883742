"""The sleigh race as numbers, for learning. docs/observations.md has the layout."""

from array import array
from itertools import product
from typing import Final

import numpy as np
from numpy.typing import NDArray

from krampus.core.game import Layout
from krampus.core.observations import cached_floats, joined, one_hot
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
_LAYOUT: Final[Layout] = {
    "variant": 3, "up_to": 1, "santa": 1, "my_turn": 1, "stage": 6, "rolls": 3,
    "my_space": 18, "their_space": 18, "sleigh": 18, "rider": 2, "to_sleigh": 2,
    "gifts": 18, "to_gift": 1, "aboard": 1, "scores": 2,
    "dice": 15, "kept": 3, "most_unused": 4, "rode": 1, "unused": 35,
}  # fmt: skip


class SleighEncoding:
    """The board is never mirrored for Krampus, because actions name its spaces."""

    version = 1
    layout = _LAYOUT

    def __init__(self, game: Sleigh) -> None:
        self._rules = array("f", [*one_hot(_VARIANTS, game.variant), not game.exact]).tobytes()
        self.size = len(self.observe(game.initial_state(), SANTA))

    def observe(self, state: State, seat: int) -> NDArray[np.float32]:
        at, other = state.position, 1 - seat
        turn = _turn(seat, state.seat, state.stage, state.rolls)
        places = _places(at.players[seat], at.players[other], at.sleigh, at.rider == seat, at.rider == other)
        gifts = _gifts(at.gifts, at.sleigh, at.aboard, at.scores[seat], at.scores[other])
        return joined((self._rules, turn, places, gifts, _dice(state.dice, state.kept), _unused(state.unused)))


@cached_floats
def _turn(seat: int, mover: int, stage: str, rolls: int) -> list[float]:
    return [seat == SANTA, seat == mover, *one_hot(_STAGES, stage), *one_hot((1, 2, 3), rolls)]


@cached_floats
def _places(mine: int, theirs: int, sleigh: int, i_ride: bool, they_ride: bool) -> list[float]:
    spaces = [*one_hot(SPACES, mine), *one_hot(SPACES, theirs), *one_hot(SPACES, sleigh)]
    return [*spaces, i_ride, they_ride, DISTANCE[mine][sleigh] / _FARTHEST, DISTANCE[theirs][sleigh] / _FARTHEST]


@cached_floats
def _gifts(gifts: tuple[int, ...], sleigh: int, aboard: int, mine: int, theirs: int) -> list[float]:
    nearest = min([DISTANCE[sleigh][gift] for gift in gifts], default=_FARTHEST)
    lying = [gifts.count(space) / GIFTS for space in SPACES]
    return [*lying, nearest / _FARTHEST, aboard / GIFTS, mine / GIFTS, theirs / GIFTS]


@cached_floats
def _dice(dice: str, kept: str) -> list[float]:
    return [*(flag for die in dice for flag in one_hot(_FACES, die)), *(die != "-" for die in kept)]


@cached_floats
def _unused(namings: tuple[Unused, ...]) -> list[float]:
    """A set, not a row for each naming: one ride can leave either the footprints or the sleighs."""
    handfuls = {(dice.footprints, dice.sleighs, dice.springs, dice.hands) for dice in namings}
    most = [max((handful[symbol] for handful in handfuls), default=0) / 3 for symbol in range(4)]
    return [*most, any(dice.rode for dice in namings), *(handful in handfuls for handful in _HANDFULS)]
