from itertools import product

import pytest

from krampus.mall.state import LOBBY, PORTAL
from tests.mall.scenes import ENTRY_DICE, MONSTERS, Scene, fight


def test_m16_a_monster_attacks_every_player_across_from_it_and_nobody_else():
    scene = fight("troll", players=5).put(1, 1, 2).put(2, 1, 1).put(3, 2, 1)
    assert scene.attacks() == [(1, 1, 0), (1, 1, 2)]


def test_m16_with_nobody_to_attack_it_does_nothing():
    scene = fight("troll", None, "demon", space=2).stock(2, "demon")
    assert scene.attacks() == []
    assert scene.next_round().monsters(1) == ["troll", None, "demon", None]


def test_m16_monsters_attack_with_or_without_an_encounter():
    assert fight("troll").attacks() == fight("troll", encounter="pair").attacks() == [(1, 1, 0)]


@pytest.mark.parametrize(("spaces", "victim"), [((2, 3), 0), ((3, 2), 1), ((4, 3), 0), ((4, 1), 1)])
def test_m17_the_imp_attacks_the_nearest_space(spaces, victim):
    slot = 4 if spaces == (4, 3) else 2
    scene = fight(*[None] * (slot - 1), "imp", space=spaces[0]).put(1, 1, spaces[1])
    assert scene.attacks() == [(1, slot, victim)]


def test_m17_it_reaches_any_space_and_hits_everyone_there():
    assert fight("imp", players=3, space=4).put(2, 1, 4).attacks() == [(1, 1, 0), (1, 1, 2)]


def test_m17_only_within_its_store():
    assert Scene().stock(1, "imp").put(1, 2, 1).attacks() == []


def test_m17_between_equally_near_spaces_a_d6_is_rolled_for_each_and_the_lowest_is_attacked():
    scene = fight(None, "imp", players=4, space=3).put(1, 1, 1).put(2, 1, 1).put(3, 1, 4).end_turns()
    rolls = list(product(range(1, 7), repeat=2))
    assert scene.urn == tuple(f"{left}-{right}" for left, right in rolls)
    for left, right in rolls:
        rolled = scene.after(f"{left}-{right}")
        if left == right:
            assert rolled.state == scene.state
        else:
            assert rolled.attacks() == ([(1, 2, 1), (1, 2, 2)] if left < right else [(1, 2, 0)])


def test_m17_it_aims_at_whoever_is_left_after_a_capture():
    scene = fight("demon", "imp").edit(0, hp=1).put(1, 1, 4).end_turns().do(1)
    assert scene.attacks() == [(1, 2, 1)]


@pytest.mark.parametrize("monster", MONSTERS)
def test_m18_below_the_monsters_attack_on_a_d10_the_defender_loses_one_hp(monster):
    scene = fight(monster).end_turns()
    assert (len(scene.urn), scene.needed_to_defend()) == (10, MONSTERS[monster][0])
    assert scene.after(1).shopper(0).hp == 2
    assert scene.after(10).state._replace(pending=None) == scene.state._replace(pending=None)


@pytest.mark.parametrize("friends", range(5))
def test_m18_each_other_player_on_the_space_adds_one(friends):
    scene = fight("nightmare", players=6).put(5, 1, 2)
    for seat in range(1, friends + 1):
        scene.put(seat, 1, 1)
    assert scene.needed_to_defend() == 8 - friends


def test_m18_each_player_rolls_for_themselves_with_their_own_items():
    scene = fight("nightmare").put(1, 1, 1).hand(1, "lid").end_turns()
    assert (scene.due, scene.needed_to_defend()) == (("defense", 0), 7)
    assert (scene.do(1).due, scene.needed_to_defend()) == (("defense", 1), 6)
    assert [shopper.hp for shopper in scene.do(10).state.shoppers] == [2, 3]


def test_m18_stores_go_one_to_six_and_slots_one_to_four_with_a_roll_for_each_attacker():
    scene = Scene(4).stock(6, "satyr").stock(2, "imp", None, "troll", "imp").stock(1, None, "satyr", None, "satyr")
    scene.put(0, 6, 1).put(1, 2, 3).put(2, 1, 4).put(3, 1, 2)
    assert scene.attacks() == [(1, 2, 3), (1, 4, 2), (2, 1, 1), (2, 3, 1), (2, 4, 1), (6, 1, 0)]


def test_m18_rolls_against_one_monster_are_simultaneous_but_not_against_the_next():
    scene = fight("nightmare", "imp").edit(0, hp=1).put(1, 1, 1).end_turns().do(1)
    assert (scene.shopper(0).place, scene.needed_to_defend()) == (PORTAL, 7)
    assert scene.do(10).needed_to_defend() == 4


def test_m19_the_third_lost_hp_sends_a_player_through_the_portal_and_damage_lasts():
    scene = fight("demon")
    for hp in (2, 1):
        scene.end_turns().do(1).next_round()
        assert (scene.shopper(0).hp, scene.where(0)) == (hp, (1, 1))
    assert not scene.game.marks(scene.state)["capture"]
    assert scene.end_turns().do(1).shopper(0).place == PORTAL
    assert scene.game.marks(scene.state)["capture"]
    assert scene.next_round().legal("rescue") == {"rescue:0"}


