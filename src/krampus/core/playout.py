"""Bots playing one game from start to end."""

from collections.abc import Sequence
from functools import reduce
from random import Random
from typing import Generic, NamedTuple

from krampus.core.chance import Luck, derive_seed
from krampus.core.game import CHANCE, NOBODY, Bot, Game, StateT

MAX_TURNS = 10_000  # a guard, as a game's rules need not bound its length


class RandomBot(Generic[StateT]):
    """Any legal action, each as likely as the next."""

    def __init__(self, game: Game[StateT]) -> None:
        pass

    def choose(self, state: StateT, legal: Sequence[str], rng: Random) -> str:
        return legal[int(rng.random() * len(legal))]


class Playout(NamedTuple, Generic[StateT]):
    state: StateT
    steps: list[str]
    actions: int  # the steps that could have gone another way


def play_out(
    game: Game[StateT],
    bots: Sequence[Bot[StateT]],
    seed: int,
    number: int = 0,
    max_turns: int = MAX_TURNS,
    steps: list[str] | None = None,
) -> Playout[StateT]:
    """Play game `number` of a seed, to its end or through `max_turns` turns.

    It goes on from any `steps`, and adds to that list, so that the caller has them even if a bot raises.
    """
    draw = Luck(seed, number).draw
    # Bots have their own generator, so that thinking never shifts the dice.
    rng = Random(derive_seed("bots", seed, number))
    steps = [] if steps is None else steps
    state = reduce(game.apply, steps, game.initial_state())
    actions = 0
    while (actor := game.to_act(state)) != NOBODY:
        if actor == CHANCE:
            chance = game.chance(state)
            step = draw(chance, game.round_number(state))
            urn = chance.urn
            if urn[0] != urn[-1]:
                actions += 1
        elif game.turn_number(state) > max_turns:
            break
        elif len(legal := game.legal_actions(state)) == 1:
            step = legal[0]
        else:
            step = bots[actor].choose(state, legal, rng)
            actions += 1
        steps.append(step)
        state = game.advance(state, step)
    return Playout(state, steps, actions)
