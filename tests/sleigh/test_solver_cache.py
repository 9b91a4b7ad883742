"""Solutions on disk."""

import os
import shutil
import subprocess
import sys
import tempfile
import weakref
from pathlib import Path

import pytest

import krampus
from krampus.core.errors import KrampusError
from krampus.sleigh.bots.appraiser import appraiser_of
from krampus.sleigh.solver import store
from krampus.sleigh.solver.compiling import compiled
from krampus.sleigh.solver.deal import Deal
from tests import command
from tests.sleigh.scenes import Scene

ONE, OTHER, THIRD = (Deal((space,), "exact") for space in (7, 9, 12))


def python(script, **environment):
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, env=os.environ | environment)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@pytest.fixture
def blocked_cache(tmp_path, monkeypatch):
    """A cache that not even root can make. Returns the spare, which is in a temporary folder of this test's own."""
    (tmp_path / "file").touch()
    monkeypatch.setenv("KRAMPUS_CACHE", str(tmp_path / "file" / "cache"))
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return store.folders()[1]


def test_a_solution_serves_any_part_of_its_deal_with_that_movement(empty_cache):
    Deal((7, 7, 9), "exact").solve()
    assert all(Deal(gifts, "exact").is_solved() for gifts in [(7, 7, 9), (7, 7), (7, 9), (9,)])
    assert not any(Deal(gifts, "exact").is_solved() for gifts in [(9, 9), (7, 7, 7), (7, 8), (7, 7, 9, 10)])
    assert not Deal((7,), "up-to").is_solved()
    ONE.solve()
    assert len(list(empty_cache.iterdir())) == 1


def test_a_solution_serves_only_its_variant_and_may_have_no_gifts_on_the_board(empty_cache):
    ONE.solve()
    loaded = Deal((), "exact", "homeward")
    assert not loaded.is_solved()
    loaded.solve()
    assert loaded.solution().variant == "homeward"
    assert not any(deal.is_solved() for deal in (ONE._replace(variant="homeward"), loaded._replace(variant="heist")))


def test_a_process_lets_go_of_the_solutions_used_longest_ago(empty_cache, monkeypatch):
    for deal in (ONE, OTHER, THIRD):
        deal.solve()
    monkeypatch.setattr(store, "MOST_BYTES_LOADED", 2 * len(ONE.solution().data))
    held = []
    for deal in (ONE, OTHER, ONE, THIRD):
        scene = Scene(gifts=deal.gifts, scores=(2, 3))
        assert not any(worth.noise for worth in appraiser_of("classic", "exact").weigh(scene.throw("ffs")).values())
        held.append(weakref.ref(deal.solution()))
    assert [each() is not None for each in held] == [True, False, True, True]


def test_reading_a_solution_imports_neither_numba_nor_numpy(solved_gifts):
    script = f"""
import sys
from krampus.catalog import appraiser_of, make_bot, make_game, puzzle_of
from krampus.core.playout import play_out
game = make_game("sleigh", {{"gifts": {list(solved_gifts)}}})
state = game.initial_state()
play_out(game, [make_bot(game, "expert")] * 2, 0, max_turns=4)
solved, chance = puzzle_of(game, state).is_solved(), appraiser_of(game).chance(state)
print(solved, round(chance, 4), {{"numba", "numpy"}} & set(sys.modules))
"""
    assert python(script) == "True 0.5078 set()"


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-9], lambda data: data + b"x", lambda data: data[:99] + b"oops" + data[103:]],
    ids=["empty", "short", "long", "changed"],
)
def test_a_damaged_file_is_noticed_and_solved_again(empty_cache, damage):
    ONE.solve()
    assert ONE.solution()
    (path,) = empty_cache.iterdir()
    sound = path.read_bytes()
    path.write_bytes(damage(sound))
    os.utime(path, (1, 1))  # a file system's clock may be too coarse to tell this write from the last
    assert not ONE.is_solved() and ONE.solution() is None
    ONE.solve()
    assert ONE.is_solved() and path.read_bytes() == sound


