"""What every request passes first: Host and Origin checks, limits on rate and size, and the security headers."""

import ipaddress
from functools import lru_cache
from typing import Final
from urllib.parse import urlsplit

from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from krampus.core.record import MAX_RECORD_BYTES
from krampus.server.lan.network import Network
from krampus.server.responses import refusal_headers, refusal_response
from krampus.tables.limits import RateLimit
from krampus.tables.refusals import RefusalError

MAX_BODY_BYTES: Final = 500_000
_BYTES_A_REQUEST: Final = 1000  # a large body counts as many requests

_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        b"base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]
_NO_STORE = (b"cache-control", b"no-store")


def address_of(scope: Scope) -> str:
    """Behind a proxy on this computer, uvicorn has taken it from X-Forwarded-For."""
    return str(scope["client"][0]) if scope.get("client") else ""


class Guard:
    def __init__(self, app: ASGIApp, network: Network, requests: RateLimit) -> None:
        self._app, self._network, self._requests = app, network, requests
        self._names = {"localhost", network.host.lower(), urlsplit(network.public or "").hostname}
        self._is_ours = lru_cache(100)(self._check)

    def _check(self, host: str, origin: str | None) -> bool:
        """Any other name may be a stranger's, pointed at this machine to read its answers."""
        if origin not in (None, f"http://{host}", f"https://{host}", self._network.public_origin):
            return False
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or ipaddress.ip_address(name) is not None
        except ValueError:
            return False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        headers, address = dict(scope["headers"]), address_of(scope)
        limit = MAX_RECORD_BYTES if scope["path"] == "/api/records" else MAX_BODY_BYTES
        received = 0

        async def receive_limited() -> Message:
            nonlocal received
            message = await receive()
            received += (size := len(message.get("body", b"")))
            if received > limit:
                raise HTTPException(413, f"that is too large; the limit is {limit / 1_000_000:g} MB")
            if size > _BYTES_A_REQUEST:
                try:
                    self._requests.spend(address, size / _BYTES_A_REQUEST)
                except RefusalError as refusal:  # FastAPI lets no other error out of reading a body
                    raise HTTPException(refusal.status, str(refusal), refusal_headers(refusal)) from None
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = message["headers"]
                message["headers"] = [*own, *_HEADERS] + ([] if _NO_STORE[0] in dict(own) else [_NO_STORE])
            await send(message)

        origin = headers.get(b"origin")
        try:
            self._requests.spend(address)
            if not self._is_ours(headers.get(b"host", b"").decode("latin-1"), origin and origin.decode("latin-1")):
                raise RefusalError(403, "refused.foreign")
        except RefusalError as refusal:
            if scope["type"] == "websocket":
                await send({"type": "websocket.close"})
            else:
                await refusal_response(refusal)(scope, receive, send_with_headers)
        else:
            self._network.notice(address)
            await self._app(scope, receive_limited, send_with_headers)
