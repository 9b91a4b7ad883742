"""`steady` uses or fears each effect of pack format 2. Each scene is set beside one that lacks only the effect."""

from dataclasses import replace

import pytest

from krampus.mall.game import Mall
from tests.mall.scenes import EXPANSION, Scene, cards, does, expansion_data, fight, small_pack
from tests.mall.test_bots import both_bots, choice, choices, decisions, moved


def arriving(*monsters, players=2, pack=EXPANSION, **fields):
    """Seat 0 is to pick a space, and nobody else needs the gift."""
    return fight(*monsters, players=players, space=0, encounter="lone", pack=pack).edit(0, **fields)


def standing(*monsters, space=1):
    return moved(fight(*monsters, space=space, encounter="lone", pack=EXPANSION))


def calling(card, hp):
    """Seat 1 needs this gift, and is in the lobby."""
    return (
        moved(Scene(pack=EXPANSION).stock(2, "demon", "demon", encounter="pair").put(0, 2, 1))
        .hand(0, card)
        .edit(1, hp=hp)
    )


def is_free(scene):
    return scene.shopper(1).hp > 0


class TestFearing:
    @pytest.mark.parametrize("monster", ["wolf", "thief", "ogre"])
    def test_it_faces_the_plain_monster_and_not_one_that_costs_more(self, monster):
        assert choice(arriving("beast", None, "beast", hp=2).hand(0, "key")) == "space:1"
        assert choice(arriving(monster, None, "beast", hp=2).hand(0, "key")) == "space:3"

    def test_it_brings_no_support_where_that_counts_for_nothing(self):
        for first, space in (("beast", 1), ("hag", 3)):
            assert choice(arriving(first, None, "beast", players=3).put(1, 1, 1).put(2, 1, 3)) == f"space:{space}"

    def test_it_goes_for_the_monster_that_rallies(self):
        assert choice(arriving("beast", None, "queen")) == "space:3"

    def test_while_it_waits_for_a_friend_it_holds_back_only_a_tough_monsters_last_hit(self):
        scene = moved(Scene(pack=EXPANSION).stock(2, "ogre", encounter="lone").put(0, 2, 1))
        assert choice(scene) == choice(moved(scene.do("attack:1", 10).next_round())) == "attack:1"
        assert choice(moved(scene.do("attack:1", 10).next_round())) == "end"

    @pytest.mark.parametrize("card", ["chase", "howl"])
    def test_it_leaves_hunters_on_its_last_heart(self, card):
        scene = fight(*["ogre"] * 4, space=4, encounter="lone", pack=EXPANSION).edit(0, hp=1)
        assert choice(scene) != "leave"
        assert choice(scene.set(showing=(card,))) == "leave"

    def test_it_sees_which_kind_a_card_has_made_stronger(self):
        shell = {"effects": [does("boost", figure="defense", amount=4, kind="Beast")]}
        scene = arriving("beast", None, "demon", pack=small_pack(**expansion_data(krampus=cards({"shell": shell}))))
        assert (choice(scene), choice(scene.set(showing=("shell",)))) == ("space:1", "space:3")

    def test_it_takes_the_easier_of_two_doors(self):
        scene = Scene(pack=EXPANSION).edit(0, needs=(3, 4)).edit(1, needs=(3, 4))
        assert [choice(scene.set(showing=(f"slide:{store}",))) for store in (3, 4)] == ["enter:4", "enter:3"]

    def test_it_does_not_flee_to_a_lobby_that_is_worse(self):
        def decision(effect):
            pack = small_pack(**expansion_data(krampus=cards({"only": {"effects": [effect], "copies": 2}})))
            return choice(fight(*["ogre"] * 4, encounter="lone", pack=pack, always_hunt=True).edit(0, hp=1))

        assert decision(does("nothing")) == "leave" != decision(does("lash", amount=1))


class TestUsing:
    @pytest.mark.parametrize("card", ["stake", "fur"])
    def test_a_bonus_against_one_kind_draws_it_to_that_kind(self, card):
        monsters = tuple(replace(it, defense=6) if it.id == "demon" else it for it in EXPANSION.monsters)
        scene = arriving("demon", None, "beast", pack=replace(EXPANSION, monsters=monsters))
        assert (choice(scene), choice(scene.hand(0, card))) == ("space:1", "space:3")

    @pytest.mark.parametrize("card", ["spoon", "charm", "door"])
    def test_rerolls_and_a_one_use_defence_make_it_bolder(self, card):
        scene = arriving("satyr", None, "wolf", hp=2)
        assert (choice(scene), choice(scene.hand(0, card))) == ("space:1", "space:3")

    def test_with_a_reroll_at_the_door_it_keeps_its_key(self):
        scene = Scene(pack=EXPANSION).set(hour=6).hand(0, "key")
        assert (choice(scene), choice(scene.hand(0, "mask"))) == ("play:key", "enter:2")

    def test_it_stands_by_the_friend_who_gives_more_support(self):
        scene = arriving("beast", None, "beast", players=3).put(1, 1, 1).put(2, 1, 3)
        assert (choice(scene), choice(scene.hand(2, "bell"))) == ("space:1", "space:3")

    def test_a_drawback_makes_it_warier(self):
        scene = arriving("satyr", None, "beast")
        assert (choice(scene), choice(scene.hand(0, "anvil"))) == ("space:3", "space:1")

    def test_it_pays_in_hp_only_while_it_can_spare_it(self):
        scene = standing("nightmare").hand(0, "pepper")
        assert (choice(scene), choice(scene.edit(0, hp=2))) == ("play:pepper", "attack:1")

    def test_it_plays_an_item_for_either_of_its_effects(self):
        assert choice(standing("beast").hand(0, "spear")) == choice(standing("troll", space=4).hand(0, "spear"))
        assert choice(standing("beast").hand(0, "spear")) == "play:spear"

    def test_it_heals_by_a_shoppers_own_hp(self):
        giant = Scene(pack=EXPANSION, shoppers=["giant", "ghost"]).edit(0, hp=3)
        assert choice(giant) == "play:soup:0" != choice(Scene(pack=EXPANSION).hand(0, "soup"))

    @both_bots
    @pytest.mark.parametrize("card", ["ladder", "hook"])
    def test_its_rescue_has_the_help_of_its_item(self, bot, card):
        bare = Scene(pack=EXPANSION).set(hour=10).capture(1)
        helped = bare.after().hand(0, card)
        (action,) = choices(helped, bot)
        assert helped.do(action).odds(is_free) > bare.do(action).odds(is_free) > 0

    @pytest.mark.parametrize("bot", ["steady", "casual", "expert"])
    def test_it_plays_a_power_and_never_tries_to_pass_it(self, bot):
        game = Mall(3, pack=EXPANSION, shoppers=["ghost", "captain", "giant"])
        assert {step for _, step in decisions(game, bot, 2) if ".power" in step} == {"play:ghost.power"}


@pytest.mark.parametrize("card", ["rope", "horn"])
@pytest.mark.parametrize("bot", ["steady", "casual", "expert"])
def test_no_bot_pulls_a_friend_on_their_last_heart_into_a_fight(bot, card):
    tries = 1 if bot == "expert" else 200
    assert f"play:{card}:1" not in choices(calling(card, hp=1), bot, tries)
    assert bot == "expert" or f"play:{card}:1" in choices(calling(card, hp=2), bot, tries)


@both_bots
def test_it_takes_the_bonus_of_a_summons_alone_when_the_friend_must_stay_out(bot):
    assert "play:horn:0" in choices(calling("horn", hp=1), bot)