def test_a_file_under_another_deals_name_is_not_believed(empty_cache):
    ONE.solve()
    (path,) = empty_cache.iterdir()
    path.rename(path.with_name(path.name.replace("-7.", "-9.")))
    assert not OTHER.is_solved()


def test_a_write_that_is_interrupted_leaves_nothing(empty_cache, monkeypatch):
    def interrupt(*_):
        assert not ONE.is_solved() and len(list(empty_cache.iterdir())) == 1
        raise KeyboardInterrupt

    monkeypatch.setattr(store, "_checksum", interrupt)
    with pytest.raises(KeyboardInterrupt):
        ONE.solve()
    assert not list(empty_cache.iterdir())


def test_a_full_cache_drops_what_was_used_longest_ago_and_only_its_own_files(empty_cache, monkeypatch):
    ONE.solve()
    OTHER.solve()
    monkeypatch.setattr(store, "MOST_BYTES", sum(path.stat().st_size for path in empty_cache.iterdir()))
    for name in ("notes.txt", "abandoned.solving"):
        (empty_cache / name).write_bytes(b"x" * 10**6)
    for age, path in enumerate(sorted(empty_cache.iterdir()), 1):
        os.utime(path, (age, age))
    (empty_cache / "busy.solving").touch()
    assert ONE.solution()
    THIRD.solve()
    assert [deal.is_solved() for deal in (ONE, OTHER, THIRD)] == [True, False, True]
    assert {path.name for path in empty_cache.iterdir() if path.suffix != ".solved"} == {"notes.txt", "busy.solving"}


@pytest.mark.parametrize("changed", ["rules.py", "solver/circuit.py"])
def test_no_solution_outlives_a_change_of_the_rules_or_the_solver(empty_cache, tmp_path, changed):
    ONE.solve()
    copy = shutil.copytree(Path(krampus.__file__).parent, tmp_path / "krampus", ignore=shutil.ignore_patterns("web"))
    script = "from krampus.sleigh.solver.deal import Deal; print(Deal((7,), 'exact').is_solved())"
    assert python(script, PYTHONPATH=str(tmp_path)) == "True"
    with (copy / "sleigh" / changed).open("a") as file:
        file.write("CHANGED = True\n")
    assert python(script, PYTHONPATH=str(tmp_path)) == "False"


def test_the_kernel_holds_no_rules():
    assert python("import sys, krampus.sleigh.solver.kernel; print('krampus.sleigh.rules' in sys.modules)") == "False"


def test_compiled_code_follows_its_constants_and_survives_a_damaged_cache(tmp_path, monkeypatch):
    """The kernel's circuits are such a constant."""
    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path))

    def measuring(text):
        return compiled(lambda: len(text), "intp()", set())

    assert [measuring(text)() for text in ("a", "abc")] == [1, 3] and measuring("a").stats.cache_hits
    (index,) = tmp_path.rglob("*.nbi")
    index.write_bytes(index.read_bytes()[:60])
    assert measuring("abc")() == 3


def test_without_its_folder_a_solution_goes_to_a_spare_that_other_processes_find(blocked_cache):
    ONE.solve()
    assert len(list(blocked_cache.iterdir())) == 1
    assert python("from krampus.sleigh.solver.deal import Deal; print(Deal((7,), 'exact').is_solved())") == "True"


@pytest.mark.skipif(os.name == "nt", reason="each user has a temporary folder of their own")
def test_a_spare_that_others_can_write_is_not_used_and_the_commands_still_work(blocked_cache):
    ONE.solve()
    blocked_cache.chmod(0o777)
    assert not ONE.is_solved()
    with pytest.raises(KrampusError, match="set KRAMPUS_CACHE"):
        OTHER.solve()
    code, out, err = command.krampus("solve", "--gifts", "9,9,9,9,9,9")
    assert code == 0 and "Santa wins" in out and "cannot keep the solution" in err
    flags = ["--bots", "expert", "--gifts", "9,9,9,9,9,9", "--games", 1, "--workers", 1]
    assert command.as_json("simulate", "sleigh", *flags)["unfinished"] == 0
    assert len(list(blocked_cache.iterdir())) == 1
