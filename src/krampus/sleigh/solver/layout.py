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
RIDING: Final = WIDTH * WIDTH  # the first stance with a rider
_WATCHING: Final = RIDING + WIDTH
STANCES: Final = _WATCHING + WIDTH
PLACEMENTS: Final = STANCES * WIDTH


def placement(position: Position, seat: int) -> int:
    """The number of a position's placement, with `seat` to move."""
    players, sleigh, rider = position.players, position.sleigh, position.rider
    mine = players[seat] - 1
    stance = mine * WIDTH + sleigh - 1 if rider is None else mine + (RIDING if rider == seat else _WATCHING)
    return stance * WIDTH + players[1 - seat] - 1


def placed(number: int, seat: int) -> Position:
    """The reverse of `placement`, with no gifts."""
    stance, theirs = divmod(number, WIDTH)
    if stance < RIDING:
        (mine, sleigh), rider = divmod(stance, WIDTH), None
    elif stance < _WATCHING:
        mine, sleigh, rider = stance - RIDING, stance - RIDING, seat
    else:
        mine, sleigh, rider = stance - _WATCHING, theirs, 1 - seat
    return Position((mine + 1, theirs + 1) if seat == SANTA else (theirs + 1, mine + 1), sleigh + 1, rider)


def level(layer: Layer, variant: str) -> tuple[int, bool]:
    """Play leads only to lower levels, or stays in a layer's own `cycle`."""
    gifts, aboard, _ = layer
    return len(gifts), variant == "homeward" and aboard > 0


def cycle(layer: Layer, variant: str) -> object:
    """Equal for layers that lead to one another. Only robbing a pole can undo a deed."""
    return layer[0] if variant == "heist" else layer


@lru_cache(64)
def layers(gifts: tuple[int, ...], variant: str) -> dict[Layer, int]:
    """The undecided layers with any of these gifts left, numbered from the lowest level up, a cycle at a time."""
    found = [
        (left, aboard, (santa, GIFTS - count - aboard - santa))
        for count in range(len(gifts) + 1)
        for left in sorted(set(combinations(gifts, count)))
        for aboard in range(1 if variant == "classic" else GIFTS - count + 1)
        for santa in range(GIFTS - count - aboard + 1)
    ]
    undecided = [layer for layer in found if certain_winner(Position(scores=layer[2]), variant) is None]
    return {layer: number for number, layer in enumerate(sorted(undecided, key=lambda at: level(at, variant)))}


class Solution:
    """By layer, seat and placement: the chance that the seat wins, at the start of its turn."""

    def __init__(self, gifts: tuple[int, ...], variant: str, data: bytes | memoryview) -> None:
        self.gifts, self.variant, self.data = gifts, variant, data
        self._layers, self._values = layers(gifts, variant), memoryview(data).cast("f")

    def __len__(self) -> int:
        return len(self._values)

    def covers(self, position: Position) -> bool:
        return layer_of(position) in self._layers

    def judge(self, positions: Sequence[Position], seat: int) -> list[float]:
        """The chance that `seat` wins, if its turn ends in each of these."""
        other, worths = 1 - seat, []
        for position in positions:
            if (layer := self._layers.get(layer_of(position))) is None:
                winner = certain_winner(position, self.variant)
                assert winner is not None
                worths.append(float(winner == seat))
            else:
                worths.append(1 - self._values[(2 * layer + other) * PLACEMENTS + placement(position, other)])
        return worths
