"""What a table says: the answers to requests, and the messages pushed to subscribers.

The page's declarations are generated from these types and from `requests`.
"""

from typing import Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict

from krampus.coach.messages import Hint, LogLine, LuckRow, Outlook
from krampus.core.game import Json
from krampus.core.teamwork import Talk
from krampus.core.views import Award, Components, Offer
from krampus.text import Phrase

Speed: TypeAlias = Literal["slow", "normal", "fast", "instant"]


class Refusal(TypedDict):
    detail: str
    text: NotRequired[Phrase]


class TableId(TypedDict):
    id: str


class Tokens(TableId):
    host_token: str
    tokens: list[str | None]


class SeatToken(TypedDict):
    token: str
    seat: int | None  # None if the command was a repeat, and the seat has been lost since


class SeatView(TypedDict):
    name: str
    label: str  # the name to show, which is numbered if another seat's looks the same
    piece: str
    bot: str | None
    open: bool
    lent: bool


class Result(TypedDict):
    winners: list[int]
    reason: str


class Ending(Result):
    text: Phrase
    label: str


class Standing(TableId):
    game: str
    options: Json
    seats: list[SeatView]
    started: bool
    rematch: str | None
    round: int
    to_act: int | None


class PackLabel(TypedDict):
    pack: Phrase
    house_rules: list[Phrase]
    pieces: dict[str, dict[Literal["art"], str]]


class Summary(Standing):
    outcome: Result | None
    updated: float
    cards: PackLabel | None  # None for the standard pack


class Listing(TypedDict):
    owner: bool
    tables: list[Summary]
    next: int | None  # what to `skip` for the next page, if there is one


class UndoState(TypedDict, total=False):
    """The seat that may take an action back, or else why none may."""

    seat: int
    why: Phrase


class Snapshot(Standing):
    fill: str  # the bot that takes each open seat at the start
    coach: bool
    hints: list[int]
    solving: bool
    speed: Speed
    revision: int
    outcome: Ending | None
    legal: list[Offer]
    prompt: Phrase | None
    undo: UndoState
    can_stop: bool
    view: object


class PacedEvent(LogLine):
    """With the fields of the game's own event, too."""

    beat: int  # milliseconds to spend on it
    changes: list[tuple[list[str | int], object]]  # what to set in the view, and where
    success: NotRequired[bool]
    stakes: NotRequired[str]  # what hangs on it, if that changes how it is staged


class Update(Snapshot):
    """The table after a change, with the events that led there."""

    events: list[PacedEvent]
    undone: NotRequired[bool]
    components: NotRequired[Components]
    version: NotRequired[str]  # of the host's page
    note: NotRequired[Phrase]  # in a lesson
    talk: NotRequired[Talk]


class History(TypedDict):
    revision: int
    log: list[LogLine]
    luck: list[LuckRow]
    awards: NotRequired[list[Award]]  # once a game that has them is over


class Reason(TypedDict):
    text: Phrase | None


class WinChance(Outlook):
    revision: int


class TableHint(Hint):
    revision: int


class Solving(TypedDict):
    solving: Literal[True]


class Lesson(TypedDict):
    messages: list[Update]


class Rulebook(TypedDict):
    html: str


class CheckedPack(TypedDict):
    data: Json  # the whole pack
    text: str
    warnings: list[str]
    components: Components


class PackText(TypedDict):
    text: str


class PackArchive(TypedDict):
    zip: str  # in base64


class PictureName(TypedDict):
    name: str


class ChatLine(TypedDict):
    number: int
    seat: int | None  # None for the host
    text: str
    at: float


class Holding(TypedDict):
    seats: list[int]
    host: bool


class Welcome(Holding):
    type: Literal["welcome"]
    suspended: list[int]  # its seats that the host has borrowed
    chat: list[ChatLine]


class Presence(Holding):
    type: Literal["presence"]
    borrowed: list[int]  # those of the seats that the host is playing for somebody
    watchers: int
    board: NotRequired[bool]  # whether a screen shows the board to the whole room


class Chatted(TypedDict):
    type: Literal["chat"]
    line: ChatLine


class Pointed(TypedDict):
    type: Literal["point"]
    seat: int | None
    subject: str


class Called(TypedDict):
    type: Literal["call"]
    seat: int
    call: str


class Hinted(TableHint):
    type: Literal["hint"]


class Pong(TypedDict):
    type: Literal["pong"]
    revision: int
    patience: NotRequired[float]  # seconds until the seat to act counts as away; only after a hello


# Only for those who have said hello.
Notice: TypeAlias = Welcome | Presence | Chatted | Pointed | Called | Hinted | Pong
Message: TypeAlias = Update | Notice
