"""The search, against made-up games whose true win rate is known."""

from dataclasses import replace
from math import exp
from pathlib import Path
from random import Random

import pytest

from krampus.lab.tune.decks import DECKS, Cell, changes, decks_of, with_decks
from krampus.lab.tune.dials import DIALS, LEAST_ROOM, DialMove, clock, turn_all
from krampus.lab.tune.search import Search
from krampus.lab.tune.trials import Tally
from krampus.mall.cards import Item, KrampusCard, Part
from krampus.mall.pack import load_pack, standard_pack
from tests.lab.packs import STANDARD

SAMPLE = load_pack(Path(__file__).parents[1] / "samples" / "pack.toml")
CELL = Cell("normal", 4)
GAMES = 2000
REST = KrampusCard(id="rest", name="Rest", effects=(Part(effect="nothing"),), copies=4)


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


@pytest.mark.parametrize("pack", [standard_pack(), with_krampus(14, 12)], ids=["standard", "sample"])
def test_the_clock_alone_mends_a_wrong_pace_in_few_games(pack):
    pack = replace(pack, krampus=(*pack.krampus, REST))  # which makes the clock's steps fine
    start, games = decks_of(pack, CELL), []
    for seed, ideal in enumerate([0.5, 0.6, 0.75, 0.9, 1.1, 1.2, 1.35, 1.5]):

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


def by_pace(pack):
    return lambda decks: chance(0.62 - 6 * (pace(pack, decks) / 0.3 - 1))


@pytest.mark.parametrize(
    "pack", [with_krampus(1, 1, hours=11), with_krampus(0, 9), with_krampus(5, 0), with_krampus(99, 99)]
)
def test_unusual_clocks_are_tuned(pack):
    pack = replace(pack, krampus=(*pack.krampus, REST))
    found, _ = searched(pack, by_pace(pack))
    assert by_pace(pack)(found.decks) == pytest.approx(0.65, abs=0.04)
    assert set(changed(pack, found.decks)) <= {"toll", "rest"}


def test_a_clock_that_only_more_threats_could_slow_is_out_of_reach():
    pack = with_krampus(1, 1, hours=11)
    assert searched(pack, by_pace(pack))[0] == (decks_of(pack, CELL), True)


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


@pytest.mark.parametrize("harder", [False, True])
@pytest.mark.parametrize("make", DIALS)
@pytest.mark.parametrize("pack", [standard_pack(), SAMPLE, with_krampus(98, 1)], ids=["standard", "sample", "full"])
def test_no_setting_drops_a_card_or_brings_back_one_or_balloons_a_deck_or_thins_one(pack, make, harder):
    start = decks_of(pack, Cell("normal", 2))
    dial = make(pack, start, harder)
    assert dial.settings[0].decks() == start
    for setting in dial.settings:
        decks = setting.decks()
        for deck in DECKS:
            old, new = start.of(deck), decks.of(deck)
            assert [count > 0 for count in new] == [count > 0 for count in old]
            assert max(new) <= 99
            assert sum(new) <= sum(old) + max(sum(old), LEAST_ROOM)
        assert setting.cost == sum(abs(change.after - change.before) for change in changes(pack, start, decks))
        assert_no_thinning(changes(pack, start, decks), harder)


def assert_no_thinning(changed, harder):
    """In these packs every item helps, and every other card is a threat."""
    for change in changed:
        assert (change.after > change.before) == (harder != (change.deck == "items")), change


@pytest.mark.parametrize("pack", [standard_pack(), SAMPLE], ids=["standard", "sample"])
@pytest.mark.parametrize("start_odds", [-6, -2, -0.4, 1.3, 3, 6])
def test_no_search_ends_with_a_change_that_points_the_other_way(pack, start_odds):
    """Here thinning would work in every deck, and the clock's steps are too coarse to do without the rest."""
    start, ward = decks_of(pack, CELL), [item.effect for item in pack.items].index("ward")

    def truth(decks):
        tough = decks.encounters[-1] / sum(decks.encounters) - start.encounters[-1] / sum(start.encounters)
        good = decks.items[ward] / sum(decks.items) - start.items[ward] / sum(start.items)
        return chance(start_odds - 12 * (pace(pack, decks) / pace(pack, start) - 1) - 4 * tough + 8 * good)

    found, _ = searched(pack, truth)
    assert found.decks != start and (pack is SAMPLE or truth(found.decks) == pytest.approx(0.65, abs=0.04))
    assert_no_thinning(changes(pack, start, found.decks), harder=start_odds > 0.62)


def test_a_cursed_item_is_a_threat_and_a_card_that_does_nothing_is_none():
    curse = Item(id="curse", name="Curse", effect="hinder", roll="attack", amount=2, copies=3)
    pack = replace(SAMPLE, items=(*SAMPLE.items, curse), krampus=(*SAMPLE.krampus, REST))
    for harder in (False, True):
        turned = changed(pack, turn_all(pack, decks_of(pack, CELL), list(map(DialMove, DIALS)), harder).decks())
        assert (turned["curse"] > 0, turned["rest"] < 0) == (harder, harder)


def test_the_clock_changes_the_pace_both_ways():
    start = decks_of(STANDARD, CELL)
    slow, fast = (pace(STANDARD, clock(STANDARD, start, harder).turned().decks()) for harder in (False, True))
    assert slow < pace(STANDARD, start) / 2 and fast > pace(STANDARD, start) * 1.5
