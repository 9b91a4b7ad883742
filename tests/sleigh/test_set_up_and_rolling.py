from collections import Counter
from itertools import product

import pytest

from krampus.core.errors import IllegalStepError, OptionError
from krampus.core.game import CHANCE
from krampus.sleigh.game import Sleigh
from tests.sleigh.scenes import KRAMPUS, SANTA, Scene, play

MAP = {
    1: {3, 4, 5, 6},
    3: {1, 4, 7}, 4: {1, 3, 5, 8}, 5: {1, 4, 6, 9}, 6: {1, 5, 10},
    7: {3, 8, 11}, 8: {4, 7, 9, 12}, 9: {5, 8, 10, 13}, 10: {6, 9, 14},
    11: {7, 12, 15}, 12: {8, 11, 13, 16}, 13: {9, 12, 14, 17}, 14: {10, 13, 18},
    15: {11, 16, 2}, 16: {12, 15, 17, 2}, 17: {13, 16, 18, 2}, 18: {14, 17, 2},
    2: {15, 16, 17, 18},
}  # fmt: skip


def rolled(*steps):
    scene = Scene()
    return scene.game, play(scene.game, scene.state, "roll", *steps)


@pytest.mark.parametrize("space", MAP)
def test_s1_steps_are_orthogonal_without_wrapping_and_a_pole_touches_its_whole_row(space):
    assert Scene(santa=space).spaces("walk", "fhb") == MAP[space]
    assert Scene(sleigh=space).spaces("push", "shb") == MAP[space]
    assert Scene(sleigh=space, rider=SANTA).spaces("ride", "fhb") == MAP[space]


def test_s1_nothing_blocks():
    crowded = Scene(santa=15, krampus=2, sleigh=2)
    assert crowded.after("fhb", "walk:2").players == (2, 2)
    assert Scene(santa=11, krampus=12, sleigh=13).after("ffh", "walk:14").players == (14, 12)


@pytest.mark.parametrize(("dice", "steps"), [("fhb", 1), ("ffb", 3), ("fff", 4)])
@pytest.mark.parametrize("space", MAP)
def test_s8_s9_s11_one_two_or_three_dice_move_exactly_one_three_or_four_steps(space, dice, steps):
    ends = {space}
    for _ in range(steps):
        ends = set().union(*(MAP[end] for end in ends))
    sleighs = dice.replace("f", "s")
    assert Scene(santa=space).spaces("walk", dice) == ends
    assert Scene(sleigh=space).spaces("push", sleighs) == ends
    assert Scene(sleigh=space, rider=SANTA).spaces("ride", dice) == ends
    assert Scene(sleigh=space, rider=SANTA).spaces("ride", sleighs) == ends


@pytest.mark.parametrize(("dice", "steps"), [("fhb", 1), ("ffb", 3), ("fff", 4)])
@pytest.mark.parametrize("space", MAP)
def test_s18_up_to_may_stop_short_or_go_nowhere(space, dice, steps):
    ends = {space}
    for _ in range(steps):
        ends = ends.union(*(MAP[end] for end in ends))
    assert Scene(movement="up-to", santa=space).spaces("walk", dice) == ends
    assert Scene(movement="up-to", sleigh=space).spaces("push", dice.replace("f", "s")) == ends
    assert Scene(movement="up-to", sleigh=space, rider=SANTA).spaces("ride", dice) == ends


def test_s15_s18_the_default_is_classic_with_exact_movement():
    assert Sleigh().options() == {"variant": "classic", "movement": "exact", "gifts": None}


def test_s2_two_footprints_two_sleighs_a_spring_and_a_hand_and_on_one_die_a_wild_for_a_sleigh():
    game, state = rolled()
    assert game.chance(state).outcomes() == Counter(map("".join, product("ffwsbh", "ffssbh", "ffssbh")))


def test_s3_six_rolls_of_3d6_place_the_gifts_and_they_may_share_a_space():
    game = Sleigh()
    state = game.initial_state()
    weights = [1, 3, 6, 10, 15, 21, 25, 27, 27, 25, 21, 15, 10, 6, 3, 1]
    for total in ("18", "10", "3", "10", "10", "7"):
        assert game.to_act(state) == CHANCE
        assert game.chance(state).outcomes() == {str(space): weight for space, weight in enumerate(weights, 3)}
        state = game.apply(state, total)
    assert state.position.gifts == (3, 7, 10, 10, 10, 18)
    assert game.to_act(state) != CHANCE


@pytest.mark.parametrize("gifts", [[2, 7, 7, 7, 7, 7], [19, 7, 7, 7, 7, 7], [7] * 5, [7] * 7, []])
def test_s3_a_fixed_deal_is_six_gifts_with_none_on_a_pole(gifts):
    with pytest.raises(OptionError, match="six spaces from 3 to 18"):
        Sleigh(gifts=gifts)


