"""Comparing two rates: intervals, exact tests, and the least difference that the tests can detect."""

from math import ceil, hypot, sqrt

import numpy as np
from scipy.optimize import brentq
from scipy.special import bdtr, ndtri

from krampus.lab.statistics import RISK, Interval, wilson_interval, z_score

POWER = 0.8  # the chance of noticing an effect that is called detectable

_Z_POWER = float(ndtri(POWER))


def gap_interval(hits: int, trials: int, others: int, other_trials: int, risk: float = RISK) -> Interval:
    """Newcombe's interval for one rate less another, from separate games."""
    rate, other = hits / trials, others / other_trials
    low, high = wilson_interval(hits, trials, risk)
    other_low, other_high = wilson_interval(others, other_trials, risk)
    return rate - other - hypot(rate - low, other_high - other), rate - other + hypot(high - rate, other - other_low)


def paired_interval(gained: int, lost: int, pairs: int, risk: float = RISK) -> Interval:
    """Tango's score interval for the change in a rate, from pairs of games. It keeps its coverage when few differ."""
    z, seen = z_score(risk), (gained - lost) / pairs

    def slack(change: float) -> float:
        b = (2 * pairs - gained + lost) * change - gained - lost
        losing = (sqrt(max(0.0, b * b + 8 * pairs * lost * change * (1 - change))) - b) / (4 * pairs)
        return z * z * pairs * (2 * losing + change * (1 - change)) - (gained - lost - pairs * change) ** 2

    # The search starts just beside the change that was seen, where the slack can be 0 too.
    low, high = (end if seen == end else brentq(slack, seen + end * 1e-3 / pairs, end) for end in (-1.0, 1.0))
    return low, high


def sign_test(up: int, down: int) -> float:
    """The chance of so uneven a split if either way were as likely. On pairs of games, it is McNemar's exact test."""
    return min(1.0, 2 * float(bdtr(min(up, down), up + down, 0.5))) if up + down else 1.0


def fisher_test(hits: int, trials: int, others: int, other_trials: int) -> float:
    """The chance of so wide a gap between two equal rates, as twice the smaller tail."""
    from scipy.stats import fisher_exact  # slow to load, and seldom needed

    table = np.array([[hits, trials - hits], [others, other_trials - others]])
    return min(1.0, 2 * float(min(fisher_exact(table, "less").pvalue, fisher_exact(table, "greater").pvalue)))


def detectable_change(noise: float, pairs: int, risk: float) -> float:
    """The least change in a rate that `sign_test` finds with `POWER`. Above 1, it can find none.

    `noise` is the share of pairs that would differ with no change at all, half of them each way. A change adds to them.
    """
    reach = (z_score(risk) + _Z_POWER) ** 2
    # The root of (net - 1)² = reach * (noisy pairs + net), where the 1 allows for counting in whole games.
    return (1 + reach / 2 + sqrt(reach * reach / 4 + reach * (1 + noise * pairs))) / pairs


def pairs_to_detect(change: float, noise: float, risk: float) -> int:
    """The inverse of `detectable_change`."""
    half = change + (z_score(risk) + _Z_POWER) ** 2 * (noise + change) / 2
    return ceil((half + sqrt(half * half - change * change)) / change**2)
