import pytest

from krampus.mall.state import PORTAL
from tests.mall.scenes import ITEMS, Scene, fight

ROW = ("satyr",) * 4


def test_m15_attack_boosts_add_up():
    scene = fight("nightmare").hand(0, "club", "club", "brick", "brick")
    assert scene.needed_to_hit(1) == 7
    assert scene.do("play:brick").needed_to_hit(1) == 4
    assert scene.do("play:brick").needed_to_hit(1) == 1


def test_m15_defence_boosts_add_up_and_work_against_every_attacker():
    scene = fight("nightmare", "imp").hand(0, "lid", "lid", "club").end_turns()
    assert scene.needed_to_defend() == 6
    assert scene.do(10).needed_to_defend() == 2
    assert scene.next_round().needed_to_hit(1) == 8


def test_m15_a_lasting_boost_works_once_a_round_and_again_in_the_next():
    scene = fight("nightmare").hand(0, "club", "coffee").do("attack:1", 1, "play:coffee")
    assert scene.needed_to_hit(1) == 9
    assert scene.next_round().needed_to_hit(1) == 8


@pytest.mark.parametrize(
    ("item", "use"), [("club", ["attack:1", 1]), ("pole", ["attack:2", 1]), ("nurse", ["play:nurse:0"])]
)
def test_m15_once_a_round_whoever_holds_it(item, use):
    def powers(scene):
        return scene.needed_to_hit(1), scene.legal("attack") | scene.legal("play")

    bare = fight("nightmare", "nightmare").edit(0, hp=1).put(1, 1, 1, hp=1)
    unused = bare.after().hand(0, item).do(f"give:{item}:1", "end")
    used = bare.after().hand(0, item).do(*use, f"give:{item}:1", "end")
    assert powers(used) == powers(bare.after("end")) != powers(unused)
    assert powers(used.next_round().do("end")) == powers(unused)


def test_m15_a_single_use_item_is_discarded_and_its_boost_is_for_one_attack():
    scene = fight("nightmare").hand(0, "brick", "coffee").do("play:brick")
    assert (scene.held(0), scene.state.items.discards) == (["coffee"], ("brick",))
    assert scene.do("attack:1", 1, "play:coffee").needed_to_hit(1) == 9


def test_m15_an_unused_boost_does_not_pass_to_the_next_player():
    assert fight("nightmare").put(1, 1, 1).hand(0, "brick").do("play:brick", "end").needed_to_hit(1) == 8


def test_m15_an_item_is_played_only_in_its_holders_turn():
    scene = Scene().hand(1, "watch")
    assert scene.legal("play") == set()
    assert scene.do("end").legal("play") == {"play:watch"}


def test_m15_hands_have_no_limit():
    scene = Scene().edit(0, virtue=6 * len(ITEMS))
    for card in [*ITEMS] * 2:
        scene.do("buy", card)
    assert len(scene.held(0)) == 2 * len(ITEMS)


@pytest.mark.parametrize(("item", "space", "slots"), [("pole", 1, "12"), ("pole", 3, "234"), ("sling", 4, "1234")])
def test_m15_reach_attacks_a_monster_that_is_not_across(item, space, slots):
    scene = fight(*ROW, space=space).hand(0, item)
    assert scene.legal("attack") == {f"attack:{slot}" for slot in slots}
    scene.do("attack:2", 10)
    assert (scene.monsters(1), scene.where(0)) == (["satyr", None, "satyr", "satyr"], (1, space))


def test_m15_single_use_reach_is_played_first_and_spares_a_lasting_one():
    scene = fight(*ROW).hand(0, "dart", "pole")
    assert scene.legal("attack") == {"attack:1", "attack:2"}
    assert scene.do("play:dart").legal("attack") == {"attack:1", "attack:2", "attack:3"}
    assert scene.do("attack:2", 1).shopper(0).items == ("pole",)


def test_m15_only_as_much_reach_is_used_as_is_needed():
    scene = fight(*ROW).hand(0, "pole", "sling")
    assert scene.after("attack:1", 1).shopper(0).resting == ()
    assert scene.after("attack:2", 1).shopper(0).resting == ("pole",)
    assert scene.after("attack:3", 1).shopper(0).resting == ("sling",)


