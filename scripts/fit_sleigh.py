"""Fit the sleigh's estimate to perfect play, and write its weights into src/krampus/sleigh/bots/fitted/.

With --check nothing is fitted: it prints its tables for docs/figures.md, from other deals and fresh games.
"""

import argparse
from itertools import pairwise
from pathlib import Path
from random import Random

import numpy as np

from benchmarks.output import heading, row
from krampus.core.playout import play_out
from krampus.core.record import retell
from krampus.sleigh.bots import BOTS, features
from krampus.sleigh.bots.appraiser import ranking
from krampus.sleigh.bots.estimate import Estimate
from krampus.sleigh.bots.judges import Hasty
from krampus.sleigh.bots.turn import TurnSearch
from krampus.sleigh.game import THREE_D6, Sleigh
from krampus.sleigh.rules import VARIANTS, certain_winner
from krampus.sleigh.solver.iteration import solve
from krampus.sleigh.solver.layout import PLACEMENTS, WIDTH, layers
from krampus.sleigh.state import GIFTS, READY

FITTED = Path(features.__file__).with_name("fitted")
DEALS = {"classic": 24, "homeward": 30, "heist": 10}
CHECK_DEALS = 6
CHECK_SEED = 77
HIDDEN = (96, 48)
SAMPLES_A_STEP = 512
# How much to learn from layers with 0 to 6 gifts on the board. A few deals give few examples of 5 and 6.
EMPHASIS = (3, 3, 3, 3, 3, 2, 1)


def solved_deals(variant: str, purpose: str, count: int):
    """Random deals, every third with the house rule: whether moves are exact, and the solution."""
    for number in range(count):
        gifts = tuple(sorted(map(int, Random(f"{purpose} {variant} {number}").choices(THREE_D6, k=GIFTS))))
        exact = number % 3 != 2
        yield exact, solve(gifts, variant, exact)


def examples(variant: str, rng: np.random.Generator):
    """Endless batches of features and true chances. Half have a rider, as in a game."""
    grounds, chances, left = [], [], []
    for exact, solution in solved_deals(variant, "fit", DEALS[variant]):
        dealt = layers(solution.gifts, variant)
        grounds += [[features.of_layer(layer, seat, variant, exact) for seat in (0, 1)] for layer in dealt]
        left += [len(layer[0]) for layer in dealt]
        chances.append(np.frombuffer(solution.data, np.float32).reshape(-1, 2, PLACEMENTS))
    grounds, chances, left = np.array(grounds), np.concatenate(chances), np.array(left)
    shares = np.array(EMPHASIS)[left] / np.bincount(left)[left]
    pieces, sleighs = map(np.array, zip(*map(features.of_placements, (0, 1)), strict=True))
    size = 64 * SAMPLES_A_STEP
    while True:
        layer, seat = rng.choice(len(left), size, p=shares / shares.sum()), rng.integers(2, size=size)
        place = rng.integers(WIDTH**3 * rng.integers(2, size=size), PLACEMENTS)
        inputs = np.hstack([pieces[seat, place], grounds[layer, seat, sleighs[seat, place]]])
        yield from zip(np.split(inputs, 64), np.split(chances[layer, seat, place], 64), strict=True)


def fit(variant: str, steps: int) -> None:
    """Adam on the cross-entropy, with a rate that falls to nothing."""
    rng = np.random.default_rng(0)
    batches = examples(variant, rng)
    sizes = list(pairwise((next(batches)[0].shape[1], *HIDDEN, 1)))
    weights = [rng.normal(0, rows**-0.5, (rows, columns)).astype(np.float32) for rows, columns in sizes]
    biases = [np.zeros(columns, np.float32) for _, columns in sizes]
    moments = [(np.zeros_like(part), np.zeros_like(part)) for part in weights + biases]
    errors = []
    for step, (inputs, chances) in zip(range(1, steps + 1), batches, strict=False):
        signals = [inputs]
        for weight, bias in zip(weights[:-1], biases[:-1], strict=True):
            signals.append(np.maximum(signals[-1] @ weight + bias, 0))
        slopes = [1 / (1 + np.exp(-signals[-1] @ weights[-1] - biases[-1])) - chances[:, None]]
        errors.append(np.square(slopes[0]).mean())
        for weight, signal in zip(weights[:0:-1], signals[:0:-1], strict=True):
            slopes.insert(0, np.dot(slopes[0], weight.T) * (signal > 0))
        gradients = [signal.T @ slope for signal, slope in zip(signals, slopes, strict=True)]
        gradients += [slope.sum(axis=0) for slope in slopes]
        rate = 0.004 * min(step / 500, 1 - step / steps)
        for part, gradient, (mean, square) in zip(weights + biases, gradients, moments, strict=True):
            gradient += 1e-12  # else an idle unit's moments decay into subnormal numbers, which are slow
            mean += 0.1 * (gradient - mean)
            square += 0.002 * (gradient * gradient - square)
            part -= rate * mean / (np.sqrt(square) + 1e-6)
    print(f"{variant}: root mean square error {np.mean(errors[-200:]) ** 0.5:.4f} on the deals that it was fitted to")
    FITTED.mkdir(exist_ok=True)
    np.savez(FITTED / f"{variant}.npz", *(part for pair in zip(weights, biases, strict=True) for part in pair))


