"""Setting the sleigh's board by hand, and playing on it through `apply`."""

from functools import reduce

from krampus.sleigh.game import Sleigh
from krampus.sleigh.state import READY, Position, State

SANTA, KRAMPUS = 0, 1
GIFTS = (7, 9, 10, 10, 12, 14)


def play(game, state, *steps):
    return reduce(game.apply, steps, state)


class Scene:
    """The start of a turn. Dice are letters: Footprint, Sleigh, spring (B), Hand, and Wild on the first die."""

    def __init__(self, *, seat=SANTA, variant="classic", movement="exact", santa=1, krampus=2, **position):
        self.game = Sleigh(variant, movement)
        players = [santa, krampus]
        if position.get("rider") is not None:
            players[position["rider"]] = position.get("sleigh", 12)
        self.start = Position(tuple(players), **{"gifts": GIFTS, **position})
        self.state = State(self.start, READY, seat, 1)

    def throw(self, dice, *actions):
        """The state after standing on a first roll, and then these actions."""
        return play(self.game, self.state, "roll", dice, "keep:123", *actions)

    def after(self, dice, *actions):
        return self.throw(dice, *actions).position

    def legal(self, dice, *actions):
        return set(self.game.legal_actions(self.throw(dice, *actions)))

    def spaces(self, kind, dice, *actions):
        return {int(action.split(":")[1]) for action in self.legal(dice, *actions) if action.startswith(f"{kind}:")}

    def outcome(self, dice, *actions):
        return self.game.outcome(self.throw(dice, *actions))

    def endings(self, dice):
        """Every position that the turn can end in."""

        def onward(state):
            if state.turns > 1 or self.game.outcome(state):
                return {state.position}
            return set().union(*(onward(self.game.apply(state, step)) for step in self.game.legal_actions(state)))

        return onward(self.throw(dice))
