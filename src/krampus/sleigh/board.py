"""The eighteen spaces, and where a move can end."""

from functools import cache
from itertools import count
from typing import Final

SANTA: Final = 0
KRAMPUS: Final = 1
POLES: Final = (1, 2)  # by seat
CENTRE: Final = 12
SPACES: Final = tuple(range(1, 19))
ROWS: Final = ((1,), (3, 4, 5, 6), (7, 8, 9, 10), (11, 12, 13, 14), (15, 16, 17, 18), (2,))
STEPS: Final = {1: 1, 2: 3, 3: 4}  # by the number of dice


def _touch(one: int, other: int) -> bool:
    (row, column), (other_row, other_column) = cell(one), cell(other)
    if one in POLES or other in POLES:
        return abs(row - other_row) == 1
    return abs(row - other_row) + abs(column - other_column) == 1


def cell(space: int) -> tuple[int, int]:
    """Its row, and its place in that row."""
    return next((number, row.index(space)) for number, row in enumerate(ROWS) if space in row)


NEIGHBOURS: Final = {space: tuple(other for other in SPACES if _touch(space, other)) for space in SPACES}


@cache
def routes(start: int, steps: int, exact: bool) -> dict[int, tuple[int, ...]]:
    """Where a move can end, each with one way there (without the start). A move may double back."""
    if steps == 0:
        return {start: ()}
    found: dict[int, tuple[int, ...]] = {}
    for route in routes(start, steps - 1, True).values():
        for onward in NEIGHBOURS[route[-1] if route else start]:
            longer = (*route, onward)
            # Of the ways to a space, keep the one that retreads least: it is the one to show.
            if onward not in found or len({start, *longer}) > len({start, *found[onward]}):
                found[onward] = longer
    if not exact:
        found |= routes(start, steps - 1, False)
    return dict(sorted(found.items()))


# By space number, twice. Row and column 0 are padding.
DISTANCE: Final = [
    [next(n for n in count() if end in routes(start, n, False)) if start and end else 0 for end in (0, *SPACES)]
    for start in (0, *SPACES)
]
