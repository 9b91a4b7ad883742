"""Each effect of pack format 2, through the real rules. Beasts have Attack 6 and Defense 6, and the door needs 2."""

from fractions import Fraction
from functools import partial

import pytest

from krampus.catalog import encoding_of, presenter_of
from krampus.core.errors import OptionError
from krampus.mall.game import Mall
from krampus.mall.pack import pack_from_data
from krampus.mall.state import LOBBY, PORTAL
from tests.adapters.layout import mall_blocks
from tests.mall import scenes
from tests.mall.scenes import EXPANSION, SMALL_PACK, cards, does, expansion_data

Scene, fight = partial(scenes.Scene, pack=EXPANSION), partial(scenes.fight, pack=EXPANSION)


def told(scene, *steps):
    """Play these steps, and give the names of their events."""
    story = []
    for step in steps:
        scene.state = scene.game.apply(scene.state, str(step), story)
    return [type(event).__name__ for event, _ in story]


class TestMonsters:
    def test_a_tough_one_keeps_its_hits_and_rewards_only_the_last(self):
        scene = fight("ogre", encounter="lone").put(1, 1, 1)
        assert told(scene, "attack:1", 5) == ["AttackRolled", "MonsterHurt"]
        scene.do("end", "attack:1", 4).next_round().do("attack:1", 5)
        assert presenter_of(scene.game).view(scene.state)["stores"][0]["monsters"][0]["hits"] == 1
        assert (scene.monsters(1)[0], scene.shopper(0).virtue) == ("ogre", 0)
        scene.do("end", "attack:1", 5)
        assert (scene.monsters(1)[0], scene.shopper(0).virtue, scene.shopper(1).virtue) == (None, 0, 2)
        assert (scene.encounter(1), scene.state.stores[0].hurt) == (None, ())

    def test_a_newcomer_inherits_neither_hits_nor_loot(self):
        scene = fight("ogre", "thief", "satyr", "satyr").do("attack:1", 10).next_round().hand(0, "key")
        scene.do("space:2").end_turns().do(1, "key").next_round().do("end", "enter:1", 6, "court")
        assert scene.monsters(1) == ["ogre", "queen", "hag", "satyr"]
        assert (scene.state.stores[0].hurt, scene.state.stores[0].loot, scene.state.items.discards) == (
            (),
            (),
            ("key",),
        )

    @pytest.mark.parametrize(("hp", "held", "left"), [(3, (), 1), (2, (), 0), (1, (), 0), (2, ("angel",), 1)])
    def test_a_fierce_one_deals_two_wounds(self, hp, held, left):
        scene = fight("wolf").edit(0, hp=hp).hand(0, *held).end_turns()
        assert scene.after(6).shopper(0).hp == hp
        assert (scene.do(5).shopper(0).hp, scene.shopper(0).place, scene.held(0)) == (left, 1 if left else PORTAL, [])

    @pytest.mark.parametrize(("monster", "needed"), [("beast", 2), ("hag", 6)])
    def test_one_ignores_support_both_ways(self, monster, needed):
        scene = fight(monster, players=3).put(1, 1, 1).put(2, 1, 1).hand(2, "bell")
        assert (scene.needed_to_hit(1), scene.needed_to_defend()) == (needed, needed)

    @pytest.mark.parametrize(("slot", "figures"), [(1, (5, 4)), (2, (6, 6)), (3, (5, 4)), (4, (3, 3))])
    def test_a_rally_reaches_only_the_next_slots(self, slot, figures):
        scene = fight("satyr", "queen", "satyr", "satyr", space=slot)
        assert (scene.needed_to_defend(), scene.needed_to_hit(slot)) == figures

    def test_rallies_add_up_and_end_with_their_monster(self):
        scene = fight("queen", "satyr", "queen").put(1, 1, 2)
        assert scene.after("end").needed_to_hit(2) == 5
        assert scene.do("attack:1", 6, "end").needed_to_hit(2) == 4

    def test_a_thief_takes_any_one_item_and_whoever_defeats_it_gets_them_all(self):
        scene = fight("thief").hand(0, "club", "key", "key").do("attack:1", 1).end_turns()
        assert scene.after(6).due == ("prowler", None)
        assert (scene.do(5).due, scene.urn) == (("steal", 0), ("club", "key", "key"))
        assert told(scene, "club") == ["ItemStolen"]
        scene.next_round().end_turns().do(1, "key").next_round().do("end").put(1, 1, 1)
        assert told(scene, "attack:1", 5)[1:4] == ["ItemRecovered", "ItemRecovered", "MonsterDefeated"]
        assert (scene.held(0), scene.held(1), scene.state.stores[0].loot) == (["key"], ["club", "key"], ())

    def test_a_thief_gets_nothing_from_empty_hands_a_captive_or_a_power(self):
        assert fight("thief").end_turns().do(1).due == ("prowler", None)
        assert fight("thief").edit(0, hp=1).hand(0, "key").end_turns().do(1).due == ("prowler", None)
        assert fight("thief", shoppers=["ghost", "giant"]).end_turns().do(1).due == ("prowler", None)

    def test_after_a_theft_the_next_defender_rolls_with_the_same_support(self):
        scene = fight("thief").put(1, 1, 1).hand(0, "bell").end_turns().do(1, "bell")
        assert (scene.due, scene.needed_to_defend()) == (("defense", 1), 3)


