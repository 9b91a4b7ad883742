"""A position as numbers, seen by the player to move. Gifts count by distance, so that any deal looks familiar."""

from functools import cache, lru_cache
from itertools import combinations
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from krampus.sleigh.board import DISTANCE, POLES, SPACES, cell, routes
from krampus.sleigh.rules import GIFTS_TO_WIN
from krampus.sleigh.solver.layout import PLACEMENTS, Layer, placed
from krampus.sleigh.state import GIFTS

Features: TypeAlias = NDArray[np.float32]

_DISTANCES: Final = range(6)


def _bearing(space: int, seat: int) -> list[bool]:
    """A space's row, from the seat's pole, and whether it is at the side. Left and right are alike."""
    return [*(DISTANCE[POLES[seat]][space] == row for row in _DISTANCES), space > 2 and cell(space)[1] in (0, 3)]


def _reach(start: int, end: int) -> list[bool]:
    steps = DISTANCE[start][end]
    return [*(steps == distance for distance in _DISTANCES), *(end in routes(start, far, True) for far in (3, 4))]


@cache
def of_placements(seat: int) -> tuple[Features, NDArray[np.intp]]:
    """By placement: its features, and the sleigh's place among the spaces."""
    positions = [placed(number, seat) for number in range(PLACEMENTS)]
    mine, theirs, sleigh = np.array([(p.players[seat], p.players[1 - seat], p.sleigh) for p in positions]).T - 1
    bearings = np.array([_bearing(space, seat) for space in SPACES])
    reach = np.array([[_reach(start, end) for end in SPACES] for start in SPACES])
    riders = np.array([[position.rider == rider for rider in (seat, 1 - seat, None)] for position in positions])
    parts = [riders, bearings[sleigh], bearings[mine], bearings[theirs]]
    parts += [reach[mine, sleigh], reach[theirs, sleigh], reach[mine, theirs]]
    return np.hstack(parts).astype(np.float32), sleigh


@lru_cache(256)
def _of_gifts(gifts: tuple[int, ...], seat: int) -> Features:
    def around(sleigh: int) -> list[float]:
        steps = sorted(DISTANCE[sleigh][gift] for gift in gifts)
        counts = [steps.count(distance) for distance in _DISTANCES]
        reached = [any(gift in routes(sleigh, far, True) for gift in gifts) for far in (3, 4)]
        return [*(count / 2 for count in counts), *map(bool, counts), counts[0] > 1, counts[1] > 1, *reached]

    bearings = [sum(_bearing(gift, seat)[part] for gift in gifts) / 2 for part in (1, 2, 3, 4, 6)]
    gaps = [DISTANCE[one][other] for one, other in combinations(gifts, 2)]
    spread = [*(gaps.count(gap) / 4 for gap in (0, 1, 2)), len(set(gifts)) / 3]
    return np.array([[*around(sleigh), *bearings, *spread] for sleigh in SPACES], np.float32)


def of_layer(layer: Layer, seat: int, variant: str, exact: bool) -> Features:
    """A layer's features, by the sleigh's place among the spaces."""
    gifts, aboard, scores = layer
    needs = [GIFTS_TO_WIN[variant][side] - scores[side] for side in (seat, 1 - seat)]
    counts = [count > least for count in (len(gifts), aboard, *needs) for least in range(GIFTS)]
    tally = np.array([*counts, *(aboard >= need for need in needs), exact], np.float32)
    return np.hstack([_of_gifts(gifts, seat), np.tile(tally, (len(SPACES), 1))])
