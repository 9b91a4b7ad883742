"""The coach at a table, and deals that are solved while play goes on."""

import json
import sys
import threading
import webbrowser
from pathlib import Path

import pytest

from krampus.server import coaching, launch, solving
from krampus.sleigh.solver.deal import Deal
from tests.command import krampus
from tests.server.tables import DEAL, SAMPLES, Table, client_of, heard, ok, post, sit_down, until, upload
from tests.serving import SEEDED, Server

WITH_AN_EXPERT = ({"name": "Ann"}, {"bot": "expert"})


def ask(table, seat):
    return table.post("hint", table.tokens[seat], revision=table.get()["revision"])


def test_a_rival_sees_a_hint_even_one_who_comes_late_and_it_is_counted_once(tmp_path, solved_gifts):
    with client_of(tmp_path) as http:
        table = sit_down(http, "sleigh", gifts=DEAL)
        now = table.act("roll")
        with table.attend(table.tokens[0]) as rival:
            hint = ok(ask(table, 1))
            assert heard(rival, "hint") == hint == ok(ask(table, 1))
        with table.attend() as latecomer:
            assert heard(latecomer, "hint") == hint
        assert hint["exact"] and {option["id"] for option in hint["options"]} <= {offer["id"] for offer in now["legal"]}
        assert table.get("/chance") == {
            "revision": 2,
            "exact": True,
            "chance": pytest.approx(1 - hint["options"][0]["chance"]),
        }
    with client_of(tmp_path) as table.http:
        assert table.get() == now | {"hints": [0, 1]}


def test_a_teammates_hint_is_their_own(http):
    table = sit_down(http)
    with table.attend(table.tokens[1]) as teammate:
        assert not ok(ask(table, 0))["exact"]
        teammate.send_json({"type": "ping"})
        assert [teammate.receive_json().get("type") for _ in range(2)] == [None, "pong"]


def test_only_the_player_to_act_gets_a_hint_and_only_for_the_present_position(http):
    table = sit_down(http)
    assert [table.post("hint", token, revision=1).status_code for token in (None, table.host, table.tokens[1])] == [
        401,
        403,
        403,
    ]
    assert (table.post("hint", table.tokens[0], revision=0).status_code, table.get()["hints"]) == (409, [0, 0])


def test_the_host_turns_help_off_for_a_table_and_its_rematch_but_not_the_review(http):
    table = Table(http, ok(post(http, "/api/tables", {"game": "mall", "seats": [{}, {}], "coach": False})))
    for answer in (ask(table, 0), http.get(table.path + "/chance")):
        assert answer.status_code == 403 and "turned the coach off" in answer.json()["detail"]
    assert table.post("coach", table.tokens[0], on=True).status_code == 403
    ok(table.post("coach", table.host, on=True))
    ok(ask(table, 0))
    ok(table.post("coach", table.host, on=False))
    table.act("end")
    assert [
        answer.status_code for answer in (http.get(table.path + "/review"), table.post("branch", None, step=0))
    ] == [422] * 2
    ok(table.post("stop", table.host, how="abandoned"))
    assert len(table.get("/review")["frames"]) == 2
    assert not ok(http.get(f"/api/tables/{ok(table.post('rematch', table.host))['id']}"))["coach"]


def test_play_goes_on_from_any_frame_at_a_new_table(http):
    old = upload(http, "mall-won.json")
    before, frame = old.everything(), old.get("/review")["frames"][7]
    new = Table(http, ok(old.post("branch", None, step=frame["step"])))
    assert new.get("/record")["steps"][: frame["step"]] == before[1]["steps"][: frame["step"]]
    assert (new.get()["view"], new.get()["outcome"], old.everything()) == (frame["view"], None, before)
    assert "no step -1" in old.post("branch", None, step=-1).json()["detail"]


def test_a_game_with_no_move_or_too_many_is_not_reviewed(http, monkeypatch):
    table = sit_down(http)
    ok(table.post("stop", table.host, how="abandoned"))
    assert "nothing to review" in http.get(table.path + "/review").json()["detail"]
    monkeypatch.setattr(coaching, "MAX_REVIEWED_STEPS", 10)
    assert "limit is 10 steps" in http.get(upload(http, "mall-won.json").path + "/review").json()["detail"]


def test_advice_is_limited_but_a_repeated_question_is_free(tmp_path):
    with client_of(tmp_path, advice=1) as http:
        table = sit_down(http)
        assert table.get("/chance") == table.get("/chance")
        table.act("end")
        assert http.get(table.path + "/chance").status_code == 429


def test_no_table_waits_for_a_solve_and_they_run_one_at_a_time(http, empty_cache, monkeypatch, caplog):
    begun, go = [], threading.Semaphore(0)

    def fail_slowly(puzzle):
        begun.append(puzzle)
        assert go.acquire(timeout=60)
        raise MemoryError

    monkeypatch.setattr(solving, "_solve", fail_slowly)
    first, second = (sit_down(http, "sleigh", WITH_AN_EXPERT, gifts=gifts) for gifts in (DEAL, [3] * 6))
    assert [(now["to_act"], now["solving"]) for now in (first.settled(), second.settled())] == [(0, True)] * 2
    assert not ok(ask(first, 0))["exact"] and len(begun) == 1
    ok(second.post("stop", second.host, how="abandoned"))
    assert http.get(second.path + "/review").status_code == 202
    go.release(2)
    until(lambda: not second.get()["solving"])
    assert not second.get("/review")["exact"] and "stay estimates" in caplog.text
    assert not first.act("roll")["solving"] and len(begun) == 2


def test_a_real_server_solves_a_deal_in_another_process_and_says_when_it_has(tmp_path, solved_gifts):
    gifts = [18] * 6
    assert not Deal(tuple(gifts), "up-to").is_solved()
    with Server(tmp_path, SEEDED) as server:
        table = sit_down(server.http, "sleigh", WITH_AN_EXPERT, "slow", gifts=gifts, movement="up-to")
        assert table.get()["solving"]
        until(lambda: not table.get()["solving"])
        assert table.get("/chance")["exact"] and server.errors() == ""
        if sys.platform == "linux":
            assert "llvmlite" not in Path(f"/proc/{server.process.pid}/maps").read_text()


def test_the_review_command_opens_a_record_in_a_running_server(tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    monkeypatch.setattr(launch, "user_data_path", lambda *_, **__: tmp_path)
    with Server(tmp_path) as server:
        assert krampus("review", SAMPLES / "mall-unfinished.json", "--open").code == 0
        record = ok(server.http.get(f"/api/tables/{opened[0].split('/')[-1].removesuffix('?review')}/record"))
    assert record == json.loads((SAMPLES / "mall-unfinished.json").read_bytes()) | {
        "stop": {"kind": "abandoned", "seat": None}
    }
