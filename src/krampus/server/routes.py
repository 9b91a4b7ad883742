"""The HTTP and WebSocket API. docs/api.md describes it."""

import asyncio
import contextlib
import secrets
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query, Request, Response, WebSocket, WebSocketDisconnect
from fastapi.responses import JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import HTTPConnection

from krampus.catalog import GAMES, make_game
from krampus.core.errors import OptionError, no_such
from krampus.core.game import Json
from krampus.core.record import PlayerName, Stop, Strict, parse_record
from krampus.server import snapshots, table
from krampus.server.hall import Hall, new_table, table_of
from krampus.server.keys import HOST, digest, new_secret
from krampus.server.lessons import lesson_messages
from krampus.server.refusals import RefusalError
from krampus.server.room import Room, Watcher
from krampus.server.seating import TableRequest, set_table
from krampus.server.table import Speed

router = APIRouter(prefix="/api")


class AtRevision(Strict):
    revision: int


class ActionRequest(AtRevision):
    action: str


class SpeedRequest(Strict):
    speed: Speed


class SitRequest(Strict):
    name: PlayerName


class StopRequest(Strict):
    how: Literal["resigned", "abandoned", "stopped"]


async def _hall(connection: HTTPConnection) -> Hall:
    hall: Hall = connection.app.state.hall
    return hall


TheHall = Annotated[Hall, Depends(_hall)]
Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


async def _room(table_id: str, hall: TheHall) -> Room:
    return await hall.room(table_id)


TheRoom = Annotated[Room, Depends(_room)]


async def _role(room: TheRoom, bearer: Bearer) -> int:
    role = room.roles.get(digest(bearer.credentials)) if bearer else None
    if role is None:
        raise RefusalError(401, "refused.no_token")
    return role


Role = Annotated[int, Depends(_role)]


async def _is_owner(request: Request, bearer: Bearer) -> bool:
    """By the key alone. Coming from loopback proves nothing, as a proxy's requests do too."""
    return bearer is not None and secrets.compare_digest(digest(bearer.credentials), request.app.state.owner_digest)


IsOwner = Annotated[bool, Depends(_is_owner)]


def _seat(role: int) -> int:
    if role == HOST:
        raise RefusalError(403, "refused.not_a_seat")
    return role


def _check_host(role: int) -> None:
    if role != HOST:
        raise RefusalError(403, "refused.not_the_host")


@router.get("/games")
async def games() -> Json:
    """What a set-up screen needs."""
    return {name: make_game(name, {}).presenter().components() for name in GAMES}


@router.get("/lessons/{game}")
async def lesson(game: str) -> Response:
    if game not in GAMES:
        raise OptionError(no_such("game", game, GAMES))
    return JSONResponse({"messages": await asyncio.to_thread(lesson_messages, game)})


@router.post("/tables")
async def create_table(request: TableRequest, hall: TheHall) -> Json:
    return await hall.open(set_table(request))


@router.post("/records")
async def upload_record(request: Request, hall: TheHall, speed: Speed = "instant") -> Json:
    """A new table that stands where the record in the body ends."""
    record = await asyncio.to_thread(parse_record, await request.body())
    return await hall.open(await asyncio.to_thread(table_of, record, speed), record.steps)


@router.get("/tables")
async def list_tables(hall: TheHall, is_owner: IsOwner, ids: Annotated[str | None, Query()] = None) -> Json:
    """Every table, for the owner. Anybody else must already know the ids."""
    if not is_owner and ids is None:
        raise RefusalError(401, "refused.not_the_owner")
    return {"owner": is_owner, "tables": await hall.summaries(None if is_owner else (ids or "").split(","))}


@router.get("/tables/{table_id}")
async def get_table(room: TheRoom) -> Response:
    return JSONResponse(snapshots.snapshot(room.table))


@router.delete("/tables/{table_id}", status_code=204)
async def delete_table(table_id: str, hall: TheHall, is_owner: IsOwner, bearer: Bearer) -> None:
    if not is_owner:  # who can also delete a table too damaged to load
        _check_host(await _role(await hall.room(table_id), bearer))
    await hall.delete(table_id)


