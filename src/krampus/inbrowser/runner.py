"""The `Runner` port in a web worker, which has one thread, and fetches large packages only when they are needed."""

import asyncio
import importlib
from collections.abc import Awaitable, Callable
from typing import TypeVar, TypeVarTuple

from krampus.tables.ports import Work
from krampus.tables.refusals import RefusalError

Args = TypeVarTuple("Args")
T = TypeVar("T")

# Given a missing module, it installs the archive that should hold it, and says whether it could.
Install = Callable[[str], Awaitable[bool]]


class InlineRunner:
    def __init__(self, install: Install) -> None:
        self._install = install

    async def run(self, work: Work, job: Callable[[*Args], T], *args: *Args) -> T:
        async def attempt() -> T:
            return job(*args)

        if work is not Work.BRIEF:
            await asyncio.sleep(0)  # so that messages which are ready go out first
        return await self.with_packages(attempt)

    async def with_packages(self, attempt: Callable[[], Awaitable[T]]) -> T:
        """Try again once a missing module has been fetched. An attempt that fails must have changed nothing."""
        tried: set[str | None] = {None}
        while True:
            try:
                return await attempt()
            except ModuleNotFoundError as missing:
                if missing.name in tried:
                    raise
                tried.add(missing.name)
                if not await self._install(str(missing.name)):
                    raise RefusalError(503, "refused.not_downloaded") from None
                importlib.invalidate_caches()
