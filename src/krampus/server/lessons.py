"""A guided game as the messages that a table would send, one for each of the learner's decisions."""

from functools import cache

from krampus.catalog import GAMES, game_of
from krampus.core.errors import OptionError, no_such
from krampus.core.game import Json
from krampus.core.record import replay
from krampus.server.editions import edition_of
from krampus.server.snapshots import happenings, snapshot
from krampus.server.table import Table, proceed
from krampus.text import phrase


@cache
def lesson_messages(name: str) -> list[Json]:
    if name not in GAMES or not (lesson := GAMES[name].lesson):
        raise OptionError(no_such("game", name, [game for game, entry in GAMES.items() if entry.lesson]))
    record, notes = lesson()
    game = game_of(record)
    replay(game, record)  # the script must be legal by the real rules
    table = Table("", edition_of(game), tuple(record.seats), game.initial_state(), "normal", coach=False)
    script = iter(record.steps)
    messages: list[Json] = []
    events: list[Json] = []
    while True:
        upcoming = record.steps[table.steps : table.steps + 2]
        if not upcoming:
            table = table._replace(stop=record.stop)
        if table.bot_to_act is None:
            message = snapshot(table)
            note = phrase(notes[max(at for at in notes if at <= table.steps)])
            only = _only(message["legal"], upcoming)
            messages.append(message | {"revision": len(messages) + 1, "legal": only, "note": note, "events": events})
            events = []
        if not upcoming:
            break
        change = proceed(table, next(script), lambda _: next(script))
        events += happenings(table, change, 1.0)
        table = change.table
    # First the board before anybody has moved, with a word of welcome and one button.
    opening = snapshot(Table("", table.edition, table.seats, game.initial_state(), coach=False)) | {
        "revision": 0,
        "to_act": next(at for at, seat in enumerate(record.seats) if seat.bot is None),
        "legal": [{"id": "begin", "kind": "begin", "text": phrase("lesson.begin")}],
        "note": phrase(f"lesson.{name}.welcome"),
        "events": [],
        "components": table.edition.components,
    }
    return [opening, *messages]


def _only(offers: list[Json], upcoming: list[str]) -> list[Json]:
    """The scripted offer alone, and of what it leads to, the scripted step."""
    chosen = [
        {key: part for key, part in offer.items() if key != "warning"}
        for offer in offers
        if offer["id"] in upcoming[:1]
    ]
    return [offer | {"then": _only(offer["then"], upcoming[1:])} if "then" in offer else offer for offer in chosen]
