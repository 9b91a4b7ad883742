"""The socket that carries a subscription to a table."""

import asyncio
import contextlib
from typing import Annotated, Final

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import Field, TypeAdapter, ValidationError

from krampus.server.responses import encode
from krampus.server.routes.binding import host_of
from krampus.server.security.guard import address_of
from krampus.tables.refusals import RefusalError
from krampus.tables.requests import Hello, Ping
from krampus.tables.service import Subscription
from krampus.tables.tokens import Caller

_RESTARTING: Final = 1012
_CLOSING_SECONDS: Final = 1
_INCOMING: TypeAdapter[Hello | Ping] = TypeAdapter(Annotated[Hello | Ping, Field(discriminator="type")])

router = APIRouter()


@router.websocket("/api/tables/{table}/events")
async def events(socket: WebSocket, table: str) -> None:
    with contextlib.suppress(WebSocketDisconnect, TimeoutError):  # it closed first, or has stalled
        await socket.accept()
        refusal = None
        try:
            async with host_of(socket).tables.subscribe(Caller("", address_of(socket.scope)), table) as subscription:
                await _relay(socket, subscription)
        except RefusalError as problem:
            refusal = problem
        with contextlib.suppress(RuntimeError):  # uvicorn has closed it
            async with asyncio.timeout(_CLOSING_SECONDS):
                if refusal:
                    await socket.send_json({**refusal.body, "status": refusal.status})
                await socket.close(4000 + refusal.status if refusal else _RESTARTING)


async def _relay(socket: WebSocket, subscription: Subscription) -> None:
    """Pass messages both ways until the subscriber is dropped. Raises if it leaves, or is refused."""
    dropped = subscription.subscriber.dropped
    tasks = [asyncio.create_task(way(socket, subscription)) for way in (_send, _receive)]
    for task in tasks:
        task.add_done_callback(lambda _: dropped.set())
    try:
        await dropped.wait()
    finally:
        problems = [task.exception() for task in tasks if not task.cancel()]
    for problem in filter(None, problems):
        raise problem


async def _send(socket: WebSocket, subscription: Subscription) -> None:
    messages = subscription.subscriber.messages
    with contextlib.suppress(RuntimeError):  # uvicorn has closed it
        await socket.send_text(encode({**await messages.get(), "version": socket.app.state.assets.version}).decode())
        while True:
            await socket.send_text(encode(await messages.get()).decode())


async def _receive(socket: WebSocket, subscription: Subscription) -> None:
    while (received := await socket.receive())["type"] != "websocket.disconnect":
        try:
            message = _INCOMING.validate_json(received.get("text") or received.get("bytes") or "")
        except ValidationError:
            raise RefusalError(422, "refused.message") from None
        subscription.receive(message)
    raise WebSocketDisconnect
