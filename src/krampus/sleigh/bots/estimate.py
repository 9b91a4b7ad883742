"""Win chances where there is no solution."""

from collections.abc import Sequence
from typing import Final

from krampus.sleigh.game import Sleigh
from krampus.sleigh.rules import certain_winner
from krampus.sleigh.state import KEEP, Position, State

# For a keep and for a move: what the error in a gap stays within, 99 times in 100. It hardly grows with the gap.
_NOISE: Final = {"classic": (0.005, 0.01), "homeward": (0.007, 0.014), "heist": (0.004, 0.009)}


class Estimate:
    def __init__(self, game: Sleigh) -> None:
        self._variant, self._exact = game.variant, game.exact

    def judge(self, positions: Sequence[Position], seat: int) -> list[float]:
        """The chance that `seat` wins, if its turn ends in each of these."""
        from krampus.sleigh.bots.network import network_of  # NumPy is loaded only when it is needed

        winners = [certain_winner(position, self._variant) for position in positions]
        undecided = [position for position, winner in zip(positions, winners, strict=True) if winner is None]
        theirs = iter(network_of(self._variant, self._exact).chances(undecided, 1 - seat) if undecided else ())
        return [1 - next(theirs) if winner is None else float(winner == seat) for winner in winners]

    def noise(self, state: State) -> float:
        """How far out the gap between two of its choices may be."""
        keep, move = _NOISE[self._variant]
        return keep if state.stage == KEEP else move
