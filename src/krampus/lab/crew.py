"""Whoever does a run's jobs: this process, several here, or a cluster."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, wait
from contextlib import contextmanager
from itertools import islice
from typing import Protocol, TypeVar

from krampus.core.errors import LostWorkerError, OptionError
from krampus.core.extras import require
from krampus.lab.workers import Workers, usable_cores

JobT = TypeVar("JobT")
ResultT = TypeVar("ResultT")


class Crew(Protocol):
    size: int

    def share_out(self, work: Callable[[JobT], ResultT], jobs: Iterable[JobT]) -> Iterator[ResultT]:
        """Each job's result, once, in the order of finishing. Jobs are taken a few at a time, so memory stays flat."""


@contextmanager
def hire(workers: int | None = None, cluster: str | None = None) -> Iterator[Crew]:
    """Leaving the block ends all work at once."""
    size = workers or usable_cores()
    if cluster is not None:
        if workers is not None:
            raise OptionError("give --workers or --cluster, not both: a cluster has its own workers")
        require("cluster", "--cluster", "distributed")
        from krampus.lab.cluster import connect

        with connect(cluster) as crew:
            yield crew
    elif size == 1:
        yield _Alone()
    else:
        with Workers(size) as pool:
            yield _Local(pool, size)


class _Alone:
    size = 1

    def share_out(self, work: Callable[[JobT], ResultT], jobs: Iterable[JobT]) -> Iterator[ResultT]:
        return map(work, jobs)


class _Local:
    def __init__(self, pool: Workers, size: int) -> None:
        self._pool, self.size = pool, size

    def share_out(self, work: Callable[[JobT], ResultT], jobs: Iterable[JobT]) -> Iterator[ResultT]:
        waiting = iter(jobs)
        try:
            running = {self._pool.submit(work, job) for job in islice(waiting, 2 * self.size)}
            while running:
                done, running = wait(running, return_when=FIRST_COMPLETED)
                yield from (future.result() for future in done)
                running |= {self._pool.submit(work, job) for job in islice(waiting, len(done))}
        except BrokenExecutor:
            raise LostWorkerError("a worker was ended from outside, perhaps for memory; try fewer --workers") from None
