from collections import Counter
from itertools import product
from math import sqrt
from random import Random

import pytest

from krampus.catalog import make_bot, make_game
from krampus.core.chance import D6, D10, Chance, Luck, derive_seed
from krampus.core.playout import play_out
from tests.scale import scaled

DRAWS = scaled(7200, 360_000)
FINE = tuple(map(str, range(10_000)))  # so that two draws all but never agree by chance


def assert_uniform(results, cells):
    """Pearson's test, at about one false alarm in 30,000 either way (Wilson and Hilferty's approximation)."""
    counts, expected, freedom = Counter(results), len(results) / cells, cells - 1
    assert len(counts) == cells
    chi_squared = sum((count - expected) ** 2 / expected for count in counts.values())
    spread = 2 / (9 * freedom)
    assert abs((chi_squared / freedom) ** (1 / 3) - (1 - spread)) < 4 * sqrt(spread)


def roll(seed=1, game=0, round_number=1, seat=0, purpose="attack", repeat=0, urn=D6):
    luck = Luck(seed, game)
    return [luck.draw(Chance(purpose, seat, urn), round_number) for _ in range(repeat + 1)][-1]


def test_outcomes_are_the_urns_entries_with_their_weights():
    assert Chance("item", 0, ("a", "a", "b")).outcomes() == {"a": 2, "b": 1}
    assert [list(map(int, die)) for die in (D6, D10)] == [[*range(1, 7)], [*range(1, 11)]]


def test_the_uniformity_check_notices_a_loaded_die():
    with pytest.raises(AssertionError):
        assert_uniform([roll(game=number, urn=(*D6 * 3, "6")) for number in range(DRAWS)], 6)


@pytest.mark.parametrize("sides", [2, 6, 10, 216])
@pytest.mark.parametrize("varied", ["seed", "game", "round_number"])
def test_every_entry_of_an_urn_is_equally_likely(varied, sides):
    urn = tuple(map(str, range(sides)))
    assert_uniform([roll(urn=urn, **{varied: number}) for number in range(DRAWS)], sides)


@pytest.mark.parametrize(
    "other",
    [{"seed": 2}, {"round_number": 2}, {"seat": 1}, {"seat": None}, {"purpose": "defense"}, {"repeat": 1}],
    ids=str,
)
def test_neighbouring_streams_are_independent(other):
    assert_uniform([(roll(game=number), roll(game=number, **other)) for number in range(DRAWS)], 36)


def test_neighbouring_games_and_a_long_games_rounds_are_independent():
    assert_uniform([(roll(game=2 * number), roll(game=2 * number + 1)) for number in range(DRAWS)], 36)
    luck, die = Luck(1), Chance("entry", 0, D6)
    assert_uniform([(luck.draw(die, 2 * number), luck.draw(die, 2 * number + 1)) for number in range(DRAWS)], 36)


def test_no_stream_runs_into_another():
    luck, wide = Luck(1), range(2**40)
    streams = product(range(12), (None, *range(6)), ("attack", "defense"), range(100))
    results = [luck.draw(Chance(purpose, seat, wide), number) for number, seat, purpose, _ in streams]
    assert len(set(results)) == len(results)


def test_a_seed_and_a_game_number_are_not_mixed_up():
    assert len({roll(seed=seed, game=game, urn=range(2**40)) for seed, game in product(range(20), repeat=2)}) == 400


def test_other_draws_do_not_shift_a_stream():
    mine = Chance("attack", 1, FINE)
    quiet, busy = Luck(7, 3), Luck(7, 3)
    busy.draw(mine, 1)
    for _ in range(5):
        busy.draw(Chance("attack", 0, D10), 2)
        busy.draw(Chance("defense", 1, D10), 2)
        assert busy.draw(mine, 2) == quiet.draw(mine, 2)


def test_two_decks_are_cut_at_the_same_place():
    for game in range(200):
        assert roll(game=game, urn=tuple("0123456789")) == roll(game=game, urn=FINE).zfill(4)[0]


def test_a_seed_is_the_same_in_every_process():
    assert derive_seed("luck", 1, 0) == 9512504532437401758
    assert derive_seed("a", "bc") != derive_seed("ab", "c")


@pytest.mark.parametrize("name", ["mall", "sleigh"])
def test_a_bots_thinking_never_shifts_the_dice(name):
    game = make_game(name, {})
    steady = make_bot(game, "steady")

    class Ponderer:
        def choose(self, state, legal, rng):
            rng.random()
            return steady.choose(state, legal, Random(0))

    class Plain:
        def choose(self, state, legal, rng):
            return steady.choose(state, legal, Random(0))

    def steps(bot, number):
        return play_out(game, [bot] * game.seats, 4, number, max_turns=20).steps

    assert steps(Ponderer(), 0) == steps(Plain(), 0) != steps(Plain(), 1)
