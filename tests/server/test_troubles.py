"""A real server in real trouble: a full disk, a locked database, lost workers, and a socket that stops reading."""

import json
import os
import signal
import socket
import sqlite3
import sys
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from krampus.tables.subscribers import BACKLOG
from tests.command import hear_ctrl_c
from tests.server.client import bearer, ok, post, sit_down, until
from tests.serving import Server
from tests.tables.hosting import PEOPLE, WITH_A_BOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these use prlimit and /proc")


def serve(folder, *flags):
    return Server(folder, flags=flags, preexec_fn=hear_ctrl_c)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("shared")) as shared:
        yield shared
        assert "Traceback" not in shared.errors()


def watch(server, table, max_queue=None, **options):
    address = f"ws://127.0.0.1:{server.port}{table.path}/events"
    return connect(address, max_queue=max_queue, **options or {"proxy": None})


def next_of(events, kind=None):
    """A snapshot has no kind."""
    while (message := json.loads(events.recv(60))).get("type") != kind:
        pass
    return message


@contextmanager
def full_disk(server):
    """No file of this process may be written beyond its first page."""
    import resource

    before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (4096, before[1]))
    try:
        yield
    finally:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def locked_database(server):
    with closing(sqlite3.connect(server.folder / "tables.sqlite3")) as db:
        db.execute("BEGIN EXCLUSIVE")
        yield


def assert_not_stored(response):
    assert response.status_code == 503 and response.headers["Retry-After"]
    assert "could not be saved" in response.json()["detail"]


@pytest.mark.parametrize("trouble", [full_disk, locked_database])
def test_an_action_that_cannot_be_stored_is_refused_and_can_be_taken_later(server, trouble):
    table = sit_down(server.http)
    before = table.everything()
    revision = before[0]["revision"]
    with watch(server, table) as events:
        next_of(events)
        with trouble(server):
            assert_not_stored(table.post("actions", table.tokens[0], revision=revision, action="end"))
            assert table.everything() == before
            events.send('{"type": "ping"}')
            assert json.loads(events.recv(60)) == {"type": "pong", "revision": revision}  # and no push before it
        after = table.act("end")
        assert after["revision"] == revision + 1 and after.items() <= next_of(events).items()
    assert table.get("/record")["steps"] == [*before[1]["steps"], "end"]


def test_a_full_disk_leaves_nothing_half_done(server):
    def listed():
        return ok(server.http.get("/api/tables", headers=bearer(server.owner_key)))

    table, waiting = sit_down(server.http), sit_down(server.http, seats=[{"name": "Ann"}, {"open": True}])
    table.act("end")
    before = listed(), table.everything(), waiting.everything()
    with full_disk(server):
        assert_not_stored(post(server.http, "/api/tables", {"game": "mall", "seats": PEOPLE}))
        assert_not_stored(waiting.post("seats/1", None, name="Bob"))
        assert_not_stored(table.undo(0))
        assert_not_stored(table.post("chat", table.host, text="lost"))
        assert_not_stored(table.post("seats/0/link", table.tokens[0]))
        assert_not_stored(server.http.delete(table.path, headers=bearer(table.host)))
    assert (listed(), table.everything(), waiting.everything()) == before
    assert ok(waiting.post("seats/1", None, name="Bob"))["token"]
    assert ok(table.undo(0))["to_act"] == 0
    with watch(server, table) as events:
        events.send('{"type": "hello"}')
        assert next_of(events, "welcome")["chat"] == []


def workers_of(server):
    """Its own children, without multiprocessing's resource tracker."""
    lists = Path(f"/proc/{server.process.pid}/task").glob("*/children")
    children = [int(pid) for path in lists for pid in _read(path).split()]
    return [pid for pid in children if is_worker(pid)]


def is_worker(pid):
    """A process that has ended has no command line, even before it is reaped."""
    return "spawn_main" in _read(Path(f"/proc/{pid}/cmdline"))


def _read(path):
    with suppress(FileNotFoundError, ProcessLookupError):
        return path.read_text()
    return ""


def table_whose_bot_has_moved(server):
    table = sit_down(server.http, "mall", WITH_A_BOT)
    table.act("end")
    assert table.settled()["round"] == 2
    return table


def hand_over_to_the_bot(table):
    now = table.get()
    while now["to_act"] == 0:
        offers = [offer["id"] for offer in now["legal"]]
        now = table.act("end" if "end" in offers else offers[0])
    assert now["to_act"] == 1


