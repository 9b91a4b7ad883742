"""Deals that are solved while play goes on, and reviews from the command line."""

import json
import sys
import threading
import webbrowser
from pathlib import Path

from krampus.server import launch
from krampus.sleigh.solver.deal import Deal
from tests.command import krampus
from tests.server.client import ok, sit_down, until
from tests.serving import SEEDED, Server
from tests.tables.hosting import DEAL, SAMPLES

WITH_AN_EXPERT = ({"name": "Ann"}, {"bot": "expert"})


def test_deals_are_solved_one_at_a_time_and_a_review_asks_for_patience_meanwhile(http, empty_cache, monkeypatch):
    begun, go = [], threading.Semaphore(0)

    def fail_slowly(puzzle):
        begun.append(puzzle)
        assert go.acquire(timeout=60)
        raise MemoryError

    monkeypatch.setattr(Deal, "solve", fail_slowly)
    first, second = (sit_down(http, "sleigh", WITH_AN_EXPERT, gifts=gifts) for gifts in (DEAL, [3] * 6))
    assert [(now["to_act"], now["solving"]) for now in (first.settled(), second.settled())] == [(0, True)] * 2
    ok(second.post("stop", second.host, how="abandoned"))
    assert (http.get(second.path + "/review").status_code, len(begun)) == (202, 1)
    go.release(2)
    until(lambda: not second.get()["solving"])
    assert not second.get("/review")["exact"] and len(begun) == 2


def test_a_real_server_solves_a_deal_in_another_process_and_says_when_it_has(tmp_path, solved_gifts, empty_cache):
    gifts = [18] * 6
    with Server(tmp_path, SEEDED) as server:
        table = sit_down(server.http, "sleigh", WITH_AN_EXPERT, "slow", gifts=gifts, variant="heist")
        assert table.get()["solving"]
        until(lambda: not table.get()["solving"])
        assert table.get("/chance")["exact"] and server.errors() == ""
        assert Deal(tuple(gifts), "exact", "heist").is_solved()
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
