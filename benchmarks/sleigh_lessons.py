"""What perfect play teaches: who is favoured, and what some rules of thumb are worth. Prints tables of docs/figures.md.

A rule is judged wherever, in games of perfect play, a player could follow it or not. Its worth there is the win
chance of the best way to follow it, less that of the best way not to.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from math import hypot
from random import Random
from statistics import fmean, stdev

from scipy.stats import t

from benchmarks.output import heading, row
from krampus.sleigh.board import DISTANCE, SANTA
from krampus.sleigh.bots.appraiser import SleighAppraiser, ranking
from krampus.sleigh.bots.estimate import Estimate
from krampus.sleigh.bots.turn import TurnSearch
from krampus.sleigh.dice import ROLLS, keeps, namings
from krampus.sleigh.game import THREE_D6, Sleigh
from krampus.sleigh.rules import VARIANTS, certain_winner
from krampus.sleigh.solver.deal import Deal
from krampus.sleigh.state import ACT, GIFTS, KEEP, Position, State

EQUAL = 1e-5
ESTIMATED_DEALS = 3000


def is_near(position: Position, seat: int) -> bool:
    return DISTANCE[position.players[seat]][position.sleigh] <= 1


# A rule for moving takes the position that the turn ends in, and one for keeping takes the dice kept.


def part_them(state: State, end: Position) -> bool:
    return state.position.rider is None and (end.rider == state.seat or not is_near(end, 1 - state.seat))


def stay_near(state: State, end: Position) -> bool:
    return state.position.rider is None and is_near(end, state.seat)


def shadow(state: State, end: Position) -> bool:
    return state.position.rider == 1 - state.seat and (end.rider is None or is_near(end, state.seat))


def only_springs(state: State, kept: str) -> bool:
    wanted = "".join(die if die in "bw" else held for die, held in zip(state.dice, state.kept, strict=True))
    return state.position.rider == 1 - state.seat and kept == wanted


def every_hand(state: State, kept: str) -> bool:
    at = state.position
    near = any(DISTANCE[at.sleigh][gift] <= 1 for gift in at.gifts)
    return at.rider == state.seat and near and kept.count("h") == state.dice.count("h")


RULES = {
    "Leave the empty sleigh two steps or more from your rival": (ACT, part_them),
    "End on the empty sleigh or beside it": (ACT, stay_near),
    "While your rival rides, keep only springs and the wild": (KEEP, only_springs),
    "While your rival rides, end on the sleigh or beside it": (ACT, shadow),
    "Riding on a gift or beside one, keep every hand": (KEEP, every_hand),
}


def options(search: TurnSearch, state: State) -> list[tuple[object, float]]:
    """Each set of dice to keep, or each position to end the turn in, with its worth."""
    if state.stage == KEEP:
        kept = keeps(state.dice, state.kept)
        return [(kept[action], worth) for action, worth in search.keep_worths(state, ROLLS - state.rolls).items()]
    if state.stage == ACT and state.unused == namings(state.dice):
        return [(way.ending, way.worth) for way in search.ways(state.position, state.seat, state.unused)]
    return []


def perfect_game(game: Sleigh, search: TurnSearch, rng: Random) -> Iterator[State]:
    """Its states, until the result is certain."""
    state = game.initial_state()
    while certain_winner(state.position, game.variant) is None:
        yield state
        legal = game.legal_actions(state)
        step = next(iter(ranking(search, state))) if len(legal) > 1 else rng.choice(legal or game.chance(state).urn)
        state = game.advance(state, step)


def worths_of_rules(search: TurnSearch, state: State) -> Iterator[tuple[str, float]]:
    found = options(search, state)
    for name, (stage, follows) in RULES.items():
        if stage == state.stage:
            sides = [[worth for option, worth in found if follows(state, option) == side] for side in (True, False)]
            if all(sides):
                yield name, max(sides[0]) - max(sides[1])


def estimated(variant: str, gifts: tuple[int, ...]) -> float:
    return Estimate(Sleigh(variant)).judge([Position(gifts=tuple(sorted(gifts)))], SANTA)[0]


def mean_chance(variant: str, solved: list[tuple[tuple[int, ...], float]], rng: Random) -> tuple[float, float]:
    """Santa's mean chance over all deals, and its margin.

    Deals differ by more than the variants do. So this is the estimate's mean over many, corrected by its mean error
    on those that were solved. A deal is as likely as its mirror image, and the pair of them varies less.
    """
    deals = [[int(space) for space in rng.choices(THREE_D6, k=GIFTS)] for _ in range(ESTIMATED_DEALS // 2)]
    pairs = [fmean(estimated(variant, each) for each in (deal, [21 - space for space in deal])) for deal in deals]
    errors = [chance - estimated(variant, gifts) for gifts, chance in solved]
    spread = hypot(*(stdev(sample) / len(sample) ** 0.5 for sample in (pairs, errors)))
    return fmean(pairs) + fmean(errors), t.ppf(0.975, len(errors) - 1) * spread


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=24, help="random deals, the same in each variant (default 24)")
    parser.add_argument("--games", type=int, default=4, help="of each deal (default 4)")
    parser.add_argument("--seed", type=int, default=1225)
    args = parser.parse_args()
    if args.deals < 2 or args.games < 1:
        parser.error("--deals must be at least 2, and --games at least 1")

    worths = defaultdict(list)
    heading("Variant", "Santa wins, over all deals", "Lowest and highest solved", "Of those, in his favour")
    for variant in VARIANTS:
        appraiser, solved = SleighAppraiser(Sleigh(variant)), []
        for deal in range(args.deals):
            rng = Random(f"{args.seed} {deal}")
            game = Sleigh(variant, gifts=[int(space) for space in rng.choices(THREE_D6, k=GIFTS)])
            solution = Deal(game.gifts, game.movement, variant).work_out()
            search = appraiser.solved(solution)
            solved.append((game.gifts, *solution.judge([game.initial_state().position], SANTA)))
            for _ in range(args.games):
                for state in perfect_game(game, search, rng):
                    for name, worth in worths_of_rules(search, state):
                        worths[name, variant].append(worth)
        mean, margin = mean_chance(variant, solved, Random(args.seed))
        chances = [chance for _, chance in solved]
        row(
            f"`{variant}`",
            f"{mean:.1%} ({mean - margin:.1%} to {mean + margin:.1%})",
            f"{min(chances):.1%}, {max(chances):.1%}",
            f"{sum(chance > 0.5 for chance in chances)} of {args.deals}",
        )

    def summary(found: list[float]) -> str:
        right, a_player = fmean(worth > -EQUAL for worth in found), len(found) / (2 * args.deals * args.games)
        return f"{100 * fmean(found):.1f}; {right:.0%}; {a_player:.0f}"

    heading("Points a time; how often right; times a game for each player", *(f"`{each}`" for each in VARIANTS))
    for name in RULES:
        row(name, *(summary(found) if (found := worths[name, variant]) else "" for variant in VARIANTS))


if __name__ == "__main__":
    main()
