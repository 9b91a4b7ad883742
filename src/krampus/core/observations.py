"""Helpers for the games' encodings. Most of a state outlasts a step, so an observation is joined from cached parts."""

from array import array
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from krampus.core.game import Layout

CACHE_SIZE = 4096


def cached_floats(numbers: Callable[..., Iterable[float]]) -> Callable[..., bytes]:
    """Wrap a function of hashable arguments, so that it gives its numbers as float32 bytes and caches them."""
    return lru_cache(CACHE_SIZE)(lambda *key: array("f", numbers(*key)).tobytes())


def joined(parts: Iterable[bytes]) -> NDArray[np.float32]:
    """Join the parts into a new array, which its owner may change."""
    return np.frombuffer(bytearray().join(parts), np.float32)


def slices_of(layout: Layout, prefix: str = "", start: int = 0) -> dict[str, slice]:
    """Each block's place. A row's name joins its block's name and its number with a dot, as do the blocks within it."""
    found = {}
    for name, block in layout.items():
        found[prefix + name] = slice(start, start + _size(block))
        if isinstance(block, int):
            start += block
            continue
        for number, row in block.items():
            found[f"{prefix}{name}.{number}"] = slice(start, end := start + sum(map(_size, row.values())))
            found |= slices_of(row, f"{prefix}{name}.{number}.", start)
            start = end
    return found


def _size(block: int | Mapping[int, Layout]) -> int:
    return block if isinstance(block, int) else sum(_size(part) for row in block.values() for part in row.values())


def one_hot(choices: Iterable[object], chosen: object) -> list[float]:
    """1 for the chosen one, and 0 for the others. All are 0 if it is none of them."""
    return [choice == chosen for choice in choices]


def squashed(number: int, half: int) -> float:
    """Map a number with no upper limit to between 0 and 1, with `half` at 0.5."""
    return number / (number + half)
