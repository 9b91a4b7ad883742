"""The PettingZoo environments' speed on one core, beside its own Connect Four. For docs/figures.md."""

import argparse
import contextlib
import io
import sys
from importlib.metadata import version
from importlib.util import find_spec
from itertools import product
from platform import python_version
from statistics import median
from time import process_time

from pettingzoo.test import performance_benchmark

from benchmarks.output import heading, row
from krampus.adapters.pettingzoo import env
from krampus.mall.cards import DIFFICULTIES, PLAYER_COUNTS
from krampus.sleigh.rules import MOVEMENTS, VARIANTS


def ours():
    """Every game that the options and the shipped packs give, in rows."""
    rows = {}
    for pack, players in product(("standard", "little-ones"), PLAYER_COUNTS):
        rows[f"Mall, `{pack}`, {players} players"] = [
            env("mall", pack=pack, players=players, difficulty=difficulty) for difficulty in DIFFICULTIES
        ]
    for variant in VARIANTS:
        rows[f"Sleigh, `{variant}`"] = [env("sleigh", variant=variant, movement=movement) for movement in MOVEMENTS]
    return rows


def theirs():
    from pettingzoo.classic.connect_four import connect_four

    return {
        "PettingZoo `connect_four`, unwrapped": [connect_four.raw_env()],
        "PettingZoo `connect_four`, as its `env()` gives it": [connect_four.env()],
    }


def usual_loop(game, seconds, seed):
    """Steps per CPU second in the loop of PettingZoo's manual. Resets take time too; steps of None are not counted."""
    for agent in game.possible_agents:
        game.action_space(agent).seed(seed)
    steps, started = 0, process_time()
    game.reset(seed=seed)
    while (spent := process_time() - started) < seconds:
        for agent in game.agent_iter(500):
            observation, _, terminated, truncated, _ = game.last()
            if terminated or truncated:
                game.step(None)
            else:
                game.step(game.action_space(agent).sample(observation["action_mask"]))
                steps += 1
        if not game.agents:
            game.reset()
    return steps / spent


def their_benchmark(game):
    """It runs for five seconds on the clock, and prints its result."""
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        performance_benchmark(game)
    return next(float(line.split()[0]) for line in printed.getvalue().splitlines() if "turns per second" in line)


def figure(value):
    """To three digits, which is more than two runs agree on."""
    return f"{float(f'{value:.3g}'):,.0f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="how often each game is measured; default: 5")
    parser.add_argument("--seconds", type=float, default=0.2, help="CPU time for a game in each round; default: 0.2")
    parser.add_argument("--loop-only", action="store_true", help="skip performance_benchmark, which takes 5 s a row")
    flags = parser.parse_args()
    if flags.rounds < 1 or not flags.seconds > 0:
        parser.error("--rounds and --seconds must be above 0")
    if not find_spec("pygame"):
        parser.error("Connect Four needs pygame. Install the 'bench' extra: pip install '.[bench]'")

    rows = ours() | theirs()
    samples = {game: [] for games in rows.values() for game in games}
    # Every game is in every round, so that a slow spell of the machine falls on all alike.
    for number in range(1, flags.rounds + 1):
        print(f"Round {number} of {flags.rounds}", file=sys.stderr)
        for game, rates in samples.items():
            rates.append(usual_loop(game, flags.seconds, number))

    print(f"Python {python_version()}, PettingZoo {version('pettingzoo')}. Medians of {flags.rounds} rounds.")
    heading("Environment", "The usual loop, steps/s", "`performance_benchmark`, steps/s")
    for title, games in rows.items():
        slowest = min(games, key=lambda game: median(samples[game]))
        second = "" if flags.loop_only else figure(their_benchmark(slowest))
        row(title, figure(median(samples[slowest])), second)


if __name__ == "__main__":
    main()
