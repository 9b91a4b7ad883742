"""The PettingZoo environments: its own tests, and what docs/adapters.md promises beyond them."""

import copy
import pickle
import shutil
import subprocess
import sys
import warnings
from functools import partial
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
import pytest
from gymnasium.spaces import Discrete
from pettingzoo.utils import wrappers

import krampus
from krampus.adapters.pettingzoo import env
from krampus.mall.cards import DIFFICULTIES, PLAYER_COUNTS
from krampus.sleigh.rules import MOVEMENTS, VARIANTS
from tests.scale import scaled

with warnings.catch_warnings():
    warnings.simplefilter("ignore", DeprecationWarning)  # about the way it imports its own games
    from pettingzoo.test import api_test, render_test, seed_test

PACK = Path(__file__).parents[1] / "samples" / "pack.toml"
GAMES = [
    *(
        ("mall", {"players": players, "difficulty": difficulty, "pack": pack})
        for players, difficulty, pack in product(PLAYER_COUNTS, DIFFICULTIES, ("standard", "little-ones"))
    ),
    *(("sleigh", {"variant": variant, "movement": movement}) for variant, movement in product(VARIANTS, MOVEMENTS)),
    ("mall", {"players": 3, "pack": PACK, "lists": ["b", None, "a"], "first": 2}),
    ("mall", {"players": 2, "pack": "rauhnaechte", "shoppers": ["sweep", "kid"], "always_hunt": True}),
    ("sleigh", {"gifts": [12] * 6}),
]
both = pytest.mark.parametrize("name", ["mall", "sleigh"])


def label(value):
    return "-".join(str(getattr(each, "name", each)) for each in value.values()) if isinstance(value, dict) else None


def play(game, steps=2**62, bot="random", seed=0):
    """What `last` gave at each step."""
    seen, rng, player = [], Random(seed), krampus.bot(bot)
    for agent in game.agent_iter(steps):
        observation, reward, terminated, truncated, _ = game.last()
        seen.append((agent, *(part.tobytes() for part in observation.values()), reward, terminated, truncated))
        done = terminated or truncated
        game.step(None if done else game.game.actions.index(player.choose(game.game_state, rng)))
    return seen


def started(name, seed=1, **options):
    game = env(name, **options)
    game.reset(seed=seed)
    return game


@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")  # as it is, once the episode is over
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("name", "options"), GAMES, ids=label)
def test_pettingzoos_own_tests_pass(name, options):
    make = partial(env, krampus.load(name, **options))
    api_test(make(), num_cycles=scaled(60, 1000))
    seed_test(make, num_cycles=scaled(15, 500))


@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@both
def test_they_pass_when_truncated_and_inside_pettingzoos_wrappers(name):
    api_test(env(name, max_turns=3))
    wrapped = wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(env(name, max_turns=9)))
    api_test(wrapped)
    assert wrapped.record().state == wrapped.game_state and wrapped.game.name == name


@both
def test_rendering(name, capsys):
    render_test(partial(env, name))
    capsys.readouterr()
    game = started(name, render_mode="ansi")
    play(game, 3)
    assert game.render() == str(game.game_state) and capsys.readouterr().out == ""
    game = started(name, render_mode="human")
    first = str(game.game_state)
    play(game, 1)
    assert capsys.readouterr().out == f"{first}\n\n{game.game_state}\n\n"
    with pytest.warns(UserWarning, match="render_mode"):
        assert env(name).render() is None


@both
def test_every_agent_sees_the_librarys_observation_and_only_the_mover_has_actions(name):
    game = started(name, max_turns=30)
    assert str(game) == game.metadata["name"] == f"krampus_{name}_v1"
    assert game.possible_agents == [f"player_{seat}" for seat in range(game.game.seats)]
    while not any(game.truncations.values()) and not game.game_state.outcome:
        state = game.game_state
        assert game.agent_selection == f"player_{state.to_act}"
        assert np.array_equal(game.state(), state.observation(0)) and game.state() in game.state_space
        for seat, agent in enumerate(game.agents):
            seen = game.observe(agent)
            assert np.array_equal(seen["observation"], state.observation(seat))
            allowed = {game.game.actions[number] for number in np.flatnonzero(seen["action_mask"])}
            assert allowed == (set(state.legal_actions()) if seat == state.to_act else set())
            seen["action_mask"][:] = 1  # it is ours to spoil
        play(game, 1, "casual")


