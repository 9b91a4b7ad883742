"""The table database's layout, as the steps that lead to it from any earlier version."""

import sqlite3
from pathlib import Path
from typing import Final

from krampus.core.errors import KrampusError

# A released step never changes. A new file takes them all, so every migration is always under test.
_MIGRATIONS: Final = (
    """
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
    """,
    """
    ALTER TABLE tables ADD COLUMN settings TEXT NOT NULL DEFAULT '{}';
    CREATE TABLE chat (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        number INTEGER NOT NULL,
        seat INTEGER,
        text TEXT NOT NULL,
        at REAL NOT NULL,
        PRIMARY KEY (table_id, number)
    ) WITHOUT ROWID;
    """,
)
SCHEMA_VERSION: Final = len(_MIGRATIONS)


def prepare(db: sqlite3.Connection, path: Path) -> None:
    """Bring a file up to date, in one transaction."""
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > SCHEMA_VERSION:
        raise KrampusError(f"{path} is from a newer Krampusnacht, and has been left as it is; upgrade to open it")
    # macOS needs fullfsync to flush the drive's own cache.
    db.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;"
    )
    # A file that is read-only or has lost a part is refused now, and not at every move.
    checks = [f"SELECT * FROM {name} LIMIT 1;" for name in ("packs", "tables", "steps", "tokens", "chat")]
    script = ["BEGIN;", *_MIGRATIONS[version:], *checks, f"PRAGMA user_version = {SCHEMA_VERSION};", "COMMIT;"]
    db.executescript("\n".join(script))