class TestItems:
    def test_a_reroll_is_spent_only_by_a_failure_and_a_lasting_one_goes_first(self):
        scene = fight("beast").hand(0, "clover", "spoon").do("attack:1")
        assert scene.after(6).shopper(0).items == ("clover", "spoon")
        assert told(scene, 5) == ["AttackRolled", "ItemUsed"]
        assert (scene.due, scene.shopper(0).items, scene.shopper(0).resting) == (("attack", 0), ("clover",), ("spoon",))
        assert (scene.do(5, 5).due, scene.monsters(1)[0], scene.state.items.discards) == (None, "beast", ("clover",))

    def test_a_hopeless_roll_spends_no_reroll(self):
        scene = fight("nightmare").set(showing=("armour", "armour")).hand(0, "clover").do("attack:1", 10)
        assert (scene.due, scene.held(0)) == (None, ["clover"])

    def test_an_item_that_the_roll_has_spent_already_rerolls_first(self):
        scene = fight("beast").hand(0, "spoon", "sword").do("attack:1", 4, 5)
        assert (scene.monsters(1)[0], scene.shopper(0).items) == (None, ("spoon",))

    @pytest.mark.parametrize(
        ("face", "hp", "left"),
        [(8, 3, ["chalk", "door"]), (6, 3, ["door"]), (3, 3, ["chalk"]), (2, 2, ["chalk", "door"])],
    )
    def test_the_weakest_one_use_defence_that_saves_is_spent(self, face, hp, left):
        scene = fight("nightmare").hand(0, "chalk", "door").end_turns().do(face)
        assert (scene.shopper(0).hp, scene.held(0)) == (hp, left)

    def test_a_bonus_against_one_kind_waits_for_that_kind(self):
        other, beast = (fight(monster).hand(0, "stake", "fur") for monster in ("demon", "beast"))
        assert (other.needed_to_hit(1), other.needed_to_defend()) == (7, 6)
        assert (beast.needed_to_hit(1), beast.needed_to_defend(), beast.legal("play")) == (3, 4, set())
        assert [scene.do("attack:1", 1).held(0) for scene in (other, beast)] == [["fur", "stake"], ["fur"]]

    def test_help_with_a_rescue(self):
        scene = Scene().set(hour=10).capture(1).hand(0, "ladder")
        assert (scene.needed_to_rescue(1), scene.needed_to_enter(1)) == (4, 6)
        assert scene.do("rescue:1", 1).state.items.discards == ("ladder",)

    def test_more_support_helps_friends_on_the_space_and_not_its_holder(self):
        scene = fight("nightmare").put(1, 1, 1).hand(1, "bell")
        assert (scene.needed_to_hit(1), scene.after("end").needed_to_hit(1)) == (6, 8)
        assert (scene.needed_to_defend(), scene.after().end_turns().do(10).needed_to_defend()) == (5, 7)
        assert scene.put(1, 1, 2).needed_to_hit(1) == 9
        assert Scene(3).set(hour=10).capture(2).hand(1, "bell").needed_to_rescue(2) == 3

    def test_a_drawback_holds_while_its_item_rests_and_goes_with_it(self):
        scene = fight("beast").put(1, 1, 2).hand(0, "axe")
        assert (scene.needed_to_hit(1), scene.needed_to_defend()) == (3, 8)
        assert scene.do("attack:1", 1).needed_to_defend() == 8
        assert scene.do("give:axe:1").needed_to_defend() == 6

    def test_a_drawback_on_each_other_roll_is_never_spent_and_takes_no_door_past_6(self):
        scene = Scene().capture(1).hand(0, "anvil")
        assert (scene.needed_to_enter(1), scene.needed_to_rescue(1)) == (3, 3)
        assert scene.after().set(hour=11).needed_to_enter(1) == 6
        assert (scene.do("enter:1", 3, "lone", "space:1").needed_to_hit(1), scene.held(0)) == (4, ["anvil"])

    def test_a_price_in_hp_is_paid_but_never_with_the_last(self):
        scene = fight("nightmare").hand(0, "pepper", "angel")
        assert scene.after().edit(0, hp=1).legal("play") == set()
        scene.edit(0, hp=2).do("play:pepper")
        assert (scene.shopper(0).hp, scene.needed_to_hit(1), scene.held(0)) == (1, 4, ["angel"])

    @pytest.mark.parametrize("order", [1, -1])
    def test_two_effects_work_together_in_whichever_order_they_are_listed(self, order):
        pairs = {
            "spear": [does("attack", amount=3), does("reach", reach=3)],
            "flurry": [does("attack", amount=2), does("second_attack")],
            "skates": [does("sneak"), does("dash")],
        }
        items = cards({card: {"effects": effects[::order]} for card, effects in pairs.items()})
        pack = pack_from_data(expansion_data(items=items, shoppers=expansion_data()["shoppers"][:6]))
        assert fight("beast", space=4, pack=pack).hand(0, "spear").do("play:spear").needed_to_hit(1) == 3
        assert fight("beast", pack=pack).hand(0, "flurry").do("attack:1", 1, "play:flurry").needed_to_hit(1) == 4
        assert fight("beast", pack=pack).hand(0, "flurry").legal("play") == set()  # the second attack would be lost
        assert Scene(pack=pack).hand(0, "skates").do("enter:1", 1, "play:skates").needed_to_enter(1) == 1

    def test_two_defences_on_one_card_add_up(self):
        items = cards({"shield": {"effects": [does("defense", amount=2), does("defense", amount=3, kind="Nightmare")]}})
        pack = pack_from_data(expansion_data(items=items, shoppers=expansion_data()["shoppers"][:6]))
        scene = fight("nightmare", pack=pack).hand(0, "shield").end_turns()
        assert [scene.after(face).shopper(0).hp for face in (2, 3)] == [2, 3]

    def test_an_aimed_item_can_be_played_for_its_other_effect_alone(self):
        scene = fight("beast", encounter="lone").hand(0, "horn")
        assert scene.legal("play") == {"play:horn:0", "play:horn:1"}
        alone, together = scene.after("play:horn:0"), scene.after("play:horn:1")
        assert (alone.where(1), alone.needed_to_hit(1)) == ((LOBBY, 0), 3)
        assert (together.where(1), together.needed_to_hit(1)) == ((1, 1), 2)

    def test_a_ward_leaves_the_game_only_if_it_is_played(self):
        scene = fight("beast").edit(0, hp=1).hand(0, "relic")
        played, guarded = scene.after("play:relic").state, scene.end_turns().do(1).state
        assert (played.wards, played.retired, played.items.discards) == (1, ("relic",), ())
        assert (guarded.wards, guarded.retired, guarded.items.discards) == (0, (), ("relic",))


