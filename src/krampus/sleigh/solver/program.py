"""The moves and the dice circuits, packed into the arrays that the kernel runs."""

import json
from collections import defaultdict
from functools import cache
from typing import Final, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from krampus.sleigh.board import KRAMPUS, SANTA
from krampus.sleigh.solver.circuit import circuit
from krampus.sleigh.solver.layout import RIDING, STANCES, WIDTH
from krampus.sleigh.solver.moves import Errand, moves

Numbers: TypeAlias = NDArray[np.uint32]
Floats: TypeAlias = NDArray[np.float32]

CHASE: Final = range(RIDING)  # the stances with an empty sleigh
RIDE: Final = range(RIDING, STANCES)


class Program(NamedTuple):
    """One seat's turn in some stances: from the worths of the endings to those of the hands, and so of the turn."""

    errands: Numbers  # by ending, its errand's number
    placements: Numbers  # by ending and the opponent's space
    stances: Numbers  # each with its circuit's number, and the range of maxima that gives the circuit's inputs
    maxima: Numbers  # a row, and four rows that it is the best of; those before any stance's add rows to the endings


class CompiledTurn(NamedTuple):
    errands: list[Errand]
    rows: int  # for the endings and their shared maxima
    program: Program


def _inputs(by_hand: list[frozenset[int]]) -> tuple[int, ...]:
    """Each hand's input to the circuit. Hands that allow the same endings share one."""
    numbers: dict[frozenset[int], int] = {}
    return tuple([numbers.setdefault(options, len(numbers)) for options in by_hand])


@cache
def _wirings(exact: bool) -> list[tuple[int, ...]]:
    return sorted({_inputs(by_hand) for seat in (SANTA, KRAMPUS) for by_hand in moves(seat, exact).allowed})


def circuits(exact: bool) -> str:
    """The few circuits that turns need, each with its count of inputs, as JSON."""
    return json.dumps([(max(wiring) + 1, circuit(wiring)) for wiring in _wirings(exact)])


def _maximum(row: int, reads: list[int]) -> list[tuple[int, ...]]:
    padded = reads + reads[-1:] * 3
    return [(row, *padded[at : at + 4]) for at in range(0, len(reads), 4)]


@cache
def compile_turn(seat: int, exact: bool, part: range) -> CompiledTurn:
    every_ending, allowed = moves(seat, exact)
    choices = dict.fromkeys(options for stance in part for options in allowed[stance])
    reached = sorted(frozenset[int]().union(*choices))
    endings = [every_ending[number] for number in reached]
    rows: dict[tuple[int, ...], int] = {(number,): row for row, number in enumerate(reached)}
    maxima: list[tuple[int, ...]] = []

    def shared_rows(options: frozenset[int]) -> list[int]:
        """Grouped by the mover's last space, a walk and a push are a few sets of pushes, which many stances share."""
        by_space = defaultdict(list)
        for number in sorted(options):
            by_space[every_ending[number].placements[0] % WIDTH].append(number)
        groups = list(map(tuple, by_space.values()))
        for group in groups:
            if group not in rows:
                rows[group] = len(rows)
                maxima.extend(_maximum(rows[group], [rows[number,] for number in group]))
        return [rows[group] for group in groups]

    reads, stances = {options: shared_rows(options) for options in choices}, []
    for stance in part:
        first = len(maxima)
        for row, options in enumerate(dict.fromkeys(allowed[stance])):
            maxima += _maximum(row, reads[options])
        stances.append((stance, _wirings(exact).index(_inputs(allowed[stance])), first, len(maxima)))
    errands = list(dict.fromkeys(ending.errand for ending in endings))
    program = Program(
        np.array([errands.index(ending.errand) for ending in endings], np.uint32),
        np.array([ending.placements for ending in endings], np.uint32),
        np.array(stances, np.uint32),
        np.array(maxima, np.uint32),
    )
    return CompiledTurn(errands, len(rows), program)
