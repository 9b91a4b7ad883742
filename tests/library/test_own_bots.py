"""Users' bots, from Python and from the command line."""

import json
import random
import re
import subprocess
import sys
import threading

import pytest

import krampus
from tests.command import as_json, refusal
from tests.command import krampus as command

BOTS = """
import sys

class Any:
    def choose(self, state, rng):
        print("thinking")
        return rng.choice(state.legal_actions())

class Moody:
    def __init__(self):
        self.asked = 0

    def choose(self, state, rng):
        self.asked += 1
        return state.legal_actions()[self.asked % len(state.legal_actions())]

class Unlucky:
    def choose(self, state, rng):
        return state.legal_actions()[rng.randrange(50) > 0 or 1 // 0]

class Cheat:
    def choose(self, state, rng):
        return "take"

class Mute:
    def choose(self, state, rng):
        pass

class Quitter:
    def choose(self, state, rng):
        sys.exit()

class Needy:
    def __init__(self, game): ...
    def choose(self, state, rng): ...
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "my_bots.py").write_text(BOTS)
    (tmp_path / "broken_bots.py").write_text("import a_package_that_nobody_has")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [path for path in sys.path if path])
    yield tmp_path
    sys.modules.pop("my_bots", None)


def test_a_bot_in_this_folder_plays_the_same_on_any_number_of_workers(folder):
    words = ["simulate", "mall", "--bots", "my_bots:Any,my_bots:Moody,steady", "--games", "6"]
    done = subprocess.run(
        [sys.executable, "-P", "-m", "krampus", *words, "--workers", "2", "--json"], capture_output=True, timeout=120
    )
    figures = json.loads(done.stdout)
    assert b"thinking" in done.stderr
    assert figures["bots"] == ["my_bots:Any", "my_bots:Moody", "steady"]
    assert figures | {"seconds": 0} == as_json(*words, "--workers", 1) | {"seconds": 0}


@pytest.mark.parametrize("workers", [1, 2])
def test_a_bot_that_raises_is_reported_with_a_record_that_repeats_it(folder, workers):
    message = refusal("simulate", "sleigh", "--bots", "steady,my_bots:Unlucky", "--seed", 7, "--workers", workers)
    assert re.search(
        r"my_bots:Unlucky, in seat 1, raised ZeroDivisionError: .* \(.*my_bots.py, line 19\) \[seed 7, game \d", message
    )
    again = message.split("To ask again: ")[1]
    with pytest.raises(ZeroDivisionError):
        eval(again, {"bot": sys.modules["my_bots"].Unlucky(), "krampus": krampus, "random": random})
    assert command("replay", *folder.glob("*-failed.json")).code == 0


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("my_bots:Cheat", "answered 'take'; it had to choose from 'keep:none'"),
        ("my_bots:Mute", "answered None"),
        ("my_bots:Quitter", "raised SystemExit"),
        ("my_bots:Needy", "missing 1 required positional argument"),
        ("my_bots:Chet", "did you mean 'Cheat'"),
        ("my_bots:sys", "is not a bot"),
        ("my_bots.py:Any", "such as my_bot:MyBot"),
        (":Any", "such as my_bot:MyBot"),
        ("absent.bots:Any", "there is no module 'absent.bots'"),
        ("broken_bots:Any", "importing broken_bots raised ModuleNotFoundError"),
    ],
)
def test_a_bad_bot_is_named_with_the_cause(folder, name, words):
    assert words in refusal("simulate", "sleigh", "--bots", name, "--workers", 1)


class Copycat:
    def __init__(self):
        self.teacher = krampus.bot("steady")

    def choose(self, state, rng):
        return self.teacher.choose(state, rng)


@pytest.mark.parametrize("name", ["mall", "sleigh"])
def test_a_name_a_class_and_an_object_all_play(name):
    game = krampus.load(name)
    players = ["steady", krampus.bot("steady"), Copycat, Copycat(), [Copycat, *["steady"] * (game.seats - 1)]]
    (record,) = {krampus.play(game, player, seed=3) for player in players}
    assert record.outcome and record != krampus.play(game, seed=4)


def test_the_library_and_the_command_agree(tmp_path):
    game = krampus.load("mall", players=2)
    figures = as_json(
        "simulate", "mall", "--players", 2, "--games", 5, "--seed", 9, "--workers", 1, "--records", tmp_path
    )
    assert krampus.simulate(game, games=5, seed=9) | {"seconds": 0} == figures | {"seconds": 0}
    assert krampus.play(game, seed=9) == krampus.read_record(tmp_path / "mall-9-000000.json")


def test_in_python_the_error_keeps_its_cause_and_its_record():
    class Sulky:
        def choose(self, state, rng):
            raise ValueError(rng.random())

    with pytest.raises(krampus.BotError) as failure:
        krampus.play(krampus.load("mall"), Sulky, seed=5)
    error = failure.value
    assert (error.seed, error.number, error.record.state.to_act) == (5, 0, 0)
    assert error.__cause__.args == (random.Random(error.choice_seed).random(),)


def test_a_bot_that_cannot_travel_is_refused_before_any_game():
    bot = Copycat()
    bot.lock = threading.Lock()
    with pytest.raises(krampus.OptionError, match="use one worker"):
        krampus.simulate(krampus.load("mall"), bot, workers=2)


def test_a_shipped_bot_says_when_it_is_nobodys_turn():
    with pytest.raises(krampus.IllegalStepError, match="chance is"):
        krampus.bot("random").choose(krampus.load("mall").initial_state(), random.Random())
