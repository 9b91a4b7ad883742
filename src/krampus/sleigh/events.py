"""What can happen in the sleigh race."""

from typing import NamedTuple


class GiftPlaced(NamedTuple):
    space: int


class TurnBegan(NamedTuple):
    seat: int


class Rolled(NamedTuple):
    seat: int
    dice: str
    kept: str
    roll: int


class Kept(NamedTuple):
    seat: int
    kept: str


class Moved(NamedTuple):
    seat: int
    kind: str  # "walk", "push" or "ride"
    route: tuple[int, ...]  # from the start


class Boarded(NamedTuple):
    seat: int


class Took(NamedTuple):
    seat: int
    space: int
    scored: bool


class Banked(NamedTuple):
    seat: int
    gifts: int


class Ejected(NamedTuple):
    seat: int
    rider: int


class DiceLost(NamedTuple):
    """A turn has ended with none of its dice used."""

    seat: int
    dice: str