@pytest.mark.parametrize(("gifts", "deal"), [(None, ["9"] * 6), ([9] * 6, [])])
def test_s4_the_sleigh_starts_on_12_the_players_on_their_poles_and_krampus_goes_first(gifts, deal):
    game = Sleigh(gifts=gifts)
    state = play(game, game.initial_state(), *deal)
    assert (state.position.players, state.position.sleigh, state.position.rider) == ((1, 2), 12, None)
    assert state.position.scores == (0, 0)
    for seat in (KRAMPUS, SANTA, KRAMPUS):
        assert game.to_act(state) == seat
        state = play(game, state, "roll", "hhb", "keep:123", "end")


def test_s5_after_a_roll_any_dice_none_or_all_may_be_kept():
    game, state = rolled("fsh")
    assert set(game.legal_actions(state)) == {f"keep:{dice}" for dice in ("none", 1, 2, 3, 12, 13, 23, 123)}


def test_s5_only_the_other_dice_are_rolled_and_each_with_its_own_faces():
    game, state = rolled("fsh", "keep:23")
    assert game.chance(state).outcomes() == {"fsh": 2, "wsh": 1, "ssh": 1, "bsh": 1, "hsh": 1}
    game, state = rolled("fsh", "keep:12")
    assert game.chance(state).outcomes() == {"fsf": 2, "fss": 2, "fsb": 1, "fsh": 1}


def test_s5_a_kept_die_is_never_rolled_again():
    game, state = rolled("hsf", "keep:1", "hbb")
    assert set(game.legal_actions(state)) == {"keep:1", "keep:12", "keep:13", "keep:123"}
    with pytest.raises(IllegalStepError):
        play(game, state, "keep:1", "bbb")


def test_s5_all_three_dice_may_be_thrown_three_times_and_the_third_roll_stands():
    game, state = rolled("hhh", "keep:none", "bbb", "keep:none", "fhb")
    assert set(game.legal_actions(state)) == {"walk:3", "walk:4", "walk:5", "walk:6"}


def test_s5_keeping_all_ends_the_rolling():
    game, state = rolled("hhh", "keep:none", "fhb", "keep:123")
    assert set(game.legal_actions(state)) == {"walk:3", "walk:4", "walk:5", "walk:6"}


def test_s5_kept_dice_are_free_again_in_the_next_turn():
    game, state = rolled("hhb", "keep:123", "end", "roll")
    assert len(game.chance(state).urn) == 216


def test_s6_the_wild_may_stand_for_any_symbol():
    assert Scene().spaces("walk", "whb") == MAP[1]
    assert Scene().spaces("push", "whb") == MAP[12]
    assert "take" in Scene(rider=SANTA).legal("whb")
    assert "eject" in Scene(rider=KRAMPUS).legal("wbb")


def test_s6_the_wild_is_one_symbol_only():
    assert Scene().legal("whb", "walk:3") == {"end"}
    assert Scene(rider=SANTA).legal("whb", "take") == {"end"}
    # 15 is four steps from the pole, so the wild must have been the third footprint.
    assert Scene().legal("wff", "walk:15") == {"end"}


def test_s6_the_wild_may_be_named_as_a_symbol_with_no_effect():
    assert "end" in Scene().legal("whb")


def test_s7_kept_dice_must_be_used_where_they_can_be():
    assert "end" not in Scene().legal("fsh")
    assert Scene().legal("fsh", "walk:3") == {f"push:{space}" for space in MAP[12]}
    assert Scene(rider=SANTA).legal("hhb") == {"take"}
    assert "end" not in Scene().legal("wfh")


def test_s7_actions_come_in_any_order():
    assert Scene().after("fsh", "walk:3", "push:8") == Scene().after("fsh", "push:8", "walk:3")
    assert Scene(rider=SANTA, sleigh=9).after("hhf", "take", "ride:10").gifts == (7, 10, 10, 12, 14)
    assert Scene(rider=SANTA, sleigh=9).after("hhf", "ride:10", "take").gifts == (7, 9, 10, 12, 14)


def test_s7_dice_that_allow_nothing_are_lost():
    scene = Scene()
    assert scene.legal("hhb") == {"end"}
    assert scene.after("hhb", "end") == scene.start
    assert Scene(rider=SANTA).legal("hhf", "ride:8") == {"end"}


def test_s7_each_die_is_used_once():
    assert Scene().legal("ffs", "walk:4", "push:8") == {"end"}
    assert Scene(santa=8).legal("fss", "push:8", "walk:4") == {"end"}
    assert Scene(rider=SANTA, sleigh=10).legal("hhb", "take") == {"end"}
