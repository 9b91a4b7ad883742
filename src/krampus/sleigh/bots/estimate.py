"""Win chances where there is no solution."""

from collections.abc import Sequence
from math import exp

from krampus.sleigh.bots.judges import Farsighted
from krampus.sleigh.game import Sleigh
from krampus.sleigh.rules import certain_winner
from krampus.sleigh.state import Position


class Estimate:
    def __init__(self, variant: str) -> None:
        self._variant, self._judge = variant, Farsighted(Sleigh(variant))

    def judge(self, positions: Sequence[Position], seat: int) -> list[float]:
        """The chance that `seat` wins, if its turn ends in each of these."""
        winners = [certain_winner(position, self._variant) for position in positions]
        return [
            1 / (1 + exp(-0.35 * self._judge(position, seat))) if winner is None else float(winner == seat)
            for position, winner in zip(positions, winners, strict=True)
        ]

    def noise(self, gap: float) -> float:
        return 0.03
