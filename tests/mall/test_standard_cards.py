"""Each card of the standard pack, played through the rules. Figures that tuning may change are read from the pack."""

from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from krampus.art import drawings
from krampus.mall.cards import DIFFICULTIES, PLAYER_COUNTS, Encounter, HouseRules, KrampusCard, Part
from krampus.mall.effects import expansions
from krampus.mall.game import Mall
from krampus.mall.pack import standard_pack
from krampus.mall.state import PORTAL, Deck
from tests.mall.scenes import Scene, fight

PACK = standard_pack()
STORES = range(1, 7)
TABLE = {
    "satyr": ("Dark Satyr", "Lesser Demon", 3, 3, 1),
    "imp": ("Winged Imp", "Ranged Demon", 4, 4, 1),
    "winter-troll": ("Winter Troll", "Brute Demon", 5, 4, 2),
    "stone-troll": ("Stone Troll", "Armor Demon", 4, 5, 2),
    "chain-demon": ("Chain Demon", "High Demon", 6, 6, 3),
    "nightmare": ("Christmas Nightmare", "Slither Demon", 8, 8, 4),
}
EFFECTS = {  # and whether it lasts
    "candy-cane": ("attack", True),
    "yule-log": ("attack", True),
    "fruitcake": ("attack", False),
    "pot-lid": ("defense", True),
    "pillow": ("defense", True),
    "paper-tube": ("reach", True),
    "slingshot": ("reach", True),
    "espresso": ("second_attack", False),
    "nutcracker": ("second_attack", True),
    "pocket-watch": ("ward", False),
    "cocoa": ("heal", False),
    "gingerbread": ("heal", True),
    "key": ("sneak", False),
    "slippers": ("stealth", True),
    "lasso": ("summon", False),
    "trolley": ("dash", False),
    "carols": ("lull", False),
    "angel": ("guard", False),
    "fairy-lights": ("weaken", False),
}


def each(cards):
    return pytest.mark.parametrize("card", cards, ids=lambda card: card.id)


def parts_for(card, effect, store):
    return [part for part in card.parts if part.effect == effect and store in (part.stores or STORES)]


def boost(card, figure, store):
    return sum(part.amount for part in parts_for(card, "boost", store) if part.figure == figure)


def with_copies(cards):
    return tuple(replace(card, copies=1) for card in cards)


# One copy of every card, whatever the player count, and a few plain ones to set the stage with.
STAGE = replace(
    PACK,
    encounters=(*with_copies(PACK.encounters), Encounter(id="plain", name="Plain", monsters=("satyr",))),
    items=with_copies(PACK.items),
    krampus=(
        *with_copies(PACK.krampus),
        KrampusCard(id="calm", name="Calm", copies=9, effects=(Part(effect="nothing"),)),
        KrampusCard(id="tick", name="Tick", copies=9, hours=1),
    ),
)


def test_the_monsters_are_those_of_the_rulebook():
    assert {m.id: (m.name, m.kind, m.attack, m.defense, m.virtue) for m in PACK.monsters} == TABLE


def test_m21_the_die_brings_a_dark_satyr():
    assert Scene(pack=PACK).to_krampus(prowler=2).monsters(2) == ["satyr", None, None, None]


def test_every_item_has_its_effect():
    assert {item.id: (item.effect, item.lasting) for item in PACK.items} == EFFECTS


def test_the_pack_has_all_the_content_that_the_game_needs():
    assert len({store.name for store in PACK.stores}) == len({store.gift for store in PACK.stores}) == 6
    assert len(PACK.shoppers) == len(PACK.lists) == 6
    assert all(len(card.gifts) == 3 and all(wish.wronged for wish in card.gifts) for card in PACK.lists)
    assert len(PACK.encounters) >= 24
    assert len({(item.effect, item.lasting, item.amount, item.reach) for item in PACK.items}) >= 14
    assert len({card.parts for card in PACK.krampus}) >= 12
    for cards in (PACK.stores, PACK.shoppers, PACK.lists, PACK.monsters, PACK.encounters, PACK.items, PACK.krampus):
        assert len({card.name for card in cards}) == len({card.flavour for card in cards} - {""}) == len(cards)


