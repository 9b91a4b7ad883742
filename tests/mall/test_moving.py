import pytest

from krampus.mall.state import LOBBY, Deck
from tests.mall.scenes import ENTRY_DICE, Scene, fight

SPACES = {"space:1", "space:2", "space:3", "space:4"}


def test_m6_from_the_lobby_a_player_enters_a_store_or_stays():
    assert Scene().legal() == {"end", *(f"enter:{store}" for store in range(1, 7))}


def test_m6_m10_in_a_store_a_player_moves_to_any_other_space_or_to_the_lobby():
    scene = fight(space=1)
    assert scene.legal() == {"space:2", "space:3", "space:4", "leave", "end"}
    assert scene.after("space:4").where(0) == (1, 4)
    assert scene.after("leave").shopper(0).place == LOBBY


@pytest.mark.parametrize("move", ["space:2", "leave"])
def test_m6_there_is_one_move_a_turn(move):
    assert fight().do(move).legal() == {"end"}


def test_m6_entering_is_the_whole_move():
    assert Scene().do("enter:1", 6, "lone", "space:2").legal() == {"end"}


def test_m6_players_may_share_a_space():
    scene = fight().put(1, 1, 3).do("space:3")
    assert scene.where(0) == scene.where(1) == (1, 3)


def test_m6_an_attack_may_follow_the_move_and_both_are_optional():
    scene = fight("satyr", "troll")
    assert {"attack:1", "end"} <= scene.legal()
    assert scene.do("space:2").legal() == {"attack:2", "end"}


@pytest.mark.parametrize("face", [1, 10])
def test_m6_nobody_moves_after_attacking_hit_or_miss(face):
    assert fight("satyr").hand(0, "cart").do("attack:1", face).legal() == {"end"}


@pytest.mark.parametrize("hour", range(1, 12))
def test_m7_entering_takes_a_d6_at_or_above_the_die_of_the_hour(hour):
    assert Scene().set(hour=hour).needed_to_enter(2) == ENTRY_DICE[hour - 1]


def test_m7_the_store_is_named_before_the_roll():
    scene = Scene().do("enter:5")
    assert (scene.due, scene.urn) == (("entry", 0), tuple("123456"))
    assert scene.do(6).shopper(0).place == 5


def test_m7_a_failure_spends_the_move_and_nothing_else():
    before = Scene(3).capture(2)
    failed = before.after("enter:1", 1)
    assert failed.legal() == {"end", "rescue:2"}
    assert failed.state._replace(turn=before.state.turn) == before.state


def test_m7_no_support_bonus_applies():
    scene = Scene(6).set(hour=6).put(1, 1, 1).put(2, 1, 1)
    assert scene.needed_to_enter(1) == 4


@pytest.mark.parametrize(
    ("hour", "card", "needed"), [(3, "barred", 5), (3, "ajar", 2), (8, "barred", 6), (1, "ajar", 1)]
)
def test_m7_cards_may_change_the_number_but_never_past_six(hour, card, needed):
    scene = Scene().set(hour=hour).stock(1, "satyr", encounter=card)
    assert scene.needed_to_enter(1) == needed
    assert scene.needed_to_enter(2) == ENTRY_DICE[hour - 1]


def test_m7_leaving_and_moving_inside_take_no_roll():
    scene = fight().set(hour=11)
    assert scene.after("leave").due is None
    assert scene.after("space:2").due is None


@pytest.mark.parametrize("store", range(1, 7))
def test_m8_entering_draws_from_the_one_deck_and_places_the_monsters_in_order(store):
    scene = Scene().do(f"enter:{store}", 6)
    assert scene.urn == ("ajar", "barred", "crowd", "lone", "lone", "pair", "trio")
    scene.do("trio")
    assert (scene.encounter(store), scene.monsters(store)) == ("trio", ["demon", "troll", "nightmare", None])
    assert "trio" not in scene.do("space:1", "end", f"enter:{store % 6 + 1}", 6).urn


def test_m8_joining_an_active_encounter_draws_nothing():
    scene = Scene().stock(1, None, "demon", encounter="pair").do("enter:1", 6)
    assert (scene.due, scene.encounter(1), scene.monsters(1)) == (None, "pair", [None, "demon", None, None])


def test_m8_a_cleared_store_draws_a_new_one_even_with_players_inside():
    scene = fight("satyr", encounter="lone").do("attack:1", 10, "end", "enter:1", 6)
    assert scene.due == ("encounter", 1)
    assert (scene.do("pair").encounter(1), scene.where(0)) == ("pair", (1, 1))


def test_m8_moving_inside_a_store_draws_nothing():
    assert fight().do("space:2").encounter(1) is None


def test_m8_m23_with_no_encounter_left_to_draw_the_player_still_gets_in():
    scene = Scene().set(encounters=Deck(())).do("enter:1", 6)
    assert (scene.encounter(1), scene.legal()) == (None, SPACES)


@pytest.mark.parametrize(
    ("old", "card", "new"),
    [
        pytest.param("imp imp imp imp", "lone", "satyr imp imp imp", id="full"),
        pytest.param("imp imp imp imp", "trio", "demon troll nightmare imp", id="full-three"),
        pytest.param("- imp - imp", "lone", "satyr imp - imp", id="lowest-empty"),
        pytest.param("imp - imp -", "pair", "imp troll imp demon", id="empty-first"),
        pytest.param("imp imp - imp", "trio", "troll nightmare demon imp", id="left-over"),
        pytest.param("- satyr satyr -", "crowd", "nightmare troll imp demon", id="never-a-newcomer"),
    ],
)
def test_m9_newcomers_fill_empty_slots_then_displace_old_monsters_from_slot_one(old, card, new):
    scene = Scene().stock(1, *(None if name == "-" else name for name in old.split())).do("enter:1", 6, card)
    assert " ".join(name or "-" for name in scene.monsters(1)) == new


def test_m9_replaced_monsters_give_no_virtue():
    scene = Scene().stock(1, *["demon"] * 4).put(1, 1, 1).do("enter:1", 6, "crowd")
    assert [shopper.virtue for shopper in scene.state.shoppers] == [0, 0]


def test_m10_the_entering_player_picks_any_space_after_seeing_the_monsters_and_may_attack():
    scene = Scene().do("enter:1", 6, "pair")
    assert (scene.monsters(1), scene.legal()) == (["troll", "demon", None, None], SPACES)
    assert scene.do("space:2", "attack:2", 10).monsters(1) == ["troll", None, None, None]


def test_m10_monsters_and_the_card_stay_when_everybody_leaves():
    scene = fight("troll", "demon", encounter="pair").do("leave").next_round()
    assert (scene.encounter(1), scene.monsters(1)) == ("pair", ["troll", "demon", None, None])
