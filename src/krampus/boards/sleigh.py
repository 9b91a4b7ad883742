"""The sleigh race's board and dice, as frozen values. Santa is seat 0, and spaces run from 1 to 18."""

from dataclasses import dataclass

from krampus.core.errors import OptionError, quoted
from krampus.library.game import State, check_state
from krampus.sleigh import state as inner
from krampus.sleigh.board import DISTANCE, SPACES
from krampus.sleigh.dice import SYMBOLS, spent_dice
from krampus.sleigh.game import Sleigh

__all__ = ["Action", "Board", "Die", "distance", "read"]


@dataclass(frozen=True, kw_only=True)
class Die:
    face: str  # "footprint", "sleigh", "spring", "hand" or "wild"
    kept: bool
    spent: bool


@dataclass(frozen=True, kw_only=True)
class Action:
    """A legal action."""

    id: str
    kind: str
    space: int | None = None  # where a walk, a push or a ride ends
    keeps: tuple[str, ...] = ()  # the faces that are held after a keep


@dataclass(frozen=True, kw_only=True)
class Board:
    seat: int  # whose turn it is, or last was
    spaces: tuple[int, int]  # by seat
    sleigh: int
    rider: int | None
    gifts: tuple[int, ...]  # the space of each that is not yet taken
    aboard: int
    scores: tuple[int, int]
    rolls: int  # made in this turn
    dice: tuple[Die, ...]  # none before the turn's first roll
    actions: tuple[Action, ...]


def read(state: State) -> Board:
    """Any state of the sleigh race."""
    check_state(state, Sleigh.name)
    now: inner.State = state._position
    at = now.position
    spent = spent_dice(now.dice, now.unused) if now.unused else (False,) * len(now.dice)
    dice = zip(now.dice, now.kept, spent, strict=True)
    return Board(
        seat=now.seat,
        spaces=at.players,
        sleigh=at.sleigh,
        rider=at.rider,
        gifts=at.gifts,
        aboard=at.aboard,
        scores=at.scores,
        rolls=now.rolls,
        dice=tuple(Die(face=SYMBOLS[die], kept=held != "-", spent=used) for die, held, used in dice if die != "-"),
        actions=tuple(_action(now, action) for action in state.legal_actions()),
    )


def _action(now: inner.State, action: str) -> Action:
    kind, _, argument = action.partition(":")
    if kind == "keep":
        held = [SYMBOLS[die] for number, die in enumerate(now.dice, 1) if str(number) in argument]
        return Action(id=action, kind=kind, keeps=tuple(held))
    return Action(id=action, kind=kind, space=int(argument) if argument else None)


def distance(start: int, end: int) -> int:
    """The fewest steps between two spaces."""
    for space in (start, end):
        if space not in SPACES:
            raise OptionError(f"the spaces are 1 to 18, not {quoted(space)}")
    return DISTANCE[start][end]
