"""Fit the weights of the mall's expert by self-play. It needs `pip install jax optax`.

python -m scripts.fit_mall [--lessons N] [--resume FILE] [--out FILE]
"""

import argparse
import time
from collections import deque
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from krampus.mall.bots.expert.features import WIDTH
from krampus.mall.bots.expert.network import LAYERS, WEIGHTS_FILE, Weights, forward
from krampus.mall.bots.expert.search import Outlook, Search, ranked
from krampus.mall.bots.steady import Steady
from krampus.mall.cards import DIFFICULTIES, STORES, Pack
from krampus.mall.game import Mall
from krampus.mall.pack import standard_pack
from krampus.mall.state import MIDNIGHT, State

TABLES, GAMES_A_TABLE = 30, 5  # in one lesson
ODD_PACKS = 0.25  # the share of tables
MEMORY = 15  # lessons
BATCH, REUSE = 256, 10
TRACE = 0.9  # how much of the next position's error is passed back
SAMPLES = 3  # of each draw, and of each Monster and Krampus Phase
WOBBLE, WHIMS = 0.025, 0.015  # exploring: the rounds of noise on each action, and the share of random ones
LAST_ROUND = 36

Examples = list[tuple[bytes, float, float]]  # features, rounds needed, and the chance of the portal


def odd_pack(rng: Random) -> Pack:
    """The standard pack with other figures, decks and lists, so that the fit leans on none of them."""
    pack = standard_pack()

    def sometimes(changed: Any, kept: Any) -> Any:
        return changed if rng.random() < 0.5 else kept

    def nudged(figure: int) -> int:
        return max(1, figure + rng.choice((-1, 0, 0, 1)))

    def dealt(cards: Any, most: int) -> Any:
        return tuple(replace(card, copies=rng.randint(1, 4)) for card in rng.sample(cards, rng.randint(1, most)))

    size = rng.choice((1, 2, 2, 3, 3, 4))
    lists = [
        replace(card, gifts=tuple(replace(card.gifts[0], store=store) for store in rng.sample(STORES, size)))
        for card in pack.lists
    ]
    monsters = [replace(card, attack=nudged(card.attack), defense=nudged(card.defense)) for card in pack.monsters]
    items = [
        replace(item, lasting=not item.lasting)
        if item.effect not in ("defense", "stealth", "ward") and rng.random() < 0.15
        else item
        for item in dealt(pack.items, len(pack.items))
    ]
    tricks = [card for card in pack.krampus if not card.hours]
    bells = replace(pack.krampus[0], copies=rng.randint(3, 12))
    return replace(
        pack,
        entry_dice=sometimes(tuple(sorted(rng.randint(1, rng.randint(3, 6)) for _ in range(11))), pack.entry_dice),
        lists=sometimes(tuple(lists), pack.lists),
        monsters=sometimes(tuple(monsters), pack.monsters),
        encounters=sometimes(dealt(pack.encounters[: rng.randint(12, 40)], 12), pack.encounters),
        items=sometimes(tuple(items), pack.items),
        krampus=sometimes((bells, *dealt(tricks, len(tricks))), pack.krampus),
    )


def any_table(rng: Random) -> Mall:
    pack = odd_pack(rng) if rng.random() < ODD_PACKS else None
    return Mall(rng.choice((2, 2, 2, 3, 4, 4, 5, 6, 6)), rng.choice((*DIFFICULTIES, "hard")), pack)


def roll_on(game: Mall, state: State, rng: Random, seen: list[State] | None = None) -> State:
    """To the next decision, with midnight held back: every game then tells how long it takes to win."""
    while state.pending:
        if seen is not None:
            seen.append(state)
        if state.hour == MIDNIGHT - 1 and not state.wards:
            state = state._replace(wards=99)
        state = game.advance(state, rng.choice(game.chance(state).urn))
    return state


def watch_steady(search: Search, rng: Random) -> Examples:
    """A start for the fit: how long `steady` took from each position."""
    game, steady, seen = search.game, Steady(search.game), []
    state = roll_on(game, game.initial_state(), rng)
    while not state.ending and state.round < LAST_ROUND:
        state = game.advance(state, steady.choose(state, game.legal_actions(state), rng))
        seen += [after for _, after in search.rolled(state) if rng.random() < 0.15 and not after.ending]
        state = roll_on(game, state, rng)
    finish, lost = search.spent(state), state.ending == "portal"
    return [(search.features.of(at), finish - search.spent(at) + 5 * lost, lost) for at in seen]


