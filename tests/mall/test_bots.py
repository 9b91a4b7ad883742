"""The bots' teamwork, and whole games. In these scenes seat 0 needs 1, 2, 4; seat 1 needs 2, 3, 5; seat 2 3, 4, 6."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from krampus.core.playout import play_out
from krampus.mall.bots import BOTS
from krampus.mall.effects import ITEM_EFFECTS
from krampus.mall.game import Mall
from krampus.mall.pack import standard_pack
from krampus.mall.state import LOBBY, PORTAL
from krampus.mall.tactics import route
from tests.mall.scenes import EXPANSION, SMALL_PACK, Scene, cards, small_pack
from tests.scale import scaled

both_bots = pytest.mark.parametrize("bot", ["steady", "casual"])


def choices(scene, bot="steady", tries=200):
    """How often a bot takes each action here."""
    chooser, legal, rng = BOTS[bot](scene.game), scene.game.legal_actions(scene.state), Random(1)
    found = Counter(chooser.choose(scene.state, legal, rng) for _ in range(tries))
    assert set(found) <= set(legal)
    return found


def choice(scene):
    (action,) = choices(scene, tries=3)
    return action


def moved(scene):
    return scene.set(turn=scene.state.turn._replace(can_move=False))


def in_store_2(*monsters, players=2, space=1):
    """Seat 0 is to act, in a store whose gift seat 1 needs too."""
    return Scene(players).stock(2, *monsters, encounter="lone").put(0, 2, space)


def together(*monsters, space=1, **options):
    return in_store_2(*monsters, space=space, **options).put(1, 2, space)


def decisions(game, bot, games, seed=3):
    """Each state in which a seat acted, with its action. `apply` refuses an illegal one."""
    bots = [BOTS[bot](game)] * game.seats
    for number in range(games):
        state = game.initial_state()
        for step in play_out(game, bots, seed, number, max_turns=600).steps:
            if game.to_act(state) >= 0:
                yield state, step
            state = game.apply(state, step)


class TestGangingUp:
    def test_it_opens_the_store_that_most_of_the_team_needs(self):
        assert choice(Scene(2)) == "enter:2"

    def test_it_follows_a_teammate_into_a_store_of_their_choosing(self):
        scene = Scene(2).edit(1, needs=(2, 4)).stock(4, "troll", "satyr", encounter="pair").put(1, 4, 1)
        assert choice(scene) == "enter:4"

    def test_it_helps_in_a_hard_fight_for_a_gift_that_it_does_not_need(self):
        assert choice(Scene(2).stock(5, "demon", "troll", encounter="pair").put(1, 5, 1)) == "enter:5"

    def test_it_goes_ahead_when_the_fight_is_in_hand(self):
        scene = Scene(3).stock(3, "satyr", encounter="lone").put(1, 3, 1).put(2, 3, 1)
        assert choice(scene) in ("enter:1", "enter:2", "enter:4")

    def test_it_still_helps_once_its_own_list_is_done(self):
        assert choice(Scene(2).edit(0, needs=()).stock(5, "satyr", encounter="lone").put(1, 5, 1)) == "enter:5"

    @pytest.mark.parametrize("space", [1, 3])
    def test_it_joins_a_teammates_space(self, space):
        assert choice(in_store_2("troll", None, "troll", space=0).put(1, 2, space)) == f"space:{space}"

    def test_it_leaves_a_cleared_store(self):
        assert choice(Scene(2).stock(3, "satyr").put(0, 3, 1)) == "leave"

    def test_it_gives_way_when_two_stores_wait_for_each_other(self):
        scene = in_store_2("satyr", players=3).put(2, 2, 1).edit(1, needs=(2, 4))
        scene.stock(4, "satyr", encounter="lone").put(1, 4, 1)
        assert choice(scene) == "leave"
        assert choice(scene.put(0, LOBBY, 0)) == "enter:4"


class TestFighting:
    def test_it_attacks_from_where_it_stands(self):
        assert choice(together("troll")) == "attack:1"

    def test_hurt_and_alone_it_picks_the_safer_monster(self):
        scene = Scene(2).stock(1, "nightmare", "satyr", encounter="lone").put(0, 1, 0, hp=1)
        assert choice(scene) == "space:2"

    def test_with_friends_it_takes_on_the_strongest(self):
        scene = in_store_2("satyr", "demon", players=3, space=0).put(1, 2, 1).put(2, 2, 2)
        assert choice(scene) == "space:2"

    def test_it_retreats_from_imps_on_its_last_hit_point(self):
        scene = Scene(2).stock(1, "imp", "imp", "imp", "imp", encounter="lone").set(showing=("rage", "rage"))
        scene.put(0, 1, 1).edit(1, needs=(1,))
        assert choice(scene) != "leave"
        assert choice(scene.edit(0, hp=1)) == "leave"


class TestRescuing:
    def test_it_rescues_before_it_shops(self):
        assert choice(Scene(2).capture(1)) == "rescue:1"

    def test_it_rescues_whoever_still_needs_gifts_first(self):
        assert choice(Scene(3).capture(1).capture(2).edit(1, needs=())) == "rescue:2"

    def test_it_leaves_a_fight_to_fetch_a_captive_who_needs_that_gift(self):
        scene = in_store_2("satyr", players=3).put(2, 2, 1).capture(1)
        assert choice(scene) == "leave"
        assert choice(scene.do("leave")) == "rescue:1"

    def test_it_stays_if_someone_in_the_lobby_can_do_that(self):
        assert choice(in_store_2("satyr", "satyr", players=3).capture(1)) != "leave"

    def test_the_last_one_free_does_not_fight_on_alone(self):
        assert choice(Scene(2).stock(1, "troll", "troll", encounter="pair").put(0, 1, 1).capture(1)) == "leave"


class TestWaiting:
    @both_bots
    @pytest.mark.parametrize("place", [LOBBY, PORTAL, 5])
    def test_it_spares_the_last_monster_for_a_teammate_outside(self, bot, place):
        scene = moved(in_store_2("satyr").put(1, place, int(place > 0))).hand(0, "sling", "brick")
        assert set(choices(scene, bot)) == {"end"}

    @both_bots
    def test_it_waits_out_of_harms_way(self, bot):
        assert set(choices(in_store_2("demon"), bot)) <= {"space:2", "space:3", "space:4"}

    def test_it_fights_down_to_the_last_monster_and_takes_no_second_attack_on_it(self):
        scene = moved(in_store_2("satyr", "satyr")).hand(0, "coffee")
        assert choice(scene) == "attack:1"
        assert choice(scene.do("attack:1", 10)) == "end"

    @both_bots
    def test_it_finishes_once_they_are_in(self, bot):
        assert set(choices(together("satyr"), bot)) == {"attack:1"}

    def test_it_does_not_wait_for_someone_who_has_the_gift(self):
        assert choice(in_store_2("satyr").edit(1, needs=(3, 5))) == "attack:1"

    @pytest.mark.parametrize("late", [{"round": 20}, {"hour": 11}])
    def test_it_gives_up_when_time_is_short_and_it_has_other_gifts_to_get(self, late):
        assert choice(in_store_2("satyr").put(1, 5, 1).set(**late)) == "attack:1"

    @both_bots
    @pytest.mark.parametrize("late", [{"round": 20}, {"hour": 11}])
    def test_it_never_gives_up_on_a_teammate_at_the_door(self, bot, late):
        assert set(choices(moved(in_store_2("satyr")).set(**late), bot)) == {"end"}

    def test_it_waits_to_the_end_when_finishing_would_free_nobody(self):
        scene = moved(in_store_2("satyr")).edit(0, needs=(2,)).edit(1, needs=(2,)).set(round=16, hour=11)
        assert choice(scene) == "end"

    def test_it_does_its_own_shopping_beside_a_person_who_hides_in_another_store(self):
        class Idle:
            def choose(self, state, legal, rng):
                return "enter:6" if "enter:6" in legal else "end" if "end" in legal else legal[0]

        calm = {"calm": {"boost": {"figure": "defense", "amount": 1, "stores": [6]}}}
        harmless = [replace(card, attack=1) for card in SMALL_PACK.monsters]
        game = Mall(
            3, pack=replace(small_pack(krampus=cards(calm), items=[]), monsters=harmless), lists=["a", "b", "d"]
        )
        steady = BOTS["steady"](game)
        for number in range(10):
            state = play_out(game, [steady, Idle(), steady], 5, number, max_turns=240).state
            assert [shopper.needs for shopper in state.shoppers] == [(), (2, 3, 5), ()]

    @both_bots
    def test_in_whole_games_a_teammate_is_shut_out_only_when_time_is_short(self, bot):
        game, finishes = Mall(4), 0
        for state, action in decisions(game, bot, scaled(30, 300)):
            place = state.shoppers[state.seat].place
            store = state.stores[place - 1]
            if action.startswith("attack") and store.encounter and store.monsters.count(None) == 3:
                finishes += 1
                if any(place in other.needs and other.place != place for other in state.shoppers):
                    assert state.hour == 11 or route.out_of_patience(state)
        assert finishes > 100


class TestItems:
    def test_it_buys_as_soon_as_it_can(self):
        assert choice(Scene(2).edit(0, virtue=3)) == "buy"

    def test_a_ward_is_played_at_once(self):
        assert choice(Scene(2).hand(0, "watch")) == "play:watch"

    def test_single_use_healing_is_kept_until_none_is_wasted(self):
        scene = Scene(2).hand(0, "soup")
        assert choice(scene.edit(1, hp=2)) == "enter:2"
        assert choice(scene.edit(1, hp=1)) == "play:soup:1"

    def test_lasting_healing_goes_first_and_to_the_worst_hurt(self):
        assert choice(Scene(3).hand(0, "soup", "nurse").edit(0, hp=2).edit(2, hp=1)) == "play:nurse:2"

    def test_a_key_is_kept_for_a_hard_door(self):
        scene = Scene(2).hand(0, "key")
        assert choice(scene) == "enter:2"
        assert choice(scene.set(hour=8)) == "play:key"
        assert choice(scene.do("play:key")) == "enter:2"

    def test_a_dash_is_a_second_try_at_the_door(self):
        scene = Scene(2).hand(0, "cart").do("enter:2", 1)
        assert choice(scene) == "play:cart"
        assert choice(scene.do("play:cart")) == "enter:2"

    def test_a_summons_fetches_whoever_it_is_waiting_for(self):
        scene = moved(in_store_2("satyr", players=3)).hand(0, "rope")
        assert choice(scene) == "play:rope:1"
        assert choice(scene.do("play:rope:1")) == "attack:1"

    def test_a_boost_is_kept_for_a_hard_roll(self):
        assert choice(together("satyr").hand(0, "brick")) == "attack:1"
        assert choice(together("demon").hand(0, "brick")) == "play:brick"

    def test_weakening_is_kept_until_several_attacks_gain(self):
        assert choice(moved(together("demon")).hand(0, "net")) == "attack:1"
        assert choice(moved(together("demon", "demon")).hand(0, "net")) == "play:net"

    def test_with_reach_it_attacks_from_a_safe_space(self):
        assert choice(together("demon", space=3).hand(0, "sling")) == "attack:1"

    def test_single_use_reach_is_kept_until_nothing_is_across(self):
        assert choice(moved(together("troll", "troll")).hand(0, "dart")) == "attack:1"
        assert choice(moved(together("troll", space=3)).hand(0, "dart")) == "play:dart"

    def test_a_single_use_second_attack_is_kept_for_fair_odds(self):
        assert choice(together("troll").hand(0, "coffee").do("attack:1", 1)) == "play:coffee"
        assert choice(together("nightmare").hand(0, "coffee").do("attack:1", 1)) == "end"
        assert choice(together("nightmare").hand(0, "drum").do("attack:1", 1)) == "play:drum"

    def test_a_lull_is_kept_for_real_danger(self):
        assert choice(together("satyr").hand(0, "song").do("attack:1", 1)) == "end"
        assert choice(together("nightmare").edit(0, hp=1).hand(0, "song").do("attack:1", 1)) == "play:song"

    @pytest.mark.parametrize("card", ["angel", "lid"])
    def test_protection_goes_to_a_friend_on_their_last_hit_point(self, card):
        scene = together("troll").hand(0, card).do("attack:1", 1)
        assert choice(scene) == "end"
        assert choice(scene.edit(1, hp=1)) == f"give:{card}:1"

    def test_a_weapon_that_it_did_not_use_goes_to_the_next_player(self):
        assert choice(together("troll", "troll").hand(0, "pole").do("attack:1", 1)) == "give:pole:1"

    def test_stealth_goes_to_someone_with_shopping_left(self):
        scene = Scene(2).hand(0, "socks").put(0, 3, 1).do("leave")
        assert choice(scene) == "end"
        assert choice(scene.edit(0, needs=())) == "give:socks:1"

    def test_every_effect_of_format_1_is_played_or_passed_in_whole_games(self):
        game = Mall(4, pack=replace(standard_pack(), items=SMALL_PACK.items))
        used = {step.split(":")[1] for _, step in decisions(game, "steady", 60) if step.startswith(("play", "give"))}
        assert {game.box.items[card].effect for card in used} == {
            name for name, effect in ITEM_EFFECTS.items() if effect.since == 1
        }

    @both_bots
    def test_no_item_is_handed_back_within_a_round(self, bot):
        passable = tuple(item for item in SMALL_PACK.items if item.lasting and item.effect != "heal")
        game = Mall(5, pack=replace(standard_pack(), items=passable))
        gifts, seen, now = 0, set(), None
        for state, action in decisions(game, bot, scaled(80, 400)):
            if state.round != now:
                seen, now = set(), state.round
            if action.startswith("give"):
                _, card, friend = action.split(":")
                assert (card, int(friend), state.seat) not in seen
                seen.add((card, state.seat, int(friend)))
                gifts += 1
        assert gifts > 30

    @both_bots
    def test_renaming_every_item_changes_no_choice(self, bot):
        pack = standard_pack()
        # The new ids sort the other way round, so that leaning on their order would show too.
        ids = {card: f"thing-{99 - at}" for at, card in enumerate(sorted(item.id for item in pack.items))}
        items = tuple(replace(item, id=ids[item.id], name="Thing", art="", flavour="") for item in pack.items)
        game, twin = Mall(3), Mall(3, pack=replace(pack, items=items))
        bot_here, bot_there, played = BOTS[bot](game), BOTS[bot](twin), 0

        def renamed(step, is_item):
            return ":".join(ids.get(part, part) for part in step.split(":")) if is_item else step

        for number in range(25):
            here, there = game.initial_state(), twin.initial_state()
            for at, step in enumerate(play_out(game, [bot_here] * 3, 4, number).steps):
                if not here.pending:
                    chosen = bot_here.choose(here, game.legal_actions(here), Random(at))
                    assert bot_there.choose(there, twin.legal_actions(there), Random(at)) == renamed(chosen, True)
                    played += chosen.startswith("play")
                is_item = not here.pending or here.pending.purpose == "item"
                here, there = game.apply(here, step), twin.apply(there, renamed(step, is_item))
        assert played > 50


class TestCasual:
    def test_it_sometimes_wanders_off_but_only_to_a_store_on_its_list(self):
        found = choices(Scene(2), "casual")
        assert set(found) == {"enter:1", "enter:2", "enter:4"}
        assert found["enter:2"] > 150

    def test_it_sometimes_forgets_an_item(self):
        assert set(choices(moved(together("demon")).hand(0, "brick"), "casual")) == {"play:brick", "attack:1"}

    def test_it_sometimes_picks_a_poor_space_but_never_an_empty_one(self):
        found = choices(in_store_2("troll", None, "troll", space=0).put(1, 2, 1), "casual")
        assert set(found) == {"space:1", "space:3"}
        assert found["space:1"] > found["space:3"]


def all_lasting(lasting):
    fixed = ("defense", "stealth", "ward")
    return tuple(item if item.effect in fixed else replace(item, lasting=lasting) for item in SMALL_PACK.items)


ODD_PACKS = {
    "every effect": EXPANSION,
    "no items": small_pack(items=[]),
    "one encounter": small_pack(encounters=cards({"lone": {"monsters": ["satyr"]}})),
    "one item": small_pack(items=cards({"cart": {"effect": "dash"}})),
    "lasting items": replace(SMALL_PACK, items=all_lasting(True)),
    "single-use items": replace(SMALL_PACK, items=all_lasting(False)),
}


class TestAnyGame:
    @both_bots
    @pytest.mark.parametrize("pack", ODD_PACKS)
    @pytest.mark.parametrize("players", [2, 5])
    def test_it_plays_legally_and_ends_its_turns_with_odd_packs(self, bot, pack, players):
        game = Mall(players, pack=ODD_PACKS[pack], first=1)
        turn, length = None, 0
        for state, _ in decisions(game, bot, scaled(4, 100)):
            turn, length = state.turns, length + 1 if state.turns == turn else 1
            assert length < 40

    def test_it_can_win_with_one_encounter_card_and_no_items(self):
        game = Mall(3, pack=replace(ODD_PACKS["one encounter"], items=()))
        bots = [BOTS["steady"](game)] * 3
        assert sum(play_out(game, bots, 6, number).state.ending == "gifts" for number in range(20)) >= 10

    @both_bots
    def test_it_plays_to_midnight_with_no_encounter_at_all(self, bot):
        game = Mall(2, pack=small_pack(encounters=cards({"lone": {"monsters": ["satyr"], "copies": 0}})))
        assert play_out(game, [BOTS[bot](game)] * 2, 6).state.ending == "midnight"

    @both_bots
    def test_it_has_a_legal_action_wherever_random_play_leads(self, bot):
        game = Mall(4, pack=SMALL_PACK)
        chooser, rng = BOTS[bot](game), Random(2)
        for state, _ in decisions(game, "random", scaled(10, 300)):
            legal = game.legal_actions(state)
            assert chooser.choose(state, legal, rng) in legal

    @both_bots
    def test_a_new_bot_chooses_as_an_old_one_does(self, bot):
        game = Mall(3)
        old = BOTS[bot](game)
        for at, (state, _) in enumerate(decisions(game, bot, 5)):
            legal = game.legal_actions(state)
            assert old.choose(state, legal, Random(at)) == BOTS[bot](game).choose(state, legal, Random(at))
