"""The top of the package, as a researcher uses it."""

import copy
import pickle
import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from random import Random

import numpy as np
import pytest

import krampus

SAMPLES = Path(__file__).parents[1] / "samples"
GAMES = [("mall", {"players": 3, "pack": SAMPLES / "pack.toml"}), ("mall", {}), ("sleigh", {"variant": "heist"})]


def test_importing_loads_nothing_heavy_and_playing_loads_no_server_or_solver():
    script = """
import sys, krampus
def loaded(*names): return [name for name in names if name in sys.modules]
assert not loaded("pydantic", "numpy", "typer", "krampus.mall", "krampus.sleigh"), sys.modules
for name in ("mall", "sleigh"):
    krampus.play(krampus.load(name), max_turns=4)
assert not loaded("numba", "fastapi", "uvicorn", "krampus.server")
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=60)


def test_chance_outcomes_are_exact():
    state = krampus.load("sleigh").initial_state()
    outcomes = state.chance_outcomes()
    assert (state.to_act, state.legal_actions(), state.round) == (krampus.CHANCE, (), 0)
    assert (outcomes["3"], outcomes["10"], sum(outcomes.values())) == (Fraction(1, 216), Fraction(1, 8), 1)
    dealt = state.roll(Random(0))
    assert (dealt.to_act, dealt.legal_actions(), dealt.chance_outcomes()) == (1, ("roll",), {})
    assert dealt.roll(Random(1)) == dealt == state.roll(Random(0))


@pytest.mark.parametrize(("name", "options"), GAMES)
def test_states_compare_hash_and_pickle(name, options):
    record = krampus.play(krampus.load(name, **options), seed=2, max_turns=12)
    states = list(record.states())
    twins = list(krampus.Record(krampus.load(name, **options), record.steps).states())
    assert states == twins == pickle.loads(pickle.dumps(states)) == copy.deepcopy(states)
    assert len({*states, *twins}) == len(set(states)) > 20
    assert states[3] != states[4] and states[0] != "a state"
    assert all(
        before.step(step) == after for before, step, after in zip(states, record.steps, states[1:], strict=False)
    )


def test_a_state_with_its_own_pack_opens_in_another_process_after_the_file_is_gone(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_bytes((SAMPLES / "pack.toml").read_bytes())
    state = krampus.play(krampus.load("mall", pack=file), max_turns=5).state
    file.unlink()
    script = "import pickle, sys; print(*pickle.load(sys.stdin.buffer).legal_actions())"
    out = subprocess.run(
        [sys.executable, "-c", script], input=pickle.dumps(state), capture_output=True, timeout=60
    ).stdout
    assert tuple(out.decode().split()) == state.legal_actions() != ()


def test_equal_positions_of_different_games_differ():
    exact, short = (krampus.load("sleigh", movement=movement) for movement in ("exact", "up-to"))
    assert exact != short and exact.initial_state() != short.initial_state()
    assert krampus.load("mall") == krampus.load("mall", pack="standard") != krampus.load("mall", pack="little-ones")


@pytest.mark.parametrize(("name", "options"), GAMES)
def test_a_game_is_made_again_from_its_options(name, options):
    game = krampus.load(name, **options)
    assert krampus.load(game.name, **(options | game.options)) == game
    assert game.name in repr(game) and game.name in repr(game.initial_state())


def test_options_may_be_tuples_or_numpys():
    assert krampus.load("sleigh", gifts=np.arange(3, 9)) == krampus.load("sleigh", gifts=(3, 4, 5, 6, 7, 8))
    assert krampus.load("mall", players=np.int64(2)).seats == 2
    game = krampus.load("mall")
    assert krampus.play(game, seed=np.int64(1), max_turns=8) == krampus.play(game, seed=1, max_turns=8)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: krampus.load("sliegh"), "did you mean 'sleigh'"),
        (lambda: krampus.load("mall", player=3), "no option 'player'; did you mean 'players'"),
        (lambda: krampus.load("mall", players=7), "2 to 6"),
        (lambda: krampus.load("mall", pack=3), "give a file"),
        (lambda: krampus.load("mall", pack="absent.toml"), "absent.toml: cannot read"),
        (lambda: krampus.play("mall"), "give a game"),
        (lambda: krampus.play(krampus.load("mall"), seed="x"), "seed must be a whole number"),
        (lambda: krampus.simulate(krampus.load("mall"), games=0), "games must be a whole number from 1"),
        (lambda: krampus.bot("stedy"), "did you mean 'steady'"),
        (lambda: krampus.load("mall").initial_state().perfect_play(), "mall has no known perfect play"),
        (lambda: krampus.load("mall").initial_state().observation(4), "seats are 0 to 3"),
        (lambda: krampus.load("mall").initial_state().describe("end"), "not a legal action"),
    ],
)
def test_bad_input_names_its_cause(call, words):
    with pytest.raises(krampus.KrampusError, match=words):
        call()


def test_a_malformed_step_is_told_apart_from_an_illegal_one():
    state = krampus.load("mall").initial_state().roll(Random(0))
    for step, words in (
        ("fly", "not an action of this game"),
        (3, r"game.actions\[n\]\)"),
        (None, "text id, not None"),
    ):
        with pytest.raises(krampus.UnknownStepError, match=f"{words}; choose from 'end', 'enter:1'"):
            state.step(step)
    with pytest.raises(krampus.IllegalStepError, match="'leave' is not legal now") as illegal:
        state.step("leave")
    assert not isinstance(illegal.value, krampus.UnknownStepError)


def test_a_view_can_be_changed_without_harm():
    state = krampus.load("mall").initial_state().roll(Random(0))
    view = state.view()
    kept = copy.deepcopy(view)
    view["stores"][0]["monsters"][0] = view["shoppers"][0]["hp"] = "spoilt"
    assert state.view() == kept
    assert "Tinker's Toys" in state.describe("enter:1")


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.json")), ids=lambda path: path.stem)
def test_a_record_is_read_and_written_whole(sample, tmp_path):
    record = krampus.read_record(sample)
    record.write(str(tmp_path / "copy.json"))
    assert (tmp_path / "copy.json").read_bytes() == sample.read_bytes()
    assert (record.outcome is None) == ("unfinished" in sample.stem)
    assert (record.state.outcome is None) == ("won" not in sample.stem)
    assert pickle.loads(pickle.dumps(record)) == record


def test_a_record_checks_its_steps(tmp_path):
    game = krampus.load("sleigh", gifts=[7] * 6)
    assert krampus.Record(game).state == game.initial_state()
    with pytest.raises(krampus.RecordError, match="step 2 of 2"):
        krampus.Record(game, ["roll", "end"])
    with pytest.raises(krampus.RecordError, match=r"absent\.json: cannot read"):
        krampus.read_record(tmp_path / "absent.json")
