"""The database as the event loop sees it: one thread, and one commit for all the changes that are waiting."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar, TypeVarTuple

from krampus.server.refusals import RefusalError
from krampus.server.storage import Storage, Write
from krampus.text import phrase

Args = TypeVarTuple("Args")
T = TypeVar("T")
log = logging.getLogger(__name__)


def _refusal(problem: Exception) -> RefusalError:
    return RefusalError(503, phrase("refused.storage", why=str(problem)), retry_after=1)


class Disk:
    def __init__(self, path: Path) -> None:
        self.storage = Storage(path)
        self._thread = ThreadPoolExecutor(1, "storage")
        self._waiting: list[tuple[Write, asyncio.Future[None]]] = []
        self._committing: asyncio.Task[None] | None = None

    async def close(self) -> None:
        if self._committing:
            await self._committing
        self._thread.shutdown()
        self.storage.close()

    async def run(self, job: Callable[[*Args], T], *args: *Args) -> T:
        """A method of `storage`."""
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, job, *args)
        except sqlite3.Error as problem:
            log.warning("The database refused: %s", problem)
            raise _refusal(problem) from None

    def save(self, write: Write) -> asyncio.Future[None]:
        """Done once it is on the disk. A table has at most one write waiting."""
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append((write, stored))
        self._committing = self._committing or asyncio.create_task(self._commit())
        return stored

    async def _commit(self) -> None:
        try:
            while self._waiting:
                group, self._waiting = self._waiting, []
                problems = await self.run(self._save, [write for write, _ in group])
                for (_, stored), problem in zip(group, problems, strict=True):
                    if stored.cancelled():
                        continue
                    if problem:
                        stored.set_exception(_refusal(problem))
                    else:
                        stored.set_result(None)
        finally:
            self._committing = None

    def _save(self, writes: list[Write]) -> list[Exception | None]:
        try:
            self.storage.save(writes)
        except Exception as problem:
            # A lock or a full disk stops them all. Anything else may be one damaged table's fault.
            if len(writes) > 1 and not isinstance(problem, sqlite3.OperationalError):
                return [self._save([write])[0] for write in writes]
            log.warning("The database refused: %s", problem)
            return [problem] * len(writes)
        return [None] * len(writes)
