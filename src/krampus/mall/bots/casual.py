"""A distracted relative, who means well, and plays as `steady` does when paying attention."""

from collections.abc import Sequence
from random import Random

from krampus.mall.actions import ENTER, SPACE
from krampus.mall.bots.steady import Steady
from krampus.mall.cards import SLOTS
from krampus.mall.game import Mall
from krampus.mall.state import DOORWAY, State

# The chance of each slip, at each decision that allows it.
FORGETS_ITEMS = 0.6
WANDERS_OFF = 0.15
LINGERS = 0.3
PICKS_ANY_MONSTER = 0.3


class Casual:
    def __init__(self, game: Mall) -> None:
        self._steady = Steady(game)

    def choose(self, state: State, legal: Sequence[str], rng: Random) -> str:
        steady, me = self._steady, state.shoppers[state.seat]
        forgets = rng.random() < FORGETS_ITEMS
        action = steady.play(state, legal, steady.hand(())) if forgets else steady.choose(state, legal, rng)

        # To a store on their own list, whatever the others are doing.
        if action.startswith("enter") and me.needs and rng.random() < WANDERS_OFF:
            return ENTER[rng.choice(me.needs)]
        # In a fight for their own gift, when they are wanted elsewhere.
        if action == "leave" and me.place in me.needs and not steady.must_wait(state) and rng.random() < LINGERS:
            return steady.fight(state, legal, steady.hand(())) or action
        # With no thought for the odds, or for where their friends are.
        if action.startswith(("space", "attack")) and (state.turn.can_move or me.space == DOORWAY):
            monsters = state.stores[me.place - 1].monsters
            spaces = [space for space in SLOTS if monsters[space - 1] and space != me.space]
            if spaces and not steady.must_wait(state) and rng.random() < PICKS_ANY_MONSTER:
                return SPACE[rng.choice(spaces)]
        return action
