"""Whoever's birthday is nearest to Christmas goes first."""

from collections.abc import Sequence
from datetime import date

from krampus.core.errors import OptionError

_LEAP_YEAR = 2000  # so that 29 February counts
_DAYS = 366


def _days_from_christmas(birthday: tuple[int, int] | None) -> int:
    if birthday is None:
        return _DAYS
    day, month = birthday
    try:
        apart = abs((date(_LEAP_YEAR, month, day) - date(_LEAP_YEAR, 12, 25)).days)
    except (ValueError, OverflowError):
        raise OptionError(f"day {day} of month {month} is not a birthday") from None
    return min(apart, _DAYS - apart)


def first_player(birthdays: Sequence[tuple[int, int] | None]) -> int:
    """The first seat, from each seat's (day, month). A missing birthday ranks last, and ties go by seat."""
    return min(range(len(birthdays)), key=lambda seat: _days_from_christmas(birthdays[seat]))
