"""All that can be asked of the table service. A command changes something, and a query only reads.

Each request names the type of its `answer`. `permissions` says who may send it.
"""

from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, Field

from krampus.coach.messages import Review
from krampus.core.game import Json
from krampus.core.record import PlayerName, Record, Strict, plain_text
from krampus.core.views import Components
from krampus.studio.drafts import CheckedDraft
from krampus.studio.forms import Forms
from krampus.studio.trial import Trial
from krampus.tables import messages

MAX_CHAT_LENGTH = 200
LONGEST_HOLD = 60  # seconds

# The tokens that such a command hands out come from its id, so with no token of its own, the id is the secret.
SecretId = Annotated[str | None, Field(min_length=16, max_length=100)]


class Request(Strict):
    answer: ClassVar[object]


class Command(Request):
    """One that is sent again with the same `id` and token is answered, but has no further effect."""

    id: str | None = Field(default=None, min_length=1, max_length=100)


class TableRequest(Request):
    answer: ClassVar[object] = messages.Snapshot
    table: str


class TableCommand(TableRequest, Command):
    pass


class SeatCommand(TableCommand):
    seat: int


# Before there is a table


class GetGames(Request):
    answer = dict[str, Components]


class GetLesson(Request):
    answer = messages.Lesson
    game: str


class GetRulebook(Request):
    """With the values of a table's pack, if a table is given."""

    answer = messages.Rulebook
    game: str
    language: str = "en"
    table: str | None = None


class GetPack(Request):
    answer = messages.CheckedPack
    pack: str


class CheckPack(Request):
    """A pack's file in any form. Its pictures are kept."""

    answer = messages.CheckedPack
    file: bytes


class ListTables(Request):
    """The owner gets every table. Anybody else must know the ids."""

    answer = messages.Listing
    ids: list[str] | None = None
    skip: int = Field(default=0, ge=0, le=1_000_000_000)


# The card studio. A draft is a whole pack, as a record holds it, though it may have faults.


class GetForms(Request):
    answer = Forms


class CheckDraft(Request):
    answer = CheckedDraft
    draft: Json


class TryDraft(Request):
    """Play for a moment more. `tally` is the one that the last answer gave, so nothing is kept between requests."""

    answer = Trial
    draft: Json
    original: Json
    players: int
    difficulty: str
    tally: list[Annotated[int, Field(ge=0, le=100_000)]] = Field(default=[0, 0, 0, 0], min_length=4, max_length=4)


class WritePack(Request):
    """A sound draft as TOML, which a new table or a printout takes."""

    answer = messages.PackText
    draft: Json


class ArchivePack(Request):
    """A sound draft and its pictures as one file."""

    answer = messages.PackArchive
    draft: Json


class AddPicture(Request):
    """Clean a picture and keep it. Its name is what a card's `art` takes."""

    answer = messages.PictureName
    file: bytes


# Making and deleting tables


class Birthday(Strict):
    day: int
    month: int


class SeatChoices(Strict):
    name: PlayerName | None = None
    piece: str | None = None
    list: str | None = None


class NewSeat(SeatChoices):
    bot: str | None = None
    open: bool = False
    birthday: Birthday | None = None


class NewTable(Command):
    answer = messages.Tokens
    id: SecretId = None
    game: str
    options: Json = Field(default_factory=dict)
    seats: list[NewSeat] = Field(min_length=1, max_length=12)
    speed: messages.Speed = "instant"
    wait: bool = False
    coach: bool = True


class OpenRecord(Command):
    """Make a table that stands where a record ends."""

    answer = messages.Tokens
    id: SecretId = None
    file: bytes
    speed: messages.Speed = "instant"


class Branch(TableCommand):
    """Make a table that stands where a finished game stood after so many steps."""

    answer = messages.Tokens
    id: SecretId = None
    step: int
    speed: messages.Speed | None = None


class Rematch(TableCommand):
    """Everybody who asks gets the same new table, which takes this one's tokens."""

    answer = messages.TableId


class DeleteTable(TableCommand):
    answer = None


# The waiting room


class TakeSeat(SeatCommand, SeatChoices):
    answer = messages.SeatToken
    id: SecretId = None


class ChangeSeat(SeatCommand, SeatChoices):
    """What is left out stays as it is."""


class VacateSeat(SeatCommand):
    """Open the seat, or give it to a bot."""

    bot: str | None = None


class Resize(TableCommand):
    seats: int


class PlanStart(TableCommand):
    """Choose the bot that will take each open seat, and who will start. What is left out stays as it is."""

    bot: str | None = None
    first: int | None = None


class Start(PlanStart):
    """Start play, as planned but for what is given here."""


# Play


class Act(TableCommand):
    revision: int
    action: str


class Undo(TableCommand):
    revision: int


class StopGame(TableCommand):
    how: Literal["resigned", "abandoned", "stopped"]


class SetSpeed(TableCommand):
    speed: messages.Speed


class Skip(TableCommand):
    """Let the bots play without pauses until a person is to act."""

    answer = None


class Hold(TableCommand):
    """Keep the bots waiting while this screen stages a moment. It replaces the sender's last hold, so 0 ends that."""

    answer = None
    seconds: float = Field(ge=0, le=LONGEST_HOLD)


class SetCoach(TableCommand):
    on: bool


class AskHint(TableCommand):
    """It is counted, and a rival sees it too."""

    answer = messages.TableHint
    revision: int


# The people at a table


class Chat(TableCommand):
    answer = None
    text: Annotated[str, AfterValidator(lambda text: plain_text(text, "a line of chat", MAX_CHAT_LENGTH))]


class Point(TableCommand):
    answer = None
    subject: str = Field(max_length=30, pattern=r"^[a-z]+(:[0-9]{1,2}){0,2}$")


class CallTeam(TableCommand):
    """Ask something of the team, which its bots heed. Null withdraws the seat's call."""

    answer = None
    call: str | None = Field(max_length=30)


class ShareSeat(SeatCommand):
    """Make one more token for a seat, for another device."""

    answer = messages.SeatToken


class ClaimSeat(SeatCommand):
    """Revoke all of a seat's tokens but the caller's."""

    answer = None


class MoveSeat(SeatCommand):
    """Swap all of a seat's tokens for a new one. The caller's goes too, so a link that carries it works once."""

    answer = messages.SeatToken
    id: SecretId = None


class BorrowSeat(SeatCommand):
    """Give the host a token for an absent player's seat, and suspend the player's own."""

    answer = messages.SeatToken


class ReturnSeat(SeatCommand):
    """End a borrowing, with the borrower's token or a suspended one."""

    answer = None


class LendSeat(SeatCommand):
    """Let a bot play the seat until it is reclaimed."""


class ReclaimSeat(SeatCommand):
    pass


class ReissueTokens(TableCommand):
    """Make new tokens for the host and every seat. The old ones keep working."""

    answer = messages.Tokens


# Queries about a table


class GetTable(TableRequest):
    pass


class WhyNot(TableRequest):
    """Why an action is not legal now. The text is None if it is."""

    answer = messages.Reason
    action: str


class GetHistory(TableRequest):
    answer = messages.History


class GetRecord(TableRequest):
    answer = Record


class GetChance(TableRequest):
    """The chance that seat 0 wins."""

    answer = messages.WinChance


class GetReview(TableRequest):
    answer = Review | messages.Solving


# What a subscriber sends


class Hello(Strict):
    type: Literal["hello"]
    tokens: list[str | None] = Field(default_factory=list)
    board: bool = False  # whether this screen shows the board to the whole room


class Ping(Strict):
    type: Literal["ping"]
