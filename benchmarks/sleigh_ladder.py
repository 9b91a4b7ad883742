"""The sleigh bots against each other, and how long their games last. Prints the tables of docs/sleigh-bots.md."""

import argparse
from collections.abc import Iterable
from itertools import product
from statistics import mean, median, quantiles
from time import process_time

from krampus.core.playout import play_out
from krampus.core.record import retell
from krampus.lab.statistics import wilson_interval
from krampus.sleigh.bots import BOTS
from krampus.sleigh.game import Sleigh
from krampus.sleigh.rules import MOVEMENTS, VARIANTS, certain_winner

MATCHES = (("steady", "casual"), ("casual", "random"), ("steady", "random"))
MAX_TURNS = 10_000


def row(cells: Iterable[object]) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*titles: str) -> None:
    print()
    row(titles)
    row(["---"] * len(titles))


def match(game: Sleigh, names: tuple[str, str], games: int, seed: int) -> str:
    """The first bot's share of the wins. It takes each seat in turn, and an unfinished game counts against it."""
    bots = [BOTS[name](game) for name in names]
    wins = 0
    for number in range(games):
        seat = number % 2
        outcome = game.outcome(play_out(game, bots[::-1] if seat else bots, seed, number, MAX_TURNS).state)
        wins += outcome is not None and outcome.winners == (seat,)
    low, high = wilson_interval(wins, games)
    return f"{wins / games:.1%} ({low:.1%} to {high:.1%})"


def spread(turns: list[int]) -> str:
    return f"{mean(turns):.0f} / {median(turns):.0f} / {quantiles(turns, n=10)[-1]:.0f}"


def lengths(game: Sleigh, name: str, games: int, seed: int) -> list[object]:
    bot = BOTS[name](game)
    began = process_time()
    played = [play_out(game, [bot, bot], seed, number, MAX_TURNS) for number in range(games)]
    seconds = process_time() - began
    finished = [playout for playout in played if game.outcome(playout.state)]
    certain = [
        next(s.turns for s in retell(game, playout.steps) if certain_winner(s.position, game.variant) is not None)
        for playout in finished
    ]
    whole = [playout.state.turns for playout in finished]
    return [spread(whole), spread(certain), games - len(finished), f"{games / seconds:.0f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="games for each figure (default 200)")
    parser.add_argument("--seed", type=int, default=2024)
    args = parser.parse_args()
    if args.games < 2:
        parser.error("--games must be at least 2")

    heading("Wins of the first bot", *VARIANTS)
    for names in MATCHES:
        row([" v ".join(names), *(match(Sleigh(variant), names, args.games, args.seed) for variant in VARIANTS)])

    heading("Both seats", "Variant", "Movement", "Whole game", "Until certain", "Unfinished", "Games a CPU-second")
    for name, variant, movement in product(("steady", "casual"), VARIANTS, MOVEMENTS):
        row([name, variant, movement, *lengths(Sleigh(variant, movement), name, args.games, args.seed)])


if __name__ == "__main__":
    main()
