"""The sleigh's `Puzzle`."""

from importlib.util import find_spec
from typing import NamedTuple

from krampus.core.errors import MissingExtraError
from krampus.sleigh.rules import certain_winner
from krampus.sleigh.solver import store
from krampus.sleigh.solver.layout import Solution
from krampus.sleigh.state import DEAL, State


class Deal(NamedTuple):
    """The gifts still on the board, at any score and with any load."""

    gifts: tuple[int, ...]
    movement: str
    variant: str = "classic"

    def is_solved(self) -> bool:
        return store.find(*self) is not None

    def solution(self) -> Solution | None:
        return store.load(*self)

    def can_solve(self) -> bool:
        return find_spec("numba") is not None

    def solve(self) -> None:
        if not self.is_solved():
            store.save(self.work_out(), self.movement)

    def work_out(self) -> Solution:
        """Solve the deal without reading or writing the cache."""
        try:
            from krampus.sleigh.solver.iteration import solve
        except ImportError as problem:
            raise MissingExtraError(
                f"the exact solver needs Numba, which is not made for every computer ({problem}); "
                "without it, hints, reviews and the expert bot use an estimate"
            ) from None
        return solve(self.gifts, self.variant, self.movement == "exact")


def deal_of(state: State, variant: str, movement: str) -> Deal | None:
    if state.stage == DEAL or certain_winner(state.position, variant) is not None:
        return None
    return Deal(state.position.gifts, movement, variant)
