"""The SQL of the table database. Each function blocks, and is run in a transaction by `SqliteStore`."""

import json
from collections.abc import Sequence
from sqlite3 import Connection
from typing import Final, NamedTuple

from krampus.tables.ports import Row, StepRun
from krampus.tables.tokens import digest

_ROWS: Final = (
    "SELECT CAST(id AS TEXT), document, packs.pack, CAST(updated AS REAL)"
    " FROM tables LEFT JOIN packs ON tables.pack = packs.digest"
)


class Write(NamedTuple):
    row: Row
    run: StepRun
    is_new: bool


def save(db: Connection, writes: Sequence[Write]) -> None:
    for row in (write.row for write in writes if write.is_new):
        key = row.pack and digest(row.pack)
        if key:
            db.execute("INSERT OR IGNORE INTO packs VALUES (?, ?)", (key, row.pack))
        db.execute("INSERT INTO tables (id, document, pack, updated) VALUES (?, '', ?, 0)", (row.id, key))
    # Three statements for all the tables, not three for each: every statement must win back the GIL.
    rows = json.dumps([(row.id, row.document, row.updated) for row, _, _ in writes])
    runs = json.dumps([(row.id, run.start, run.lines) for row, run, _ in writes])
    first, second, third = (f"json_extract(value, '$[{at}]')" for at in range(3))
    db.execute(
        f"UPDATE tables SET document = {second}, updated = {third}, uptime = (SELECT minutes FROM uptime)"
        f" FROM json_each(?) WHERE tables.id = {first}",
        (rows,),
    )
    db.execute(
        "DELETE FROM steps WHERE (table_id, number) IN"
        f" (SELECT table_id, number FROM json_each(?) CROSS JOIN steps ON table_id = {first} AND number >= {second})",
        (runs,),
    )
    db.execute(f"INSERT INTO steps SELECT {first}, {second}, {third} FROM json_each(?)", (runs,))


def load(db: Connection, table_id: str) -> tuple[Row, list[StepRun]] | None:
    if (row := db.execute(f"{_ROWS} WHERE id = ?", (table_id,)).fetchone()) is None:
        return None
    runs = "SELECT CAST(number AS INTEGER), CAST(step AS TEXT) FROM steps WHERE table_id = ? ORDER BY number"
    return Row(*row), [StepRun(*run) for run in db.execute(runs, (table_id,))]


def recent(db: Connection, ids: Sequence[str] | None, skip: int, count: int) -> list[Row]:
    chosen = "" if ids is None else "WHERE id IN (SELECT value FROM json_each(:ids))"
    page = f"SELECT rowid FROM tables {chosen} ORDER BY updated DESC LIMIT :count OFFSET :skip"
    values = {"ids": json.dumps(ids), "count": count, "skip": skip}
    return [Row(*row) for row in db.execute(f"{_ROWS} WHERE tables.rowid IN ({page}) ORDER BY updated DESC", values)]


def delete(db: Connection, table_id: str) -> int:
    """Returns how many tables went: 1 or 0."""
    deleted = db.execute("DELETE FROM tables WHERE id = ?", (table_id,)).rowcount
    db.execute("DELETE FROM packs WHERE NOT EXISTS (SELECT 1 FROM tables WHERE tables.pack = digest)")
    return deleted


def count_minute(db: Connection) -> None:
    db.execute("UPDATE uptime SET minutes = minutes + 1")


def unchanged_for(db: Connection, minutes: int) -> list[str]:
    """The minutes are those for which a server has run, so a wrong clock or a long shutdown ages no table."""
    rows = db.execute("SELECT id FROM tables WHERE uptime < (SELECT minutes FROM uptime) - ?", (minutes,))
    return [table_id for (table_id,) in rows]
