"""Print tables for docs/figures.md: python -m benchmarks.balance [--pack NAME] [--games N] [--seed S] [--workers W]"""

import argparse
import secrets
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.output import heading, row
from krampus import load
from krampus.core.playout import play_out
from krampus.lab.simulate import Plan, simulate
from krampus.lab.statistics import wilson_interval
from krampus.mall.bots.steady import Steady
from krampus.mall.cards import DIFFICULTIES, PLAYER_COUNTS
from krampus.mall.game import Mall
from krampus.mall.pack import load_pack
from krampus.mall.state import LOBBY

HARMLESS = -3  # an Attack that two Krampus cards raise to 1. Far lower, and `steady` would see no gain in a kill.
GAMES_A_CAST = 5
TABLES = ("steady", "others", "feel")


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


def table(title, columns, cells):
    print(f"\n{title}")
    heading("Players", *columns)
    for players in PLAYER_COUNTS:
        row(players, *cells(players))


def playouts(maker, pack, players, games, seed):
    """Games on normal, with their shoppers dealt at random."""
    rng = Random(seed)
    for number in range(games):
        if number % GAMES_A_CAST == 0:
            game = Mall(players, pack=pack, shoppers=[card.id for card in rng.sample(pack.shoppers, players)])
            bots = [maker(game)] * players
        yield game, play_out(game, bots, seed, number)


def wins_in_this_process(*plan):
    return sum(playout.state.ending == "gifts" for _, playout in playouts(*plan))


def feel(pack, players, games, seed):
    """What a win rate does not tell."""
    hours, tally = [], Counter()
    for game, playout in playouts(Steady, pack, players, games, seed):
        state, turns, busy = game.initial_state(), set(), set()
        for step in playout.steps:
            if state.phase == "players":
                turns.add(state.turns)
                if state.pending or game.actions[step].kind in ("buy", "give", "play"):
                    busy.add(state.turns)
            elif state.pending and state.pending.purpose == "defense":
                tally.update(defences=1, hopeless=not state.pending.check.odds)
            state = game.advance(state, step)
        tally.update(turns=len(turns), idle=len(turns - busy))
        hours += [state.hour] * (state.ending == "gifts")
    harmless = replace(pack, monsters=tuple(replace(card, attack=HARMLESS) for card in pack.monsters))
    gain = wins_in_this_process(Steady, harmless, players, games, seed) - len(hours)
    return [
        f"{100 * tally['hopeless'] / tally['defences']:.2f}",
        f"{100 * gain / games:.1f}",
        f"{median(hours):.0f}" if hours else "",
        f"{100 * sum(hour >= 9 for hour in hours) / max(1, len(hours)):.0f}",
        f"{100 * tally['idle'] / tally['turns']:.0f}",
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000, help="in each cell (default: 2000)")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9), help="default: a fresh one")
    parser.add_argument("--workers", type=int, help="default: all cores")
    parser.add_argument("--pack", default="standard")
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=TABLES)
    options = parser.parse_args()
    games, seed, pack = options.games, options.seed, load_pack(Path(options.pack))
    if games < 1:
        parser.error("--games must be 1 or more")

    def play(bot, players, difficulty):
        plan = Plan(load("mall", players=players, difficulty=difficulty, pack=options.pack), bot, games, seed)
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
            rate(wins_in_this_process(Loner, pack, players, games, seed), games),
            wins(play("random", players, "normal")),
        ]

    print(f"Seed {seed}, {games} games a cell, 95% intervals in brackets.")
    columns = ["Easy, % won", "Normal, % won", "Hard, % won", "Rounds", "% with a capture", "% lost to the portal"]
    if "steady" in options.tables:
        table("A steady team. The last three columns are for normal.", columns, steady_row)
    if "others" in options.tables:
        columns = ["Casual, easy", "Casual, normal", "Loners, normal", "Random, normal"]
        table("Other teams, % won.", columns, others_row)
    if "feel" in options.tables:
        columns = ["% of defence rolls hopeless", "Points that harmless monsters add", "Median hour of a win"]
        columns += ["% of wins from nine on", "% of turns with no roll or item"]
        table("A steady team on normal.", columns, lambda players: feel(pack, players, games, seed))


if __name__ == "__main__":
    main()
