"""A quick way in for actions. FastAPI's routing and dependencies cost more than the game does."""

import re

from pydantic import ValidationError
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from krampus.server.guard import address_of
from krampus.server.hall import Hall
from krampus.server.keys import digest
from krampus.server.refusals import RefusalError
from krampus.server.routes.access import Answer, Caller
from krampus.server.routes.play import ActionRequest, take_action

_PATH = re.compile(r"/api/tables/(\w+)/actions")
_BEARER = b"Bearer "


class Express:
    """It takes only short, well-formed requests. The ordinary route gets the rest, and says what is wrong with them."""

    def __init__(self, app: ASGIApp, hall: Hall) -> None:
        self._app, self._hall = app, hall

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not (scope.get("method") == "POST" and (path := _PATH.fullmatch(scope["path"]))):
            return await self._app(scope, receive, send)
        headers = dict(scope["headers"])
        credentials = headers.get(b"authorization", b"")
        short = 0 < len(headers.get(b"content-length", b"")) < 4  # in digits
        if not (short and credentials.startswith(_BEARER) and headers.get(b"content-type") == b"application/json"):
            return await self._app(scope, receive, send)
        try:
            body = await Request(scope, receive).body()
        except ClientDisconnect:
            return None
        try:
            request = ActionRequest.model_validate_json(body)
        except ValidationError:

            async def again() -> Message:
                return {"type": "http.request", "body": body}

            return await self._app(scope, again, send)
        try:
            room = await self._hall.room(path[1])
            caller = Caller(room, digest(credentials.removeprefix(_BEARER).decode("latin-1").strip()))
            answer = Answer(await take_action(request, caller, self._hall, address_of(scope)))
        except RefusalError as refusal:
            answer = Answer(refusal.body, refusal.status, refusal.headers)
        return await answer(scope, receive, send)
