"""Play over HTTP and the socket: refusals, repeats, records, and a game that the server has never heard of."""

import json
import re

import pytest
from starlette.websockets import WebSocketDisconnect

from krampus.core.record import MAX_RECORD_BYTES
from krampus.text import say
from tests.server.client import Table, bearer, client_of, heard, ok, post, sit_down, upload
from tests.stocking import registered
from tests.tables.hosting import SAMPLES


def test_a_refused_action_changes_nothing_and_is_not_pushed(http, owner):
    table, other = sit_down(http), sit_down(http)
    before, (mine, yours) = table.everything(), table.tokens
    good = {"revision": before[0]["revision"], "action": "end"}
    with table.watch() as socket:
        socket.receive_json()
        for status, token, changes in [
            *((401, token, {}) for token in (None, "guess", other.tokens[0], owner)),
            *((403, token, {}) for token in (yours, table.host)),
            *((409, mine, {"revision": revision}) for revision in (0, 2, -1, 10**30)),
            *((422, mine, {"action": action}) for action in ("attack:1", "fly", "", "6", "\ud800", "x" * 9999, None)),
            (422, mine, {"revision": "1"}),
            (422, mine, {"seat": 1}),
            (413, mine, {"action": "x" * 500_000}),
        ]:
            answer = table.post("actions", token, **good | changes)
            assert answer.status_code == status, (token, ascii(changes)[:80])
            assert 0 < len(answer.json()["detail"]) < 200
            assert ("WWW-Authenticate" in answer.headers) == (status == 401)
        assert table.everything() == before
        accepted = table.act("end")
        assert socket.receive_json()["revision"] == accepted["revision"]


def test_why_gives_the_reason_that_a_refusal_would(http):
    table = sit_down(http)
    refusal = table.post("actions", table.tokens[0], revision=1, action="buy").json()
    assert table.get("/why?action=buy") == {"text": refusal["text"]}
    assert say(refusal["text"]) == refusal["detail"] and "Virtue" in refusal["detail"]
    assert table.get("/why?action=end") == {"text": None}
    assert http.get(table.path + "/why").status_code == 422


def test_every_route_of_a_missing_table_is_404(http):
    path = "/api/tables/nowhere"
    answers = [http.get(path + route) for route in ("", "/record", "/history", "/why?action=end")]
    for route in ("actions", "undo", "stop", "speed", "skip", "seats/0", "tokens", "rematch"):
        answers.append(post(http, f"{path}/{route}", {}, "token"))
    answers.append(http.delete(path, headers=bearer("token")))
    assert {answer.status_code for answer in answers} == {404}
    with http.websocket_connect(f"ws://127.0.0.1{path}/events") as socket:
        assert socket.receive_json()["status"] == 404
        assert socket.receive()["code"] == 4404


def test_a_watcher_that_leaves_does_not_stop_the_others(http):
    table = sit_down(http)
    with table.watch() as stays:
        with table.watch() as leaves:
            leaves.receive_json()
        assert stays.receive_json()["version"] == ok(http.get("/healthz"))["version"]
        answer = table.act("end")
        assert stays.receive_json().items() >= answer.items()
        http.delete(table.path, headers=bearer(table.host))
        with pytest.raises(WebSocketDisconnect):
            stays.receive_json()


@pytest.mark.parametrize("sample", sorted(path.name for path in SAMPLES.glob("*.json")))
def test_an_uploaded_record_downloads_as_it_was(http, sample):
    table = upload(http, sample)
    download = http.get(table.path + "/record")
    assert download.json() == json.loads((SAMPLES / sample).read_bytes())
    assert download.headers["Content-Disposition"].startswith("attachment;")
    assert table.id not in download.text + download.headers["Content-Disposition"]
    assert (table.get()["outcome"] is None) == ("unfinished" in sample)


