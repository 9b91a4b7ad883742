import pytest

from krampus.core.errors import IllegalStepError, OptionError
from krampus.core.game import NOBODY
from krampus.core.record import Stop, final_outcome
from krampus.sleigh.game import Sleigh
from tests.sleigh.scenes import GIFTS, KRAMPUS, SANTA, Scene

BOTH = pytest.mark.parametrize("seat", [SANTA, KRAMPUS])
CARRYING = pytest.mark.parametrize("variant", ["homeward", "heist"])
POLE = {SANTA: 1, KRAMPUS: 2}
BESIDE_POLE = {SANTA: 4, KRAMPUS: 16}


def scores_of(seat, mine, theirs):
    return (mine, theirs) if seat == SANTA else (theirs, mine)


def stop_early(scores, variant="classic", aboard=0):
    scene = Scene(variant=variant, scores=scores, aboard=aboard, gifts=GIFTS[sum(scores) + aboard :], rider=SANTA)
    return final_outcome(scene.game, scene.state, Stop(kind="stopped"))


@pytest.mark.parametrize(
    ("seat", "scores", "winner"),
    [(SANTA, (3, 2), SANTA), (SANTA, (1, 4), KRAMPUS), (KRAMPUS, (2, 3), KRAMPUS), (KRAMPUS, (5, 0), SANTA)],
)
def test_s14_when_the_last_gift_is_taken_whoever_has_more_wins(seat, scores, winner):
    assert Scene(seat=seat, rider=seat, gifts=(12,), scores=scores).outcome("hhb", "take") == ((winner,), "more")


@BOTH
def test_s14_a_tie_goes_to_santa(seat):
    scene = Scene(seat=seat, rider=seat, gifts=(12,), scores=scores_of(seat, 2, 3))
    assert scene.outcome("hhb", "take") == ((SANTA,), "tie")


def test_s14_the_game_ends_at_once_with_dice_unused():
    scene = Scene(rider=SANTA, gifts=(12,), scores=(3, 2))
    assert scene.game.to_act(scene.throw("hhf", "take")) == NOBODY
    assert scene.legal("hhf", "take") == set()


def test_s14_a_certain_result_does_not_end_the_game_by_itself():
    assert Scene(rider=SANTA, gifts=(12, 14), scores=(4, 0)).outcome("hhb", "take", "end") is None


@pytest.mark.parametrize("variant", ["classic", "homeward"])
@pytest.mark.parametrize(("scores", "winner"), [((3, 0), SANTA), ((3, 2), SANTA), ((0, 4), KRAMPUS), ((1, 4), KRAMPUS)])
def test_s14_players_may_stop_once_santa_has_three_or_krampus_four(variant, scores, winner):
    assert stop_early(scores, variant).winners == (winner,)


@pytest.mark.parametrize("scores", [(0, 0), (2, 0), (0, 3), (2, 3)])
def test_s14_they_may_not_stop_sooner(scores):
    with pytest.raises(IllegalStepError, match="not certain"):
        stop_early(scores)


@BOTH
@pytest.mark.parametrize("variant", ["classic", "homeward", "heist"])
def test_s14_s17_either_may_resign(seat, variant):
    scene = Scene(variant=variant, scores=(3, 0), gifts=GIFTS[3:])
    assert final_outcome(scene.game, scene.state, Stop(kind="resigned", seat=seat)) == ((1 - seat,), "resigned")


def test_s14_nobody_resigns_a_finished_game_or_from_outside_it():
    scene = Scene(rider=SANTA, gifts=(12,), scores=(3, 2))
    with pytest.raises(IllegalStepError, match="already over"):
        final_outcome(scene.game, scene.throw("hhb", "take"), Stop(kind="resigned", seat=SANTA))
    with pytest.raises(IllegalStepError, match="only a seat"):
        final_outcome(scene.game, scene.state, Stop(kind="resigned", seat=2))


@pytest.mark.parametrize("variant", ["classic", "homeward"])
def test_s15_s16_a_base_is_safe(variant):
    assert Scene(variant=variant, rider=SANTA, sleigh=2, scores=(0, 2), gifts=GIFTS[2:]).legal("hhb") == {"end"}


@pytest.mark.parametrize("options", [{"variant": "hiest"}, {"movement": "upto"}])
def test_s15_s18_other_variants_and_movements_are_refused(options):
    with pytest.raises(OptionError, match="did you mean"):
        Sleigh(**options)


@CARRYING
@pytest.mark.parametrize("aboard", [0, 5])
def test_s16_taken_gifts_ride_in_the_sleigh_without_limit_and_score_nothing_yet(variant, aboard):
    scene = Scene(variant=variant, rider=SANTA, gifts=(12,) * (6 - aboard), aboard=aboard)
    position = scene.after("hhb", "take")
    assert (position.aboard, position.scores, len(position.gifts)) == (aboard + 1, (0, 0), 5 - aboard)
    assert scene.outcome("hhb", "take") is None


