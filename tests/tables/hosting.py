"""The table service in memory, on ports that a test controls. Every answer is checked against its declared type."""

import asyncio
import json
import pickle
from collections import defaultdict
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest
from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from krampus.core.errors import KrampusError
from krampus.tables import messages
from krampus.tables import requests as r
from krampus.tables.limits import Limits
from krampus.tables.ports import Clock, Ports, Stored
from krampus.tables.refusals import RefusalError
from krampus.tables.service import TableService
from krampus.tables.tokens import Caller
from tests.dice import SeededDice

SAMPLES = Path(__file__).parents[1] / "samples"
PEOPLE = ({"name": "Ann"}, {"name": "Bob"})
WITH_A_BOT = ({"name": "Ann"}, {"bot": "steady"})
DEAL = [7, 9, 10, 11, 12, 14]
OWNER = Caller(is_owner=True)

_adapter = cache(TypeAdapter)


class StillClock(Clock):
    """It stands still until it is moved."""

    def __init__(self):
        self.now, self.alarms = 1000.0, {}

    def monotonic(self):
        return self.now

    def time(self):
        self.now += 1e-6  # so that saves have an order
        return self.now

    async def wait(self, event, seconds):
        self.alarms[event] = self.now + seconds
        try:
            await event.wait()
        finally:
            del self.alarms[event]


class Gate:
    """Work passes it at once, unless it has been shut. Then each piece waits to be let through."""

    def __init__(self):
        self.is_shut, self.arrived, self.passes = False, 0, asyncio.Semaphore(0)

    async def pass_through(self):
        self.arrived += 1
        if self.is_shut:
            await self.passes.acquire()


class MemoryStore:
    def __init__(self):
        self.rows, self.runs, self.gate, self.is_full = {}, {}, Gate(), False

    @property
    def count(self):
        return len(self.rows)

    async def save(self, row, run, is_new):
        await self.gate.pass_through()
        if self.is_full:
            raise RefusalError(503, {"key": "refused.storage", "args": {"why": "disk full"}})
        assert is_new != (row.id in self.rows)
        self.rows[row.id] = row if is_new else row._replace(pack=self.rows[row.id].pack)
        self.runs[row.id] = [*(old for old in self.runs.get(row.id, ()) if old.start < run.start), run]

    async def load(self, table_id):
        return Stored(self.rows[table_id], self.runs[table_id]) if table_id in self.rows else None

    async def recent(self, ids, skip, count):
        rows = [row for row in self.rows.values() if ids is None or row.id in ids]
        return sorted(rows, key=lambda row: -row.updated)[skip : skip + count]

    async def delete(self, table_id):
        self.rows.pop(table_id, None)


class InlineRunner:
    """It pickles all that a runner with processes would. `instead` holds what to do in place of a kind of work."""

    def __init__(self):
        self.gates, self.instead = defaultdict(Gate), {}

    async def run(self, work, job, *args):
        await self.gates[work].pass_through()
        job, args = pickle.loads(pickle.dumps((job, args)))
        return pickle.loads(pickle.dumps(self.instead.get(work, job)(*args)))


def as_declared(kind, value):
    """The value as JSON data, once it is known to fit the type."""
    text = to_json(value)
    _adapter(kind).validate_json(text, strict=True)
    return json.loads(text)


