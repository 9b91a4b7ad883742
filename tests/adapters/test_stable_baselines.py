"""Stable-Baselines3 and sb3-contrib run on the environments as they are. No extra installs them."""

import re
import warnings

import gymnasium
import pytest

import krampus.adapters.gymnasium  # noqa: F401
from tests.manual import examples
from tests.scale import only_if_full

sb3_contrib = pytest.importorskip("sb3_contrib", reason="sb3-contrib is not installed; docs/adapters.md says how")

# ruff: noqa: E402
from stable_baselines3 import PPO
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import SubprocVecEnv

from examples import train_ppo

NAMES = pytest.mark.parametrize("name", ["krampus/Mall-v1", "krampus/Sleigh-v1"])


@NAMES
def test_its_own_check_passes_with_no_warning(name):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(name))


@NAMES
def test_plain_ppo_runs_with_every_default(name):
    model = PPO("MlpPolicy", name, n_steps=256, n_epochs=1, seed=0).learn(256)
    assert model.ep_info_buffer and len(model.ep_success_buffer) == len(model.ep_info_buffer)


@NAMES
def test_maskable_ppo_finds_the_masks_through_the_wrappers(name):
    env = gymnasium.make(name, illegal="raise")
    model = sb3_contrib.MaskablePPO("MlpPolicy", env, n_steps=256, n_epochs=1, seed=0).learn(256)
    assert model.ep_info_buffer
    seen, _ = env.reset()
    env.step(model.predict(seen, action_masks=env.unwrapped.action_masks())[0])


def test_maskable_ppo_runs_in_worker_processes():
    name = "krampus.adapters.gymnasium:krampus/Mall-v1"
    envs = make_vec_env(name, 2, env_kwargs={"illegal": "raise", "shaping": True}, vec_env_cls=SubprocVecEnv)
    try:
        assert sb3_contrib.MaskablePPO("MlpPolicy", envs, n_steps=128, n_epochs=1, seed=0).learn(256).ep_info_buffer
    finally:
        envs.close()


def test_the_manuals_example_runs():
    (example,) = [text for _, text in examples("docs/adapters.md") if text.startswith("from sb3_contrib")]
    names = {}
    exec(example.replace("130_000", "2_000"), names)
    assert names["model"].ep_success_buffer


@only_if_full  # takes a minute and a half
def test_the_starter_task_is_learnt(capsys):
    train_ppo.main([])
    rows = re.findall(r"(?m)^(.+?) +[\d.]+ +\(([\d.]+)-([\d.]+)\)", capsys.readouterr().out)
    highs = {name: float(high) for name, _, high in rows}
    assert float(rows[-1][1]) > max(highs["random"], highs["after 0 steps"]) + 40
