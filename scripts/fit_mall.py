"""Fit the weights of the mall's expert by self-play. It needs the `fit` extra.

python -m scripts.fit_mall [--lessons N] [--resume FILE] [--out FILE]
"""

import argparse
import time
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax
from scipy.optimize import minimize

from krampus.mall.bots.expert.appraiser import MallAppraiser, in_time
from krampus.mall.bots.expert.clock import HORIZON
from krampus.mall.bots.expert.features import WIDTH
from krampus.mall.bots.expert.network import LAYERS, WEIGHTS_FILE, Weights, forward
from krampus.mall.bots.expert.search import Forecast, Search, ranked
from krampus.mall.bots.steady import Steady
from krampus.mall.cards import DIFFICULTIES
from krampus.mall.game import Mall
from krampus.mall.pack import standard_pack
from krampus.mall.state import MIDNIGHT, State
from scripts.odd_packs import MODELS, odd_pack

TABLES, GAMES_A_TABLE = 50, 3  # in one lesson
ODD_PACKS = 0.55  # the share of tables
MEMORY = 1_500_000  # examples; the newest half is studied
BATCH, REUSE, DECAY = 256, 7, 0.04
FADE = 0.2  # over the number of players: how much of the next position's error is not passed back
DRAWS, PHASES = 8, 5  # samples of a card, and of a Monster and Krampus Phase
WOBBLE, WHIMS = 0.025, 0.015  # exploring: the rounds of noise on each action, and the share of random ones
LAST_ROUND = 36
CURVE_GAMES = 1500
FIRST_CURVE = (0.3, 1.0, -0.2, 0.25, 0.6, 0.2)

Examples = list[tuple[bytes, float, float]]  # features, rounds needed, and the chance of the portal


def any_table(rng: Random) -> Mall:
    pack = odd_pack(rng) if rng.random() < ODD_PACKS else rng.choice((standard_pack(), standard_pack(), *MODELS))
    players = rng.choice((2, 2, 2, 2, 3, 3, 4, 4, 5, 6))
    cast = [card.id for card in rng.sample(pack.shoppers, players)]
    return Mall(players, rng.choice((*DIFFICULTIES, "hard")), pack, shoppers=cast)


def roll_on(game: Mall, state: State, rolls: Iterator[float]) -> list[State]:
    """Each state up to the next decision. Midnight is held back, so every game tells how long it takes to win."""
    states = [state]
    while state.pending:
        if state.hour == MIDNIGHT - 1:
            state = state._replace(wards=99)
        urn = game.chance(state).urn
        state = game.advance(state, urn[int(next(rolls) * len(urn))])
        states.append(state)
    return states


def spread_rolls(count: int, rng: Random) -> list[Iterator[float]]:
    """Streams of fair rolls that between them cover each of their first rolls evenly."""
    columns = [[(at + rng.random()) / count for at in rng.sample(range(count), count)] for _ in range(6)]
    return [chain(row, iter(rng.random, None)) for row in zip(*columns, strict=True)]


def watch_steady(search: Search, rng: Random) -> Examples:
    """A start for the fit: how long `steady` took from each position."""
    game, steady, seen = search.game, Steady(search.game), []
    rolls = iter(rng.random, None)
    state = roll_on(game, game.initial_state(), rolls)[-1]
    while not state.ending and state.round < LAST_ROUND:
        state = game.advance(state, steady.choose(state, game.legal_actions(state), rng))
        seen += [after for _, after in search.rolled(state) if rng.random() < 0.15 and not after.ending]
        state = roll_on(game, state, rolls)[-1]
    finish, lost = search.spent(state), state.ending == "portal"
    return [(search.features.of(at), finish - search.spent(at) + 5 * lost, lost) for at in seen]


class Moment(NamedTuple):
    state: State
    glance: Forecast  # what the moment before it took it to be worth
    closer: Forecast  # by a search, or by the mean of some draws
    trace: float


