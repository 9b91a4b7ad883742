"""Words on a board, whether it is printed in a terminal or drawn."""

import re
import textwrap
import unicodedata
from collections.abc import Iterable
from itertools import accumulate
from typing import Final

COLUMNS: Final = 100

# What a terminal would obey, what breaks a line or turns it round, and what XML forbids.
_UNFIT = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")

# Roughly, in a book serif.
_EMS = {
    **dict.fromkeys("abcdeghknopquvxyz0123456789", 0.53),
    **dict.fromkeys(" .,:;'!|ijl", 0.27),
    **dict.fromkeys("frstIJ()-/", 0.37),
    **dict.fromkeys("mw%&", 0.85),
    **dict.fromkeys("MW@…", 1.0),
}


def plain(text: str) -> str:
    """A pack's text, fit to show on one line."""
    return text if text.isprintable() else _UNFIT.sub("\ufffd", text)


def columns(text: str) -> int:
    """How many it takes in a terminal."""
    if text.isascii():
        return len(text)
    seen = [letter for letter in text if unicodedata.category(letter) not in ("Mn", "Me", "Cf")]
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in seen)


def padded(text: str, width: int) -> str:
    return text + " " * (width - columns(text))


def folded(line: str, indent: int = 2) -> list[str]:
    """One line, or several if it is too long."""
    if len(line) <= COLUMNS:
        return [line]
    return textwrap.wrap(line, COLUMNS, subsequent_indent=" " * indent, break_on_hyphens=False)


def ems(text: str) -> float:
    """About how wide it is drawn."""
    return sum(_EMS.get(letter) or (0, 0.68, 1.05)[columns(letter)] for letter in text)


def shortened(text: str, room: float) -> str:
    """To fit in so many ems."""
    if ems(text) <= room:
        return text
    fitting = sum(width <= room - ems("…") for width in accumulate(map(ems, text)))
    return text[:fitting].rstrip(" ,") + "…"


def wrapped(text: str, room: float, most: int) -> list[str]:
    """In lines of so many ems. The last takes all that is left, and may need shortening."""
    lines: list[str] = []
    for word in text.split():
        if lines and (len(lines) == most or ems(f"{lines[-1]} {word}") <= room):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def listed_actions(actions: Iterable[str]) -> str:
    """Ids that differ only in their last part share the rest: `enter:1|2|3`."""
    endings: dict[str, list[str]] = {}
    for action in actions:
        stem, colon, last = action.rpartition(":")
        endings.setdefault(stem + colon or action, []).append(last if colon else "")
    return "  ".join(stem + "|".join(sorted(ends, key=lambda end: (len(end), end))) for stem, ends in endings.items())
