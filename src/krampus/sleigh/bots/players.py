"""The two bots that think one turn ahead."""

from collections.abc import Sequence
from random import Random
from typing import Final

from krampus.sleigh.bots.judges import Farsighted, Greedy
from krampus.sleigh.bots.turn import Judge, TurnSearch
from krampus.sleigh.dice import ROLLS, keep_id
from krampus.sleigh.game import Sleigh
from krampus.sleigh.state import KEEP, State

_HASTE: Final = 0.3  # how often the casual bot settles for the dice as they lie
_SLIP: Final = 0.15  # how often it moves to a space without counting


class Steady:
    """Keeps the dice with the best exact expectation over the rest of the turn, and uses them as well as it can."""

    def __init__(self, game: Sleigh, judge: Judge | None = None) -> None:
        self._search = TurnSearch(game, judge or Farsighted(game))

    def choose(self, state: State, legal: Sequence[str], rng: Random) -> str:
        if len(legal) == 1:
            return legal[0]
        if state.stage == KEEP:
            return best_keep(legal, self._search.keep_worths(state, ROLLS - state.rolls))
        return self._search.best_action(state)


class Casual:
    """Greedy, looks one roll ahead, often stops rolling too soon, and now and then moves to the wrong space."""

    def __init__(self, game: Sleigh) -> None:
        self._search = TurnSearch(game, Greedy(game))

    def choose(self, state: State, legal: Sequence[str], rng: Random) -> str:
        if len(legal) == 1:
            return legal[0]
        if state.stage == KEEP:
            hasty = rng.random() < _HASTE
            return keep_id(state.dice) if hasty else best_keep(legal, self._search.keep_worths(state, 1))
        action = self._search.best_action(state)
        kind, _, space = action.partition(":")
        if space and rng.random() < _SLIP:
            return rng.choice([other for other in legal if other.startswith(kind)])
        return action


def best_keep(legal: Sequence[str], worths: dict[str, float]) -> str:
    """The keep that is worth most. A tie goes to the one with most dice, to spare a needless roll."""
    return max(reversed(legal), key=lambda action: round(worths[action], 9))
