"""Showing a page one chosen step of a game, whatever the server's dice."""

from itertools import pairwise
from typing import NamedTuple

from pydantic_core import to_json

from krampus.catalog import make_bot, make_game
from krampus.core.game import CHANCE
from krampus.core.playout import play_out
from krampus.core.record import Seat, make_record
from krampus.core.telling import event_type
from krampus.tables import play, snapshots
from krampus.tables.table import Transition
from tests.browser.scenes import NAMES


class Told(NamedTuple):
    """What happens between two decisions."""

    events: list
    types: str  # of the events, joined by spaces
    heaviest_wound: int


def _told(before, story):
    events, states = [event for event, _ in story], [before, *(state for _, state in story)]
    wounds = [
        old.hp - new.hp
        for one, other in pairwise(states)
        for old, new in zip(one.shoppers, other.shoppers, strict=True)
    ]
    return Told(events, " ".join(map(event_type, events)), max(wounds, default=0))


def find_moment(options, wanted):
    """The record up to a decision, and the steps from there to the next, whose `Told` is wanted."""
    game = make_game("mall", options)
    seats = [Seat(name=NAMES[seat], piece=game.pieces[seat]) for seat in range(game.seats)]
    for number in range(300):
        steps = play_out(game, [make_bot(game, "steady")] * game.seats, 5, number).steps
        before, state, start, story = None, game.initial_state(), 0, []
        for at, step in enumerate(steps, 1):
            state = game.advance(state, step, story)
            if game.to_act(state) != CHANCE:
                if before and not state.ending and wanted(_told(before, story)):
                    return make_record(game, seats, steps[:start]), steps[start:at]
                before, start, story = state, at, []
    raise LookupError("no game reached that moment")


class Stage:
    """A visitor's page, to which the test sends updates as the server would."""

    def __init__(self, visitor):
        self.visitor, self.socket = visitor, None
        visitor.page.route_web_socket("**", self._connect)

    def _connect(self, socket):
        socket.connect_to_server()
        self.socket = socket

    def set(self, record):
        return self.visitor.sit_at(record, "normal")

    def perform(self, record, steps, beat=20):
        """Send the steps that follow the record, and wait until they have played out."""
        now = self.visitor.table()
        before = play.table_of(record)._replace(id=now["id"], revision=now["revision"] + 1)
        transition = Transition(before)
        for step in steps:
            transition = play.take_step(transition, step)
        events = [event | {"beat": beat} for event in snapshots.paced_events(before, transition, 1)]
        self.socket.send(to_json(snapshots.update(snapshots.snapshot(transition.table), events)).decode())
        self.visitor.settle(now["revision"])
