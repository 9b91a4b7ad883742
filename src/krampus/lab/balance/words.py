"""Figures as a reader meets them."""

from collections.abc import Sequence

from krampus.lab.balance.estimates import Contrast, Mean, Rate
from krampus.lab.statistics import Interval
from krampus.text import say

MINUS = "\N{MINUS SIGN}"


def percent(share: float) -> str:
    """Whole, unless that would round something into nothing or everything."""
    digits = 1 if 0 < share < 0.01 or 0.99 < share < 1 else 0
    return f"{min(max(share, 0.001), 0.999) if digits else share:.{digits}%}"


def signed(number: float, digits: int = 1) -> str:
    return f"{0:.{digits}f}" if round(number, digits) == 0 else f"{number:+.{digits}f}".replace("-", MINUS)


def points(share: float) -> str:
    return signed(100 * share)


def rate_range(interval: Interval) -> str:
    return f"{percent(interval[0])} to {percent(interval[1])}"


def points_range(interval: Interval) -> str:
    return f"{points(interval[0])} to {points(interval[1])}"


def rate(of: Rate) -> str:
    return f"{percent(of.value)} ({rate_range(of.interval)})"


def mean_range(of: Mean) -> str:
    return "{:.1f} to {:.1f}".format(*of.interval) if of.interval else "too few games"


def size(change: Contrast, unit: str = "points") -> str:
    """Of a clear change, without its sign, and with the interval that allows for having picked it out."""
    scale = 100 if unit == "points" else 1
    least, most = sorted(abs(scale * end) for end in change.wide)
    digits = 1 if unit == "points" else 2
    return f"{abs(scale * change.value):.{digits}f} {unit}".rstrip() + f" ({least:.{digits}f} to {most:.{digits}f})"


def count(number: int, thing: str, things: str = "") -> str:
    return f"{number:,} {thing if number == 1 else things or thing + 's'}"


def some(parts: Sequence[str], most: int) -> str:
    """A list that is cut short if it is long."""
    return say([*parts[:most], f"{len(parts) - most} more"] if len(parts) > most else parts)
