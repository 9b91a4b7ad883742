"""`krampus balance`, and the page that it writes."""

import json
import os
import signal
import subprocess
import sys
import time
from dataclasses import replace
from io import BytesIO
from select import select

import pytest
import tomlkit
from PIL import Image
from playwright.sync_api import sync_playwright

from krampus.core.errors import KrampusError
from krampus.core.pictures import picture_name
from krampus.lab.balance import page
from krampus.lab.balance import study as studies
from krampus.lab.balance.jobs import work
from krampus.mall.pack import pack_to_data
from tests.axe_source import axe_source
from tests.browser.visitor import launch
from tests.command import as_json, krampus, refusal
from tests.lab.balance_packs import BELL, CALM, QUICK, summary_of

ODD_NAMES = ["<script>alert(1)</script>", "$\\frac{1$ & {{ 7*7 }} \"'", "雪の悪魔 🎄 שלום", "W" * 60]


@pytest.fixture
def quick(tmp_path):
    """The words that study a quick pack."""
    path = tmp_path / "quick.toml"
    path.write_text(tomlkit.dumps(pack_to_data(QUICK)), encoding="utf-8")
    return ["balance", "--pack", path, "--players", 2]


def test_any_number_of_workers_gives_the_same_figures(quick):
    alone, shared = (as_json(*quick, "--games", 15, "--workers", workers) | {"seconds": 0} for workers in (1, 2))
    assert alone == shared
    assert (alone["games"], alone["partial"], len(alone["cells"]), len(alone["lineups"])) == (15, False, 60, 15)
    assert [card["effect"]["games"] for card in alone["cards"] if card["copies"]] == [15] * 5
    assert {card["section"] for card in alone["verdicts"]} == {"encounters", "items", "krampus", "monsters"}
    assert alone["house_rules"] == ["The countdown starts at 9, not 1."]
    for cell in alone["cells"]:
        assert sum(cell["endings"].values()) + cell["unfinished"] == sum(cell["rounds"].values()) == cell["games"]
        assert sum(cell["hours_left"].values()) == cell["wins"] == cell["games"] - sum(cell["gifts_missing"].values())


def test_bad_input_is_refused_before_any_game(quick, tmp_path):
    before = quick[2].read_bytes()
    assert "--out report.html" in refusal(*quick)
    assert "would overwrite the pack" in refusal(*quick, "--out", quick[2])
    assert "would overwrite the pack" in refusal("balance", "--games", 1, "--out", quick[2])
    assert "cannot write" in refusal(*quick, "--out", tmp_path / "no" / "report.html")
    assert "missing.toml" in refusal(*quick, "--json", "--against", tmp_path / "missing.toml")
    assert "--games" in refusal(*quick, "--json", "--games", 0)
    assert quick[2].read_bytes() == before


def stop_after(jobs, monkeypatch, stop=lambda: signal.raise_signal(signal.SIGINT)):
    def stopping(job):
        if job.place == jobs:
            stop()
        return work(job)

    monkeypatch.setattr(studies, "work", stopping)


def test_ctrl_c_before_any_game_leaves_the_old_report(quick, tmp_path, monkeypatch):
    out = tmp_path / "report.html"
    out.write_text("old")
    stop_after(0, monkeypatch)
    code, _, err = krampus(*quick, "--against", "standard", "--workers", 1, "--out", out)
    assert (code, out.read_text()) == (130, "old")
    assert "nothing was written" in err


def test_ctrl_c_after_one_game_and_again_while_writing_still_gives_a_report(quick, tmp_path, monkeypatch):
    def impatient(*words, render=page.render):
        signal.raise_signal(signal.SIGINT)
        return render(*words)

    stop_after(1, monkeypatch)
    monkeypatch.setattr(page, "render", impatient)
    handler = signal.getsignal(signal.SIGINT)
    code, said, _ = krampus(*quick, "--against", "standard", "--workers", 1, "--out", tmp_path / "report.html")
    assert code == 130 and "Partial: 1 of" in said and "A steady team of 2 wins" in said
    assert "This report is partial." in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert signal.getsignal(signal.SIGINT) is handler


def test_a_lost_worker_does_not_lose_the_games(quick, monkeypatch):
    def fail():
        raise KrampusError("a worker was ended")

    stop_after(20, monkeypatch, fail)
    code, said, err = krampus(*quick, "--workers", 1, "--json")
    assert code == 2 and "a worker was ended" in err
    assert json.loads(said)["partial"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_ctrl_c_in_a_terminal_stops_the_workers_quietly(quick, tmp_path):
    words = [sys.executable, "-m", "krampus", *map(str, quick), "--games", "400", "--workers", "2", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, "start_new_session": True}
    with subprocess.Popen([*words, "--out", tmp_path / "report.html"], **pipes) as run:
        next(line for line in run.stderr if "deals" in line)
        while not select([run.stdout], [], [], 0.2)[0]:
            os.killpg(run.pid, signal.SIGINT)
        said = run.stdout.readline()
        for _ in range(5):  # the report is out, and it is on its way to exit
            time.sleep(0.02)
            os.killpg(run.pid, signal.SIGINT)
        _, err = run.communicate(timeout=120)
    assert run.returncode == 130 and "Traceback" not in err
    assert json.loads(said)["partial"] and json.loads(said)["games"] > 20
    assert (tmp_path / "report.html").read_text(encoding="utf-8").endswith("</html>")


def test_the_page_keeps_text_as_text_fits_a_phone_and_is_accessible(tmp_path):
    Image.new("RGB", (300, 200), "teal").save(file := BytesIO(), "JPEG")
    photo = file.getvalue()
    cards = [
        replace(CALM, id=f"odd-{at}", name=name, copies=1, art=picture_name(photo)) for at, name in enumerate(ODD_NAMES)
    ]
    lists = [replace(card, name=name) for card, name in zip(QUICK.lists, ODD_NAMES * 2, strict=False)]
    pack = replace(QUICK, name=ODD_NAMES[0], krampus=(BELL, *cards), lists=tuple(lists), items=())
    report = tmp_path / "report.html"
    summary = summary_of(pack, replace(QUICK, name=ODD_NAMES[1]), games=32)
    report.write_text(page.render(summary, {picture_name(photo): photo}), encoding="utf-8")

    with sync_playwright() as playwright:
        tab, requests, complaints = launch(playwright).new_page(viewport={"width": 360, "height": 700}), [], []
        tab.on("request", lambda request: requests.append(request.url))
        tab.on("console", lambda message: complaints.append(message.text))
        tab.goto(report.as_uri())
        tab.evaluate("document.querySelectorAll('details').forEach((part) => (part.open = true))")
        assert (requests, complaints) == ([report.as_uri()], [])
        text = tab.inner_text("main")
        assert all(name in text for name in ODD_NAMES) and tab.inner_text("h1") == ODD_NAMES[0]
        assert "The countdown starts at 9" in text and "no card brings it" in text and "not judged: Crowd" in text
        assert tab.locator("script").count() == 0 and tab.locator("symbol image").count() == 1
        assert tab.evaluate("document.documentElement.scrollWidth") <= 360
        tab.evaluate(axe_source())
        rules = {"resultTypes": ["violations"]}
        assert [fault["id"] for fault in tab.evaluate("rules => axe.run(rules)", rules)["violations"]] == []
