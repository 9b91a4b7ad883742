"""The expert and the appraiser. In these scenes seat 0 needs 1, 2, 4; seat 1 needs 2, 3, 5; seat 2 3, 4, 6."""

import subprocess
import sys
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import groupby, permutations
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, stdev

import pytest

from krampus.catalog import appraiser_of
from krampus.core.playout import play_out
from krampus.mall.bots import BOTS
from krampus.mall.bots.expert.clock import Clock
from krampus.mall.game import Mall
from krampus.mall.pack import load_pack, standard_pack
from krampus.mall.state import LOBBY, Deck
from tests.mall.scenes import Scene, cards, small_pack
from tests.mall.stretched import STRETCHED
from tests.mall.test_bots import ODD_PACKS, choices, decisions, in_store_2, moved, together
from tests.scale import FULL, scaled

SEED = 20261224  # never for tuning
SAMPLE_PACK = load_pack(Path(__file__).parents[1] / "samples" / "pack.toml")
PACKS = ODD_PACKS | {
    "sample": SAMPLE_PACK,
    "no encounter": small_pack(encounters=cards({"lone": {"monsters": ["satyr"], "copies": 0}})),
    "one clock card": small_pack(krampus=cards({"tick": {"hours": 1}})),
    "giants": replace(
        standard_pack(), monsters=tuple(replace(card, attack=20, defense=20) for card in standard_pack().monsters)
    ),
}


def choice(scene):
    (action,) = choices(scene, "expert", tries=2)
    return action


def chance(scene):
    return appraiser_of(scene.game).chance(scene.state)


def states_of(game, bots, number):
    """After the deal."""
    state, states = game.initial_state(), []
    for step in play_out(game, bots, SEED, number, max_turns=600).steps:
        state = game.apply(state, step)
        states.append(state)
    return [state for state in states if state.round]


@cache
def played(players, difficulty, games, pack=None):
    """Each expert game's result, and the chance given at five of its states."""
    game, rng, results = Mall(players, difficulty, pack), Random(players), []
    bots, appraiser = [BOTS["expert"](game)] * players, appraiser_of(game)
    for number in range(games):
        *states, last = states_of(game, bots, number)
        results.append((last.ending == "gifts", [appraiser.chance(state) for state in rng.choices(states, k=5)]))
    return results


def on_hard(players):
    return played(players, "hard", scaled({2: 50, 4: 25, 6: 15}[players], 600))


def gains_over_steady(players):
    game = Mall(players, "hard")
    bots = [BOTS["steady"](game)] * players
    return [
        won - (play_out(game, bots, SEED, number).state.ending == "gifts")
        for number, (won, _) in enumerate(on_hard(players))
    ]


class TestStrength:
    @pytest.mark.parametrize("counts", [(2,), (4,), (6,)] if FULL else [(2, 4, 6)])
    def test_on_hard_it_wins_ten_points_more_than_steady(self, counts):
        assert fmean(gain for players in counts for gain in gains_over_steady(players)) >= 0.10

    @pytest.mark.parametrize("pack", scaled(["hoards", "long lists"], STRETCHED))
    def test_it_is_no_worse_than_steady_on_a_pack_unlike_those_it_was_fitted_on(self, pack):
        game = Mall(3, pack=STRETCHED[pack])
        teams = [[BOTS[name](game)] * 3 for name in ("expert", "steady")]
        results = [
            [play_out(game, team, SEED, number).state.ending for team in teams] for number in range(scaled(10, 300))
        ]
        gains = [(ours == "gifts") - (theirs == "gifts") for ours, theirs in results]
        assert fmean(gains) >= -2 * stdev(gains) / sqrt(len(gains))

    def test_it_plays_as_steady_does_where_the_figures_are_off_its_scale(self):
        game = Mall(2, pack=STRETCHED["hoards"])
        expert, steady = ([BOTS[name](game)] * 2 for name in ("expert", "steady"))
        assert play_out(game, expert, SEED).steps == play_out(game, steady, SEED).steps


