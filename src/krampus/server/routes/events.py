"""The socket that pushes a table's revisions, and to those who say hello, its company too."""

import asyncio
import contextlib
from typing import Annotated, Literal

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import Field, TypeAdapter, ValidationError

from krampus.core.record import Strict
from krampus.server.audience import Watcher
from krampus.server.hall import Hall
from krampus.server.keys import digest
from krampus.server.refusals import RefusalError, at_limit
from krampus.server.room import Room
from krampus.server.routes.access import Address, TheHall, api_router
from krampus.server.snapshots import encode

router = api_router()

_RESTARTING = 1012
_CLOSING_SECONDS = 1
_HELLO_COST = 20  # requests, as it is answered to the whole table


class Hello(Strict):
    type: Literal["hello"]
    tokens: list[str | None] = Field(default_factory=list)


class Ping(Strict):
    type: Literal["ping"]


_MESSAGES: TypeAdapter[Hello | Ping] = TypeAdapter(Annotated[Hello | Ping, Field(discriminator="type")])


@router.websocket("/tables/{table_id}/events")
async def events(socket: WebSocket, table_id: str, hall: TheHall, address: Address) -> None:
    """The table as it stands, with its components, and then each revision with its events."""
    with contextlib.suppress(WebSocketDisconnect, TimeoutError):  # it closed first, or has stalled
        await socket.accept()
        refusal = None
        try:
            await _attend(socket, await hall.room(table_id), hall, address)
        except RefusalError as problem:
            refusal = problem
        with contextlib.suppress(RuntimeError):  # uvicorn has closed it
            async with asyncio.timeout(_CLOSING_SECONDS):
                if refusal:
                    await socket.send_json(refusal.body | {"status": refusal.status})
                await socket.close(4000 + refusal.status if refusal else _RESTARTING)


async def _attend(socket: WebSocket, room: Room, hall: Hall, address: str) -> None:
    """Until the watcher is dismissed. Raises if it leaves, or is refused."""
    if hall.sockets >= hall.limits.sockets:
        raise at_limit("refused.limit.sockets", hall.limits.sockets)
    if len(room.audience.watchers) >= hall.limits.table_sockets:
        raise at_limit("refused.limit.table_sockets", hall.limits.table_sockets)
    with room.watch() as watcher:
        first = {"events": [], "components": room.table.edition.components, "version": socket.app.state.version}
        watcher.tell(encode(room.snapshot() | first).decode())
        tasks = [
            asyncio.create_task(job) for job in (_send(watcher, socket), _listen(socket, watcher, room, hall, address))
        ]
        for task in tasks:
            task.add_done_callback(lambda _: watcher.dismissed.set())
        hall.sockets += 1
        try:
            await watcher.dismissed.wait()
        finally:
            hall.sockets -= 1
            problems = [task.exception() for task in tasks if not task.cancel()]
    for problem in filter(None, problems):
        raise problem


async def _send(watcher: Watcher, socket: WebSocket) -> None:
    with contextlib.suppress(RuntimeError):  # uvicorn has closed it
        while True:
            await socket.send_text(await watcher.unsent.get())


async def _listen(socket: WebSocket, watcher: Watcher, room: Room, hall: Hall, address: str) -> None:
    while (received := await socket.receive())["type"] != "websocket.disconnect":
        try:
            message = _MESSAGES.validate_json(received.get("text") or received.get("bytes") or "")
        except ValidationError:
            raise RefusalError(422, "refused.message") from None
        if isinstance(message, Hello):
            hall.meters.requests.spend(address, _HELLO_COST)
            room.audience.greet(watcher, [digest(token) for token in message.tokens if token], room.table)
        else:
            hall.meters.requests.spend(address)
            watcher.tell(encode({"type": "pong", "revision": room.table.revision}).decode())
    raise WebSocketDisconnect
