"""The table database: one SQLite file. Every method commits whole or not at all, before it returns."""

import json
import sqlite3
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing
from operator import attrgetter
from pathlib import Path
from typing import Final, NamedTuple

from pydantic import Field

from krampus.core.errors import KrampusError
from krampus.core.game import Json
from krampus.core.record import Record, Strict, make_record
from krampus.server import schema
from krampus.server.keys import digest
from krampus.server.snapshots import encode, summary
from krampus.server.table import Change, Remark, Speed, Table

LOCK_SECONDS: Final = 1.0  # how long to wait for another program that has the file locked


class Write(NamedTuple):
    before: Table | None  # None for a new table
    change: Change


class _Settings(Strict):
    held: bool = False
    lent: tuple[int, ...] = ()
    rematch: str | None = None
    coach: bool = True
    hints: dict[int, int] = Field(default_factory=dict)
    hinted_at: int = 0


_settings_of = attrgetter(*_Settings.model_fields)


class _Seating(Strict):
    open_seats: tuple[int, ...]
    speed: Speed
    revision: int


class Stored(NamedTuple):
    record: Record
    fields: Json  # those of `Table` that a record does not give


class Storage:
    """For one thread at a time."""

    def __init__(self, path: Path) -> None:
        try:
            with ExitStack() as on_failure:
                db = sqlite3.connect(path, timeout=LOCK_SECONDS, check_same_thread=False)
                self._db = on_failure.enter_context(closing(db))
                schema.prepare(db, path)
                self.count = self._count()
                on_failure.pop_all()
        except sqlite3.Error as problem:
            raise KrampusError(f"cannot open {path}: {problem}; move it away, or give another --data") from None

    def close(self) -> None:
        self._db.close()

    def _count(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM tables").fetchone()[0])

    def save(self, writes: Sequence[Write]) -> None:
        """Of different tables. What every action writes takes two statements in all: each must win back the GIL."""
        standings, steps = [], []
        with self._db as db:
            for before, (table, added, _) in writes:
                self._save_the_unusual(before, table)
                standings.append((table.id, table.revision, encode(summary(table)).decode()))
                steps.append((table.id, table.steps - len(added), added))
            db.execute(
                "INSERT INTO steps SELECT json_extract(run.value, '$[0]'), json_extract(run.value, '$[1]') + step.key,"
                " step.value FROM json_each(?) AS run, json_each(run.value, '$[2]') AS step",
                (encode(steps).decode(),),
            )
            db.execute(
                "UPDATE tables SET revision = json_extract(value, '$[1]'), summary = json_extract(value, '$[2]'),"
                " updated = ? FROM json_each(?) WHERE tables.id = json_extract(value, '$[0]')",
                (time.time(), encode(standings).decode()),
            )
        self.count += sum(before is None for before, _ in writes)

    def _save_the_unusual(self, before: Table | None, table: Table) -> None:
        db, key = self._db, (table.id,)
        if before is None:
            if pack := table.edition.pack:
                db.execute("INSERT OR IGNORE INTO packs VALUES (?, ?)", (digest(pack), pack))
            db.execute(
                "INSERT INTO tables (header, open_seats, speed, settings, id, pack, revision, summary, updated)"
                " VALUES (?, ?, ?, ?, ?, ?, 0, '', 0)",
                (*_columns(table), pack and digest(pack)),
            )
        elif _set_up(before) != _set_up(table):
            db.execute(
                "UPDATE tables SET header = ?, open_seats = ?, speed = ?, settings = ? WHERE id = ?", _columns(table)
            )
        if before is None or before.roles is not table.roles:
            db.execute("DELETE FROM tokens WHERE table_id = ?", key)
            db.execute("INSERT INTO tokens SELECT ?, key, value FROM json_each(?)", (*key, json.dumps(table.roles)))
        if before and before.chat is not table.chat:
            db.execute("INSERT INTO chat VALUES (?, ?, ?, ?, ?)", (*key, *table.chat[-1]))
            db.execute("DELETE FROM chat WHERE table_id = ? AND number < ?", (*key, table.chat[0].number))
        if before and before.steps > table.steps:
            db.execute("DELETE FROM steps WHERE table_id = ? AND number >= ?", (*key, table.steps))

    def load(self, table_id: str) -> Stored | None:
        """Raises ValueError if the table is damaged."""
        db, key = self._db, (table_id,)
        row = db.execute(
            "SELECT header, packs.pack, open_seats, speed, revision, settings,"
            " (SELECT json_group_array(step) FROM (SELECT step FROM steps WHERE table_id = ?1 ORDER BY number))"
            " FROM tables LEFT JOIN packs ON tables.pack = packs.digest WHERE id = ?1",
            key,
        ).fetchone()
        if row is None:
            return None
        header, pack, open_seats, speed, revision, settings, steps = row
        try:
            record = Record.model_validate(
                json.loads(header) | {"steps": json.loads(steps), "pack": pack and json.loads(pack)}
            )
            seating = _Seating(open_seats=tuple(json.loads(open_seats)), speed=speed, revision=revision)
        except TypeError as problem:
            raise ValueError(problem) from None
        roles = dict(db.execute("SELECT digest, role FROM tokens WHERE table_id = ?", key))
        chat = db.execute("SELECT number, seat, text, at FROM chat WHERE table_id = ? ORDER BY number", key)
        company = {"roles": roles, "chat": tuple(map(Remark._make, chat))}
        return Stored(
            record, {"id": table_id, **dict(seating), **dict(_Settings.model_validate_json(settings))} | company
        )

    def summaries(self, ids: Sequence[str] | None) -> list[Json]:
        """Of these tables, or of all, with the last played first. `cards` is the digest of a table's pack."""
        rows = self._db.execute(
            "SELECT id, updated, pack, header, summary, open_seats, settings FROM tables"
            + ("" if ids is None else " WHERE id IN (SELECT value FROM json_each(?))")
            + " ORDER BY updated DESC",
            () if ids is None else (json.dumps(ids),),
        )
        return [listed for row in rows if (listed := _listed(*row))]

    def pack(self, key: str) -> str | None:
        row = self._db.execute("SELECT pack FROM packs WHERE digest = ?", (key,)).fetchone()
        return str(row[0]) if row else None

    def older_than(self, moment: float) -> list[str]:
        return [table_id for (table_id,) in self._db.execute("SELECT id FROM tables WHERE updated < ?", (moment,))]

    def delete(self, table_id: str) -> None:
        with self._db as db:
            db.execute("DELETE FROM tables WHERE id = ?", (table_id,))
            db.execute("DELETE FROM packs WHERE digest NOT IN (SELECT pack FROM tables WHERE pack IS NOT NULL)")
        self.count = self._count()


def _listed(table_id: str, updated: float, pack: str | None, *texts: str) -> Json | None:
    """None if it is too damaged to list."""
    try:
        header, standing, open_seats, settings = map(json.loads, texts)
        seats = [seat | {"open": at in open_seats} for at, seat in enumerate(header["seats"])]
        started = not (open_seats or settings.get("held"))
        listed = {"id": table_id, "updated": updated, "game": header["game"], "options": header["options"]}
        return {**standing, **listed, "seats": seats, "started": started, "cards": pack}
    except (ValueError, TypeError, KeyError, AttributeError):
        return None


def _set_up(table: Table) -> tuple[object, ...]:
    """All that `_columns` depends on."""
    return table.edition, table.seats, table.stop, table.open_seats, table.speed, _settings_of(table)


def _columns(table: Table) -> tuple[str, str, str, str, str]:
    header = make_record(table.game, list(table.seats), [], table.stop, with_pack=False)
    settings = _Settings(**dict(zip(_Settings.model_fields, _settings_of(table), strict=True)))
    return (
        header.model_dump_json(exclude={"steps", "pack"}),
        json.dumps(table.open_seats),
        table.speed,
        settings.model_dump_json(),
        table.id,
    )
