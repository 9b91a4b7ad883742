"""Room codes: a few letters that lead to a table for a while. A restart forgets them."""

import re
import secrets
import time
from typing import Final, NamedTuple

from krampus.server.limits import MINUTE, Meters
from krampus.server.refusals import RefusalError
from krampus.text import phrase

LIFE_MINUTES: Final = 15
_LETTERS: Final = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels, so no words, and nothing to take for a digit
_LENGTH: Final = 6
_GRACE_SECONDS: Final = 2 * MINUTE  # it is replaced on screen this early, for whoever is still typing it


class _Entry(NamedTuple):
    table_id: str
    expires: float


class Codes:
    def __init__(self, meters: Meters) -> None:
        self._meters = meters
        self._entries: dict[str, _Entry] = {}
        self._newest: dict[str, str] = {}  # by table

    def code_for(self, table_id: str) -> tuple[str, int]:
        """A code, and for how many more seconds to show it."""
        now, code = time.monotonic(), self._newest.get(table_id, "")
        if not code or self._entries[code].expires - now < _GRACE_SECONDS + 1:
            while (code := "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))) in self._entries:
                pass
            self._entries[code], self._newest[table_id] = _Entry(table_id, now + LIFE_MINUTES * MINUTE), code
        return code, int(self._entries[code].expires - now - _GRACE_SECONDS)

    def table_for(self, typed: str, address: str) -> str:
        """Only wrong guesses count. Past the limit a right one is refused too, or guessing could go on."""
        self._meters.guesses.spend(address)
        self._meters.all_guesses.spend(None)
        entry = self._entries.get(re.sub(r"[\s-]", "", typed).upper())
        if entry is None or entry.expires <= time.monotonic():
            raise RefusalError(404, phrase("refused.code", minutes=LIFE_MINUTES))
        self._meters.guesses.refund(address)
        self._meters.all_guesses.refund(None)
        return entry.table_id

    def tidy(self) -> None:
        now = time.monotonic()
        self._entries = {code: entry for code, entry in self._entries.items() if entry.expires > now}
        self._newest = {entry.table_id: code for code, entry in self._entries.items()}
