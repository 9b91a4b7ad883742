"""The sleigh bots against each other, and how long their games last. docs/figures.md has the figures."""

import argparse
from collections.abc import Sequence
from functools import reduce
from itertools import product
from random import Random
from statistics import mean, median, quantiles
from time import process_time, thread_time

from benchmarks.output import heading, row
from krampus.catalog import puzzle_of
from krampus.core.playout import play_out
from krampus.core.record import retell
from krampus.lab.statistics import wilson_interval
from krampus.sleigh.bots import BOTS
from krampus.sleigh.game import THREE_D6, Sleigh
from krampus.sleigh.rules import MOVEMENTS, VARIANTS, certain_winner
from krampus.sleigh.state import GIFTS, State

MATCHES = (("steady", "casual"), ("casual", "random"), ("steady", "random"))
MAX_TURNS = 10_000
SOLVED_DEALS = 20


def match(game: Sleigh, names: tuple[str, str], games: int, seed: int) -> str:
    """The first bot's share of the wins. It takes each seat in turn, and an unfinished game counts against it."""
    bots = [BOTS[name](game) for name in names]
    wins = 0
    for number in range(games):
        seat = number % 2
        outcome = game.outcome(play_out(game, bots[::-1] if seat else bots, seed, number, MAX_TURNS).state)
        wins += outcome is not None and outcome.winners == (seat,)
    return share(wins, games)


def share(wins: int, games: int) -> str:
    low, high = wilson_interval(wins, games)
    return f"{wins / games:.1%} ({low:.1%} to {high:.1%})"


class Timed:
    """A bot, with the CPU time of its decisions."""

    def __init__(self, game: Sleigh, name: str) -> None:
        self.bot, self.seconds, self.longest = BOTS[name](game), 0.0, 0.0

    def choose(self, state: State, legal: Sequence[str], rng: Random) -> str:
        began = thread_time()
        action = self.bot.choose(state, legal, rng)
        seconds = thread_time() - began
        self.seconds, self.longest = self.seconds + seconds, max(self.longest, seconds)
        return action


def expert_match(variant: str, games: int, seed: int) -> list[object]:
    """Against steady, with each deal and its dice played twice, once from each seat. The games share a few deals."""
    game = Sleigh(variant)
    expert, steady, wins = Timed(game, "expert"), BOTS["steady"](game), 0
    for number in range(games):
        pair, seat = divmod(number, 2)
        deal = 2 * pair * SOLVED_DEALS // games
        opening = Random(f"{seed} {deal}").choices(THREE_D6, k=GIFTS)
        if deal_to_solve := puzzle_of(game, reduce(game.apply, opening, game.initial_state())):
            deal_to_solve.solve()
        played = play_out(game, [steady, expert] if seat else [expert, steady], seed, pair, MAX_TURNS, opening)
        outcome = game.outcome(played.state)
        wins += outcome is not None and outcome.winners == (seat,)
    return [games, share(wins, games), f"{1000 * expert.seconds / games:.0f} ms", f"{1000 * expert.longest:.0f} ms"]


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
    parser.add_argument("--expert-games", type=int, default=2000, help="for each variant (default 2000)")
    parser.add_argument("--only-expert", action="store_true")
    parser.add_argument("--seed", type=int, default=2024)
    args = parser.parse_args()
    if min(args.games, args.expert_games) < 2:
        parser.error("--games and --expert-games must be at least 2")

    heading("expert v steady", "Games", "Wins of expert", "Its CPU time a game", "Its longest decision")
    for variant in VARIANTS:
        row(variant, *expert_match(variant, args.expert_games, args.seed))
    if args.only_expert:
        return

    heading("Wins of the first bot", *VARIANTS)
    for names in MATCHES:
        row(" v ".join(names), *(match(Sleigh(variant), names, args.games, args.seed) for variant in VARIANTS))

    heading("Both seats", "Variant", "Movement", "Whole game", "Until certain", "Unfinished", "Games a CPU-second")
    for name, variant, movement in product(("steady", "casual"), VARIANTS, MOVEMENTS):
        row(name, variant, movement, *lengths(Sleigh(variant, movement), name, args.games, args.seed))


if __name__ == "__main__":
    main()
