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
    # One document a table, as `tables.saved` reads it. Texts are joined unparsed, so a damaged table harms no other.
    """
    CREATE TABLE documents (
        id TEXT PRIMARY KEY,
        document TEXT NOT NULL,
        pack TEXT REFERENCES packs,
        updated REAL NOT NULL,
        uptime INTEGER NOT NULL DEFAULT 0  -- as it stood at the last change
    );
    INSERT INTO documents (id, pack, updated, document) SELECT id, pack, updated,
        '{"header":' || header || ',"progress":' || summary || ',"open_seats":' || open_seats
        || ',"speed":"' || speed || '","revision":' || revision
        || ',"roles":' || (
            SELECT json_group_object(CAST(digest AS TEXT), CAST(role AS INTEGER)) FROM tokens WHERE table_id = id
        )
        || ',"chat":[' || (
            SELECT ifnull(group_concat(printf(
                '{"number":%d,"seat":%s,"text":%s,"at":%!.17g}',
                number, ifnull(seat, 'null'), json_quote(CAST(text AS TEXT)), at
            )), '') FROM (SELECT * FROM chat WHERE table_id = id ORDER BY number)
        )
        || CASE settings WHEN '{}' THEN ']}' ELSE '],' || substr(settings, 2) END
    FROM tables;
    CREATE TABLE runs (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        start INTEGER NOT NULL,
        lines TEXT NOT NULL,  -- steps, one a line
        PRIMARY KEY (table_id, start)
    );
    INSERT INTO runs SELECT * FROM steps;
    DROP TABLE steps;
    DROP TABLE chat;
    DROP TABLE tokens;
    DROP TABLE tables;
    ALTER TABLE documents RENAME TO tables;
    CREATE INDEX tables_by_update ON tables (updated);
    CREATE INDEX tables_by_pack ON tables (pack);
    CREATE TABLE uptime (minutes INTEGER NOT NULL);  -- for which a server has run on this file
    INSERT INTO uptime VALUES (0);
    """,
    # A picture's content stands apart, as SQLite writes a whole row to change any of it.
    """
    CREATE TABLE pictures (
        name TEXT PRIMARY KEY,
        bytes INTEGER NOT NULL,
        uptime INTEGER NOT NULL  -- as it stood at the last use
    ) WITHOUT ROWID;
    CREATE TABLE picture_files (name TEXT PRIMARY KEY, content BLOB NOT NULL);
    CREATE TABLE pack_pictures (
        pack TEXT NOT NULL REFERENCES packs ON DELETE CASCADE,
        name TEXT NOT NULL,  -- of a picture that may be missing
        PRIMARY KEY (pack, name)
    ) WITHOUT ROWID;
    """,
)
SCHEMA_VERSION: Final = len(_MIGRATIONS)
_COLUMNS: Final = {
    "packs": "digest, pack",
    "tables": "id, document, pack, updated, uptime",
    "runs": "table_id, start, lines",
    "uptime": "minutes",
    "pictures": "name, bytes, uptime",
    "picture_files": "name, content",
    "pack_pictures": "pack, name",
}


def prepare(db: sqlite3.Connection, path: Path) -> None:
    """Bring a file up to date, in one transaction."""
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > SCHEMA_VERSION:
        raise KrampusError(f"{path} is from a newer Krampusnacht, and has been left as it is; upgrade to open it")
    # macOS needs fullfsync to flush the drive's own cache.
    db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;")
    # A file that is read-only or has lost a part is refused now, and not at every move.
    checks = [f"SELECT {columns} FROM {name} LIMIT 1;" for name, columns in _COLUMNS.items()]
    script = ["BEGIN;", *_MIGRATIONS[version:], *checks, f"PRAGMA user_version = {SCHEMA_VERSION};", "COMMIT;"]
    db.executescript("\n".join(script))
    db.execute("PRAGMA foreign_keys = ON")  # not before, or a migration's DROP would take the runs with it
