"""Actions, their refusals, what watchers are sent, and the ways to end a game."""

import json
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from operator import getitem
from random import Random

import pytest
from starlette.websockets import WebSocketDisconnect

from krampus.core.record import MAX_RECORD_BYTES
from krampus.server import audience
from krampus.server import table as tables
from krampus.text import say
from tests.server.tables import SAMPLES, Table, bearer, ok, post, sit_down, upload


def after_events(view, events):
    holder = [json.loads(json.dumps(view))]
    for event in events:
        for path, value in event["changes"]:
            *parents, last = [0, *path]
            reduce(getitem, parents, holder)[last] = json.loads(json.dumps(value))
    return holder[0]


def test_an_action_is_answered_as_a_later_get_would_be(http):
    table = sit_down(http)
    before, record = table.everything()
    answer = table.act("end")
    assert answer == table.get()
    assert (answer["revision"], answer["to_act"]) == (before["revision"] + 1, 1)
    assert table.get("/record")["steps"] == [*record["steps"], "end"]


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


def test_of_the_same_action_sent_many_times_at_once_one_counts(http):
    table = sit_down(http, "sleigh")
    steps = table.get("/record")["steps"]
    with ThreadPoolExecutor(6) as pool:
        answers = pool.map(lambda _: table.post("actions", table.tokens[1], revision=1, action="roll"), range(6))
        assert sorted(answer.status_code for answer in answers) == [200] + [409] * 5
    assert table.get("/record")["steps"][:-1] == [*steps, "roll"]


def test_an_action_is_answered_alike_by_the_quick_way_and_the_ordinary_one(http):
    def answers(kind):
        table = sit_down(http, seats=[{"list": "office"}, {"list": "school"}])
        good = {"revision": 1, "action": "end"}
        tries = [("guess", good), (table.host, good), (table.tokens[1], good)]
        tries += [(table.tokens[0], good | fault) for fault in ({"action": "buy"}, {"revision": "1"}, {"x": 1}, {}, {})]
        for token, body in tries:
            answer = http.post(f"{table.path}/actions", json=body, headers=bearer(token) | {"Content-Type": kind})
            yield answer.status_code, sorted(answer.headers.items()), answer.text.replace(table.id, "")

    quick = list(answers("application/json"))
    assert [status for status, *_ in quick] == [401, 403, 403, 422, 422, 422, 200, 409]
    assert quick == list(answers("application/json; charset=utf-8"))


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


@pytest.mark.parametrize(
    ("game", "seats", "options"),
    [
        ("mall", [{}, {"bot": "steady"}, {"bot": "casual"}], {}),
        ("sleigh", [{}, {"bot": "steady"}], {"variant": "homeward"}),
    ],
)
def test_each_revision_is_pushed_with_changes_that_lead_to_its_view(http, game, seats, options):
    table, rng = sit_down(http, game, seats, **options), Random(3)
    with table.watch() as socket:
        now = socket.receive_json()
        assert (now["events"], now["version"]) == ([], ok(http.get("/healthz"))["version"])
        assert now["components"]["pieces"]
        while not now["outcome"] and now["revision"] < 150:
            if now["to_act"] == 0:
                action = rng.choice(now["legal"])["id"]
                ok(table.post("actions", table.tokens[0], revision=now["revision"], action=action))
            before, now = now, socket.receive_json()
            assert now["revision"] == before["revision"] + 1
            assert after_events(before["view"], now["events"]) == now["view"]
            assert now["events"] and all(say(event["text"], "ABC") and event["beat"] == 0 for event in now["events"])


def test_a_watcher_that_leaves_does_not_stop_the_others(http):
    table = sit_down(http)
    with table.watch() as stays:
        with table.watch() as leaves:
            leaves.receive_json()
        stays.receive_json()
        answer = table.act("end")
        assert stays.receive_json().items() >= answer.items()
        http.delete(table.path, headers=bearer(table.host))
        with pytest.raises(WebSocketDisconnect):
            stays.receive_json()


def test_a_watcher_that_stalls_is_dropped_and_play_goes_on(http, monkeypatch):
    monkeypatch.setattr(audience, "BACKLOG", 3)
    table = sit_down(http)
    with http.portal.call(http.app.state.hall.room, table.id).watch() as stalled:
        assert table.act(*["end"] * 5)["revision"] == 6
        assert (stalled.dismissed.is_set(), stalled.unsent.qsize()) == (True, 3)


def test_a_seat_resigns_at_any_time_and_the_other_wins(http):
    table = sit_down(http, "sleigh")
    assert [table.post("stop", token, how="resigned").status_code for token in (None, table.host)] == [401, 403]
    now = ok(table.post("stop", table.tokens[0], how="resigned"))
    assert (now["outcome"]["winners"], now["outcome"]["label"]) == ([1], "Ann resigned, so Bob wins.")
    assert (now["to_act"], now["legal"], now["revision"]) == (None, [], 2)
    assert table.get("/record")["stop"] == {"kind": "resigned", "seat": 0}
    assert table.post("actions", table.tokens[1], revision=2, action="roll").status_code == 422
    assert table.post("stop", table.tokens[1], how="resigned").status_code == 422
    assert table.undo(1).status_code == 422
    assert table.get() == now


