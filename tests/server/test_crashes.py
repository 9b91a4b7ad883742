"""No acknowledged action is lost: a real server is killed at random moments while several tables are in play."""

import json
import sqlite3
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from random import Random

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from krampus.core.game import CHANCE
from krampus.core.record import parse_record, retell
from krampus.server.responses import encode
from krampus.server.storage import database
from krampus.tables.members import CHAT_LINES
from krampus.tables.play import table_of
from krampus.tables.saved import record_of
from krampus.tables.snapshots import snapshot
from tests.scale import scaled
from tests.server.client import ok, sit_down, until
from tests.serving import Server
from tests.tables.hosting import PEOPLE, WITH_A_BOT

TABLES = [
    ("mall", PEOPLE),
    ("mall", PEOPLE * 2),
    ("mall", (*PEOPLE, {"bot": "casual"})),
    ("sleigh", PEOPLE),
    ("sleigh", PEOPLE),
    ("sleigh", WITH_A_BOT),
]


def position(shown):
    """The board, and the choice that is pending."""
    return {key: shown[key] for key in ("view", "round", "to_act", "legal", "prompt", "outcome")}


def stored(db, table):
    found = database.load(db, table.id)
    return json.loads(found.row.document)["revision"], record_of(found).steps


class Household:
    """Plays one table, and remembers all that the server has answered or pushed."""

    def __init__(self, http, game, seats, rng):
        self.table, self.rng = sit_down(http, game, seats), rng
        self.rules = table_of(parse_record(http.get(self.table.path + "/record").content))
        self.now = self.table.get()
        self.revision = self.now["revision"]
        # What is known of each. The first is the deal, and a bot may have made more already.
        self.moves = [*({} for _ in range(self.revision - 1)), {"position": position(self.now)}]
        self.said, self.undoing, self.heard = [], False, Counter()

    def come_back(self, server, sockets):
        self.table.http = server.http
        address = f"ws://127.0.0.1:{server.port}{self.table.path}/events"
        self.socket = sockets.enter_context(connect(address, proxy=None, max_queue=None))
        first = json.loads(self.socket.recv(60))
        if first["revision"] == self.now["revision"]:
            assert all(first[key] == self.now[key] for key in ("seats", "options", "undo", "can_stop"))
        if first["revision"] == self.revision:
            assert position(first) == self.last_position
        else:  # its bots have gone on
            assert first["revision"] > self.revision and not self.table.tokens[self.last_position["to_act"]]
            self.moves += [{} for _ in range(first["revision"] - self.revision)]
        self.now, self.revision = first, first["revision"]

    def play(self):
        """Until the game or the server ends."""
        with suppress(httpx.TransportError, ConnectionClosed):
            while self.now["to_act"] is not None:
                if self.table.tokens[self.now["to_act"]]:
                    self.decide()
                else:
                    self.hear(json.loads(self.socket.recv(60)))
        with suppress(ConnectionClosed):  # what was pushed counts, though its answer never came
            while self.now["to_act"] is not None:
                self.hear(json.loads(self.socket.recv(60)))

    def decide(self):
        seat, whim = self.now["to_act"], self.rng.random()
        if whim < 0.05 and len(self.said) < CHAT_LINES // 2:
            text = f"Ho {self.rng.getrandbits(64)}"
            assert self.table.post("chat", self.table.tokens[seat], text=text).status_code == 204
            self.said.append(text)
            self.heard["chat lines"] += 1
            return
        if whim < 0.2 and "seat" in self.now["undo"]:
            self.undoing = True
            answer = ok(self.table.post("undo", self.table.tokens[self.now["undo"]["seat"]], revision=self.revision))
            self.hear(answer)
        else:
            action = self.rng.choice(self.now["legal"])["id"]
            answer = ok(self.table.post("actions", self.table.tokens[seat], revision=self.revision, action=action))
            self.hear(answer, action=action)
        assert answer.items() <= json.loads(self.socket.recv(60)).items()

    def hear(self, shown, **facts):
        if shown["revision"] == self.revision:  # the push of an answer
            return
        assert shown["revision"] == self.revision + 1
        if self.undoing:
            self.take_back()
            self.moves[-1]["position"] = position(shown)
            self.heard["undos"] += 1
        else:
            by_person = bool(self.table.tokens[self.now["to_act"]])
            self.moves.append({"position": position(shown), "by_person": by_person, **facts})
            self.heard["actions of people" if by_person else "actions of bots"] += 1
        self.now, self.revision = shown, shown["revision"]

    def take_back(self):
        while not self.moves.pop().get("by_person"):
            pass
        self.undoing = False

    def check(self, db):
        """The stored game, replayed here, must pass through everything that was shown."""
        revision, steps = stored(db, self.table)
        assert revision >= self.revision, "an acknowledged revision was lost"
        if self.undoing and revision > self.revision:
            self.take_back()
            self.revision += 1
        moves, states = self.replayed(steps)
        assert len(moves) - len(self.moves) == revision - self.revision
        for known, move, state in zip(self.moves, moves, states, strict=False):
            found = move | ({"position": self.position_at(state)} if "position" in known else {})
            assert known == {key: found[key] for key in known}
        chat = [line["text"] for line in json.loads(database.load(db, self.table.id)[0].document)["chat"]]
        assert [text for text in chat if text in self.said] == self.said
        self.heard["stored but never acknowledged"] += revision - self.revision
        self.moves, self.revision, self.undoing = moves, revision, False
        self.last_position = self.position_at(states[-1])

    def replayed(self, steps):
        """Each move with the rolls that followed it, and the state that it left."""
        game = self.rules.game
        moves, states = [{"steps": []}], [game.initial_state()]
        for step, state in zip(steps, retell(game, steps), strict=True):
            if (actor := game.to_act(states[-1])) != CHANCE:
                moves.append({"action": step, "by_person": bool(self.table.tokens[actor]), "steps": []})
                states.append(None)
            moves[-1]["steps"].append(step)
            states[-1] = state
        return moves, states

    def position_at(self, state):
        return position(json.loads(encode(snapshot(self.rules._replace(state=state)))))


