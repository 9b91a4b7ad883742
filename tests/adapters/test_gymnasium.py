"""One seat as a Gymnasium environment."""

import copy
import pickle
import subprocess
import sys
import warnings
from pathlib import Path
from random import Random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import krampus
import krampus.adapters.gymnasium
from krampus.catalog import appraiser_of
from tests.scale import scaled

MALL, SLEIGH = "krampus/Mall-v1", "krampus/Sleigh-v1"
SHORT = {"pack": "little-ones", "players": 2}
BOTH = pytest.mark.parametrize(
    ("name", "options"), [(MALL, SHORT), (SLEIGH, {"seat": 1, "bots": "casual"})], ids=["mall", "sleigh"]
)
PACK = Path(__file__).parents[1] / "samples" / "pack-2.toml"


def make(name, **options):
    return gymnasium.make(name, **options).unwrapped


def finish(env, bot="steady"):
    """What each step gives, from here to the end of the episode."""
    steps, bot = [], krampus.bot(bot)
    while not steps or not any(steps[-1][2:4]):
        assert env.action_masks().sum() > 1
        seen, *rest = env.step(env.game.actions.index(bot.choose(env.game_state, Random(len(steps)))))
        steps.append((seen.tobytes(), *rest[:3], rest[3] | {"action_mask": rest[3]["action_mask"].tolist()}))
    return steps


def forbidden(env):
    return int(np.flatnonzero(~env.action_masks())[0])


class Counting:
    """Its choices depend on how often it has been asked."""

    def __init__(self):
        self.asked = 0

    def choose(self, state, rng):
        self.asked += 1
        return state.legal_actions()[self.asked % len(state.legal_actions())]


@pytest.mark.parametrize(("name", "options"), [(MALL, {"shaping": True, "seat": 2}), (SLEIGH, {})])
def test_gymnasiums_own_check_passes_with_no_warning(name, options):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(make(name, **options))


@BOTH
def test_an_episode_is_the_librarys_game_of_that_seed(name, options):
    env = make(name, **options | {"bots": "steady"})
    seat = options.get("seat", 0)
    for seed in range(scaled(2, 30)):
        seen, info = env.reset(seed=seed)
        assert np.array_equal(seen, env.game_state.observation(seat))
        for mask in (info["action_mask"], env.action_masks()):
            assert {env.game.actions[at] for at in np.flatnonzero(mask)} == set(env.game_state.legal_actions())
        *before, (_, reward, terminated, truncated, info) = finish(env)
        record = krampus.play(env.game, seed=seed)
        assert env.record() == record
        won = seat in record.outcome.winners
        assert (reward, terminated, truncated, info["is_success"]) == (1 if won else -1, True, False, won)
        assert not any(step[1] or "is_success" in step[4] for step in before)


@BOTH
def test_a_seed_repeats_every_later_episode_and_no_seed_repeats_none(name, options):
    def run(env, seed):
        found = []
        for given in (seed, None):
            env.reset(seed=given)
            while not any(env.step(0)[2:4]):  # mostly illegal, so the stand-in's choices count too
                pass
            found.append(env.record().steps)
        return found

    env = make(name, **options | {"bots": "casual", "max_turns": 20})
    twin = copy.deepcopy(env)
    assert run(env, None) != run(twin, None)
    first, second = run(env, 5)
    assert first != second and run(twin, np.int64(5)) == [first, second] != run(env, 6)


@pytest.mark.parametrize(
    "bots", ["casual", "expert", Counting, Counting()], ids=["casual", "expert", "class", "object"]
)
def test_a_copy_goes_on_alike(bots):
    env = gymnasium.make(MALL, players=2, pack=PACK, bots=bots, seat=1, shaping=True, max_turns=10)
    env.reset(seed=2)
    for _ in range(3):
        env.step(0)
    twins = pickle.loads(pickle.dumps(env)), copy.deepcopy(env)
    assert finish(env.unwrapped) == finish(twins[0].unwrapped) == finish(twins[1].unwrapped)


