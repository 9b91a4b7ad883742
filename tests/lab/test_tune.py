"""`krampus tune`, with real games."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import tomlkit

from benchmarks.tuning import lopsided
from krampus.cli.terminal import progress
from krampus.lab.tune import report, run, trials
from krampus.lab.tune.decks import Cell, decks_of
from krampus.lab.tune.search import Found
from krampus.lab.tune.targets import parse_targets
from krampus.mall.cards import DIFFICULTIES, PLAYER_COUNTS
from krampus.mall.pack import load_pack, pack_to_data, shipped_packs
from tests.command import as_json, hear_ctrl_c, krampus, refusal
from tests.lab.balance_packs import QUICK as BRIEF
from tests.scale import only_if_full, scaled

SAMPLE = Path(__file__).parents[1] / "samples" / "pack.toml"
SHORT = shipped_packs()["little-ones"]  # its games are the quickest
QUICK = ("--players", 3, "--games", 100, "--workers", 1)


def variant(folder, old, new):
    text = SAMPLE.read_text(encoding="utf-8")
    assert old in text
    path = folder / "mine.toml"
    path.write_text(text.replace(old, new), encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("given", "targets"),
    [
        ([], {"normal": 0.65}),
        (["hard=.3", "Easy = 90 %, normal=57%"], {"easy": 0.9, "normal": 0.57, "hard": 0.3}),
        (["normal=0.57,normal=57%"], {"normal": 0.57}),
        (["easy=99%", "hard=1%"], {"easy": 0.99, "hard": 0.01}),
    ],
)
def test_targets(given, targets):
    assert list(parse_targets(given).items()) == list(targets.items())


@pytest.mark.parametrize(
    ("target", "advice"),
    [
        ("normal=65", "65% or 0.65"),
        ("normal=0,65", "0.65 or 65%"),
        ("0.65", "such as normal=0.65"),
        ("", "such as normal=0.65"),
        ("nromal=0.6", "did you mean 'normal'?"),
        ("normal=nan", "0.65 or 65%"),
        ("normal=0.6,normal=0.7", "two targets"),
        *((f"normal={rate}", "from 0.01 to 0.99") for rate in ("0", "1", "100%", "0.65%", "-0.2", "650")),
    ],
)
def test_a_doubtful_or_impossible_target_is_refused(tmp_path, target, advice):
    assert advice in refusal("tune", "--pack", SAMPLE, "--out", tmp_path / "out.toml", "--target", target)
    assert not list(tmp_path.iterdir())


def test_bad_files_are_refused_before_any_game(tmp_path, monkeypatch):
    monkeypatch.delattr(trials, "play_out")
    out = tmp_path / "out.toml"
    assert "none.toml: cannot read it" in refusal("tune", "--pack", tmp_path / "none.toml", "--out", out)
    assert "mine.toml: " in refusal("tune", "--pack", variant(tmp_path, "attack = 3", "atack = 3"), "--out", out)
    for nowhere in (tmp_path, tmp_path / "none" / "out.toml"):
        assert "cannot write" in refusal("tune", "--pack", SAMPLE, "--out", nowhere, *QUICK)


def test_it_needs_no_extra():
    blocked = "import sys; sys.modules.update(dict.fromkeys(['scipy', 'jinja2', 'typst', 'distributed']))"
    subprocess.run([sys.executable, "-c", f"{blocked}; from krampus.lab.tune import report, run, saving"], check=True)


def test_it_meets_a_target_on_fresh_games_and_writes_the_pack_that_played_them(tmp_path, monkeypatch):
    seeds, play_out = [], trials.play_out
    monkeypatch.setattr(trials, "play_out", lambda *args: seeds.append(args[2]) or play_out(*args))
    games = scaled(160, 400)
    out, options = tmp_path / "out.toml", ("--players", 4, "--games", games, "--seed", 7, "--workers", 1)
    tuning = as_json("tune", "--pack", SHORT, "--out", out, "--target", "easy=35%", *options)

    (cell,) = tuning["cells"]
    assert (tuning["met"], cell["verdict"], cell["reason"]) == (True, "met", None)
    assert cell["before"]["win_rate"] > 0.5
    searched = tuning["search_games"]
    assert 7 not in seeds[:searched] and seeds[searched:] == [7] * (games + games // 4)
    again = as_json("simulate", "mall", "--pack", out, "--difficulty", "easy", *options)
    assert cell["after"] == {field: again[field] for field in ("games", "wins", "win_rate", "interval", "mean_rounds")}
    assert again["win_rate"] == pytest.approx(0.35, abs=0.05)

    old, new = load_pack(SHORT), load_pack(out)
    cells = [Cell(difficulty, players) for difficulty in DIFFICULTIES for players in PLAYER_COUNTS]
    assert [each for each in cells if decks_of(old, each) != decks_of(new, each)] == [Cell("easy", 4)]
    counts = [
        {"deck": "krampus", "card": was.id, "before": was.copies_for(4, "easy"), "after": now.copies_for(4, "easy")}
        for was, now in zip(old.krampus, new.krampus, strict=True)
    ]
    assert [change for change in cell["changes"] if change["deck"] == "krampus"] == [
        count for count in counts if count["before"] != count["after"]
    ]
    assert all((it["after"] > it["before"]) == (it["deck"] != "items") for it in cell["changes"])


def test_any_number_of_workers_gives_the_same_pack_and_figures(tmp_path):
    pack, out = tmp_path / "brief.toml", tmp_path / "out.toml"
    pack.write_text(tomlkit.dumps(pack_to_data(BRIEF)), encoding="utf-8")

    def tuned(workers):
        options = ("--players", 2, *scaled((), ("--players", 3)), "--games", 100, "--workers", workers, "--json")
        said = krampus("tune", "--pack", pack, "--out", out, "--target", "easy=0.5", *options).out
        return out.read_bytes(), json.loads(said) | {"seconds": 0}

    alone = tuned(1)
    assert alone == tuned(2)
    assert alone[0] != pack.read_bytes()


@pytest.mark.parametrize(("hours", "why"), [(2, "end at midnight"), (11, "can never be won")])
def test_an_unreachable_target_is_never_passed_off_as_met(tmp_path, hours, why):
    swarm = re.search(r"spawn = .*\nboost = .*", SAMPLE.read_text(encoding="utf-8"))[0]
    pack, out = variant(tmp_path, swarm, f"hours = {hours}"), tmp_path / "out.toml"
    if hours == 11:
        pack.write_bytes(pack.read_bytes().replace(b"hours = 1\n", b"hours = 11\n"))
    code, said, _ = krampus("tune", "--pack", pack, "--out", out, *QUICK)
    assert code == 1
    assert "UNREACHABLE" in said and why in said and "NOT within 5 points" in said
    assert load_pack(out).name == "Glühwein Market"


@pytest.mark.parametrize(
    ("bells", "wins", "expected"),
    [
        ([4], [1200], ("met", 2000, 1200)),
        ([4, 5], [1199, 1400], ("met", 2000, 1400)),
        ([4, 5], [1199, 1401], ("missed", 2000, 1401)),
        ([4, 4], [1150, 1240], ("missed", 4000, 2390)),
    ],
)
def test_a_miss_is_searched_once_more_and_confirmed_on_yet_other_games(monkeypatch, bells, wins, expected):
    pack, cell, lucks, confirmed = load_pack(SAMPLE), Cell("normal", 2), [], []

    def search(executor, pack, targets, games, luck, advance):
        lucks.append(luck)
        return {cell: Found(decks_of(pack, cell).having("krampus", [bells[len(lucks) - 1], 4]))}, 0

    def play(executor, pack, seed, asked, advance):
        confirmed.append(asked[0].numbers)
        return [trials.Tally(2000, wins[len(confirmed) - 1])] * len(asked)

    monkeypatch.setattr(run, "search", search)
    monkeypatch.setattr(run, "play", play)
    tuning = run.tune(None, pack, {cell: 0.65}, 2000, 0, progress)
    (said,) = report.as_json(tuning)["cells"]
    assert (said["verdict"], said["after"]["games"], said["after"]["wins"]) == expected
    assert tuning.met == (said["reason"] is None) == (expected[0] == "met")
    assert len(set(lucks)) == len(bells) and confirmed == [range(2000), range(2000, 4000)][: len(bells)]
    assert decks_of(tuning.pack, cell).krampus[0] == bells[-1]


def test_tuning_in_place_keeps_the_original_and_names_the_changes(tmp_path):
    pack = variant(tmp_path, "The Bell Tolls", "[bold]Bell")
    original = pack.read_bytes()
    _, said, progress = krampus("tune", "--pack", pack, "--out", pack, "--target", "hard=0.3", *QUICK)
    assert (tmp_path / "mine.toml.1.bak").read_bytes() == original != pack.read_bytes()
    bells = load_pack(pack).krampus[0].copies_for(3, "hard")
    assert f"[bold]Bell: {9 - bells} fewer, from 9 to {bells}" in said
    assert "mine.toml.1.bak" in said
    assert re.search(r"With so few games, a true rate may be \d+ points", said)
    assert "20 of 20 steps of the search" in progress and "125 of 125 games" in progress


@only_if_full  # the workers are those of `balance`, whose like test always runs
@pytest.mark.skipif(sys.platform == "win32", reason="no process groups")
def test_ctrl_c_leaves_the_pack_as_it_was(tmp_path):
    pack, original = tmp_path / "mine.toml", SHORT.read_bytes()
    pack.write_bytes(original)
    command = [sys.executable, "-m", "krampus", "tune", "--pack", pack, "--out", pack, "--workers", "2"]
    with subprocess.Popen(
        [*command, "--games", "100"], stderr=subprocess.PIPE, start_new_session=True, preexec_fn=hear_ctrl_c
    ) as tuning:
        assert b"steps of the search" in tuning.stderr.readline()
        os.killpg(tuning.pid, signal.SIGINT)
        assert b"Traceback" not in tuning.stderr.read()
    assert tuning.returncode == 130
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [original]


@only_if_full
def test_a_lopsided_pack_comes_within_five_points_at_every_count(tmp_path):
    pack, out = tmp_path / "lopsided.toml", tmp_path / "out.toml"
    pack.write_bytes(lopsided())
    cells = as_json("tune", "--pack", pack, "--out", out, "--seed", 20261224)["cells"]
    assert cells[0]["before"]["win_rate"] > 0.85 and cells[-1]["before"]["win_rate"] < 0.1
    for players in PLAYER_COUNTS:
        check = as_json("simulate", "mall", "--pack", out, "--players", players, "--games", 2000, "--seed", 20261225)
        assert check["win_rate"] == pytest.approx(0.65, abs=0.05)
