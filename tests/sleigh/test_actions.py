import pytest

from tests.sleigh.scenes import GIFTS, KRAMPUS, SANTA, Scene

BOTH = pytest.mark.parametrize("seat", [SANTA, KRAMPUS])


def test_s8_footprints_move_the_player_and_nothing_else():
    scene = Scene(santa=12, krampus=12)
    assert scene.after("fhb", "walk:8") == scene.start._replace(players=(8, 12))
    assert Scene(seat=KRAMPUS).after("fhb", "walk:16").players == (1, 16)


def test_s8_a_rider_does_not_walk():
    assert Scene(rider=SANTA).spaces("walk", "fff") == set()


def test_s8_a_player_walks_while_the_opponent_rides():
    assert Scene(rider=KRAMPUS).after("fhb", "walk:3").players == (3, 12)


def test_s8_a_move_uses_all_the_dice_of_its_symbol():
    assert Scene().legal("ffh", "walk:3") == {"end"}
    assert Scene().legal("ssh", "push:8") == {"end"}


def test_s8_only_the_last_space_of_a_move_counts():
    passing_a_gift = Scene(rider=SANTA, sleigh=11, gifts=(12,))
    assert passing_a_gift.after("ffh", "ride:14", "end").gifts == (12,)
    passing_home = Scene(variant="homeward", rider=SANTA, sleigh=3, aboard=1, gifts=GIFTS[1:])
    assert passing_home.after("ffh", "ride:10").scores == (0, 0)  # 3, 1, 6, 10 is the only way


@BOTH
def test_s9_sleighs_push_the_empty_sleigh_from_any_distance(seat):
    scene = Scene(seat=seat)
    assert scene.after("shb", "push:13") == scene.start._replace(sleigh=13)


def test_s9_nobody_standing_there_goes_along():
    assert Scene(santa=12, krampus=12).after("shb", "push:13").players == (12, 12)


@BOTH
@pytest.mark.parametrize("dice", ["shb", "ssh", "sss"])
def test_s9_a_sleigh_that_the_opponent_rides_is_not_pushed(seat, dice):
    assert Scene(seat=seat, rider=1 - seat).legal(dice) == {"end"}


def test_s9_a_rider_does_not_push():
    assert Scene(rider=SANTA).spaces("push", "sss") == set()


@BOTH
def test_s10_two_sleighs_on_its_space_board_it(seat):
    scene = Scene(seat=seat, santa=12, krampus=12)
    assert scene.after("ssh", "board") == scene.start._replace(rider=seat)
    assert scene.legal("ssh", "board") == {"end"}


def test_s10_boarding_needs_two_sleighs_the_same_space_and_an_empty_sleigh():
    assert "board" not in Scene(santa=12).legal("shb")
    assert "board" not in Scene(santa=8).legal("ssh")
    assert "board" not in Scene(santa=12, rider=KRAMPUS).legal("ssh")
    assert "board" not in Scene(rider=SANTA).legal("ssh")


def test_s10_a_player_may_walk_up_and_board():
    assert Scene(santa=8).after("fss", "walk:12", "board").rider == SANTA


@pytest.mark.parametrize("dice", ["sss", "ssf"])
def test_s10_a_third_sleigh_or_footprint_then_rides_one(dice):
    assert Scene(santa=12).legal(dice, "board") == {"ride:8", "ride:11", "ride:13", "ride:16"}


def test_s10_nobody_gets_off_by_choice():
    scene = Scene(rider=SANTA)
    for dice in ("fff", "ffs", "fss", "sss", "fhh", "fsb", "bbh", "wfs"):
        assert {(end.rider, end.players[SANTA] == end.sleigh) for end in scene.endings(dice)} == {(SANTA, True)}


@BOTH
@pytest.mark.parametrize("dice", ["fhb", "shb"])
def test_s11_the_rider_moves_with_the_sleigh_and_a_bystander_stays(seat, dice):
    position = Scene(seat=seat, rider=seat, santa=12, krampus=12).after(dice, "ride:13")
    assert (position.sleigh, position.players[seat], position.players[1 - seat]) == (13, 13, 12)


def test_s11_the_rider_chooses_footprints_or_sleighs():
    scene = Scene(rider=SANTA, sleigh=1)
    assert scene.spaces("ride", "ffs") == scene.spaces("ride", "ffh") | scene.spaces("ride", "shh")
    assert scene.spaces("ride", "fss") == scene.spaces("ride", "ffs")


@pytest.mark.parametrize("dice", ["fsh", "ffs", "fss", "wfs"])
def test_s11_never_both_and_once_a_turn(dice):
    assert Scene(rider=SANTA).legal(dice, "ride:8") == {"end"}


@BOTH
def test_s12_two_hands_take_the_gift_for_a_point(seat):
    position = Scene(seat=seat, rider=seat).after("hhb", "take")
    assert (position.scores[seat], position.scores[1 - seat], position.aboard) == (1, 0, 0)
    assert position.gifts == (7, 9, 10, 10, 14)


def test_s12_taking_needs_two_hands_a_gift_and_a_seat_in_the_sleigh():
    assert Scene(rider=SANTA).legal("hbb") == {"end"}
    assert Scene(rider=SANTA, sleigh=13).legal("hhb") == {"end"}
    assert Scene(santa=12).legal("hhb") == {"end"}
    assert Scene(santa=12, rider=KRAMPUS).legal("hhb") == {"end"}


def test_s12_one_gift_even_from_a_stack_with_three_hands():
    assert {(end.gifts, end.scores) for end in Scene(rider=SANTA, sleigh=10).endings("hhh")} == {
        ((7, 9, 10, 12, 14), (1, 0))
    }


@BOTH
def test_s13_three_springs_send_the_rider_home_from_any_distance_and_the_sleigh_stays(seat):
    scene = Scene(seat=seat, rider=1 - seat, santa=3, krampus=18)
    position = scene.after("bbb", "eject")
    assert (position.rider, position.sleigh) == (None, 12)
    assert position.players == ((3, 2) if seat == SANTA else (1, 18))


def test_s13_a_rider_who_rolls_them_is_ejected_too():
    scene = Scene(rider=SANTA)
    assert scene.legal("bbb") == {"eject"}
    assert scene.after("bbb", "eject") == scene.start._replace(players=(1, 2), rider=None)


def test_s13_it_takes_three_springs_and_a_rider():
    assert Scene(rider=KRAMPUS).legal("bbh") == {"end"}
    assert Scene().legal("bbb") == {"end"}


@pytest.mark.parametrize("rider", [SANTA, KRAMPUS])
def test_s13_the_wild_never_forces_it(rider):
    assert {"eject", "end"} <= Scene(rider=rider).legal("wbb")
