"""`krampus simulate`."""

import contextlib
import json
import os
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random
from statistics import mean, stdev

import pytest

from krampus.core.errors import KrampusError
from krampus.lab.executor import open_executor
from krampus.lab.statistics import change_interval, mean_interval, wilson_interval
from krampus.sleigh.solver import store
from tests.command import as_json, hear_ctrl_c, krampus, refusal
from tests.scale import scaled

PACK = Path(__file__).parent / "samples" / "pack.toml"


def simulate(*words, workers=1):
    result = as_json("simulate", *words, "--workers", workers)
    assert result.pop("seconds") > 0
    return result


def records_in(folder):
    return [json.loads(path.read_bytes()) for path in sorted(folder.iterdir())]


def test_a_seed_gives_the_same_games_on_any_number_of_workers(tmp_path):
    def run(workers, seed=5):
        folder = tmp_path / f"{workers}-{seed}"
        flags = ["--bots", "steady,casual", "--pack", PACK, "--games", 33, "--seed", seed, "--records", folder]
        return simulate("mall", *flags, workers=workers), records_in(folder)

    alone = run(1)
    assert run(2) == alone and run(3) == alone
    assert len({tuple(record["steps"]) for record in alone[1] + run(1, seed=6)[1]}) == 66


def test_two_line_ups_each_play_as_they_would_alone_and_are_compared_game_by_game(tmp_path):
    flags = ["mall", "--pack", PACK, "--games", 24, "--seed", 3]
    both = simulate(*flags, "--bots", "steady", "--against", "casual,casual", "--records", tmp_path)
    other, change = both.pop("against"), both.pop("difference")
    assert both == simulate(*flags, "--bots", "steady,steady")
    assert other | {"game": "mall", "seed": 3} == simulate(*flags, "--bots", "casual,casual")
    ends = [
        [as_json("replay", tmp_path / f"mall-3-{number:06}{side}.json") for side in ("", "-against")]
        for number in range(24)
    ]
    won = Counter(tuple(bool(end["outcome"]["winners"]) for end in pair) for pair in ends)
    assert (change["gained"], change["lost"]) == (won[True, False], won[False, True]) != (0, 0)
    assert change["win_rate"] == pytest.approx(both["win_rate"] - other["win_rate"])
    assert change["interval"] == list(change_interval(change["gained"], change["lost"], 24))
    longer = [first["rounds"] - second["rounds"] for first, second in ends]
    half = 1.96 * stdev(longer) / 24**0.5
    assert change["rounds_interval"] == pytest.approx([mean(longer) - half, mean(longer) + half], abs=1e-3)


def test_a_line_up_does_not_differ_from_itself_and_a_bad_one_is_named():
    flags = ["simulate", "sleigh", "--bots", "casual", "--games", 3, "--workers", 1]
    assert "+0.0   (" in (out := krampus(*flags, "--against", "casual").out)
    assert "which may be chance" in out and "0 with the first, 0 with the second" in out
    assert "stedy" in refusal(*flags, "--against", "stedy")


@pytest.mark.parametrize(("up", "down", "pairs"), [(0.02, 0.0, 50), (0.2, 0.1, 40), (0.1, 0.3, 200)])
def test_the_interval_of_a_change_covers_it(up, down, pairs):
    rng, covered = Random(0), 0
    for _ in range(1000):
        seen = Counter(rng.choices((1, -1, 0), (up, down, 1 - up - down), k=pairs))
        low, high = change_interval(seen[1], seen[-1], pairs)
        covered += low <= up - down <= high
    assert covered >= 935 and high - low < 0.5


