"""The sockets that are watching one table, and who is behind them."""

import asyncio
from collections.abc import Iterable
from typing import Final

from krampus.core.game import Json
from krampus.server.keys import HOST
from krampus.server.snapshots import encode
from krampus.server.table import Table

BACKLOG: Final = 500  # messages that a watcher may fall behind before it is dropped


class Watcher:
    def __init__(self) -> None:
        self.unsent: asyncio.Queue[str] = asyncio.Queue()
        self.dismissed = asyncio.Event()
        # The digests that it said hello with. Until it does, it is sent nothing but the table.
        self.keys: list[str] | None = None
        self.roles: set[int] = set()

    def tell(self, text: str) -> None:
        if self.unsent.qsize() >= BACKLOG:  # it will reconnect, and start afresh
            self.dismissed.set()
        else:
            self.unsent.put_nowait(text)


def _holding(roles: set[int]) -> Json:
    return {"seats": sorted(roles - {HOST}), "host": HOST in roles}


def _tell(watchers: Iterable[Watcher], message: Json) -> None:
    text = encode(message).decode()
    for watcher in watchers:
        watcher.tell(text)


class Audience:
    def __init__(self) -> None:
        self.watchers: set[Watcher] = set()
        self._hint: Json | None = None

    @property
    def present(self) -> set[int]:
        """The roles that some socket holds."""
        return {role for watcher in self.watchers for role in watcher.roles}

    def _greeted(self) -> list[Watcher]:
        return [watcher for watcher in self.watchers if watcher.keys is not None]

    def show(self, snapshot: bytes, news: Json) -> None:
        """Both as one JSON object."""
        text = (snapshot[:-1] + b"," + encode(news)[1:]).decode()
        for watcher in self.watchers:
            watcher.tell(text)

    def announce(self, message: Json) -> None:
        _tell(self._greeted(), message)

    def post_hint(self, hint: Json) -> None:
        """For those who arrive while it still applies, too."""
        self._hint = {"type": "hint", **hint}
        self.announce(self._hint)

    def greet(self, watcher: Watcher, keys: list[str], table: Table) -> None:
        watcher.keys = [key for key in keys if key in table.roles]
        watcher.roles = {table.roles[key] for key in watcher.keys}
        _tell(
            [watcher], {"type": "welcome", **_holding(watcher.roles), "chat": [line._asdict() for line in table.chat]}
        )
        self._call_the_roll()
        if self._hint and self._hint["revision"] == table.revision:
            _tell([watcher], self._hint)

    def check_keys(self, table: Table) -> None:
        """After tokens have been revoked."""
        for watcher in self._greeted():
            if watcher.keys and not all(key in table.roles for key in watcher.keys):
                self.greet(watcher, watcher.keys, table)

    def leave(self, watcher: Watcher) -> None:
        self.watchers.discard(watcher)
        if watcher.keys is not None:
            self._call_the_roll()

    def _call_the_roll(self) -> None:
        seatless = sum(watcher.roles <= {HOST} for watcher in self._greeted())
        self.announce({"type": "presence", **_holding(self.present), "watchers": seatless})
