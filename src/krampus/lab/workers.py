"""Jobs on several processes, which stop at once and quietly when their parent stops or is stopped."""

import contextlib
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ProcessPoolExecutor, wait
from itertools import islice
from multiprocessing import get_context
from typing import Any, TypeVar, TypeVarTuple

from krampus.core.errors import KrampusError

Args = TypeVarTuple("Args")
JobT = TypeVar("JobT")
ResultT = TypeVar("ResultT")

_MOST_ON_WINDOWS = 61


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """Spawned, never forked: a fork of a process that has threads can hang."""

    def __init__(self, count: int) -> None:
        context = get_context("spawn")
        self._lifeline, self._held_end = context.Pipe(duplex=False)
        count = min(count, _MOST_ON_WINDOWS) if sys.platform == "win32" else count
        self._pool = ProcessPoolExecutor(count, context, _follow, (self._lifeline,))

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *_: object) -> None:
        self.end(wait=True)

    def submit(self, job: Callable[[*Args], ResultT], *args: *Args) -> Future[ResultT]:
        with _ctrl_c_deferred():
            return self._pool.submit(job, *args)

    def end(self, wait: bool) -> None:
        """Whatever they are doing."""
        self._held_end.close()
        # One that is frozen cannot notice the pipe. Python offers no public way to do this before 3.14.
        for process in list((self._pool._processes or {}).values()):
            process.kill()
        self._pool.shutdown(wait)
        self._lifeline.close()


def share_out(work: Callable[[JobT], ResultT], jobs: Iterator[JobT], workers: int) -> Generator[ResultT, None, None]:
    """Each job's result, in the order of finishing. Closing the generator ends the workers."""
    if workers == 1:
        yield from map(work, jobs)
        return
    with Workers(workers) as pool:
        try:
            running = {pool.submit(work, job) for job in islice(jobs, 2 * workers)}
            while running:
                done, running = wait(running, return_when=FIRST_COMPLETED)
                yield from (future.result() for future in done)
                running |= {pool.submit(work, job) for job in islice(jobs, len(done))}
        except BrokenExecutor:
            raise KrampusError("a worker was ended from outside, perhaps for memory; try fewer --workers") from None


@contextlib.contextmanager
def _ctrl_c_deferred() -> Iterator[None]:
    """Workers started meanwhile are deaf from birth. Otherwise each would print a traceback from its imports."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _follow(lifeline: Any) -> None:
    """In a worker: leave Ctrl+C to the parent, and go when it lets go of the pipe, as it also does by dying."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def go_with_parent() -> None:
        with contextlib.suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(1)

    threading.Thread(target=go_with_parent, daemon=True).start()
