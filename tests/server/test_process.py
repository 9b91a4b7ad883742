"""The real `krampus serve`: started, killed, interrupted, and started where it cannot run."""

import asyncio
import errno
import json
import os
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import pytest
from websockets.sync.client import connect

from krampus.server import launch
from krampus.server.storage import schema
from krampus.server.storage.sqlite_store import SqliteStore
from tests.command import Result, hear_ctrl_c, krampus
from tests.server.client import bearer, client_of, ok, sit_down, until
from tests.serving import SEEDED, Server
from tests.tables.hosting import WITH_A_BOT


def serve(folder, *flags, real=True):
    """For a server that must stop by itself. One that is not `real` runs in this process, to meet its patches."""
    words = ["serve", "--no-browser", "--data", str(folder), *map(str, flags)]
    if not real:
        with patch.object(launch, "MainListener", side_effect=AssertionError("it started")):
            return krampus(*words)
    done = subprocess.run([sys.executable, "-m", "krampus", *words], capture_output=True, text=True, timeout=60)
    return Result(done.returncode, done.stdout, done.stderr)


def refusal(result):
    assert (result.code, result.out) == (2, "")
    (line,) = result.err.splitlines()
    return line


def watch(server, table):
    return connect(f"ws://127.0.0.1:{server.port}{table.path}/events", proxy=None, max_queue=None)


