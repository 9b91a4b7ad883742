"""The balance of the standard pack and Rauhnächte. The full run holds each figure to its band.

Where a win rate is too near an edge to tell, on either side, the full run plays four times the games.
The quick run plays far fewer games, so it widens each band by three standard errors, and sees only large shifts.
"""

from functools import cache
from math import sqrt
from pathlib import Path
from random import Random
from statistics import mean

import pytest

from krampus.core.playout import play_out
from krampus.mall.bots import BOTS
from krampus.mall.cards import DIFFICULTIES, PLAYER_COUNTS
from krampus.mall.game import Mall
from krampus.mall.pack import load_pack
from tests.scale import FULL, scaled

SEED = 20_261_205  # never tune on this one
GAMES = scaled(80, 2000)
BANDS = {"easy": (0.85, 0.95), "normal": (0.58, 0.72), "hard": (0.28, 0.42)}

every_pack = pytest.mark.parametrize("pack", ["standard", "rauhnaechte"])
every_count = pytest.mark.parametrize("players", PLAYER_COUNTS)
every_difficulty = pytest.mark.parametrize("difficulty", DIFFICULTIES)


@cache
def playouts(bot, players, difficulty, pack, games):
    cards, rng, found = load_pack(Path(pack)), Random(SEED), []
    for number in range(games):
        if number % 8 == 0:
            game = Mall(players, difficulty, cards, shoppers=[card.id for card in rng.sample(cards.shoppers, players)])
            bots = [BOTS[bot](game)] * players
        found.append(play_out(game, bots, SEED + players, number))
    return found


def endings(bot, players, difficulty, pack="standard", games=GAMES):
    return [playout.state for playout in playouts(bot, players, difficulty, pack, games)]


def wins(*team):
    return [state.ending == "gifts" for state in endings(*team)]


def assert_rate(results, low=0.0, high=1.0):
    def margin(rate):
        return 0 if FULL else 3 * sqrt(rate * (1 - rate) / len(results))

    assert low - margin(low) <= mean(results) <= high + margin(high)


@every_pack
@every_count
@every_difficulty
def test_a_steady_team_wins_within_the_band(players, difficulty, pack):
    results, band = wins("steady", players, difficulty, pack), BANDS[difficulty]
    if FULL and any(abs(mean(results) - edge) < 2 * sqrt(edge * (1 - edge) / GAMES) for edge in band):
        results = wins("steady", players, difficulty, pack, 4 * GAMES)
    assert_rate(results, *band)


@every_pack
@every_difficulty
def test_all_counts_together_are_within_the_band(difficulty, pack):
    """Five times the games, so this is the sharper check in the quick run."""
    assert_rate([won for count in PLAYER_COUNTS for won in wins("steady", count, difficulty, pack)], *BANDS[difficulty])


@every_pack
@every_count
def test_a_normal_game_takes_10_to_18_rounds_and_the_portal_seldom_ends_it_early(players, pack):
    states = endings("steady", players, "normal", pack)
    assert 10 <= mean(state.round for state in states) <= 18
    assert_rate([state.ending == "portal" and state.round <= 5 for state in states], high=0.03)


@every_count
def test_hardly_any_defence_roll_is_hopeless(players):
    game, hopeless = Mall(players), []
    for playout in playouts("steady", players, "normal", "standard", GAMES):
        state = game.initial_state()
        for step in playout.steps:
            if state.pending and state.pending.purpose == "defense":
                hopeless.append(not state.pending.check.odds)
            state = game.advance(state, step)
    assert mean(hopeless) < 0.01


@every_count
def test_a_random_team_hardly_ever_wins(players):
    assert mean(wins("random", players, "normal")) < 0.03


@every_count
def test_a_casual_team_wins_at_least_half_on_easy(players):
    assert_rate(wins("casual", players, "easy"), low=0.5)


def test_a_casual_team_is_clearly_weaker_than_a_steady_one():
    casual, steady = (mean(mean(wins(bot, n, "easy")) for n in PLAYER_COUNTS) for bot in ("casual", "steady"))
    assert casual < steady - 0.05


@every_count
@every_difficulty
def test_every_deck_is_varied_and_small_enough_to_print(players, difficulty):
    box = Mall(players, difficulty).box
    for deck, different in ((box.encounter_deck, 24), (box.item_deck, 14), (box.krampus_deck, 12)):
        assert len(set(deck)) >= different
        assert len(deck) <= 45


@every_count
def test_a_harder_game_has_more_clock_cards(players):
    boxes = [Mall(players, difficulty).box for difficulty in DIFFICULTIES]
    easy, normal, hard = (sum(box.krampus[card].hours for card in box.krampus_deck) for box in boxes)
    assert easy < normal < hard
