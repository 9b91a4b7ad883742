"""Hints, and the reasons that they give."""

import pytest

from krampus.catalog import presenter_of
from krampus.coach.advice import Coach
from krampus.text import say
from tests.mall.scenes import Scene as Mall
from tests.sleigh.scenes import KRAMPUS, SANTA
from tests.sleigh.scenes import Scene as Sleigh

NAMES = ["Ann", "Bob", "Cy"]


@pytest.mark.parametrize("seat", [SANTA, KRAMPUS])
def test_a_hint_gives_the_askers_own_chances_best_first_and_what_to_do_with_the_dice(solved_gifts, seat):
    scene = Sleigh(seat=seat, rider=seat, sleigh=12, gifts=solved_gifts)
    coach, state = Coach(scene.game), scene.game.apply(scene.game.apply(scene.state, "roll"), "fhh")
    hint = coach.hint(state)
    chances = [option["chance"] for option in hint["options"]]
    assert hint["exact"] and chances == sorted(chances, reverse=True) and chances[0] > 0.7
    santas = coach.outlook(state)["chance"]
    assert chances[0] == pytest.approx(santas if seat == SANTA else 1 - santas)
    assert (hint["options"][0]["id"], hint["next"]["id"]) == ("keep:123", "take")
    assert "a point" in say(hint["reason"], NAMES)
    assert [option["close"] for option in hint["options"]] == [True] + [False] * 5
    assert len({say(option["text"]) for option in hint["options"]}) == 6


@pytest.mark.parametrize(
    ("scene", "dice", "action", "words"),
    [
        ({"santa": 4, "sleigh": 12}, "fsb", "walk:8", "It puts you where your other dice can bring the sleigh to you."),
        ({"santa": 4, "sleigh": 12}, "fsb", "push:8", "It puts the sleigh where your other dice can take you to it."),
        ({"santa": 8, "sleigh": 12}, "fss", "walk:12", "It puts you on the sleigh's space"),
        ({"rider": SANTA, "sleigh": 8}, "fhh", "ride:7", "There is a gift there"),
    ],
)
def test_a_reason_is_about_the_advised_step_and_not_the_one_after_it(solved_gifts, scene, dice, action, words):
    scene = Sleigh(**scene, gifts=solved_gifts)
    assert say(Coach(scene.game).explained(scene.throw(dice), action)["reason"], NAMES).startswith(words)


def test_no_tactical_reason_is_given_once_the_winner_is_certain():
    scene = Sleigh(gifts=(7, 9), scores=(0, 4))
    assert "already certain" in say(Coach(scene.game).hint(scene.throw("fsb"))["reason"], NAMES)


def test_an_estimate_says_that_it_is_one(empty_cache):
    for scene in (Sleigh(variant="heist"), Mall()):
        coach = Coach(scene.game)
        assert not coach.hint(scene.state)["exact"] and not coach.outlook(scene.state)["exact"]


def last_monster():
    """Ann is in store 2, whose gift Bob needs too."""
    return Mall().stock(2, "satyr", encounter="lone").put(0, 2, 1)


@pytest.mark.parametrize(
    ("scene", "action", "words"),
    [
        (Mall(), "enter:2", "You need the Gift 2, and so does Bob."),
        (Mall(), "enter:1", "nobody else does"),
        (Mall(), "enter:3", "so that Bob will have less to do"),
        (Mall(), "enter:6", "Nobody needs its gift"),
        (last_monster(), "end", "or Bob will miss the Gift 2"),
        (last_monster().put(1, 2, 3), "attack:1", "wins the Gift 2 for Ann and Bob"),
        (last_monster().put(0, 2, 2).put(1, 2, 1), "space:1", "With Bob beside you, you hit the Satyr 90%"),
        (last_monster().capture(1), "leave", "can rescue Bob"),
        (Mall().put(0, 2, 1), "leave", "Going out and in again"),
        (Mall().capture(1), "rescue:1", "Bob still needs gifts"),
    ],
)
def test_a_reason_in_the_mall_states_what_is_so(scene, action, words):
    assert words in say(presenter_of(scene.game).reason([(scene.state, action)]), NAMES)


@pytest.mark.parametrize(
    ("scene", "steps", "action", "words"),
    [
        (Sleigh(rider=SANTA), ["hhf"], "keep:1", "gives you them 31% of the time"),  # one of two dice: 11 in 36
        (Sleigh(rider=SANTA), ["hhf"], "keep:12", "Those two dice are enough to take a gift"),
        (
            Sleigh(rider=KRAMPUS),
            ["bbf"],
            "keep:12",
            "throw Bob out of the sleigh, and the next roll alone gives you them 17%",
        ),
        (Sleigh(rider=SANTA, sleigh=8), ["fhb", "keep:123"], "ride:7", "There is a gift there"),
        (Sleigh(rider=SANTA, sleigh=17), ["fhb", "keep:123"], "ride:16", "one step from a gift"),
        (Sleigh(santa=8), ["fhb", "keep:123"], "walk:12", "on the sleigh's space"),
        (Sleigh(), ["fhb", "keep:123"], "walk:3", "3 steps from the sleigh, against 2 for Bob"),
        (Sleigh(rider=SANTA, sleigh=3, variant="homeward", aboard=1), ["fhb", "keep:123"], "ride:1", "where it scores"),
    ],
)
def test_a_reason_in_the_sleigh_race_states_what_is_so(scene, steps, action, words):
    state = scene.state
    for step in ("roll", *steps):
        state = scene.game.apply(state, step)
    assert words in say(presenter_of(scene.game).reason([(state, action)]), NAMES)
