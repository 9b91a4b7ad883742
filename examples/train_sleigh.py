"""Learn the classic sleigh race by self-play, and let the solver mark the result. docs/library.md explains it."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Hashable
from random import Random
from typing import NamedTuple

import numpy as np

import krampus

GIFT_SPACES = (7, 9, 10, 11, 12, 14)  # one deal, so that the solver has only one to solve
RATE = 0.3  # the share of its first error that a weight corrects; later errors count for less
EXPLORE = 0.25  # how often a training move is random
ROUNDS = 60  # a training game stops here, as two beginners would take thousands of turns

BLOCKS = krampus.load("sleigh").observation_blocks()  # docs/observations.md says what each holds
ROLLS, SLEIGH, RIDER, TO_SLEIGH = (BLOCKS[name] for name in ("rolls", "sleigh", "rider", "to_sleigh"))
GIFTS, TO_GIFT, SCORES, KEPT, UNUSED = (BLOCKS[name] for name in ("gifts", "to_gift", "scores", "kept", "unused"))
DICE = [slice(start, start + 5) for start in range(BLOCKS["dice"].start, BLOCKS["dice"].stop, 5)]


def features(seen: bytes) -> list[Hashable]:
    """A few ways to sum up a state, each a key into its own table. They say what to notice, not what is good."""
    rider, ridden = seen[RIDER], any(seen[RIDER])
    # With a rider, the race is the sleigh's to a gift. Without one, it is both players' to the sleigh.
    race = seen[TO_GIFT] if ridden else seen[TO_SLEIGH]
    kept = sorted(seen[die] for die, held in zip(DICE, seen[KEPT], strict=True) if held)
    final = any(seen[UNUSED])
    dice = seen[UNUSED] if final else (seen[ROLLS], *kept)
    return [
        ("race", rider, race),
        ("race and rolls", rider, race, final or seen[ROLLS]),
        ("dice", rider, race[0] == 0, dice),
        ("dice and distance", rider, race[0], dice),
        ("gifts left", rider, ridden and race, sum(seen[GIFTS])),
        ("map", rider, seen[SLEIGH], ridden and seen[GIFTS]),
    ]


class Option(NamedTuple):
    """An action, and what the seat that could take it expects of it."""

    action: str
    seat: int
    after: krampus.State  # before any more dice are thrown
    features: list[Hashable]
    worth: float  # the lead in gifts at the end of the game


class Learner:
    """Q-learning over afterstates: a state is worth the lead so far, plus one learnt weight for each feature."""

    def __init__(self) -> None:
        self.weights: defaultdict[Hashable, float] = defaultdict(float)
        self.visits: Counter[Hashable] = Counter()

    def option(self, state: krampus.State, action: str) -> Option:
        seat, after = state.to_act, state.step(action)
        while len(forced := after.legal_actions()) == 1:  # such as ending the turn
            after = after.step(forced[0])
        # Counts and distances come in sixths. As bytes they are whole again, and any slice can be a key.
        seen = np.rint(6 * after.observation(seat)).astype(np.uint8).tobytes()
        active = [] if after.outcome else features(seen)
        mine, theirs = seen[SCORES]
        to_come = sum(self.weights.get(feature, 0) for feature in active)
        return Option(action, seat, after, active, mine - theirs + to_come)

    def best(self, state: krampus.State, rng: Random) -> Option:
        options = [self.option(state, action) for action in state.legal_actions()]
        rng.shuffle(options)  # at first all are tied, and always taking the first would never find a gift
        return max(options, key=lambda option: option.worth)

    def choose(self, state: krampus.State, rng: Random) -> str:
        """This makes it a `krampus.Bot`."""
        return self.best(state, rng).action

    def practise(self, game: krampus.Game, rng: Random) -> None:
        """Play both seats of one game, moving each choice's worth towards that of the best choice after it."""
        last = self.best(game.initial_state(), rng)
        while not last.after.outcome and last.after.round <= ROUNDS:
            state = last.after.roll(rng)
            best = self.best(state, rng)
            target = best.worth if best.seat == last.seat else -best.worth  # their lead is my loss
            for feature in last.features:
                self.visits[feature] += 1
                self.weights[feature] += RATE * (target - last.worth) / self.visits[feature] ** 0.5
            last = self.option(state, rng.choice(state.legal_actions())) if rng.random() < EXPLORE else best


def examine(name: str, bot: krampus.Bot, game: krampus.Game, games: int, seed: int) -> None:
    """Print one row. The bot plays Santa against `steady`, and learns nothing from it."""
    result = krampus.simulate(game, [bot, "steady"], games=games, seed=seed, given_away=True)
    santa = result["given_away"][0]
    interval = "({:.1f}-{:.1f})".format(*(100 * end for end in santa["interval"]))
    figures = f"{100 * santa['mean']:10.1f}  {interval:13}{result['win_rate']:4.0%}{result['mean_turns']:7.0f}"
    print(f"{name:18}{figures}{result['unfinished']:12}", flush=True)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--games", type=int, default=400, help="games of self-play")
    parser.add_argument("--exam", type=int, default=100, help="games for each row of the table")
    parser.add_argument("--seed", type=int, default=0, help="for both training and exams")
    flags = parser.parse_args(arguments)
    if min(flags.games, flags.exam) < 1:
        parser.error("--games and --exam must be at least 1")

    game = krampus.load("sleigh", gifts=GIFT_SPACES)
    print(f"{'Santa':18}Given away  {'(95%)':13}Wins  Turns  Unfinished")
    for name in ("random", "casual", "steady"):
        examine(name, krampus.bot(name), game, flags.exam, flags.seed)

    learner, rng = Learner(), Random(flags.seed)  # the exams' dice never come from this generator
    for played in range(flags.games + 1):
        if played:
            learner.practise(game, rng)
        if played in (0, flags.games // 16, flags.games // 4, flags.games):
            examine(f"after {played} games", learner, game, flags.exam, flags.seed)


if __name__ == "__main__":
    main()
