"""The solver's values and move tables, against the reference values and the real rules."""

from functools import cache
from itertools import product
from random import Random

import numpy as np
import pytest

from krampus.sleigh.board import POLES
from krampus.sleigh.dice import BLANK, HANDS
from krampus.sleigh.game import Sleigh
from krampus.sleigh.rules import END, MOVEMENTS, VARIANTS, bank, perform
from krampus.sleigh.solver.deal import Deal
from krampus.sleigh.solver.iteration import Sweeper, levels, solve
from krampus.sleigh.solver.layout import PLACEMENTS, WIDTH, layers, placed, placement
from krampus.sleigh.solver.moves import moves, run_errand
from krampus.sleigh.state import READY, Position, State
from tests.command import as_json, krampus, refusal
from tests.scale import scaled
from tests.sleigh.scenes import KRAMPUS, SANTA
from tests.sleigh.test_bots import expectimax
from tests.solved import GIFTS

# From a model written apart from this one.
REFERENCE = [
    ("7,9,10,11,12,14", "exact", 0.5078, 154),
    ("10,10,10,11,11,13", "exact", 0.5204, 53),
    ("3,6,8,15,17,18", "exact", 0.4945, 154),
    ("7,9,10,11,12,14", "up-to", 0.5024, 154),
]


# The quick run solves only an endgame of these variants.
ENDGAMES = scaled({"homeward": (9, 14), "heist": (9,)}, dict.fromkeys(("homeward", "heist"), GIFTS))


@cache
def solution_of(variant, movement):
    if variant != "classic":
        return Deal(ENDGAMES[variant], movement, variant).work_out()
    Deal(GIFTS, movement).solve()
    return Deal(GIFTS, movement).solution()


def by_layer(solution):
    values = np.frombuffer(solution.data, np.float32).reshape(-1, 2, PLACEMENTS)
    return dict(zip(layers(solution.gifts, solution.variant), values, strict=True))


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
        *scaled([], [("homeward", ((4, 9, 17), 2, (0, 1)))]),
        ("heist", ((5, 16), 1, (1, 2))),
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


@pytest.mark.parametrize(("variant", "movement"), list(product(VARIANTS, MOVEMENTS)))
def test_a_value_is_one_turn_of_plain_expectimax_from_the_others(solved_gifts, variant, movement):
    game, rng, solution = Sleigh(variant, movement), Random(4), solution_of(variant, movement)
    for seat, rider, _ in product((SANTA, KRAMPUS), (None, SANTA, KRAMPUS), range(scaled(3, 100))):
        layer = rng.choice(list(layers(solution.gifts, variant)))
        sleigh = rng.choice([rng.choice((*layer[0], *POLES)), rng.randint(1, 18)])
        players = tuple(sleigh if rider == side else rng.choice([sleigh, rng.randint(1, 18)]) for side in (0, 1))
        position = bank(Position(players, sleigh, rider, *layer))
        if not solution.covers(position):
            continue
        worth_of = expectimax(game, lambda ending, mover: solution.judge([ending], mover)[0], seat)
        expected = worth_of(State(position, READY, seat, 1, 0, BLANK), "roll")
        assert 1 - solution.judge([position], 1 - seat)[0] == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("variant", "gifts", "count"), [("classic", (9, 11, 14), 12), ("homeward", (9,), 24), ("heist", (), 26)]
)
def test_a_layer_has_the_same_bits_in_any_deal_and_on_any_number_of_cores(solved_gifts, variant, gifts, count):
    part, whole = by_layer(solve(gifts, variant, True, threads=1)), by_layer(solution_of(variant, "exact"))
    assert len(part) == count and all(values.tobytes() == whole[layer].tobytes() for layer, values in part.items())


@pytest.mark.parametrize("variant", VARIANTS)
def test_no_deed_leads_up_a_level_or_across_one(variant):
    numbers = layers((5, 5, 16), variant)
    errands = {(seat, ending.errand) for seat in (SANTA, KRAMPUS) for ending in moves(seat, True).endings}
    by_number, settled = list(numbers), set()
    for cycles in levels(numbers, variant):
        for cycle in cycles:
            reached = {run_errand(by_number[at], seat, errand, variant) for at in cycle for seat, errand in errands}
            assert {numbers[layer] for layer in reached if layer in numbers} <= settled | set(cycle)
        settled.update(*cycles)
    assert len(settled) == len(numbers)


@pytest.mark.parametrize(
    ("variant", "gifts", "movement"),
    scaled([("heist", (), "exact")], list(product(VARIANTS, [(9, 14)], MOVEMENTS))),
)
def test_it_makes_no_difference_who_is_held_to_win_an_endless_game(solved_gifts, variant, gifts, movement):
    """Plain rounds from 0 rise to the least fixed point, and from 1 fall to the greatest."""
    numbers, solved = layers(gifts, variant), by_layer(solution_of(variant, movement))
    expected = np.array([solved[layer] for layer in numbers])
    sweeper = Sweeper(numbers, variant, movement == "exact")
    values, table, every = sweeper.values[: len(numbers)], sweeper.new_table(), np.arange(len(numbers), dtype=np.uint32)
    for santas in (0, 1):
        values[:, SANTA], values[:, KRAMPUS] = santas, 1 - santas
        for _ in range(100):
            for _ in range(10):
                sweeper.play_round(every, table)
            if abs(values - expected).max() < 1e-5:
                break
        else:
            pytest.fail(f"from {santas}, a value stays {abs(values - expected).max()} away")


def test_the_command_stores_a_solution_unless_told_not_to(empty_cache):
    words = ["solve", "--gifts", "9,9,9,9,9,9"]
    fresh = as_json(*words, "--no-cache")
    assert not empty_cache.exists()
    runs = [as_json(*words), as_json(*words), as_json(*words, "--no-cache")]
    assert [run["cached"] for run in runs] == [False, True, False]
    assert {run["santa_win_chance"] for run in runs} == {fresh["santa_win_chance"]}
    assert f"Santa wins {fresh['santa_win_chance']:.2%}" in krampus(*words).out


def test_the_command_solves_the_variant_that_it_is_given(empty_cache):
    words = ["solve", "--gifts", "9,9,9,9,9,9", "--variant", "homeward"]
    result = as_json(*words)
    assert (result["variant"], result["states"]) == ("homeward", len(layers((9,) * 6, "homeward")) * 2 * PLACEMENTS)
    assert Deal((9,) * 6, "exact", "homeward").is_solved() and "in homeward" in krampus(*words).out


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("", "--gifts"),
        ("--gifts 7,9", "six spaces"),
        ("--gifts 1,3,4,5,6,7", "from 3 to 18"),
        ("--gifts a,b", "six spaces"),
        ("--gifts 3,4,5,6,7,8 --movement upto", "did you mean 'up-to'"),
        ("--gifts 3,4,5,6,7,8 --variant hiest", "did you mean 'heist'"),
    ],
)
def test_bad_input_exits_2_with_a_message(line, words):
    assert words in refusal("solve", *line.split())