@pytest.mark.parametrize(("game", "bots"), [("mall", ["casual", "steady", "steady"]), ("sleigh", ["steady", "casual"])])
def test_the_figures_are_those_of_the_recorded_games(tmp_path, game, bots):
    result = simulate(game, "--bots", ", ".join(bots), "--games", 9, "--seed", 1, "--records", tmp_path / "new" / "dir")
    replays = [as_json("replay", path) for path in (tmp_path / "new" / "dir").iterdir()]
    wins, rounds = sum(0 in one["outcome"]["winners"] for one in replays), [one["rounds"] for one in replays]
    half = 1.96 * stdev(rounds) / 3
    assert len(replays) == 9 and 0 < wins < 9
    assert 0 < result.pop("actions") < sum(one["steps"] for one in replays)
    assert mean(rounds) < result.pop("mean_turns") <= len(bots) * mean(rounds)
    assert set(result.pop("games_with")) == ({"capture"} if game == "mall" else set())
    assert result == {
        "game": game,
        "bots": bots,
        "seed": 1,
        "games": 9,
        "wins": wins,
        "win_rate": wins / 9,
        "interval": list(wilson_interval(wins, 9)),
        "unfinished": 0,
        "mean_rounds": pytest.approx(mean(rounds)),
        "rounds_interval": pytest.approx([mean(rounds) - half, mean(rounds) + half], abs=1e-3),
        "endings": Counter(one["outcome"]["reason"] for one in replays),
    }


def test_json_has_stdout_to_itself_and_a_log_gets_a_line_of_progress_each_tenth():
    code, out, err = krampus(
        "simulate", "sleigh", "--games", 1000, "--max-turns", 1, "--bots", "random", "--workers", 1, "--json"
    )
    assert (code, json.loads(out)["games"], out.count("\n")) == (0, 1000, 1)
    assert err.splitlines() == [f"{done:,} of 1,000 games" for done in range(100, 1001, 100)]