class Host:
    """Each call returns once everything that it set off has come to rest, such as bots that need not wait."""

    def __init__(self):
        self.loop = asyncio.new_event_loop()
        self.store, self.runner, self.dice, self.clock = MemoryStore(), InlineRunner(), SeededDice(), StillClock()
        self.service = None
        self.restart()

    def restart(self, **limits):
        if self.service:
            self.run(self.service.registry.close())
        self.service = TableService(Ports(self.store, self.runner, self.dice, self.clock, None), Limits(**limits))

    def close(self):
        self.run(self.service.registry.close())
        self.loop.close()

    def start(self, work):
        task = self.loop.create_task(work)
        self.loop.run_until_complete(self._settle())
        return task

    def run(self, work):
        return self.start(work).result()

    async def _settle(self):
        before = None
        while before != (before := [gate.arrived for gate in (self.store.gate, *self.runner.gates.values())]):
            for _ in range(20):
                await asyncio.sleep(0)

    def let_through(self, gate):
        gate.passes.release()
        self.loop.run_until_complete(self._settle())

    def wait(self, seconds):
        self.clock.now += seconds
        for event, due in self.clock.alarms.items():
            if due <= self.clock.now:
                event.set()
        self.loop.run_until_complete(self._settle())

    async def asking(self, kind, token=None, **fields):
        caller = token if isinstance(token, Caller) else Caller(token or "")
        return as_declared(kind.answer, await self.service.dispatch(caller, kind(**fields)))

    def ask(self, kind, token=None, **fields):
        return self.run(self.asking(kind, token, **fields))

    def new_table(self, game="mall", seats=PEOPLE, speed="instant", wait=False, coach=True, **options):
        fields = {"seats": list(seats), "speed": speed, "wait": wait, "coach": coach, "options": options}
        return Table(self, self.ask(r.NewTable, game=game, **fields))

    def open_record(self, record, speed="instant", **changes):
        """A record's fields, or the name of a sample."""
        record = sample(record) if isinstance(record, str) else record
        return Table(self, self.ask(r.OpenRecord, file=json.dumps(record | changes).encode(), speed=speed))


def sample(name):
    return json.loads((SAMPLES / name).read_bytes())


def status_of(call, /, *args, **fields):
    """200, or the status of the refusal."""
    try:
        call(*args, **fields)
    except RefusalError as refusal:
        return refusal.status
    except (KrampusError, ValidationError):
        return 422
    return 200


@contextmanager
def refused(status, words=""):
    with pytest.raises((RefusalError, KrampusError, ValidationError)) as caught:
        yield
    assert getattr(caught.value, "status", 422) == status and words in str(caught.value), caught.value


class Screen:
    def __init__(self, subscription):
        self.subscriber, self.send = subscription

    def unread(self, kind="any"):
        """Take all that has arrived, and give that of one type. An update's type is None."""
        queue = self.subscriber.messages
        arrived = [as_declared(messages.Message, queue.get_nowait()) for _ in range(queue.qsize())]
        return arrived if kind == "any" else [message for message in arrived if message.pop("type", None) == kind]


class Table:
    def __init__(self, host, keys):
        self.host, self.id, self.host_token, self.tokens = host, keys["id"], keys["host_token"], keys["tokens"]

    def ask(self, kind, token=None, **fields):
        return self.host.ask(kind, token, table=self.id, **fields)

    def start(self, kind, token=None, **fields):
        """Send a request without waiting for its answer."""
        return self.host.start(self.host.asking(kind, token, table=self.id, **fields))

    def status(self, kind, token=None, **fields):
        return status_of(self.ask, kind, token, **fields)

    def get(self):
        return self.ask(r.GetTable)

    def record(self):
        return self.ask(r.GetRecord)

    def everything(self):
        return self.get(), self.record()

    def act(self, *actions):
        """Each for whoever is to act. Gives the last answer, which comes before any bot's reply."""
        for action in actions:
            now = self.get()
            answer = self.ask(r.Act, self.tokens[now["to_act"]], revision=now["revision"], action=action)
        return answer

    def undo(self, seat):
        return self.ask(r.Undo, self.tokens[seat], revision=self.get()["revision"])

    def abandon(self):
        return self.ask(r.StopGame, self.host_token, how="abandoned")

    def sit(self, seat, **choices):
        self.tokens += [None] * (seat + 1 - len(self.tokens))
        self.tokens[seat] = self.ask(r.TakeSeat, seat=seat, **choices)["token"]

    @contextmanager
    def watch(self):
        subscribing = self.host.service.subscribe(Caller(), self.id)
        screen = Screen(self.host.run(subscribing.__aenter__()))
        try:
            yield screen
        finally:
            self.host.run(subscribing.__aexit__(None, None, None))

    @contextmanager
    def attend(self, *tokens):
        """Watch as a page does, which says who is at it."""
        with self.watch() as screen:
            screen.send(r.Hello(type="hello", tokens=list(tokens)))
            (screen.welcome,) = screen.unread("welcome")
            yield screen
