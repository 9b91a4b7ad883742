"""Intervals cover, tests raise false alarms no more often than they say, and the stated power is real."""

from collections import Counter
from dataclasses import replace
from math import comb

import numpy as np
import pytest

from krampus.lab.balance import significance, words
from krampus.lab.balance.estimates import Rate, gap, paired_mean, paired_rate
from krampus.lab.balance.figures import FALSE_ALARMS, Figures
from krampus.lab.balance.findings import findings
from krampus.lab.balance.jobs import DEALS, MEASURES
from krampus.lab.balance.study import Study
from tests.lab.packs import STANDARD
from tests.scale import scaled

RISK = FALSE_ALARMS / 135


def pairs_drawn(gaining, losing, pairs, samples):
    return np.random.default_rng(1).multinomial(pairs, [gaining, losing, 1 - gaining - losing], samples)[:, :2].tolist()


def change_of(gained, lost, pairs, risk):
    return paired_rate(Counter({1: gained, -1: lost, 0: pairs - gained - lost}), risk)


def test_known_values():
    assert significance.sign_test(1, 9) == pytest.approx(2 * 11 / 1024)
    assert significance.sign_test(0, 0) == significance.sign_test(4, 4) == 1
    assert significance.fisher_test(3, 4, 1, 4) == significance.fisher_test(1, 4, 3, 4) == pytest.approx(34 / 70)
    assert significance.fisher_test(0, 5, 0, 9) == 1
    # With no pair that differs, the score interval is z² / (n + z²) each way.
    assert significance.paired_interval(0, 0, 50) == pytest.approx((-0.07135, 0.07135), abs=1e-5)
    assert significance.paired_interval(50, 0, 50)[1] == 1


@pytest.mark.parametrize(
    ("gaining", "losing", "pairs"), [(0.01, 0.01, 1300), (0.2, 0.0, 300), (0.15, 0.1, 40), (0.002, 0.0, 500)]
)
def test_paired_intervals_cover(gaining, losing, pairs):
    samples = pairs_drawn(gaining, losing, pairs, scaled(1000, 20_000))
    intervals = [significance.paired_interval(gained, lost, pairs) for gained, lost in samples]
    covered = sum(low <= gaining - losing <= high for low, high in intervals) / len(samples)
    assert covered > 0.93
    assert covered < 0.975 or gaining * pairs < 5  # not by being wide


@pytest.mark.parametrize(("chances", "pairs"), [((0.1, 0.2, 0.6, 0.08, 0.02), 40), ((0.01, 0.01, 0.98, 0, 0), 60)])
def test_the_interval_of_a_mean_change_covers_even_when_few_pairs_differ(chances, pairs):
    values, samples = range(-2, 3), np.random.default_rng(1).multinomial(pairs, chances, scaled(500, 20_000)).tolist()
    intervals = [paired_mean(Counter(dict(zip(values, counts, strict=True))), RISK).interval for counts in samples]
    assert sum(low <= np.dot(values, chances) <= high for low, high in intervals) > 0.93 * len(samples)


@pytest.mark.parametrize(("rate", "other"), [(0.6, 0.6), (0.95, 0.3), (0.02, 0.1)])
def test_gap_intervals_cover(rate, other):
    def chance(hits, trials, p):
        return comb(trials, hits) * p**hits * (1 - p) ** (trials - hits)

    intervals = {(a, b): significance.gap_interval(a, 30, b, 60) for a in range(31) for b in range(61)}
    inside = [(a, b) for (a, b), (low, high) in intervals.items() if low <= rate - other <= high]
    assert 0.93 < sum(chance(a, 30, rate) * chance(b, 60, other) for a, b in inside) < 0.99


@pytest.mark.parametrize("differing", [1, 5, 12, 13, 40, 200])
def test_an_even_split_is_called_clear_no_more_often_than_the_risk(differing):
    """Exactly, and even when every pair differs, where an interval alone would be too bold."""
    alarms = [up for up in range(differing + 1) if change_of(up, differing - up, differing, RISK).clear]
    assert sum(comb(differing, up) for up in alarms) / 2**differing <= RISK
    assert bool(alarms) == (differing >= 13)


def test_one_lucky_cell_is_no_gap():
    assert not gap(Rate(4, 4), Rate(0, 4), RISK).clear
    assert gap(Rate(40, 40), Rate(10, 40), RISK).clear


@pytest.mark.parametrize(("noise", "pairs"), [(0.0, 100), (0.02, 1300), (0.15, 1300), (0.3, 200)])
def test_a_detectable_effect_is_found_four_times_in_five_and_half_of_it_is_not(noise, pairs):
    def found(effect):
        samples = pairs_drawn(noise / 2 + effect, noise / 2, pairs, scaled(300, 5000))
        return sum(significance.sign_test(gained, lost) < RISK for gained, lost in samples) / len(samples)

    effect = significance.detectable_change(noise, pairs, RISK)
    assert found(effect) >= significance.POWER - 0.04
    assert found(effect / 2) < 0.5
    assert significance.pairs_to_detect(effect, noise, RISK) == pytest.approx(pairs, abs=1)


def null_study(seed):
    """Tallies of a pack in which nothing matters: each cell has one rate, and pairs differ as often each way."""
    study = Study(STANDARD, replace(STANDARD, prowler="imp"), games=300)
    rng = np.random.default_rng(seed)
    measures = {
        "cards": [f"{card} {name}" for card in study.subjects[study.leading] for name in (*MEASURES, "game")],
        "lists": [f"list {card.id}" for card in study.pack.lists],
        "cell": [],
    }
    for series, tally in study.tallies.items():
        wins = int(rng.binomial(300, 0.6))
        tally.update({DEALS: 300, ("ending", 0): wins, ("ending", 1): 300 - wins})
        tally.update({("rounds", 14): 300, ("other rounds", 14): 300})
        for measure in [*measures[series.kind], "more wins", "more rounds", "more captures"]:
            counts = rng.multinomial(300, [0.1, 0.8, 0.1]).tolist()
            tally.update({(measure, value): count for value, count in zip((-1, 0, 1), counts, strict=True)})
    study.tallies[study.leading].update({(f"{card} changed", 1): 300 for card in study.subjects[study.leading]})
    return study


def test_pure_noise_gives_a_finding_in_under_one_report_in_twenty():
    reports, alarms, misses = scaled(60, 1000), 0, 0
    for seed in range(reports):
        study = null_study(seed)
        figures = Figures(study)
        verdicts = {each.verdict for each in figures.judged}
        alarms += any(finding.clear for finding in findings(figures)) or verdicts != {"unclear"}
        misses += any(each.wins.interval[0] * each.wins.interval[1] > 0 for each in figures.judged)
    assert alarms <= reports * FALSE_ALARMS
    assert misses > 0.8 * reports  # uncorrected, nearly every one of them would have blamed a card


def test_figures_are_not_rounded_into_nothing_or_everything():
    assert [words.percent(share) for share in (0, 0.0001, 0.5, 0.9999, 1)] == ["0%", "0.1%", "50%", "99.9%", "100%"]
    assert [words.points(share) for share in (-0.0001, 0.012)] == ["0.0", "+1.2"]
