"""A table as messages: where it stands, what just happened, and its whole history."""

from collections import deque
from collections.abc import Container, Iterable, Sequence
from typing import Any, Final, cast

from krampus.catalog import registration
from krampus.coach.dice import DiceCount
from krampus.core.game import Event, Outcome
from krampus.core.record import Seat, story_of
from krampus.core.teamwork import Team
from krampus.core.telling import changes, event_fields, event_type, verdict
from krampus.tables.messages import Ending, History, PacedEvent, Result, SeatView, Snapshot, Update
from krampus.tables.play import undo_obstacle
from krampus.tables.table import Table, Transition
from krampus.text import Phrase, distinct, phrase, say

LOG_LINES: Final = 3000


def result(outcome: Outcome) -> Result:
    return {"winners": list(outcome.winners), "reason": outcome.reason}


def seat_views(seats: Sequence[Seat], open_seats: Container[int], lent: Container[int]) -> list[SeatView]:
    return [
        SeatView(name=seat.name, label=label, piece=seat.piece, bot=seat.bot, open=at in open_seats, lent=at in lent)
        for at, (seat, label) in enumerate(zip(seats, distinct([seat.name for seat in seats]), strict=True))
    ]


def _ending(table: Table) -> Ending | None:
    if not (outcome := table.outcome):
        return None
    text = verdict(table.presenter, table.state, outcome, table.stop)
    return {**result(outcome), "text": text, "label": say(text, table.names)}


def snapshot(table: Table, solving: bool = False) -> Snapshot:
    game, presenter, state, names = table.game, table.presenter, table.state, table.names
    playing = (to_act := table.to_act) is not None
    offers = [presenter.offer(state, action) for action in game.legal_actions(state) if playing]
    obstacle = undo_obstacle(table)
    return {
        "id": table.id,
        "game": game.name,
        "options": table.loaded.options,
        "seats": seat_views(table.seats, table.open_seats, table.lent),
        "started": table.started,
        "rematch": table.rematch,
        "fill": table.fill,
        "coach": table.coach,
        "hints": [table.hints.get(seat, 0) for seat in range(len(names))],
        "solving": solving,
        "speed": table.speed,
        "revision": table.revision,
        "round": game.round_number(state),
        "to_act": to_act,
        "outcome": None if playing else _ending(table),
        "legal": [{**offer, "label": say(offer["text"], names)} for offer in offers],
        "prompt": presenter.prompt(state) if playing else None,
        "undo": {"why": phrase(obstacle)} if obstacle else {"seat": table.undo_points[-1].seat},
        "can_stop": playing and game.foregone_outcome(state) is not None,
        "view": presenter.view(state),
    }


def update(snapshot: Snapshot, events: Iterable[PacedEvent] = (), **more: object) -> Update:
    return cast(Update, {**snapshot, "events": list(events), **more})


def happens_to_person(table: Table, event: Event) -> bool:
    return table.bot_at(event._asdict()["seat"]) is None


def paced_events(before: Table, transition: Transition, pace: float) -> list[PacedEvent]:
    """Each event with its words, its change to the view, and the milliseconds to spend on it."""
    if not transition.story:
        return []
    presenter, events, seen = before.presenter, [], before.state
    view = presenter.view(seen)
    for event, state in transition.story:
        told = before.loaded.tell(event)
        told = told.given(state) if told.given else told
        beat = told.personal_beat if told.personal_beat and happens_to_person(before, event) else told.beat
        fields = event_fields(event) | {"text": told.text, "beat": round(beat * pace), "changes": []}
        if told.success is not None:
            fields["success"] = told.success
        if told.stakes:
            fields["stakes"] = told.stakes
        if state != seen:
            earlier, view, seen = view, presenter.view(state), state
            fields["changes"] = changes(earlier, view)
        events.append(cast(PacedEvent, fields))
    return events


def history(table: Table, steps: list[str]) -> History:
    """The log's last lines, and each player's dice against expectation."""
    lines: deque[tuple[Event, Any]] = deque(maxlen=LOG_LINES)
    dice = DiceCount(table.presenter)
    for event, state in story_of(table.game, steps):
        lines.append((event, state))
        dice.add(event)
    teamwork, team = table.loaded.teamwork, Team(tuple(seat.bot for seat in table.seats))

    def words(event: Event, state: Any) -> Phrase:
        return (teamwork and teamwork.retell(event, state, team)) or table.presenter.tell(event).text

    told: History = {
        "revision": table.revision,
        "log": [{"type": event_type(event), "text": words(event, state)} for event, state in lines],
        "luck": dice.rows(),
    }
    if table.outcome and (awards := registration(table.game.name).awards):
        told["awards"] = awards(table.game, steps)
    return told