def test_a_team_cannot_resign_but_its_host_can_abandon(http):
    table = sit_down(http)
    assert table.post("stop", table.tokens[0], how="resigned").status_code == 422
    assert table.post("stop", table.tokens[0], how="abandoned").status_code == 403
    assert table.post("stop", table.host, how="bored").status_code == 422
    outcome = ok(table.post("stop", table.host, how="abandoned"))["outcome"]
    assert (outcome["winners"], outcome["reason"]) == ([], "abandoned")


def test_s14_a_game_stops_early_only_once_its_result_is_certain(http):
    fresh = sit_down(http, "sleigh")
    assert not fresh.get()["can_stop"]
    assert "not certain" in fresh.post("stop", fresh.host, how="stopped").json()["detail"]
    record = json.loads((SAMPLES / "sleigh-won.json").read_bytes())
    people = [seat | {"bot": None} for seat in record["seats"]]
    table = upload(http, "sleigh-won.json", seats=people, steps=record["steps"][:-1])
    assert table.get()["can_stop"]
    outcome = ok(table.post("stop", table.tokens[1], how="stopped"))["outcome"]
    assert (outcome["winners"], outcome["reason"]) == ([0], "certain")
    assert Table(http, ok(post(http, "/api/records", table.get("/record")))).get()["outcome"] == outcome


def test_a_game_too_long_to_store_can_still_be_ended(http, monkeypatch):
    table = sit_down(http)
    monkeypatch.setattr(tables, "MAX_STEPS", len(table.get("/record")["steps"]))
    assert "too long" in table.post("actions", table.tokens[0], revision=1, action="end").json()["detail"]
    assert ok(table.post("stop", table.host, how="abandoned"))["outcome"]


@pytest.mark.parametrize("sample", sorted(path.name for path in SAMPLES.glob("*.json")))
def test_an_uploaded_record_downloads_as_it_was(http, sample):
    table = upload(http, sample)
    download = http.get(table.path + "/record")
    assert download.json() == json.loads((SAMPLES / sample).read_bytes())
    assert download.headers["Content-Disposition"].startswith("attachment;")
    assert table.id not in download.text + download.headers["Content-Disposition"]
    assert (table.get()["outcome"] is None) == ("unfinished" in sample)


def test_a_downloaded_game_goes_on_at_a_new_table(http):
    old = sit_down(http)
    before = old.act("end", "end", "end")
    new = Table(http, ok(http.post("/api/records?speed=fast", content=http.get(old.path + "/record").content)))
    assert new.get() | {"id": old.id, "revision": before["revision"]} == before | {"speed": "fast"}
    assert new.act("end")["round"] == 3
    assert old.get() == before


def test_a_record_that_ends_before_a_roll_has_it_rolled(http):
    table = upload(http, "mall-unfinished.json", steps=[])
    assert (table.get()["to_act"], len(table.get("/record")["steps"])) == (0, 2)


def test_a_bad_upload_is_refused_with_its_cause(http, owner):
    record = json.loads((SAMPLES / "sleigh-won.json").read_bytes())
    for body, status, words in [
        (b"", 422, "damaged"),
        (json.dumps(record | {"format": 2}), 422, "newer"),
        (json.dumps(record | {"steps": ["7", "99"]}), 422, "step 2 of 2"),
        (json.dumps(record | {"steps": ["\ud800"]}), 422, "damaged"),
        (json.dumps(record | {"stop": {"kind": "abandoned"}}), 422, "already over"),
        (b" " * (MAX_RECORD_BYTES + 1), 413, "16 MB"),
    ]:
        answer = http.post("/api/records", content=body)
        assert (answer.status_code, words in answer.json()["detail"]) == (status, True), answer.text
    assert ok(http.get("/api/tables", headers=bearer(owner)))["tables"] == []
    assert http.post("/api/records", content=json.dumps(record).ljust(1_000_000)).status_code == 200


def test_the_history_holds_the_log_and_each_players_luck(http):
    steps = ["7"] * 6 + ["roll", "hhb", "keep:12", "hhh"]
    history = upload(http, "sleigh-won.json", steps=steps, stop={"kind": "abandoned"}).get("/history")
    assert [line["type"] for line in history["log"]] == ["gift_placed"] * 6 + ["turn_began", "rolled", "kept", "rolled"]
    (hands,) = [row for row in history["luck"] if row["key"] == "luck.hand"]
    expected = {"seat": 1, "key": "luck.hand", "rolls": 4, "got": 3, "expected": 4 / 6, "spread": (20 / 36) ** 0.5}
    assert hands == pytest.approx(expected)


@pytest.mark.parametrize("game", ["mall", "sleigh"])
def test_a_lesson_offers_one_step_at_a_time_and_ends_in_the_learners_win(http, game):
    opening, *messages = ok(http.get(f"/api/lessons/{game}"))["messages"]
    view = opening["view"]
    assert opening["components"] and len(messages) > 10
    for message in messages:
        assert (view := after_events(view, message["events"])) == message["view"]
        assert say(message["note"])
        assert (len(message["legal"]), message["to_act"]) == ((0, None) if message is messages[-1] else (1, 0))
    assert 0 in messages[-1]["outcome"]["winners"]
    assert http.get("/api/lessons/chess").status_code == 422
