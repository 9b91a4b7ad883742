"""Figures with their intervals, made from tallies."""

from collections import Counter
from dataclasses import dataclass
from math import sqrt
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
    wide: Interval  # which allows for all the report's comparisons
    clear: bool  # of noise: an exact test says so, and `wide`, which a finding quotes, agrees
    noise: float = 0.0  # the share of pairs that differ in ways that cancel out


def histogram(tally: Tally, measure: str) -> Histogram:
    return Counter(dict(sorted((int(value), count) for (name, value), count in tally.items() if name == measure)))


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


def paired_rate(differences: Histogram, risk: float) -> Contrast | None:
    gained, lost, pairs = differences[1], differences[-1], differences.total()
    if not pairs:
        return None
    usual, wide = (significance.paired_interval(gained, lost, pairs, each) for each in (statistics.RISK, risk))
    clear = wide[0] * wide[1] > 0 and significance.sign_test(gained, lost) < risk
    return Contrast((gained - lost) / pairs, usual, pairs, wide, clear, 2 * min(gained, lost) / pairs)


def paired_mean(differences: Histogram, risk: float) -> Contrast | None:
    total, squares, pairs = _sums(differences)
    if pairs < statistics.FEW:
        return None

    def interval(risk: float) -> Interval:
        """As if z² more pairs had differed by 1, or it would be far too narrow when few do."""
        z = statistics.z_score(risk)
        half = z * sqrt((squares - total * total / pairs + z * z) / (pairs - 1) / pairs)
        return total / pairs - half, total / pairs + half

    up, down = (sum(n for value, n in differences.items() if value * sign > 0) for sign in (1, -1))
    wide = interval(risk)
    clear = wide[0] * wide[1] > 0 and significance.sign_test(up, down) < risk
    return Contrast(total / pairs, interval(statistics.RISK), pairs, wide, clear)


def gap(rate: Rate, other: Rate, risk: float) -> Contrast:
    """The difference between two rates, from games that share no luck."""
    counts = rate.hits, rate.games, other.hits, other.games
    usual, wide = significance.gap_interval(*counts), significance.gap_interval(*counts, risk)
    clear = wide[0] * wide[1] > 0 and significance.fisher_test(*counts) < risk
    return Contrast(rate.value - other.value, usual, min(rate.games, other.games), wide, clear)
