"""Where a value stands in a pack's data, and where it was written: on a line, or in a sheet's cell."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

Where: TypeAlias = tuple[str | int, ...]  # the keys and indexes that lead to a value

_MOST_SHOWN = 5


class Place(NamedTuple):
    sheet: str = ""  # such as "sheet items" or "items.csv"; TOML has none
    row: int = 0  # or line; like the column, it counts from 1
    column: int = 0

    def __str__(self) -> str:
        parts = (self.sheet, self.row and f"row {self.row}", self.column and f"column {letters(self.column)}")
        return ", ".join(part for part in parts if part)


Places: TypeAlias = dict[Where, Place]


def letters(column: int) -> str:
    """A column's name in a spreadsheet: 28 is AB."""
    return letters((column - 1) // 26) + chr(ord("A") + (column - 1) % 26) if column else ""


def nearest(places: Places, where: Where) -> list[Place]:
    """The place of a value, or else of the nearest thing that holds it, if there is one."""
    return [places[where[:depth]] for depth in range(len(where), 0, -1) if where[:depth] in places][:1]


def in_brackets(places: Iterable[Place]) -> str:
    """To end a message with: " (lines 3, 9)" or " (sheet items, row 4, column D)"."""
    if not (ordered := sorted(places)):
        return ""
    shown, more = ordered[:_MOST_SHOWN], " and more" * (len(ordered) > _MOST_SHOWN)
    if shown[0].sheet:
        return f" ({'; '.join(map(str, shown))}{more})"
    return f" (line{'s' * (len(shown) > 1)} {', '.join(str(place.row) for place in shown)}{more})"
