"""What the games' encodings are built from. Most of a state outlasts a step, so its numbers are kept, as bytes."""

from array import array
from collections.abc import Hashable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

MOST_KEPT = 4096


class Pieces(dict[Hashable, bytes]):
    """Runs of numbers, each under a key that holds all that it depends on: `get(key) or keep(key, numbers)`."""

    def keep(self, key: Hashable, numbers: list[float]) -> bytes:
        return self.keep_bytes(key, array("f", numbers).tobytes())

    def keep_bytes(self, key: Hashable, piece: bytes) -> bytes:
        if len(self) >= MOST_KEPT:
            self.clear()
        self[key] = piece
        return piece


def joined(pieces: Iterable[bytes]) -> NDArray[np.float32]:
    """A new array, which its owner may change."""
    return np.frombuffer(bytearray().join(pieces), np.float32)


def one_of(choices: Sequence[object], chosen: object) -> list[float]:
    """All zeros if it is none of them."""
    flags = [0.0] * len(choices)
    if chosen in choices:
        flags[choices.index(chosen)] = 1.0
    return flags


def squashed(number: int, half: int) -> float:
    """For a number with no upper limit, which a cap would blur. It gives 0.5 at `half`."""
    return number / (number + half)
