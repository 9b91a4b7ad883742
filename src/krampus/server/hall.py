"""All of a server's tables: opening new ones, finding stored ones, and who holds their keys."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import ParamSpec, TypeVar

from krampus.catalog import game_of
from krampus.core.errors import KrampusError
from krampus.core.game import AnyGame, Json
from krampus.core.record import Record, Seat, replay
from krampus.server.keys import HOST, digest, new_secret
from krampus.server.refusals import RefusalError
from krampus.server.room import Room
from krampus.server.storage import Storage, Stored
from krampus.server.table import Change, Speed, Table, proceed, resumed
from krampus.text import phrase

P = ParamSpec("P")
T = TypeVar("T")
log = logging.getLogger(__name__)


def new_table(game: AnyGame, seats: Iterable[Seat], speed: Speed, open_seats: tuple[int, ...] = ()) -> Table:
    return Table(new_secret(), game, game.presenter(), tuple(seats), game.initial_state(), speed, open_seats)


def table_of(record: Record, speed: Speed) -> Table:
    """A new table that stands where a record ends."""
    game = game_of(record)
    if record.stop:
        replay(game, record)  # the steps are checked below in any case, but a stop is not
    return replace(resumed(new_table(game, record.seats, speed), record.steps), stop=record.stop)


def _issue_tokens(table: Table) -> tuple[Json, dict[str, int]]:
    """Fresh tokens for the host and each seated person, and their roles by digest."""
    people = [at for at, seat in enumerate(table.seats) if seat.bot is None and at not in table.open_seats]
    tokens = {role: new_secret() for role in (HOST, *people)}
    answer = {"id": table.id, "host_token": tokens[HOST], "tokens": [tokens.get(at) for at in range(len(table.seats))]}
    return answer, {digest(token): role for role, token in tokens.items()}


class Hall:
    def __init__(self, database: Path) -> None:
        self._storage = Storage(database)
        self._disk = ThreadPoolExecutor(1, "storage")
        self._rooms: dict[str, Room] = {}
        self._loading = asyncio.Lock()

    async def close(self) -> None:
        for room in list(self._rooms.values()):
            await room.close()
        self._disk.shutdown()
        self._storage.close()

    async def _on_disk(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return await asyncio.wrap_future(self._disk.submit(job, *args, **kwargs))
        except sqlite3.Error as problem:
            log.warning("The database refused: %s", problem)
            raise RefusalError(503, phrase("refused.storage", why=str(problem))) from None

    async def _save(self, change: Change, roles: Mapping[str, int]) -> None:
        await self._on_disk(self._storage.save, change, roles)

    async def open(self, table: Table, earlier_steps: Sequence[str] = ()) -> Json:
        """Store a new table, start its play, and answer with its tokens."""
        table, steps, _ = proceed(table)
        tokens, roles = _issue_tokens(table)
        await self._on_disk(self._storage.create, table, [*earlier_steps, *steps], roles)
        self._rooms[table.id] = Room(table, roles, self._save)
        return tokens

    async def reissue(self, room: Room) -> Json:
        """New tokens for a browser that has none. Those already given out keep working."""
        tokens, roles = _issue_tokens(room.table)
        await room.perform(Change, roles)
        return tokens

    async def room(self, table_id: str) -> Room:
        if table_id in self._rooms:
            return self._rooms[table_id]
        async with self._loading:
            if table_id not in self._rooms:
                self._rooms[table_id] = await self._load(table_id)
            return self._rooms[table_id]

    async def _load(self, table_id: str) -> Room:
        try:
            stored = await self._stored(table_id)
            table = await asyncio.to_thread(table_of, stored.record, stored.speed)
        except (KrampusError, ValueError) as problem:
            raise RefusalError(410, phrase("refused.damaged", why=str(problem))) from None
        table = replace(table, id=table_id, open_seats=stored.open_seats, revision=stored.revision)
        return Room(table, stored.roles, self._save)

    async def _stored(self, table_id: str) -> Stored:
        stored = await self._on_disk(self._storage.load, table_id)
        if stored is None:
            raise RefusalError(404, "refused.no_table")
        return stored

    async def record(self, room: Room) -> tuple[Table, Record]:
        """A table and its record, at one revision."""
        async with room.lock:
            return room.table, (await self._stored(room.table.id)).record

    async def summaries(self, ids: Sequence[str] | None) -> list[Json]:
        return await self._on_disk(self._storage.summaries, ids)

    async def delete(self, table_id: str) -> None:
        async with self._loading:
            if room := self._rooms.pop(table_id, None):
                await room.close()
            await self._on_disk(self._storage.delete, table_id)
