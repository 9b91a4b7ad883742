"""What every request passes first: Host and Origin checks, limits on rate and size, and the security headers."""

import asyncio
import ipaddress
from functools import lru_cache
from typing import Final
from urllib.parse import urlsplit

from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from krampus.core.pictures import MAX_PICTURE_BYTES
from krampus.core.record import MAX_RECORD_BYTES
from krampus.server.lan.network import Network, origin, own_names
from krampus.server.responses import refusal_headers, refusal_page, refusal_response, wants_page
from krampus.tables.limits import RateLimit
from krampus.tables.refusals import RefusalError
from krampus.text import phrase, say

MAX_BODY_BYTES: Final = 500_000
_BYTES_A_REQUEST: Final = 1000  # a large body counts as many requests
_LARGE_BODIES: Final = {"/api/records": MAX_RECORD_BYTES, "/api/pictures": MAX_PICTURE_BYTES, "/api/packs": 50_000_000}
_PICTURE_BYTES_A_REQUEST: Final = 30_000  # they are less work than JSON, and the largest must fit in an allowance

_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; "
        b"base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]
_NO_STORE = (b"cache-control", b"no-store")


def address_of(scope: Scope) -> str:
    """The client's address. Behind a proxy on this computer, uvicorn has taken it from X-Forwarded-For."""
    return str(scope["client"][0]) if scope.get("client") else ""


class Guard:
    def __init__(self, app: ASGIApp, network: Network, requests: RateLimit) -> None:
        self._app, self._network, self._requests = app, network, requests
        self._names = {*own_names(), network.host.lower(), urlsplit(network.public or "").hostname}
        self._is_ours = lru_cache(100)(self._check)

    def _check(self, host: str, sent_from: str | None) -> bool:
        """Whether the Host and Origin are ours. Another name may be a stranger's, as in DNS rebinding."""
        if sent_from not in (None, f"http://{host}", f"https://{host}", self._network.public_origin):
            return False
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name.removesuffix(".") in self._names or ipaddress.ip_address(name) is not None
        except ValueError:
            return False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        headers, address = dict(scope["headers"]), address_of(scope)
        limit = _LARGE_BODIES.get(scope["path"], MAX_BODY_BYTES)
        unit = _PICTURE_BYTES_A_REQUEST if scope["path"] in ("/api/pictures", "/api/packs") else _BYTES_A_REQUEST
        received, answered = 0, False

        async def receive_limited() -> Message:
            nonlocal received
            message = await receive()
            received += (size := len(message.get("body", b"")))
            if received > limit:
                raise HTTPException(413, f"that is too large; the limit is {limit / 1_000_000:g} MB")
            if size > _BYTES_A_REQUEST:
                try:
                    self._requests.spend(address, size / unit)
                except RefusalError as refusal:  # FastAPI lets no other error out of reading a body
                    raise HTTPException(refusal.status, str(refusal), refusal_headers(refusal)) from None
            return message

        async def send_with_headers(message: Message) -> None:
            nonlocal answered
            if message["type"] == "http.response.start":
                answered = True
                own = message["headers"]
                message["headers"] = [*own, *_HEADERS] + ([] if _NO_STORE[0] in dict(own) else [_NO_STORE])
            await send(message)

        sent_from = headers.get(b"origin")
        try:
            self._requests.spend(address)
            if not self._is_ours(
                headers.get(b"host", b"").decode("latin-1"), sent_from and sent_from.decode("latin-1")
            ):
                raise RefusalError(403, "refused.foreign")
        except RefusalError as refusal:
            if scope["type"] == "websocket":
                await send({"type": "websocket.close"})
            else:
                await self._refuse(scope, refusal)(scope, receive, send_with_headers)
            return
        self._network.notice(address)
        try:
            await self._app(scope, receive_limited, send_with_headers)
        except asyncio.CancelledError:  # the server is stopping, and will wait no longer
            if scope["type"] == "http" and not answered:
                await refusal_response(RefusalError(503, "refused.stopping"))(scope, receive, send_with_headers)

    def _refuse(self, scope: Scope, refusal: RefusalError) -> Response:
        if not wants_page(scope):
            return refusal_response(refusal)
        # This is the address that they have reached, so it tells a stranger nothing.
        home = self._network.public or origin(*scope["server"])
        why = say(phrase("refused.foreign.page")) if refusal.status == 403 else str(refusal)
        return refusal_page(why, f"{home}/", refusal.status)
