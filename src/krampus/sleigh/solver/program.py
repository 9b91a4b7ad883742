"""The moves and the dice circuits, packed into the arrays that the kernel runs."""

import json
from collections.abc import Iterable
from functools import cache
from itertools import groupby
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


@cache
def compile_turn(seat: int, exact: bool, part: range) -> CompiledTurn:
    every_ending, allowed = moves(seat, exact)
    reached = sorted(frozenset[int]().union(*(options for stance in part for options in set(allowed[stance]))))
    # In order of the mover's space. A walk and a push are then a few groups of pushes, which many stances share.
    space_of = [ending.placements[0] % WIDTH for ending in every_ending]
    endings, rows = [every_ending[number] for number in reached], {(number,): row for row, number in enumerate(reached)}
    maxima: list[int] = []

    def take_maximum(row: int, of: Iterable[int]) -> None:
        reads = list(of)
        reads += reads[-1:] * (-len(reads) % 4)
        for at in range(0, len(reads), 4):
            maxima.extend((row, *reads[at : at + 4]))

    @cache
    def rows_of(options: frozenset[int]) -> list[int]:
        groups = [
            tuple(sorted(group))
            for _, group in groupby(sorted(options, key=space_of.__getitem__), space_of.__getitem__)
        ]
        for group in groups:
            if group not in rows:
                rows[group] = len(rows)
                take_maximum(rows[group], [rows[number,] for number in group])
        return [rows[group] for group in groups]

    stances = []
    for stance, inputs in [(stance, list(map(rows_of, dict.fromkeys(allowed[stance])))) for stance in part]:
        first = len(maxima) // 5
        for hand, reads in enumerate(inputs):
            take_maximum(hand, reads)
        stances.append((stance, _wirings(exact).index(_inputs(allowed[stance])), first, len(maxima) // 5))
    errands = list(dict.fromkeys(ending.errand for ending in endings))
    program = Program(
        np.array([errands.index(ending.errand) for ending in endings], np.uint32),
        np.array([ending.placements for ending in endings], np.uint32),
        np.array(stances, np.uint32),
        np.array(maxima, np.uint32).reshape(-1, 5),
    )
    return CompiledTurn(errands, len(rows), program)
