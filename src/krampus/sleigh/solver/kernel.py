"""The compiled inner loop. A row holds one number for each of the opponent's 18 spaces in each of 8 layers.

The dice circuits are compiled to straight code on LLVM vectors, so that their gates stay in registers. All else is
plain Numba. The rules reach this file only as arguments, so Numba's cache of it cannot outlive them.
"""

# Numba and llvmlite have few type hints, and an intrinsic is called without its first argument.
# mypy: disable-error-code="import-untyped, no-untyped-call, call-arg"

import json
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, Final

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.extending import intrinsic

from krampus.sleigh.solver.compiling import compiled

BATCH: Final = 8
_WIDTH: Final = 18
LANES: Final = BATCH * _WIDTH
_AT_ONCE: Final = 16  # lanes in a vector, which LLVM splits to fit the processor


def _emit_circuit(builder: Any, vectors: Any, inputs: int, gates: Sequence[Any]) -> None:
    wires = [
        builder.load(builder.gep(vectors, [ir.IntType(32)(n * LANES // _AT_ONCE)]), align=4) for n in range(inputs)
    ]
    for sources, weights in gates:
        terms = [wires[source] for source in sources]
        if weights:
            terms = [builder.fmul(term, term.type(weight)) for term, weight in zip(terms, weights, strict=True)]
        total = terms[0]
        for term in terms[1:]:
            if weights:
                total = builder.fadd(total, term)
            else:
                total = builder.select(builder.fcmp_ordered(">", total, term), total, term)
        wires.append(total)
    builder.store(wires[-1], vectors, align=4)


@njit(inline="always")
def take_maxima(into: Any, rows: Any, maxima: Any, first: int, stop: int) -> None:
    for step in range(first, stop):
        row, a, b, c, d = maxima[step, 0], maxima[step, 1], maxima[step, 2], maxima[step, 3], maxima[step, 4]
        if step == first or row != maxima[step - 1, 0]:
            for lane in range(LANES):
                into[row, lane] = max(max(rows[a, lane], rows[b, lane]), max(rows[c, lane], rows[d, lane]))
        else:
            for lane in range(LANES):
                best = max(max(rows[a, lane], rows[b, lane]), max(rows[c, lane], rows[d, lane]))
                into[row, lane] = max(into[row, lane], best)


@intrinsic(prefer_literal=True)
def _roll(_: Any, circuits: Any, number: Any, hands: Any, lane: Any) -> Any:
    """Run one of the circuits on a vector of lanes. Its inputs are the rows of `hands`, and its result the first."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        first = builder.gep(context.make_array(hands)(context, builder, args[2]).data, [args[3]])
        vectors = builder.bitcast(first, ir.VectorType(ir.FloatType(), _AT_ONCE).as_pointer())
        for each, (inputs, gates) in enumerate(json.loads(circuits.literal_value)):
            with builder.if_then(builder.icmp_signed("==", args[1], args[1].type(each))):
                _emit_circuit(builder, vectors, inputs, gates)

    return types.void(circuits, types.intp, hands, types.intp), emit


_FAST: Final = {"nnan", "nsz", "contract"}  # one instruction for a maximum or a weighted term; no sum is reordered
_SIGNATURE: Final = (
    "void(f4[:, :, ::1], intp, u4[::1], u4[:, ::1], u4[::1], u4[:, ::1], u4[:, ::1], u4[:, ::1], f4[:, ::1],"
    " f4[:, ::1])"
)


@cache
def compiled_sweep(circuits: str) -> Callable[..., None]:
    """`circuits` is JSON, which Numba takes as a constant and as part of its cache's key."""

    def sweep(
        values: Any,
        seat: int,
        batch: Any,
        leads_to: Any,
        errands: Any,
        placements: Any,
        stances: Any,
        maxima: Any,
        endings: Any,
        hands: Any,
    ) -> None:
        """Value some turns of `seat` in a batch of layers, by the opponent's values. See `Program`."""
        for place in range(len(batch)):
            for ending in range(len(errands)):
                layer = np.uintp(leads_to[batch[place], errands[ending]])
                for space in range(_WIDTH):
                    worth = np.float32(1) - values[layer, 1 - seat, placements[ending, space]]
                    endings[ending, np.uintp(place * _WIDTH + space)] = worth
        take_maxima(endings, endings, maxima, 0, stances[0, 2])
        for row in range(len(stances)):
            stance, circuit = stances[row, 0], stances[row, 1]
            take_maxima(hands, endings, maxima, stances[row, 2], stances[row, 3])
            for lane in range(0, len(batch) * _WIDTH, _AT_ONCE):
                _roll(circuits, circuit, hands, lane)
            for place in range(len(batch)):
                layer = batch[place]
                for space in range(_WIDTH):
                    values[layer, seat, np.uintp(stance * _WIDTH + space)] = hands[0, np.uintp(place * _WIDTH + space)]

    return compiled(sweep, _SIGNATURE, _FAST)
