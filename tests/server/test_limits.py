"""Past a limit comes a clear refusal, and tables that nobody uses are put away."""

import re
from pathlib import Path
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient

from krampus.server import company, limits
from krampus.server.limits import Limits
from tests.server.tables import SAMPLES, bearer, client_of, ok, post, sit_down, sql

SLEIGH = {"game": "sleigh", "seats": [{}, {}]}
BOTS = {"game": "sleigh", "seats": [{"bot": "steady"}] * 2, "speed": "slow"}


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(limits, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


def refusal(answer):
    assert answer.status_code == 429, answer.text
    return answer.json()["detail"]


def tidy(http):
    http.portal.call(http.app.state.hall.tidy)


def test_the_manual_states_every_limit_with_its_default():
    manual = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text(encoding="utf-8")
    stated = re.findall(r"^\| `([a-z-]+)` \| ([\d,]+) \|", manual, re.MULTILINE)
    assert {name.replace("-", "_"): int(number.replace(",", "")) for name, number in stated} == Limits()._asdict()


def test_requests_are_limited_by_address_but_accepted_actions_are_free(tmp_path, clock):
    with client_of(tmp_path, requests=4) as http:
        table = sit_down(http)
        table.act(*["end"] * 6)
        assert [table.post("actions", table.tokens[0], revision=0, action="end").status_code for _ in range(2)] == [
            409
        ] * 2
        tidy(http)
        answer = http.get("/healthz")
        assert "Too many requests" in refusal(answer) and answer.headers["Retry-After"] == "15"
        assert TestClient(http.app, base_url="http://127.0.0.1", client=("10.0.0.2", 1)).get("/healthz").is_success
        clock.now = 15
        assert [http.get("/healthz").status_code for _ in range(2)] == [200, 429]


def test_a_large_body_counts_as_many_requests(tmp_path):
    with client_of(tmp_path, requests=100) as http:
        record = (SAMPLES / "sleigh-resigned.json").read_bytes()
        assert "Too many requests" in refusal(http.post("/api/records", content=record + b" " * 100_000))
        ok(http.post("/api/records", content=record))


def test_actions_are_limited_by_table_and_remarks_by_seat(tmp_path):
    with client_of(tmp_path, actions=2, remarks=1) as http:
        table = sit_down(http)
        now = table.act("end", "end")
        assert "faster" in refusal(table.post("actions", table.tokens[0], revision=now["revision"], action="end"))
        assert table.get() == now and sit_down(http).act("end")
        assert [table.post("chat", token, text="Hi").status_code for token in table.tokens] == [204] * 2
        assert "a lot to say" in refusal(table.post("point", table.tokens[0], subject="lobby"))


def test_tables_are_limited_by_the_hour_and_in_all(tmp_path, clock):
    with client_of(tmp_path, new_tables=1, tables=2) as http:
        first = sit_down(http)
        assert "Too many new tables" in refusal(post(http, "/api/tables", SLEIGH))
        clock.now += 3600
        sit_down(http)
    with client_of(tmp_path, tables=2) as http:
        assert "limit of 2 tables" in refusal(post(http, "/api/tables", SLEIGH))
        http.delete(first.path, headers=bearer(first.host))
        sit_down(http)


def test_tables_that_bots_play_alone_are_limited_however_they_come_about(tmp_path):
    with client_of(tmp_path, bot_tables=1) as http:
        ok(post(http, "/api/tables", BOTS))
        mixed, empty = sit_down(http, seats=[{}, {"bot": "steady"}]), sit_down(http, seats=[{"open": True}] * 2)
        for answer in (
            post(http, "/api/tables", BOTS),
            mixed.post("seats/0/lend", mixed.host),
            empty.post("start", empty.host),
        ):
            assert "Bots are already playing" in refusal(answer)


def test_sockets_are_limited_by_table_and_in_all(tmp_path):
    def greeting(table):
        with table.watch() as socket:
            return socket.receive_json().get("detail")

    with client_of(tmp_path, table_sockets=1, sockets=2) as http:
        first, second, third = (sit_down(http) for _ in range(3))
        with first.attend():
            assert "This table has its limit of 1" in greeting(first)
            with second.attend():
                assert "This server has its limit of 2" in greeting(third)
            second.wait_until_alone()
            assert greeting(third) is None


def test_tokens_are_limited(http, monkeypatch):
    monkeypatch.setattr(company, "MAX_TOKENS", 3)
    table = sit_down(http)
    assert "limit of 3 keys" in refusal(table.post("seats/0/link", table.tokens[0]))


def test_an_idle_table_leaves_memory_and_comes_back_as_it_was(tmp_path):
    with client_of(tmp_path, idle_minutes=0) as http:
        idle, watched = sit_down(http), sit_down(http)
        before = idle.act("end")
        with watched.attend():
            tidy(http)
            assert list(http.app.state.hall._rooms) == [watched.id]
        assert idle.get() == before and ok(idle.undo(0))


def test_a_full_memory_puts_away_an_unwatched_table_or_else_refuses(tmp_path):
    with client_of(tmp_path, live_tables=1) as http:
        first, second = sit_down(http), sit_down(http)
        assert [table.act("end")["revision"] for table in (first, second, first)] == [2, 2, 3]
        with first.attend():
            assert "running its limit of 1" in refusal(http.get(second.path))
        first.wait_until_alone()
        ok(first.post("stop", first.host, how="abandoned"))
        assert "running its limit of 1" in refusal(first.post("rematch", first.host))
        assert http.app.state.hall._storage.count == 2


@pytest.mark.parametrize(("keep_days", "status"), [(30, 404), (32, 200), (0, 200)])
def test_a_table_is_removed_once_it_has_been_left_for_too_long(tmp_path, keep_days, status):
    with client_of(tmp_path) as http:
        old, recent = sit_down(http), sit_down(http)
    sql(tmp_path, f"UPDATE tables SET updated = updated - 31 * 86400 WHERE id = '{old.id}'")
    with client_of(tmp_path, keep_days=keep_days) as http:
        tidy(http)
        assert [http.get(table.path).status_code for table in (old, recent)] == [status, 200]
