"""Playing at a table: actions, rolls, undo and stopping early. Nothing here stores, waits or sends."""

from collections.abc import Callable
from typing import Any, Final

from krampus.catalog import GameSpec, game_of
from krampus.core.chance import Chance
from krampus.core.errors import IllegalStepError, quoted
from krampus.core.game import CHANCE, Story
from krampus.core.record import Record, Stop, final_outcome, replay, retell
from krampus.tables.loaded_game import load_game
from krampus.tables.refusals import RefusalError
from krampus.tables.table import Table, Transition, UndoPoint
from krampus.text import Phrase, phrase, who

MAX_STEPS: Final = 1_000_000  # any more, and the record could be too large to read back


def table_of(record: Record) -> Table:
    """Make a table that stands where a record ends, checking each step. It has no id yet."""
    loaded = load_game(GameSpec.of(game_of(record)))
    table = Table("", loaded, tuple(record.seats), loaded.game.initial_state())
    if record.stop:
        replay(table.game, record)  # the steps are checked below in any case, but a stop is not
    for state in retell(table.game, record.steps):
        table = _stepped(table, state)
    return table._replace(stop=record.stop)


def _stepped(table: Table, state: Any) -> Table:
    """Count a step that has led to `state`, and note whether it can be undone."""
    actor, points = table.game.to_act(table.state), table.undo_points
    if actor == CHANCE:
        points = ()
    elif table.seats[actor].bot is None:  # a stand-in's too, as the steps do not say when a seat was lent
        points += (UndoPoint(actor, table.steps, table.state),)
    return table._replace(state=state, steps=table.steps + 1, undo_points=points)


def take_step(so_far: Transition, step: str) -> Transition:
    """Add a step that is known to be legal."""
    table = so_far.table
    story: Story[Any] = []
    state = table.game.advance(table.state, step, story)
    return Transition(_stepped(table, state), (*so_far.steps, step), (*so_far.story, *story))


def roll_on(so_far: Transition, roll: Callable[[Chance], str]) -> Transition:
    """Add every roll and draw that is due, so that a table never waits on chance."""
    while (table := so_far.table).started and not table.stop and table.game.to_act(table.state) == CHANCE:
        so_far = take_step(so_far, roll(table.game.chance(table.state)))
    return so_far


def _seat_to_act(table: Table) -> int:
    if (seat := table.to_act) is None:
        raise RefusalError(422, "refused.over" if table.started or table.stop else "refused.waiting")
    return seat


def _check_legal(table: Table, action: str) -> None:
    if action not in table.loaded.action_ids:
        raise RefusalError(422, phrase("refused.unknown_action", action=quoted(action)))
    if action not in table.game.legal_actions(table.state):
        raise RefusalError(422, table.presenter.why_not(table.state, action), table.names)


def why_not(table: Table, action: str) -> Phrase | None:
    try:
        _seat_to_act(table)
        _check_legal(table, action)
    except RefusalError as refusal:
        return refusal.text
    return None


def _check_revision(table: Table, revision: int) -> None:
    if revision != table.revision:
        raise RefusalError(409, "refused.stale")


def check_turn(table: Table, seat: int, revision: int, by_bot: bool = False) -> None:
    _check_revision(table, revision)
    if seat != (actor := _seat_to_act(table)):
        raise RefusalError(403, phrase("refused.not_your_turn", who=who(actor)), table.names)
    if by_bot != bool(table.bot_at(seat)):  # lent, or taken back, since the action was chosen
        raise RefusalError(409, "refused.lent")


def act(table: Table, seat: int, revision: int, action: str, by_bot: bool = False) -> Transition:
    check_turn(table, seat, revision, by_bot)
    _check_legal(table, action)
    if table.steps >= MAX_STEPS:
        raise RefusalError(422, "refused.too_long")
    return take_step(Transition(table.revised()), action)


def undo_obstacle(table: Table) -> str | None:
    """The key of the reason why nothing can be taken back."""
    if table.to_act is None:
        return "undo.not_playing"
    if table.undo_points:
        return "refused.lent" if table.undo_points[-1].seat in table.lent else None
    return "undo.chance" if table.steps else "undo.nothing"


def undo(table: Table, seat: int, revision: int) -> Table:
    """Take back a person's last action, with any that bots have made since. Never a roll or a draw."""
    _check_revision(table, revision)
    if obstacle := undo_obstacle(table):
        raise RefusalError(422, obstacle)
    *earlier, point = table.undo_points
    if point.seat != seat:
        raise RefusalError(403, phrase("undo.not_yours", who=who(point.seat)), table.names)
    return table.revised(state=point.state, steps=point.steps, undo_points=tuple(earlier))


def stop(table: Table, how: Stop) -> Table:
    if table.outcome:
        raise RefusalError(422, "refused.over")
    try:
        final_outcome(table.game, table.state, how)
    except IllegalStepError as problem:
        raise RefusalError(422, phrase("refused.stop", why=str(problem))) from None
    return table.revised(stop=how)


def check_over(table: Table) -> None:
    if not table.outcome:
        raise RefusalError(422, "refused.in_play")
