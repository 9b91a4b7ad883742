"""Shared code knows a game only by its registration, and a record keeps the rules that it was played with."""

import ast
import json
import pickle
import re
from dataclasses import replace
from pathlib import Path

import pytest

import krampus
from krampus.catalog import GAMES, make_game
from tests.command import as_json, refusal
from tests.command import krampus as command
from tests.stocking import STOCKING, registered

SOURCE = Path(krampus.__file__).parent
SHARED = (
    "catalog.py",
    "rulebooks.py",
    "printing",
    "core",
    "coach",
    "library",
    "adapters",
    "cli",
    "tables",
    "lab/api.py",
    "lab/simulate.py",
)
ABOUT_ONE_GAME = {"cli/balance.py", "cli/pack.py", "cli/solve.py", "cli/tune.py"}


def games_named(code):
    """The imports from a game's package, and the strings that are a game's name or a key with it. Prose is neither."""
    found = set()
    for node in ast.walk(ast.parse(code)):
        match node:
            case ast.Import(names):
                found |= {alias.name for alias in names}
            case ast.ImportFrom(module, names):
                found |= {f"{module}.{alias.name}" for alias in names}
            case ast.Constant(str(text)) if text.split() == [text]:
                found.add(text)
    return {text for text in found if GAMES.keys() & re.split(r"[\W_]", text.lower())}


def test_shared_code_names_no_game_but_in_the_catalogs_list():
    files = [file for part in SHARED for file in ([SOURCE / part] if "." in part else (SOURCE / part).rglob("*.py"))]
    named = {file.relative_to(SOURCE).as_posix(): games_named(file.read_text(encoding="utf-8")) for file in files}
    assert named.pop("catalog.py") == {f"krampus.{name}.registration.{name.upper()}" for name in GAMES}
    named = {file: names for file, names in named.items() if not file.startswith("printing/kits/")}  # a game each
    assert {file for file, names in named.items() if names} == ABOUT_ONE_GAME


@pytest.mark.parametrize(
    "code",
    [
        "if game.name == 'mall': pass",
        "flags = {'sleigh': 1}",
        "key = f'mall.end.{reason}'",
        "def late():\n    from krampus.mall.game import Mall",
        "from krampus import sleigh",
        "import krampus.sleigh.rules",
    ],
)
def test_the_scan_finds_each_way_to_name_a_game(code):
    assert games_named(code)


@pytest.fixture
def stocking():
    with registered():
        yield krampus.load("stocking", goal=20)


def test_an_added_game_is_played_saved_and_read_through_the_library(stocking, tmp_path):
    start = stocking.initial_state()
    assert start.legal_actions() == ("shake",) and start.describe("shake") == "Shake"
    assert start.step("shake").step("4").view() == {"banked": [0, 0], "held": 4}

    record = krampus.play(stocking, [krampus.bot("steady"), "random"], seed=3)
    assert record.outcome.reason == "full" and record.state.view()["banked"][record.outcome.winners[0]] >= 20
    record.write(tmp_path / "game.json")
    assert krampus.read_record(tmp_path / "game.json") == record


@pytest.mark.parametrize(
    ("ask", "lack"),
    [
        (lambda game: game.initial_state().svg(), "picture"),
        (lambda game: game.initial_state().observation(0), "observations"),
        (lambda game: game.initial_state().perfect_play(), "known perfect play"),
        (lambda game: krampus.simulate(game, deals=2), "deals"),
    ],
)
def test_a_part_that_a_game_did_not_register_is_refused_by_name(stocking, ask, lack):
    with pytest.raises(krampus.OptionError, match=f"stocking has no {lack}"):
        ask(stocking)


def test_worker_processes_play_an_added_game_as_this_one_does(stocking):
    here, there = (krampus.simulate(stocking, ["steady", "random"], games=40, workers=count) for count in (1, 2))
    assert here | {"seconds": 0} == there | {"seconds": 0}
    assert here["endings"] == {"full": 40} and here["wins"] > 20


def test_the_command_line_simulates_and_replays_an_added_game(stocking, tmp_path):
    code, out, _ = command("simulate", "stocking", "--games", 4, "--workers", 2, "--records", tmp_path)
    assert code == 0 and "4 games of stocking" in out and "Santa wins" in out
    first, *others = tmp_path.iterdir()
    assert len(others) == 3 and command("replay", first).out.endswith("has filled the stocking.\n")
    assert "--players is an option of mall, not of stocking" in refusal("simulate", "stocking", "--players", 2)


@pytest.mark.parametrize("entry", [*GAMES.values(), STOCKING], ids=lambda entry: entry.name)
def test_each_version_of_the_rules_gives_its_own_number_to_records(entry):
    with registered():
        assert [make_game(entry.name, {}, version).rules_version for version in entry.rules] == list(entry.rules)


@pytest.fixture
def sixes(tmp_path):
    """The same steps, as saved before and after a 6 came to count double, which makes them a win."""
    files = {1: tmp_path / "before.json", 2: tmp_path / "after.json"}
    for file, entry in zip(files.values(), (replace(STOCKING, rules={1: STOCKING.rules[1]}), STOCKING), strict=True):
        with registered(entry):
            krampus.Record(krampus.load("stocking", goal=10), ["shake", "6", "bank"]).write(file)
    with registered():
        yield files


def test_the_library_replays_a_record_by_its_own_rules_and_saves_it_with_them(sixes, tmp_path):
    old, new = map(krampus.read_record, sixes.values())
    assert (old.state.view()["banked"], old.outcome) == ([6, 0], None)
    assert (new.state.view()["banked"], new.outcome.winners) == ([12, 0], (0,))
    assert old.game != new.game == krampus.load("stocking", goal=10)
    assert pickle.loads(pickle.dumps(old.state)).step("shake").step("6").view()["held"] == 6
    old.write(tmp_path / "again.json")
    assert json.loads((tmp_path / "again.json").read_text(encoding="utf-8"))["rules"] == 1


def test_worker_processes_keep_an_old_records_rules(sixes):
    old, new = (krampus.read_record(file).game for file in sixes.values())
    runs = ((old, 1), (old, 2), (new, 1))
    here, there, newer = (krampus.simulate(game, games=40, workers=count)["actions"] for game, count in runs)
    assert here == there != newer


def test_krampus_replay_tells_a_record_by_its_own_rules(sixes):
    assert "banks 6 sweets" in command("replay", sixes[1]).out and as_json("replay", sixes[1])["outcome"] is None
    assert "banks 12 sweets" in command("replay", sixes[2]).out
    assert as_json("replay", sixes[2])["outcome"] == {"winners": [0], "reason": "full"}


@pytest.mark.parametrize(("version", "words"), [(3, "rules 3; this one has 2"), (0, "no rules of version 0")])
def test_a_record_with_unknown_rules_is_refused(sixes, version, words):
    file = sixes[1]
    file.write_text(json.dumps(json.loads(file.read_text(encoding="utf-8")) | {"rules": version}), encoding="utf-8")
    assert words in refusal("replay", file)
    with pytest.raises(krampus.RecordError, match=words):
        krampus.read_record(file)