def test_a_killed_worker_is_replaced_and_workers_leave_with_their_server(tmp_path):
    with serve(tmp_path) as server:
        table, other = table_whose_bot_has_moved(server), sit_down(server.http)
        os.kill(victim := workers_of(server)[0], signal.SIGKILL)
        until(lambda: not Path(f"/proc/{victim}").exists())  # the pool has noticed
        hand_over_to_the_bot(table)
        assert other.act("end", "end")["round"] == 2
        assert table.settled()["round"] == 3
        workers = workers_of(server)
        assert workers and victim not in workers
        assert "A worker died" in server.errors() and "Traceback" not in server.errors()
        server.kill()
        until(lambda: not any(map(is_worker, workers)))


def test_a_frozen_worker_is_replaced_and_does_not_hold_up_the_exit(tmp_path):
    with serve(tmp_path, "--limit", "bot-seconds=3") as server:
        table, other = table_whose_bot_has_moved(server), sit_down(server.http)
        frozen = [os.pidfd_open(pid) for pid in workers_of(server)]  # unlike a pid, it cannot come to mean another
        try:
            for worker in frozen:
                signal.pidfd_send_signal(worker, signal.SIGSTOP)
            hand_over_to_the_bot(table)
            assert other.act("end", "end")["round"] == 2
            assert table.settled()["round"] == 3
            assert "took too long" in server.errors()
            server.process.send_signal(signal.SIGINT)
            assert server.wait(20) == 0
            assert "Traceback" not in server.errors()
        finally:
            for worker in frozen:
                with suppress(ProcessLookupError):
                    signal.pidfd_send_signal(worker, signal.SIGKILL)
                os.close(worker)


@contextmanager
def stalled(server, table, token):
    """A socket that says hello and then reads nothing. Small buffers and packets make it fill up soon."""
    with socket.socket() as raw:
        raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        raw.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
        raw.connect(("127.0.0.1", server.port))
        with watch(server, table, max_queue=1, sock=raw, close_timeout=0.1) as events:
            events.send(json.dumps({"type": "hello", "tokens": [token]}))
            next_of(events, "welcome")
            yield events


def dither(table, revision):
    """Two more revisions, and the game is where it was."""
    ok(table.post("actions", table.tokens[0], revision=revision, action="end"))
    return ok(table.post("undo", table.tokens[0], revision=revision + 1))["revision"]


def test_a_socket_that_stops_reading_is_dropped_and_resyncs_while_others_miss_nothing(server):
    table = sit_down(server.http)
    with watch(server, table) as reader, stalled(server, table, table.tokens[1]) as sleeper:
        first = revision = next_of(reader)["revision"]
        reader.send('{"type": "hello"}')
        present, heard = next_of(reader, "presence")["seats"], []
        assert present == [1]
        while present:
            assert revision < 4 * BACKLOG, "it was never dropped"
            revision = dither(table, revision)
            while revision not in heard[-1:]:
                if "type" in (message := json.loads(reader.recv(60))):
                    present = message["seats"]
                else:
                    heard.append(message["revision"])
        assert heard == list(range(first + 1, revision + 1))
        late = []
        with pytest.raises(ConnectionClosed):
            while True:
                late.append(next_of(sleeper)["revision"])
        assert late == heard[: len(late)] and len(late) < len(heard)  # cut short, but with no gap
    with watch(server, table) as again:
        assert table.get().items() <= next_of(again).items()
        assert table.act("end").items() <= next_of(again).items()


def test_ctrl_c_ends_it_despite_a_stalled_socket_and_it_has_printed_no_token(tmp_path):
    with serve(tmp_path) as server:
        table = sit_down(server.http)
        moved = ok(table.post("seats/1/link", table.tokens[1]))["token"]
        # Each of these goes wrong with a token in hand, which is when a server is tempted to log one.
        with full_disk(server):
            assert_not_stored(table.post("seats/1/claim", moved))
        assert table.post("actions", moved, revision=moved, action=moved).status_code == 422
        assert server.http.get(f"/t/{table.id}/{moved}?token={moved}").status_code == 404
        with socket.create_connection(("127.0.0.1", server.port)) as raw:
            raw.sendall(f"GET /{moved} HTTP/9\r\nAuthorization: Bearer {moved}\r\n\r\n".encode())
            assert b" 400 " in raw.recv(1000)
        with watch(server, table) as events, pytest.raises(ConnectionClosed):
            events.send(json.dumps({"type": "hello", "tokens": table.host}))
            next_of(events, "welcome")

        with stalled(server, table, moved):
            revision = table.get()["revision"]
            while revision < BACKLOG // 2:  # more than the buffers hold, and too few to be dropped for
                revision = dither(table, revision)
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(20) == 0
        output = server.process.stdout.read() + server.errors()
    assert "The database refused" in output and "Traceback" not in output
    kept = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    for token in (table.host, *table.tokens, moved):
        assert token not in output and token.encode() not in kept
    assert server.owner_key not in output  # but for the greeting, which has been read