@pytest.mark.parametrize(("name", "results"), [("mall", {(1, 1), (-1, -1)}), ("sleigh", {(1, -1), (-1, 1)})])
def test_rewards_come_once_at_the_end_and_are_shared_in_the_mall(name, results):
    found = set()
    for seed in range(30):
        game = started(name, seed, **({"players": 2} if name == "mall" else {}))
        seen = play(game, bot="steady" if name == "mall" else "casual")
        assert all(step[3:] == (0, False, False) for step in seen[:-2]) and game.agents == []
        assert all(step[4:] == (True, False) and not any(step[2]) for step in seen[-2:])
        rewards = tuple(step[3] for step in sorted(seen[-2:]))
        assert rewards == tuple(1 if seat in game.game_state.outcome.winners else -1 for seat in (0, 1))
        found.add(rewards)
        if len(found) == 2:
            break
    assert found == results


@both
def test_truncation_follows_whole_turns_and_is_no_result(name):
    game = started(name, max_turns=5)
    seen = play(game)
    last = seen[-game.game.seats :]
    assert sorted(step[0] for step in last) == game.possible_agents
    assert all(step[3:] == (0, False, True) for step in last)
    assert any(last[0][2])  # a learner needs these actions, to estimate what was cut off
    assert game.record().steps.count("end") == 5 and game.record().outcome is None


@both
def test_a_seed_fixes_its_episode_and_those_after_it(name):
    def episodes(game, seed):
        for each in (seed, None, None):
            game.reset(seed=each)
            play(game, 40)
            yield game.record().steps

    game = env(name)
    first = list(episodes(game, 5))
    assert first == list(episodes(game, 5)) == list(episodes(env(name), np.int64(5)))
    assert len({*first, *episodes(game, 6), *episodes(game, 0)}) == 9


@both
def test_a_seed_gives_the_dice_of_krampus_play(name):
    record = krampus.play(krampus.load(name), "casual", seed=3)
    game = started(record.game, seed=3)
    for state, step in zip(record.states(), record.steps, strict=False):
        if state.to_act != krampus.CHANCE:
            game.step(record.game.actions.index(step))
    assert game.record() == record and all(game.terminations.values())


def test_the_name_holds_the_version_of_the_observations():
    packs = "standard", "standard-1", "little-ones", "rauhnaechte"
    assert [env("mall", pack=pack).metadata["name"] for pack in packs] == ["krampus_mall_v1"] * 3 + ["krampus_mall_v2"]


@pytest.mark.parametrize("shoppers", [None, ["sweep", "kid"]])
def test_the_same_shoppers_play_every_episode(shoppers):
    game = env("mall", players=2, pack="rauhnaechte", shoppers=shoppers)
    for seed in range(3):
        game.reset(seed=seed)
        assert game.record().game.options["shoppers"] == (shoppers or ["granny", "kid"])


def test_unseeded_copies_play_different_games():
    original, deals = env("sleigh"), set()
    original.reset()
    for _ in range(3):
        twin = pickle.loads(pickle.dumps(original))
        twin.reset()
        play(twin, 30)
        deals.add(twin.record().steps)
    assert len(deals) == 3


def test_a_record_can_be_saved_and_is_not_changed_by_later_play(tmp_path):
    game = started("mall", pack=PACK)
    play(game, 20)
    record, state = game.record(), game.game_state
    play(game, 5)
    game.reset()
    record.write(tmp_path / "episode.json")
    assert krampus.read_record(tmp_path / "episode.json").state == state != game.game_state


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
@both
def test_a_copy_plays_on_alike_and_apart_even_without_its_packs_file(name, clone, tmp_path):
    file = Path(shutil.copy(PACK, tmp_path))
    game = started(name, max_turns=30, **({"pack": file} if name == "mall" else {}))
    file.unlink()
    play(game, 20)
    twin = clone(game)
    assert play(game) == play(twin) and game.record() == twin.record()
    game.reset()
    twin.reset()
    assert play(game, 20) == play(twin, 20)


