"""All of a server's tables: opening new ones, finding stored ones, and putting away those that nobody uses."""

import asyncio
import contextlib
import time
import weakref
from collections.abc import Sequence
from pathlib import Path

from krampus.core.errors import KrampusError
from krampus.core.game import Json
from krampus.core.record import Record
from krampus.server.coaching import Coaching
from krampus.server.codes import Codes
from krampus.server.company import admitting, rematch_of
from krampus.server.disk import Disk
from krampus.server.keys import HOST, new_secret
from krampus.server.limits import DAY, MINUTE, STEPS_A_REQUEST, Limits, meters_for
from krampus.server.packs import Labels
from krampus.server.press import Press
from krampus.server.refusals import RefusalError, at_limit
from krampus.server.room import Room
from krampus.server.storage import Stored, Write
from krampus.server.table import Change, Table, proceed, table_of
from krampus.server.thinkers import Thinkers
from krampus.text import phrase

_REMOVED_AT_ONCE = 100  # old tables a minute, so that play hardly waits for the disk


def _fresh_tokens(table: Table) -> dict[int, str]:
    return {role: new_secret() for role in (HOST, *table.people)}


def _handing_out(table: Table, tokens: dict[int, str]) -> Json:
    return {"id": table.id, "host_token": tokens[HOST], "tokens": [tokens.get(at) for at in range(len(table.seats))]}


def _whole(table: Table) -> Table:
    """What a replay does not check."""
    if not {*table.open_seats, *table.lent, *table.roles.values()} <= {HOST, *range(len(table.seats))}:
        raise ValueError("it names a seat that it does not have")
    if table.started and not table.outcome and table.to_act is None:
        raise ValueError("its last steps are missing")
    return table


