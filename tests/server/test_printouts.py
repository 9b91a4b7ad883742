"""Printing through the server. The browser's tests download a real PDF."""

import base64
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from krampus.core.extras import require
from krampus.mall.pack import shipped_packs
from krampus.printing import printout
from krampus.server.workers import print_queue
from tests.server.client import client_of, ok, post, sit_down, until
from tests.server.conftest import Threads
from tests.tables.hosting import WITH_A_BOT

LITTLE_ONES = shipped_packs()["little-ones"].read_text(encoding="utf-8")


def ask(http, token=None, game="mall", **more):
    return post(http, "/api/printouts", {"game": game} | more, token)


@pytest.fixture
def held(monkeypatch, printed):
    """Printing that lasts until this is set."""
    release, make = threading.Event(), printout.make_printout

    def make_slowly(*what, **looks):
        made = make(*what, **looks)
        assert release.wait(60)
        return made

    monkeypatch.setattr(printout, "make_printout", make_slowly)
    yield release
    release.set()


def test_the_choices_reach_the_printer_and_its_pdf_and_warnings_come_back(http, printed):
    answer = ok(ask(http, pack=LITTLE_ONES, paper="letter", bleed=True, players=3, difficulty="hard", language="de"))
    looks = {
        "language": "de",
        "paper": "letter",
        "low_ink": False,
        "bleed": True,
        "players": 3,
        "difficulty": "hard",
        "pictures": {},
    }
    assert printed == [("mall", "Little Ones", looks)]
    assert base64.b64decode(answer.pop("pdf")) == b"%PDF-mall"
    assert answer == {"pages": 7, "warnings": ["<b>Imp</b> is too long"]}


def test_a_bad_request_names_its_fault_and_prints_nothing(http, printed):
    for wish, words in [
        ({"game": "mal"}, "did you mean 'mall'"),
        ({"paper": "a3"}, "'a4' or 'letter'"),
        ({"game": "sleigh", "pack": LITTLE_ONES}, "takes no pack"),
        ({"pack": "format = 1"}, "missing"),
    ]:
        answer = ask(http, **wish)
        assert (answer.status_code, words in answer.json()["detail"]) == (422, True), answer.text
    assert printed == []


def test_the_standard_games_are_printed_once_and_outlast_drafts_and_the_limit(tmp_path, printed):
    with client_of(tmp_path, printouts=6) as http:
        first = ok(ask(http))
        drafts = [ask(http, pack=f"{LITTLE_ONES}# {draft}").status_code for draft in range(6)]
        assert drafts == [200] * 5 + [429]
        assert ok(ask(http)) == first
        assert len(printed) == 6


def test_one_is_made_at_a_time_a_few_may_wait_and_play_goes_on(http, printed, held):
    wishes = [{}, {"low_ink": True}, {"bleed": True}]
    with ThreadPoolExecutor(3) as clients:
        answers = [clients.submit(ask, http, **wish) for wish in wishes]
        until(lambda: http.host._print_queue._waiting == 3 and printed)
        assert ask(http, game="sleigh").status_code == 429
        table = sit_down(http, seats=WITH_A_BOT)
        table.act("end")
        assert table.settled()["round"] == 2
        assert len(printed) == 1
        held.set()
        assert [answer.result().status_code for answer in answers] == [200] * 3
    ok(ask(http, game="sleigh"))


def test_one_that_overruns_is_ended_and_can_be_asked_for_again(http, held, monkeypatch):
    with monkeypatch.context() as hurry:
        hurry.setattr(print_queue, "SECONDS", 0)
        hurry.setattr(Threads, "close", lambda *_: held.set())  # as closing a pool kills its process
        answer = ask(http)
    assert (answer.status_code, "more than 0 seconds" in answer.json()["detail"], held.is_set()) == (503, True, True)
    ok(ask(http))


def test_only_the_owner_is_shown_the_command_that_installs_the_extra(http, owner, monkeypatch):
    monkeypatch.setattr(printout, "make_printout", lambda *_, **__: require("lab", "Printing", "absent_module"))
    guest, host = ask(http), ask(http, owner)
    assert guest.status_code == host.status_code == 501
    assert "'lab' extra" in guest.json()["detail"] and "pip" not in guest.text
    assert sys.executable in host.json()["detail"]


def test_a_crash_is_logged_and_its_words_are_not_given_out(http, monkeypatch, caplog, tmp_path):
    monkeypatch.setattr(printout, "make_printout", lambda *_, **__: (tmp_path / "secret").read_bytes())
    answer = ask(http)
    assert (answer.status_code, "secret" in answer.text, "FileNotFoundError" in caplog.text) == (503, False, True)