def play_and_kill(server, households, rng, wait_for_a_bot):
    def heard(kinds):
        for game in games:
            if game.done():
                game.result()
        return sum(household.heard[kind] for household in households for kind in kinds)

    def wait_for(count, *kinds):
        goal = heard(kinds) + count
        until(lambda: heard(kinds) >= goal or all(game.done() for game in games))

    with ThreadPoolExecutor(len(households)) as pool:
        games = [pool.submit(household.play) for household in households]
        try:
            if wait_for_a_bot:  # their workers take a second to start
                wait_for(5, "actions of bots")
            wait_for(rng.randint(1, 150), "actions of people", "undos")
            time.sleep(rng.uniform(0, 0.01))
        finally:
            server.process.kill()
    for game in games:
        game.result()
    server.kill()


def test_no_acknowledged_action_is_lost_to_a_kill(tmp_path):
    rng, kills, finished = Random(4), scaled(2, 100), {}
    with Server(tmp_path, flags=["--limit", "remarks=100000"]) as server:

        def household(at):
            return Household(server.http, *TABLES[at], Random(rng.random()))

        households = [household(at) for at in range(len(TABLES))]
        for life in range(kills + 1):
            # With the server running, so that it is the one that has recovered the file.
            with closing(sqlite3.connect(tmp_path / "tables.sqlite3")) as db:
                assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
                assert {old: stored(db, old.table) for old in finished} == finished
                for at, each in enumerate(households):
                    each.check(db)
                    if each.last_position["outcome"]:
                        finished[each], households[at] = stored(db, each.table), household(at)
                        households[at].check(db)
            with ExitStack() as sockets:
                for each in households:
                    each.come_back(server, sockets)
                if life < kills:
                    play_and_kill(server, households, rng, wait_for_a_bot=life % 5 == 0)
                    assert "Traceback" not in server.errors()
                    server.start()
    heard = sum((each.heard for each in (*finished, *households)), Counter())
    print(f"{kills} kills, {len(finished)} finished games: {dict(heard)}")
    assert heard["actions of people"] and heard["actions of bots"] and heard["undos"]