def test_an_illegal_action_becomes_any_legal_one():
    env, taken = make(SLEIGH, seat=1), set()
    for seed in range(40):
        env.reset(seed=seed)
        legal, done = env.game_state.legal_actions(), len(env.record().steps)
        _, reward, terminated, _, info = env.step(forbidden(env))
        assert (reward, terminated, info["illegal"]) == (0, False, True)
        taken.add(env.record().steps[done])
    assert taken == set(legal)
    assert env.step(env.action_masks().argmax())[4]["illegal"] is False


def test_an_illegal_action_may_lose_instead():
    env = make(SLEIGH, illegal="lose")
    env.reset(seed=0)
    _, reward, terminated, truncated, info = env.step(forbidden(env))
    assert (reward, terminated, truncated, info["illegal"], info["is_success"]) == (-1, True, False, True, False)
    with pytest.raises(krampus.IllegalStepError, match="call reset"):
        env.step(env.action_masks().argmax())


def test_what_raises_changes_nothing():
    env, twin = make(MALL, illegal="raise", **SHORT), make(MALL, **SHORT)
    for each in (env, twin):
        with pytest.raises(krampus.IllegalStepError, match="call reset"):
            each.step(0)
        each.reset(seed=0)
        for bad in (-1, len(env.game.actions), "end", 1.0, None, np.array([0, 1])):
            with pytest.raises(krampus.UnknownStepError, match="not an action's number"):
                each.step(bad)
    with pytest.raises(krampus.IllegalStepError, match=r"not legal now; the learner may choose from 0 \('end'\)"):
        env.step(forbidden(env))
    assert finish(env) == finish(twin)


@pytest.mark.parametrize(
    ("name", "options", "sign"),
    [(MALL, SHORT | {"seat": 1}, 1), (SLEIGH, {"bots": "casual"}, 1), (SLEIGH, {"bots": "casual", "seat": 1}, -1)],
)
def test_shaping_adds_only_a_constant_to_the_discounted_return(name, options, sign):
    plain, shaped = make(name, **options), make(name, **options, shaping=True, gamma=0.9)
    plain.reset(seed=3)
    shaped.reset(seed=3)
    start = sign * (2 * appraiser_of(shaped.game._rules).chance(shaped.game_state._position) - 1)
    rewards = [[step[1] for step in finish(env)] for env in (plain, shaped)]
    assert plain.record() == shaped.record() and len(set(rewards[1])) > 5
    without, with_it = (sum(reward * 0.9**at for at, reward in enumerate(each)) for each in rewards)
    assert with_it == pytest.approx(without - start, abs=1e-9) and start


def test_a_truncation_is_no_loss_and_keeps_its_potential():
    plain, shaped = make(MALL, max_turns=6), make(MALL, max_turns=6, shaping=True, gamma=1)
    plain.reset(seed=1)
    shaped.reset(seed=1)
    _, reward, terminated, truncated, info = finish(plain)[-1]
    assert (reward, terminated, truncated, info["is_success"]) == (0, False, True, False)
    assert plain.record() == krampus.play(plain.game, seed=1, max_turns=6)
    chance = appraiser_of(shaped.game._rules).chance
    start = chance(shaped.game_state._position)
    total = sum(step[1] for step in finish(shaped))
    assert total == pytest.approx(2 * (chance(shaped.game_state._position) - start))


def test_a_captive_waits_for_a_rescue_or_the_end():
    env, fates = make(MALL, players=2, difficulty="hard"), set()
    for seed in range(40):
        env.reset(seed=seed)
        finish(env, "casual")
        held = [state._position.shoppers[0].hp == 0 for state in env.record().states()]
        fates |= {"ended"} if held[-1] else {"freed"} if any(held) else set()
        if len(fates) == 2:
            return
    pytest.fail(f"only {fates}")


