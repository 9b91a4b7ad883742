"""What the presenter adds for the page: forced actions, the usual keeps and the houses."""

from collections import Counter

import pytest

from benchmarks.sleigh_taps import count
from krampus.catalog import make_bot, presenter_of
from krampus.core.playout import play_out
from krampus.core.record import retell
from krampus.sleigh.events import Banked, DiceLost, Took
from krampus.sleigh.game import Sleigh
from krampus.sleigh.rules import VARIANTS
from tests.sleigh.scenes import KRAMPUS, SANTA, Scene, play


def flagged(scene, state, flag):
    presenter = presenter_of(scene.game)
    return {action for action in scene.game.legal_actions(state) if presenter.offer(state, action).get(flag)}


def test_an_action_with_no_alternative_is_forced_but_a_throw_is_not():
    riding = Scene(rider=SANTA)
    assert flagged(riding, riding.state, "forced") == set()
    assert flagged(riding, riding.throw("hhb"), "forced") == {"take"}
    assert flagged(riding, riding.throw("hhb", "take"), "forced") == {"end"}
    assert flagged(riding, riding.throw("hhf"), "forced") == set()
    assert flagged(riding, riding.throw("whb"), "forced") == set()


@pytest.mark.parametrize(
    ("rider", "dice", "warned"),
    [(SANTA, "whb", True), (KRAMPUS, "wbb", True), (SANTA, "wbb", False), (None, "whb", False)],
)
def test_ending_a_turn_is_questioned_only_if_the_wild_could_do_more_than_move(rider, dice, warned):
    scene = Scene(rider=rider)
    assert scene.legal(dice) > {"end"}
    assert flagged(scene, scene.throw(dice), "warning") == ({"end"} if warned else set())


@pytest.mark.parametrize(
    ("rider", "dice", "usual"),
    [
        (None, "fhb", {"none", "1"}),
        (None, "ssh", {"none", "2", "12"}),  # of two sleighs, the die with the wild is thrown
        (None, "wsb", {"none", "1", "12"}),
        (SANTA, "hfs", {"none", "1", "3", "13"}),  # either die rides as far, and only one can
        (KRAMPUS, "sbb", {"none", "3", "23"}),
    ],
)
def test_the_usual_keeps_hold_only_dice_that_can_do_something(rider, dice, usual):
    scene = Scene(rider=rider)
    state = play(scene.game, scene.state, "roll", dice)
    assert flagged(scene, state, "usual") == {f"keep:{keep}" for keep in usual}


def test_only_a_turn_that_used_no_die_tells_of_its_dice():
    scene = Scene()
    for state, told in ((scene.throw("hhb"), [DiceLost(SANTA, "hhb")]), (scene.throw("fhb", "walk:3"), [])):
        scene.game.advance(state, "end", story := [])
        assert [event for event, _ in story if isinstance(event, DiceLost)] == told


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_house_follows_its_own_gift(variant):
    deal = (7, 9, 10, 10, 12, 14)
    game, robberies = Sleigh(variant, gifts=deal), 0
    for number in range(3):
        list(retell(game, play_out(game, [make_bot(game, "casual")] * 2, 3, number).steps, story := []))
        before = Counter((space, "waiting") for space in deal)
        for event, state in story:
            now = Counter((house["space"], house["fate"]) for house in presenter_of(game).view(state)["houses"])
            left, came = sorted((before - now).elements()), sorted((now - before).elements())
            own, rivals = ("lit", "dark") if event.seat == SANTA else ("dark", "lit")
            if isinstance(event, Banked):
                assert left == sorted(house for house in before.elements() if house[1] == "aboard")
                assert came == [(space, own) for space, _ in left]
            elif isinstance(event, Took) and event.space in deal:
                assert (left, came) == ([(event.space, "waiting")], [(event.space, own if event.scored else "aboard")])
            elif isinstance(event, Took):
                [(space, fate)] = left
                assert (fate, came) == (rivals, [(space, "aboard")])
                robberies += 1
            else:
                assert now == before
            before = now
    assert bool(robberies) == (variant == "heist")


def test_the_benchmark_counts_the_taps_of_two_turns():
    # Before: Roll, two dice, Roll, Push, two spaces and End; then Roll, Keep all and End.
    steps = ["roll", "ssh", "keep:12", "ssf", "keep:123", "push:13", "walk:15", "end", "roll", "hhb", "keep:123", "end"]
    assert count(Sleigh(gifts=(7, 9, 10, 10, 12, 14)), steps) == {
        "decisions": 5,
        "throws": 2,
        "taps_before": 11,
        "empty_before": 2,
        "taps": 7,
        "empty": 0,
    }
