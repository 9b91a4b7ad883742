"""OpenSpiel's MCTS in the classic sleigh race: python -m benchmarks.mcts [--games N] [--seed S]

Each bot is Santa in half of its games. All are on one deal, so that the solver can judge every choice.
`Lead` is an evaluator for the race, and `Searcher` makes OpenSpiel's `MCTSBot` a `krampus` bot.
"""

import argparse
from time import process_time

import numpy as np
from open_spiel.python.algorithms import mcts

import krampus
from benchmarks.output import heading, row
from krampus.adapters.openspiel import from_krampus, to_krampus
from krampus.lab.statistics import wilson_interval

GIFTS = (7, 9, 10, 11, 12, 14)
MAX_TURNS = 500


class Lead(mcts.RandomRolloutEvaluator):  # for its uniform prior
    def __init__(self, rng):
        self.rng, self.casual = rng, krampus.bot("casual")

    def evaluate(self, leaf):
        state = to_krampus(leaf).roll(self.rng)
        while state.legal_actions() not in [("roll",), ()]:  # casual finishes the turn
            state = state.step(self.casual.choose(state, self.rng)).roll(self.rng)
        seen = state.observation(0).tolist()
        lead, rider, mover = 6 * (seen[93] - seen[94]), seen[69] - seen[70], 2 * seen[5] - 1
        if rider:  # a seat in the sleigh is worth two gifts, less the way to the next
            lead += rider * (2 - 0.6 * seen[91])
        elif 6 * seen[71 if mover > 0 else 72] < 1.5:  # whoever is next stands by the sleigh
            lead += mover
        return [lead / 8, -lead / 8]


class Searcher:
    def __init__(self, simulations=100):
        self.simulations = simulations

    def choose(self, state, rng):
        root, dice = from_krampus(state), np.random.RandomState(rng.getrandbits(32))
        bot = mcts.MCTSBot(root.get_game(), 0.05, self.simulations, Lead(rng), random_state=dice)
        return root.action_to_string(bot.step(root))


def measure(game, name, bot, opponent, games, seed):
    wins = unfinished = lost = 0
    started = process_time()
    for seat in (0, 1):
        bots = [opponent, bot] if seat else [bot, opponent]
        report = krampus.simulate(game, bots, games=games // 2, seed=seed, max_turns=MAX_TURNS, given_away=True)
        wins += report["games"] - report["wins"] - report["unfinished"] if seat else report["wins"]
        unfinished += report["unfinished"]
        lost += report["given_away"][seat]["mean"] / 2
    low, high = wilson_interval(wins, games)
    won = f"{wins} of {games} ({low:.0%} to {high:.0%})"
    seconds = (process_time() - started) / games
    row(name, f"`{opponent}`", won, unfinished, f"{100 * lost:.0f}", f"{seconds:.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=40, help="a row; default: 40")
    parser.add_argument("--seed", type=int, default=1225)
    options = parser.parse_args()
    if options.games < 4 or options.games % 2:
        parser.error("--games must be even, and 4 or more")
    game = krampus.load("sleigh", gifts=GIFTS)
    game.initial_state().perfect_play()  # solved before any clock starts
    heading("Bot", "Opponent", "Won", "Unfinished", "Points given away a game", "CPU s a game")
    for opponent in ("random", "casual", "steady"):
        measure(game, "MCTS", Searcher(), opponent, options.games, options.seed)
    for name in ("random", "casual", "steady"):
        measure(game, f"`{name}`", name, "steady", options.games, options.seed)


if __name__ == "__main__":
    main()
