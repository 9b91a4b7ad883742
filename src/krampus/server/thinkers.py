"""Thinking that would hold up the event loop, done in other processes: bots' choices, the coach's, and long replays."""

import asyncio
import contextlib
import logging
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from functools import lru_cache
from random import Random, getrandbits
from typing import Any, Final, TypeVar, TypeVarTuple

from krampus.catalog import GAMES, make_bot
from krampus.core.game import Bot
from krampus.lab.workers import Workers
from krampus.server.editions import Edition
from krampus.server.limits import Limits
from krampus.server.refusals import RefusalError
from krampus.server.solving import Solver
from krampus.server.table import STAND_IN, Table

Args = TypeVarTuple("Args")
T = TypeVar("T")
log = logging.getLogger(__name__)

SHORT: Final = 3000  # steps: a replay of no more takes a moment, and needs no worker
_GAME_SECONDS: Final = 180


@lru_cache(32)
def _bot(edition: Edition, name: str) -> Bot[Any]:
    # An uploaded record may name a bot that this server lacks.
    return make_bot(edition.game, name if name in GAMES[edition.game.name].bots else STAND_IN)


def _choose(edition: Edition, name: str, state: Any, seed: int) -> str:
    return _bot(edition, name).choose(state, edition.game.legal_actions(state), Random(seed))


class Thinkers:
    """The processes start when they are first needed, and again after one has died or overrun its time."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self.solver = Solver()
        self._workers: Workers | None = None
        self._free = asyncio.Semaphore(limits.bot_workers)
        # Work that no player is waiting on leaves a worker for the work that one is.
        self._spare = asyncio.Semaphore(max(1, limits.bot_workers - 1))

    def close(self) -> None:
        if self._workers:
            self._workers.end(wait=True)

    async def choose(self, table: Table, bot: str) -> str:
        legal = table.game.legal_actions(table.state)
        if len(legal) == 1:
            return legal[0]
        async with self._spare if table.bots_alone else contextlib.nullcontext():
            return await self.think(_choose, table.edition, bot, table.state, getrandbits(64))

    async def think(self, job: Callable[[*Args], T], *args: *Args) -> T:
        """A job about one position."""
        return await self._run(self._limits.bot_seconds, job, *args)

    async def mull(self, job: Callable[[*Args], T], *args: *Args) -> T:
        """A job about a whole game."""
        async with self._spare:
            return await self._run(_GAME_SECONDS, job, *args)

    async def replay(self, steps: int, job: Callable[[*Args], T], *args: *Args) -> T:
        """A job that goes through about so many steps of a game."""
        return await (asyncio.to_thread(job, *args) if steps <= SHORT else self.mull(job, *args))

    async def _run(self, seconds: float, job: Callable[[*Args], T], *args: *Args) -> T:
        async with self._free:
            workers = self._workers = self._workers or Workers(self._limits.bot_workers)
            try:
                async with asyncio.timeout(seconds):
                    return await asyncio.wrap_future(workers.submit(job, *args))
            except (BrokenExecutor, OSError) as problem:  # a timeout is an OSError
                if workers is self._workers:
                    log.warning("A worker died or took too long, and all will be started again: %r", problem)
                    self._workers = None
                    workers.end(wait=False)
                raise RefusalError(503, "refused.busy", retry_after=1) from None
