"""Events as JSON: their words, and their change to the view."""

import re
from collections.abc import Iterable
from functools import cache
from types import ModuleType
from typing import Any

from krampus.core.game import Event, Json, Outcome, Presenter, StateT
from krampus.core.record import Stop
from krampus.text import Phrase, phrase, who

Path = list[str | int]


@cache
def event_name(class_name: str) -> str:
    return re.sub(r"(?<=.)([A-Z])", r"_\1", class_name).lower()


def event_classes(module: ModuleType) -> list[type[Event]]:
    return [kind for kind in vars(module).values() if isinstance(kind, type) and kind.__module__ == module.__name__]


def event_type(event: Event) -> str:
    return event_name(type(event).__name__)


def event_fields(event: Event) -> Json:
    fields = {name: part._asdict() if hasattr(part, "_asdict") else part for name, part in event._asdict().items()}
    return {"type": event_type(event), **fields}


def changes(before: Any, after: Any, path: Path | None = None) -> list[tuple[Path, Any]]:
    """What to set, and where, to turn one view into another."""
    path = path or []
    if isinstance(before, dict) and isinstance(after, dict) and before.keys() == after.keys():
        parts: Iterable[tuple[str | int, Any]] = after.items()
    elif isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        parts = enumerate(after)
    else:
        return [] if before == after else [(path, after)]
    found = []
    for key, part in parts:
        if (old := before[key]) is not part and old != part:
            found += changes(old, part, [*path, key])
    return found


def verdict(presenter: Presenter[StateT], state: StateT, outcome: Outcome | None, stop: Stop | None) -> Phrase:
    """Why a game ended, whether the rules or the players ended it, or else that it is unfinished."""
    if outcome is None:
        return phrase("end.unfinished")
    if outcome.reason == "abandoned":
        return phrase("end.abandoned")
    if stop and stop.kind == "resigned" and stop.seat is not None:
        return phrase("end.resigned", who=who(stop.seat), winners=[who(seat) for seat in outcome.winners])
    return presenter.verdict(state, outcome)
