"""The training example learns, by the solver's figure and by games won."""

import re
from random import Random

import pytest

import krampus
from examples import train_sleigh
from tests.scale import only_if_full

YARDSTICKS = ["random", "casual", "steady"]
ROW = re.compile(r"(.+?) +([\d.]+) +\(([\d.]+)-([\d.]+)\) +(\d+)% +(\d+) +(\d+)")


def table(capsys, *flags):
    train_sleigh.main(list(flags))
    rows = [ROW.fullmatch(line).groups() for line in capsys.readouterr().out.splitlines()[1:]]
    columns = ("mean", "low", "high", "wins", "turns", "unfinished")
    return {name: dict(zip(columns, map(float, figures), strict=True)) for name, *figures in rows}


def test_the_figure_falls_with_no_help_from_the_solver(solved_gifts, monkeypatch):
    """A few whole games are too noisy to show it, so the learner faces the same decisions before and after."""
    game, learner, rng = krampus.load("sleigh", gifts=solved_gifts), train_sleigh.Learner(), Random(0)
    states = [state for seed in range(8) for state in krampus.play(game, "steady", seed=seed).states()]
    questions = [(state, state.perfect_play()) for state in states if len(state.legal_actions()) > 1]

    def given_away():
        return sum(max(worths.values()) - worths[learner.choose(state, Random(0))] for state, worths in questions)

    before = given_away()
    assert not learner.weights, "an exam must teach nothing"
    monkeypatch.setattr(
        "krampus.sleigh.bots.perfect.Oracle.worths", lambda *_: pytest.fail("training asked the solver")
    )
    for _ in range(30):
        learner.practise(game, rng)
    assert given_away() < before / 2


def test_it_prints_a_row_for_each_yardstick_and_stage(solved_gifts, capsys):
    assert solved_gifts == train_sleigh.GIFT_SPACES
    rows = table(capsys, "--games", "1", "--exam", "2")
    assert list(rows) == [*YARDSTICKS, "after 0 games", "after 1 games"]
    assert rows["steady"]["mean"] < rows["random"]["mean"]


@pytest.mark.parametrize("flag", ["--games", "--exam"])
def test_no_games_are_refused(flag, capsys):
    with pytest.raises(SystemExit, match="2"):
        train_sleigh.main([flag, "0"])
    assert "at least 1" in capsys.readouterr().err


@only_if_full  # takes two minutes
def test_the_whole_example_leaves_casual_far_behind(solved_gifts, capsys):
    rows = table(capsys)
    untrained, *_, trained = (row for name, row in rows.items() if name not in YARDSTICKS)
    for rival in (untrained, rows["casual"]):
        assert trained["high"] < rival["low"]
        assert trained["mean"] < rival["mean"] / 2
        assert trained["wins"] > rival["wins"] + 20
    assert not any(row["unfinished"] for row in rows.values())