@router.post("/tables/{table_id}/actions")
async def act(request: ActionRequest, room: TheRoom, role: Role) -> Response:
    return JSONResponse(await room.perform(lambda now: table.act(now, _seat(role), request.revision, request.action)))


@router.get("/tables/{table_id}/why")
async def why_not(action: str, room: TheRoom) -> Json:
    """Why an action is not legal now. `text` is null if it is."""
    try:
        table.check_in_play(room.table)
        table.check_legal(room.table, action)
    except RefusalError as refusal:
        return {"text": refusal.text}
    return {"text": None}


@router.post("/tables/{table_id}/undo")
async def undo(request: AtRevision, room: TheRoom, role: Role) -> Json:
    return await room.perform(lambda now: table.undo(now, _seat(role), request.revision))


@router.post("/tables/{table_id}/stop")
async def stop(request: StopRequest, room: TheRoom, role: Role) -> Json:
    """A seat resigns, the host abandons, and either stops a game whose result is certain."""
    if request.how == "abandoned":
        _check_host(role)
    how = Stop(kind=request.how, seat=_seat(role) if request.how == "resigned" else None)
    return await room.perform(lambda now: table.stop(now, how))


@router.post("/tables/{table_id}/speed")
async def set_speed(request: SpeedRequest, room: TheRoom, _: Role) -> Json:
    return await room.set_speed(request.speed)


@router.post("/tables/{table_id}/skip", status_code=204)
async def skip(room: TheRoom, _: Role) -> None:
    room.hurry()


@router.post("/tables/{table_id}/seats/{seat}")
async def take_seat(seat: int, request: SitRequest, room: TheRoom) -> Json:
    token = new_secret()
    await room.perform(lambda now: table.sit(now, seat, request.name), {digest(token): seat})
    return {"token": token}


@router.post("/tables/{table_id}/tokens")
async def reissue_tokens(room: TheRoom, hall: TheHall, is_owner: IsOwner) -> Json:
    if not is_owner:
        raise RefusalError(401, "refused.not_the_owner")
    return await hall.reissue(room)


@router.post("/tables/{table_id}/rematch")
async def rematch(room: TheRoom, hall: TheHall, role: Role) -> Json:
    _check_host(role)
    old = room.table
    return await hall.open(new_table(old.game, old.seats, old.speed, old.open_seats))


@router.get("/tables/{table_id}/record")
async def download_record(room: TheRoom, hall: TheHall) -> Response:
    _, record = await hall.record(room)
    name = f"krampusnacht-{record.game}-{digest(room.table.id)[:6]}.json"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(record.to_json(), media_type="application/json", headers=headers)


@router.get("/tables/{table_id}/history")
async def history(room: TheRoom, hall: TheHall) -> Response:
    now, record = await hall.record(room)
    return JSONResponse(await asyncio.to_thread(snapshots.history, now, record.steps))


@router.websocket("/tables/{table_id}/events")
async def events(socket: WebSocket, table_id: str, hall: TheHall) -> None:
    """The table as it stands, with its components, and then each revision with its events."""
    with contextlib.suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            room = await hall.room(table_id)
        except RefusalError as refusal:
            await socket.send_json({"detail": str(refusal), "text": refusal.text, "status": refusal.status})
            await socket.close(4000 + refusal.status)
            return
        with room.watch() as watcher:
            hello = {"events": [], "components": room.table.presenter.components(), "version": socket.app.state.version}
            await socket.send_json(snapshots.snapshot(room.table) | hello)
            sender = asyncio.create_task(_forward(watcher, socket))
            try:
                while (await socket.receive())["type"] != "websocket.disconnect":
                    pass
            finally:
                sender.cancel()


async def _forward(watcher: Watcher, socket: WebSocket) -> None:
    with contextlib.suppress(WebSocketDisconnect, RuntimeError):  # it closed first
        while (message := await watcher.get()) is not None:
            await socket.send_text(message)
        await socket.close(1012)