@pytest.mark.parametrize(("face", "attacks"), [(1, {"attack:1", "attack:2"}), (10, {"attack:2"})])
def test_m11_m15_a_second_attack_follows_a_hit_or_a_miss_with_no_move_between(face, attacks):
    scene = fight(*ROW).hand(0, "coffee")
    assert scene.legal("play") == set()
    assert scene.do("attack:1", face, "play:coffee").legal() == {"end", *attacks}


def test_m15_there_is_at_most_one_second_attack():
    scene = fight("demon").hand(0, "coffee", "coffee", "drum").do("attack:1", 1, "play:coffee")
    assert scene.legal("play") == set()
    assert scene.do("attack:1", 1).legal() == {"end"}


@pytest.mark.parametrize(("item", "hp", "healed"), [("soup", 1, 3), ("soup", 2, 3), ("nurse", 1, 2)])
def test_m15_healing_stops_at_full_hp(item, hp, healed):
    assert Scene().edit(1, hp=hp).hand(0, item).do(f"play:{item}:1").shopper(1).hp == healed


def test_m15_healing_is_for_the_hurt_in_the_same_place():
    scene = fight(players=6).hand(0, "soup").edit(0, hp=2).put(1, 1, 4, hp=1).put(2, 1, 1).put(3, 2, 1, hp=1)
    assert scene.edit(4, hp=1).capture(5).legal("play") == {"play:soup:0", "play:soup:1"}


def test_m15_sneaking_enters_one_store_without_a_roll():
    scene = Scene().set(hour=11).hand(0, "key", "key", "cart").do("play:key")
    assert "play:key" not in scene.legal()
    assert scene.do("enter:2").due == ("encounter", 0)
    assert scene.do("lone", "space:1").next_round().do("leave", "play:cart").needed_to_enter(1) == 6


def test_m15_stealth_lowers_the_entry_roll_once_a_round():
    scene = Scene().set(hour=8).hand(0, "socks", "socks", "cart")
    assert scene.needed_to_enter(1) == 3
    assert scene.do("enter:1", 1, "play:cart").needed_to_enter(1) == 5
    assert scene.next_round().needed_to_enter(1) == 3


def test_m15_a_dash_is_one_more_move_before_attacking():
    scene = fight().hand(0, "cart")
    assert scene.legal("play") == set()
    scene.do("leave", "play:cart", "enter:2", 6, "lone", "space:1")
    assert scene.legal() == {"attack:1", "end"}


def test_m15_a_friend_is_pulled_to_the_holders_space_and_keeps_their_turn():
    scene = fight("demon", players=5, encounter="lone").hand(0, "rope").put(2, 2, 3).put(3, 1, 4).capture(4)
    assert scene.legal("play") == {"play:rope:1", "play:rope:2"}
    scene.do("play:rope:1")
    assert (scene.where(1), scene.due, scene.needed_to_hit(1)) == ((1, 1), None, 6)
    assert {"leave", "attack:1"} <= scene.do("end").legal()


def test_m15_a_friend_is_pulled_only_into_an_active_encounter_by_someone_on_a_space():
    assert fight("demon").hand(0, "rope").legal("play") == set()
    assert Scene().put(1, 2, 1).hand(0, "rope").legal("play") == set()
    assert Scene().hand(0, "rope").do("enter:1", 6, "lone").legal("play") == set()


def test_m15_lulled_monsters_of_one_store_sleep_for_one_round():
    scene = fight("demon", "imp").stock(2, "satyr").put(1, 2, 1).hand(0, "song", "song").do("play:song")
    assert scene.legal("play") == set()
    assert scene.attacks() == [(2, 1, 1)]
    assert scene.next_round().attacks() == [(1, 1, 0), (1, 2, 0), (2, 1, 1)]


def test_m15_weakened_monsters_of_one_store_are_easier_for_everyone_for_one_round():
    scene = fight("nightmare", "demon", players=3).stock(2, "demon").put(1, 1, 2).put(2, 2, 1).hand(0, "net", "net")
    assert scene.do("play:net").needed_to_hit(1) == 7
    assert scene.do("play:net", "end").needed_to_hit(2) == 3
    assert scene.do("end").needed_to_hit(1) == 7
    assert scene.next_round().needed_to_hit(1) == 9


