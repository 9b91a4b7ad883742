"""The intervals that `simulate` and the studio give. They are closed formulas, so that those need no SciPy."""

from math import sqrt
from statistics import NormalDist
from typing import TypeAlias

Interval: TypeAlias = tuple[float, float]

RISK = 0.05  # that an interval misses
FEW = 10  # with fewer values, the normal interval of a mean is too narrow


def z_score(risk: float) -> float:
    """How many standard errors a two-sided interval with this risk reaches each way."""
    return 1.959964 if risk == RISK else -NormalDist().inv_cdf(risk / 2)


def wilson_interval(hits: int, trials: int, risk: float = RISK) -> Interval:
    """Wilson's interval of a rate. Unlike the normal one, it keeps its coverage near 0 and 1."""
    rate, weight = hits / trials, z_score(risk) ** 2 / trials
    middle = (rate + weight / 2) / (1 + weight)
    half = sqrt(weight * rate * (1 - rate) + weight * weight / 4) / (1 + weight)
    return (middle - half if hits else 0.0, middle + half if hits < trials else 1.0)


def mean_interval(total: int, total_of_squares: int, count: int, risk: float = RISK) -> Interval | None:
    """The normal interval of a mean. None for a few values that are all equal, as they say nothing of the spread."""
    if count < FEW and total * total == total_of_squares * count:
        return None
    mean = total / count
    half = z_score(risk) * sqrt(max(0.0, (total_of_squares - total * mean) / (count - 1)) / count)
    return mean - half, mean + half


def change_interval(gained: int, lost: int, pairs: int) -> Interval:
    """Bonett and Price's interval of a change in a rate, from pairs of games. It keeps its coverage when few differ."""
    up, down = (gained + 1) / (pairs + 2), (lost + 1) / (pairs + 2)
    half = z_score(RISK) * sqrt((up + down - (up - down) ** 2) / (pairs + 2))
    return max(-1.0, up - down - half), min(1.0, up - down + half)
