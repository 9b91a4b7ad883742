"""Anderson acceleration: the next guess at a fixed point is the blend of recent results whose errors cancel best."""

from typing import Final

import numpy as np

from krampus.sleigh.solver.program import Floats

_MEMORY: Final = 6


class Anderson:
    """For several separate problems at once, one a row. No row's arithmetic depends on another's."""

    def __init__(self, problems: int, size: int) -> None:
        self._results = np.zeros((problems, _MEMORY, size), np.float32)
        self._errors = np.zeros((problems, _MEMORY, size), np.float32)
        self._products = np.zeros((problems, _MEMORY, _MEMORY))
        self._steps = 0

    def next_guess(self, result: Floats, error: Floats) -> Floats:
        """`error` is the result less the guess that it came from."""
        slot, known = self._steps % _MEMORY, min(self._steps + 1, _MEMORY)
        self._steps += 1
        self._results[:, slot], self._errors[:, slot] = result, error
        # einsum, as BLAS would start threads of its own and may round differently from one call to the next.
        self._products[:, slot] = self._products[:, :, slot] = np.einsum("pks,ps->pk", self._errors, error)
        products = self._products[:, :known, :known]
        damping = (1e-5 * products + 1e-30) * np.eye(known)
        shares = np.linalg.solve(products + damping, np.ones((len(result), known, 1)))[:, :, 0]
        shares /= shares.sum(axis=1, keepdims=True)
        # Blending the small differences, and not the results, loses nothing to rounding.
        steps = self._results[:, :known] - result[:, None]
        guess: Floats = result + np.einsum("pk,pks->ps", shares.astype(np.float32), steps)
        return guess
