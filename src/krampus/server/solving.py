"""Solving deals in the background, one at a time, in a process that then leaves with its memory."""

import asyncio
import logging
import os
from typing import Final

from krampus.core.appraisal import Puzzle
from krampus.lab.workers import Workers

_SECONDS: Final = 600  # the first solve also compiles the solver

log = logging.getLogger(__name__)


def give_way() -> None:
    """In a worker: play comes first."""
    if hasattr(os, "nice"):
        os.nice(10)


def _solve(puzzle: Puzzle) -> None:
    give_way()
    puzzle.solve()


class Solver:
    def __init__(self) -> None:
        self._turn = asyncio.Lock()

    async def solve(self, puzzle: Puzzle) -> bool:
        """Whether it is now solved."""
        async with self._turn:
            if not puzzle.is_solved():
                try:
                    with Workers(1) as workers:
                        await asyncio.wait_for(asyncio.wrap_future(workers.submit(_solve, puzzle)), _SECONDS)
                except Exception as problem:
                    log.warning("A deal could not be solved, so its figures stay estimates: %r", problem)
            return puzzle.is_solved()
