"""A position in the sleigh race."""

from typing import Final, NamedTuple

from krampus.sleigh.board import CENTRE, KRAMPUS, POLES
from krampus.sleigh.dice import BLANK, Unused

GIFTS: Final = 6

# The stages of a game. Chance acts in DEAL and THROW.
DEAL: Final = "deal"
READY: Final = "ready"
THROW: Final = "throw"
KEEP: Final = "keep"
ACT: Final = "act"
OVER: Final = "over"


class Position(NamedTuple):
    """Where everything stands, apart from the dice. A rider's space is the sleigh's."""

    players: tuple[int, int] = POLES
    sleigh: int = CENTRE
    rider: int | None = None
    gifts: tuple[int, ...] = ()  # the spaces of those not yet taken, sorted
    aboard: int = 0
    scores: tuple[int, int] = (0, 0)


class State(NamedTuple):
    position: Position
    stage: str = DEAL
    seat: int = KRAMPUS
    turns: int = 0
    rolls: int = 0
    dice: str = BLANK
    kept: str = BLANK
    # The wild is named by what is done with it: these are the namings that fit the turn so far.
    unused: tuple[Unused, ...] = ()
    # Only for show: the spaces that gifts were taken from. Santa's come first, then those aboard, then Krampus's, so
    # the scores say whose each is, and banking or robbing a pole changes nothing here.
    taken: tuple[int, ...] = ()
