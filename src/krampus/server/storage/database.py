"""The SQL of the table database. Each function blocks, and is run in a transaction by `SqliteStore`."""

import json
from collections.abc import Sequence
from sqlite3 import Connection
from typing import Final, NamedTuple

from krampus.core.pictures import names_in
from krampus.tables.ports import Row, StepRun, Stored
from krampus.tables.tokens import digest

_ROWS: Final = (
    "SELECT CAST(id AS TEXT), document, packs.pack, CAST(updated AS REAL)"
    " FROM tables LEFT JOIN packs ON tables.pack = packs.digest"
)
# Three statements for all the tables that have changed, not three for each: every statement must win back the GIL.
_CHANGED: Final = (
    "WITH changed (id, document, updated, start, lines) AS (SELECT "
    + ", ".join(f"json_extract(value, '$[{at}]')" for at in range(5))
    + " FROM json_each(?)) "
)
_UPDATES: Final = (
    "UPDATE tables SET document = changed.document, updated = changed.updated, uptime = (SELECT minutes FROM uptime)"
    " FROM changed WHERE tables.id = changed.id",
    "DELETE FROM runs WHERE rowid IN"
    " (SELECT runs.rowid FROM changed CROSS JOIN runs ON table_id = changed.id AND runs.start >= changed.start)",
    "INSERT INTO runs SELECT id, start, lines FROM changed",
)


class Write(NamedTuple):
    row: Row
    run: StepRun
    is_new: bool


def save(db: Connection, writes: Sequence[Write]) -> None:
    for row, run, is_new in writes:
        if is_new:
            _insert(db, row, run)
    if changed := [(row.id, row.document, row.updated, *run) for row, run, is_new in writes if not is_new]:
        for statement in _UPDATES:
            db.execute(_CHANGED + statement, (json.dumps(changed),))


def _insert(db: Connection, row: Row, run: StepRun) -> None:
    key = row.pack and digest(row.pack)
    if row.pack and db.execute("INSERT OR IGNORE INTO packs VALUES (?, ?)", (key, row.pack)).rowcount:
        db.executemany("INSERT INTO pack_pictures VALUES (?, ?)", [(key, name) for name in names_in(row.pack)])
    db.execute("INSERT INTO tables SELECT ?, ?, ?, ?, minutes FROM uptime", (row.id, row.document, key, row.updated))
    db.execute("INSERT INTO runs VALUES (?, ?, ?)", (row.id, *run))


def load(db: Connection, table_id: str) -> Stored | None:
    if (row := db.execute(f"{_ROWS} WHERE id = ?", (table_id,)).fetchone()) is None:
        return None
    runs = "SELECT CAST(start AS INTEGER), CAST(lines AS TEXT) FROM runs WHERE table_id = ? ORDER BY start"
    return Stored(Row(*row), [StepRun(*run) for run in db.execute(runs, (table_id,))])


def recent(db: Connection, ids: Sequence[str] | None, skip: int, count: int) -> list[Row]:
    chosen = "" if ids is None else "WHERE id IN (SELECT value FROM json_each(:ids))"
    page = f"SELECT rowid FROM tables {chosen} ORDER BY updated DESC LIMIT :count OFFSET :skip"
    values = {"ids": json.dumps(ids), "count": count, "skip": skip}
    return [Row(*row) for row in db.execute(f"{_ROWS} WHERE tables.rowid IN ({page}) ORDER BY updated DESC", values)]


def delete(db: Connection, table_id: str) -> int:
    """Delete a table and any pack left unused. Returns how many tables went: 1 or 0."""
    deleted = db.execute("DELETE FROM tables WHERE id = ?", (table_id,)).rowcount
    db.execute("DELETE FROM packs WHERE NOT EXISTS (SELECT 1 FROM tables WHERE tables.pack = digest)")
    return deleted


def count_minute(db: Connection) -> None:
    db.execute("UPDATE uptime SET minutes = minutes + 1")


def unchanged_for(db: Connection, minutes: int) -> list[str]:
    """The tables unchanged for so many minutes of the server's uptime, which no wrong clock can add to."""
    rows = db.execute("SELECT id FROM tables WHERE uptime < (SELECT minutes FROM uptime) - ?", (minutes,))
    return [table_id for (table_id,) in rows]
