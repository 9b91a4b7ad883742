"""All the tables: adding new ones, loading stored ones, deleting them, and unloading those that nobody uses."""

import asyncio
import contextlib
import weakref
from collections.abc import AsyncIterator
from typing import Final

from krampus.core.errors import KrampusError
from krampus.core.record import Record
from krampus.tables import play, saved
from krampus.tables.limits import MINUTE, Limits, RateLimits
from krampus.tables.live import LiveTable
from krampus.tables.ports import Ports, Row, StepRun, Stored, Work
from krampus.tables.refusals import RefusalError, at_limit
from krampus.tables.table import Table, Transition
from krampus.text import phrase

_STEPS_A_REQUEST: Final = 100  # reading a long game counts as many requests


class Registry:
    def __init__(self, ports: Ports, limits: Limits, rates: RateLimits) -> None:
        self._ports, self._store, self._limits, self._rates = ports, ports.store, limits, rates
        self.live: dict[str, LiveTable] = {}
        self._arriving = 0  # new tables that are still being stored
        self._locks: weakref.WeakValueDictionary[str, asyncio.Lock] = weakref.WeakValueDictionary()

    def lock(self, table_id: str) -> asyncio.Lock:
        """One table's lock, which is held while it is added, loaded, deleted or given a rematch."""
        return self._locks.setdefault(table_id, asyncio.Lock())

    async def exists(self, table_id: str) -> bool:
        return table_id in self.live or bool(await self._store.recent([table_id], 0, 1))

    async def add(self, table: Table, address: str, earlier_steps: str = "") -> None:
        """Store a new table, and start its play. Any steps that it has already taken are given one a line."""
        if self._store.count + self._arriving >= self._limits.tables:
            raise at_limit("refused.limit.tables", self._limits.tables)
        table, steps, _ = play.roll_on(Transition(table.revised()), self._ports.dice.roll)
        self.check_bot_work(table)
        self._make_room()
        self._rates.new_tables.spend(address)
        row = Row(table.id, saved.document_of(table), table.loaded.spec.pack, self._ports.clock.time())
        self._arriving += 1
        try:
            await self._store.save(row, StepRun(0, "\n".join(filter(None, (earlier_steps, *steps)))), is_new=True)
        finally:
            self._arriving -= 1
        self.live[table.id] = LiveTable(table, self._ports)

    def check_bot_work(self, table: Table) -> None:
        """Refuse to leave bots playing by themselves at too many tables."""
        if table.bots_alone and table.started and not table.outcome:
            others = (live.table for live in self.live.values() if live.table.id != table.id)
            if sum(bool(other.bot_to_act) and other.bots_alone for other in others) >= self._limits.bot_tables:
                raise at_limit("refused.limit.bot_tables", self._limits.bot_tables)

    async def get(self, table_id: str) -> LiveTable:
        if table_id not in self.live:
            async with self.lock(table_id):
                if table_id not in self.live:
                    table = await self._load(table_id)
                    self._make_room()
                    self.live[table_id] = LiveTable(table, self._ports)
        live = self.live[table_id]
        live.visited_at = self._ports.clock.monotonic()
        return live

    async def _stored(self, table_id: str) -> Stored:
        if (stored := await self._store.load(table_id)) is None:
            raise RefusalError(404, "refused.no_table")
        return stored

    async def _load(self, table_id: str) -> Table:
        stored = await self._stored(table_id)
        try:
            steps = max((run.start + run.lines.count("\n") for run in stored.runs[-1:]), default=0)
            table = await self._ports.runner.run(Work.of_replay(steps), saved.restore, stored)
        except (KrampusError, ValueError) as problem:
            raise RefusalError(410, phrase("refused.damaged", why=str(problem))) from None
        return table._replace(rematch=None) if table.rematch and not await self.exists(table.rematch) else table

    async def read(self, live: LiveTable, address: str) -> tuple[Table, Stored]:
        """A table and its stored form, at one revision."""
        self._rates.requests.spend(address, live.table.steps // _STEPS_A_REQUEST)
        async with live.lock:
            return live.table, await self._stored(live.table.id)

    async def record(self, live: LiveTable, address: str) -> Record:
        return await self._ports.runner.run(Work.BRIEF, saved.record_of, (await self.read(live, address))[1])

    @contextlib.asynccontextmanager
    async def unloading(self, table_id: str) -> AsyncIterator[None]:
        """Hold a table still, and then drop it from memory."""
        async with self.lock(table_id):
            live = self.live.get(table_id)
            async with live.lock if live else contextlib.nullcontext():
                yield
                if live:
                    self.live.pop(table_id).close()

    async def delete(self, table_id: str) -> None:
        async with self.unloading(table_id):
            await self._store.delete(table_id)

    def _quiet(self) -> list[LiveTable]:
        return [live for table_id, live in self.live.items() if live.is_quiet and table_id not in self._locks]

    def _make_room(self) -> None:
        if len(self.live) + self._arriving >= self._limits.live_tables:
            if not (quiet := self._quiet()):
                raise at_limit("refused.limit.live_tables", self._limits.live_tables)
            self.live.pop(min(quiet, key=lambda live: live.visited_at).table.id).close()

    def unload_idle(self) -> None:
        """Drop the tables that nobody has visited for a while. Bots' moves do not count as visits."""
        for live in self._quiet():
            if self._ports.clock.monotonic() - live.visited_at >= self._limits.idle_minutes * MINUTE:
                self.live.pop(live.table.id).close()

    async def close(self) -> None:
        for live in list(self.live.values()):
            async with live.lock:
                live.close()
