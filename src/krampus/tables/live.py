"""A table in memory. It takes one change at a time, stores it, tells its subscribers, and lets its bots move."""

import asyncio
import contextlib
import logging
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Final

from krampus.catalog import puzzle_of
from krampus.core.appraisal import Puzzle
from krampus.tables import bots, play, saved, snapshots
from krampus.tables.huddle import Huddle
from krampus.tables.messages import PacedEvent, Snapshot, Update
from krampus.tables.pacing import Pacing
from krampus.tables.ports import Ports, Row, StepRun, Work
from krampus.tables.refusals import RefusalError, busy
from krampus.tables.subscribers import Subscriber, Subscribers
from krampus.tables.table import STAND_IN, Table, Transition

RECEIPTS: Final = 100  # how many commands back a repeat is still recognised
_RETRY_SECONDS: Final = 2
_MOST_TRIES: Final = 2  # a bot that keeps failing must not hold the table up for good

log = logging.getLogger(__name__)


class LiveTable:
    def __init__(self, table: Table, ports: Ports) -> None:
        self.table, self._ports = table, ports
        self.lock = asyncio.Lock()
        self.subscribers, self.pacing = Subscribers(), Pacing(ports.clock)
        self._huddle = Huddle()
        self.visited_at = ports.clock.monotonic()
        self.unstored_receipts: deque[str | None] = deque(maxlen=RECEIPTS)
        self._bot_task: asyncio.Task[None] | None = None
        self._solve_task: asyncio.Task[None] | None = None
        self._changed = asyncio.Event()
        self._tries = 0
        self._closed = self._unsolvable = False
        self.wake_bots()

    def snapshot(self) -> Snapshot:
        return snapshots.snapshot(self.table, self.solving)

    def _update(self, snapshot: Snapshot, events: Sequence[PacedEvent] = (), **more: object) -> Update:
        update = snapshots.update(snapshot, events, **more)
        if talk := self._huddle.talk(self.table):
            update["talk"] = talk
        return update

    async def change(self, make: Callable[[Table], Transition], receipt: str | None = None) -> Snapshot:
        """Make, store and show a change, unless its receipt shows that it has been made already.

        Only a host that is stopping cancels this, so memory and store agree.
        """
        async with self.lock:
            before = self.table
            if self._closed:
                raise busy()
            if receipt in before.receipts:
                return self.snapshot()
            transition = play.roll_on(make(before), self._ports.dice.roll)
            table, steps = transition.table, transition.steps
            if table is before:
                return self.snapshot()
            if receipt:
                table = table._replace(receipts=(*table.receipts, receipt)[-RECEIPTS:])
            row = Row(table.id, saved.document_of(table), None, self._ports.clock.time())
            await self._ports.store.save(row, StepRun(table.steps - len(steps), "\n".join(steps)), is_new=False)
            self.table = table
            return self._show(before, transition)

    def _show(self, before: Table, transition: Transition) -> Snapshot:
        table, snapshot = transition.table, self.snapshot()
        if table.chat is not before.chat:
            self.subscribers.notify({"type": "chat", "line": table.chat[-1]})
            return snapshot
        seen = self.subscribers.all or table.speed != "instant"
        events = snapshots.paced_events(before, transition, self.pacing.factor(table)) if seen else []
        self.pacing.note(before, transition, events)
        self._huddle.note(before, transition, events)
        if table.roles is not before.roles:
            self.subscribers.recheck_tokens(table)
        if self.subscribers.all:
            update = self._update(snapshot, events, undone=table.steps < before.steps)
            if not before.started:  # the waiting room can change the order of turns
                update["components"] = table.loaded.components
            self.subscribers.publish(update)
        self.wake_bots()
        return snapshot

    def call(self, seat: int, name: str | None) -> None:
        """Every call is heard at once. Only one that changes the talk is worth an update, which waits its turn."""
        before = self._huddle.talk(self.table)
        self._huddle.call(self.table, seat, name)
        if name:
            self.subscribers.notify({"type": "call", "seat": seat, "call": name})
        if (update := self._update(self.snapshot(), undone=False)).get("talk") != before:
            self.subscribers.publish(update)
        self.wake_bots()

    @contextlib.contextmanager
    def subscribe(self) -> Iterator[Subscriber]:
        subscriber = Subscriber()
        subscriber.send(self._update(self.snapshot(), components=self.table.loaded.components))
        if not self.subscribers.all:
            self.pacing.settle(self.table)
        self.subscribers.all.add(subscriber)
        self.wake_bots()
        try:
            yield subscriber
        finally:
            self.subscribers.remove(subscriber)
            self.visited_at = self._ports.clock.monotonic()

    @property
    def is_quiet(self) -> bool:
        """Whether it could be closed unnoticed: nobody is watching, and nothing is being stored."""
        return not self.subscribers.all and not self.lock.locked()

    def close(self) -> None:
        """Stop its bots and drop its subscribers. Call it only while nothing is being stored."""
        self._closed = True
        for task in filter(None, (self._bot_task, self._solve_task)):
            task.cancel()
        for subscriber in self.subscribers.all:
            subscriber.dropped.set()

    # Solving, which makes the coach and `expert` exact

    @property
    def solving(self) -> bool:
        return self._solve_task is not None

    def start_solving(self, state: Any) -> None:
        """Have the game solved from this state on, if it can be. Nothing waits for that."""
        if self.solving or self._unsolvable or self._closed:
            return
        if (puzzle := puzzle_of(self.table.game, state)) and not puzzle.is_solved() and puzzle.can_solve():
            self._solve_task = asyncio.create_task(self._solve(puzzle))
            self.subscribers.publish(self._update(self.snapshot(), undone=False))

    async def _solve(self, puzzle: Puzzle) -> None:
        try:
            await self._ports.runner.run(Work.SOLVE, _solve, puzzle)
            await self._ports.runner.run(Work.BRIEF, puzzle.is_solved)  # the first look reads the whole solution
        except Exception as problem:
            log.warning("A deal could not be solved, so its figures stay estimates: %r", problem)
        self._unsolvable, self._solve_task = not puzzle.is_solved(), None
        self.subscribers.publish(self._update(self.snapshot(), undone=False))

    # Bots' turns

    def _bot_is_due(self) -> bool:
        """Whether a bot should move. Unless the speed is instant, bots wait until somebody is watching."""
        wanted = self.table.speed == "instant" or self.pacing.skipping or bool(self.subscribers.all)
        return wanted and bool(self.table.bot_to_act) and self.table.steps < play.MAX_STEPS and not self._closed

    def wake_bots(self) -> None:
        if any(seat.bot == "expert" for seat in self.table.seats) and self.table.to_act is not None:
            self.start_solving(self.table.state)
        self._changed.set()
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
                    await self._ports.clock.wait(asyncio.Event(), _RETRY_SECONDS)

    async def _play_one(self, table: Table) -> None:
        """Make one bot move. The bot thinks while the screens are still showing the last."""
        seat, bot = table.to_act, table.bot_to_act
        assert seat is not None and bot is not None
        huddle, calls, plan = self._huddle, self._huddle.calls, None
        if not (action := huddle.obey(table)):
            self._tries += 1
            bot = bot if self._tries <= _MOST_TRIES else STAND_IN
            action = await bots.choose(table, bot, self._ports)
            self._tries = 0
            plan = await huddle.foresee(table, bot, action, self._ports) if self.subscribers.all else None

        def move(now: Table) -> Transition:
            if huddle.calls != calls:  # it must think again
                return Transition(now)
            transition = play.act(now, seat, table.revision, action, by_bot=True)
            huddle.remember(seat, plan)
            return transition

        while self._bot_is_due() and self.table.revision == table.revision and huddle.calls == calls:
            if (pause := self.pacing.pause) <= 0:
                await self.change(move)
                return
            self._changed.clear()
            await self._ports.clock.wait(self._changed, pause)


def _solve(puzzle: Puzzle) -> None:
    if not puzzle.is_solved():  # another table may have asked first
        puzzle.solve()
