"""The screens that are watching one table, who is behind them, and what each is sent."""

import asyncio
from collections.abc import Iterable, Mapping
from typing import Final

from krampus.tables.messages import Hinted, Holding, Message, Notice, Presence, TableHint, Update
from krampus.tables.table import Table
from krampus.tables.tokens import HOST

BACKLOG: Final = 500  # messages that a subscriber may fall behind


class Subscriber:
    def __init__(self) -> None:
        self.messages: asyncio.Queue[Message] = asyncio.Queue()
        self.dropped = asyncio.Event()  # it has fallen behind, or its table has closed: it should subscribe afresh
        # The digests of the tokens that it said hello with. Until it does, it is sent nothing but the table.
        self.keys: list[str] | None = None
        self.roles: set[int] = set()
        self.borrowed: set[int] = set()
        self.is_board = False

    def send(self, message: Message) -> None:
        if self.messages.qsize() >= BACKLOG:
            self.dropped.set()
        else:
            self.messages.put_nowait(message)


def _roles_of(keys: Iterable[str], roles: Mapping[str, int]) -> set[int]:
    return {roles[key] for key in keys if key in roles}


def _holding(roles: set[int]) -> Holding:
    return {"seats": sorted(roles - {HOST}), "host": HOST in roles}


class Subscribers:
    def __init__(self) -> None:
        self.all: set[Subscriber] = set()
        self._hint: Hinted | None = None

    @property
    def present(self) -> set[int]:
        """The roles that some subscriber holds."""
        return {role for subscriber in self.all for role in subscriber.roles}

    def _greeted(self) -> list[Subscriber]:
        return [subscriber for subscriber in self.all if subscriber.keys is not None]

    def publish(self, update: Update) -> None:
        for subscriber in self.all:
            subscriber.send(update)

    def notify(self, notice: Notice) -> None:
        for subscriber in self._greeted():
            subscriber.send(notice)

    def share_hint(self, hint: TableHint) -> None:
        """Send a hint to all, and keep it for those who arrive while it still applies."""
        self._hint = {"type": "hint", **hint}
        self.notify(self._hint)

    def greet(self, subscriber: Subscriber, keys: Iterable[str], table: Table) -> None:
        subscriber.keys = [key for key in keys if key in table.roles or key in table.suspended]
        subscriber.roles = _roles_of(subscriber.keys, table.roles)
        subscriber.borrowed = subscriber.roles.intersection(table.suspended.values())
        suspended = sorted(_roles_of(subscriber.keys, table.suspended))
        subscriber.send(
            {"type": "welcome", **_holding(subscriber.roles), "suspended": suspended, "chat": list(table.chat)}
        )
        self._send_presence()
        if self._hint and self._hint["revision"] == table.revision:
            subscriber.send(self._hint)

    def recheck_tokens(self, table: Table) -> None:
        """Greet afresh whoever holds a token that has been revoked, suspended or restored."""
        for subscriber in self._greeted():
            keys = subscriber.keys or []
            revoked = any(key not in table.roles and key not in table.suspended for key in keys)
            if revoked or subscriber.roles != _roles_of(keys, table.roles):
                self.greet(subscriber, keys, table)

    def remove(self, subscriber: Subscriber) -> None:
        self.all.discard(subscriber)
        if subscriber.keys is not None:
            self._send_presence()

    def _send_presence(self) -> None:
        seatless = sum(subscriber.roles <= {HOST} for subscriber in self._greeted())
        borrowed = sorted({seat for subscriber in self.all for seat in subscriber.borrowed})
        held = _holding(self.present)
        presence = Presence(
            type="presence", seats=held["seats"], host=held["host"], borrowed=borrowed, watchers=seatless
        )
        if any(subscriber.is_board for subscriber in self.all):
            presence["board"] = True
        self.notify(presence)
