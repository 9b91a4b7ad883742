"""Planted cards get the verdicts that they deserve."""

from dataclasses import replace
from fractions import Fraction

import pytest

from krampus.lab.balance.jobs import DEALS, Series
from krampus.lab.balance.study import Study
from krampus.lab.balance.summary import summarise, to_json
from krampus.lab.executor import open_executor
from krampus.mall.cards import STORES, Boost, Encounter, HouseRules, Item, KrampusCard, Part
from krampus.mall.pack import standard_pack
from tests.lab.balance_packs import BELL, CALM, QUICK, headlines, studied, summary_of
from tests.lab.packs import STANDARD
from tests.scale import only_if_full, scaled

DEFENSE = KrampusCard(id="defense", name="Defense", boost=Boost(figure="defense", amount=3, stores=STORES))
REST = KrampusCard(id="rest", name="Rest", effects=(Part(effect="nothing"),))
IMMORTAL = Item(
    id="immortal", name="Immortal", lasting=True, effects=(Part(effect="guard"), Part(effect="defense", amount=10))
)
HOURS = Item(id="hours", name="Hours", effects=(Part(effect="ward"),) * 4)
CURSE = Item(id="curse", name="Curse", effects=(Part(effect="hinder", roll="attack", amount=5),) * 2)
DUD = Item(id="dud", name="Dud", effect="attack", amount=5, kind="Slither Demon")  # no card brings one
MOUSE = replace(QUICK.monsters[0], id="mouse", name="Mouse", attack=1, defense=2)
EASY = Encounter(id="easy", name="Easy", monsters=("mouse",))

# One fight of a few rounds, behind an open door, with an item for every monster that falls.
FIGHT = replace(
    QUICK,
    entry_dice=(1,) * 11,
    house_rules=HouseRules(hp=3, item_price=1, starting_hour=10),
    monsters=(*QUICK.monsters, MOUSE, replace(MOUSE, id="wasp", name="Wasp", attack=6, defense=4, ranged=True)),
    encounters=tuple(Encounter(id=f"fight-{n}", name="Fight", monsters=("wasp",) * 4) for n in range(2)),
    items=tuple(Item(id=f"cane-{n}", name="Cane", effect="attack", amount=1, lasting=True) for n in range(2)),
    krampus=(replace(BELL, copies=2), replace(CALM, copies=1), replace(CALM, id="calmer", copies=1)),
)


def planted(pack, seed, games, players=2, **cards):
    """What is said of some new cards, with no games for the lists or the other settings."""
    new = replace(pack, **{deck: (*getattr(pack, deck), *more) for deck, more in cards.items()})
    study = Study(new, pack, players, games, seed, bots=())
    study.tallies = {series: study.tallies[series] for series in study.subjects}
    study.against = None  # which would play every deal once more
    with open_executor(1) as executor:
        study.size_up(executor)
        study.finish(executor)
    return {card.card.id: card for card in summarise(study).figures.changed}


@pytest.mark.parametrize("seed", range(scaled(1, 20)))
def test_an_item_far_too_strong_one_that_harms_one_that_does_nothing_and_immortality(seed):
    cards = planted(FIGHT, seed, scaled(300, 600), items=(HOURS, CURSE, DUD, IMMORTAL))
    verdicts = {card: judged.verdict for card, judged in cards.items()}
    assert verdicts.pop("immortal") in ("wounds", "works", "strong")
    assert verdicts == {"hours": "strong", "curse": "backfires", "dud": "nothing"}
    assert cards["dud"].per_game["drawn"] > 0.3 and cards["dud"].per_game["used"] == 0
    assert {card.per_game["wounds"] for card in cards.values()} == {0}
    assert cards["immortal"].when_drawn["wounds"].clear and cards["immortal"].when_drawn["wounds"].value < 0


