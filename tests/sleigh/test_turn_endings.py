"""turns.json comes from a model of the rules that was written apart from this one."""

import json
from collections import Counter
from itertools import permutations
from pathlib import Path

import pytest

from tests.sleigh.scenes import Scene

CASES = json.loads(Path(__file__).with_name("turns.json").read_text(encoding="utf-8"))["cases"]
SEATS = {"santa": 0, "krampus": 1, None: None}
LETTERS = {"footprint": "f", "sleigh": "s", "spring": "b", "hand": "h", "wild": "w"}


@pytest.mark.parametrize("case", CASES, ids=[f"{number}-{'-'.join(case['dice'])}" for number, case in enumerate(CASES)])
def test_a_turn_can_end_exactly_where_the_reference_model_says(case):
    scene = Scene(
        seat=SEATS[case["to_move"]],
        movement=case["movement"],
        santa=case["santa"],
        krampus=case["krampus"],
        sleigh=case["sleigh"],
        rider=SEATS[case["rider"]],
        gifts=tuple(case["gifts"]),
    )
    expected = {(santa, krampus, sleigh, SEATS[rider], gift) for santa, krampus, sleigh, rider, gift in case["endings"]}

    def summary(position):
        taken = Counter(case["gifts"]) - Counter(position.gifts)
        return (*position.players, position.sleigh, position.rider, next(iter(taken), None))

    orders = {"".join(order) for order in permutations(LETTERS[die] for die in case["dice"]) if "w" not in order[1:]}
    assert orders
    for dice in orders:
        assert {summary(position) for position in scene.endings(dice)} == expected
