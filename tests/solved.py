"""One deal of the sleigh race, solved once for the whole run."""

import os
from pathlib import Path

from filelock import FileLock

from krampus.sleigh.solver.deal import Deal

GIFTS = (7, 9, 10, 11, 12, 14)


def solve_the_deal():
    """Make sure that `GIFTS` is solved for exact movement, and return it."""
    with FileLock(Path(os.environ["KRAMPUS_CACHE"], "tests.lock")):
        Deal(GIFTS, "exact").solve()
    return GIFTS
