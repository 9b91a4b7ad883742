"""A table as JSON: where it stands, what just happened, and its whole history."""

from collections import deque
from typing import Any, Final

import orjson

from krampus.coach.dice import DiceCount
from krampus.core.game import Json, Story
from krampus.core.record import retell
from krampus.core.telling import changes, event_type, verdict
from krampus.server.table import Change, Table, undo_obstacle
from krampus.text import phrase, say

LOG_LINES: Final = 3000


def encode(message: object) -> bytes:
    """As JSON, by orjson for speed. Named tuples become lists, as they do with the standard library."""
    return orjson.dumps(message, default=list, option=orjson.OPT_NON_STR_KEYS)


def summary(table: Table) -> Json:
    """Enough to list a table without replaying it. It is stored, so it holds no wording."""
    outcome = table.outcome
    return {
        "round": table.game.round_number(table.state),
        "to_act": table.to_act,
        "outcome": outcome and outcome._asdict(),
    }


def _ending(table: Table) -> Json | None:
    if not (outcome := table.outcome):
        return None
    text = verdict(table.presenter, table.state, outcome, table.stop)
    return outcome._asdict() | {"text": text, "label": say(text, table.names)}


def snapshot(table: Table, solving: bool = False) -> Json:
    game, presenter, state, names = table.game, table.presenter, table.state, table.names
    playing = (to_act := table.to_act) is not None
    offers = [presenter.offer(state, action) for action in game.legal_actions(state) if playing]
    obstacle = undo_obstacle(table)
    return {
        "id": table.id,
        "game": game.name,
        "options": table.edition.options,
        "seats": [
            vars(seat) | {"open": at in table.open_seats, "lent": at in table.lent}
            for at, seat in enumerate(table.seats)
        ],
        "started": table.started,
        "rematch": table.rematch,
        "coach": table.coach,
        "hints": [table.hints.get(seat, 0) for seat in range(len(names))],
        "solving": solving,
        "speed": table.speed,
        "revision": table.revision,
        "round": game.round_number(state),
        "to_act": to_act,
        "outcome": None if playing else _ending(table),
        "legal": [offer | {"label": say(offer["text"], names)} for offer in offers],
        "prompt": presenter.prompt(state) if playing else None,
        "undo": {"why": phrase(obstacle)} if obstacle else {"seat": table.slips[-1].seat},
        "can_stop": playing and game.foregone_outcome(state) is not None,
        "view": presenter.view(state),
    }


def happenings(before: Table, change: Change, pace: float) -> list[Json]:
    """Each event with its words, its change to the view, and the milliseconds to spend on it."""
    if not change.story:
        return []
    presenter, events, seen = before.presenter, [], before.state
    view = presenter.view(seen)
    for event, state in change.story:
        fields, beat, personal_beat = before.edition.told(event)
        if personal_beat and before.bot_at(fields["seat"]) is None:
            beat = personal_beat
        changed = []
        if state != seen:
            earlier, view, seen = view, presenter.view(state), state
            changed = changes(earlier, view)
        events.append(fields | {"beat": round(beat * pace), "changes": changed})
    return events


def history(table: Table, steps: list[str]) -> Json:
    """The log's last lines, and each player's dice against expectation."""
    lines: deque[Any] = deque(maxlen=LOG_LINES)
    dice = DiceCount(table.presenter)
    story: Story[Any] = []
    for _ in retell(table.game, steps, story):
        for event, _ in story:
            lines.append(event)
            dice.add(event)
        story.clear()
    return {
        "revision": table.revision,
        "log": [{"type": event_type(event), "text": table.presenter.tell(event).text} for event in lines],
        "luck": dice.rows(),
    }
