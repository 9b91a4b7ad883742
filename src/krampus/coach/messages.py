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
    changes: list[Phrase]  # of the win chance, for the team or for each rival; none for a mistake, which has its worth


class Mistake(TypedDict):
    frame: int
    seat: int
    round: int
    loss: float
    played: Advice
    better: BetterAction
    worth: Phrase  # the loss, in words


class Moment(TypedDict):
    frame: int  # the position before a choice, or after anything else
    round: int
    kind: Literal["event", "choice", "ending"]
    art: str | None
    text: Phrase


class LedgerRow(TypedDict):
    part: str
    label: Phrase
    before: int
    after: int
    figure: Phrase


class Ledger(TypedDict):
    rows: list[LedgerRow]
    notes: list[Phrase]


class SeatScore(TypedDict):
    """One seat's luck and skill, from its own side."""

    luck: float
    errors: float
    mistakes: int
    decisions: int


class Review(TypedDict):
    story: list[Moment]
    summary: list[Phrase]
    ledgers: list[Ledger]  # the team's, or each rival's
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
