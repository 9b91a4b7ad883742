"""A table in play: it takes one command at a time, stores it, tells its watchers, and lets its bots move."""

import asyncio
import contextlib
import json
import logging
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping
from dataclasses import replace
from random import Random
from typing import Any, Final

from krampus.catalog import GAMES, make_bot
from krampus.core.game import Bot, Json
from krampus.server import snapshots
from krampus.server.refusals import RefusalError
from krampus.server.table import MAX_STEPS, PACE, Change, Speed, Table, act

BACKLOG: Final = 500  # messages that a watcher may fall behind before it is dropped
_SETTLING_SECONDS = 1  # to take in a board that has just opened, before a bot moves on it
_RETRY_SECONDS = 2

Watcher = asyncio.Queue[str | None]  # None tells it to go
log = logging.getLogger(__name__)


class Room:
    def __init__(
        self, table: Table, roles: dict[str, int], save: Callable[[Change, Mapping[str, int]], Awaitable[None]]
    ) -> None:
        self.table, self.roles, self._save = table, roles, save
        self.lock = asyncio.Lock()
        self._watchers: set[Watcher] = set()
        self._bots: dict[str, Bot[Any]] = {}
        self._bot_task: asyncio.Task[None] | None = None
        self._shown_at = 0.0  # when screens will have caught up
        self._nudge = asyncio.Event()
        self._hurrying = False
        self._closed = False
        self._wake_bots()

    async def perform(self, command: Callable[[Table], Change], roles: Mapping[str, int] | None = None) -> Json:
        """Shielded, as a request that is cancelled between storing and showing would part memory from disk."""
        return await asyncio.shield(self._perform(command, roles or {}))

    async def _perform(self, command: Callable[[Table], Change], roles: Mapping[str, int]) -> Json:
        async with self.lock:
            if self._closed:
                raise RefusalError(404, "refused.no_table")
            before, change = self.table, command(self.table)
            await self._save(change, roles)
            self.table = change.table
            self.roles.update(roles)
            events = snapshots.happenings(before, change, 0 if self._hurrying else PACE[self.table.speed])
            if self.table.revision > before.revision or self.table.speed == "instant":
                self._shown_at = time.monotonic() + sum(event["beat"] for event in events) / 1000
            # A captive's missed turn ends a skip too, or one tap would play out the rest of the game.
            missed = any(event["type"] == "turn_missed" and not before.seats[event["seat"]].bot for event in events)
            self._hurrying &= self.table.bot_to_act is not None and not missed
            snapshot = snapshots.snapshot(self.table)
            self._push(snapshot | {"events": events, "undone": change.table.steps < before.steps})
            self._wake_bots()
            return snapshot

    async def set_speed(self, speed: Speed) -> Json:
        return await self.perform(lambda table: Change(replace(table, speed=speed)))

    def hurry(self) -> None:
        """Let the bots play without pauses until a person is to act. With no person, skip one pause."""
        self._hurrying = self.table.bot_to_act is not None and any(seat.bot is None for seat in self.table.seats)
        self._shown_at = 0
        self._wake_bots()

    @contextlib.contextmanager
    def watch(self) -> Iterator[Watcher]:
        watcher: Watcher = asyncio.Queue()
        if not self._watchers:
            self._shown_at = time.monotonic() + _SETTLING_SECONDS * PACE[self.table.speed]
        self._watchers.add(watcher)
        self._wake_bots()
        try:
            yield watcher
        finally:
            self._watchers.discard(watcher)

    def _push(self, message: Json) -> None:
        text = json.dumps(message, separators=(",", ":")) if self._watchers else ""
        for watcher in list(self._watchers):
            if watcher.qsize() < BACKLOG:
                watcher.put_nowait(text)
            else:  # it will reconnect, and start afresh
                self._dismiss(watcher)

    def _dismiss(self, watcher: Watcher) -> None:
        self._watchers.discard(watcher)
        while not watcher.empty():
            watcher.get_nowait()
        watcher.put_nowait(None)

    async def close(self) -> None:
        async with self.lock:
            self._closed = True
        if self._bot_task:
            self._bot_task.cancel()
        for watcher in list(self._watchers):
            self._dismiss(watcher)

    def _bot_is_due(self) -> bool:
        """At a pace meant for watching, bots wait for somebody to watch: a closed game stays where it was."""
        wanted = self.table.speed == "instant" or self._hurrying or bool(self._watchers)
        return wanted and bool(self.table.bot_to_act) and self.table.steps < MAX_STEPS and not self._closed

    def _wake_bots(self) -> None:
        self._nudge.set()
        if self._bot_is_due() and (self._bot_task is None or self._bot_task.done()):
            self._bot_task = asyncio.create_task(self._play_bots())

    async def _play_bots(self) -> None:
        while self._bot_is_due():
            if (pause := self._shown_at - time.monotonic()) > 0:
                self._nudge.clear()
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(self._nudge.wait(), pause)
                continue
            try:
                await self._play_one(self.table)
            except Exception as problem:
                # A stale move (after an undo, say) is simply dropped. Anything else may pass: try again.
                if not (isinstance(problem, RefusalError) and problem.status == 409):
                    log.warning("A bot could not move, and will try again: %r", problem)
                    await asyncio.sleep(_RETRY_SECONDS)

    async def _play_one(self, table: Table) -> None:
        seat, name = table.to_act, table.bot_to_act
        assert seat is not None and name is not None
        if name not in self._bots:
            # An uploaded record may name a bot that this server lacks.
            self._bots[name] = make_bot(table.game, name if name in GAMES[table.game.name].bots else "steady")
        legal = table.game.legal_actions(table.state)
        action = (
            legal[0]
            if len(legal) == 1
            else await asyncio.to_thread(self._bots[name].choose, table.state, legal, Random())
        )
        await self.perform(lambda now: act(now, seat, table.revision, action))