class TestOdds:
    @pytest.mark.parametrize(
        ("scene", "action", "odds"),
        [
            (fight("beast").hand(0, "clover"), "attack:1", "3/4"),
            (fight("beast").hand(0, "clover", "clover", "sword"), "attack:1", "0.9744"),
            (fight("beast").hand(0, "stake", "anvil"), "attack:1", "0.7"),
            (fight("hag", "queen").put(1, 1, 1).hand(1, "bell"), "attack:1", "0.4"),
            (fight("beast", "queen").put(1, 1, 1).hand(1, "bell"), "attack:1", "0.7"),
            (Scene().set(showing=("frost",)).hand(0, "mask"), "enter:1", "3/4"),
            (Scene().set(showing=("frost", "slide:1")).hand(0, "anvil"), "enter:1", "1/6"),
            (Scene().set(hour=10).capture(1).hand(0, "hook", "hook", "ladder"), "rescue:1", "7/8"),
        ],
    )
    def test_an_offer_states_the_true_odds(self, scene, action, odds):
        def succeeded(after):
            return (after.shopper(0).virtue, after.shopper(0).place, after.shopper(1).hp) != before

        before = scene.shopper(0).virtue, scene.shopper(0).place, scene.shopper(1).hp
        assert scene.after(action).odds(succeeded) == Fraction(odds)
        assert presenter_of(scene.game).offer(scene.state, action)["odds"]["percent"] == round(100 * Fraction(odds))

    @pytest.mark.parametrize(
        ("showing", "held", "odds"),
        [
            ((), ["charm"], "0.51"),
            ((), ["chalk"], "0.5"),
            ((), ["chalk", "door"], "0.8"),
            ((), ["chalk", "charm", "charm"], "0.875"),
            ((), ["amulet"], "0.72"),  # its reroll spends its defence
            (("rage", "rage"), ["charm"], "0"),
            (("rage", "rage"), ["charm", "door"], "0.64"),  # hopeless, but for the defence
        ],
    )
    def test_an_observation_states_the_true_odds_of_a_dodge(self, showing, held, odds):
        scene = fight("nightmare").set(showing=showing).hand(0, *held).end_turns()
        assert scene.odds(lambda after: after.shopper(0).hp == 3) == Fraction(odds)
        seen = mall_blocks(scene.game, encoding_of(scene.game).observe(scene.state, 0))
        assert seen["due_check"][0] == pytest.approx(float(Fraction(odds)))


