"""The `PictureStore` port, in the table database.

Drafts live in browsers, so the server cannot tell that a picture is unwanted, and deleting a table leaves it.
"""

import json
from collections.abc import Callable, Sequence
from sqlite3 import Connection
from typing import Final, TypeVar

from krampus.core.pictures import Cleaner, Pictures, clean_picture
from krampus.server.storage.sqlite_store import SqliteStore
from krampus.tables.ports import Runner, Work
from krampus.tables.refusals import at_limit

T = TypeVar("T")

_NAMED: Final = "name IN (SELECT value FROM json_each(?))"
_LEAST_BYTES: Final = 4096  # that a picture counts as, for its row
_DELETED_AT_ONCE: Final = 100


def _read(db: Connection, names: Sequence[str]) -> Pictures:
    query = f"SELECT name, CAST(content AS BLOB) FROM picture_files WHERE {_NAMED}"
    return dict(db.execute(query, (json.dumps(names),)))


def _keep(db: Connection, pictures: Pictures, megabytes: int) -> None:
    added = 0
    for name, content in pictures.items():
        size = max(len(content), _LEAST_BYTES)
        db.execute("REPLACE INTO pictures SELECT ?, ?, minutes FROM uptime", (name, size))
        added += db.execute("INSERT OR IGNORE INTO picture_files VALUES (?, ?)", (name, content)).rowcount
    if added and db.execute("SELECT sum(bytes) FROM pictures").fetchone()[0] > megabytes * 10**6:
        raise at_limit("refused.limit.picture_megabytes", megabytes)  # which rolls them all back


def _mark_used(db: Connection, names: Sequence[str]) -> None:
    older = "uptime < (SELECT minutes FROM uptime) - 60"  # so that few calls wait for the disk
    db.execute(
        f"UPDATE pictures SET uptime = (SELECT minutes FROM uptime) WHERE {_NAMED} AND {older}", (json.dumps(names),)
    )


def _delete_unused(db: Connection, minutes: int) -> list[str]:
    unused = (
        "SELECT name FROM pictures WHERE uptime < (SELECT minutes FROM uptime) - ?"
        " AND name NOT IN (SELECT name FROM pack_pictures) LIMIT ?"
    )
    names = [name for (name,) in db.execute(unused, (minutes, _DELETED_AT_ONCE))]
    for table in ("pictures", "picture_files"):
        db.execute(f"DELETE FROM {table} WHERE {_NAMED}", (json.dumps(names),))
    return names


class SqlitePictures:
    def __init__(self, store: SqliteStore, runner: Runner, megabytes: int) -> None:
        self._store, self._runner, self._megabytes = store, runner, megabytes

    async def run_with_cleaner(self, work: Work, job: Callable[[bytes, Cleaner], T], file: bytes) -> T:
        return await self._runner.run(work, job, file, clean_picture)

    async def keep(self, pictures: Pictures) -> None:
        await self._store.write(_keep, pictures, self._megabytes)

    async def read(self, names: Sequence[str]) -> Pictures:
        return await self._store.read(_read, names) if names else {}

    async def mark_used(self, names: Sequence[str]) -> None:
        if names:
            await self._store.write(_mark_used, names)

    async def delete_unused(self, minutes: int) -> list[str]:
        """Delete some of those that no table has, and that nobody has used for so many minutes of uptime."""
        return await self._store.write(_delete_unused, minutes)
