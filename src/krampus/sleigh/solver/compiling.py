"""Compiling with Numba."""

# mypy: disable-error-code="import-untyped"

from collections.abc import Callable
from typing import Any

from numba import njit


def compiled(function: Callable[..., Any], signature: str, fastmath: set[str]) -> Callable[..., Any]:
    """It releases the interpreter's lock, so plain threads use all the cores, and no OpenMP runtime is started."""
    try:
        return njit(signature, nogil=True, fastmath=fastmath, cache=True)(function)
    except Exception:  # Numba has no folder to write to, or what it wrote there is damaged
        return njit(signature, nogil=True, fastmath=fastmath)(function)
