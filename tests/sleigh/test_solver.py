"""The solver's values and move tables, against the reference values and the real rules."""

from functools import cache
from itertools import product
from random import Random

import numpy as np
import pytest

from krampus.sleigh.dice import BLANK, HANDS
from krampus.sleigh.game import Sleigh
from krampus.sleigh.rules import END, MOVEMENTS, bank, perform
from krampus.sleigh.solver.deal import Deal
from krampus.sleigh.solver.iteration import solve
from krampus.sleigh.solver.layout import PLACEMENTS, WIDTH, layers, placed, placement
from krampus.sleigh.solver.moves import moves, run_errand
from krampus.sleigh.state import READY, Position, State
from tests.command import as_json, krampus, refusal
from tests.scale import scaled
from tests.sleigh.scenes import KRAMPUS, SANTA
from tests.sleigh.test_bots import expectimax

# From a model written apart from this one.
REFERENCE = [
    ("7,9,10,11,12,14", "exact", 0.5078, 154),
    ("10,10,10,11,11,13", "exact", 0.5204, 53),
    ("3,6,8,15,17,18", "exact", 0.4945, 154),
    ("7,9,10,11,12,14", "up-to", 0.5024, 154),
]


def in_layer(number, seat, layer):
    return Position(*placed(number, seat)[:3], *layer)


@pytest.mark.parametrize(("gifts", "movement", "chance", "layer_count"), REFERENCE)
def test_santas_chance_is_the_reference_value(gifts, movement, chance, layer_count):
    result = as_json("solve", "--gifts", gifts, "--movement", movement)
    assert result["santa_win_chance"] == pytest.approx(chance, abs=0.00006)
    assert result["states"] == layer_count * 2 * 6480 and result["seconds"] > 0


def test_each_placement_has_its_own_number():
    for seat in (SANTA, KRAMPUS):
        positions = [placed(number, seat) for number in range(PLACEMENTS)]
        assert [placement(position, seat) for position in positions] == list(range(6480))
        assert all(at.rider is None or at.players[at.rider] == at.sleigh for at in positions)


@pytest.mark.parametrize(("seat", "movement"), list(product((SANTA, KRAMPUS), MOVEMENTS)))
@pytest.mark.parametrize(
    ("variant", "layer"),
    [
        ("classic", ((3, 8, 8, 13, 17), 0, (1, 0))),
        *scaled([], [("classic", (gifts, 0, (0, 0))) for gifts in [(4, 7, 9, 12, 14, 18), (5, 6, 10, 11, 15, 16)]]),
        ("heist", ((5, 16), 1, (1, 2))),  # the estimate is fitted to the other variants by the same tables
    ],
)
def test_the_move_tables_end_a_turn_where_the_rules_do(variant, layer, seat, movement):
    game = Sleigh(variant, movement)
    endings, allowed = moves(seat, game.exact)
    leads_to = [run_errand(layer, seat, ending.errand, variant) for ending in endings]

    @cache
    def by_rules(position, unused):
        found = set()
        for action, left in game.choices(position, seat, unused).leaves.items():
            found |= {position} if action == END else by_rules(bank(perform(position, seat, action, variant)), left)
        return found

    # Every stance, with the opponent on one space, and in the long run on each.
    for stance, by_hand in enumerate(allowed):
        for space in scaled([(stance * 7 + stance // WIDTH) % WIDTH], range(WIDTH)):
            position = in_layer(stance * WIDTH + space, seat, layer)
            if bank(position) != position:
                continue
            for hand, numbers in zip(HANDS, by_hand, strict=True):
                ends = {in_layer(endings[n].placements[space], 1 - seat, leads_to[n]) for n in numbers if leads_to[n]}
                assert ends == by_rules(position, (hand,)), (position, hand)


@pytest.mark.parametrize("movement", MOVEMENTS)
def test_a_value_is_one_turn_of_plain_expectimax_from_the_others(solved_gifts, movement):
    game, rng, deal = Sleigh("classic", movement), Random(4), Deal(solved_gifts, movement)
    deal.solve()
    solution = deal.solution()
    for seat, rider, _ in product((SANTA, KRAMPUS), (None, SANTA, KRAMPUS), range(scaled(4, 100))):
        layer = rng.choice(list(layers(solved_gifts)))
        sleigh = rng.choice([rng.choice(layer[0]), rng.randint(1, 18)])
        players = tuple(sleigh if rider == side else rng.randint(1, 18) for side in (SANTA, KRAMPUS))
        position = Position(players, sleigh, rider, *layer)
        worth_of = expectimax(game, lambda ending, mover: solution.judge([ending], mover)[0], seat)
        expected = worth_of(State(position, READY, seat, 1, 0, BLANK), "roll")
        assert 1 - solution.judge([position], 1 - seat)[0] == pytest.approx(expected, abs=1e-6)


def test_a_layer_has_the_same_bits_in_any_deal_and_on_any_number_of_cores(solved_gifts):
    def by_layer(solution):
        values = np.frombuffer(solution.data, np.float32).reshape(-1, 2 * PLACEMENTS)
        return {layer: values[number].tobytes() for layer, number in layers(solution.gifts).items()}

    part, whole = by_layer(solve((9, 11, 14), True, threads=1)), by_layer(Deal(solved_gifts, "exact").solution())
    assert len(part) == 12 and part.items() <= whole.items()


def test_the_command_stores_a_solution_unless_told_not_to(empty_cache):
    words = ["solve", "--gifts", "9,9,9,9,9,9"]
    fresh = as_json(*words, "--no-cache")
    assert not empty_cache.exists()
    runs = [as_json(*words), as_json(*words), as_json(*words, "--no-cache")]
    assert [run["cached"] for run in runs] == [False, True, False]
    assert {run["santa_win_chance"] for run in runs} == {fresh["santa_win_chance"]}
    assert f"Santa wins {fresh['santa_win_chance']:.2%}" in krampus(*words).out


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("", "--gifts"),
        ("--gifts 7,9", "six spaces"),
        ("--gifts 1,3,4,5,6,7", "from 3 to 18"),
        ("--gifts a,b", "six spaces"),
        ("--gifts 3,4,5,6,7,8 --movement upto", "did you mean 'up-to'"),
    ],
)
def test_bad_input_exits_2_with_a_message(line, words):
    assert words in refusal("solve", *line.split())
