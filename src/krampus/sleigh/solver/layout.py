"""How positions are numbered. A layer is where the gifts are, and a placement is where the three pieces are."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import combinations
from operator import attrgetter
from typing import Final, TypeAlias

from krampus.sleigh.board import SANTA, SPACES
from krampus.sleigh.rules import certain_winner
from krampus.sleigh.state import GIFTS, Position

Layer: TypeAlias = tuple[tuple[int, ...], int, tuple[int, int]]
layer_of: Callable[[Position], Layer] = attrgetter("gifts", "aboard", "scores")

WIDTH: Final = len(SPACES)
# A stance is a placement as the player to move sees it, without the opponent's space, which never limits a move.
_RIDING: Final = WIDTH * WIDTH
_WATCHING: Final = _RIDING + WIDTH
STANCES: Final = _WATCHING + WIDTH
PLACEMENTS: Final = STANCES * WIDTH


def placement(position: Position, seat: int) -> int:
    """The number of a position's placement, with `seat` to move."""
    players, sleigh, rider = position.players, position.sleigh, position.rider
    mine = players[seat] - 1
    stance = mine * WIDTH + sleigh - 1 if rider is None else mine + (_RIDING if rider == seat else _WATCHING)
    return stance * WIDTH + players[1 - seat] - 1


def placed(number: int, seat: int) -> Position:
    """The reverse of `placement`, with no gifts."""
    stance, theirs = divmod(number, WIDTH)
    if stance < _RIDING:
        (mine, sleigh), rider = divmod(stance, WIDTH), None
    elif stance < _WATCHING:
        mine, sleigh, rider = stance - _RIDING, stance - _RIDING, seat
    else:
        mine, sleigh, rider = stance - _WATCHING, theirs, 1 - seat
    return Position((mine + 1, theirs + 1) if seat == SANTA else (theirs + 1, mine + 1), sleigh + 1, rider)


@lru_cache(64)
def layers(gifts: tuple[int, ...]) -> dict[Layer, int]:
    """The undecided layers of `classic` with any of these gifts left, numbered from the fewest gifts up."""
    found = [
        (left, 0, (santa, GIFTS - count - santa))
        for count in range(1, len(gifts) + 1)
        for left in sorted(set(combinations(gifts, count)))
        for santa in range(GIFTS - count + 1)
    ]
    undecided = [layer for layer in found if certain_winner(Position(scores=layer[2]), "classic") is None]
    return {layer: number for number, layer in enumerate(undecided)}


class Solution:
    """By layer, seat and placement: the chance that the seat wins, at the start of its turn."""

    def __init__(self, gifts: tuple[int, ...], data: bytes | memoryview) -> None:
        self.gifts, self.data = gifts, data
        self._layers, self._values = layers(gifts), memoryview(data).cast("f")

    def __len__(self) -> int:
        return len(self._values)

    def covers(self, position: Position) -> bool:
        return layer_of(position) in self._layers

    def judge(self, positions: Sequence[Position], seat: int) -> list[float]:
        """The chance that `seat` wins, if its turn ends in each of these."""
        other, worths = 1 - seat, []
        for position in positions:
            if (layer := self._layers.get(layer_of(position))) is None:
                winner = certain_winner(position, "classic")
                assert winner is not None
                worths.append(float(winner == seat))
            else:
                worths.append(1 - self._values[(2 * layer + other) * PLACEMENTS + placement(position, other)])
        return worths