def practise(search: Search, rng: Random) -> tuple[Examples, int]:
    """One game of self-play. A target is a closer look, plus the later errors; the luck of the dice cancels out."""
    game, moments, kept = search.game, [], 1 - FADE / search.game.seats
    state, searched = roll_on(game, game.initial_state(), iter(rng.random, None))[-1], False
    while not state.ending and state.round < LAST_ROUND:
        if state.pending:
            count = DRAWS if state.phase == "players" else PHASES
            paths = [roll_on(game, state, rolls) for rolls in spread_rolls(count, rng)]
            draws = [path[-1] for path in paths]
            glance, *outlooks = search.judge([state, *draws])
            # A lost game says nothing about the rounds needed.
            finishes = [(glance if at.ending else outlook).finish for at, outlook in zip(draws, outlooks, strict=True)]
            mean = Forecast(fmean(finishes), fmean(outlook.portal for outlook in outlooks))
            moments.append(Moment(state, glance, mean, kept))
            if len(paths[0]) > 2 and rng.random() < 0.5:  # part of the way through a phase
                last = Forecast(finishes[0], outlooks[0].portal)
                moments.append(Moment(rng.choice(paths[0][1:-1]), last, last, 1))
            state, searched = draws[0], False
            continue
        legal = game.legal_actions(state)
        action = legal[0] if len(legal) == 1 else search.at_once(legal)
        if action is None:
            options = search.options(state, legal, glance=True)
            glance = options.pop("")
            costs = ranked(options)
            best = next(iter(costs))
            action = min(costs, key=lambda action: costs[action] + rng.gauss(0, WOBBLE * (action[:4] != "give")))
            if rng.random() < WHIMS:
                action = rng.choice(list(costs))
            trace = kept if costs[action] < costs[best] + 0.2 else 0.3
            moments.append(Moment(state, options[best] if searched else glance, options[best], trace))
            searched = action.startswith(("space", "leave", "play", "give"))
        elif action == "end":
            searched = False
        line = search.rolled(game.advance(state, action))
        state = line[0][1] if rng.random() < line[0][0] else line[-1][1]

    examples, late, doomed = [], 0.0, 0.0
    for at, glance, closer, trace in reversed(moments):
        finish, portal = closer.finish + trace * late, closer.portal + trace * doomed
        examples.append((search.features.of(at), finish - search.spent(at), portal))
        late, doomed = finish - glance.finish, portal - glance.portal
    return examples, state.round


def first_weights(seed: int) -> Weights:
    rng, weights = np.random.default_rng(seed), {}
    for name, (inputs, outputs) in LAYERS.items():
        weights[name] = rng.normal(0, (0.3 if name == "verdict" else 1) / inputs**0.5, (inputs, outputs))
        weights[name + "_bias"] = np.array([6, -4]) if name == "verdict" else np.zeros(outputs)
    weights["curve"] = np.array(FIRST_CURVE)
    return {name: values.astype(np.float32) for name, values in weights.items()}


OPTIMISER = optax.chain(optax.clip_by_global_norm(2.0), optax.scale_by_adam(b2=0.99), optax.add_decayed_weights(DECAY))


def loss(weights: Weights, batch: Any) -> Any:
    rounds, danger = forward(weights, batch[:, :WIDTH], jnp).T
    needed, portal = batch[:, WIDTH:].T
    # An error matters more near the end, where there is also less noise.
    miss = optax.huber_loss(rounds, needed, delta=1.5) * 16 / (4 + jax.lax.stop_gradient(jnp.maximum(rounds, 0)))
    return miss.mean() + 3 * (jax.nn.softplus(danger) - jnp.clip(portal, -0.02, 1) * danger + 1e-5 * danger**2).mean()


@jax.jit
def learn(learner: Any, batch: Any, rate: float) -> Any:
    """One step. Play uses a running mean of the weights, which is steadier than they are."""
    weights, mean, momentum = learner
    updates, momentum = OPTIMISER.update(jax.grad(loss)(weights, batch.astype(jnp.float32)), momentum, weights)
    weights = jax.tree.map(lambda value, update: value - rate * update, weights, updates)
    return weights, optax.incremental_update(weights, mean, 0.002), momentum


