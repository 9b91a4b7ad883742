"""What a table asks of a game whose players are a team: what its bots have to say, and how they heed a person's call.

None of it is a step of the game, and none of it is stored.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple, NotRequired, Protocol, TypeVar

from typing_extensions import TypedDict

from krampus.core.game import Bot, Event
from krampus.text import Phrase

_SeenT = TypeVar("_SeenT", contravariant=True)


class Call(NamedTuple):
    """What a person has asked of the team. The game gives `until` and `place` their meaning."""

    name: str
    seat: int
    until: int
    place: int


class Team(NamedTuple):
    """What a table knows of its players, and the state does not."""

    bots: tuple[str | None, ...]  # by seat; None for a person
    calls: tuple[Call, ...] = ()
    plans: Mapping[int, Any] = {}  # by seat: what each slow bot meant to do when it last moved


class TalkLine(TypedDict):
    seats: list[int]  # who say it, or whom it is about
    text: Phrase
    urgent: bool  # it asks something of a person, or answers one
    to: NotRequired[int]  # the only seat that it concerns


class Heading(TypedDict):
    seat: int
    place: int
    sure: bool


class CallView(TypedDict):
    name: str
    seat: int
    rounds: int  # that it may still last


class Talk(TypedDict):
    """All that holds now. A line is repeated for as long as it is true."""

    lines: list[TalkLine]  # the most pressing first
    headings: list[Heading]
    calls: list[CallView]
    can_call: list[list[str]]  # by seat


class Teamwork(Protocol[_SeenT]):
    """Only `plan` may be slow."""

    def needs_plan(self, bot: str, action: str) -> bool:
        """Whether this bot is too slow for `talk` to ask, and has more to say with this action."""

    def plan(self, bot: Bot[Any], state: _SeenT) -> object:
        """What a slow bot means to do with the seat to act, or None. It must pickle."""

    def can_call(self, state: _SeenT, team: Team, seat: int) -> list[str]: ...

    def called(self, state: _SeenT, team: Team, seat: int, name: str) -> Team:
        """The team after one of the calls that `can_call` gives."""

    def moved(self, before: _SeenT, action: str | None, after: _SeenT, team: Team) -> Team:
        """The team after an action and the rolls that followed it, or after an undo."""

    def obey(self, state: _SeenT, team: Team) -> str | None:
        """What a call makes the bot to act do. None leaves the choice to the bot."""

    def talk(self, state: _SeenT, team: Team) -> Talk: ...

    def retell(self, event: Event, state: _SeenT, team: Team) -> Phrase | None:
        """Better words for an event, if they can say why a bot did it. The state is the one just after it."""