@pytest.mark.parametrize(
    ("action", "error", "words"),
    [
        (7, krampus.IllegalStepError, r"action 7 \('space:1'\) is not legal now; player_0 may choose from 0 \('end'\)"),
        *(
            (
                action,
                krampus.UnknownStepError,
                "is not an action's number, from 0 to 30 as in env.unwrapped.game.actions",
            )
            for action in (31, -1, -31, 10**30, None, "end", 0.0, np.float32(0), [0], np.array([0, 1]))
        ),
    ],
)
def test_a_refused_action_says_why_and_changes_nothing(action, error, words):
    game, twin = (started("mall", pack=PACK, players=3) for _ in range(2))
    with pytest.raises(error, match=words):
        game.step(action)
    assert play(game, 30) == play(twin, 30) and game.record() == twin.record()


@pytest.mark.parametrize("kind", [int, np.int8, np.uint64, np.array])
def test_any_kind_of_whole_number_is_an_action(kind):
    game = started("sleigh")
    game.step(kind(0))
    assert game.record().steps[6] == "roll"


def test_after_the_end_agents_only_leave_and_reset_starts_again():
    game = started("sleigh", max_turns=1)
    while not any(game.truncations.values()):
        play(game, 1)
    with pytest.raises(krampus.IllegalStepError, match="player_0 can only step None, not 0"):
        game.step(0)
    assert len(play(game)) == 2
    for call in (game.last, partial(game.step, None), partial(game.step, 0)):
        with pytest.raises(krampus.IllegalStepError, match=r"call reset\(\)"):
            call()
    game.reset(seed=1)
    assert play(game) == play(started("sleigh", max_turns=1))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: env("chess"), "there is no game 'chess'"),
        (lambda: env(["mall"]), "give 'mall', 'sleigh' or a game"),
        (lambda: env("mall", player=3), "did you mean 'players'"),
        (lambda: env("mall", players=7), "2 to 6 players"),
        (lambda: env(krampus.load("mall"), players=3), "give players to krampus.load"),
        (lambda: env("mall", max_turns=0), "max_turns must be a whole number from 1"),
        (lambda: env("mall", render_mode="rgb_array"), "choose from ansi, human"),
        (lambda: env("sleigh").reset(seed=1.5), "seed must be a whole number"),
        (lambda: env("sleigh").observe("player_2"), "there is no agent 'player_2'"),
        (lambda: env("sleigh").action_space("santa"), "choose from player_0, player_1"),
        (lambda: env("sleigh").observation_space(0), "there is no agent 0"),
    ],
)
def test_bad_options_are_named(call, words):
    with pytest.raises(krampus.OptionError, match=words):
        call()


def test_the_quick_action_space_is_gymnasiums_draw_for_draw():
    ours, theirs, rng = env("sleigh").action_space("player_0"), Discrete(67, seed=4), np.random.default_rng(0)
    ours.seed(4)
    assert ours == theirs == ours
    for share in [0, 0.02, 0.1, 0.5, 1] * 40:
        mask = (rng.random(134) < share).astype(np.int8)[::2]
        for given in ({"mask": mask}, {}, {"probability": np.full(67, 1 / 67)}):
            mine, true = ours.sample(**given), theirs.sample(**given)
            assert (mine, type(mine)) == (true, type(true))
    for bad in (np.full(67, 2, np.int8), np.ones(66, np.int8), np.ones(67, bool), [1] * 67):
        with pytest.raises(AssertionError):
            ours.sample(bad)


def test_without_the_extra_the_import_says_what_to_install():
    code = "import sys; sys.modules['pettingzoo'] = None; import krampus.adapters.pettingzoo"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60)
    assert "MissingExtraError" in done.stderr and "krampusnacht[rl]" in done.stderr