class TestKrampus:
    def test_a_hunt_lasts_a_round_in_its_stores(self):
        scene = Scene().next_round("chase", "hush").stock(1, "satyr").stock(3, "satyr").put(0, 1, 4).put(1, 3, 4)
        assert scene.attacks() == [(1, 1, 0)]
        assert scene.next_round().attacks() == []

    def test_a_card_can_single_out_one_kind(self):
        scene = Scene().next_round("howl", "hush").stock(1, "demon", "beast").put(0, 1, 4)
        assert (scene.attacks(), scene.needed_to_defend()) == ([(1, 2, 0)], 8)
        assert scene.put(0, 1, 1).needed_to_defend() == 6

    def test_harder_doors_add_up_stop_at_6_and_spare_a_rescue(self):
        scene = Scene().next_round("frost", "hush").capture(1)
        assert (scene.needed_to_enter(1), scene.needed_to_enter(3), scene.needed_to_rescue(1)) == (4, 2, 2)
        scene = Scene().set(hour=3).next_round("frost", "frost")
        assert (scene.needed_to_enter(2), scene.after().hand(0, "socks").needed_to_enter(2)) == (6, 5)
        assert scene.next_round().needed_to_enter(2) == 3

    def test_one_roll_picks_the_store_for_all_of_a_cards_effects(self):
        scene = Scene().to_krampus().do("slide")
        assert (scene.due, scene.urn) == (("store", None), tuple("123456"))
        assert told(scene, 4) == ["StorePicked", "MonsterPlaced"]
        scene.do("slide", 2)
        assert [scene.needed_to_enter(store) for store in range(1, 6)] == [2, 3, 2, 3, 2]
        assert [scene.monsters(store)[0] for store in range(1, 6)] == [None, "beast", None, "beast", None]
        assert scene.next_round().state.krampus.discards == ("slide", "slide")

    def test_a_lash_hurts_only_those_in_the_lobby(self):
        scene = Scene(4).put(0, 1, 1).edit(2, hp=1).edit(3, hp=1).hand(3, "angel").next_round("whip", "hush")
        assert [(it.hp, it.place) for it in scene.state.shoppers] == [(3, 1), (2, LOBBY), (0, PORTAL), (1, LOBBY)]

    def test_a_lash_can_end_the_game_before_his_second_card(self):
        scene = Scene().edit(0, hp=1).capture(1).to_krampus().do("whip")
        assert (scene.outcome, scene.due) == (((), "portal"), None)

    @pytest.mark.parametrize(("hour", "monster"), [(1, "beast"), (11, None)])
    def test_a_card_does_several_things_until_the_game_ends(self, hour, monster):
        scene = Scene().set(hour=hour).to_krampus().do("doom")
        assert (scene.state.hour, scene.monsters(2)[0]) == (hour + 1, monster)

    def test_a_card_can_do_nothing(self):
        before = Scene().to_krampus()
        after = before.after("hush").state
        assert after._replace(krampus=before.state.krampus, showing=()) == before.state


