"""Making, listing, saving and deleting tables."""

import asyncio
from typing import Annotated

from fastapi import Query, Request, Response

from krampus.catalog import GAMES, make_game, presenter_of
from krampus.core.game import Json
from krampus.core.record import parse_record
from krampus.server import snapshots
from krampus.server.keys import digest
from krampus.server.lessons import lesson_messages
from krampus.server.routes.access import (
    Address,
    Answer,
    IsOwner,
    Key,
    Member,
    TheHall,
    TheRoom,
    api_router,
    check_host,
    check_owner,
    role_of,
)
from krampus.server.seating import TableRequest, set_table
from krampus.server.table import Speed, table_of

router = api_router()

_BYTES_A_STEP = 30  # in a short record, of which the pack is most
_A_RECORD = {"requestBody": {"required": True, "content": {"application/json": {"schema": {"type": "object"}}}}}


@router.get("/games")
async def games() -> Response:
    """What a set-up screen needs."""
    return Answer({name: presenter_of(make_game(name, {})).components() for name in GAMES})


@router.get("/lessons/{game}")
async def lesson(game: str) -> Response:
    return Answer({"messages": await asyncio.to_thread(lesson_messages, game)})


@router.post("/tables")
async def create_table(request: TableRequest, hall: TheHall, address: Address) -> Json:
    table = await asyncio.to_thread(set_table, request) if "pack" in request.options else set_table(request)
    return await hall.open(table, address)


@router.post("/records", openapi_extra=_A_RECORD)
async def upload_record(request: Request, hall: TheHall, address: Address, speed: Speed = "instant") -> Json:
    """A new table that stands where the record in the body ends."""
    body = await request.body()
    record = await hall.thinkers.replay(len(body) // _BYTES_A_STEP, parse_record, body)
    table = await hall.thinkers.replay(len(record.steps), table_of, record, speed)
    return await hall.open(table, address, record.steps)


@router.get("/tables")
async def list_tables(hall: TheHall, is_owner: IsOwner, ids: Annotated[str | None, Query()] = None) -> Response:
    """Every table, for the owner. Anybody else must already know the ids."""
    if ids is None:
        check_owner(is_owner)
    return Answer({"owner": is_owner, "tables": await hall.summaries(None if is_owner else (ids or "").split(","))})


@router.delete("/tables/{table_id}", status_code=204)
async def delete_table(table_id: str, hall: TheHall, is_owner: IsOwner, key: Key) -> None:
    if not is_owner:  # who can also delete a table too damaged to load
        check_host(role_of((await hall.room(table_id)).table, key))
    await hall.delete(table_id)


@router.post("/tables/{table_id}/tokens")
async def reissue_tokens(room: TheRoom, hall: TheHall, is_owner: IsOwner) -> Json:
    check_owner(is_owner)
    return await hall.reissue(room)


@router.post("/tables/{table_id}/rematch")
async def rematch(hall: TheHall, address: Address, caller: Member) -> Json:
    return {"id": await hall.rematch(caller.room, address)}


@router.get("/tables/{table_id}/record")
async def download_record(room: TheRoom, hall: TheHall, address: Address) -> Response:
    _, record = await hall.record(room, address)
    name = f"krampusnacht-{record.game}-{digest(room.table.id)[:6]}.json"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(record.to_json(), media_type="application/json", headers=headers)


@router.get("/tables/{table_id}/history")
async def history(room: TheRoom, hall: TheHall, address: Address) -> Response:
    now, record = await hall.record(room, address)
    return Answer(await hall.thinkers.replay(len(record.steps), snapshots.history, now, record.steps))