def test_the_pack_keeps_to_the_originals_rules():
    assert expansions(PACK) == [] and PACK.house_rules == HouseRules()
    assert not any(card.effects for card in (*PACK.monsters, *PACK.shoppers))
    for card in PACK.krampus:
        effects = {part.effect for part in card.parts}
        assert effects == {"hours"} or effects <= {"spawn", "boost", "hunt"}


@each(PACK.krampus)
def test_no_card_adds_more_than_2_to_a_monsters_attack_or_defense(card):
    assert max(boost(card, figure, store) for figure in ("attack", "defense") for store in STORES) <= 2


def test_no_two_of_krampuss_cards_share_a_drawing():
    assert len({card.art for card in PACK.krampus} & set(drawings())) == len(PACK.krampus)


def test_about_90_cards_serve_every_player_count_and_difficulty():
    cards, settings = (*PACK.encounters, *PACK.items, *PACK.krampus), list(product(PLAYER_COUNTS, DIFFICULTIES))
    assert 80 <= sum(max(card.copies_for(*setting) for setting in settings) for card in cards) <= 100


@pytest.mark.parametrize(("players", "difficulty"), list(product(PLAYER_COUNTS, DIFFICULTIES)))
def test_no_monster_is_rare_or_everywhere(players, difficulty):
    box = Mall(players, difficulty).box
    met = Counter(monster for card in box.encounter_deck for monster in box.encounters[card].monsters)
    assert all(0.03 <= met[monster] / met.total() <= 0.35 for monster in TABLE)


def test_every_card_is_in_some_deck_and_midnight_can_always_come():
    starts = [Mall(*table).initial_state() for table in product(PLAYER_COUNTS, DIFFICULTIES)]
    for deck in ("encounters", "items", "krampus"):
        dealt = {card for state in starts for card in getattr(state, deck).cards}
        assert dealt == {card.id for card in getattr(PACK, deck)}
    clock_cards = {card.id for card in PACK.krampus if card.hours}
    assert all(clock_cards & set(state.krampus.cards) for state in starts)


@pytest.mark.parametrize("hour", range(1, 12))
def test_entry_die(hour):
    assert Scene(pack=PACK).set(hour=hour).needed_to_enter(1) == PACK.entry_dice[hour - 1]


@each(PACK.monsters)
def test_monster(card):
    *_, attack, defense, virtue = TABLE[card.id]
    scene = fight(card.id, pack=PACK)
    assert (scene.needed_to_defend(), scene.needed_to_hit(1)) == (attack, defense)
    assert scene.after("attack:1", 10).shopper(0).virtue == virtue
    assert scene.do("space:4").attacks() == ([(1, 1, 0)] if card.id == "imp" else [])


@each(PACK.lists)
def test_list(card):
    scene = Scene(pack=replace(STAGE, lists=(card, *(other for other in PACK.lists if other != card))))
    scene.edit(1, needs=())
    for wish in card.gifts:
        assert scene.outcome is None
        scene.set(encounters=Deck(("plain",))).stock(wish.store)
        scene.do(
            f"enter:{wish.store}", *[6][: scene.needed_to_enter(wish.store) - 1], "plain", "space:1", "attack:1", 10
        )
        if not scene.outcome:
            scene.next_round().do("leave").next_round()
    assert scene.outcome == ((0, 1), "gifts")


@each(PACK.encounters)
def test_encounter(card):
    scene = Scene(pack=replace(STAGE, entry_dice=(3,) * 11)).do("enter:1", 6, card.id, "space:4")
    assert scene.monsters(1) == [*card.monsters, None, None, None][:4]
    assert scene.after("end").needed_to_enter(1) == max(1, min(6, 3 + card.door))
    scene.edit(0, needs=(1, 2))
    for slot in range(1, len(card.monsters) + 1):
        assert (scene.encounter(1), scene.shopper(0).needs) == (card.id, (1, 2))
        scene.next_round().put(0, 1, slot).do(f"attack:{slot}", 10)
    assert (scene.encounter(1), scene.shopper(0).needs) == (None, (2,))
    assert scene.shopper(0).virtue == sum(TABLE[monster][4] for monster in card.monsters)


