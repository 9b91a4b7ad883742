"""A table as an immutable value."""

from collections.abc import Mapping
from typing import Any, Final, NamedTuple

from krampus.core.game import AnyGame, Event, Outcome, Presenter
from krampus.core.record import Seat, Stop, final_outcome
from krampus.core.teamwork import Teamwork
from krampus.tables.loaded_game import LoadedGame
from krampus.tables.messages import ChatLine, Speed
from krampus.text import distinct

STAND_IN: Final = "steady"  # the bot that plays a lent seat


class UndoPoint(NamedTuple):
    """Where the game stood before an action of a person's seat."""

    seat: int
    steps: int
    state: Any


class Table(NamedTuple):
    id: str
    loaded: LoadedGame
    seats: tuple[Seat, ...]
    state: Any
    speed: Speed = "instant"
    open_seats: tuple[int, ...] = ()  # play waits for these
    held: bool = False  # and for the host to start it
    fill: str = STAND_IN  # the bot that takes each open seat then
    lent: tuple[int, ...] = ()
    roles: Mapping[str, int] = {}  # by token digest
    suspended: Mapping[str, int] = {}  # likewise, the tokens of seats that the host has borrowed
    receipts: tuple[str, ...] = ()  # of the last commands that had ids
    chat: tuple[ChatLine, ...] = ()
    rematch: str | None = None
    coach: bool = True
    hints: Mapping[int, int] = {}  # how many each seat has had
    hinted_at: int = 0  # the revision of the last
    revision: int = 0
    steps: int = 0  # how many; the steps themselves are in the store
    stop: Stop | None = None
    undo_points: tuple[UndoPoint, ...] = ()  # since the last chance result

    @property
    def game(self) -> AnyGame:
        return self.loaded.game

    @property
    def presenter(self) -> Presenter[Any]:
        return self.loaded.presenter

    @property
    def names(self) -> list[str]:
        return distinct([seat.name for seat in self.seats])

    @property
    def people(self) -> list[int]:
        """The seats that persons hold, lent or not."""
        return [at for at, seat in enumerate(self.seats) if seat.bot is None and at not in self.open_seats]

    @property
    def started(self) -> bool:
        return not (self.held or self.open_seats)

    @property
    def outcome(self) -> Outcome | None:
        return final_outcome(self.game, self.state, self.stop)

    @property
    def to_act(self) -> int | None:
        actor = self.game.to_act(self.state)
        return actor if actor >= 0 and self.started and not self.stop else None

    def bot_at(self, seat: int) -> str | None:
        return STAND_IN if seat in self.lent else self.seats[seat].bot

    @property
    def bot_to_act(self) -> str | None:
        return None if (seat := self.to_act) is None else self.bot_at(seat)

    @property
    def bots_alone(self) -> bool:
        return all(map(self.bot_at, range(len(self.seats))))

    @property
    def teamwork(self) -> Teamwork[Any] | None:
        """The game's, while a person is playing it."""
        return None if self.to_act is None or self.bots_alone else self.loaded.teamwork

    def revised(self, **fields: Any) -> "Table":
        """Change it in a way that makes a move chosen earlier stale."""
        return self._replace(revision=self.revision + 1, **fields)


class Transition(NamedTuple):
    """What a table becomes, the steps to add after its others, and each event with the state just after it."""

    table: Table
    steps: tuple[str, ...] = ()
    story: tuple[tuple[Event, Any], ...] = ()
