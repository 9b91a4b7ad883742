"""A distracted relative: means well, and plays as `steady` does when paying attention."""

from collections.abc import Sequence
from random import Random

from krampus.mall.actions import ENTER, SPACE
from krampus.mall.bots import route
from krampus.mall.bots.steady import Steady
from krampus.mall.cards import SLOTS
from krampus.mall.game import Mall
from krampus.mall.state import DOORWAY, LOBBY, State

# The chance of each slip, at each decision that allows it.
WANDERS = 0.15
PICKS_ANY_MONSTER = 0.35
FORGETS_ITEMS = 0.5


class Casual:
    def __init__(self, game: Mall) -> None:
        self.steady = Steady(game)

    def choose(self, state: State, legal: Sequence[str], rng: Random) -> str:
        me = state.shoppers[state.seat]
        if rng.random() < FORGETS_ITEMS:
            action = self.steady.play(state, legal, self.steady.hands[()])
        else:
            action = self.steady.choose(state, legal, rng)
        if me.place == LOBBY:
            if action.startswith("enter") and me.needs and rng.random() < WANDERS:
                return ENTER[rng.choice(me.needs)]
        elif action.startswith(("space", "attack")) and (state.turn.can_move or me.space == DOORWAY):
            monsters = state.stores[me.place - 1].monsters
            spaces = [space for space in SLOTS if monsters[space - 1] and space != me.space]
            if spaces and not route.must_wait(state, me.place) and rng.random() < PICKS_ANY_MONSTER:
                return SPACE[rng.choice(spaces)]
        return action
