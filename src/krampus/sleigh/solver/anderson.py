"""Anderson acceleration: the next guess at a fixed point is the blend of recent results whose errors cancel best."""

from typing import Any, Final

import numpy as np

from krampus.sleigh.solver.compiling import compiled

_MEMORY: Final = 6


def _remember(values: Any, guess: Any, results: Any, errors: Any, products: Any, slot: int, tolerance: float) -> int:
    unsettled = 0
    products[slot] = 0
    for layer in range(len(guess)):
        for at in range(guess.shape[1]):
            error = values[layer, 0, at] - guess[layer, at]
            results[slot, layer, at], errors[slot, layer, at] = values[layer, 0, at], error
            unsettled += not abs(error) <= tolerance
        for other in range(_MEMORY):
            product = np.float32(0)
            for at in range(guess.shape[1]):
                product += errors[slot, layer, at] * errors[other, layer, at]
            products[slot, other] += product
    for other in range(_MEMORY):
        products[other, slot] = products[slot, other]
    return unsettled


def _blend(values: Any, guess: Any, results: Any, products: Any, slot: int, known: int) -> None:
    # The least-squares shares, by elimination: `np.linalg` would need SciPy here.
    system = np.ones((known, known + 1))
    for row in range(known):
        for column in range(known):
            system[row, column] = products[row, column]
        system[row, row] += 1e-5 * products[row, row] + 1e-30
    for pivot in range(known):
        for row in range(known):
            factor = (row != pivot) * system[row, pivot] / system[pivot, pivot]
            for column in range(known + 1):
                system[row, column] -= factor * system[pivot, column]
    total = 0.0
    for row in range(known):
        total += system[row, known] / system[row, row]
    for layer in range(len(guess)):
        guess[layer] = 0
        for row in range(known):
            share = np.float32(system[row, known] / system[row, row] / total)
            # Blending the small differences, and not the results, loses nothing to rounding.
            for at in range(guess.shape[1]):
                guess[layer, at] += share * (results[row, layer, at] - results[slot, layer, at])
        for at in range(guess.shape[1]):
            blend = results[slot, layer, at] + guess[layer, at]
            values[layer, 0, at] = guess[layer, at] = min(max(blend, np.float32(0)), np.float32(1))


_compiled_remember = compiled(
    _remember, "intp(f4[:, :, ::1], f4[:, ::1], f4[:, :, ::1], f4[:, :, ::1], f8[:, ::1], intp, f4)", {"reassoc"}
)
_compiled_blend = compiled(_blend, "void(f4[:, :, ::1], f4[:, ::1], f4[:, :, ::1], f8[:, ::1], intp, intp)", set())


class Anderson:
    """Watches and steers the first seat's values in some layers, which the caller improves in place."""

    def __init__(self, values: Any) -> None:
        self._values, self._guess = values, values[:, 0].copy()
        self._results, self._errors = np.zeros((2, _MEMORY, *self._guess.shape), np.float32)
        self._products = np.zeros((_MEMORY, _MEMORY))
        self._steps = 0

    def settles(self, tolerance: float, accelerate: bool) -> bool:
        """Whether no value has moved by more than this since the last guess. If one has, it makes the next."""
        slot = self._steps % _MEMORY
        self._steps += 1
        values, guess, results, products = self._values, self._guess, self._results, self._products
        if not _compiled_remember(values, guess, results, self._errors, products, slot, tolerance):
            return True
        if accelerate:
            _compiled_blend(values, guess, results, products, slot, min(self._steps, _MEMORY))
        else:
            guess[:] = results[slot]
        return False