def test_m19_resting_in_the_lobby_heals_nothing():
    assert Scene().edit(0, hp=1).next_round().shopper(0).hp == 1


def test_m19_captives_keep_what_they_own():
    scene = fight("demon").edit(0, hp=1, virtue=5, needs=(2,)).hand(0, "club", "watch").end_turns().do(1)
    scene.next_round().do("rescue:0", 6)
    assert (scene.shopper(0).virtue, scene.shopper(0).needs, scene.held(0)) == (5, (2,), ["club", "watch"])


def test_m19_captives_take_no_turn_and_are_not_attacked():
    scene = fight("demon", "imp", players=3).edit(0, hp=1).end_turns().do(1)
    assert scene.attacks() == []
    assert [scene.next_round().to_act, scene.do("end").to_act, scene.do("end").due] == [1, 2, ("prowler", None)]


def test_m19_captives_collect_no_gift_from_the_store_they_fell_in():
    scene = fight("demon", encounter="lone").edit(0, hp=1).put(1, 1, 2, needs=(1, 2)).end_turns().do(1).next_round()
    scene.do("space:1", "attack:1", 10)
    assert (scene.shopper(0).needs, scene.shopper(1).needs, scene.due) == ((1, 2, 4), (2,), None)


def test_m19_captives_give_no_support_trade_nothing_and_their_items_sleep():
    scene = Scene(3).set(hour=8).capture(1).capture(2).hand(0, "lid").hand(1, "watch", "socks")
    assert (scene.needed_to_rescue(1), scene.needed_to_enter(1)) == (5, 5)
    assert scene.legal("give") | scene.legal("play") == set()
    assert scene.next_round("tick", "calm").state.hour == 9


@pytest.mark.parametrize("hour", range(1, 12))
def test_m20_a_rescue_is_a_d6_at_or_above_the_entry_die(hour):
    scene = Scene().set(hour=hour).capture(1)
    assert (scene.after("rescue:1").urn, scene.needed_to_rescue(1)) == (tuple("123456"), ENTRY_DICE[hour - 1])


def test_m20_each_other_player_in_the_lobby_adds_one():
    assert Scene(5).set(hour=10).capture(1).put(2, 1, 1).needed_to_rescue(1) == 4


def test_m20_no_item_and_no_door_changes_a_rescue():
    scene = Scene().set(hour=6).capture(1).hand(0, "club", "socks", "key").stock(1, "satyr", encounter="barred")
    assert scene.do("play:key").needed_to_rescue(1) == 4


def test_m20_a_rescuer_is_in_the_lobby_even_if_just_arrived_or_just_turned_away():
    scene = fight().capture(1)
    assert scene.legal("rescue") == set()
    assert scene.do("leave").legal("rescue") == {"rescue:1"}
    assert Scene().capture(1).do("enter:1", 1).legal("rescue") == {"rescue:1"}


@pytest.mark.parametrize("face", [1, 6])
def test_m20_it_spends_the_attack(face):
    scene = Scene(3).capture(1).capture(2).hand(0, "coffee", "cart").do("rescue:1", face)
    assert scene.legal() - scene.legal("give") == {"end"}


def test_m20_one_captive_of_their_choice_comes_to_the_lobby_with_three_hp():
    scene = Scene(4).capture(1).capture(2)
    assert scene.legal("rescue") == {"rescue:1", "rescue:2"}
    scene.do("rescue:2", 6)
    assert (scene.shopper(2).place, scene.shopper(2).hp, scene.shopper(1).place) == (LOBBY, 3, PORTAL)


def test_m20_the_rescued_take_their_turn_only_if_it_is_still_to_come():
    scene = Scene(3).do("end").capture(0).capture(2)
    assert scene.after("rescue:2", 6, "end").to_act == 2
    assert scene.after("rescue:0", 6, "end").due == ("prowler", None)


@pytest.mark.parametrize("face", range(1, 7))
def test_m21_the_phase_ends_with_a_d6_that_brings_a_satyr_to_that_store(face):
    scene = Scene().end_turns()
    assert scene.urn == tuple("123456")
    scene.do(face)
    assert [scene.monsters(store) for store in range(1, 7)] == [
        ["satyr" if store == face else None, None, None, None] for store in range(1, 7)
    ]
    assert scene.encounter(face) is None


def test_m21_it_takes_the_lowest_empty_slot_and_does_not_attack_at_once():
    scene = fight("troll", None, "demon", space=2).to_krampus(prowler=1)
    assert (scene.monsters(1), scene.due) == (["troll", "satyr", "demon", None], ("krampus", None))


def test_m21_a_full_store_gets_none_from_the_die_or_from_a_card():
    scene = Scene().stock(1, *["imp"] * 4).stock(3, "imp", None, None, "imp").to_krampus(prowler=1).do("brood")
    assert (scene.monsters(1), scene.monsters(3)) == (["imp"] * 4, ["imp", "troll", None, "imp"])


def test_m21_monster_cards_never_run_out():
    scene = Scene()
    for store in [*range(1, 7)] * 4:
        scene.to_krampus(prowler=store).do("calm", "calm").set(krampus=scene.game.initial_state().krampus)
    assert [scene.monsters(store) for store in range(1, 7)] == [["satyr"] * 4] * 6