def test_a_bad_upload_is_refused_with_its_cause(http, owner):
    http.host.tables.rates.requests.spend = lambda *_: None  # these are more bytes than a minute allows
    record = json.loads((SAMPLES / "sleigh-won.json").read_bytes())
    for body, status, words in [
        (b"", 422, "damaged"),
        (json.dumps(record | {"format": 2}), 422, "newer"),
        (json.dumps(record | {"steps": ["7", "99"]}), 422, "step 2 of 2"),
        (json.dumps(record | {"steps": ["\ud800"]}), 422, "damaged"),
        (json.dumps(record | {"stop": {"kind": "abandoned"}}), 422, "already over"),
        (json.dumps(record | {"steps": [1] * 500_000}), 422, "damaged: steps.0: Input should be a valid string$"),
        (json.dumps(record | {"steps": [[]] * 500_000}), 422, "more than any game has"),
        (json.dumps(record | dict.fromkeys(range(500_000))), 422, "more than any game has"),
        (b" " * (MAX_RECORD_BYTES + 1), 413, "16 MB"),
    ]:
        answer = http.post("/api/records", content=body)
        assert (answer.status_code, bool(re.search(words, answer.json()["detail"]))) == (status, True), answer.text
    assert ok(http.get("/api/tables", headers=bearer(owner)))["tables"] == []
    assert http.post("/api/records", content=json.dumps(record).ljust(1_000_000)).status_code == 200


def test_a_bad_token_is_named_before_a_bad_body(http):
    table = sit_down(http)
    assert [table.post("chat", token, txt="Hi").status_code for token in (None, table.host)] == [401, 422]


def test_a_message_that_the_socket_does_not_take_is_refused(http):
    with sit_down(http).attend() as socket:
        socket.send_text("anything")
        assert (socket.receive_json()["status"], socket.receive()["code"]) == (422, 4422)


def test_an_id_goes_in_the_body_or_else_in_the_query(http):
    key, record = "0123456789abcdef", (SAMPLES / "mall-unfinished.json").read_bytes()
    first, second = (ok(http.post(f"/api/records?speed=slow&id={key}", content=record)) for _ in range(2))
    assert first == second
    table = Table(http, first)
    assert [table.post("chat", table.host, text="Ho", id=key).status_code for _ in range(2)] == [204] * 2
    with table.watch() as socket:
        socket.send_json({"type": "hello"})
        assert len(heard(socket, "welcome")["chat"]) == 1
    assert [http.delete(f"{table.path}?id={key}", headers=bearer(table.host)).status_code for _ in "12"] == [204] * 2


def test_a_third_game_plays_at_a_table_to_its_end(http):
    with registered():
        assert "stocking" in ok(http.get("/api/games"))
        table = sit_down(http, "stocking", [{"open": True}, {"bot": "steady"}], goal=15)
        table.sit(0, name="Ann")
        with table.watch() as socket:
            while not (now := table.settled())["outcome"]:
                table.act(now["legal"][-1]["id"])
            events = [socket.receive_json()["events"] for _ in range(now["revision"] - 1)]
        assert now["outcome"]["label"].endswith("has filled the stocking.") and max(now["view"]["banked"]) >= 15
        assert [event["type"] for some in events for event in some] == [
            line["type"] for line in table.get("/history")["log"]
        ]
        assert table.get("/record")["rules"] == 2
        assert "has no hints" in http.get(table.path + "/review").json()["detail"]


@pytest.mark.parametrize(("rules", "held"), [(1, 6), (2, 12)])
def test_a_table_keeps_the_rules_that_it_began_with(tmp_path, rules, held):
    seats = [{"name": "Ann", "piece": "santa"}, {"name": "Bob", "piece": "krampus"}]
    record = {"format": 1, "game": "stocking", "rules": rules, "options": {}, "seats": seats, "steps": ["shake", "6"]}
    with registered():
        with client_of(tmp_path) as http:
            table = Table(http, ok(post(http, "/api/records", record)))
            assert table.get()["view"]["held"] == held
        with client_of(tmp_path) as table.http:
            assert table.act("bank")["view"]["banked"] == [held, 0]
            assert table.get("/record")["rules"] == rules
