"""The table service behind a worker's messages. `web/inbrowser/transport.js` is the other end."""

import asyncio
import json
import logging
from collections.abc import Callable, Coroutine
from typing import Any, Final

from pydantic import ValidationError
from pydantic_core import to_json

from krampus.catalog import GAMES, make_game
from krampus.core.errors import KrampusError, describe_invalid
from krampus.core.record import Record
from krampus.inbrowser.pictures import BrowserPictures, PictureDatabase
from krampus.inbrowser.runner import InlineRunner, Install
from krampus.inbrowser.store import BrowserStore, Database
from krampus.tables import requests
from krampus.tables.limits import Limits
from krampus.tables.ports import Clock, Dice, Ports
from krampus.tables.refusals import RefusalError
from krampus.tables.service import Subscription, TableService
from krampus.tables.tokens import Caller
from krampus.text import phrase

_PLENTY: Final = 10**9  # rate limits protect other people, and here there are none
_LIMITS: Final = Limits(requests=_PLENTY, actions=_PLENTY, advice=_PLENTY, new_tables=_PLENTY, pictures=_PLENTY)

log = logging.getLogger(__name__)


def _refusal(problem: Exception) -> dict[str, object]:
    if isinstance(problem, RefusalError):
        return {"status": problem.status, **problem.body}
    if isinstance(problem, ValidationError):
        return {"status": 422, "detail": describe_invalid(problem.errors())}
    if isinstance(problem, KrampusError):
        return {"status": 422, "detail": str(problem)}
    log.error("A request failed", exc_info=problem)
    return _refusal(RefusalError(500, phrase("refused.fault", why=repr(problem))))


class BrowserHost:
    def __init__(
        self,
        post: Callable[[str], None],
        database: Database,
        pictures: PictureDatabase,
        install: Install,
        version: str,
        dice: Dice | None = None,
    ) -> None:
        self._post_text, self._runner = post, InlineRunner(install)
        self._store = BrowserStore(
            database, version, lambda table: self._start(self._reload(table)), lambda now: self._post(unsaved=now)
        )
        ports = Ports(self._store, self._runner, dice or Dice(), Clock(), BrowserPictures(pictures, self._runner))
        self._tables = TableService(ports, _LIMITS)
        self._tasks: set[asyncio.Task[None]] = set()
        self._relays: dict[int, asyncio.Task[None]] = {}
        self._subscriptions: dict[int, Subscription] = {}
        self._hellos: dict[int, requests.Hello] = {}

    def receive(self, text: str, file: Any = None) -> None:
        """Take one message from the page. `file` is a JavaScript buffer, for a request that has one."""
        match json.loads(text):
            case {"ask": name, "number": number, "fields": fields, "token": token}:
                self._start(self._answer(number, name, fields | ({"file": file.to_bytes()} if file else {}), token))
            case {"subscribe": number, "table": table}:
                self._relays[number] = self._start(self._relay(number, table))
            case {"hello": number, "tokens": tokens}:
                self._hellos[number] = requests.Hello(type="hello", tokens=tokens)
                self._greet(number)
            case {"unsubscribe": number}:
                self._relays.pop(number).cancel()
                self._hellos.pop(number, None)

    def warm_up(self) -> None:
        """Read the games' cards while the player is still choosing, so that Start has less to do."""
        if self._tasks:  # a request is waiting
            return
        for name in GAMES:
            make_game(name, {})

    def _post(self, **message: object) -> None:
        self._post_text(to_json(message).decode())

    def _greet(self, number: int) -> None:
        """The welcome names the tokens that it answers, so that the page can drop one that a later hello outdates."""
        if (subscription := self._subscriptions.get(number)) and (hello := self._hellos.get(number)):
            subscription.receive(hello)
            while not (messages := subscription.subscriber.messages).empty():
                self._post(subscription=number, message=messages.get_nowait(), tokens=hello.tokens)

    def _start(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        self._tasks.add(task := asyncio.ensure_future(work))
        task.add_done_callback(self._tasks.discard)
        return task

    async def _answer(self, number: int, name: str, fields: dict[str, Any], token: str | None) -> None:
        async def attempt() -> object:
            request = getattr(requests, name)(**fields)
            if isinstance(request, requests.TableRequest) and not isinstance(request, requests.TableCommand):
                await self._catch_up(request.table)  # a command finds out as it is saved
            return await self._tables.dispatch(Caller(token or "", is_owner=True), request)

        try:
            answer = await self._runner.with_packages(attempt)
            self._post(number=number, answer=json.loads(answer.to_json()) if isinstance(answer, Record) else answer)
        except Exception as problem:
            self._post(number=number, refusal=_refusal(problem))

    async def _catch_up(self, table: str) -> None:
        if await self._store.is_behind(table):
            await self._reload(table)

    async def _reload(self, table: str) -> None:
        """Drop a table that another tab has changed. Its subscribers then load it afresh."""
        async with self._tables.registry.unloading(table):
            self._store.forget(table)

    async def _relay(self, number: int, table: str) -> None:
        try:
            while True:
                async with self._tables.subscribe(Caller(is_owner=True), table) as subscription:
                    await self._forward(number, subscription)
        except Exception as problem:
            self._post(subscription=number, refusal=_refusal(problem))

    async def _forward(self, number: int, subscription: Subscription) -> None:
        """Pass its messages on until it is dropped."""

        async def forward() -> None:
            while True:
                self._post(subscription=number, message=await subscription.subscriber.messages.get())

        self._subscriptions[number], forwarding = subscription, self._start(forward())
        try:
            self._greet(number)
            await subscription.subscriber.dropped.wait()
        finally:
            forwarding.cancel()
            del self._subscriptions[number]
