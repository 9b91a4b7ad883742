"""The engines' speed on one core beside OpenSpiel's, and the wait for the first page. For docs/figures.md."""

import argparse
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from http.client import HTTPConnection
from importlib.metadata import version
from itertools import count
from platform import python_version
from random import Random
from statistics import median
from time import perf_counter, process_time

import open_spiel.python.games.block_dominoes  # noqa: F401 (it registers the game)
import pyspiel

from benchmarks.output import heading, row
from krampus.catalog import make_bot, make_game
from krampus.core.playout import MAX_TURNS, play_out
from krampus.sleigh.rules import VARIANTS

# An endless run of games, each as its actions, steps and turns.
Games = Iterator[tuple[int, int, int]]


def ours(name: str, bot: str, **options: object) -> Games:
    game = make_game(name, options)
    bots = [make_bot(game, bot)] * game.seats
    for number in count():
        state, steps, actions = play_out(game, bots, 0, number, MAX_TURNS)
        yield actions, len(steps), min(game.turn_number(state), MAX_TURNS)


def theirs(name: str) -> Games:
    """The leanest loop that plays by the odds. Steps with one possible result are counted apart, as in ours."""
    game, random = pyspiel.load_game(name), Random(0).random
    while True:
        state = game.new_initial_state()
        actions = steps = turns = 0
        while not state.is_terminal():
            if state.is_chance_node():
                options, left = state.chance_outcomes(), random()
                for action, odds in options:  # noqa: B007 (the action that it stops at is played)
                    if (left := left - odds) < 0:
                        break
            else:
                options = state.legal_actions()
                action = options[int(random() * len(options))]
                turns += 1
            state.apply_action(action)
            actions += len(options) > 1
            steps += 1
        yield actions, steps, turns


def rates(games: Games, seconds: float) -> dict[str, float]:
    """Play whole games for about this much CPU time."""
    totals: Counter[str] = Counter()
    started = process_time()
    while (spent := process_time() - started) < seconds:
        actions, steps, turns = next(games)
        totals["actions"] += actions
        totals["steps"] += steps
        totals["turns"] += turns
        totals["games"] += 1
    return {unit: total / spent for unit, total in totals.items()}


def first_page() -> float:
    """Seconds on the clock, from starting `krampus serve` on an empty data folder to holding its page."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "krampus", "serve", "--port", "0", "--data", folder, "--no-browser"]
        started = perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                port = int(re.search(r"127\.0\.0\.1:(\d+)", server.stdout.readline())[1])
                connection = HTTPConnection("127.0.0.1", port, timeout=30)
                connection.request("GET", "/")
                if b"<title>Krampusnacht" not in connection.getresponse().read():
                    sys.exit("the server did not answer with its page")
                return perf_counter() - started
            finally:
                server.terminate()


def import_time(module: str) -> float:
    """Seconds on the clock, in a new process."""
    script = f"from time import perf_counter as now; began = now(); import {module}; print(now() - began)"
    return float(subprocess.check_output([sys.executable, "-c", script]))


def figure(value: float) -> str:
    """To three digits, which is more than two runs agree on."""
    return f"{float(f'{value:.3g}'):,g}"


def positive(kind: Callable[[str], float]) -> Callable[[str], float]:
    def positive_number(text: str) -> float:
        if not (number := kind(text)) > 0:
            raise ValueError(text)
        return number

    return positive_number


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=positive(int), default=7, help="how often each row is measured")
    parser.add_argument("--seconds", type=positive(float), default=1.0, help="CPU time for a row in each round")
    flags = parser.parse_args()

    rows = {
        **{f"Mall, {seats} players, `random`": ours("mall", "random", players=seats) for seats in (2, 4, 6)},
        **{f"Sleigh, `{variant}`, `random`": ours("sleigh", "random", variant=variant) for variant in VARIANTS},
        "OpenSpiel `python_block_dominoes`, random": theirs("python_block_dominoes"),
        "OpenSpiel `backgammon` (C++), random": theirs("backgammon"),
        "Mall, 4 players, `steady`": ours("mall", "steady", players=4),
    }
    samples: dict[str, list[dict[str, float]]] = {title: [] for title in rows}
    waits = []
    # Every row is in every round, so that a slow spell of the machine falls on all alike.
    for number in range(1, flags.rounds + 1):
        print(f"Round {number} of {flags.rounds}", file=sys.stderr)
        for title, games in rows.items():
            samples[title].append(rates(games, flags.seconds))
        waits.append(first_page())

    print(f"Python {python_version()}, OpenSpiel {version('open_spiel')}. Medians of {flags.rounds} rounds.")
    heading("Game", "Actions/s", "Slowest to fastest round", "Steps/s", "Turns/s", "Games/s")
    for title, rounds in samples.items():
        speeds = [sample["actions"] for sample in rounds]
        others = [figure(median(sample[unit] for sample in rounds)) for unit in ("steps", "turns", "games")]
        spread = f"{figure(min(speeds))} to {figure(max(speeds))}"
        row(title, figure(median(speeds)), spread, *others)
    print(f"\nFrom `krampus serve` to the first page: {median(waits):.2f} s ({min(waits):.2f} to {max(waits):.2f}).")
    for module in ("krampus", "numpy"):
        print(f"`import {module}`: {1000 * median(import_time(module) for _ in range(flags.rounds)):.0f} ms.")


if __name__ == "__main__":
    main()
