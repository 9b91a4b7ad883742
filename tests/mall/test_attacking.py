import pytest

from krampus.mall.state import Deck
from tests.mall.scenes import MONSTERS, fight


def test_m11_only_the_monster_directly_across_can_be_attacked():
    assert fight("satyr", "satyr", "satyr", space=2).legal("attack") == {"attack:2"}
    assert fight("satyr", None, "satyr", space=2).legal("attack") == set()


def test_m11_there_is_one_attack_a_turn_and_a_miss_has_no_effect():
    before = fight("demon", encounter="lone")
    missed = before.after("attack:1", 1)
    assert missed.legal() == {"end"}
    assert missed.state._replace(turn=before.state.turn) == before.state
    assert "attack:1" in missed.next_round().legal()


def test_m11_the_d10_shows_one_to_ten():
    scene = fight("satyr").do("attack:1")
    assert (scene.due, scene.urn) == (("attack", 0), tuple(str(face) for face in range(1, 11)))


@pytest.mark.parametrize("monster", MONSTERS)
def test_m11_at_or_above_its_defense_a_monster_is_defeated_for_its_virtue(monster):
    _, defense, virtue = MONSTERS[monster]
    scene = fight(monster, "satyr").put(1, 1, 2).edit(0, virtue=1)
    assert scene.needed_to_hit(1) == defense
    scene.do("attack:1", 10)
    assert scene.monsters(1) == [None, "satyr", None, None]
    assert [shopper.virtue for shopper in scene.state.shoppers] == [1 + virtue, 0]


@pytest.mark.parametrize("friends", range(6))
def test_m11_each_other_player_on_the_space_adds_one_with_no_cap(friends):
    scene = fight("nightmare", players=6)
    for seat in range(1, friends + 1):
        scene.put(seat, 1, 1)
    assert scene.needed_to_hit(1) == 9 - friends


def test_m11_players_on_other_spaces_or_in_other_stores_add_nothing():
    assert fight("nightmare", players=3).put(1, 1, 2).put(2, 2, 1).needed_to_hit(1) == 9


def test_m11_a_one_can_hit_and_a_ten_can_miss():
    assert fight("satyr", players=4).put(1, 1, 1).put(2, 1, 1).put(3, 1, 1).needed_to_hit(1) == 1
    assert fight("nightmare").set(showing=("armour", "armour")).needed_to_hit(1) is None


def test_m11_the_attackers_items_and_support_add_up_and_a_friends_items_do_not():
    assert fight("nightmare").put(1, 1, 1).hand(0, "club").hand(1, "club").needed_to_hit(1) == 7


def test_m11_with_another_target_support_is_still_counted_on_the_attackers_space():
    scene = fight(None, "nightmare", players=4).hand(0, "pole").put(1, 1, 1).put(2, 1, 2).put(3, 1, 2)
    assert scene.needed_to_hit(2) == 8


def test_m12_the_last_monster_ends_the_encounter_and_its_card_is_discarded():
    scene = fight("troll", "demon", encounter="pair").put(1, 1, 2).do("attack:1", 10)
    assert (scene.encounter(1), scene.shopper(0).needs) == ("pair", (1, 2, 4))
    scene.do("end", "attack:2", 10)
    assert (scene.encounter(1), scene.state.encounters.discards) == (None, ("pair",))


def test_m12_everyone_then_in_the_store_gets_its_gift_and_nobody_else():
    scene = fight("satyr", players=6, encounter="lone").put(3, 1, 4).put(5, 2, 1).edit(1, needs=(1, 5))
    scene.do("attack:1", 10)
    assert [scene.shopper(seat).needs for seat in (0, 3, 5, 1)] == [(2, 4), (4, 5), (1, 3, 6), (1, 5)]
    assert scene.due is None


@pytest.mark.parametrize("store", range(1, 7))
def test_m4_m12_each_store_gives_its_own_gift(store):
    scene = fight().stock(store, "satyr", encounter="lone").put(0, store, 1, needs=(1, 2, 3, 4, 5, 6))
    assert set(scene.do("attack:1", 10).shopper(0).needs) == {1, 2, 3, 4, 5, 6} - {store}


def test_m12_a_gift_that_is_unlisted_or_already_held_is_an_item_instead():
    scene = fight("satyr", encounter="lone").edit(0, needs=(2, 4)).put(1, 1, 3).do("attack:1", 10)
    assert scene.do("club", "lid").due is None
    assert (scene.held(0), scene.held(1), scene.shopper(0).virtue) == (["club"], ["lid"], 1)
    assert scene.to_act == 0


def test_m12_items_are_drawn_in_turn_order_while_any_are_left():
    scene = fight("satyr", players=3, first=2, encounter="lone").edit(0, needs=(2,)).put(1, 1, 2).put(2, 1, 3)
    scene.set(items=Deck(("club",), ("lid",))).do("end", "attack:1", 10)
    assert scene.due == ("item", 2)
    assert scene.do("club").due == ("item", 0)
    assert scene.do("lid").due is None
    assert [scene.held(seat) for seat in range(3)] == [["lid"], [], ["club"]]


def test_m12_spawned_monsters_count():
    scene = fight("satyr", encounter="lone").to_krampus(prowler=1).do("calm", "calm", "attack:1", 10)
    assert (scene.encounter(1), scene.shopper(0).needs) == ("lone", (1, 2, 4))
    scene.next_round().do("space:2", "attack:2", 10)
    assert (scene.encounter(1), scene.shopper(0).needs) == (None, (2, 4))


def test_m12_clearing_a_store_with_no_encounter_gives_virtue_only():
    scene = fight("troll").put(1, 1, 2).do("attack:1", 10)
    assert (scene.shopper(0).virtue, scene.shopper(0).needs, scene.due) == (2, (1, 2, 4), None)
