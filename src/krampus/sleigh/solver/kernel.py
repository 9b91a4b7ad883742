"""The compiled inner loop. The rules reach it only as arguments, so Numba's cache of this file cannot outlive them.

A row holds one number for each of the opponent's 18 spaces in each of 8 layers. It is a single LLVM vector, which stays
in registers while a gate is worked out: Numba's own loops would store it and test for overlap at every step.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, Final

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.extending import intrinsic, models, register_model

BATCH: Final = 8
_WIDTH: Final = 18
LANES: Final = BATCH * _WIDTH

_VECTOR: Final = ir.VectorType(ir.FloatType(), LANES)


class _Row(types.Type):
    def __init__(self) -> None:
        super().__init__(name="SleighRow")


@register_model(_Row)
class _RowModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)


_ROW: Final = _Row()


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    first = context.make_array(signature.args[0])(context, builder, args[0]).data
    return builder.bitcast(builder.gep(first, [builder.mul(args[1], args[1].type(LANES))]), _VECTOR.as_pointer())


@intrinsic
def _load(_: Any, table: Any, number: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, signature, args), align=4)

    return _ROW(table, types.intp), emit


@intrinsic
def _store(_: Any, table: Any, number: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[2], _address(context, builder, signature, args), align=4)

    return types.void(table, types.intp, _ROW), emit


@intrinsic
def _higher(_: Any, one: Any, other: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", *args), *args)

    return _ROW(_ROW, _ROW), emit


@intrinsic
def _plus(_: Any, one: Any, other: Any) -> Any:
    return _ROW(_ROW, _ROW), lambda context, builder, signature, args: builder.fadd(*args)


@intrinsic
def _times(_: Any, row: Any, weight: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), args[1], ir.IntType(32)(0))
        everywhere = ir.VectorType(ir.IntType(32), LANES)(None)
        return builder.fmul(args[0], builder.shuffle_vector(first, first, everywhere))

    return _ROW(_ROW, types.float32), emit


def _sweep(
    values: Any,
    seat: int,
    batch: Any,
    leads_to: Any,
    errands: Any,
    placements: Any,
    spans: Any,
    gates: Any,
    sources: Any,
    weights: Any,
    table: Any,
) -> None:
    """Value every turn of `seat` in a batch of layers, by the opponent's values. `Program` describes the arguments."""
    for lane in range(len(batch)):
        for ending in range(len(errands)):
            layer = np.uintp(leads_to[lane, errands[ending]])
            for space in range(_WIDTH):
                worth = np.float32(1) - values[layer, 1 - seat, placements[ending, space]]
                table[ending, np.uintp(lane * _WIDTH + space)] = worth
    for stance in range(len(spans)):
        target = 0
        for part in range(2):
            for gate in range(spans[stance, part, 0], spans[stance, part, 1]):
                target, first, stop = gates[gate, 0], gates[gate, 1], gates[gate, 2]
                row = _load(table, sources[first])
                if weights[first] == 0:
                    for source in range(first + 1, stop):
                        row = _higher(row, _load(table, sources[np.uintp(source)]))
                else:
                    row = _times(row, weights[first])
                    for source in range(first + 1, stop):
                        row = _plus(row, _times(_load(table, sources[np.uintp(source)]), weights[np.uintp(source)]))
                _store(table, target, row)
        for lane in range(len(batch)):
            for space in range(_WIDTH):
                worth = table[np.uintp(target), np.uintp(lane * _WIDTH + space)]
                values[batch[lane], seat, np.uintp(stance * _WIDTH + space)] = worth


_SIGNATURE: Final = (
    "void(f4[:, :, ::1], intp, u4[::1], u4[:, ::1], u4[::1], u4[:, ::1], u4[:, :, ::1], u4[:, ::1], u4[::1], f4[::1],"
    " f4[:, ::1])"
)


@cache
def compiled_sweep() -> Callable[..., None]:
    """It releases the interpreter's lock, so plain threads use all the cores, and no OpenMP runtime is started."""
    try:
        return njit(_SIGNATURE, nogil=True, cache=True)(_sweep)
    except Exception:  # Numba has no folder to write to, or what it wrote there is damaged
        return njit(_SIGNATURE, nogil=True)(_sweep)