def test_a_game_that_ends_before_the_learners_first_choice_is_skipped(monkeypatch):
    """No shipped pack ends so soon, so the limit is made to bite in the first two games alone."""
    env = make(MALL, seat=3, max_turns=2)
    with pytest.raises(krampus.OptionError, match="seat 3 had no choice to make in 100 games running"):
        env.reset(seed=0)
    episodes, begin, limits = env._episodes, env._episodes.begin, iter([2, 2, 9])
    monkeypatch.setattr(episodes, "begin", lambda seed: (setattr(episodes, "max_turns", next(limits)), begin(seed)))
    env.reset(seed=0)
    assert (env.game_state.to_act, episodes.seed, episodes.number) == (3, 0, 2)


def test_each_other_seat_has_its_own_bot():
    first, last = Counting(), Counting()
    env = make(MALL, players=3, seat=1, bots=(first, last))
    env.reset(seed=0)
    assert first.asked and not last.asked
    finish(env)
    assert last.asked


def test_a_bots_failure_names_the_game_and_ends_the_episode():
    class Wrong:
        def choose(self, state, rng):
            return "fly"

    env = make(SLEIGH, seat=1, bots=Wrong)
    env.reset(seed=7)
    with pytest.raises(krampus.BotError, match=r"in seat 0, answered 'fly'.*\[seed 7, game 0\]") as caught:
        finish(env)
    assert caught.value.record.state.to_act == 0
    with pytest.raises(krampus.IllegalStepError, match="call reset"):
        env.step(0)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"seat": 4}, "the seats are 0 to 3"),
        ({"seat": "santa"}, "seat must be a whole number"),
        ({"bots": "stedy"}, "did you mean 'steady'"),
        ({"bot": "steady"}, "no option 'bot'"),
        ({"bots": ["steady"] * 4}, "one for each seat but the learner's, not 4"),
        ({"illegal": "ignore"}, "choose from random, lose, raise"),
        ({"shaping": 0.5}, "True or False"),
        ({"gamma": 0}, "above 0 and at most 1"),
        ({"gamma": "high"}, "above 0 and at most 1"),
        ({"max_turns": 0}, "max_turns must be a whole number from 1"),
        ({"players": 9}, "2 to 6 players"),
    ],
)
def test_a_bad_option_is_named(options, words):
    with pytest.raises(krampus.OptionError, match=words):
        gymnasium.make(MALL, **options)


def test_it_renders_as_text_and_as_frames_of_one_size(capsys):
    env = make(SLEIGH, render_mode="human")
    env.reset(seed=0)
    assert capsys.readouterr().out == f"{env.game_state}\n\n"
    env = make(MALL, render_mode="ansi")
    assert env.render() == str(env.game_state)
    env = make(MALL, render_mode="rgb_array", **SHORT)
    env.reset(seed=0)
    first = env.render()
    finish(env)
    last = env.render()
    assert first.shape == last.shape == (800, 800, 3) and first.dtype == np.uint8 and (first != last).any()


def test_gymnasiums_vector_environments_give_the_masks():
    envs = gymnasium.make_vec(MALL, 2, max_turns=4, **SHORT)
    _, info = envs.reset(seed=0)
    for _ in range(12):
        assert np.array_equal(envs.call("action_masks"), info["action_mask"])
        _, _, _, _, info = envs.step(envs.action_space.sample(tuple(info["action_mask"])))


def test_it_needs_no_pettingzoo_and_says_what_it_does_need():
    code = "import sys; sys.modules[sys.argv[1]] = None; import krampus.adapters.gymnasium"
    errors = [
        subprocess.run([sys.executable, "-c", code, missing], capture_output=True, text=True, timeout=60).stderr
        for missing in ("pettingzoo", "gymnasium")
    ]
    assert not errors[0] and "MissingExtraError" in errors[1] and "krampusnacht[rl]" in errors[1]
