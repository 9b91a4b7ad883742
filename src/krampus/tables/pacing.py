"""A table's pace: how long its screens take to show a move, and so when a bot may make the next."""

from collections.abc import Sequence
from typing import Final

from krampus.tables.messages import PacedEvent, Speed
from krampus.tables.ports import Clock
from krampus.tables.snapshots import happens_to_person
from krampus.tables.table import Table, Transition

PACE: Final[dict[Speed, float]] = {"slow": 1.6, "normal": 1.0, "fast": 0.45, "instant": 0.0}
_SETTLING_SECONDS: Final = 1  # to take in a board that has just opened, before a bot moves on it


class Pacing:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._moved_at = clock.monotonic()
        self._shown_at = 0.0  # when the screens will have caught up
        self._holds: dict[int, float] = {}  # until when each role has asked the bots to wait
        self.skipping = False

    def factor(self, table: Table) -> float:
        """What to multiply an event's beat by."""
        return 0 if self.skipping else PACE[table.speed]

    @property
    def pause(self) -> float:
        """Seconds until a bot may move."""
        return max([self._shown_at, *self._holds.values()]) - self._clock.monotonic()

    @property
    def waited(self) -> float:
        """Seconds for which the seat to act has been able to."""
        return self._clock.monotonic() - max(self._moved_at, self._shown_at)

    def settle(self, table: Table) -> None:
        self._shown_at = self._clock.monotonic() + _SETTLING_SECONDS * PACE[table.speed]

    def skip(self, table: Table) -> None:
        """Let the bots play without pauses until a person is to act. With no person, skip one pause."""
        self.skipping = table.bot_to_act is not None and not table.bots_alone
        self._shown_at = 0
        self._holds.clear()

    def hold(self, role: int, seconds: float) -> None:
        self._holds[role] = self._clock.monotonic() + seconds

    def note(self, before: Table, transition: Transition, events: Sequence[PacedEvent]) -> None:
        """Take account of a change that the screens are now being shown."""
        table, now = transition.table, self._clock.monotonic()
        if table.revision > before.revision or table.speed == "instant":
            self._shown_at = now + sum(event["beat"] for event in events) / 1000
        if table.revision > before.revision or table.lent != before.lent:
            self._moved_at = now
        if self.skipping:
            # A captive's missed turn ends a skip too, or one tap would play out the rest of the game.
            stopped = any(
                table.loaded.tell(event).stops_skipping and happens_to_person(before, event)
                for event, _ in transition.story
            )
            self.skipping = table.bot_to_act is not None and not table.bots_alone and not stopped