class TestTeamwork:
    @pytest.mark.parametrize("hour", [1, 11])
    def test_it_spares_the_last_monster_for_a_teammate_at_the_door(self, hour):
        assert not choice(moved(in_store_2("satyr")).hand(0, "sling", "brick").set(hour=hour)).startswith("attack")

    def test_it_spares_it_for_a_captive_when_finishing_would_gain_little(self):
        scene = moved(in_store_2("satyr", players=3)).edit(0, needs=(2,)).edit(1, needs=(2,)).edit(2, needs=())
        assert choice(scene.capture(1)) == "end"

    def test_it_finishes_once_they_are_in(self):
        assert choice(together("satyr")) == "attack:1"

    def test_it_summons_whoever_it_is_waiting_for(self):
        scene = moved(in_store_2("satyr")).hand(0, "rope")
        assert choice(scene) == "play:rope:1"
        assert choice(scene.do("play:rope:1")) == "attack:1"

    def test_it_follows_a_teammate_into_a_store_of_their_choosing(self):
        assert choice(Scene(2).stock(5, "demon", "troll", encounter="pair").put(1, 5, 1)) == "enter:5"

    def test_it_rescues_its_only_teammate(self):
        assert choice(moved(Scene(2)).capture(1)) == "rescue:1"

    def test_it_gives_way_to_someone_who_waits_for_it_in_another_store(self):
        scene = in_store_2("satyr").edit(1, needs=(2, 4)).stock(4, "satyr", encounter="lone").put(1, 4, 1)
        assert choice(scene) == "leave"
        assert choice(scene.put(0, LOBBY, 0)) == "enter:4"

    def test_it_spends_an_item_on_the_roll_that_wins(self):
        assert choice(together("nightmare").edit(0, needs=(2,)).edit(1, needs=(2,)).hand(0, "brick")) == "play:brick"

    def test_it_plays_a_ward_at_once(self):
        assert choice(Scene(2).hand(0, "watch")) == "play:watch"


class TestAnyGame:
    @pytest.mark.parametrize("pack", PACKS)
    def test_it_plays_legally_and_ends_its_turns(self, pack):
        for players in scaled([3], [2, 5]):
            game = Mall(players, pack=PACKS[pack], first=1)
            turns = groupby(state.turns for state, _ in decisions(game, "expert", scaled(1, 10)))
            assert max(len(list(turn)) for _, turn in turns) < 40

    def test_renaming_every_item_changes_no_chance(self):
        pack = standard_pack()
        ids = {card: f"thing-{99 - at}" for at, card in enumerate(sorted(item.id for item in pack.items))}
        game = Mall(3)
        twin = Mall(3, pack=replace(pack, items=tuple(replace(item, id=ids[item.id]) for item in pack.items)))
        ours, theirs, here, there = appraiser_of(game), appraiser_of(twin), game.initial_state(), twin.initial_state()
        for step in play_out(game, [BOTS["expert"](game)] * 3, SEED).steps:
            if not here.pending:
                tops = [next(iter(worths.values())).chance for worths in (ours.weigh(here), theirs.weigh(there))]
                assert tops[0] == pytest.approx(tops[1], abs=1e-3)
            is_item = not here.pending or here.pending.purpose == "item"
            renamed = ":".join(ids.get(part, part) for part in step.split(":")) if is_item else step
            here, there = game.apply(here, step), twin.apply(there, renamed)
        assert here.items.discards

    def test_a_new_bot_chooses_as_an_old_one_did(self):
        game = Mall(3)
        for at, (state, action) in enumerate(decisions(game, "expert", 1)):
            assert BOTS["expert"](game).choose(state, game.legal_actions(state), Random(at)) == action

    def test_listing_the_bots_imports_no_numpy(self):
        code = "import sys, krampus.mall.bots; sys.exit('numpy' in sys.modules)"
        assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


class TestClock:
    def test_it_matches_every_order_of_a_small_deck_and_its_reshuffle(self):
        tricks = {"calm": {"spawn": {"monster": "imp", "stores": [6]}, "copies": 3}}
        scene = Scene(
            pack=small_pack(krampus=cards(tricks | {"tick": {"hours": 1, "copies": 2}, "leap": {"hours": 2}}))
        )
        scene.set(hour=8, krampus=Deck(("calm", "calm", "leap", "tick"), ("calm", "tick")))
        game, endings = scene.game, Counter()
        for rest in set(permutations(scene.state.krampus.cards)):
            for reshuffled in set(permutations(game.box.krampus_deck)):
                future, deck = scene.after(), [*rest, *reshuffled]
                while not future.outcome:
                    future.do(deck.pop(0)) if future.due == ("krampus", None) else future.to_krampus()
                endings[future.state.round - 1] += 1
        expected = [endings[rounds] / endings.total() for rounds in range(8)]
        assert len(endings) > 1
        assert Clock(game.box).midnights(scene.state, 4)[:8].tolist() == pytest.approx(expected)

    def test_with_no_clock_card_there_is_all_the_time_in_the_world(self):
        endless = replace(standard_pack(), krampus=tuple(card for card in standard_pack().krampus if not card.hours))
        assert chance(Scene(4, pack=endless).set(hour=11)) > 0.95


