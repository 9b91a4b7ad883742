"""Value iteration, from the layers with fewest gifts up."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from typing import Final

import numpy as np

from krampus.sleigh.board import KRAMPUS, SANTA
from krampus.sleigh.rules import certain_winner
from krampus.sleigh.solver.anderson import Anderson
from krampus.sleigh.solver.kernel import BATCH, LANES, compiled_sweep
from krampus.sleigh.solver.layout import PLACEMENTS, Layer, Solution, layers
from krampus.sleigh.solver.moves import run_errand
from krampus.sleigh.solver.program import Floats, Numbers, compile_turn
from krampus.sleigh.state import Position

TOLERANCE: Final = 4e-7  # the most that a last round may change any value; single precision allows little less
_ACCELERATED_ROUNDS: Final = 100  # never reached in any deal tried; plain rounds follow, which cannot diverge
_MOST_ROUNDS: Final = 1000


class Sweeper:
    """The values of some layers, and the means to improve them. Three more layers stand for what lies beyond."""

    def __init__(
        self, numbers: dict[Layer, int], variant: str, exact: bool, sweep: Callable[..., None] | None = None
    ) -> None:
        self._sweep = sweep or compiled_sweep()
        self._turns = [compile_turn(seat, exact) for seat in (SANTA, KRAMPUS)]
        won, barred = len(numbers), len(numbers) + 2
        self.values = np.full((barred + 1, 2, PLACEMENTS), 0.5, np.float32)
        self.values[won:barred] = np.eye(2)[:, :, None]
        self.values[barred] = 2  # worse for the mover than a certain loss

        def number(layer: Layer | None) -> int:
            if layer is None:
                return barred
            winner = certain_winner(Position(scores=layer[2]), variant)
            return numbers[layer] if winner is None else won + winner

        self._leads_to = [
            np.array([[number(run_errand(at, seat, e, variant)) for e in turn.errands] for at in numbers], np.uint32)
            for seat, turn in enumerate(self._turns)
        ]

    def new_table(self) -> Floats:
        """Room for one thread to work in, with each row on the start of a cache line."""
        size = max(turn.rows for turn in self._turns) * LANES
        room = np.zeros(size + 16, np.float32)
        return room[-room.ctypes.data % 64 // 4 :][:size].reshape(-1, LANES)

    def sweep(self, seat: int, batch: Numbers, table: Floats) -> None:
        self._sweep(self.values, seat, batch, self._leads_to[seat][batch], *self._turns[seat].program, table)

    def settle(self, numbers: Sequence[int]) -> int:
        """Solve up to `BATCH` layers that lead only to solved ones, and count the rounds.

        Each stops in its own time, so its values are the same to the bit in any deal and on any number of cores.
        """
        batch, table, values = np.array(numbers, np.uint32), self.new_table(), self.values
        anderson, unsettled = Anderson(len(batch), PLACEMENTS), np.ones(len(batch), bool)
        for rounds in range(1, _MOST_ROUNDS):
            guess = values[batch, SANTA]
            for seat in (KRAMPUS, SANTA):
                self.sweep(seat, batch[unsettled], table)
            result = values[batch, SANTA]
            error = result - guess
            unsettled &= ~(np.abs(error).max(axis=1) <= TOLERANCE)
            if not unsettled.any():
                return rounds
            if rounds < _ACCELERATED_ROUNDS:
                values[batch[unsettled], SANTA] = anderson.next_guess(result, error)[unsettled].clip(0, 1)
        raise ArithmeticError("the values do not settle")


def solve(
    gifts: tuple[int, ...], exact: bool, threads: int | None = None, sweep: Callable[..., None] | None = None
) -> Solution:
    numbers = layers(gifts)
    sweeper = Sweeper(numbers, "classic", exact, sweep)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with ThreadPoolExecutor(threads or cores) as pool:
        for _, equals in groupby(numbers, key=lambda layer: len(layer[0])):
            level = [numbers[layer] for layer in equals]
            list(pool.map(sweeper.settle, [level[at : at + BATCH] for at in range(0, len(level), BATCH)]))
    return Solution(gifts, sweeper.values[: len(numbers)].tobytes())