def test_a_terminal_gets_a_bar_instead(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    _, out, err = krampus("simulate", "mall", "--games", 3, "--workers", 1, "--json")
    assert json.loads(out)["games"] == 3
    assert "3/3" in err and "of 3 games" not in err


@pytest.mark.parametrize(
    "words", [["mall", "--bots", "casual"], ["sleigh"], ["sleigh", "--variant", "heist", "--max-turns", 10]]
)
def test_the_report_shows_what_the_json_does(words):
    words = [*words, "--games", 4]
    result, report = simulate(*words), krampus("simulate", *words, "--workers", 1).out
    assert "{:.1%}  ({:.1%} to {:.1%})".format(result["win_rate"], *result["interval"]) in report.splitlines()[1]
    assert ("Unfinished" in report) == bool(result["unfinished"])


def test_a_game_stopped_at_max_turns_is_unfinished_and_its_record_replays(tmp_path):
    result = simulate("sleigh", "--games", 3, "--max-turns", 4, "--records", tmp_path)
    assert (result["unfinished"], result["wins"], result["mean_turns"], result["endings"]) == (3, 0, 4, {})
    assert [record["steps"].count("end") for record in records_in(tmp_path)] == [4] * 3
    assert [as_json("replay", path)["outcome"] for path in tmp_path.iterdir()] == [None] * 3


def test_actions_leave_out_steps_that_had_only_one_way_to_go(tmp_path):
    # In a first turn: "roll" is forced, each throw and keep is not, and nor is any move but a lone "end".
    result = simulate("sleigh", "--gifts", "3,3,3,3,3,3", "--games", 1, "--max-turns", 1, "--records", tmp_path)
    steps = records_in(tmp_path)[0]["steps"]
    assert (steps[0], steps[-1]) == ("roll", "end")
    assert result["actions"] == len(steps) - 2


def test_deals_are_shared_in_turn_among_games_with_their_own_dice(tmp_path):
    simulate("sleigh", "--games", 6, "--deals", 2, "--max-turns", 4, "--records", tmp_path)
    steps = [record["steps"] for record in records_in(tmp_path)]
    assert [one[:6] for one in steps] == [steps[0][:6], steps[1][:6]] * 3 and steps[0][:6] != steps[1][:6]
    assert len({tuple(one[6:]) for one in steps}) == 6


def test_the_expert_waits_for_each_deal_and_plays_the_same_whatever_the_cache_holds(empty_cache, tmp_path, monkeypatch):
    def run(workers):
        folder = tmp_path / str(len(list(tmp_path.iterdir())))
        flags = ["--bots", "expert,steady", "--games", 4, "--deals", 2, "--seed", 5, "--max-turns", 20]
        code, out, err = krampus("simulate", "sleigh", *flags, "--records", folder, "--workers", workers)
        assert code == 0 and "4 games of sleigh on 2 deals" in out
        return [line for line in err.splitlines() if "Solving" in line], records_in(folder)

    solves, games = run(1)
    assert solves == ["Solving deal 1 of 2", "Solving deal 2 of 2"]
    assert run(1) == ([], games)
    for path in empty_cache.iterdir():
        path.unlink()
    monkeypatch.setattr(store, "MOST_BYTES", 1)  # each solve now drops the one before, ahead of the workers' reading it
    assert run(2) == (solves, games)


def test_only_an_expert_shares_deals_unasked(solved_gifts, monkeypatch):
    monkeypatch.setattr("krampus.lab.simulate.SOLVED_DEALS", 1)
    brief = ["sleigh", "--games", 3, "--max-turns", 2, "--seed", 5]
    assert simulate(*brief, "--bots", "steady,expert")["deals"] == 1
    assert "deals" not in simulate(*brief, "--bots", "steady")
    assert "deals" not in simulate(*brief, "--bots", "expert", "--gifts", ",".join(map(str, solved_gifts)))


@pytest.mark.parametrize("variant", scaled(["homeward"], ["homeward", "heist"]))
def test_the_expert_shares_deals_in_the_other_variants_and_gives_nothing_away(empty_cache, monkeypatch, variant):
    monkeypatch.setattr("krampus.lab.simulate._deal", lambda *_: ["9"] * 6)  # the quickest kind to solve
    flags = ["--variant", variant, "--bots", "expert,casual", "--games", 4, "--max-turns", 12, "--workers", 1]
    result = simulate("sleigh", *flags, "--given-away")
    assert result["deals"] == 4 and result["given_away"][0]["mean"] < 1e-6 < result["given_away"][1]["mean"]


def test_options_reach_the_game(tmp_path):
    brief = ["--games", 1, "--max-turns", 1, "--records", tmp_path]
    simulate("mall", "--players", 5, "--difficulty", "hard", "--pack", PACK, *brief)
    simulate("sleigh", "--variant", "homeward", "--movement", "up-to", "--gifts", "14, 7,9,10,11,12", *brief)
    mall, sleigh = records_in(tmp_path)
    assert (len(mall["seats"]), mall["options"]["difficulty"], mall["pack"]["name"]) == (5, "hard", "Glühwein Market")
    assert sleigh["options"] == {"variant": "homeward", "movement": "up-to", "gifts": [7, 9, 10, 11, 12, 14]}


@pytest.mark.parametrize(
    ("hits", "trials", "interval"),
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611)), (20, 20, (0.8389, 1))],
)
def test_the_interval_of_a_rate_is_wilsons(hits, trials, interval):
    assert wilson_interval(hits, trials) == pytest.approx(interval, abs=5e-5)


def test_the_interval_of_a_mean():
    # Of 2, 4, 4, 4, 5, 5, 7 and 9, whose standard error is the root of 4/7.
    assert mean_interval(40, 232, 8) == pytest.approx((3.5184, 6.4816), abs=5e-5)
    assert mean_interval(7, 49, 1) is mean_interval(14, 98, 2) is None
    assert mean_interval(70, 490, 10) == (7, 7)


def test_it_needs_none_of_the_lab_extra():
    script = (
        "import sys; sys.modules.update(dict.fromkeys(['scipy', 'jinja2', 'tomlkit', 'typst']));"
        "from krampus.cli import main; main()"
    )
    command = [sys.executable, "-c", script, "simulate", "mall", "--games", "3", "--workers", "1"]
    assert b"Team wins" in subprocess.run(command, capture_output=True, check=True).stdout


