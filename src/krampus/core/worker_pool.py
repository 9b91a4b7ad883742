"""Jobs on other processes, with time limits. The processes go at once and quietly when their parent does."""

import asyncio
import contextlib
import logging
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from functools import partial
from multiprocessing import parent_process, resource_tracker, synchronize
from multiprocessing.context import SpawnContext
from typing import TypeVar, TypeVarTuple

from pebble import ProcessExpired, ProcessPool

from krampus.core.errors import LostWorkerError

Args = TypeVarTuple("Args")
T = TypeVar("T")

LOST = (ProcessExpired, BrokenExecutor)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class WorkerPool:
    """The processes start with the first job. One that dies or overruns is replaced, and only its own job fails."""

    def __init__(self, size: int, *, low_priority: bool = False) -> None:
        self._new_pool = partial(_Pool, size, low_priority)
        self._pool = self._new_pool()
        self._free = asyncio.Semaphore(size)

    def __enter__(self) -> "WorkerPool":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def submit(self, job: Callable[[*Args], T], *args: *Args) -> Future[T]:
        """Start a job. Cancelling the future ends it, and the future raises one of `LOST` if its process dies."""
        with _ctrl_c_deferred():
            if not self._pool.active:  # pebble gives up when an idle process dies
                logging.getLogger(__name__).warning("A worker died, and has been replaced")
                self._restart()
            return self._pool.schedule(job, args)

    async def run(self, job: Callable[[*Args], T], *args: *Args, seconds: float) -> T:
        """Run a job. Raises `TimeoutError` once it has had its seconds, and `LostWorkerError` if its process dies."""
        async with self._free:
            future = self.submit(job, *args)
            result = asyncio.wrap_future(future)
            try:
                if not (await asyncio.wait([result], timeout=seconds))[0]:
                    if not future.running():  # no process has even picked it up
                        self._restart()
                    raise TimeoutError
                return result.result()
            except LOST as problem:
                raise LostWorkerError(f"a worker died: {problem}") from None
            finally:
                result.cancel()

    def _restart(self) -> None:
        old, self._pool = self._pool, self._new_pool()
        threading.Thread(target=old.end).start()

    def close(self) -> None:
        """End the processes at once, even in the middle of a job."""
        self._pool.end()


class _Spawner(SpawnContext):
    """Processes are spawned, never forked: a fork of a process that has threads can hang."""

    def __init__(self) -> None:
        self.locks: list[synchronize.RLock] = []

    def RLock(self) -> synchronize.RLock:
        self.locks.append(lock := super().RLock())
        return lock


class _Pool(ProcessPool):
    def __init__(self, size: int, low_priority: bool) -> None:
        self._spawner = _Spawner()
        super().__init__(size, 0, _start, (low_priority,), self._spawner)

    def end(self) -> None:
        ProcessPool.stop(self)
        ProcessPool.join(self)
        # Pebble drops its locks before it ends its processes. One that is still starting needs them to open.
        self._spawner.locks.clear()


@contextlib.contextmanager
def _ctrl_c_deferred() -> Iterator[None]:
    """Processes started meanwhile ignore Ctrl+C from birth. Otherwise each would print a traceback from its imports."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # first, as starting it unblocks the signal
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start(low_priority: bool) -> None:
    def exit_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    if low_priority and hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=exit_with_parent, daemon=True).start()
