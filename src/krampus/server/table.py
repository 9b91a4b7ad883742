"""A table as a value, and the commands that lead from one to the next. Nothing here stores, waits or sends."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from secrets import choice
from typing import Any, Final, Literal, NamedTuple, TypeAlias

from krampus.core.chance import Chance
from krampus.core.errors import IllegalStepError, quoted
from krampus.core.game import CHANCE, AnyGame, Outcome, Presenter, Story
from krampus.core.record import Seat, Stop, final_outcome, retell
from krampus.server.refusals import RefusalError
from krampus.text import phrase, who

Speed: TypeAlias = Literal["slow", "normal", "fast", "instant"]
PACE: Final[dict[Speed, float]] = {"slow": 1.6, "normal": 1.0, "fast": 0.45, "instant": 0.0}
MAX_STEPS: Final = 1_000_000  # any more, and the record could be too large to read back


class Slip(NamedTuple):
    """A person's action that can still be taken back, and where the game was before it."""

    seat: int
    steps: int
    state: Any


@dataclass(frozen=True, slots=True)
class Table:
    id: str
    game: AnyGame
    presenter: Presenter[Any]
    seats: tuple[Seat, ...]
    state: Any
    speed: Speed = "instant"
    open_seats: tuple[int, ...] = ()  # play waits for these
    revision: int = 0
    steps: int = 0  # how many; the steps themselves are in the database
    stop: Stop | None = None
    slips: tuple[Slip, ...] = ()  # since the last chance result

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def outcome(self) -> Outcome | None:
        return final_outcome(self.game, self.state, self.stop)

    @property
    def to_act(self) -> int | None:
        actor = self.game.to_act(self.state)
        return None if actor < 0 or self.stop or self.open_seats else actor

    @property
    def bot_to_act(self) -> str | None:
        return None if (seat := self.to_act) is None else self.seats[seat].bot


class Change(NamedTuple):
    """A table's next revision, with the steps to add after its others, and what happened."""

    table: Table
    steps: tuple[str, ...] = ()
    story: tuple[Any, ...] = ()


def _true_dice(chance: Chance) -> str:
    return choice(chance.urn)


def _stepped(table: Table, state: Any) -> Table:
    """Keep count of a step that has led to `state`."""
    actor, slips = table.game.to_act(table.state), table.slips
    if actor == CHANCE:
        slips = ()
    elif table.seats[actor].bot is None:
        slips += (Slip(actor, table.steps, table.state),)
    return replace(table, state=state, steps=table.steps + 1, slips=slips)


def resumed(table: Table, steps: list[str]) -> Table:
    """A new table after stored steps, each of them checked."""
    for state in retell(table.game, steps):
        table = _stepped(table, state)
    return table


def proceed(table: Table, action: str | None = None, dice: Callable[[Chance], str] = _true_dice) -> Change:
    """Take a legal action, if one is given, and roll whatever follows, so that a table never waits on chance."""
    game, steps = table.game, []
    story: Story[Any] = []
    while action is not None or (game.to_act(table.state) == CHANCE and not table.open_seats and not table.stop):
        steps.append(dice(game.chance(table.state)) if action is None else action)
        table, action = _stepped(table, game.advance(table.state, steps[-1], story)), None
    return Change(replace(table, revision=table.revision + 1), tuple(steps), tuple(story))


def check_in_play(table: Table) -> int:
    """The seat to act, if there is one."""
    if table.to_act is None:
        raise RefusalError(422, "refused.waiting" if table.open_seats and not table.stop else "refused.over")
    return table.to_act


def check_legal(table: Table, action: str) -> None:
    if action not in table.game.action_ids:
        raise RefusalError(422, phrase("refused.unknown_action", action=quoted(action)))
    if action not in table.game.legal_actions(table.state):
        raise RefusalError(422, table.presenter.why_not(table.state, action), table.names)


def _check_revision(table: Table, revision: int) -> None:
    if revision != table.revision:
        raise RefusalError(409, phrase("refused.stale", revision=table.revision))


def act(table: Table, seat: int, revision: int, action: str) -> Change:
    _check_revision(table, revision)
    if seat != (actor := check_in_play(table)):
        raise RefusalError(403, phrase("refused.not_your_turn", who=who(actor)), table.names)
    check_legal(table, action)
    if table.steps >= MAX_STEPS:
        raise RefusalError(422, "refused.too_long")
    return proceed(table, action)


def undo_obstacle(table: Table) -> str | None:
    """The key of the reason why nothing can be taken back."""
    if table.to_act is None:
        return "undo.not_playing"
    if table.slips:
        return None
    return "undo.chance" if table.steps else "undo.nothing"


def undo(table: Table, seat: int, revision: int) -> Change:
    """Take back a person's last action, with any that bots have made since. Never a roll or a draw."""
    _check_revision(table, revision)
    if obstacle := undo_obstacle(table):
        raise RefusalError(422, obstacle)
    *earlier, slip = table.slips
    if slip.seat != seat:
        raise RefusalError(403, phrase("undo.not_yours", who=who(slip.seat)), table.names)
    return Change(replace(table, state=slip.state, steps=slip.steps, slips=tuple(earlier), revision=revision + 1))


def stop(table: Table, how: Stop) -> Change:
    if table.outcome:
        raise RefusalError(422, "refused.over")
    try:
        final_outcome(table.game, table.state, how)
    except IllegalStepError as problem:
        raise RefusalError(422, phrase("refused.stop", why=str(problem))) from None
    return Change(replace(table, stop=how, revision=table.revision + 1))


def sit(table: Table, number: int, name: str) -> Change:
    """Take an open seat. Play starts when the last one is taken."""
    if number not in table.open_seats or table.stop:
        raise RefusalError(409, "refused.seat_taken")
    seats = tuple(
        seat.model_copy(update={"name": name}) if at == number else seat for at, seat in enumerate(table.seats)
    )
    return proceed(replace(table, seats=seats, open_seats=tuple(at for at in table.open_seats if at != number)))