class Moment(NamedTuple):
    state: State
    glance: Outlook  # what the moment before it took it to be worth
    closer: Outlook  # by a search, or by the mean of some draws
    trace: float


def practise(search: Search, rng: Random) -> tuple[Examples, int]:
    """One game of self-play. A target is a closer look, plus the later errors; the luck of the dice cancels out."""
    game, moments = search.game, []
    state, searched = roll_on(game, game.initial_state(), rng), False
    while not state.ending and state.round < LAST_ROUND:
        if state.pending:
            seen: list[State] = []
            draws = [roll_on(game, state, rng, seen)] + [roll_on(game, state, rng) for _ in range(SAMPLES - 1)]
            glance, *outlooks = search.judge([state, *draws])
            # A lost game says nothing about the rounds needed.
            finishes = [
                glance.finish if at.ending else seen_as.finish for at, seen_as in zip(draws, outlooks, strict=True)
            ]
            mean = Outlook(sum(finishes) / SAMPLES, sum(outlook.portal for outlook in outlooks) / SAMPLES)
            moments.append(Moment(state, glance, mean, TRACE))
            if len(seen) > 1 and not draws[0].ending and rng.random() < 0.5:  # part of the way through a phase
                moments.append(Moment(rng.choice(seen[1:]), outlooks[0], outlooks[0], 1))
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
            trace = TRACE if costs[action] < costs[best] + 0.2 else 0.3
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
    weights["curve"] = np.array([0.7, 1.0, 0.1, 0.22])
    return {name: values.astype(np.float32) for name, values in weights.items()}


OPTIMISER = optax.chain(optax.clip_by_global_norm(2.0), optax.scale_by_adam(b2=0.99))


def loss(weights: Weights, batch: Any) -> Any:
    rounds, danger = forward(weights, batch[:, :WIDTH], jnp).T
    needed, portal = batch[:, WIDTH:].T
    # An error matters more near the end, where there is also less noise.
    miss = (rounds - needed) ** 2 * 8 / (4 + jax.lax.stop_gradient(jnp.maximum(rounds, 0)))
    return miss.mean() + 3 * (jax.nn.softplus(danger) - jnp.clip(portal, -0.02, 1) * danger + 1e-5 * danger**2).mean()


@jax.jit
def learn(learner: Any, batch: Any, rate: float) -> Any:
    """One step. Play uses a running mean of the weights, which is steadier than they are."""
    weights, mean, momentum = learner
    updates, momentum = OPTIMISER.update(jax.grad(loss)(weights, batch), momentum)
    weights = jax.tree.map(lambda value, update: value - rate * update, weights, updates)
    return weights, optax.incremental_update(weights, mean, 0.005), momentum


def as_array(examples: Examples) -> Any:
    rows = np.frombuffer(b"".join(example[0] for example in examples), np.float32).reshape(-1, WIDTH)
    return np.hstack([rows, np.array([example[1:] for example in examples], np.float32)])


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

    def study(examples: Any, steps: int, rate: float) -> Weights:
        nonlocal learner
        for _ in range(steps):
            learner = learn(learner, examples[picker.integers(len(examples), size=BATCH)], rate)
        fitted = {name: np.array(values) for name, values in learner[1].items()}
        np.savez(options.out, **fitted)
        return fitted

    if not options.resume:
        searches = (Search(any_table(rng), weights) for _ in range(300))
        watched = as_array([row for search in searches for _ in range(10) for row in watch_steady(search, rng)])
        weights = study(watched, 1000, options.rates[0])

    memory: deque[Any] = deque(maxlen=MEMORY)
    for lesson, rate in enumerate(np.linspace(*options.rates, options.lessons), 1):
        searches = (Search(any_table(rng), weights) for _ in range(TABLES))
        games = [practise(search, rng) for search in searches for _ in range(GAMES_A_TABLE)]
        memory.append(as_array([row for examples, _ in games for row in examples]))
        error = np.std(forward(weights, memory[-1][::10, :WIDTH])[:, 0] - memory[-1][::10, WIDTH])
        weights = study(np.concatenate(memory), REUSE * len(memory[-1]) // BATCH, float(rate))
        rounds = np.mean([length for _, length in games])
        print(
            f"{lesson}: {rounds:.2f} rounds, error {error:.3f}, {time.process_time():.0f} s",
            flush=True,
        )


if __name__ == "__main__":
    main()
