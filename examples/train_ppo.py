"""Train sb3-contrib's MaskablePPO, or plain PPO, on one seat, and count its real wins. docs/adapters.md explains it."""

import argparse
import time
from random import Random
from typing import Any

import gymnasium
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env

import krampus
import krampus.adapters.gymnasium

TASKS: dict[str, tuple[str, dict[str, Any]]] = {
    "starter": ("krampus/Mall-v1", {"pack": "little-ones", "players": 2, "difficulty": "easy", "bots": "steady"}),
    "mall": ("krampus/Mall-v1", {"players": 2, "difficulty": "easy", "bots": "steady"}),
    "sleigh": ("krampus/Sleigh-v1", {"gifts": [7, 9, 10, 11, 12, 14], "bots": "casual", "max_turns": 200}),
}
ENVS, ROLLOUT = 16, 128  # so it learns after every 2,048 steps
EXAM_SEED = 2_000_000  # training takes the seeds from ENVS * --seed on, so it never meets the exam's dice


class Agent:
    """A model as a `krampus.Bot`. It takes the legal action that its policy likes best."""

    def __init__(self, model: PPO | MaskablePPO) -> None:
        self.policy = model.policy

    def choose(self, state: krampus.State, rng: Random) -> str:
        seen, _ = self.policy.obs_to_tensor(state.observation(state.to_act))
        with torch.no_grad():
            liking = self.policy.get_distribution(seen).distribution.logits[0].numpy()
        actions = state.game.actions
        return actions[np.where(np.isin(actions, state.legal_actions()), liking, -np.inf).argmax()]


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("task", nargs="?", choices=TASKS, default="starter", help="the game and the other seat's bot")
    parser.add_argument("--steps", type=int, default=131_072, help="of training")
    parser.add_argument("--exam", type=int, default=200, help="games for each row of the table")
    parser.add_argument("--seed", type=int, default=0, help="for training; the exam is always the same")
    parser.add_argument("--shaping", action="store_true", help="add rewards by the coach's win chance")
    parser.add_argument("--unmasked", action="store_true", help="train plain PPO, which must learn what is legal")
    flags = parser.parse_args(arguments)
    if min(flags.steps, flags.exam) < 1 or flags.seed < 0:
        parser.error("--steps and --exam must be at least 1, and --seed at least 0")

    torch.set_num_threads(1)  # more only slow so small a network down
    name, options = TASKS[flags.task]
    game = gymnasium.make(name, **options).get_wrapper_attr("game")

    def examine(label: str, bot: str | Agent, note: str = "") -> None:
        """Whole games with no shaping. One that is left unfinished is no win."""
        result = krampus.simulate(game, [bot, options["bots"]], games=flags.exam, seed=EXAM_SEED, max_turns=200)
        low, high = (100 * end for end in result["interval"])
        print(f"{label:20}{100 * result['win_rate']:5.1f}  {f'({low:.1f}-{high:.1f})':14}{note}".rstrip(), flush=True)

    print(f"{'Seat 0':20}% won  {'(95%)':14}CPU s of training")
    for bot in ("random", "casual", "steady"):
        examine(bot, bot)

    envs = make_vec_env(name, ENVS, env_kwargs=options | {"shaping": flags.shaping})
    learner = PPO if flags.unmasked else MaskablePPO
    model = learner(
        "MlpPolicy", envs, n_steps=ROLLOUT, batch_size=256, n_epochs=4, learning_rate=1e-3, gae_lambda=0.8,
        ent_coef=0.01, seed=ENVS * flags.seed,
    )  # fmt: skip
    spent = 0.0
    for goal in sorted({0, flags.steps // 8, flags.steps // 4, flags.steps // 2, flags.steps}):
        if goal > model.num_timesteps:
            began = time.process_time()
            model.learn(goal - model.num_timesteps, reset_num_timesteps=False)
            spent += time.process_time() - began
        elif goal:
            continue
        examine(f"after {model.num_timesteps:,} steps", Agent(model), f"{spent:.0f}")


if __name__ == "__main__":
    main()
