"""The shapes of the coach's answers."""

from typing import Literal

from typing_extensions import TypedDict

from krampus.text import Phrase


class LogLine(TypedDict):
    type: str
    text: Phrase


class LuckRow(TypedDict):
    seat: int
    key: str
    rolls: int
    got: float
    expected: float
    spread: float


class Outlook(TypedDict):
    chance: float
    exact: bool


class Advice(TypedDict):
    id: str
    text: Phrase


class Option(Advice):
    chance: float
    close: bool


class Explanation(TypedDict):
    reason: Phrase
    next: Advice | None


class Hint(Explanation):
    seat: int
    exact: bool
    options: list[Option]


class BetterAction(Advice, Explanation):
    pass


class Frame(TypedDict):
    step: int
    round: int
    to_act: int | None
    chance: float
    view: object
    seat: int | None
    played: Phrase | None
    lines: list[LogLine]


class TurningPoint(TypedDict):
    frame: int
    swing: float
    cause: Literal["luck", "mistake"]
    text: Phrase


class Mistake(TypedDict):
    frame: int
    seat: int
    round: int
    loss: float
    played: Advice
    better: BetterAction


class SeatScore(TypedDict):
    """One seat's luck and skill, from its own side."""

    luck: float
    errors: float
    mistakes: int
    decisions: int


class Review(TypedDict):
    exact: bool
    cooperative: bool
    start: float
    result: float | None
    totals: dict[str, float]
    seats: list[SeatScore]
    turning_points: list[TurningPoint]
    mistakes: list[Mistake]
    dice: list[LuckRow]
    frames: list[Frame]