class TestChance:
    @pytest.mark.parametrize("pack", [None, *PACKS])
    def test_every_state_has_one_and_the_last_is_the_result(self, pack):
        game = Mall(3, pack=PACKS.get(pack))
        appraiser = appraiser_of(game)
        *states, last = states_of(game, [BOTS["casual"](game)] * 3, 0)
        assert all(0 <= appraiser.chance(state) <= 1 and not appraiser.is_exact(state) for state in states)
        assert (appraiser.chance(last), appraiser.weigh(last)) == (last.ending == "gifts", {})

    def test_before_a_roll_it_is_the_mean_of_what_follows(self):
        scene = together("demon", "troll").set(hour=4).do("attack:1")
        assert chance(scene) == pytest.approx(fmean(chance(scene.after(face)) for face in scene.urn))
        assert chance(scene.after(10)) > chance(scene) > chance(scene.after(1))

    def test_it_falls_with_the_hour_and_the_difficulty(self):
        def opening(difficulty, hour):
            return chance(Scene(4, pack=standard_pack(), difficulty=difficulty).set(hour=hour))

        assert opening("easy", 1) > opening("hard", 1) > opening("hard", 4) > 0.01 > opening("hard", 11)

    @pytest.mark.parametrize("pack", [None, SAMPLE_PACK], ids=["standard", "sample"])
    def test_it_is_calibrated_and_beats_the_base_rate(self, pack):
        if pack:
            games = played(3, "hard", scaled(40, 600), pack)
        else:
            games = [game for players in (2, 4, 6) for game in on_hard(players)]
        base = fmean(won for won, _ in games)
        assert fmean((given - won) ** 2 for won, chances in games for given in chances) < 0.9 * base * (1 - base)
        for low, high in ((0, 0.35), (0.35, 0.7), (0.7, 1)):
            misses = [[won - given for given in chances if low <= given <= high] for won, chances in games]
            count = sum(map(len, misses))
            error = sqrt(sum(sum(game) ** 2 for game in misses)) / count  # a game's states share its result
            assert abs(sum(map(sum, misses)) / count) < 0.02 + 3 * error


def is_mistake(scene, action):
    worths = appraiser_of(scene.game).weigh(scene.state, action)
    return next(iter(worths.values())).chance - worths[action].chance > worths[action].noise


class TestWeighing:
    @pytest.mark.parametrize("player", ["random", "casual"])
    def test_it_agrees_with_the_expert_and_weighs_any_action(self, player):
        game = Mall(4, "hard")
        appraiser, expert = appraiser_of(game), BOTS["expert"](game)
        for state, action in decisions(game, player, scaled(2, 30)):
            legal, worths = game.legal_actions(state), appraiser.weigh(state, action)
            chances = [worth.chance for worth in worths.values()]
            assert next(iter(worths)) == expert.choose(state, legal, Random(0))
            assert action in worths and set(worths) <= set(legal)
            assert chances == sorted(chances, reverse=True)
            assert appraiser.weigh(state).items() <= worths.items()

    def test_it_offers_each_store_that_somebody_needs(self):
        scene = Scene(2)
        assert set(appraiser_of(scene.game).weigh(scene.state)) == {"end", *(f"enter:{store}" for store in range(1, 6))}

    def test_finishing_with_a_teammate_at_the_door_is_a_mistake(self):
        assert is_mistake(in_store_2("satyr").edit(0, needs=(2,)).edit(1, needs=(2,)).set(hour=10), "attack:1")

    def test_ending_with_a_good_attack_unused_is_a_mistake(self):
        assert is_mistake(together("troll", "troll").set(hour=3), "end")

    def test_keeping_a_ward_in_the_last_hour_is_a_mistake(self):
        scene = together("troll").edit(0, needs=(2,)).edit(1, needs=(2,)).hand(0, "watch").do("attack:1", 1)
        assert is_mistake(scene.set(hour=11), "end")
        assert not is_mistake(scene.set(hour=8), "end")

    def test_either_of_two_like_monsters_is_no_mistake(self):
        scene = in_store_2("troll", None, "troll", space=0).set(hour=3)
        assert not is_mistake(scene, "space:1")
        assert not is_mistake(scene, "space:3")