@BOTH
@CARRYING
def test_s16_a_ride_to_the_riders_pole_banks_them_all_without_a_roll(seat, variant):
    scene = Scene(seat=seat, variant=variant, rider=seat, sleigh=BESIDE_POLE[seat], aboard=3, gifts=GIFTS[3:])
    position = scene.after("fbb", f"ride:{POLE[seat]}")
    assert (position.aboard, position.scores) == (0, scores_of(seat, 3, 0))


@BOTH
def test_s16_boarding_on_ones_own_pole_banks_them_before_riding_on(seat):
    scene = Scene(seat=seat, variant="homeward", sleigh=POLE[seat], aboard=2, gifts=GIFTS[2:])
    assert scene.after("ssf", "board").scores == scores_of(seat, 2, 0)
    assert scene.after("ssf", "board", f"ride:{BESIDE_POLE[seat]}").scores == scores_of(seat, 2, 0)


def test_s16_the_opponents_pole_and_an_empty_sleigh_bank_nothing():
    load = {"variant": "homeward", "aboard": 2, "gifts": GIFTS[2:]}
    for position in (
        Scene(rider=SANTA, sleigh=16, **load).after("fbb", "ride:2"),
        Scene(sleigh=4, **load).after("sbb", "push:1", "end"),
        Scene(santa=4, sleigh=1, **load).after("fbb", "walk:1", "end"),
    ):
        assert (position.aboard, position.scores) == (2, (0, 0))


def test_s16_gifts_stay_aboard_after_an_ejection_and_go_to_whoever_brings_them_home():
    scene = Scene(variant="homeward", santa=4, rider=KRAMPUS, sleigh=4, aboard=2, gifts=GIFTS[2:])
    ejected = scene.after("bbb", "eject")
    assert (ejected.aboard, ejected.scores) == (2, (0, 0))
    krampus_idles = ("end", "roll", "hhb", "keep:123", "end")
    assert scene.after("bbb", "eject", *krampus_idles, "roll", "ssf", "keep:123", "board", "ride:1").scores == (2, 0)


@pytest.mark.parametrize(
    ("aboard", "scores", "outcome"), [(3, (3, 0), ((SANTA,), "tie")), (3, (2, 1), ((KRAMPUS,), "more"))]
)
def test_s16_the_game_ends_the_moment_all_six_are_banked_and_a_tie_goes_to_santa(aboard, scores, outcome):
    scene = Scene(seat=KRAMPUS, variant="homeward", sleigh=2, gifts=(), aboard=aboard, scores=scores)
    assert scene.outcome("ssf", "board") == outcome


def test_s16_the_early_stop_counts_banked_gifts_only():
    with pytest.raises(IllegalStepError, match="not certain"):
        stop_early((2, 0), "homeward", aboard=4)


@BOTH
def test_s17_a_rider_on_the_opponents_pole_takes_one_with_two_hands_into_the_sleigh(seat):
    scores = scores_of(seat, 1, 3)
    scene = Scene(seat=seat, variant="heist", rider=seat, sleigh=POLE[1 - seat], scores=scores, gifts=(7, 9))
    assert scene.endings("hhh") == {scene.start._replace(scores=scores_of(seat, 1, 2), aboard=1)}
    assert scene.legal("hbb") == {"end"}


def test_s17_nothing_is_stolen_on_foot_from_an_empty_base_or_from_ones_own():
    assert Scene(variant="heist", santa=2, sleigh=2, scores=(0, 2), gifts=GIFTS[2:]).legal("hhb") == {"end"}
    assert Scene(variant="heist", rider=SANTA, sleigh=2, scores=(2, 0), gifts=GIFTS[2:]).legal("hhb") == {"end"}
    assert Scene(variant="heist", rider=SANTA, sleigh=1, scores=(2, 2), gifts=GIFTS[4:]).legal("hhb") == {"end"}


@BOTH
def test_s17_the_game_ends_only_with_all_six_in_one_base(seat):
    def bring_one_home(mine, theirs):
        scores = scores_of(seat, mine, theirs)
        scene = Scene(
            seat=seat, variant="heist", rider=seat, sleigh=BESIDE_POLE[seat], gifts=(), aboard=1, scores=scores
        )
        return scene.outcome("fbb", f"ride:{POLE[seat]}")

    assert bring_one_home(4, 1) is None
    assert bring_one_home(5, 0) == ((seat,), "all")


@pytest.mark.parametrize("scores", [(5, 0), (1, 5)])
def test_s17_there_is_no_early_stop(scores):
    with pytest.raises(IllegalStepError, match="not certain"):
        stop_early(scores, "heist")
