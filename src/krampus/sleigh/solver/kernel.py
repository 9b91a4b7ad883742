"""The compiled inner loop. The rules reach it only as arguments, so Numba's cache of this file cannot outlive them.

A row holds one number for each of the opponent's 18 spaces in each of 8 layers. It is nine LLVM vectors, which stay
in registers while a gate is worked out: Numba's own loops would store it and test for overlap at every step.
"""

# Numba and llvmlite have few type hints, and an intrinsic is called without its first argument.
# mypy: disable-error-code="import-untyped, no-untyped-call, call-arg, var-annotated"

from collections.abc import Callable
from functools import cache
from typing import Any, Final

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core.cgutils import pack_array
from numba.extending import intrinsic, models, register_model

BATCH: Final = 8
_WIDTH: Final = 18
LANES: Final = BATCH * _WIDTH

_VECTOR: Final = ir.VectorType(ir.FloatType(), 16)  # LLVM splits it to fit the processor
_PARTS: Final = range(LANES // 16)
_VECTORS: Final = ir.ArrayType(_VECTOR, len(_PARTS))


class _Row(types.Type):
    def __init__(self) -> None:
        super().__init__(name="SleighRow")


@register_model(_Row)
class _RowModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTORS)


_ROW: Final = _Row()


def _addresses(context: Any, builder: Any, signature: Any, args: Any) -> list[Any]:
    table, number = context.make_array(signature.args[0])(context, builder, args[0]).data, args[1]
    row = builder.bitcast(builder.gep(table, [builder.mul(number, number.type(LANES))]), _VECTOR.as_pointer())
    return [builder.gep(row, [number.type(part)]) for part in _PARTS]


def _split(builder: Any, row: Any) -> list[Any]:
    return [builder.extract_value(row, part) for part in _PARTS]


@intrinsic
def _load(_: Any, table: Any, number: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return pack_array(builder, [builder.load(at, align=4) for at in _addresses(context, builder, signature, args)])

    return _ROW(table, types.intp), emit


@intrinsic
def _store(_: Any, table: Any, number: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        for part, at in zip(_split(builder, args[2]), _addresses(context, builder, signature, args), strict=True):
            builder.store(part, at, align=4)

    return types.void(table, types.intp, _ROW), emit


@intrinsic
def _filled(_: Any, weight: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), args[0], ir.IntType(32)(0))
        everywhere = builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), _VECTOR.count)(None))
        return pack_array(builder, [everywhere for _ in _PARTS])

    return _ROW(types.float32), emit


def _lane_by_lane(operation: Callable[[Any, Any, Any], Any]) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pairs = zip(_split(builder, args[0]), _split(builder, args[1]), strict=True)
        return pack_array(builder, [operation(builder, *pair) for pair in pairs])

    return intrinsic(lambda _, one, other: (_ROW(_ROW, _ROW), emit))


_higher = _lane_by_lane(lambda builder, one, other: builder.select(builder.fcmp_ordered(">", one, other), one, other))
_plus = _lane_by_lane(ir.IRBuilder.fadd)
_times = _lane_by_lane(ir.IRBuilder.fmul)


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
                    row = _times(row, _filled(weights[first]))
                    for source in range(first + 1, stop):
                        weight = _filled(weights[np.uintp(source)])
                        row = _plus(row, _times(_load(table, sources[np.uintp(source)]), weight))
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
