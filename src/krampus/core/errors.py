"""Errors that a user can cause and mend. Their messages are written to be shown as they are."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any


class KrampusError(Exception):
    """Bad input of any kind."""


class OptionError(KrampusError):
    """A game, bot or option that does not exist, or is out of range."""


class PackError(KrampusError):
    """A card pack that cannot be played."""


class RecordError(KrampusError):
    """A record that cannot be replayed."""


class ClusterError(KrampusError):
    """A cluster that cannot be reached, or cannot do the work."""


class LostWorkerError(KrampusError):
    """A process of ours that ended before its work did."""


class MissingExtraError(KrampusError, ImportError):
    """A feature whose packages are not installed."""


class IllegalStepError(KrampusError):
    """An action or chance result that the rules do not allow at this point."""


class UnknownStepError(IllegalStepError):
    """An action that the game does not have at all."""


def quoted(text: object, limit: int = 60) -> str:
    """A user's value, made short and safe to put in a message."""
    shown = repr(text)
    return shown if len(shown) <= limit else shown[: limit - 1] + "…"


def no_such(kind: str, given: object, known: Iterable[str]) -> str:
    """Say that a name is unknown, with the likely spelling or else the whole choice."""
    names = list(known)
    lowered = {name.lower(): name for name in names}
    close = get_close_matches(str(given).lower()[:60], lowered, n=1)
    advice = f"did you mean {lowered[close[0]]!r}?" if close else f"choose from {', '.join(names)}"
    return f"there is no {kind} {quoted(given)}; {advice}"


def describe_invalid(errors: Sequence[Mapping[str, Any]]) -> str:
    """The first few of pydantic's complaints, each as "where: what"."""
    lines = []
    for error in errors[:5]:
        where = ".".join(str(part)[:40] for part in error["loc"] if part != "body")
        what = error["msg"].removeprefix("Value error, ").replace("Extra inputs are not permitted", "no such field")
        lines.append(f"{where}: {what}" if where else what)
    return "; ".join(lines)
