import pytest

from krampus.core.errors import IllegalStepError
from krampus.core.game import NOBODY
from krampus.core.record import Stop, final_outcome
from krampus.mall.state import Deck
from tests.mall.scenes import Scene, fight


def test_m22_krampus_plays_two_cards_from_his_deck_and_they_stay_face_up():
    scene = Scene().to_krampus()
    assert scene.urn == scene.game.initial_state().krampus.cards
    assert "leap" not in scene.do("leap").urn
    assert (scene.do("rage").state.showing, scene.to_act) == (("leap", "rage"), 0)


def test_m22_boosts_hold_for_one_whole_round():
    scene = fight("troll").next_round("rage", "armour")
    assert (scene.needed_to_hit(1), scene.needed_to_defend()) == (5, 7)
    assert (scene.next_round().needed_to_hit(1), scene.needed_to_defend()) == (4, 5)


@pytest.mark.parametrize(("card", "to_hit", "to_defend"), [("rage", 4, 9), ("armour", 6, 5)])
def test_m22_boosts_add_up_and_change_only_the_figure_they_name(card, to_hit, to_defend):
    scene = fight("troll").next_round(card, card)
    assert (scene.needed_to_hit(1), scene.needed_to_defend()) == (to_hit, to_defend)


@pytest.mark.parametrize(("store", "to_hit", "to_defend"), [(2, 4, 7), (3, 5, 5), (4, 4, 5)])
def test_m22_a_boost_covers_only_its_stores_and_also_monsters_that_arrive_later(store, to_hit, to_defend):
    scene = Scene().next_round("rage", "armour").do(f"enter:{store}", 6, "pair", "space:1")
    assert (scene.needed_to_hit(1), scene.needed_to_defend()) == (to_hit, to_defend)


def test_m22_a_card_may_both_add_and_strengthen():
    scene = fight().next_round("horde", "calm")
    assert (scene.monsters(1), scene.needed_to_defend()) == (["demon", None, None, None], 7)


def test_m22_cards_resolve_in_the_order_drawn():
    assert Scene().next_round("brood", "horde").monsters(1) == ["troll", "demon", None, None]
    assert Scene().next_round("horde", "brood").monsters(1) == ["demon", "troll", None, None]


def test_m22_advances_add_up_and_with_spawns_are_permanent():
    scene = Scene().next_round("leap", "tick").next_round("brood", "calm").next_round().next_round()
    assert (scene.state.hour, scene.monsters(3)) == (4, ["troll", None, None, None])


def test_m22_nothing_else_moves_the_countdown():
    scene = fight("demon").edit(0, hp=1).do("attack:1", 1, "end", "enter:2", 1, "end", 1)
    assert scene.next_round().next_round("rage", "horde").state.hour == 1


def test_m22_m23_the_old_pair_is_discarded_first_and_so_can_come_straight_back():
    scene = Scene().set(krampus=Deck(("armour", "calm", "rage"))).next_round("rage", "calm").to_krampus()
    assert (scene.state.showing, scene.urn) == ((), ("armour",))
    assert scene.do("armour").urn == ("calm", "rage")


def test_m23_a_card_on_show_is_not_a_discard():
    scene = Scene().set(krampus=Deck(("tick",))).next_round("tick")
    assert (scene.state.hour, scene.to_act) == (2, 0)


def test_m23_encounters_refill_from_discards_but_not_from_active_cards():
    scene = fight("satyr", players=3, encounter="lone").stock(2, "troll", encounter="pair")
    scene.set(encounters=Deck(("trio",))).do("attack:1", 10, "end", "enter:3", 6)
    assert scene.urn == ("trio",)
    assert scene.do("trio", "space:1", "end", "enter:4", 6).urn == ("lone",)
    assert scene.do("lone").state.encounters == Deck((), ())


def test_m23_items_refill_from_discards_but_not_from_hands():
    scene = Scene().edit(0, virtue=12, hp=1).hand(0, "soup", "key", "lid").set(items=Deck(("club",)))
    assert scene.do("play:soup:0", "buy").urn == ("club",)
    assert scene.do("club", "play:key", "buy").urn == ("key", "soup")
    assert scene.do("key", "buy").urn == ("soup",)
    assert "buy" not in scene.do("soup").legal()


def test_m24_the_team_wins_at_once_when_every_list_is_complete():
    scene = fight("satyr", encounter="lone").edit(0, needs=(1,)).put(1, 1, 2, needs=()).do("attack:1", 10)
    assert (scene.outcome, scene.to_act, scene.legal()) == (((0, 1), "gifts"), NOBODY, set())


def test_m24_even_with_a_captive():
    scene = fight("satyr", encounter="lone").edit(0, needs=(1,)).edit(1, needs=()).capture(1)
    assert scene.do("attack:1", 10).outcome == ((0, 1), "gifts")


@pytest.mark.parametrize("captive", [False, True])
def test_m24_one_complete_list_is_not_enough(captive):
    scene = fight("satyr", encounter="lone").edit(0, needs=(1,)).edit(1, needs=(1,))
    assert (scene.capture(1) if captive else scene).do("attack:1", 10).outcome is None


def test_m25_the_team_loses_at_once_when_all_are_in_the_portal():
    scene = fight("demon", "imp").edit(0, hp=1).put(1, 1, 1, hp=1).end_turns()
    assert scene.do(1).outcome is None
    assert (scene.do(1).outcome, scene.to_act) == (((), "portal"), NOBODY)


@pytest.mark.parametrize(("hour", "card"), [(11, "tick"), (10, "leap"), (11, "leap")])
def test_m25_the_team_loses_at_once_when_the_countdown_reaches_twelve(hour, card):
    scene = Scene().set(hour=hour).next_round(card)
    assert (scene.outcome, scene.to_act, scene.state.hour) == (((), "midnight"), NOBODY, 12)


def test_m25_eleven_is_not_midnight():
    assert Scene().set(hour=9).next_round("tick", "tick").outcome is None


def test_m1_a_team_can_abandon_a_game_but_not_resign_or_stop_early():
    scene = Scene()
    assert final_outcome(scene.game, scene.state, Stop(kind="abandoned")) == ((), "abandoned")
    for stop in (Stop(kind="resigned", seat=0), Stop(kind="stopped")):
        with pytest.raises(IllegalStepError):
            final_outcome(scene.game, scene.state, stop)
