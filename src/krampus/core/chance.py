"""Chance nodes, and the seeded luck that simulations answer them with."""

from collections import Counter
from functools import cache
from hashlib import blake2b
from typing import NamedTuple
from zlib import crc32

D6 = tuple(str(face) for face in range(1, 7))
D10 = tuple(str(face) for face in range(1, 11))

_MASK = (1 << 64) - 1
_STRIDE = 0x9E3779B97F4A7C15  # from one position of SplitMix64 to the next


class Chance(NamedTuple):
    """A roll or a draw that is due.

    Every entry of `urn` is equally likely, and equal entries stand together. So a deck is its own urn,
    and a draw costs one index.
    """

    purpose: str
    seat: int | None
    urn: tuple[str, ...]

    def outcomes(self) -> dict[str, int]:
        """Each possible result with its weight, out of `len(urn)`."""
        return Counter(self.urn)


def derive_seed(*parts: object) -> int:
    """A 64-bit seed that depends on all the parts, and is the same in every process."""
    return int.from_bytes(blake2b(repr(parts).encode(), digest_size=8).digest())


@cache
def _start_of(purpose: str, seat: int | None) -> int:
    """Where one stream of rolls begins, counted from the start of its round."""
    return (crc32(purpose.encode()) << 32 | (0 if seat is None else seat + 1) << 8) * _STRIDE


class Luck:
    """The dice of one simulated game.

    A result depends only on the seed, the game's number, the round, the seat, the purpose, and how often these
    have come up together. So two bots or two packs meet the same luck, however differently they play.
    """

    __slots__ = ("_base", "_positions", "_round", "_round_start")

    def __init__(self, seed: int, game_number: int = 0) -> None:
        self._base = derive_seed("luck", seed, game_number)
        self._round = -1
        self._round_start = 0
        self._positions: dict[tuple[str, int | None], int] = {}

    def fork(self) -> "Luck":
        """A copy that goes on from here by itself, to play the rest of a game another way."""
        twin = Luck.__new__(Luck)
        twin._base, twin._round, twin._round_start = self._base, self._round, self._round_start
        twin._positions = self._positions.copy()
        return twin

    def draw(self, chance: Chance, round_number: int) -> str:
        purpose, seat, urn = chance
        if round_number != self._round:
            self._round = round_number
            self._round_start = self._base + (round_number << 12) * _STRIDE
            self._positions = {}
        stream = (purpose, seat)
        last = self._positions.get(stream)
        x = (self._round_start + _start_of(purpose, seat) if last is None else last + _STRIDE) & _MASK
        self._positions[stream] = x
        # SplitMix64, read at a position instead of in sequence.
        x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 & _MASK
        x = (x ^ x >> 27) * 0x94D049BB133111EB & _MASK
        return urn[x * len(urn) >> 64]
