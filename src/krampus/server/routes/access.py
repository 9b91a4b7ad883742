"""What the routes share: finding the table, knowing who asks, and answering."""

import secrets
from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel
from starlette.requests import HTTPConnection

from krampus.core.game import Json
from krampus.server.guard import address_of
from krampus.server.hall import Hall
from krampus.server.keys import HOST, digest
from krampus.server.network import Network
from krampus.server.refusals import RefusalError
from krampus.server.room import Room
from krampus.server.snapshots import encode
from krampus.server.table import Change, Table


class Refusal(BaseModel):
    detail: str


def api_router() -> APIRouter:
    refusal = {"model": Refusal, "description": "Refused, and nothing was changed"}
    return APIRouter(prefix="/api", responses={"4XX": refusal, 503: refusal})


class Answer(Response):
    """JSON, without FastAPI's walk through it."""

    media_type = "application/json"

    def render(self, content: Any) -> bytes:
        return content if isinstance(content, bytes) else encode(content)


async def _hall(connection: HTTPConnection) -> Hall:
    hall: Hall = connection.app.state.hall
    return hall


async def _network(request: Request) -> Network:
    network: Network = request.app.state.network
    return network


async def _address(connection: HTTPConnection) -> str:
    return address_of(connection.scope)


async def _key(bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]) -> str:
    return digest(bearer.credentials) if bearer else ""


TheHall = Annotated[Hall, Depends(_hall)]
TheNetwork = Annotated[Network, Depends(_network)]
Address = Annotated[str, Depends(_address)]
Key = Annotated[str, Depends(_key)]  # the digest of the token that was sent


async def _room(table_id: str, hall: TheHall) -> Room:
    return await hall.room(table_id)


TheRoom = Annotated[Room, Depends(_room)]


def role_of(table: Table, key: str) -> int:
    if key not in table.roles:
        raise RefusalError(401, "refused.no_token")
    return table.roles[key]


class Caller:
    """Whoever has sent one of a table's tokens."""

    def __init__(self, room: Room, key: str) -> None:
        self.room, self.key, self.role = room, key, role_of(room.table, key)

    async def perform(self, command: Callable[[Table], Change]) -> bytes:
        def checked(now: Table) -> Change:
            role_of(now, self.key)  # it may have been revoked while this waited its turn
            return command(now)

        return await self.room.perform(checked)


async def _caller(room: TheRoom, key: Key) -> Caller:
    return Caller(room, key)


Member = Annotated[Caller, Depends(_caller)]


async def _is_owner(request: Request, key: Key) -> bool:
    """By the key alone. Coming from loopback proves nothing, as a proxy's requests do too."""
    return secrets.compare_digest(key, request.app.state.owner_digest)


IsOwner = Annotated[bool, Depends(_is_owner)]


def check_owner(is_owner: bool) -> None:
    if not is_owner:
        raise RefusalError(401, "refused.not_the_owner")


def seat_of(role: int) -> int:
    if role == HOST:
        raise RefusalError(403, "refused.not_a_seat")
    return role


def check_host(role: int) -> None:
    if role != HOST:
        raise RefusalError(403, "refused.not_the_host")


def check_holder(role: int, seat: int, *, or_host: bool = False) -> None:
    if not (or_host if role == HOST else role == seat):
        raise RefusalError(403, "refused.not_your_seat")


@lru_cache(256)  # a waiting room asks every few seconds
def _squares(link: str) -> list[str]:
    import segno  # which is slow to import, and most games never need

    return ["".join(map(str, row)) for row in segno.make_qr(link, error="m").matrix]


def ways_in(network: Network, path: str) -> list[Json]:
    """Links to a page for other devices, each with its QR code as rows of 0 and 1."""
    return [{"link": home + path, "home": home, "qr": _squares(home + path)} for home in network.homes()]
