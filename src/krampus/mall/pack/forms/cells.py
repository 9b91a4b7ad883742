"""One value as a cell shows it, and back from a cell as people really fill it in."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from krampus.core.errors import PackError, quoted
from krampus.core.files import with_newlines
from krampus.mall.pack.forms.columns import Column

NONE = "(none)"  # an empty text or list, where an empty cell would leave the field out

_YES = ("yes", "y", "true", "x", "1", "ja", "wahr", "oui", "vrai", "verdadero", "vero", "waar")
_NO = ("no", "n", "false", "0", "nein", "falsch", "non", "faux", "falso", "onwaar")
_WHOLE = re.compile(r"([+-]?\d{1,9})(?:[.,](?:0{1,2}|0{4,}))?")  # 1,000 may well be a thousand
_SCIENTIFIC = re.compile(r"[+-]?\d(?:[.,]\d+)?e[+-]\d\d")  # a cell so formatted is saved as 1.20E+01
_LIKE_NONE = re.compile(rf"'*{re.escape(NONE)}", re.IGNORECASE)


class Unreadable(NamedTuple):
    why: str


class Numbers(str):
    """Several whole numbers, spelt so that no spreadsheet takes them for a fraction or a date."""

    __slots__ = ()


Cell: TypeAlias = str | int | float | bool | Unreadable


@dataclass
class Sheet:
    """What was read of a worksheet or a CSV file. Rows and columns count from 1, and empty ones are left out."""

    title: str  # as a message names it
    rows: dict[int, dict[int, Cell]]
    pictures: list[tuple[int, int, str]] = field(default_factory=list)  # the row, column and file of each


def cell_of(value: Any) -> str | int:
    if value in ("", [], {}):
        return NONE
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        *first, last = map(str, value)
        return Numbers(f"{', '.join(first)}{' and ' if len(value) < 4 else ', '}{last}") if first else int(last)
    return f"'{value}" if isinstance(value, str) and _LIKE_NONE.fullmatch(value) else value


def value_of(cell: Cell, column: Column) -> Any:
    """Raises `PackError` if the cell cannot be of the column's type. Its limits are checked with the whole pack."""
    if isinstance(cell, Unreadable):
        raise PackError(cell.why)
    if isinstance(cell, str) and column.holds != {str} and _SCIENTIFIC.fullmatch(cell.lower()):
        cell = float(cell.replace(",", "."))
    if isinstance(cell, float):
        if abs(cell - round(cell)) > 1e-9:
            raise PackError(f"it holds the number {cell:g}; {_advice(column)}")
        cell = round(cell)
    text = unicodedata.normalize("NFC", with_newlines(str(cell))).strip()
    if text.lower() == NONE:
        return "" if column.holds == {str} else {} if column.holds == {int, list} else None
    if column.holds == {str}:
        return text.upper() if isinstance(cell, bool) else text[1:] if _LIKE_NONE.fullmatch(text) else text
    word = text.lower().replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-").removeprefix("'")
    whole = _WHOLE.fullmatch(word)
    if bool in column.holds:
        if (word := whole[1] if whole else word) in (*_YES, *_NO):
            return word in _YES
    elif whole:
        return int(whole[1]) if int in column.holds else [int(whole[1])]
    elif word in column.choices:
        return word
    elif list in column.holds:
        numbers = re.split(r"(?:[\s,;&+]|and)+", word.strip("[] ,;"))
        if all(re.fullmatch(r"0|[1-9]\d{0,8}", number) for number in numbers):
            return [int(number) for number in numbers]
    raise PackError(f"it holds {quoted(text)}; {_advice(column)}")


def _advice(column: Column) -> str:
    if list in column.holds:
        return "write whole numbers, and several as 1 and 2, which no spreadsheet takes for a fraction or a date"
    if str in column.holds:
        return "format the cell as text, and type it again"
    return "write yes or no" if bool in column.holds else "write a whole number"