def as_array(examples: Examples) -> Any:
    rows = np.frombuffer(b"".join(example[0] for example in examples), np.float32).reshape(-1, WIDTH)
    return np.hstack([rows, np.array([example[1:] for example in examples], np.float32)])


def fit_curve(weights: Weights, games: int, seed: int) -> Any:
    """From rounds needed to a win chance: the likeliest curve for games that the clock does end."""
    rng, rows = Random(seed), []
    for number in range(games):
        if number % GAMES_A_TABLE == 0:
            game = any_table(rng)
            appraiser = MallAppraiser(game, {**weights, "curve": np.array(FIRST_CURVE)})
        state, seen = game.initial_state(), []
        while not state.ending and state.round < HORIZON:
            if state.round and (state.phase != "players" or not state.pending):
                seen.append(state)
            if state.pending:
                state = game.advance(state, rng.choice(game.chance(state).urn))
            else:
                state = game.advance(state, appraiser.best(state, game.legal_actions(state)))
        seen = rng.choices(seen, k=40)
        for at, outlook in zip(seen, appraiser.search.judge(seen), strict=True):
            needed, midnights = appraiser.race(at, outlook)
            rows.append((state.ending == "gifts", outlook.portal, needed, *midnights))
    won, portal, needed, midnights = np.hsplit(np.array(rows), [1, 2, 3])

    def surprise(curve: Any) -> Any:
        chances = np.clip((1 - portal) * in_time(curve, needed, midnights)[:, None], 1e-4, 1 - 1e-4)
        return -np.log(np.where(won, chances, 1 - chances)).mean()

    return minimize(surprise, FIRST_CURVE, bounds=[(0.01, 5), (0.5, 2), (-1, 2), (0.05, 1), (0, 2), (0.05, 1)]).x


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lessons", type=int, default=100, help=f"of {TABLES * GAMES_A_TABLE} games each")
    parser.add_argument("--rates", type=float, nargs=2, default=(2e-3, 3e-4), help="of learning: first and last")
    parser.add_argument("--resume", type=Path, help="weights to start from, instead of watching `steady`")
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng, picker = Random(options.seed), np.random.default_rng(options.seed)
    weights = dict(np.load(options.resume)) if options.resume else first_weights(options.seed)
    learner = weights, weights, OPTIMISER.init(weights)

    def study(examples: Any, picks: Any, rate: float) -> Weights:
        nonlocal learner
        for batch in picks:
            learner = learn(learner, examples[batch], rate)
        fitted = {name: np.array(values) for name, values in learner[1].items()}
        np.savez(options.out, **fitted)
        return fitted

    if not options.resume:
        searches = (Search(any_table(rng), weights) for _ in range(300))
        watched = as_array([row for search in searches for _ in range(10) for row in watch_steady(search, rng)])
        weights = study(watched, picker.integers(len(watched), size=(2000, BATCH)), options.rates[0])

    memory, total = np.empty((MEMORY, WIDTH + 2), np.float16), 0
    for lesson, rate in enumerate(np.linspace(*options.rates, options.lessons), 1):
        searches = (Search(any_table(rng), weights) for _ in range(TABLES))
        games = [practise(search, rng) for search in searches for _ in range(GAMES_A_TABLE)]
        fresh = as_array([row for examples, _ in games for row in examples])
        error = np.std(forward(weights, fresh[::10, :WIDTH])[:, 0] - fresh[::10, WIDTH])
        memory[np.arange(total, total + len(fresh)) % MEMORY] = fresh
        total += len(fresh)
        recent = min(total, MEMORY, total // 2 + 5 * len(fresh))
        picks = picker.integers(total - recent, total, (REUSE * len(fresh) // BATCH, BATCH)) % MEMORY
        weights = study(memory, picks, float(rate) * min(1, lesson / 8))
        rounds = np.mean([length for _, length in games])
        print(
            f"{lesson}: {rounds:.2f} rounds, error {error:.3f}, {time.process_time():.0f} s",
            flush=True,
        )
    curve = fit_curve(weights, CURVE_GAMES, rng.getrandbits(32))
    np.savez(options.out, **{**weights, "curve": curve.astype(np.float32)})


if __name__ == "__main__":
    main()
