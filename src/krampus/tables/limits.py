"""What the table service allows, and the rate limits that hold callers to it. docs/hosting.md explains each."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Final

from krampus.tables.ports import Clock
from krampus.tables.refusals import RefusalError

MINUTE: Final = 60
HOUR: Final = 3600


@dataclass(frozen=True)
class Limits:
    requests: int = 20_000  # a minute, from one address, besides accepted actions
    actions: int = 60_000  # a minute, at one table
    remarks: int = 60  # chat lines, pointings and calls a minute, from one seat
    advice: int = 1200  # win chances a minute, for one address; hints and reviews count as several
    new_tables: int = 5000  # an hour, from one address
    pictures: int = 2000  # an hour, from one address
    tables: int = 50_000
    live_tables: int = 3000
    bot_tables: int = 200
    sockets: int = 5000
    table_sockets: int = 100
    idle_minutes: int = 10


class RateLimit:
    """An allowance for each of many users, which may be spent at once and comes back steadily."""

    def __init__(self, name: str, allowance: int, seconds: int, clock: Clock) -> None:
        self._name, self._seconds, self._each, self._clock = name, seconds, seconds / allowance, clock
        self._full_at: dict[Hashable, float] = {}
        self._swept_at = clock.monotonic()

    def spend(self, user: Hashable, amount: float = 1) -> None:
        now = self._clock.monotonic()
        if now - self._swept_at > MINUTE:
            self._full_at, self._swept_at = {each: at for each, at in self._full_at.items() if at > now}, now
        owed = max(self._full_at.get(user, now) - now, 0) + amount * self._each
        if (wait := owed - self._seconds) > 1e-6:
            raise RefusalError(429, f"refused.limit.{self._name}", retry_after=wait)
        self._full_at[user] = now + owed

    def refund(self, user: Hashable) -> None:
        if user in self._full_at:
            self._full_at[user] -= self._each


class RateLimits:
    def __init__(self, limits: Limits, clock: Clock) -> None:
        self.requests = RateLimit("requests", limits.requests, MINUTE, clock)
        self.actions = RateLimit("actions", limits.actions, MINUTE, clock)
        self.remarks = RateLimit("remarks", limits.remarks, MINUTE, clock)
        self.advice = RateLimit("advice", limits.advice, MINUTE, clock)
        self.new_tables = RateLimit("new_tables", limits.new_tables, HOUR, clock)
        self.pictures = RateLimit("pictures", limits.pictures, HOUR, clock)
