"""An executor on a dask.distributed cluster."""

import hashlib
import logging
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import islice
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from distributed import Client, KilledWorker
from distributed.client import FutureCancelledError

import krampus
from krampus.core.errors import ClusterError, quoted

JobT = TypeVar("JobT")
ResultT = TypeVar("ResultT")

CONNECT_SECONDS = 10.0
WORKERLESS_SECONDS = 60.0  # long enough for a worker to be restarted

_LOOK_SECONDS = 1.0
_SAME_EVERYWHERE = "install the same Krampusnacht, on the same Python, on the scheduler and on every worker"
# A worker's threads gain nothing in Python, and two of them must not run the solver at once.
_one_at_a_time = threading.Lock()


@contextmanager
def connect(address: str) -> Iterator["Cluster"]:
    if not address.strip():  # which dask would take as leave to start a cluster of its own
        raise ClusterError("--cluster needs a scheduler's address, such as tcp://127.0.0.1:8786")
    for name in ("distributed", "distributed.client"):  # dask gives the second a level of its own
        logging.getLogger(name).setLevel(logging.CRITICAL)  # each fault is told once, by us
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as problem:
        raise ClusterError(f"cannot reach a dask scheduler at {quoted(address)}: {problem}") from None
    try:
        yield Cluster(client)
    finally:
        client.close()  # which cancels this run's jobs, and leaves the cluster running


class Cluster:
    def __init__(self, client: Any) -> None:
        self._client, self._had_workers_at = client, time.monotonic()
        self.size = 1
        self._count_workers()

    def map_unordered(self, work: Callable[[JobT], ResultT], jobs: Iterable[JobT]) -> Iterator[ResultT]:
        """As `Executor`'s. Dask runs a lost worker's jobs again, and their seeds give the same results."""
        waiting, running = iter(jobs), set[Any]()
        finished: SimpleQueue[Any] = SimpleQueue()
        looked = time.monotonic()
        while True:
            for job in islice(waiting, max(0, 3 * self.size - len(running))):
                future = self._client.submit(_run_job, _fingerprint(), _OpaqueJob(work, job), pure=False)
                future.add_done_callback(finished.put)
                running.add(future)
            if not running:
                return
            if time.monotonic() - looked > _LOOK_SECONDS:
                self._count_workers()
                looked = time.monotonic()
            try:
                future = finished.get(timeout=_LOOK_SECONDS)
            except Empty:
                continue
            if future.status == "pending":  # its result went down with its worker
                future.add_done_callback(finished.put)
                continue
            running.remove(future)
            yield _result(future)
            future.release()

    def _count_workers(self) -> None:
        """Update `size`. Raises if the scheduler is lost, or has had no workers for too long."""
        try:
            workers = len(self._client.nthreads()) if self._client.status == "running" else None
        except (OSError, RuntimeError, AttributeError):
            workers = None
        if workers is None:
            raise ClusterError("the connection to the scheduler was lost")
        if workers:
            self.size, self._had_workers_at = workers, time.monotonic()
        elif time.monotonic() - self._had_workers_at > WORKERLESS_SECONDS:
            raise ClusterError(
                f"the cluster has had no workers for {WORKERLESS_SECONDS:.0f} s; start some with `dask worker`"
            )


class _OpaqueJob:
    """A job that dask cannot look into. It would take a tuple for a task of its own, and rebuild a dataclass."""

    def __init__(self, work: Callable[[Any], Any], job: Any) -> None:
        self.work, self.job = work, job


def _run_job(fingerprint: str, opaque: _OpaqueJob) -> Any:
    if fingerprint != _fingerprint():
        raise ClusterError(f"a worker has another Krampusnacht, and would give other results; {_SAME_EVERYWHERE}")
    with _one_at_a_time:
        return opaque.work(opaque.job)


def _result(future: Any) -> Any:
    try:
        return future.result()
    except KilledWorker:
        raise ClusterError("one job lost several workers in a row, perhaps for memory; see the cluster's log") from None
    except FutureCancelledError:
        raise ClusterError("the scheduler dropped the work, or the connection to it was lost") from None
    except (ImportError, RuntimeError) as problem:
        if isinstance(problem, RuntimeError) and "deserializ" not in str(problem):
            raise
        raise ClusterError(f"the cluster cannot load the work ({problem}); {_SAME_EVERYWHERE}") from None


@cache
def _fingerprint() -> str:
    """A hash of all that decides a game: the code, the shipped packs and the bots' weights."""
    digest, package = hashlib.sha256(), Path(krampus.__file__).parent
    files = [file for part in ("core", "mall", "sleigh", "lab") for file in (package / part).rglob("*.*")]
    for file in sorted(files, key=lambda file: file.relative_to(package).as_posix()):
        if file.suffix in (".py", ".toml", ".npz"):
            digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()
