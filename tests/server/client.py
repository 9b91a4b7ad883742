"""A table as an API client sees it. It works through the in-process client and against a real server alike."""

import json
import sqlite3
import time
from contextlib import closing, contextmanager

from fastapi.testclient import TestClient

from krampus.server.app import create_app
from krampus.server.host import Host
from krampus.server.lan.network import Network
from krampus.server.limits import ServerLimits
from tests.dice import SeededDice
from tests.tables.hosting import PEOPLE, SAMPLES, StillClock


def client_of(folder, host="127.0.0.1", public=None, **limits):
    """Its `clock` stands still, so bots that pause wait for good, and no test has to race one."""
    served = Host(
        folder, Network(host, 1225, public, folder / "lan"), ServerLimits(**limits), SeededDice(), clock := StillClock()
    )
    client = TestClient(create_app(served), base_url="http://127.0.0.1", client=("127.0.0.1", 1))
    client.host, client.clock = served, clock
    return client


def bearer(token):
    return {} if token is None else {"Authorization": f"Bearer {token}"}


def post(http, path, body=None, token=None):
    """Escaped to ASCII, as a browser sends a lone surrogate."""
    return http.post(path, content=json.dumps(body), headers={"Content-Type": "application/json"} | bearer(token))


def ok(response):
    assert response.status_code == 200, response.text
    return response.json()


def sql(folder, script):
    with closing(sqlite3.connect(folder / "tables.sqlite3")) as db:
        db.executescript(script)


def heard(socket, kind):
    """The next message of this type."""
    while (message := socket.receive_json()).pop("type", None) != kind:
        pass
    return message


def until(condition):
    """Wait for something that must come. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return found


def sit_down(http, game="mall", seats=PEOPLE, speed="instant", **options):
    request = {"game": game, "seats": seats, "speed": speed, "options": options}
    return Table(http, ok(post(http, "/api/tables", request)))


def upload(http, sample, **changes):
    record = json.loads((SAMPLES / sample).read_bytes()) | changes
    return Table(http, ok(post(http, "/api/records", record)))


class Table:
    def __init__(self, http, keys):
        self.http, self.id, self.host, self.tokens = http, keys["id"], keys["host_token"], keys["tokens"]
        self.path = f"/api/tables/{self.id}"

    def get(self, route=""):
        return ok(self.http.get(self.path + route))

    def post(self, route, token, **body):
        return post(self.http, f"{self.path}/{route}", body, token)

    def everything(self):
        return self.get(), self.get("/record")

    def act(self, *actions):
        """Each for whoever is to act."""
        now = self.get()
        for action in actions:
            now = ok(self.post("actions", self.tokens[now["to_act"]], revision=now["revision"], action=action))
        return now

    def sit(self, seat, **choices):
        self.tokens += [None] * (seat + 1 - len(self.tokens))
        self.tokens[seat] = ok(self.post(f"seats/{seat}", None, **choices))["token"]

    def undo(self, seat):
        return self.post("undo", self.tokens[seat], revision=self.get()["revision"])

    def settled(self):
        """Once no bot is to act."""

        def look():
            now = self.get()
            seat = now["to_act"]
            return now if seat is None or (self.tokens[seat] and not now["seats"][seat]["lent"]) else None

        return until(look)

    @contextmanager
    def watch(self, **headers):
        with self.http.websocket_connect(f"ws://127.0.0.1{self.path}/events", headers=headers) as socket:
            yield socket

    @contextmanager
    def attend(self, *tokens):
        """As a page does, which says who is at it."""
        with self.watch() as socket:
            socket.send_json({"type": "hello", "tokens": tokens})
            heard(socket, "presence")
            yield socket
