"""The search, against made-up games whose true win rate is known."""

from dataclasses import replace
from math import exp
from pathlib import Path
from random import Random

import pytest

from krampus.lab.tune.decks import DECKS, Cell, changes, decks_of, with_decks
from krampus.lab.tune.dials import DIALS, LEAST_ROOM, clock, threats
from krampus.lab.tune.search import Search
from krampus.lab.tune.trials import Tally
from krampus.mall.pack import load_pack, standard_pack
from tests.lab.packs import STANDARD

SAMPLE = load_pack(Path(__file__).parents[1] / "samples" / "pack.toml")
CELL = Cell("normal", 4)
GAMES = 2000


def pace(pack, decks):
    hours = sum(card.hours * copies for card, copies in zip(pack.krampus, decks.krampus, strict=True))
    return hours / sum(decks.krampus)


def chance(log_odds):
    return 1 / (1 + exp(-log_odds))


def searched(pack, truth, seed=0, rounds=lambda decks: 14):
    """What it finds for 65%, and the games that it played."""
    rng = Random(seed)
    luck = [rng.random() for _ in range(GAMES)]
    asking, played = Search(pack, CELL, 0.65, GAMES).run(), 0
    _, decks, numbers = next(asking)
    while True:
        played, rate = played + len(numbers), truth(decks)
        wins = sum(luck[number] < rate for number in numbers)
        try:
            _, decks, numbers = asking.send(Tally(len(numbers), wins, rounds=rounds(decks) * len(numbers)))
        except StopIteration as stop:
            return stop.value, played


def changed(pack, decks):
    return {change.card.id: change.after - change.before for change in changes(pack, decks_of(pack, CELL), decks)}


def with_krampus(*copies, hours=1):
    toll, swarm = SAMPLE.krampus
    cards = (replace(toll, hours=hours), swarm)
    return replace(SAMPLE, krampus=tuple(replace(card, copies=n) for card, n in zip(cards, copies, strict=False)))


@pytest.mark.parametrize("pack", [standard_pack(), SAMPLE], ids=["standard", "sample"])
def test_the_clock_alone_mends_a_wrong_pace_in_few_games(pack):
    start, games = decks_of(pack, CELL), []
    for seed, ideal in enumerate([0.4, 0.6, 0.75, 0.9, 1.1, 1.2, 1.35, 1.5]):

        def truth(decks, ideal=ideal):
            return chance(0.62 - 6 * (pace(pack, decks) / pace(pack, start) / ideal - 1))

        found, played = searched(pack, truth, seed)
        games.append(played)
        assert truth(found.decks) == pytest.approx(0.65, abs=0.04)
        assert (found.decks.encounters, found.decks.items) == (start.encounters, start.items)
    assert sum(games) / len(games) < 2.5 * GAMES


def test_decks_on_target_are_left_alone():
    for seed in range(5):
        assert searched(SAMPLE, lambda _: 0.655, seed) == ((decks_of(SAMPLE, CELL), False), GAMES)


def test_one_wrong_card_is_put_right_and_nothing_else_changes():
    pack = standard_pack()
    ideal = decks_of(pack, CELL)
    spoilt = with_decks(pack, {CELL: ideal.having("krampus", [ideal.krampus[0] + 12, *ideal.krampus[1:]])})
    found, _ = searched(spoilt, lambda decks: chance(0.62 - 6 * (pace(pack, decks) / pace(pack, ideal) - 1)))
    assert changed(spoilt, found.decks) == {"bell": -12}


@pytest.mark.parametrize(
    "pack", [with_krampus(1, 1, hours=11), with_krampus(0, 9), with_krampus(5, 0), with_krampus(99, 99)]
)
def test_unusual_clocks_are_tuned(pack):
    def truth(decks):
        return chance(0.62 - 6 * (pace(pack, decks) / 0.3 - 1))

    found, _ = searched(pack, truth)
    assert truth(found.decks) == pytest.approx(0.65, abs=0.04)
    assert set(changed(pack, found.decks)) <= {"toll", "swarm"}


def by_encounters(decks):
    return 0.62 - 12 * (decks.encounters[1] / sum(decks.encounters) - 0.2)


def test_when_the_clock_makes_no_difference_only_the_encounters_change():
    found, _ = searched(SAMPLE, lambda decks: chance(by_encounters(decks)))
    assert chance(by_encounters(found.decks)) == pytest.approx(0.65, abs=0.04)
    assert set(changed(SAMPLE, found.decks)) <= {"stragglers", "barricade"}


def test_the_clock_is_not_slowed_to_a_crawl_when_the_encounters_will_do():
    def rounds(decks):
        return round(11 / pace(SAMPLE, decks))

    def truth(decks):
        return chance(by_encounters(decks) + (rounds(decks) - 20) / 20)

    found, _ = searched(SAMPLE, truth, rounds=rounds)
    assert truth(found.decks) == pytest.approx(0.65, abs=0.04)
    assert rounds(found.decks) <= 30


def test_dials_that_each_fall_short_are_turned_together():
    def truth(decks):
        by_clock = min(0.35, 0.6 - pace(SAMPLE, decks))
        return max(0, by_clock + min(0.35, 1.2 * (0.45 - decks.encounters[1] / sum(decks.encounters))))

    found, _ = searched(SAMPLE, truth)
    assert truth(found.decks) == pytest.approx(0.65, abs=0.04)
    assert found.decks.items == decks_of(SAMPLE, CELL).items


@pytest.mark.parametrize("rate", [0, 0.3, 1])
def test_out_of_reach_nothing_changes_that_does_not_help(rate):
    assert searched(SAMPLE, lambda _: rate)[0] == (decks_of(SAMPLE, CELL), True)


def test_out_of_reach_it_goes_as_far_as_helps():
    found, _ = searched(SAMPLE, lambda decks: min(0.4, 2 * (0.6 - pace(SAMPLE, decks))))
    assert found.out_of_reach
    assert 0.2 < pace(SAMPLE, found.decks) <= 0.42


@pytest.mark.parametrize("make", DIALS)
@pytest.mark.parametrize("pack", [standard_pack(), SAMPLE, with_krampus(98, 1)], ids=["standard", "sample", "full"])
def test_no_setting_drops_a_card_or_brings_back_one_or_balloons_a_deck(pack, make):
    start = decks_of(pack, Cell("normal", 2))
    dial = make(pack, start)
    assert dial.settings[0].decks() == start
    for setting in [*dial.settings[::23], dial.turned(True), dial.turned(False)]:
        decks = setting.decks()
        for deck in DECKS:
            old, new = start.of(deck), decks.of(deck)
            assert [count > 0 for count in new] == [count > 0 for count in old]
            assert max(new) <= 99
            assert sum(new) <= sum(old) + max(sum(old), LEAST_ROOM)
        assert setting.cost == sum(abs(change.after - change.before) for change in changes(pack, start, decks))


def test_the_clock_changes_the_pace_and_the_threats_do_not():
    pack = STANDARD
    start = decks_of(pack, CELL)
    slow, fast = (pace(pack, clock(pack, start).turned(harder).decks()) for harder in (False, True))
    assert slow < pace(pack, start) / 2 and fast > pace(pack, start) * 2
    swapped = threats(pack, start).turned(harder=True).decks()
    assert swapped != start and pace(pack, swapped) == pace(pack, start)
