"""Intervals, 95% unless they are given another risk, and exact tests."""

from collections.abc import Callable
from math import ceil, exp, hypot, lgamma, log, sqrt
from statistics import NormalDist

RISK = 0.05  # that an interval misses
FEW = 10  # with fewer values, the normal interval of a mean is too narrow
POWER = 0.8  # the chance of noticing an effect that is called detectable

_Z = 1.959964


def _z(risk: float) -> float:
    return _Z if risk == RISK else -NormalDist().inv_cdf(risk / 2)


def wilson_interval(hits: int, trials: int, risk: float = RISK) -> tuple[float, float]:
    """For a rate. Unlike the textbook interval, it stays honest near 0 and 1."""
    rate, weight = hits / trials, _z(risk) ** 2 / trials
    middle = (rate + weight / 2) / (1 + weight)
    half = sqrt(weight * rate * (1 - rate) + weight * weight / 4) / (1 + weight)
    return (middle - half if hits else 0.0, middle + half if hits < trials else 1.0)


def mean_interval(total: int, total_of_squares: int, count: int, risk: float = RISK) -> tuple[float, float] | None:
    """The normal interval of a mean. None for a few values that are all equal, as they say nothing of the spread."""
    if count < FEW and total * total == total_of_squares * count:
        return None
    mean = total / count
    variance = (total_of_squares - total * mean) / (count - 1)
    half = _z(risk) * sqrt(max(0.0, variance) / count)
    return mean - half, mean + half


def gap_interval(hits: int, trials: int, others: int, other_trials: int, risk: float = RISK) -> tuple[float, float]:
    """For one rate less another, from separate games: Newcombe's, made of the two Wilson intervals."""
    rate, other = hits / trials, others / other_trials
    low, high = wilson_interval(hits, trials, risk)
    other_low, other_high = wilson_interval(others, other_trials, risk)
    return rate - other - hypot(rate - low, other_high - other), rate - other + hypot(high - rate, other - other_low)


def paired_interval(gained: int, lost: int, pairs: int, risk: float = RISK) -> tuple[float, float]:
    """For the change in a rate, from pairs of games: Tango's score interval, which stays honest when few differ."""
    z = _z(risk)

    def plausible(change: float) -> bool:
        b = (2 * pairs - gained + lost) * change - gained - lost
        losing = (sqrt(max(0.0, b * b + 8 * pairs * lost * change * (1 - change))) - b) / (4 * pairs)
        return (gained - lost - pairs * change) ** 2 <= z * z * pairs * (2 * losing + change * (1 - change))

    seen = (gained - lost) / pairs
    return _edge(plausible, seen, -1.0), _edge(plausible, seen, 1.0)


def _edge(holds: Callable[[float], bool], inside: float, outside: float) -> float:
    for _ in range(40):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if holds(middle) else (inside, middle)
    return inside


def _log_choose(n: int, k: int) -> float:
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)


def sign_test(up: int, down: int) -> float:
    """The chance of so uneven a split if either way were as likely. On pairs of games, it is McNemar's exact test."""
    tosses = up + down
    return min(1.0, 2 * sum(exp(_log_choose(tosses, k) - tosses * log(2)) for k in range(min(up, down) + 1)))


def fisher_test(hits: int, trials: int, others: int, other_trials: int) -> float:
    """The chance of so wide a gap between two equal rates, as twice the smaller tail."""
    if hits * other_trials > others * trials:
        return fisher_test(others, other_trials, hits, trials)
    total, whole = hits + others, _log_choose(trials + other_trials, hits + others)
    splits = range(max(0, total - other_trials), hits + 1)
    return min(1.0, 2 * sum(exp(_log_choose(trials, k) + _log_choose(other_trials, total - k) - whole) for k in splits))


def detectable_change(noise: float, pairs: int, risk: float) -> float:
    """The least change in a rate that `sign_test` finds with `POWER`. Above 1, it can find none.

    `noise` is the share of pairs that would differ with no change at all, half of them each way. A change adds to them.
    """
    reach = (_z(risk) + NormalDist().inv_cdf(POWER)) ** 2
    # The root of (net - 1)² = reach * (noisy pairs + net), where the 1 allows for counting in whole games.
    net = 1 + reach / 2 + sqrt(reach * reach / 4 + reach * (1 + noise * pairs))
    return net / pairs


def pairs_to_detect(change: float, noise: float, risk: float) -> int:
    """The inverse of `detectable_change`."""
    return ceil(_edge(lambda pairs: detectable_change(noise, ceil(pairs), risk) <= change, 1e9, 1.0))


def detectable_gap(rate: float, trials: int, risk: float) -> float:
    """Roughly the least gap that `fisher_test` finds with `POWER`, between two sets of games with about this rate."""
    return (_z(risk) + NormalDist().inv_cdf(POWER)) * sqrt(2 * rate * (1 - rate) / trials) + 1 / trials
