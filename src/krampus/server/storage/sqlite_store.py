"""The `Store` port, on one SQLite file. One thread writes, with one commit for all the saves that are waiting."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Final, TypeVar, TypeVarTuple

from krampus.core.errors import KrampusError
from krampus.server.storage import database, schema
from krampus.server.storage.database import Write
from krampus.tables.ports import Row, StepRun, Stored
from krampus.tables.refusals import RefusalError
from krampus.text import phrase

Args = TypeVarTuple("Args")
T = TypeVar("T")

LOCK_SECONDS: Final = 1.0  # how long to wait for another program that has the file locked
_FAILURES: Final = (sqlite3.Error, UnicodeError)  # SQLite's message may quote the damage

log = logging.getLogger(__name__)


def _connect(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=LOCK_SECONDS, check_same_thread=False)
    db.text_factory = lambda text: text.decode(errors="surrogateescape")  # a bad byte spoils only its own table
    return db


def _advice(problem: Exception) -> str:
    kind = getattr(problem, "sqlite_errorname", "")
    if kind.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
        return "the disk is full, or failing; make room on it"
    if kind.startswith("SQLITE_BUSY"):
        return "another program is using it; close that"
    return f"{problem}; move it away, or give another --data"


def _refusal(problem: Exception) -> RefusalError:
    log.warning("The database refused: %s", problem)
    return RefusalError(503, phrase("refused.storage", why=str(problem)), retry_after=1)


class SqliteStore:
    def __init__(self, path: Path) -> None:
        if path.is_file() and not path.stat().st_size:  # SQLite would take it for a new one
            raise KrampusError(f"{path} has been emptied; restore a backup, or move it away to start afresh")
        try:
            with ExitStack() as on_failure:
                self._writer = on_failure.enter_context(closing(_connect(path)))
                schema.prepare(self._writer, path)
                self.count: int = self._writer.execute("SELECT count(*) FROM tables").fetchone()[0]
                on_failure.pop_all()
        except _FAILURES as problem:
            if path.is_file() and not path.stat().st_size:
                path.unlink()  # we have just made it
            raise KrampusError(f"cannot open {path}: {_advice(problem)}") from None
        self._path = path
        self._thread = ThreadPoolExecutor(1, "storage")
        self._waiting: list[tuple[Write, asyncio.Future[None]]] = []
        self._committing: asyncio.Task[None] | None = None

    async def close(self) -> None:
        if self._committing:
            await self._committing
        self._thread.shutdown()
        self._writer.close()

    async def read(self, query: Callable[[sqlite3.Connection, *Args], T], *args: *Args) -> T:
        """Run a function of `database` on a connection of its own, so that no save waits for it."""

        def run() -> T:
            with closing(_connect(self._path)) as db:
                return query(db, *args)

        try:
            return await asyncio.to_thread(run)
        except _FAILURES as problem:
            raise _refusal(problem) from None

    async def write(self, change: Callable[[sqlite3.Connection, *Args], T], *args: *Args) -> T:
        """Run a function of `database` in one transaction."""

        def run() -> T:
            with self._writer:
                self._writer.execute("BEGIN IMMEDIATE")
                return change(self._writer, *args)

        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, run)
        except _FAILURES as problem:
            raise _refusal(problem) from problem

    async def load(self, table_id: str) -> Stored | None:
        return await self.read(database.load, table_id)

    async def recent(self, ids: Sequence[str] | None, skip: int, count: int) -> list[Row]:
        return await self.read(database.recent, ids, skip, count)

    async def delete(self, table_id: str) -> None:
        deleted = await self.write(database.delete, table_id)
        self.count -= deleted

    async def save(self, row: Row, run: StepRun, is_new: bool) -> None:
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append((Write(row, run, is_new), stored))
        self._committing = self._committing or asyncio.create_task(self._commit_all())
        await stored

    async def _commit_all(self) -> None:
        try:
            while self._waiting:
                group, self._waiting = self._waiting, []
                await self._commit(group)
        finally:
            self._committing = None

    async def _commit(self, group: list[tuple[Write, asyncio.Future[None]]]) -> None:
        failure = None
        try:
            await self.write(database.save, [write for write, _ in group])
            self.count += sum(write.is_new for write, _ in group)
        except Exception as problem:
            failure = problem
        # A lock or a full disk stops them all. Anything else may be one table's fault.
        if failure and len(group) > 1 and not isinstance(failure.__cause__, sqlite3.OperationalError):
            for one in group:
                await self._commit([one])
            return
        for _, stored in group:
            if not stored.cancelled():
                stored.set_exception(failure) if failure else stored.set_result(None)
