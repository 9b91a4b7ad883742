import pytest

from krampus.core.errors import OptionError
from krampus.mall.birthdays import first_player
from krampus.mall.game import Mall
from krampus.mall.state import LOBBY
from tests.mall.scenes import LISTS, SMALL_PACK, Scene, fight


@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
def test_m1_two_to_six_players_win_or_lose_together(players):
    scene = fight("satyr", players=players, encounter="lone")
    assert scene.game.seats == len(scene.state.shoppers) == players
    for seat in range(players):
        scene.edit(seat, needs=(1,) if seat == 0 else ())
    assert scene.after("attack:1", 10).outcome.winners == tuple(range(players))
    assert scene.set(hour=11).next_round("tick").outcome.winners == ()


@pytest.mark.parametrize("players", [0, 1, 7])
def test_m1_no_other_number_can_play(players):
    with pytest.raises(OptionError, match="2 to 6"):
        Mall(players)


def test_m2_each_has_the_list_they_chose_and_starts_in_the_lobby_at_hour_one():
    game = Mall(3, pack=SMALL_PACK, lists=["e", "a", "c"])
    state = game.initial_state()
    assert [shopper.needs for shopper in state.shoppers] == [LISTS["e"], LISTS["a"], LISTS["c"]]
    assert {shopper.place for shopper in state.shoppers} == {LOBBY}
    assert state.hour == 1
    assert len(set(game.pieces)) == 6


def test_m2_m4_a_list_not_chosen_is_dealt_from_those_left():
    game = Mall(3, pack=SMALL_PACK, lists=[None, "a", None], first=1)
    state = game.initial_state()
    assert game.chance(state) == ("list", 0, tuple("bcdef"))
    state = game.apply(state, "d")
    assert game.chance(state) == ("list", 2, tuple("bcef"))
    state = game.apply(state, "f")
    assert [shopper.needs for shopper in state.shoppers] == [LISTS["d"], LISTS["a"], LISTS["f"]]
    assert game.to_act(state) == 1


@pytest.mark.parametrize(
    ("birthdays", "first"),
    [
        pytest.param([(1, 6), (20, 12), (1, 10)], 1, id="nearest"),
        pytest.param([(24, 12), (25, 12), (26, 12)], 1, id="christmas-day"),
        pytest.param([(15, 12), (2, 1)], 1, id="round-the-new-year"),
        pytest.param([(18, 12), (1, 1)], 0, id="a-tie-before"),
        pytest.param([(1, 1), (18, 12)], 0, id="a-tie-after"),
        pytest.param([(19, 10), (29, 2)], 1, id="leap-day-is-66-away"),
        pytest.param([(20, 10), (1, 3)], 0, id="march-comes-after-leap-day"),
        pytest.param([(1, 3), (20, 10)], 1, id="march-is-67-away"),
        pytest.param([None, (25, 6)], 1, id="missing-ranks-last"),
        pytest.param([None, None, None], 0, id="all-missing"),
    ],
)
def test_m3_the_birthday_nearest_to_christmas_goes_first(birthdays, first):
    assert first_player(birthdays) == first


@pytest.mark.parametrize("birthday", [(30, 2), (0, 1), (1, 13), (10**30, 1)])
def test_m3_a_birthday_is_a_real_day_and_month(birthday):
    with pytest.raises(OptionError, match="not a birthday"):
        first_player([birthday, None])


def test_m3_play_goes_round_in_seat_order_from_the_same_player_each_round():
    scene = Scene(4, first=2)
    for _ in range(2):
        for seat in (2, 3, 0, 1):
            assert scene.to_act == seat
            scene.do("end")
        scene.next_round()


def test_m3_only_the_first_seat_is_stored_and_no_birthday():
    assert Scene(3, first=2).game.options() == {"players": 3, "difficulty": "normal", "lists": [*"abc"], "first": 2}


def test_m4_six_stores_have_four_empty_slots_each_facing_a_space():
    scene = Scene()
    assert scene.legal("enter") == {f"enter:{store}" for store in range(1, 7)}
    assert [scene.monsters(store) for store in range(1, 7)] == [[None] * 4] * 6
    inside = scene.do("enter:3", 6, "crowd")
    for space in (1, 2, 3, 4):
        assert inside.after(f"space:{space}").legal("attack") == {f"attack:{space}"}


def test_m4_players_start_with_three_hp_no_virtue_and_no_items():
    assert {(shopper.hp, shopper.virtue, shopper.items) for shopper in Scene(6).state.shoppers} == {(3, 0, ())}


@pytest.mark.parametrize(
    ("lists", "message"), [(["a", "a"], "cannot both"), (["a", "z"], "no list 'z'"), (["a"], "need 2 lists")]
)
def test_m4_no_two_take_the_same_list_and_each_takes_a_real_one(lists, message):
    with pytest.raises(OptionError, match=message):
        Mall(2, pack=SMALL_PACK, lists=lists)


def test_m5_a_round_is_players_then_monsters_then_krampus():
    scene, order = fight("satyr"), []
    for step in ("end", "end", 10, 6, "calm", "calm"):
        assert scene.game.round_number(scene.state) == 1
        order.append(scene.due[0] if scene.due else scene.to_act)
        scene.do(step)
    assert order == [0, 1, "defense", "prowler", "krampus", "krampus"]
    assert (scene.game.round_number(scene.state), scene.to_act, scene.game.turn_number(scene.state)) == (2, 0, 3)
