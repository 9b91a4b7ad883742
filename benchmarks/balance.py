"""Print tables for docs/figures.md: python benchmarks/balance.py [--games N] [--seed S] [--workers W]"""

import argparse
import secrets
import time

from krampus import load
from krampus.core.playout import play_out
from krampus.lab.simulate import Plan, simulate
from krampus.lab.statistics import wilson_interval
from krampus.mall.bots.steady import Steady
from krampus.mall.cards import DIFFICULTIES, PLAYER_COUNTS
from krampus.mall.game import Mall
from krampus.mall.state import LOBBY


class Loner(Steady):
    """Fights, rescues and uses items as `steady` does, but follows its own list and waits for nobody."""

    def destination(self, state):
        me = state.shoppers[state.seat]
        if me.place in me.needs:
            return me.place
        return me.needs[state.seat % len(me.needs)] if me.needs else LOBBY

    def must_wait(self, state):
        return False


def rate(hits, games):
    low, high = wilson_interval(hits, games)
    return f"{100 * hits / games:.1f} ({100 * low:.1f}-{100 * high:.1f})"


def wins(result):
    return rate(result["wins"], result["games"])


def table(title, columns, row):
    print(f"\n{title}\n\n| Players | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 1)}")
    for players in PLAYER_COUNTS:
        print(f"| {players} | {' | '.join(row(players))} |", flush=True)


def wins_in_this_process(maker, players, games, seed):
    game = Mall(players)
    bots = [maker(game)] * players
    return sum(play_out(game, bots, seed, number).state.ending == "gifts" for number in range(games))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000, help="in each cell (default: 2000)")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9), help="default: a fresh one")
    parser.add_argument("--workers", type=int, help="default: all cores")
    options = parser.parse_args()
    games, seed = options.games, options.seed
    if games < 1:
        parser.error("--games must be 1 or more")

    def play(bot, players, difficulty):
        plan = Plan(load("mall", players=players, difficulty=difficulty), bot, games, seed)
        return simulate(plan, options.workers)

    def steady_row(players):
        results = {difficulty: play("steady", players, difficulty) for difficulty in DIFFICULTIES}
        normal = results["normal"]
        return [
            *map(wins, results.values()),
            "{:.1f} ({:.1f}-{:.1f})".format(normal["mean_rounds"], *normal["rounds_interval"]),
            rate(normal["games_with"]["capture"], games),
            rate(normal["endings"].get("portal", 0), games),
        ]

    def others_row(players):
        return [
            wins(play("casual", players, "easy")),
            wins(play("casual", players, "normal")),
            rate(wins_in_this_process(Loner, players, games, seed), games),
            wins(play("random", players, "normal")),
        ]

    print(f"Seed {seed}, {games} games a cell, 95% intervals in brackets.")
    columns = ["Easy, % won", "Normal, % won", "Hard, % won", "Rounds", "% with a capture", "% lost to the portal"]
    table("A steady team. The last three columns are for normal.", columns, steady_row)
    table("Other teams, % won.", ["Casual, easy", "Casual, normal", "Loners, normal", "Random, normal"], others_row)

    started = time.process_time()
    wins_in_this_process(Steady, 4, games, seed)
    print(f"\nFour steady players on normal: {games / (time.process_time() - started):.0f} games a CPU-second.")


if __name__ == "__main__":
    main()
