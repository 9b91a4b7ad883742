"""The `Runner` port: brief work in a thread, and all else in other processes, which keeps the event loop free."""

import asyncio
import contextlib
import logging
from collections.abc import Callable
from typing import Final, TypeVar, TypeVarTuple

from krampus.core.errors import LostWorkerError
from krampus.core.worker_pool import WorkerPool
from krampus.server.limits import ServerLimits
from krampus.tables.ports import Work
from krampus.tables.refusals import busy

Args = TypeVarTuple("Args")
T = TypeVar("T")

_WHOLE_GAME_SECONDS: Final = 180
_SOLVE_SECONDS: Final = 600  # the first solve also compiles the solver

log = logging.getLogger(__name__)


async def run_alone(job: Callable[[*Args], T], *args: *Args, seconds: float) -> T:
    """Run a job at low priority, in a process that then leaves with its memory."""
    pool = WorkerPool(1, low_priority=True)
    try:
        return await pool.run(job, *args, seconds=seconds)
    finally:
        await asyncio.to_thread(pool.close)


class ProcessRunner:
    def __init__(self, limits: ServerLimits) -> None:
        self._position_seconds = limits.bot_seconds
        self._pool = WorkerPool(limits.bot_workers)
        # Work that no player is waiting on leaves a worker for the work that one is.
        self._spare_workers = asyncio.Semaphore(max(1, limits.bot_workers - 1))
        self._solver = asyncio.Lock()

    def close(self) -> None:
        self._pool.close()

    async def run(self, work: Work, job: Callable[[*Args], T], *args: *Args) -> T:
        if work is Work.BRIEF:
            return await asyncio.to_thread(job, *args)
        if work is Work.SOLVE:
            async with self._solver:
                return await run_alone(job, *args, seconds=_SOLVE_SECONDS)
        seconds = _WHOLE_GAME_SECONDS if work is Work.WHOLE_GAME else self._position_seconds
        try:
            async with contextlib.nullcontext() if work is Work.POSITION else self._spare_workers:
                return await self._pool.run(job, *args, seconds=seconds)
        except (LostWorkerError, TimeoutError) as problem:
            log.warning("A worker died or took too long, and has been replaced: %r", problem)
            raise busy() from None
