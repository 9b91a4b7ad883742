"""What a server allows, and the meters that hold it to that. docs/hosting.md lists the limits."""

import time
from collections.abc import Hashable, Iterable
from typing import Final, NamedTuple

from krampus.core.errors import OptionError, no_such, quoted
from krampus.server.refusals import RefusalError

MINUTE: Final = 60
HOUR: Final = 3600
DAY: Final = 86_400

MAX_BODY_BYTES: Final = 500_000
MAX_MESSAGE_BYTES: Final = 4096
BYTES_A_REQUEST: Final = 1000  # a large body counts as many requests
STEPS_A_REQUEST: Final = 100  # and so does reading a long game


class Limits(NamedTuple):
    """Those that `--limit` can change."""

    requests: int = 20_000  # a minute, from one address, besides accepted actions
    actions: int = 60_000  # a minute, at one table
    remarks: int = 60  # a minute, from one seat
    advice: int = 1200  # a minute, from one address: win chances, with hints and reviews counting as many
    guesses: int = 10  # a minute, from one address; ten times as many from all
    new_tables: int = 5000  # an hour, from one address
    printouts: int = 60  # an hour, made for one address
    tables: int = 50_000
    live_tables: int = 3000
    bot_tables: int = 200
    sockets: int = 5000
    table_sockets: int = 100
    bot_workers: int = 2
    bot_seconds: int = 20
    idle_minutes: int = 10
    keep_days: int = 400


def parse_limits(settings: Iterable[str]) -> Limits:
    """From words such as "keep-days=30"."""
    fields = {field.replace("_", "-"): field for field in Limits._fields}
    chosen = {}
    for setting in settings:
        name, _, number = (part.strip() for part in setting.partition("="))
        if name not in fields:
            raise OptionError(f"--limit: {no_such('limit', name, fields)}")
        least, most = (0 if name == "keep-days" else 1), (32 if name == "bot-workers" else 1_000_000_000)
        if not (number.isdecimal() and len(number) < 12 and least <= int(number) <= most):
            raise OptionError(f"--limit {name} takes a whole number from {least} to {most:,}, not {quoted(number)}")
        chosen[fields[name]] = int(number)
    return Limits(**chosen)


class Meter:
    """An allowance for each of many users, which may be spent at once and comes back steadily."""

    def __init__(self, allowance: int, seconds: int, refusal: str) -> None:
        self._seconds, self._each, self._refusal = seconds, seconds / allowance, refusal
        self._whole_at: dict[Hashable, float] = {}

    def spend(self, user: Hashable, amount: float = 1) -> None:
        now = time.monotonic()
        owed = max(self._whole_at.get(user, now) - now, 0) + amount * self._each
        if (wait := owed - self._seconds) > 1e-6:
            raise RefusalError(429, self._refusal, retry_after=wait)
        self._whole_at[user] = now + owed

    def refund(self, user: Hashable) -> None:
        if user in self._whole_at:
            self._whole_at[user] -= self._each

    def tidy(self) -> None:
        now = time.monotonic()
        self._whole_at = {user: at for user, at in self._whole_at.items() if at > now}


class Meters(NamedTuple):
    requests: Meter
    actions: Meter
    remarks: Meter
    advice: Meter
    guesses: Meter
    all_guesses: Meter
    new_tables: Meter
    printouts: Meter


def meters_for(limits: Limits) -> Meters:
    return Meters(
        Meter(limits.requests, MINUTE, "refused.limit.requests"),
        Meter(limits.actions, MINUTE, "refused.limit.actions"),
        Meter(limits.remarks, MINUTE, "refused.limit.remarks"),
        Meter(limits.advice, MINUTE, "refused.limit.advice"),
        Meter(limits.guesses, MINUTE, "refused.limit.guesses"),
        Meter(10 * limits.guesses, MINUTE, "refused.limit.guesses"),
        Meter(limits.new_tables, HOUR, "refused.limit.new_tables"),
        Meter(limits.printouts, HOUR, "refused.limit.printouts"),
    )
