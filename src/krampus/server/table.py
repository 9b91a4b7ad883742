"""A table as a value, and the commands of play that lead from one to the next. Nothing here stores, waits or sends."""

from collections.abc import Callable, Iterable, Mapping
from secrets import choice
from typing import Any, Final, Literal, NamedTuple, TypeAlias

from krampus.catalog import game_of
from krampus.core.chance import Chance
from krampus.core.errors import IllegalStepError, quoted
from krampus.core.game import CHANCE, AnyGame, Outcome, Presenter, Story
from krampus.core.record import Record, Seat, Stop, final_outcome, replay, retell
from krampus.server.editions import Edition, edition_of
from krampus.server.keys import new_secret
from krampus.server.refusals import RefusalError
from krampus.text import phrase, who

Speed: TypeAlias = Literal["slow", "normal", "fast", "instant"]
PACE: Final[dict[Speed, float]] = {"slow": 1.6, "normal": 1.0, "fast": 0.45, "instant": 0.0}
MAX_STEPS: Final = 1_000_000  # any more, and the record could be too large to read back
STAND_IN: Final = "steady"  # the bot that plays a lent seat


class Slip(NamedTuple):
    """An action of a person's seat that can still be taken back, and where the game was before it."""

    seat: int
    steps: int
    state: Any


class Remark(NamedTuple):
    """A line of chat. The host has no seat."""

    number: int
    seat: int | None
    text: str
    at: float


class Table(NamedTuple):
    id: str
    edition: Edition
    seats: tuple[Seat, ...]
    state: Any
    speed: Speed = "instant"
    open_seats: tuple[int, ...] = ()  # play waits for these
    held: bool = False  # and for the host to start it
    lent: tuple[int, ...] = ()
    roles: Mapping[str, int] = {}  # by token digest
    chat: tuple[Remark, ...] = ()
    rematch: str | None = None
    coach: bool = True
    hints: Mapping[int, int] = {}  # how many each seat has had
    hinted_at: int = 0  # the revision of the last
    revision: int = 0
    steps: int = 0  # how many; the steps themselves are in the database
    stop: Stop | None = None
    slips: tuple[Slip, ...] = ()  # since the last chance result

    @property
    def game(self) -> AnyGame:
        return self.edition.game

    @property
    def presenter(self) -> Presenter[Any]:
        return self.edition.presenter

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def people(self) -> list[int]:
        """The seats that persons hold, lent or not."""
        return [at for at, seat in enumerate(self.seats) if seat.bot is None and at not in self.open_seats]

    @property
    def started(self) -> bool:
        return not (self.held or self.open_seats)

    @property
    def outcome(self) -> Outcome | None:
        return final_outcome(self.edition.game, self.state, self.stop)

    @property
    def to_act(self) -> int | None:
        actor = self.edition.game.to_act(self.state)
        return None if actor < 0 or self.stop or self.held or self.open_seats else actor

    def bot_at(self, seat: int) -> str | None:
        return STAND_IN if seat in self.lent else self.seats[seat].bot

    @property
    def bot_to_act(self) -> str | None:
        return None if (seat := self.to_act) is None else self.bot_at(seat)

    @property
    def bots_alone(self) -> bool:
        return all(map(self.bot_at, range(len(self.seats))))


class Change(NamedTuple):
    """What a table becomes, with the steps to add after its others, and what happened."""

    table: Table
    steps: tuple[str, ...] = ()
    story: tuple[Any, ...] = ()


def new_table(edition: Edition, seats: Iterable[Seat], speed: Speed) -> Table:
    return Table(new_secret(), edition, tuple(seats), edition.game.initial_state(), speed)


def table_of(record: Record, speed: Speed) -> Table:
    """A new table that stands where a record ends, with each step checked."""
    table = new_table(edition_of(game_of(record)), record.seats, speed)
    if record.stop:
        replay(table.game, record)  # the steps are checked below in any case, but a stop is not
    for state in retell(table.game, record.steps):
        table = _stepped(table, state)
    return table._replace(stop=record.stop)


