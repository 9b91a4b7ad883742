"""The slips that people make in their first five minutes with the library."""

import subprocess
import sys

import numpy as np
import pytest

import krampus
from tests.command import krampus as command

RACE = krampus.load("sleigh", gifts=[7, 9, 10, 11, 12, 14])
START = RACE.initial_state()
THROWING = START.step("roll")


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (lambda: THROWING.step("keep:123"), r"Chance is to act, and state\.roll\(rng\)"),
        (lambda: START.step(np.array(["roll"])), "a step is a text id, not array"),
        (lambda: START.step(np.int64(0)), r"game\.actions\[n\]"),
        (lambda: THROWING.roll(0), r"give a generator, such as random\.Random\(0\), not 0"),
        (lambda: START.observation(1.0), "the seats are 0 to 1, not 1.0"),
        (lambda: krampus.play(RACE, "steady,casual"), "give the bots as a list"),
        (lambda: krampus.play(RACE, lambda state, rng: "roll"), "make it a class with a method choose"),
        (lambda: krampus.play(RACE, seed=np.array([1, 2])), "seed must be a whole number"),
        (lambda: krampus.simulate(RACE, games=1, deals=2), "gifts or deals, not both"),
        (lambda: krampus.simulate(krampus.load("mall"), games=1, deals=2), "mall has no deals"),
        (lambda: krampus.Record("sleigh", []), "give a game"),
        (lambda: krampus.Record(RACE, "roll"), "give a list of steps"),
        (lambda: krampus.Record(RACE).write(sys.stdout), "give a file's name"),
        (lambda: krampus.read_record(sys.stdin), "give a file's name"),
        (lambda: krampus.load(["mall"]), "there is no game"),
        (lambda: krampus.load("mall", pack="Little Ones"), "did you mean the shipped pack 'little-ones'"),
        (lambda: krampus.bot(["steady"]), "there is no bot"),
    ],
)
def test_a_slip_is_refused_with_what_to_do(slip, words):
    with pytest.raises(krampus.KrampusError, match=words):
        slip()


def test_numpys_strings_are_taken_as_plain_text():
    bots = ["steady", "casual"]
    assert krampus.play(RACE, np.array(bots), max_turns=4) == krampus.play(RACE, bots, max_turns=4)
    assert repr(krampus.Record(RACE, np.array(["roll", "fff"])).steps) == "('roll', 'fff')"
    for state in (THROWING.step(np.str_("fff")), THROWING.roll(np.random.default_rng(0))):
        assert "np.str_" not in repr(state._position)


def test_one_game_is_not_plural():
    assert command("simulate", "sleigh", "--games", 1, "--max-turns", 2).out.startswith("1 game of sleigh")


def test_a_script_without_a_main_guard_is_told_so(tmp_path):
    script = tmp_path / "unguarded.py"
    script.write_text("import krampus\nkrampus.simulate(krampus.load('sleigh'), games=2, workers=2)")
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=60)
    assert 'call simulate under `if __name__ == "__main__":`' in done.stderr.rpartition("KrampusError: ")[2]