class Hall:
    def __init__(self, database: Path, limits: Limits) -> None:
        self.limits, self.meters = limits, meters_for(limits)
        self.codes = Codes(self.meters)
        self.thinkers = Thinkers(limits)
        self.coaching = Coaching(self.thinkers, self.meters.advice)
        self.press = Press(self.meters.printouts)
        self.sockets = 0
        self._disk = Disk(database)
        self._storage = self._disk.storage
        self._labels = Labels(self._disk)
        self._rooms: dict[str, Room] = {}
        self._arriving = 0  # new tables that are still being stored
        self._doors: weakref.WeakValueDictionary[str, asyncio.Lock] = weakref.WeakValueDictionary()

    async def close(self) -> None:
        for room in list(self._rooms.values()):
            async with room.lock:
                room.close()
        self.thinkers.close()
        await self._disk.close()

    def _door(self, table_id: str) -> asyncio.Lock:
        """Held while a table is loaded, deleted or given a rematch. A slow one keeps no other waiting."""
        return self._doors.setdefault(table_id, asyncio.Lock())

    async def open(self, table: Table, address: str, earlier_steps: Sequence[str] = ()) -> Json:
        """Store a new table, start its play, and answer with its tokens."""
        tokens = _fresh_tokens(table)
        await self._open(admitting(table, tokens), address, earlier_steps)
        return _handing_out(table, tokens)

    async def _open(self, table: Table, address: str, earlier_steps: Sequence[str] = ()) -> None:
        if self._storage.count + self._arriving >= self.limits.tables:
            raise at_limit("refused.limit.tables", self.limits.tables)
        table, steps, _ = proceed(table)
        self.check_bot_work(table)
        self._make_room()
        self.meters.new_tables.spend(address)
        self._arriving += 1
        try:
            await self._disk.save(Write(None, Change(table, (*earlier_steps, *steps))))
        finally:
            self._arriving -= 1
        self._rooms[table.id] = Room(table, self._disk, self.thinkers)

    def check_bot_work(self, table: Table) -> None:
        """Before bots are left to play a table by themselves."""
        if table.bots_alone and table.bot_to_act:
            others = (room.table for room in self._rooms.values() if room.table.id != table.id)
            if sum(bool(other.bot_to_act) and other.bots_alone for other in others) >= self.limits.bot_tables:
                raise at_limit("refused.limit.bot_tables", self.limits.bot_tables)

    async def reissue(self, room: Room) -> Json:
        """New tokens for a browser that has none."""
        tokens = _fresh_tokens(room.table)
        await room.perform(lambda now: Change(admitting(now, tokens)))
        return _handing_out(room.table, tokens)

    async def rematch(self, room: Room, address: str) -> str:
        """The same one for everybody who asks."""
        async with self._door(room.table.id):
            if (known := room.table.rematch) and await self.summaries([known]):
                return known
            table = rematch_of(room.table)
            await self._open(table, address)
            try:
                await room.perform(lambda now: Change(now._replace(rematch=table.id)))
            except RefusalError:
                await self.delete(table.id)
                raise
            return table.id

    async def room(self, table_id: str) -> Room:
        if table_id not in self._rooms:
            async with self._door(table_id):
                if table_id not in self._rooms:
                    table = await self._load(table_id)
                    self._make_room()
                    self._rooms[table_id] = Room(table, self._disk, self.thinkers)
        room = self._rooms[table_id]
        room.visited_at = time.monotonic()
        return room

    async def _load(self, table_id: str) -> Table:
        try:
            record, fields = await self._stored(table_id)
            table = await self.thinkers.replay(len(record.steps), table_of, record, fields["speed"])
            return _whole(table._replace(**fields))
        except (KrampusError, ValueError) as problem:
            raise RefusalError(410, phrase("refused.damaged", why=str(problem))) from None

    async def _stored(self, table_id: str) -> Stored:
        stored = await self._disk.run(self._storage.load, table_id)
        if stored is None:
            raise RefusalError(404, "refused.no_table")
        return stored

    async def record(self, room: Room, address: str) -> tuple[Table, Record]:
        """A table and its record, at one revision."""
        self.meters.requests.spend(address, room.table.steps // STEPS_A_REQUEST)
        async with room.lock:
            return room.table, (await self._stored(room.table.id)).record

    async def summaries(self, ids: Sequence[str] | None) -> list[Json]:
        listed = await self._disk.run(self._storage.summaries, ids)
        return [table | {"cards": await self._labels.of(table["cards"])} for table in listed]

    async def delete(self, table_id: str) -> None:
        async with self._door(table_id):
            room = self._rooms.get(table_id)
            async with room.lock if room else contextlib.nullcontext():
                await self._disk.run(self._storage.delete, table_id)
                if room:
                    self._rooms.pop(table_id).close()

    def _quiet_rooms(self) -> list[Room]:
        return [room for table_id, room in self._rooms.items() if room.is_quiet and table_id not in self._doors]

    def _make_room(self) -> None:
        if len(self._rooms) + self._arriving >= self.limits.live_tables:
            if not (quiet := self._quiet_rooms()):
                raise at_limit("refused.limit.live_tables", self.limits.live_tables)
            self._rooms.pop(min(quiet, key=lambda room: room.visited_at).table.id).close()

    async def tidy(self) -> None:
        """Idle tables leave memory, and old ones the database. Bots' moves keep no table in memory."""
        for room in self._quiet_rooms():
            if time.monotonic() - room.visited_at >= self.limits.idle_minutes * MINUTE:
                self._rooms.pop(room.table.id).close()
        for meter in self.meters:
            meter.tidy()
        self.codes.tidy()
        if self.limits.keep_days:
            old = await self._disk.run(self._storage.older_than, time.time() - self.limits.keep_days * DAY)
            for table_id in old[:_REMOVED_AT_ONCE]:
                if table_id not in self._rooms:
                    await self.delete(table_id)

    async def keep_tidy(self) -> None:
        while True:
            await asyncio.sleep(MINUTE)
            with contextlib.suppress(RefusalError):  # the database has been logged, and may be back next time
                await self.tidy()
