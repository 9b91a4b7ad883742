"""Figures with their intervals, made from tallies."""

from collections import Counter
from dataclasses import dataclass
from typing import TypeAlias

from krampus.lab import statistics
from krampus.lab.balance import significance
from krampus.lab.balance.jobs import Tally
from krampus.lab.statistics import Interval

Histogram: TypeAlias = Counter[int]


@dataclass(frozen=True)
class Rate:
    hits: int
    games: int

    @property
    def value(self) -> float:
        return self.hits / self.games

    @property
    def interval(self) -> Interval:
        return statistics.wilson_interval(self.hits, self.games)


@dataclass(frozen=True)
class Mean:
    value: float
    interval: Interval | None
    games: int


@dataclass(frozen=True)
class Contrast:
    """The difference that something makes."""

    value: float
    interval: Interval
    games: int
    # The wider interval that allows for all the report's comparisons. None unless the change stands clear of noise.
    clear: Interval | None = None
    noise: float = 0.0  # the share of pairs that differ in ways that cancel out


def histogram(tally: Tally, measure: str) -> Histogram:
    return Counter({value: count for (name, value), count in sorted(tally.items()) if name == measure})


def _sums(counts: Histogram) -> tuple[int, int, int]:
    return (
        sum(value * n for value, n in counts.items()),
        sum(value**2 * n for value, n in counts.items()),
        counts.total(),
    )


def mean(counts: Histogram) -> Mean:
    total, squares, games = _sums(counts)
    interval = statistics.mean_interval(total, squares, games) if games >= statistics.FEW else None
    return Mean(total / games, interval, games)


def quantile(counts: Histogram, share: float) -> int:
    values, seen = sorted(counts), 0
    for value in values:
        seen += counts[value]
        if seen >= share * counts.total():
            return value
    return values[-1]


def _clear(wide: Interval, chance: float, risk: float) -> Interval | None:
    """The exact test guards against noise. The interval must agree, as it is what a finding quotes."""
    return wide if chance < risk and wide[0] * wide[1] > 0 else None


def paired_rate(tally: Tally, measure: str, pairs: int, risk: float) -> Contrast:
    gained, lost = tally[measure, 1], tally[measure, -1]
    wide = significance.paired_interval(gained, lost, pairs, risk)
    return Contrast(
        (gained - lost) / pairs,
        significance.paired_interval(gained, lost, pairs),
        pairs,
        _clear(wide, significance.sign_test(gained, lost), risk),
        2 * min(gained, lost) / pairs,
    )


def paired_mean(differences: Histogram, risk: float) -> Contrast | None:
    total, squares, pairs = _sums(differences)
    usual, wide = (statistics.mean_interval(total, squares, pairs, each) for each in (statistics.RISK, risk))
    if pairs < statistics.FEW or not (usual and wide):
        return None
    up, down = (sum(n for value, n in differences.items() if value * sign > 0) for sign in (1, -1))
    return Contrast(total / pairs, usual, pairs, _clear(wide, significance.sign_test(up, down), risk))


def gap(rate: Rate, other: Rate, risk: float) -> Contrast:
    """The difference between two rates, from games that share no luck."""
    counts = rate.hits, rate.games, other.hits, other.games
    clear = _clear(significance.gap_interval(*counts, risk), significance.fisher_test(*counts), risk)
    return Contrast(rate.value - other.value, significance.gap_interval(*counts), min(rate.games, other.games), clear)
