"""Running the lab's jobs: in this process, on a pool of processes, or on a cluster."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, wait
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Protocol, TypeVar

from krampus.core.errors import LostWorkerError, OptionError
from krampus.core.extras import require
from krampus.core.worker_pool import LOST, WorkerPool, usable_cores

JobT = TypeVar("JobT")
ResultT = TypeVar("ResultT")


class Executor(Protocol):
    size: int  # how many jobs run at once

    def map_unordered(self, work: Callable[[JobT], ResultT], jobs: Iterable[JobT]) -> Iterator[ResultT]:
        """Each job's result, once, in the order of finishing. Jobs are taken a few at a time, so memory stays flat."""


@contextmanager
def open_executor(workers: int | None = None, cluster: str | None = None) -> Iterator[Executor]:
    """An executor with one process a core, unless told otherwise. Leaving the block ends all work at once."""
    if cluster is None:
        with WorkerPool(size := workers or usable_cores()) as pool:
            yield LocalExecutor(pool, size)
    elif workers is not None:
        raise OptionError("give --workers or --cluster, not both: a cluster has its own workers")
    else:
        require("cluster", "--cluster", "distributed")
        from krampus.lab.cluster import connect

        with connect(cluster) as executor:
            yield executor


@dataclass
class LocalExecutor:
    """With a size of 1, jobs run in this process, and need not pickle."""

    pool: WorkerPool
    size: int

    def map_unordered(self, work: Callable[[JobT], ResultT], jobs: Iterable[JobT]) -> Iterator[ResultT]:
        if self.size == 1:
            yield from map(work, jobs)
            return
        waiting = iter(jobs)
        try:
            running = {self.pool.submit(work, job) for job in islice(waiting, 2 * self.size)}
            while running:
                done, running = wait(running, return_when=FIRST_COMPLETED)
                yield from (future.result() for future in done)
                running |= {self.pool.submit(work, job) for job in islice(waiting, len(done))}
        except LOST:
            raise LostWorkerError("a worker was ended from outside, perhaps for memory; try fewer --workers") from None
