"""Past a limit comes a clear refusal, and old tables are deleted only if that was asked for."""

import re
from pathlib import Path

from fastapi.testclient import TestClient

from krampus.server.limits import ServerLimits
from tests.server.client import client_of, ok, sit_down, sql
from tests.tables.hosting import SAMPLES


def refusal(answer):
    assert answer.status_code == 429, answer.text
    return answer.json()["detail"]


def tidy(http):
    http.portal.call(http.host.tidy)


def test_the_manual_states_every_limit_with_its_default():
    manual = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text(encoding="utf-8")
    stated = re.findall(r"^\| `([a-z-]+)` \| ([\d,]+) \|", manual, re.MULTILINE)
    assert {name.replace("-", "_"): int(number.replace(",", "")) for name, number in stated} == vars(ServerLimits())


def test_requests_are_limited_by_address_but_accepted_actions_are_free(tmp_path):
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
        http.clock.now += 15
        assert [http.get("/healthz").status_code for _ in range(2)] == [200, 429]


def test_a_large_body_counts_as_many_requests(tmp_path):
    with client_of(tmp_path, requests=100) as http:
        record = (SAMPLES / "sleigh-resigned.json").read_bytes()
        assert "Too many requests" in refusal(http.post("/api/records", content=record + b" " * 100_000))
        ok(http.post("/api/records", content=record))


def test_by_default_no_table_is_ever_deleted(http, tmp_path):
    table = sit_down(http)
    http.clock.now += 1e9
    sql(tmp_path, "UPDATE uptime SET minutes = 1e9")
    tidy(http)
    assert table.get()


def test_keep_days_counts_the_days_that_the_server_runs_and_not_the_clocks(tmp_path, caplog):
    with client_of(tmp_path, keep_days=30) as http:
        old, played, watched = (sit_down(http) for _ in range(3))
        with watched.attend():
            sql(tmp_path, "UPDATE uptime SET minutes = 30 * 24 * 60 - 1")
            played.act("end")
            http.clock.now += 2 * 365 * 86400
            tidy(http)
            assert http.host.store.count == 3
            tidy(http)
        assert [http.get(table.path).status_code for table in (old, played, watched)] == [404, 200, 200]
    assert caplog.messages == [f"Table {old.id} has been deleted, as --limit keep-days=30 asks"]