def undecided_states(game: Sleigh, bots: list, number: int) -> tuple[list, bool]:
    """Those of one game, and whether Santa won it."""
    played = play_out(game, bots, CHECK_SEED, number)
    states = [state for state in retell(game, played.steps) if certain_winner(state.position, game.variant) is None]
    return states, game.outcome(played.state).winners == (0,)


def check_against_solver(variant: str) -> None:
    """At the turns and choices of steady v casual, which go through both good positions and poor ones."""
    errors, gaps = [], []
    for deal, (exact, solution) in enumerate(solved_deals(variant, "check", CHECK_DEALS)):
        game = Sleigh(variant, "exact" if exact else "up-to", solution.gifts)
        estimate, perfect = Estimate(game), TurnSearch(game, Hasty(game)).judged_by(solution.judge)
        estimated, bots = perfect.judged_by(estimate.judge), [BOTS[name](game) for name in ("steady", "casual")]
        for number in range(20 * deal, 20 * deal + 20):
            for state in undecided_states(game, bots[:: 1 if number % 2 else -1], number)[0]:
                if state.stage == READY:
                    ended = [state.position], 1 - state.seat
                    errors.append(estimated.judge_all(*ended)[0] - perfect.judge_all(*ended)[0])
                elif len(game.legal_actions(state)) > 1:
                    guessed, true = ranking(estimated, state), ranking(perfect, state)
                    best, *others = guessed
                    noise = estimate.noise(state)
                    gaps += [(guessed[best] - guessed[other], true[best] - true[other], noise) for other in others]
    guessed, true, noise = np.array(gaps).T
    wrong = (true[guessed > noise] <= 0).mean()
    row(
        variant,
        f"{len(errors):,}",
        f"{100 * np.square(errors).mean() ** 0.5:.2f}",
        f"{100 * np.abs(errors).max():.1f}",
        f"{len(gaps):,}",
        f"{(abs(guessed - true) <= noise).mean():.1%}",
        f"{wrong:.3%}",
    )


def reliability(variant: str, games: int) -> list[str]:
    """Santa's estimated chance at the start of each turn, beside how often he went on to win, in games played by it."""
    game = Sleigh(variant)
    estimate, player, forecasts = Estimate(game), Estimator(game), []
    for number in range(games):
        states, won = undecided_states(game, [player, player], number)
        for state in states:
            if state.stage == READY:
                (chance,) = estimate.judge([state.position], 1 - state.seat)
                forecasts.append((chance if state.seat else 1 - chance, won, number))
    chances, wins, numbers = np.array(forecasts).T
    cells = []
    for fifth in range(5):
        within = (chances * 5).astype(int) == fifth
        # The turns of one game share its result, so the error is reckoned game by game.
        surprises = np.bincount(numbers[within].astype(int), wins[within] - wins[within].mean())
        margin = 1.96 * np.linalg.norm(surprises) / within.sum()
        cells.append(f"{chances[within].mean():.1%}: {wins[within].mean():.1%} ± {100 * margin:.1f}")
    return cells


class Estimator:
    """A bot that trusts the estimate, also in `classic`."""

    def __init__(self, game: Sleigh) -> None:
        self._search = TurnSearch(game, Hasty(game))
        self._estimated, self._variant = self._search.judged_by(Estimate(game).judge), game.variant

    def choose(self, state, legal, rng) -> str:
        undecided = certain_winner(state.position, self._variant) is None
        return next(iter(ranking(self._estimated if undecided else self._search, state)))


def check(variants: list[str], games: int) -> None:
    heading("Variant", "Turns", "Typical error", "Largest", "Gaps", "Within their noise", "False alarms")
    for variant in variants:
        check_against_solver(variant)
    heading("Estimate: wins", *(f"{low}% to {low + 20}%" for low in range(0, 100, 20)))
    for variant in variants:
        row(variant, *reliability(variant, games))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variant", choices=VARIANTS, action="append", help="default: all")
    parser.add_argument("--steps", type=int, default=80_000)
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--games", type=int, default=300, help="fresh games a variant, for --check (default 300)")
    args = parser.parse_args()
    if args.check:
        check(args.variant or VARIANTS, args.games)
        return
    for variant in args.variant or VARIANTS:
        fit(variant, args.steps)


if __name__ == "__main__":
    main()
