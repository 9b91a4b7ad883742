"""The `Store` port, on a browser's database that other tabs share and that may be full or blocked."""

import json
from collections.abc import Callable, Sequence
from typing import Final, Literal, Protocol

from pydantic import ValidationError

from krampus.core.errors import RecordError
from krampus.core.game import Json
from krampus.core.record import Strict
from krampus.tables import saved
from krampus.tables.ports import Row, StepRun, Stored
from krampus.tables.refusals import RefusalError
from krampus.tables.tokens import new_secret

ENTRY_FORMAT: Final = 1

Trouble = Literal["full", "blocked"]


class Database(Protocol):
    """`web/inbrowser/database.js`. Entries cross as JSON."""

    async def read(self, table_id: str | None, /) -> str:
        """A list of one entry or none, or of all. It is null if the database cannot be reached."""

    async def write(self, entry: str, stamp: str, /) -> Literal["done", "conflict"] | Trouble:
        """It is a conflict if the entry that is there has another stamp."""

    async def remove(self, table_id: str, /) -> Literal["done"] | Trouble: ...


class Entry(Strict):
    """One table, whole, as the browser stores it."""

    format: int = ENTRY_FORMAT
    id: str
    stamp: str  # new at each save, so that a tab cannot write over moves that it has not seen
    updated: float
    document: str
    pack: str | None
    steps: str  # one a line
    # For the home page, which lists games without Python. It trusts only a summary by its own version of the site.
    summary: Json | None = None
    version: str = ""

    @property
    def row(self) -> Row:
        return Row(self.id, self.document, self.pack, self.updated)


def _parse(data: Json) -> Entry:
    if data.get("format") != ENTRY_FORMAT:
        raise RefusalError(410, "refused.newer_save")
    try:
        return Entry.model_validate(data)
    except ValidationError:
        raise RecordError("its entry in the browser's storage is damaged") from None


class BrowserStore:
    """A table that cannot be written is kept in memory, and each later save tries again."""

    count = 0  # the browser's quota is the only limit

    def __init__(
        self,
        database: Database,
        version: str,
        on_conflict: Callable[[str], object],
        on_unsaved: Callable[[dict[str, Trouble]], None],
    ) -> None:
        self._database, self._version = database, version
        self._on_conflict, self._on_unsaved = on_conflict, on_unsaved
        # What this tab's tables stand on. A newer entry in the database must not replace one behind a table's back.
        self._entries: dict[str, Entry] = {}
        self._written: dict[str, str] = {}  # the stamp that this tab last saw in the database
        self._unsaved: dict[str, Trouble] = {}

    async def _read(self, table_id: str | None = None) -> list[Json] | None:
        entries: list[Json] | None = json.loads(await self._database.read(table_id))
        return entries

    def _summarised(self, entry: Entry) -> Entry:
        summary = next(iter(saved.summaries([entry.row])), None)
        return entry.model_copy(update={"summary": summary, "version": self._version})

    async def save(self, row: Row, run: StepRun, is_new: bool) -> None:
        old = None if is_new else self._entries[row.id]
        earlier = old.steps.split("\n")[: run.start] if old else []
        steps, pack = "\n".join(filter(None, [*earlier, run.lines])), old.pack if old else row.pack
        entry = Entry(id=row.id, stamp=new_secret(), updated=row.updated, document=row.document, pack=pack, steps=steps)
        result = await self._database.write(self._summarised(entry).model_dump_json(), self._written.get(row.id, ""))
        if result == "conflict":
            self._on_conflict(row.id)
            raise RefusalError(409, "refused.stale")
        self._entries[row.id] = entry
        if result == "done":
            self._written[row.id] = entry.stamp
        self._note(row.id, None if result == "done" else result)

    def _note(self, table_id: str, trouble: Trouble | None) -> None:
        if self._unsaved.pop(table_id, None) != trouble:
            self._on_unsaved(self._unsaved | ({table_id: trouble} if trouble else {}))
        if trouble:
            self._unsaved[table_id] = trouble

    async def load(self, table_id: str) -> Stored | None:
        if table_id not in self._entries:
            for data in await self._read(table_id) or ():
                entry = self._entries.setdefault(table_id, _parse(data))
                self._written.setdefault(table_id, entry.stamp)
        found = self._entries.get(table_id)
        return Stored(found.row, [StepRun(0, found.steps)]) if found else None

    async def recent(self, ids: Sequence[str] | None, skip: int, count: int) -> list[Row]:
        rows = {}
        for data in await self._read(ids[0] if ids and len(ids) == 1 else None) or ():
            try:
                entry = _parse(data)
            except (RefusalError, RecordError):
                continue
            if entry.version != self._version:
                await self._database.write(self._summarised(entry).model_dump_json(), entry.stamp)
            rows[entry.id] = entry.row
        rows |= {table_id: self._entries[table_id].row for table_id in self._unsaved}
        chosen = [row for row in rows.values() if ids is None or row.id in ids]
        return sorted(chosen, key=lambda row: -row.updated)[skip : skip + count]

    async def delete(self, table_id: str) -> None:
        if await self._database.remove(table_id) != "done" and table_id in self._written:
            raise RefusalError(503, "refused.not_deleted")
        self.forget(table_id)

    async def is_behind(self, table_id: str) -> bool:
        """Whether another tab has changed or deleted a table since this one read or wrote it."""
        if table_id not in self._written or (found := await self._read(table_id)) is None:
            return False
        return found[0].get("stamp") != self._written.get(table_id) if found else table_id not in self._unsaved

    def forget(self, table_id: str) -> None:
        self._entries.pop(table_id, None)
        self._written.pop(table_id, None)
        self._note(table_id, None)