class TestShoppers:
    def test_their_own_hp_is_the_limit_of_healing_and_of_a_rescue(self):
        scene = Scene(3, shoppers=["giant", "ghost", "shopper-1"])
        assert ([shopper.hp for shopper in scene.state.shoppers], scene.legal("play")) == ([5, 2, 3], set())
        assert [scene.after().edit(at, hp=hp).do(f"play:soup:{at}").shopper(at).hp for at, hp in [(0, 4), (1, 1)]] == [
            5,
            2,
        ]
        assert scene.capture(1).do("rescue:1", 6).shopper(1).hp == 2

    def test_starting_items_are_extra_copies(self):
        scene = Scene(shoppers=["shopper-1", "giant"])
        assert (scene.held(0), scene.held(1), scene.state.items) == ([], ["club", "soup"], Scene().state.items)

    def test_a_power_works_once_a_round_and_cannot_be_passed(self):
        scene = Scene(shoppers=["ghost", "giant"]).hand(0, "cart")
        assert scene.legal("give") == {"give:cart:1"}
        scene.do("play:ghost.power", "enter:1", "lone", "space:2", "play:cart", "leave")
        assert (scene.shopper(0).resting, scene.legal("give")) == (("ghost.power",), set())
        assert scene.next_round().legal("play") == {"play:ghost.power"}

    def test_a_power_can_work_by_itself(self):
        assert fight("beast", shoppers=["shopper-1", "captain"]).put(1, 1, 1).needed_to_hit(1) == 4

    def test_they_are_options_only_where_they_differ(self):
        assert Mall(2, pack=EXPANSION).options()["shoppers"] == ["shopper-1", "shopper-2"]
        assert "shoppers" not in Mall(2, pack=SMALL_PACK, shoppers=["shopper-3", "shopper-1"]).options()

    @pytest.mark.parametrize(
        ("shoppers", "words"),
        [(["giant"], "need 2 shoppers"), (["giant"] * 2, "cannot both"), (["giant", "gost"], "did you mean 'ghost'")],
    )
    def test_a_bad_choice_of_them_is_named(self, shoppers, words):
        with pytest.raises(OptionError, match=words):
            Scene(shoppers=shoppers)
