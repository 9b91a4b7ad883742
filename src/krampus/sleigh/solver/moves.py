"""Where each hand of final dice can end a turn, found by playing it through the rules.

The tables hold for every layer at once. Whatever depends on the gifts is left as an errand, for `run_errand`.
"""

from functools import cache
from typing import Final, NamedTuple, TypeAlias

from krampus.sleigh import rules
from krampus.sleigh.board import POLES, SANTA, SPACES
from krampus.sleigh.dice import HANDS, Unused
from krampus.sleigh.solver.layout import STANCES, WIDTH, Layer, layer_of, placed, placement
from krampus.sleigh.state import Position

_BANK: Final = "bank"
_TAKE_LAST: Final = "take last"  # with no gift there, the hands are lost and the turn ends just the same
_TAKE_FIRST: Final = "take first"  # with no gift there, this is no way to play the dice

Errand: TypeAlias = tuple[tuple[str, int], ...]  # what a rider does in one turn, and on which spaces


class Ending(NamedTuple):
    errand: Errand
    placements: tuple[int, ...]  # with the opponent to move, by the opponent's space at the start of the turn


class Moves(NamedTuple):
    endings: list[Ending]
    allowed: list[list[frozenset[int]]]  # by stance and hand, the numbers of the endings


@cache
def moves(seat: int, exact: bool) -> Moves:
    numbers: dict[tuple[Errand, Position, bool], int] = {}

    @cache
    def onward(position: Position, dice: Unused, errand: Errand, watched: bool) -> frozenset[int]:
        at = rules.footing(position, seat, "classic")
        at = at._replace(can_take=at.sleigh != POLES[seat]) if at.riding else at
        found: set[int] = set()
        leaves = rules.choices(at, (dice,), exact).leaves
        for action, left in [(action, left) for action, ways in leaves.items() for left in ways]:
            if action == rules.END:
                found.add(numbers.setdefault((errand, position, watched), len(numbers)))
            elif action == "take":
                found |= onward(position, left, (*errand, (_TAKE_LAST, at.sleigh)), watched)
            else:
                after, done = rules.perform(position, seat, action, "classic"), errand
                if errand and errand[-1][0] == _TAKE_LAST:
                    done = (*errand[:-1], (_TAKE_FIRST, at.sleigh))
                if after.rider == seat and after.sleigh == POLES[seat]:
                    done = (*done, (_BANK, after.sleigh))
                found |= onward(after, left, done, watched)
        return frozenset(found)

    # Fewer than three springs do nothing, nor do hands on foot. Dropping them saves finding the same endings again.
    riding = [hand._replace(springs=hand.springs // 3 * 3) for hand in HANDS]
    on_foot = [hand._replace(hands=0) for hand in riding]
    starts = [placed(stance * WIDTH, seat) for stance in range(STANCES)]
    allowed = [
        [onward(start, hand, (), start.rider == 1 - seat) for hand in (riding if start.rider == seat else on_foot)]
        for start in starts
    ]
    return Moves([Ending(errand, _spread(end, seat, watched)) for errand, end, watched in numbers], allowed)


def _spread(end: Position, seat: int, watched: bool) -> tuple[int, ...]:
    """One ending, for every space that the opponent began on. If the opponent was riding, so did the sleigh."""
    mine, theirs = end.players[seat], end.players[1 - seat]
    ejected = watched and end.rider is None
    numbers = []
    for space in SPACES:
        pair = (mine, theirs if ejected else space)
        position = Position(pair if seat == SANTA else (pair[1], pair[0]), space if watched else end.sleigh, end.rider)
        numbers.append(placement(position, 1 - seat))
    return tuple(numbers)


def run_errand(layer: Layer, seat: int, errand: Errand, variant: str) -> Layer | None:
    """The layer that an errand leads to, or None if it cannot be run in this one."""
    for deed, space in errand:
        position = Position((space, space), space, seat, *layer)
        if deed == _BANK:
            layer = layer_of(rules.bank(position))
        elif rules.footing(position, seat, variant).can_take:
            layer = layer_of(rules.perform(position, seat, "take", variant))
        elif deed == _TAKE_FIRST:
            return None
    return layer
