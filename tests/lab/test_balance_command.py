"""`krampus balance`, and the page that it writes."""

import json
import os
import signal
import subprocess
import sys
import time
from dataclasses import replace

import pytest
import tomlkit
from playwright.sync_api import sync_playwright

from krampus.core.errors import KrampusError
from krampus.lab.balance import page
from krampus.lab.balance import study as studies
from krampus.lab.balance.jobs import work
from krampus.lab.executor import open_executor
from krampus.mall.pack import pack_to_data
from tests.axe_source import axe_source
from tests.browser.visitor import launch
from tests.command import as_json, krampus, refusal
from tests.lab.balance_packs import BELL, CALM, QUICK, studied, summary_of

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
    def impatient(summary, render=page.render):
        signal.raise_signal(signal.SIGINT)
        return render(summary)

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
    words = [sys.executable, "-m", "krampus", *map(str, quick), "--games", "3000", "--workers", "2", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, "start_new_session": True}
    with subprocess.Popen([*words, "--out", tmp_path / "report.html"], **pipes) as run:
        next(line for line in run.stderr if "deals" in line)
        for _ in range(3):
            os.killpg(run.pid, signal.SIGINT)
            time.sleep(0.2)
        said, err = run.communicate(timeout=120)
    assert run.returncode == 130 and "Traceback" not in err
    assert json.loads(said)["partial"] and json.loads(said)["games"] > 200
    assert (tmp_path / "report.html").read_text(encoding="utf-8").endswith("</html>")


def test_a_cluster_gives_the_same_figures_even_when_a_worker_is_killed():
    from distributed import Client

    from tests.lab.test_cluster import local_cluster

    study = studies.Study(QUICK, players=2, games=60, bots=["steady"])
    with local_cluster(2) as cluster, Client(cluster, set_as_default=False) as client:
        victims = [min(client.run(os.getpid).values())]
        with open_executor(cluster=cluster.scheduler_address) as executor:
            study.size_up(executor)
            study.finish(executor, lambda _: victims and os.kill(victims.pop(), 9))
    assert not victims and study.tallies == studied(QUICK, games=60).tallies


def test_the_page_keeps_text_as_text_fits_a_phone_and_is_accessible(tmp_path):
    cards = [replace(CALM, id=f"odd-{at}", name=name, copies=1) for at, name in enumerate(ODD_NAMES)]
    lists = [replace(card, name=name) for card, name in zip(QUICK.lists, ODD_NAMES * 2, strict=False)]
    pack = replace(QUICK, name=ODD_NAMES[0], krampus=(BELL, *cards), lists=tuple(lists), items=())
    report = tmp_path / "report.html"
    report.write_text(page.render(summary_of(pack, replace(QUICK, name=ODD_NAMES[1]), games=12)), encoding="utf-8")

    with sync_playwright() as playwright:
        tab, requests, complaints = launch(playwright).new_page(viewport={"width": 360, "height": 700}), [], []
        tab.on("request", lambda request: requests.append(request.url))
        tab.on("console", lambda message: complaints.append(message.text))
        tab.goto(report.as_uri())
        assert (requests, complaints) == ([report.as_uri()], [])
        text = tab.inner_text("main")
        assert all(name in text for name in ODD_NAMES) and tab.inner_text("h1") == ODD_NAMES[0]
        assert "The countdown starts at 9" in text and "no card brings it" in text and "not judged: Crowd" in text
        assert tab.locator("script").count() == 0 and tab.locator("figure [role=img] svg").count() == 17
        assert tab.evaluate("document.documentElement.scrollWidth") <= 360
        tab.evaluate(axe_source())
        # Contrast takes axe several seconds over so many cells.
        rules = {"resultTypes": ["violations"]}
        assert [fault["id"] for fault in tab.evaluate("rules => axe.run(rules)", rules)["violations"]] == []