def test_one_game_gives_no_interval_for_its_length():
    assert simulate("mall", "--games", 1)["rounds_interval"] is None
    assert "too few games for a range" in krampus("simulate", "mall", "--games", 1)[1]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("", "GAME"),
        ("slay", "there is no game 'slay'"),
        ("mall --bots stedy", "did you mean 'steady'"),
        ("sleigh --bots steady,steady,steady", "or 2 bots, not 3"),
        ("mall --players 3 --bots steady,casual", "or 3 bots, not 2"),
        ("mall --players 7", "2 to 6 players"),
        ("mall --difficulty Hard", "did you mean 'hard'"),
        ("mall --variant heist", "--variant is an option of sleigh"),
        ("sleigh --players 2", "--players is an option of mall"),
        ("mall --pack absent.toml", "absent.toml: cannot read"),
        ("sleigh --gifts 7,9", "six spaces"),
        ("sleigh --gifts a,b", "six spaces"),
        ("sleigh --gifts 3,4,5,6,7,8 --deals 2", "not both"),
        ("sleigh --records file", "cannot keep records in file"),
        ("sleigh --records dir --max-turns 100001", "at most 100000 turns"),
        ("mall --games 1 --records .", "cannot write mall-0-000000.json"),
        *((f"sleigh --{flag} 0", f"--{flag}") for flag in ("games", "workers", "max-turns", "deals")),
        ("mall --seed x", "--seed"),
    ],
)
def test_bad_input_exits_2_with_a_message(tmp_path, monkeypatch, line, words):
    monkeypatch.chdir(tmp_path)
    Path("file").touch()
    Path("mall-0-000000.json").mkdir()
    assert words.lower() in refusal("simulate", *line.split()).lower()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("attack = 4", "atack = 4", "monsters 'imp': there is no field 'atack'; did you mean 'attack'?"),
        ('"Ladle"', "\u201cLadle\u201d", "there is a left double quotation mark there"),
        ('"fruitcake"', '"fruitcak"', "stores 'Bakery': gift_art: there is no drawing 'fruitcak'; did you mean"),
        ("door = 1", "door =\u00a01", "there is a no-break space there"),
    ],
)
def test_a_slip_in_a_pack_is_named_with_its_file(tmp_path, old, new, words):
    path = tmp_path / "mine.toml"
    path.write_text(PACK.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    message = refusal("simulate", "mall", "--pack", path)
    assert words in message and message.startswith(f"krampus: {path}: ")


def test_a_worker_that_dies_is_reported():
    with pytest.raises(KrampusError, match="a worker was ended"), open_executor(2) as executor:
        list(executor.map_unordered(os._exit, [1]))


@pytest.mark.skipif(os.name == "nt", reason="needs process groups")
@pytest.mark.parametrize("ctrl_c", [True, False], ids=["ctrl-c", "killed"])
def test_workers_in_mid_batch_go_quietly_with_their_parent(ctrl_c):
    # The jobs never finish. Each worker writes a line when it has taken one.
    job = "import time; print(flush=True); time.sleep(600)"
    script = (
        "import itertools; from krampus.cli import main; from krampus.lab.executor import LocalExecutor as local;"
        "run = local.map_unordered;"
        f"local.map_unordered = lambda self, *_: run(self, exec, itertools.repeat({job!r})); main()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script, "simulate", "mall", "--workers", "2"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=hear_ctrl_c,
    ) as parent:
        try:
            assert parent.stdout.readline() == b"\n"
            if ctrl_c:
                os.killpg(parent.pid, signal.SIGINT)
            else:
                parent.kill()
            _, err = parent.communicate(timeout=60)  # the pipes close only when the last worker has gone
        except BaseException:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(parent.pid, signal.SIGKILL)
            raise
    assert (parent.returncode, err) == (130, b"") if ctrl_c else b"Traceback" not in err
