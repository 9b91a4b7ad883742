import pytest

from krampus.mall.state import Deck
from tests.mall.scenes import ITEMS, Scene, fight


def test_m13_a_random_item_costs_three_virtue():
    scene = Scene().edit(0, virtue=4).do("buy")
    assert (scene.due, scene.urn) == (("item", 0), tuple(sorted([*ITEMS] * 2)))
    scene.do("lid")
    assert (scene.shopper(0).virtue, scene.held(0), scene.state.items.cards.count("lid")) == (1, ["lid"], 1)


def test_m13_as_often_as_they_can_pay_and_before_moving():
    scene = Scene().edit(0, virtue=6).do("buy", "lid", "buy", "lid")
    assert scene.held(0) == ["lid", "lid"]
    assert scene.legal() == Scene().legal() | {"give:lid:1"}


@pytest.mark.parametrize(
    "steps",
    [
        ["enter:1", 1],
        ["enter:1", 6, "lone"],
        ["enter:1", 6, "lone", "space:1"],
        ["enter:1", 6, "lone", "space:1", "attack:1", 1],
    ],
)
def test_m13_whenever_they_like_in_their_own_turn(steps):
    scene = Scene().edit(0, virtue=3).do(*steps)
    bought = scene.after("buy", "lid")
    assert bought.legal() - bought.legal("give") == scene.legal() - {"buy"}


def test_m13_virtue_just_won_can_be_spent():
    assert "buy" in fight("demon").do("attack:1", 10).legal()


def test_m13_a_roll_and_its_result_are_one_moment():
    assert fight("demon").edit(0, virtue=3).hand(0, "brick").do("attack:1").legal() == set()


def test_m13_virtue_is_personal():
    scene = Scene().edit(0, virtue=2).edit(1, virtue=5)
    assert "buy" not in scene.legal()
    scene.do("end", "buy", "lid")
    assert [(scene.shopper(seat).virtue, scene.held(seat)) for seat in (0, 1)] == [(2, []), (2, ["lid"])]


def test_m13_with_no_item_left_nothing_is_sold():
    assert "buy" not in Scene().edit(0, virtue=9).set(items=Deck(())).legal()


def test_m14_items_pass_within_the_lobby():
    scene = Scene(4).hand(0, "lid").put(2, 1, 1).capture(3)
    assert scene.legal("give") == {"give:lid:1"}
    scene.do("give:lid:1")
    assert (scene.held(0), scene.held(1)) == ([], ["lid"])


def test_m14_items_pass_within_a_store_whatever_the_spaces():
    scene = fight(players=5).hand(0, "lid").put(1, 1, 4).put(2, 1, 1).put(3, 2, 1)
    assert scene.legal("give") == {"give:lid:1", "give:lid:2"}


def test_m14_the_giver_does_it_in_their_own_turn():
    scene = Scene().hand(1, "lid")
    assert scene.legal("give") == set()
    assert scene.do("end").legal("give") == {"give:lid:0"}


def test_m14_passing_is_free():
    scene = fight("satyr").put(1, 1, 2).edit(0, virtue=1)
    allowed = scene.legal()
    scene.hand(0, "lid", "lid").do("give:lid:1")
    assert (scene.held(0), scene.held(1)) == (["lid"], ["lid"])
    assert scene.do("give:lid:1").legal() == allowed
    assert scene.shopper(0).virtue == 1


def test_m14_passing_is_allowed_before_picking_a_space_and_after_attacking():
    scene = Scene().hand(0, "lid").put(1, 1, 2).do("enter:1", 6, "lone")
    assert "give:lid:1" in scene.legal()
    assert "give:lid:1" in scene.do("space:1", "attack:1", 1).legal()