@each(PACK.krampus)
def test_krampus_card(card):
    scene = Scene(pack=STAGE).to_krampus().stock(6).do(card.id, "calm")
    assert scene.state.hour == 1 + card.hours
    for store in STORES:
        arrivals = [part.monster for part in parts_for(card, "spawn", store) for at in part.stores if at == store]
        assert [monster for monster in scene.monsters(store) if monster] == arrivals
        duel = scene.after().stock(store, "satyr").put(0, store, 1)
        assert duel.needed_to_defend() == 3 + boost(card, "attack", store)
        assert duel.needed_to_hit(1) == 3 + boost(card, "defense", store)
        assert duel.put(0, store, 4).attacks() == [(store, 1, 0)] * bool(parts_for(card, "hunt", store))
        assert duel.next_round().stock(store, "satyr").attacks() == []


def use_attack(scene, card):
    if not card.lasting:
        assert scene.needed_to_hit(1) == 8
        scene.do(f"play:{card.id}")
    assert scene.needed_to_hit(1) == max(1, 8 - card.amount) < 8
    scene.do("attack:1", 1)


def use_defense(scene, card):
    assert scene.needed_to_defend() == max(1, 8 - card.amount) < 8


def use_reach(scene, card):
    assert scene.legal("attack") == {f"attack:{slot}" for slot in range(1, 2 + card.reach)}
    assert scene.do(f"attack:{1 + card.reach}", 10).monsters(1)[card.reach] is None


def use_second_attack(scene, card):
    assert scene.do("attack:1", 1).legal("attack") == set()
    assert scene.do(f"play:{card.id}").legal("attack") == {f"attack:{slot}" for slot in range(1, 2 + card.reach)}
    assert scene.do("attack:1", 10).monsters(1)[0] is None


def use_ward(scene, card):
    assert scene.do(f"play:{card.id}").next_round("tick", "tick").state.hour == 2


def use_heal(scene, card):
    assert scene.put(1, 1, 2, hp=1).do(f"play:{card.id}:1").shopper(1).hp == min(3, 1 + card.amount) > 1


def use_sneak(scene, card):
    assert scene.do("leave").next_round().set(hour=11).needed_to_enter(1) > 1
    assert scene.do(f"play:{card.id}").needed_to_enter(1) == 1


def use_stealth(scene, card):
    needed = max(1, PACK.entry_dice[-1] - card.amount)
    assert scene.do("leave").next_round().set(hour=11).needed_to_enter(1) == needed < PACK.entry_dice[-1]


def use_summon(scene, card):
    assert scene.do(f"play:{card.id}:1").where(1) == (1, 1)


def use_dash(scene, card):
    assert scene.do("space:2", f"play:{card.id}", "space:4").where(0) == (1, 4)


def use_lull(scene, card):
    assert scene.attacks() == [(1, 1, 0)]
    assert scene.do(f"play:{card.id}").attacks() == []


def use_guard(scene, card):
    assert scene.edit(0, hp=1).end_turns().do(1).shopper(0).place != PORTAL


def use_weaken(scene, card):
    assert scene.put(1, 1, 3).do(f"play:{card.id}", "end").needed_to_hit(3) == max(1, 8 - card.amount) < 8


USES = {name.removeprefix("use_"): use for name, use in dict(globals()).items() if name.startswith("use_")}


@each(PACK.items)
def test_item(card):
    scene = fight(*["nightmare"] * 4, encounter="plain", pack=STAGE).edit(0, virtue=3).do("buy", card.id)
    USES[card.effect](scene, card)
    assert scene.next_round().held(0) == ([card.id] if card.lasting else [])
    assert scene.state.items.discards == (() if card.lasting or card.effect == "ward" else (card.id,))
