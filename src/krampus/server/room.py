"""A table in play: it takes one command at a time, stores it, tells its watchers, and lets its bots move."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable, Iterator
from typing import Any, Final

from krampus.catalog import puzzle_of
from krampus.core.appraisal import Puzzle
from krampus.core.game import Json
from krampus.server import snapshots
from krampus.server.audience import Audience, Watcher
from krampus.server.disk import Disk
from krampus.server.refusals import RefusalError
from krampus.server.storage import Write
from krampus.server.table import MAX_STEPS, PACE, STAND_IN, Change, Table, act
from krampus.server.thinkers import Thinkers
from krampus.text import phrase, who

PATIENCE_SECONDS: Final = 60  # after which a player who holds up the table counts as away
_SETTLING_SECONDS = 1  # to take in a board that has just opened, before a bot moves on it
_RETRY_SECONDS = 2
_MOST_TRIES = 2  # a bot that keeps failing must not hold the table up for good

log = logging.getLogger(__name__)


class Room:
    def __init__(self, table: Table, disk: Disk, thinkers: Thinkers) -> None:
        self.table, self._disk, self._thinkers = table, disk, thinkers
        self.lock = asyncio.Lock()
        self.audience = Audience()
        self.visited_at = self._moved_at = time.monotonic()
        self._bot_task: asyncio.Task[None] | None = None
        self._shown_at = 0.0  # when screens will have caught up
        self._nudge = asyncio.Event()
        self._hurrying = False
        self._tries = 0
        self._closed = False
        self._solving: asyncio.Task[None] | None = None
        self._unsolvable = False
        self._brief_experts()
        self._wake_bots()

    def snapshot(self) -> Json:
        return snapshots.snapshot(self.table, self.solving)

    async def perform(self, command: Callable[[Table], Change]) -> bytes:
        """The table afterwards, as JSON. Only a server that is stopping cancels this, so memory and disk agree."""
        async with self.lock:
            if self._closed:
                raise RefusalError(503, "refused.busy", retry_after=1)
            before, change = self.table, command(self.table)
            await self._disk.save(Write(before, change))
            self.table = change.table
            return self._show(before, change)

    def _show(self, before: Table, change: Change) -> bytes:
        table, now = change.table, time.monotonic()
        snapshot = snapshots.encode(self.snapshot())
        if table.chat is not before.chat:
            self.audience.announce({"type": "chat", "line": table.chat[-1]._asdict()})
            return snapshot
        seen = self.audience.watchers or table.speed != "instant"
        events = snapshots.happenings(before, change, 0 if self._hurrying else PACE[table.speed]) if seen else []
        if table.revision > before.revision or table.speed == "instant":
            self._shown_at = now + sum([event["beat"] for event in events]) / 1000
        if table.revision > before.revision or table.lent != before.lent:
            self._moved_at = now
        if self._hurrying:
            # A captive's missed turn ends a skip too, or one tap would play out the rest of the game.
            missed = any(event["type"] == "turn_missed" and not before.bot_at(event["seat"]) for event in events)
            self._hurrying = table.bot_to_act is not None and not missed and not table.bots_alone
        if table.roles is not before.roles:
            self.audience.check_keys(table)
        news: Json = {"events": events, "undone": table.steps < before.steps}
        if not before.started:  # the waiting room can change the order of turns
            news["components"] = table.edition.components
        self.audience.show(snapshot, news)
        self._brief_experts()
        self._wake_bots()
        return snapshot

    def hurry(self) -> None:
        """Let the bots play without pauses until a person is to act. With no person, skip one pause."""
        self._hurrying = self.table.bot_to_act is not None and not self.table.bots_alone
        self._shown_at = 0
        self._wake_bots()

    def check_away(self, seat: int) -> None:
        """Before somebody else decides what becomes of a seat."""
        dawdling = (
            self.table.to_act == seat and time.monotonic() - max(self._moved_at, self._shown_at) >= PATIENCE_SECONDS
        )
        if seat in self.audience.present and not dawdling:
            why = phrase("refused.present", who=who(seat), seconds=PATIENCE_SECONDS)
            raise RefusalError(403, why, self.table.names)

    @contextlib.contextmanager
    def watch(self) -> Iterator[Watcher]:
        watcher = Watcher()
        if not self.audience.watchers:
            self._shown_at = time.monotonic() + _SETTLING_SECONDS * PACE[self.table.speed]
        self.audience.watchers.add(watcher)
        self._wake_bots()
        try:
            yield watcher
        finally:
            self.audience.leave(watcher)
            self.visited_at = time.monotonic()

    @property
    def is_quiet(self) -> bool:
        """Nobody is watching, and nothing is being stored: it could be closed unnoticed."""
        return not self.audience.watchers and not self.lock.locked()

    def close(self) -> None:
        """Only while nothing is being stored."""
        self._closed = True
        for task in filter(None, (self._bot_task, self._solving)):
            task.cancel()
        for watcher in self.audience.watchers:
            watcher.dismissed.set()

    @property
    def solving(self) -> bool:
        return self._solving is not None

    def seek_solution(self, state: Any) -> None:
        """Have the game solved from here on, if it can be. Nothing waits for that."""
        if self._solving or self._unsolvable or self._closed:
            return
        if (puzzle := puzzle_of(self.table.game, state)) and not puzzle.is_solved():
            self._solving = asyncio.create_task(self._solve(puzzle))
            self._show_again()

    def _brief_experts(self) -> None:
        if any(seat.bot == "expert" for seat in self.table.seats) and self.table.to_act is not None:
            self.seek_solution(self.table.state)

    async def _solve(self, puzzle: Puzzle) -> None:
        self._unsolvable = not await self._thinkers.solver.solve(puzzle)
        self._solving = None
        self._show_again()

    def _show_again(self) -> None:
        self.audience.show(snapshots.encode(self.snapshot()), {"events": [], "undone": False})

    def _bot_is_due(self) -> bool:
        """At a pace meant for watching, bots wait for somebody to watch: a closed game stays where it was."""
        wanted = self.table.speed == "instant" or self._hurrying or bool(self.audience.watchers)
        return wanted and bool(self.table.bot_to_act) and self.table.steps < MAX_STEPS and not self._closed

    def _wake_bots(self) -> None:
        self._nudge.set()
        if self._bot_is_due() and (self._bot_task is None or self._bot_task.done()):
            self._bot_task = asyncio.create_task(self._play_bots())

    async def _play_bots(self) -> None:
        while self._bot_is_due():
            try:
                await self._play_one(self.table)
            except Exception as problem:
                # A stale move (after an undo, say) is simply dropped. Anything else may pass: try again.
                if not (isinstance(problem, RefusalError) and problem.status == 409):
                    log.warning("A bot could not move, and will try again: %r", problem)
                    await asyncio.sleep(_RETRY_SECONDS)

    async def _play_one(self, table: Table) -> None:
        """It thinks while the screens are still showing the last move."""
        seat, bot = table.to_act, table.bot_to_act
        assert seat is not None and bot is not None
        self._tries += 1
        action = await self._thinkers.choose(table, bot if self._tries <= _MOST_TRIES else STAND_IN)
        self._tries = 0
        while self._bot_is_due() and self.table.revision == table.revision:
            if (pause := self._shown_at - time.monotonic()) <= 0:
                await self.perform(lambda now: act(now, seat, table.revision, action, by_bot=True))
                return
            self._nudge.clear()
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._nudge.wait(), pause)
