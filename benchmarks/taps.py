"""The taps that a game takes, beside a baseline. It prints a table of docs/figures.md.

Steady bots make the choices. In the mall's baseline every action takes its own tap, as on a page with no forced actions
and no step-and-attack. `sleigh_taps` describes the race's.
"""

import argparse
from collections import Counter

from benchmarks import sleigh_taps
from benchmarks.output import heading, row
from benchmarks.sleigh_taps import FIGURES
from krampus.catalog import make_bot, make_game, presenter_of
from krampus.core.game import CHANCE
from krampus.core.playout import play_out
from krampus.sleigh.rules import VARIANTS


def count_mall(game, steps):
    presenter, state, total, led_up_to = presenter_of(game), game.initial_state(), Counter(), None
    for step in steps:
        if game.to_act(state) != CHANCE:
            offer, alone = presenter.offer(state, step), len(game.legal_actions(state)) == 1
            taps = 1 + ("item" in offer) + ("warning" in offer)  # an item is opened first, and a warning answered
            now = 0 if offer.get("forced") or step == led_up_to else taps
            total.update(decisions=not alone, taps_before=taps, empty_before=alone, taps=now, empty=alone and now > 0)
            led_up_to = offer.get("attack")
        state = game.advance(state, step)
    return total


def measure(label, game, count, games):
    total, bots = Counter(), [make_bot(game, "steady")] * game.seats
    for number in range(games):
        total.update(count(game, play_out(game, bots, 1224, number).steps))
    row(label, *(f"{total[figure] / games / game.seats:.0f}" for figure in FIGURES))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    games = parser.parse_args().games
    heading("For one player", "Decisions", "Throws", "Baseline's taps", "With no choice", "Our taps", "With no choice")
    for players, difficulty in ((3, "easy"), (2, "normal"), (4, "normal"), (6, "normal")):
        game = make_game("mall", {"players": players, "difficulty": difficulty})
        measure(f"Mall, {players} players, {difficulty}", game, count_mall, games)
    for variant in VARIANTS:
        measure(f"Sleigh, {variant}", make_game("sleigh", {"variant": variant}), sleigh_taps.count, games)


if __name__ == "__main__":
    main()
