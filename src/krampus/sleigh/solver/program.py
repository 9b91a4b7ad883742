"""The moves and the dice circuits, packed into the arrays that the kernel runs."""

from collections.abc import Collection, Sequence
from functools import cache
from itertools import count
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from krampus.sleigh.solver.circuit import Gate, circuit
from krampus.sleigh.solver.moves import Errand, moves

Numbers: TypeAlias = NDArray[np.uint32]
Floats: TypeAlias = NDArray[np.float32]


class Program(NamedTuple):
    """One seat's turn, as work on a table whose first rows are the worths of the endings."""

    errands: Numbers  # by ending, its errand's number
    placements: Numbers  # by ending and the opponent's space
    spans: Numbers  # by stance, two ranges of gates: the best ending of each hand, and then the rolls
    gates: Numbers  # the row to write, and a range of sources
    sources: Numbers  # rows to read
    weights: Floats  # by source; 0 in a maximum


class CompiledTurn(NamedTuple):
    errands: list[Errand]
    rows: int  # that the program's table needs
    program: Program


@cache
def compile_turn(seat: int, exact: bool) -> CompiledTurn:
    endings, allowed = moves(seat, exact)
    gates: list[tuple[int, int, int]] = []
    sources: list[int] = []
    weights: list[float] = []

    def emit(steps: Sequence[tuple[int, Collection[int], Sequence[float]]]) -> tuple[int, int]:
        for target, reads, shares in steps:
            gates.append((target, len(sources), len(sources) + len(reads)))
            sources.extend(reads)
            weights.extend(shares or [0.0] * len(reads))
        return len(gates) - len(steps), len(gates)

    @cache
    def rolls(hands: tuple[int, ...]) -> tuple[int, int]:
        return emit(_assign_rows(circuit(hands), max(hands) + 1, len(endings)))

    spans = []
    for by_hand in allowed:
        inputs = {options: number for number, options in enumerate(dict.fromkeys(by_hand))}
        best = emit([(len(endings) + number, sorted(options), ()) for options, number in inputs.items()])
        spans.append((best, rolls(tuple(inputs[options] for options in by_hand))))
    errands = list(dict.fromkeys(ending.errand for ending in endings))
    program = Program(
        np.array([errands.index(ending.errand) for ending in endings], np.uint32),
        np.array([ending.placements for ending in endings], np.uint32),
        np.array(spans, np.uint32),
        np.array(gates, np.uint32),
        np.array(sources, np.uint32),
        np.array(weights, np.float32),
    )
    return CompiledTurn(errands, int(program.gates[:, 0].max()) + 1, program)


def _assign_rows(gates: list[Gate], inputs: int, first_row: int) -> list[tuple[int, list[int], tuple[float, ...]]]:
    """A row is used again as soon as its last reader has run, which keeps the work in the nearest cache."""
    last_reader = {source: number for number, gate in enumerate(gates) for source in gate.sources}
    unused = count(first_row)
    rows, free, steps = [next(unused) for _ in range(inputs)], [], []
    for number, gate in enumerate(gates):
        free += [rows[source] for source in gate.sources if last_reader[source] == number]
        rows.append(free.pop() if free else next(unused))
        steps.append((rows[-1], [rows[source] for source in gate.sources], gate.weights))
    return steps
