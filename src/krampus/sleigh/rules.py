"""What final dice let a player do, and what comes of it."""

from functools import cache
from typing import Final, NamedTuple

from krampus.sleigh.board import KRAMPUS, POLES, SANTA, SPACES, STEPS, routes
from krampus.sleigh.dice import Unused
from krampus.sleigh.state import GIFTS, Position

VARIANTS: Final = ("classic", "homeward", "heist")
MOVEMENTS: Final = ("exact", "up-to")
END: Final = "end"
# For Santa and for Krampus. A tie goes to Santa.
GIFTS_TO_WIN: Final = {"classic": (3, 4), "homeward": (3, 4), "heist": (GIFTS, GIFTS)}

# Every action on the board: its id, its kind, and the space that a move ends on.
DEEDS: Final = {
    **{f"{kind}:{space}": (kind, space) for kind in ("walk", "push", "ride") for space in SPACES},
    **{kind: (kind, 0) for kind in ("board", "take", "eject")},
}


class Footing(NamedTuple):
    """All of a position that decides what the dice allow."""

    space: int
    sleigh: int
    riding: bool
    opponent_rides: bool
    can_take: bool


def footing(position: Position, seat: int, variant: str) -> Footing:
    sleigh, riding = position.sleigh, position.rider == seat
    can_take = riding and (
        sleigh in position.gifts or (variant == "heist" and sleigh == POLES[1 - seat] and position.scores[1 - seat] > 0)
    )
    return Footing(position.players[seat], sleigh, riding, position.rider == 1 - seat, can_take)


def _uses(at: Footing, dice: Unused, exact: bool) -> list[tuple[str, Unused]]:
    """Each action that one naming of the dice allows, with the dice that it leaves."""

    def moves(kind: str, start: int, count: int, left: Unused) -> list[tuple[str, Unused]]:
        return [(f"{kind}:{end}", left) for end in routes(start, STEPS[count], exact)] if count else []

    if at.riding:
        uses = []
        if not dice.rode:
            uses += moves("ride", at.sleigh, dice.footprints, dice._replace(footprints=0, rode=True))
            uses += moves("ride", at.sleigh, dice.sleighs, dice._replace(sleighs=0, rode=True))
        if at.can_take and dice.hands >= 2:
            uses.append(("take", dice._replace(hands=dice.hands - 2)))
    else:
        uses = moves("walk", at.space, dice.footprints, dice._replace(footprints=0))
        if not at.opponent_rides:
            uses += moves("push", at.sleigh, dice.sleighs, dice._replace(sleighs=0))
            if at.space == at.sleigh and dice.sleighs >= 2:
                uses.append(("board", dice._replace(sleighs=dice.sleighs - 2)))
    if dice.springs == 3 and (at.riding or at.opponent_rides):
        uses.append(("eject", dice._replace(springs=0)))
    return uses


class Choices(NamedTuple):
    legal: tuple[str, ...]
    leaves: dict[str, tuple[Unused, ...]]  # by action, the namings that allow it, with the dice that it leaves


@cache
def choices(at: Footing, unused: tuple[Unused, ...], exact: bool) -> Choices:
    """An action is legal if some naming of the wild allows it. The turn may end if some naming allows none."""
    leaves: dict[str, tuple[Unused, ...]] = {}
    for dice in unused:
        for action, left in _uses(at, dice, exact) or [(END, dice)]:
            if left not in leaves.setdefault(action, ()):
                leaves[action] += (left,)
    return Choices(tuple(leaves), leaves)


def _with(pair: tuple[int, int], seat: int, value: int) -> tuple[int, int]:
    return (value, pair[1]) if seat == SANTA else (pair[0], value)


def perform(position: Position, seat: int, action: str, variant: str) -> Position:
    """The position after an action on the board, before any banking."""
    kind, space = DEEDS[action]
    players, scores = position.players, position.scores
    if kind == "walk":
        return position._replace(players=_with(players, seat, space))
    if kind == "push":
        return position._replace(sleigh=space)
    if kind == "ride":
        return position._replace(players=_with(players, seat, space), sleigh=space)
    if kind == "board":
        return position._replace(rider=seat)
    if kind == "eject":
        assert position.rider is not None
        return position._replace(players=_with(players, position.rider, POLES[position.rider]), rider=None)
    if position.sleigh in POLES:
        return position._replace(scores=_with(scores, 1 - seat, scores[1 - seat] - 1), aboard=position.aboard + 1)
    taken = position.gifts.index(position.sleigh)
    gifts = position.gifts[:taken] + position.gifts[taken + 1 :]
    if variant == "classic":
        return position._replace(gifts=gifts, scores=_with(scores, seat, scores[seat] + 1))
    return position._replace(gifts=gifts, aboard=position.aboard + 1)


def bank(position: Position) -> Position:
    """Whatever is aboard goes to the rider when the sleigh stands on their own pole."""
    rider, scores = position.rider, position.scores
    if not position.aboard or rider is None or position.sleigh != POLES[rider]:
        return position
    return position._replace(aboard=0, scores=_with(scores, rider, scores[rider] + position.aboard))


def is_over(position: Position, variant: str) -> bool:
    santa, krampus = position.scores
    return GIFTS in (santa, krampus) if variant == "heist" else santa + krampus == GIFTS


def certain_winner(position: Position, variant: str) -> int | None:
    """Who has won, or cannot now be caught."""
    return next((seat for seat in (SANTA, KRAMPUS) if position.scores[seat] >= GIFTS_TO_WIN[variant][seat]), None)
