"""Value iteration, from the lowest level of layers up."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import groupby
from typing import Final

import numpy as np

from krampus.sleigh.board import KRAMPUS, SANTA
from krampus.sleigh.dice import HANDS
from krampus.sleigh.rules import certain_winner
from krampus.sleigh.solver.anderson import Anderson
from krampus.sleigh.solver.kernel import BATCH, LANES, compiled_sweep
from krampus.sleigh.solver.layout import PLACEMENTS, Layer, Solution, cycle, layers, level
from krampus.sleigh.solver.moves import run_errand
from krampus.sleigh.solver.program import CHASE, RIDE, Floats, Numbers, circuits, compile_turn
from krampus.sleigh.state import Position

TOLERANCE: Final = 4e-7  # the most that a last round may change any value; single precision allows little less
_ACCELERATED_ROUNDS: Final = 200  # never reached in any deal tried; plain rounds follow, which cannot diverge
_MOST_ROUNDS: Final = 2000
_LAYERS_A_TASK: Final = 32  # enough to fill most batches, and few enough for the processor's cache
# A ride lasts longer than a chase and costs a tenth as much to sweep, so a round sweeps it twice.
_ROUND: Final = ((KRAMPUS, CHASE), *((KRAMPUS, RIDE), (SANTA, RIDE)) * 2, (SANTA, CHASE))


class Sweeper:
    """The values of a deal's layers, and the means to improve them. Three more layers stand for what lies beyond."""

    def __init__(
        self, numbers: dict[Layer, int], variant: str, exact: bool, sweep: Callable[..., None] | None = None
    ) -> None:
        self._sweep = sweep or compiled_sweep(circuits(exact))
        self._turns = {(seat, part): compile_turn(seat, exact, part) for seat, part in _ROUND}
        won, barred = len(numbers), len(numbers) + 2
        self.values = np.full((barred + 1, 2, PLACEMENTS), 0.5, np.float32)
        self.values[won:barred] = np.eye(2)[:, :, None]
        self.values[barred] = 2  # worse for the mover than a certain loss

        @cache
        def number(layer: Layer | None) -> int:
            if layer is None:
                return barred
            winner = certain_winner(Position(scores=layer[2]), variant)
            return numbers[layer] if winner is None else won + winner

        self._leads_to = {
            (seat, part): np.array(
                [[number(run_errand(at, seat, errand, variant)) for errand in turn.errands] for at in numbers],
                np.uint32,
            )
            for (seat, part), turn in self._turns.items()
        }

    def new_table(self) -> Floats:
        """Room for one thread to work in, with each row on the start of a cache line."""
        size = (len(HANDS) + max(turn.rows for turn in self._turns.values())) * LANES
        room = np.zeros(size + 16, np.float32)
        return room[-room.ctypes.data % 64 // 4 :][:size].reshape(-1, LANES)

    def play_round(self, numbers: Numbers, table: Floats) -> None:
        """Improve both seats' values. A sweep reads only the other seat's, so the order of layers cannot matter."""
        hands, endings = table[: len(HANDS)], table[len(HANDS) :]
        for seat, part in _ROUND:
            leads_to, program = self._leads_to[seat, part], self._turns[seat, part].program
            for at in range(0, len(numbers), BATCH):
                self._sweep(self.values, seat, numbers[at : at + BATCH], leads_to, *program, endings, hands)

    def settle(self, cycles: Sequence[range]) -> int:
        """Solve cycles of layers that lead only to themselves and to solved ones, and count the rounds.

        Each stops in its own time, so its values are the same to the bit in any deal and on any number of cores.
        """
        table = self.new_table()
        unsettled = {each: Anderson(self.values[each.start : each.stop]) for each in cycles}
        for rounds in range(1, _MOST_ROUNDS):
            self.play_round(np.array([number for each in unsettled for number in each], np.uint32), table)
            accelerate = rounds < _ACCELERATED_ROUNDS
            unsettled = {
                each: guesser for each, guesser in unsettled.items() if not guesser.settles(TOLERANCE, accelerate)
            }
            if not unsettled:
                return rounds
        raise ArithmeticError("the values do not settle")


def levels(numbers: dict[Layer, int], variant: str) -> list[list[range]]:
    """From the lowest up, each level's cycles, as their layers' numbers."""
    found = []
    for _, equals in groupby(numbers, key=lambda layer: level(layer, variant)):
        cycles = [list(each) for _, each in groupby(equals, key=lambda layer: cycle(layer, variant))]
        found.append([range(numbers[each[0]], numbers[each[-1]] + 1) for each in cycles])
    return found


def solve(
    gifts: tuple[int, ...],
    variant: str,
    exact: bool,
    threads: int | None = None,
    sweep: Callable[..., None] | None = None,
) -> Solution:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    numbers, threads = layers(gifts, variant), threads or cores or 1
    sweeper = Sweeper(numbers, variant, exact, sweep)
    with ThreadPoolExecutor(threads) as pool:
        for cycles in levels(numbers, variant):
            tasks = threads * -(-sum(map(len, cycles)) // (threads * _LAYERS_A_TASK))
            list(pool.map(sweeper.settle, [cycles[at::tasks] for at in range(min(tasks, len(cycles)))]))
    return Solution(gifts, variant, sweeper.values[: len(numbers)].data.cast("B"))
