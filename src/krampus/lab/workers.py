"""Jobs on several processes, which stop at once and quietly when their parent stops or is stopped."""

import contextlib
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any, TypeVar, TypeVarTuple

Args = TypeVarTuple("Args")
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
