"""The table database: one SQLite file. Every method commits whole or not at all, before it returns."""

import json
import sqlite3
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Final, NamedTuple

from krampus.core.errors import KrampusError
from krampus.core.game import Json
from krampus.core.record import Record, make_record
from krampus.server.keys import digest
from krampus.server.snapshots import summary
from krampus.server.table import Change, Speed, Table

SCHEMA_VERSION: Final = 1
_SCHEMA = f"""
BEGIN;
CREATE TABLE packs (digest TEXT PRIMARY KEY, pack TEXT NOT NULL);
CREATE TABLE tables (
    id TEXT PRIMARY KEY,
    header TEXT NOT NULL,  -- its record, without the steps and the pack
    pack TEXT REFERENCES packs,
    open_seats TEXT NOT NULL,
    speed TEXT NOT NULL,
    revision INTEGER NOT NULL,
    summary TEXT NOT NULL,
    updated REAL NOT NULL
);
CREATE TABLE steps (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    number INTEGER NOT NULL,
    step TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;
CREATE TABLE tokens (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    digest TEXT NOT NULL,
    role INTEGER NOT NULL,  -- a seat, or -1 for the host
    PRIMARY KEY (table_id, digest)
) WITHOUT ROWID;
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""


class Stored(NamedTuple):
    record: Record
    open_seats: tuple[int, ...]
    speed: Speed
    revision: int
    roles: dict[str, int]  # by token digest


class Storage:
    """For one thread at a time."""

    def __init__(self, path: Path) -> None:
        try:
            with ExitStack() as on_failure:
                self._db = on_failure.enter_context(closing(sqlite3.connect(path, check_same_thread=False)))
                self._prepare(path)
                on_failure.pop_all()
        except sqlite3.Error as problem:
            raise KrampusError(f"cannot open {path}: {problem}; move it away, or give another --data") from None

    def _prepare(self, path: Path) -> None:
        db = self._db
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > SCHEMA_VERSION:
            raise KrampusError(f"{path} is from a newer Krampusnacht, and has been left as it is; upgrade to open it")
        db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;")
        if version == 0:
            db.executescript(_SCHEMA)
        # A file that is read-only or has lost a part is refused now, and not at every move.
        for name in ("packs", "tables", "steps", "tokens"):
            db.execute(f"SELECT * FROM {name} LIMIT 1").fetchall()
        db.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")

    def close(self) -> None:
        self._db.close()

    def create(self, table: Table, steps: Sequence[str], roles: Mapping[str, int]) -> None:
        pack = table.game.pack_data()
        text = None if pack is None else json.dumps(pack)
        with self._db as db:
            if text:
                db.execute("INSERT OR IGNORE INTO packs VALUES (?, ?)", (digest(text), text))
            db.execute(
                "INSERT INTO tables (header, open_seats, speed, revision, summary, updated, id, pack)"
                " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                (*_columns(table), text and digest(text)),
            )
            self._append(table, steps, roles)

    def save(self, change: Change, roles: Mapping[str, int]) -> None:
        table = change.table
        with self._db as db:
            db.execute(
                "UPDATE tables SET header = ?, open_seats = ?, speed = ?, revision = ?, summary = ?, updated = ?"
                " WHERE id = ?",
                _columns(table),
            )
            # Only an undo finds any to delete.
            db.execute(
                "DELETE FROM steps WHERE table_id = ? AND number >= ?", (table.id, table.steps - len(change.steps))
            )
            self._append(table, change.steps, roles)

    def _append(self, table: Table, steps: Sequence[str], roles: Mapping[str, int]) -> None:
        numbered = enumerate(steps, table.steps - len(steps))
        self._db.executemany("INSERT INTO steps VALUES (?, ?, ?)", [(table.id, *step) for step in numbered])
        self._db.executemany("INSERT INTO tokens VALUES (?, ?, ?)", [(table.id, *role) for role in roles.items()])

    def load(self, table_id: str) -> Stored | None:
        row = self._db.execute(
            "SELECT header, packs.pack, open_seats, speed, revision"
            " FROM tables LEFT JOIN packs ON tables.pack = packs.digest WHERE id = ?",
            (table_id,),
        ).fetchone()
        if row is None:
            return None
        header, pack, open_seats, speed, revision = row
        steps = self._db.execute("SELECT step FROM steps WHERE table_id = ? ORDER BY number", (table_id,))
        whole = json.loads(header) | {"steps": [step for (step,) in steps], "pack": pack and json.loads(pack)}
        roles = dict(self._db.execute("SELECT digest, role FROM tokens WHERE table_id = ?", (table_id,)))
        return Stored(Record.model_validate(whole), tuple(json.loads(open_seats)), speed, revision, roles)

    def summaries(self, ids: Sequence[str] | None) -> list[Json]:
        """Of these tables, or of all, with the last played first."""
        rows = self._db.execute(
            "SELECT id, header, summary, updated FROM tables"
            " WHERE (:ids IS NULL OR id IN (SELECT value FROM json_each(:ids)))"
            " AND json_valid(header) AND json_valid(summary) ORDER BY updated DESC",
            {"ids": None if ids is None else json.dumps(ids)},
        )
        return [
            {"id": table_id, "updated": updated, **json.loads(standing)}
            | {key: value for key, value in json.loads(header).items() if key in ("game", "options", "seats")}
            for table_id, header, standing, updated in rows
        ]

    def delete(self, table_id: str) -> None:
        with self._db as db:
            db.execute("DELETE FROM tables WHERE id = ?", (table_id,))
            db.execute("DELETE FROM packs WHERE digest NOT IN (SELECT pack FROM tables WHERE pack IS NOT NULL)")


def _columns(table: Table) -> tuple[str, str, str, int, str, float, str]:
    header = make_record(table.game, list(table.seats), [], table.stop, with_pack=False)
    return (
        header.model_dump_json(exclude={"steps", "pack"}),
        json.dumps(table.open_seats),
        table.speed,
        table.revision,
        json.dumps(summary(table)),
        time.time(),
        table.id,
    )
