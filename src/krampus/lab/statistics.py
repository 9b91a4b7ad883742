"""95% intervals."""

from math import sqrt

_Z = 1.959964


def wilson_interval(hits: int, trials: int) -> tuple[float, float]:
    """For a rate. Unlike the textbook interval, it stays honest near 0 and 1."""
    rate, weight = hits / trials, _Z * _Z / trials
    middle = (rate + weight / 2) / (1 + weight)
    half = sqrt(weight * rate * (1 - rate) + weight * weight / 4) / (1 + weight)
    return (middle - half if hits else 0.0, middle + half if hits < trials else 1.0)


def mean_interval(total: int, total_of_squares: int, count: int) -> tuple[float, float]:
    mean = total / count
    variance = (total_of_squares - total * mean) / (count - 1) if count > 1 else 0.0
    half = _Z * sqrt(max(0.0, variance) / count)
    return mean - half, mean + half
