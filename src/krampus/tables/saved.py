"""The stored form of a table, which is the same in every store: a JSON document, a pack and runs of steps."""

import json
from collections.abc import Iterable, Mapping
from typing import Literal

from pydantic import ValidationError

from krampus.core.errors import RecordError, describe_invalid
from krampus.core.game import Json
from krampus.core.record import RECORD_FORMAT, Record, Seat, Stop, Strict
from krampus.tables import play, snapshots
from krampus.tables.messages import ChatLine, History, Result, Speed, Summary
from krampus.tables.packs import pack_label
from krampus.tables.ports import Row, Stored
from krampus.tables.table import STAND_IN, Table
from krampus.tables.tokens import HOST


class _Header(Strict):
    """A record without its steps and pack."""

    format: int = RECORD_FORMAT
    game: str
    rules: int
    options: Json
    seats: list[Seat]
    stop: Stop | None = None


class _Progress(Strict):
    """Enough to list a table without replaying it."""

    round: int
    to_act: int | None
    outcome: Result | None


class _TableFields(Strict):
    """The fields of `Table` that a record does not give. A new one needs a default, for documents that lack it."""

    speed: Speed
    revision: int
    open_seats: tuple[int, ...]
    roles: Mapping[str, int]
    chat: tuple[ChatLine, ...]
    held: bool = False
    fill: str = STAND_IN
    lent: tuple[int, ...] = ()
    suspended: Mapping[str, int] = {}
    receipts: tuple[str, ...] = ()
    rematch: str | None = None
    coach: bool = True
    hints: Mapping[int, int] = {}
    hinted_at: int = 0


class _Document(_TableFields):
    format: Literal[1] = 1
    header: _Header
    progress: _Progress


_FIELDS = tuple(_TableFields.model_fields)


def document_of(table: Table) -> str:
    game, outcome = table.game, table.outcome
    options, seats = table.loaded.options, list(table.seats)
    header = _Header(game=game.name, rules=game.rules_version, options=options, seats=seats, stop=table.stop)
    result = snapshots.result(outcome) if outcome else None
    progress = _Progress(round=game.round_number(table.state), to_act=table.to_act, outcome=result)
    fields = {name: getattr(table, name) for name in _FIELDS}
    return _Document(header=header, progress=progress, **fields).model_dump_json()


def _read(row: Row) -> _Document:
    try:
        return _Document.model_validate_json(row.document)
    except ValidationError as invalid:
        raise RecordError(describe_invalid(invalid.errors())) from None


def record_of(stored: Stored) -> Record:
    row, runs = stored
    steps: list[str] = []
    for start, lines in runs:
        if start not in range(len(steps) + 1):
            raise RecordError(f"step {len(steps) + 1} is missing")
        steps[start:] = lines.split("\n") if lines else []
    return Record(**dict(_read(row).header), steps=steps, pack=json.loads(row.pack) if row.pack else None)


def restore(stored: Stored) -> Table:
    """Replay a stored table. Raises `KrampusError` or `ValueError` if it is damaged."""
    document = _read(stored.row)
    fields = {name: getattr(document, name) for name in _FIELDS}
    table = play.table_of(record_of(stored))._replace(id=stored.row.id, **fields)
    named = {*table.open_seats, *table.lent, *table.roles.values(), *table.suspended.values()}
    if not named <= {HOST, *range(len(table.seats))}:
        raise RecordError("it names a seat that it does not have")
    if table.started and not table.outcome and table.to_act is None:
        raise RecordError("its last steps are missing")
    return table


def history_of(table: Table, stored: Stored) -> History:
    return snapshots.history(table, record_of(stored).steps)


def summaries(rows: Iterable[Row]) -> list[Summary]:
    """Summarise stored tables without replaying them, and leave out any that are too damaged."""
    return [summary for row in rows if row.id.isascii() and (summary := _summary(row))]


def _summary(row: Row) -> Summary | None:
    try:
        document = _read(row)
    except RecordError:
        return None
    header, progress = document.header, document.progress
    return {
        "id": row.id,
        "updated": row.updated,
        "game": header.game,
        "options": header.options,
        "seats": snapshots.seat_views(header.seats, document.open_seats, document.lent),
        "started": not (document.open_seats or document.held),
        "rematch": document.rematch,
        "round": progress.round,
        "to_act": progress.to_act,
        "outcome": progress.outcome,
        "cards": pack_label(header.game, row.pack) if row.pack else None,
    }
