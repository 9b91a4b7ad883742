"""Room codes: a few letters that lead to a table for a while. A restart forgets them."""

import re
import secrets
from typing import Final, NamedTuple

from krampus.tables.limits import MINUTE, RateLimit
from krampus.tables.ports import Clock
from krampus.tables.refusals import RefusalError
from krampus.text import phrase

LIFE_MINUTES: Final = 15
_LETTERS: Final = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels, so no words, and nothing to take for a digit
_LENGTH: Final = 6
_GRACE_SECONDS: Final = 2 * MINUTE  # it is replaced on screen this early, for whoever is still typing it


class _Entry(NamedTuple):
    table_id: str
    expires: float


class RoomCodes:
    def __init__(self, guesses: int, clock: Clock) -> None:
        self._clock = clock
        self._guesses = RateLimit("guesses", guesses, MINUTE, clock)
        self._all_guesses = RateLimit("guesses", 10 * guesses, MINUTE, clock)
        self._entries: dict[str, _Entry] = {}
        self._newest: dict[str, str] = {}  # by table

    def code_for(self, table_id: str) -> tuple[str, int]:
        """A code, and for how many more seconds to show it."""
        now, code = self._clock.monotonic(), self._newest.get(table_id, "")
        if not code or self._entries[code].expires - now < _GRACE_SECONDS + 1:
            while (code := "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))) in self._entries:
                pass
            self._entries[code], self._newest[table_id] = _Entry(table_id, now + LIFE_MINUTES * MINUTE), code
        return code, int(self._entries[code].expires - now - _GRACE_SECONDS)

    def table_for(self, typed: str, address: str) -> str:
        """Look up a code. Past the limit on wrong guesses a right one is refused too, or guessing could go on."""
        self._guesses.spend(address)
        self._all_guesses.spend(None)
        entry = self._entries.get(re.sub(r"[\s-]", "", typed).upper())
        if entry is None or entry.expires <= self._clock.monotonic():
            raise RefusalError(404, phrase("refused.code", minutes=LIFE_MINUTES))
        self._guesses.refund(address)
        self._all_guesses.refund(None)
        return entry.table_id

    def forget_expired(self) -> None:
        now = self._clock.monotonic()
        self._entries = {code: entry for code, entry in self._entries.items() if entry.expires > now}
        self._newest = {entry.table_id: code for code, entry in self._entries.items()}
