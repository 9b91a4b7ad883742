"""A guided game as the messages that a table would send, one for each of the learner's decisions."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from krampus.catalog import GAMES
from krampus.core.errors import OptionError, no_such
from krampus.core.game import Json
from krampus.tables.messages import Lesson, PacedEvent, Update
from krampus.tables.play import roll_on, table_of, take_step
from krampus.tables.snapshots import paced_events, snapshot, update
from krampus.tables.table import Table, Transition
from krampus.text import phrase


@cache
def lesson_of(name: str) -> Lesson:
    if name not in GAMES or not (lesson := GAMES[name].lesson):
        raise OptionError(no_such("game", name, [game for game, entry in GAMES.items() if entry.lesson]))
    record, notes = lesson()
    loaded = table_of(record).loaded  # the script must be legal by the real rules
    table = Table("", loaded, tuple(record.seats), loaded.game.initial_state(), "normal", coach=False)
    script = iter(record.steps)
    messages = [_welcome(table)]
    events: list[PacedEvent] = []
    while True:
        upcoming = record.steps[table.steps : table.steps + 2]
        if not upcoming:
            table = table._replace(stop=record.stop)
        if table.bot_to_act is None:
            now = snapshot(table._replace(revision=len(messages)))
            note = phrase(notes[max(at for at in notes if at <= table.steps)])
            messages.append(update(now, events, legal=_scripted(now["legal"], upcoming), note=note))
            events = []
        if not upcoming:
            return {"messages": messages}
        transition = roll_on(take_step(Transition(table), next(script)), lambda _: next(script))
        events += paced_events(table, transition, 1.0)
        table = transition.table


def _welcome(table: Table) -> Update:
    """The board before anybody has moved, with one button."""
    begin = {"id": "begin", "kind": "begin", "text": phrase("lesson.begin")}
    note = phrase(f"lesson.{table.game.name}.welcome")
    components = {**table.loaded.components, "pack": None}  # its cards are stacked for the script, and no real pack
    return update(snapshot(table), to_act=table.people[0], legal=[begin], note=note, components=components)


def _scripted(offers: Iterable[Mapping[str, Any]], upcoming: list[str]) -> list[Json]:
    """Keep only the offer that the script takes, without its warning. Likewise in what that offer leads to."""
    kept = [dict(offer) for offer in offers if offer["id"] in upcoming[:1]]
    for offer in kept:
        offer.pop("warning", None)
        offer.pop("attack", None)  # it has a note of its own, so it takes a tap of its own
        if "then" in offer:
            offer["then"] = _scripted(offer["then"], upcoming[1:])
    return kept