def test_a_killed_server_comes_back_with_its_tables_as_they_were(tmp_path):
    with Server(tmp_path) as server:
        owner = server.owner_key
        people, mixed = sit_down(server.http), sit_down(server.http, "sleigh", WITH_A_BOT)
        people.act("end", "end", "end")
        mixed.settled()
        mixed.act("roll")
        before = [(table.everything(), table.get("/history")) for table in (people, mixed)]
        bots = sit_down(server.http, "sleigh", [{"bot": "random"}] * 2, variant="heist")
        with watch(server, bots) as events:
            while (shown := json.loads(events.recv(60))["revision"]) < 20:
                pass
            steps = bots.get("/record")["steps"]
            server.kill()  # while these bots are playing
        with closing(sqlite3.connect(tmp_path / "tables.sqlite3")) as db:
            (stored,) = db.execute(
                "SELECT json_extract(document, '$.revision') FROM tables WHERE id = ?", (bots.id,)
            ).fetchone()
        assert stored >= shown

        people.http = mixed.http = bots.http = server.start().http
        assert [(table.everything(), table.get("/history")) for table in (people, mixed)] == before
        assert len(ok(server.http.get("/api/tables", headers=bearer(owner)))["tables"]) == 3
        assert people.act("end")["round"] == 3
        until(lambda: bots.get()["revision"] > stored + 5)
        assert bots.get("/record")["steps"][: len(steps)] == steps
        assert server.errors() == ""


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl+C to one process")
def test_ctrl_c_stops_it_quietly_despite_an_open_socket_and_busy_bots(tmp_path):
    with Server(tmp_path, preexec_fn=hear_ctrl_c) as server:
        table = sit_down(server.http, "sleigh", [{"bot": "random"}] * 2, variant="heist")
        with watch(server, table) as events:
            events.recv(60)
            server.process.send_signal(signal.SIGINT)
            assert server.wait() == 0
        # A socket that had held up the exit would be reported here, as a task cancelled at the time limit.
        assert server.errors() == ""
    assert not (tmp_path / "tables.sqlite3-wal").exists()


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl+C to one process")
@pytest.mark.parametrize("presses", [1, 2])
def test_ctrl_c_is_quiet_during_an_upload_and_when_it_is_pressed_twice(tmp_path, presses):
    with (
        Server(tmp_path, preexec_fn=hear_ctrl_c) as server,
        socket.create_connection(("127.0.0.1", server.port)) as raw,
    ):
        table = sit_down(server.http, "mall", WITH_A_BOT)
        table.act("end")
        table.settled()  # so the server has workers
        raw.sendall(b"POST /api/records HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n{")
        played = table.get()
        server.process.send_signal(signal.SIGINT)
        if presses == 2:
            until(lambda: not is_listening(server.port))
            server.process.send_signal(signal.SIGINT)
        assert server.wait() == 0 and "Traceback" not in server.errors() and "Warning" not in server.errors()
        assert presses == 2 or raw.recv(1000).startswith(b"HTTP/1.1 503")
    with client_of(tmp_path) as table.http:
        assert table.get() == played


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl+C to one process")
def test_a_second_ctrl_c_that_comes_as_python_tidies_up_changes_nothing(tmp_path):
    script = (
        "import functools, signal; from krampus.__main__ import main\n"
        "class Late: __del__ = staticmethod(functools.partial(signal.raise_signal, signal.SIGINT))\n"
        "late = Late(); main()"
    )
    with Server(tmp_path, (sys.executable, "-c", script), preexec_fn=hear_ctrl_c) as server:
        server.process.send_signal(signal.SIGINT)
        assert (server.wait(), server.errors()) == (0, "")


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_the_manuals_bot_client_plays_a_game(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")
    client = "import random; random.seed(1)\n" + manual.split("```python\n")[1].split("```")[0]
    with Server(tmp_path, SEEDED) as server:
        command = [sys.executable, "-c", client, server.url]
        done = subprocess.run(command, capture_output=True, text=True, timeout=120, env=os.environ | {"no_proxy": "*"})
    assert (done.stderr, done.stdout.splitlines()[-1]) == ("", "Won by seat 1")


def test_a_second_server_on_a_folder_points_to_the_first(tmp_path):
    with Server(tmp_path) as server:
        second = serve(tmp_path)
        assert second.code == 0
        assert "already running" in second.out and server.owner_link in second.out
        assert "another Krampusnacht is using" in refusal(serve(tmp_path, "--port", 0))
        assert sit_down(server.http).act("end")["to_act"] == 1


def test_a_taken_port_is_refused_if_it_was_asked_for_and_else_passed_over(tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} is taken" in refusal(serve(tmp_path, "--port", port))
        monkeypatch.setattr(launch, "DEFAULT_PORT", port)
        with launch._listen("127.0.0.1", None) as listener:
            assert listener.getsockname()[1] != port


def test_a_port_that_windows_has_reserved_is_passed_over(monkeypatch):
    def listen(host, port):
        if port == launch.DEFAULT_PORT:
            raise PermissionError(errno.EACCES, "forbidden by its access permissions")
        return port

    monkeypatch.setattr(launch, "listen", listen)
    assert launch._listen("127.0.0.1", None) == launch.DEFAULT_PORT + 1


def test_a_full_disk_is_named_and_nobody_is_told_to_move_their_games(tmp_path, monkeypatch):
    def fill(db, path):
        db.executescript("PRAGMA max_page_count = 1; CREATE TABLE more (room)")

    with monkeypatch.context() as full:
        full.setattr(schema, "prepare", fill)
        assert "the disk is full" in (line := refusal(serve(tmp_path, "--port", 0, real=False))) and "move" not in line
    with patch.object(Path, "write_text", side_effect=OSError(errno.ENOSPC, "No space left on device")):
        assert "the disk is full" in refusal(serve(tmp_path, "--port", 0, real=False))
    with client_of(tmp_path) as http:
        assert sit_down(http).get()


def test_a_folder_that_cannot_be_used_is_named(tmp_path):
    (tmp_path / "file").write_text("")
    assert f"cannot keep games in {tmp_path / 'file'}: it is not a folder" in refusal(serve(tmp_path / "file"))


@pytest.mark.parametrize(
    "fault", ["damaged", "newer", "unwritable", "emptied", "a bad byte in its layout", "a lost column"]
)
def test_a_database_that_cannot_be_used_is_named_and_left_alone(tmp_path, fault):
    path = tmp_path / "tables.sqlite3"
    if fault == "newer":
        with closing(sqlite3.connect(path)) as db:
            db.execute("PRAGMA user_version = 99")
    elif fault == "damaged":
        path.write_bytes(b"not a database " * 500)
    elif fault == "unwritable":
        path.mkdir()
    else:
        asyncio.run(SqliteStore(path).close())
        spoilt = {
            "a bad byte in its layout": (b"TABLE uptime", b"TAB\xffE uptime"),
            "a lost column": (b"lines", b"lanes"),
        }
        path.write_bytes(path.read_bytes().replace(*spoilt[fault]) if fault in spoilt else b"")
    before = path.is_file() and path.read_bytes()
    line = refusal(serve(tmp_path, "--port", 0))
    assert str(path) in line and ("upgrade" if fault == "newer" else "move it away") in line
    assert (path.is_file() and path.read_bytes()) == before