@pytest.mark.parametrize("seed", range(scaled(1, 20)))
def test_more_defense_hurts_the_team_and_a_card_that_only_thins_the_clock_does_nothing(seed):
    cards = planted(replace(FIGHT, items=()), seed, 300, krampus=(DEFENSE, REST))
    assert cards["defense"].verdict in ("works", "strong") and cards["rest"].verdict == "nothing"
    assert cards["defense"].per_game["wounds"] > cards["rest"].per_game["wounds"] == 0
    assert {change.games for change in cards["defense"].when_drawn.values()} == {cards["defense"].changed.games}


@pytest.mark.parametrize("seed", range(scaled(1, 20)))
def test_an_encounter_that_is_no_fight_is_far_weaker_than_the_others(seed):
    pack = replace(FIGHT, items=(), house_rules=HouseRules(starting_hour=11))
    assert planted(pack, seed, 360, encounters=(EASY,))["easy"].verdict == "weak"


def test_monsters_and_shoppers_are_judged():
    hero = replace(QUICK.shoppers[0], effects=(Part(effect="attack", amount=9), Part(effect="second_attack", reach=3)))
    idler = replace(QUICK.shoppers[1], effects=(Part(effect="attack", amount=5, kind=DUD.kind),))
    monsters = tuple(replace(card, defense=13) if card.id == "stone-troll" else card for card in QUICK.monsters)
    old = replace(QUICK, entry_dice=FIGHT.entry_dice, house_rules=HouseRules(starting_hour=11), items=())
    new = replace(old, shoppers=(hero, idler, *QUICK.shoppers[2:]), monsters=monsters)
    said = to_json(summary_of(new, old, games=150, bots=()))["verdicts"]
    verdicts = {(card["id"], card["status"]): card["verdict"] for card in said}
    assert verdicts[hero.id, "changed"] == "works" and verdicts[idler.id, "changed"] == "nothing"
    assert verdicts["stone-troll", "changed"] in ("works", "strong") and verdicts["nightmare", None] == "rare"


def test_against_spends_its_games_on_the_cards_that_changed_and_leads_with_them():
    old = replace(QUICK, krampus=(*QUICK.krampus, REST))
    new = replace(QUICK, krampus=(replace(BELL, hours=2), replace(CALM, name="Renamed"), DEFENSE))
    summary = summary_of(new, old, games=36, bots=())
    games = {(card.card.id, card.status): card.deals for card in summary.figures.judged}
    changed = [("bell", "changed"), ("defense", "new"), ("bell", "before"), ("rest", "removed")]
    assert [games.pop(card) for card in changed] == [36] * 4 and set(games.values()) == {6}
    assert sorted(line.split(":")[0] for line in headlines(summary)[:3]) == ["Changed", "New", "Removed"]


def test_lists_keep_their_games_only_if_they_changed_too():
    new = replace(QUICK, krampus=(*QUICK.krampus, REST))
    shares = [Study(replace(new, lists=it.lists), QUICK, 2).share(Series("lists", 2)) for it in (QUICK, STANDARD)]
    assert shares == [Fraction(1, 24), Fraction(1, 4)]


def test_the_games_that_only_the_json_needs_change_no_other_figure(monkeypatch):
    monkeypatch.setattr("krampus.lab.balance.study._BUDGET", 10_000)
    plain, more = (studied(QUICK, games=None, bots=(), for_json=flag) for flag in (False, True))
    assert 12 < plain.games == more.games == more.tallies[more.leading][DEALS]
    plain, more = (to_json(summarise(study)) for study in (plain, more))
    assert (plain["findings"], plain["verdicts"]) == (more["findings"], more["verdicts"])
    assert more["lineups"] and more["cards"][0]["effect"]["games"] == -(-more["games"] // 4)


@only_if_full
def test_in_the_standard_pack_more_defense_hurts_the_team_and_immortality_protects_it():
    """Taken out, the first seemed to help, as it thins the clock. The second wins few games, as the clock decides."""
    cards = planted(standard_pack(), 0, 1200, 4, items=(IMMORTAL,), krampus=(DEFENSE,))
    assert cards["defense"].verdict in ("works", "strong") and cards["immortal"].verdict in ("wounds", "works")