def test_m15_a_guard_works_by_itself_and_only_against_the_last_wound():
    scene = fight("demon").hand(0, "angel")
    wounded = scene.after().edit(0, hp=2).end_turns().do(1)
    assert (wounded.shopper(0).hp, wounded.held(0)) == (1, ["angel"])
    saved = scene.edit(0, hp=1).end_turns().do(1)
    assert (saved.where(0), saved.shopper(0).hp, saved.state.items.discards) == ((1, 1), 1, ("angel",))


def test_m15_a_lasting_guard_goes_first_and_works_once_a_round():
    scene = fight("demon", "imp", "imp").edit(0, hp=1).hand(0, "angel", "saint").end_turns()
    assert scene.do(1).held(0) == ["angel", "saint"]
    assert scene.do(1).held(0) == ["saint"]
    assert scene.do(1).shopper(0).place == PORTAL


@pytest.mark.parametrize("hour", [1, 11])
def test_m15_a_ward_cancels_the_next_hours_advance_even_the_one_to_twelve(hour):
    scene = Scene().set(hour=hour).hand(0, "watch").do("play:watch").next_round()
    assert scene.next_round("calm", "tick").state.hour == hour
    assert scene.next_round("tick").state.hour == hour + 1


@pytest.mark.parametrize(("wards", "hour"), [(1, 3), (2, 2)])
def test_m15_each_ward_cancels_one_hour(wards, hour):
    scene = Scene().hand(0, "watch", "watch").do(*["play:watch"] * wards)
    assert scene.next_round("leap", "tick").state.hour == hour


def test_m15_a_ward_leaves_the_game():
    scene = Scene().hand(0, "watch", "watch").do("play:watch", "play:watch").next_round("tick", "tick")
    assert "watch" not in (*scene.held(0), *scene.state.items.cards, *scene.state.items.discards)


def test_m15_an_item_cannot_be_played_where_it_would_do_nothing():
    assert Scene().hand(0, *ITEMS).legal("play") == {"play:key", "play:watch"}
    assert Scene().do("enter:1", 1).hand(0, *ITEMS).legal("play") == {"play:cart", "play:watch"}
    assert Scene().do("enter:1", 6, "pair").hand(0, *ITEMS).legal("play") == {"play:watch"}
    assert fight().hand(0, *ITEMS).legal("play") == {"play:watch"}
    assert fight("satyr").hand(0, *ITEMS).do("attack:1", 10).legal("play") == {"play:watch"}
    assert fight("satyr").hand(0, "dart").legal("play") == set()
    assert fight("demon", "demon").hand(0, "brick", "dart").do("attack:1", 1).legal("play") == set()


def test_m15_no_item_grants_virtue():
    scenes = [
        fight(*ROW, encounter="crowd").edit(0, hp=1).do(*steps).hand(0, *ITEMS.keys() - {"sling"})
        for steps in ([], ["leave"], ["attack:1", 1])
    ]
    played = set()
    for scene in [*scenes, Scene().hand(0, "key")]:
        for action in scene.legal("play"):
            assert {shopper.virtue for shopper in scene.after(action).state.shoppers} == {0}
            played.add(action.split(":")[1])
    assert played == ITEMS.keys() - {"club", "lid", "pole", "sling", "socks", "angel", "saint"}


def test_m15_sneaking_is_spent_on_the_first_door():
    scene = Scene().set(hour=11).hand(0, "key", "cart", "cart").do("play:key", "enter:2", "lone", "space:1")
    assert scene.do("play:cart", "leave", "play:cart").needed_to_enter(1) == 6


def test_m15_items_played_before_a_move_still_count_for_the_attack():
    scene = fight("satyr", None, "satyr", "nightmare").hand(0, "brick", "dart")
    assert scene.do("play:brick", "play:dart", "space:2").needed_to_hit(4) == 6


def test_m15_m19_an_item_that_worked_before_a_capture_is_ready_after_a_rescue():
    scene = fight("nightmare", first=1).edit(0, hp=1).hand(0, "nurse").do("end", "play:nurse:0").edit(0, hp=1)
    scene.end_turns().do(1).next_round().edit(1, hp=2).do("rescue:0", 6, "end")
    assert scene.legal("play") == {"play:nurse:1"}
