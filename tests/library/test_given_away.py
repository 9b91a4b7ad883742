"""An agent's true error, from the solver."""

from statistics import fmean

import pytest

import krampus
from tests.command import as_json, refusal
from tests.command import krampus as command


def worth(state, seat):
    """By the rules and the next decision's worths alone."""
    if state.outcome:
        return float(seat in state.outcome.winners)
    if state.to_act == krampus.CHANCE:
        return sum(chance * worth(state.step(result), seat) for result, chance in state.chance_outcomes().items())
    best = max(state.perfect_play().values())
    return best if state.to_act == seat else 1 - best


def test_each_actions_worth_is_that_of_what_follows_it(solved_gifts):
    record = krampus.play(krampus.load("sleigh", gifts=solved_gifts), "casual", seed=1)
    decisions = [state for state in record.states() if state.to_act >= 0]
    for state in decisions[::7]:
        worths = state.perfect_play()
        assert worths.keys() == set(state.legal_actions())
        assert list(worths.values()) == pytest.approx(sorted(worths.values(), reverse=True), abs=1e-9)
        assert worths == pytest.approx({action: worth(state.step(action), state.to_act) for action in worths}, abs=1e-4)
    assert record.state.perfect_play() == {}


def test_the_figure_is_the_mean_of_what_the_review_finds(solved_gifts, tmp_path):
    gifts = ",".join(map(str, solved_gifts))
    words = [
        "simulate",
        "sleigh",
        "--gifts",
        gifts,
        "--bots",
        "expert,casual",
        "--games",
        3,
        "--given-away",
        "--workers",
        1,
    ]
    santa, rival = as_json(*words, "--records", tmp_path)["given_away"]
    errors = [as_json("review", file)["seats"][1]["errors"] for file in tmp_path.glob("*.json")]
    assert santa["mean"] < 1e-6 < 0.01 < rival["mean"] == pytest.approx(fmean(errors), abs=1e-6)
    assert rival["interval"][0] < rival["mean"] < rival["interval"][1]
    assert "Santa gives away        0.0" in command(*words).out


def test_an_unsolved_game_is_refused():
    assert "has no known perfect play" in refusal("simulate", "mall", "--given-away")