def _true_dice(chance: Chance) -> str:
    return choice(chance.urn)


def _stepped(table: Table, state: Any) -> Table:
    """Keep count of a step that has led to `state`."""
    actor, slips = table.game.to_act(table.state), table.slips
    if actor == CHANCE:
        slips = ()
    elif table.seats[actor].bot is None:  # a stand-in's too, as the steps do not say when a seat was lent
        slips += (Slip(actor, table.steps, table.state),)
    return table._replace(state=state, steps=table.steps + 1, slips=slips)


def proceed(table: Table, action: str | None = None, dice: Callable[[Chance], str] = _true_dice) -> Change:
    """Take a legal action, if one is given, and roll whatever follows, so that a table never waits on chance."""
    game, steps, playing = table.game, [], table.started and not table.stop
    story: Story[Any] = []
    while action is not None or (playing and game.to_act(table.state) == CHANCE):
        steps.append(dice(game.chance(table.state)) if action is None else action)
        table, action = _stepped(table, game.advance(table.state, steps[-1], story)), None
    return Change(table._replace(revision=table.revision + 1), tuple(steps), tuple(story))


def check_in_play(table: Table) -> int:
    """The seat to act, if there is one."""
    if (seat := table.to_act) is None:
        raise RefusalError(422, "refused.over" if table.started or table.stop else "refused.waiting")
    return seat


def check_legal(table: Table, action: str) -> None:
    if action not in table.edition.action_ids:
        raise RefusalError(422, phrase("refused.unknown_action", action=quoted(action)))
    if action not in table.game.legal_actions(table.state):
        raise RefusalError(422, table.presenter.why_not(table.state, action), table.names)


def _check_revision(table: Table, revision: int) -> None:
    if revision != table.revision:
        raise RefusalError(409, "refused.stale")


def check_turn(table: Table, seat: int, revision: int, by_bot: bool = False) -> None:
    _check_revision(table, revision)
    if seat != (actor := check_in_play(table)):
        raise RefusalError(403, phrase("refused.not_your_turn", who=who(actor)), table.names)
    if by_bot != bool(table.bot_at(seat)):  # lent, or taken back, since the action was chosen
        raise RefusalError(409, "refused.lent")


def act(table: Table, seat: int, revision: int, action: str, by_bot: bool = False) -> Change:
    check_turn(table, seat, revision, by_bot)
    check_legal(table, action)
    if table.steps >= MAX_STEPS:
        raise RefusalError(422, "refused.too_long")
    return proceed(table, action)


def undo_obstacle(table: Table) -> str | None:
    """The key of the reason why nothing can be taken back."""
    if table.to_act is None:
        return "undo.not_playing"
    if table.slips:
        return "refused.lent" if table.slips[-1].seat in table.lent else None
    return "undo.chance" if table.steps else "undo.nothing"


def undo(table: Table, seat: int, revision: int) -> Change:
    """Take back a person's last action, with any that bots have made since. Never a roll or a draw."""
    _check_revision(table, revision)
    if obstacle := undo_obstacle(table):
        raise RefusalError(422, obstacle)
    *earlier, slip = table.slips
    if slip.seat != seat:
        raise RefusalError(403, phrase("undo.not_yours", who=who(slip.seat)), table.names)
    return Change(table._replace(state=slip.state, steps=slip.steps, slips=tuple(earlier), revision=revision + 1))


def stop(table: Table, how: Stop) -> Change:
    if table.outcome:
        raise RefusalError(422, "refused.over")
    try:
        final_outcome(table.game, table.state, how)
    except IllegalStepError as problem:
        raise RefusalError(422, phrase("refused.stop", why=str(problem))) from None
    return Change(table._replace(stop=how, revision=table.revision + 1))
