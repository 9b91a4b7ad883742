"""Helpers for the games' encodings. Most of a state outlasts a step, so an observation is joined from cached parts."""

from array import array
from collections.abc import Callable, Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

CACHE_SIZE = 4096


def cached_floats(numbers: Callable[..., Iterable[float]]) -> Callable[..., bytes]:
    """Wrap a function of hashable arguments, so that it gives its numbers as float32 bytes and caches them."""
    return lru_cache(CACHE_SIZE)(lambda *key: array("f", numbers(*key)).tobytes())


def joined(parts: Iterable[bytes]) -> NDArray[np.float32]:
    """Join the parts into a new array, which its owner may change."""
    return np.frombuffer(bytearray().join(parts), np.float32)


def one_hot(choices: Iterable[object], chosen: object) -> list[float]:
    """1 for the chosen one, and 0 for the others. All are 0 if it is none of them."""
    return [choice == chosen for choice in choices]


def squashed(number: int, half: int) -> float:
    """Map a number with no upper limit to between 0 and 1, with `half` at 0.5."""
    return number / (number + half)
