from functools import cache
from itertools import product
from random import Random

import pytest

from krampus.core.game import CHANCE
from krampus.core.playout import play_out
from krampus.core.record import retell
from krampus.lab.statistics import wilson_interval
from krampus.sleigh.bots import BOTS
from krampus.sleigh.bots.judges import Farsighted
from krampus.sleigh.bots.turn import TurnSearch
from krampus.sleigh.game import Sleigh
from krampus.sleigh.rules import MOVEMENTS, VARIANTS
from krampus.sleigh.state import ACT, KEEP, READY
from tests.scale import scaled
from tests.sleigh.scenes import GIFTS, KRAMPUS, SANTA, Scene, play

EVERY_GAME = pytest.mark.parametrize(("variant", "movement"), list(product(VARIANTS, MOVEMENTS)))


def states_of_a_game(game, number=0):
    return list(retell(game, play_out(game, [BOTS["casual"](game)] * 2, 5, number).steps))


def expectimax(game, judge, seat):
    """The worth of a state within one turn, by brute force through the game's own steps."""

    @cache
    def worth(state):
        if state.stage == READY or game.outcome(state):
            return judge(state.position, seat)
        if game.to_act(state) == CHANCE:
            chance = game.chance(state)
            total = sum(weight * onward(state, dice) for dice, weight in chance.outcomes().items())
            return total / len(chance.urn)
        return max(onward(state, action) for action in game.legal_actions(state))

    def onward(state, step):
        after = game.advance(state, step)
        # Once the dice are final, only what is left of them matters. Forgetting the rest lets the cache work.
        return worth(after._replace(rolls=3, dice="", kept="") if after.stage == ACT else after)

    return onward


def steady_turn(scene, dice):
    """The position that the steady bot ends in with these final dice."""
    bot, state = BOTS["steady"](scene.game), scene.throw(dice)
    while state.stage == ACT:
        state = scene.game.apply(state, bot.choose(state, scene.game.legal_actions(state), Random(0)))
    return state.position


@EVERY_GAME
def test_steady_keeps_by_exact_expectation(variant, movement):
    game = Sleigh(variant, movement)
    judge, bot = Farsighted(game), BOTS["steady"](game)
    search = TurnSearch(game, judge)
    states = [state for state in states_of_a_game(game) if state.stage == KEEP]
    kinds = {}
    for state in Random(1).sample(states, len(states)):
        rider = state.position.rider
        kinds.setdefault((state.rolls, rider is None, rider == state.seat), []).append(state)
    assert len(kinds) == 6
    for state in [states[-1], *(state for kind in kinds.values() for state in kind[: scaled(1, 10)])]:
        worth_of, legal = expectimax(game, judge, state.seat), game.legal_actions(state)
        expected = {action: worth_of(state, action) for action in legal}
        assert search.keep_worths(state, 3 - state.rolls) == pytest.approx(expected)
        assert expected[bot.choose(state, legal, Random(0))] == pytest.approx(max(expected.values()))


@EVERY_GAME
def test_steady_uses_final_dice_as_well_as_a_full_search(variant, movement):
    game = Sleigh(variant, movement)
    judge, bot = Farsighted(game), BOTS["steady"](game)
    states = [
        state for number in range(scaled(1, 10)) for state in states_of_a_game(game, number) if state.stage == ACT
    ]
    assert len(states) > 30
    for state in states:
        worth_of, legal = expectimax(game, judge, state.seat), game.legal_actions(state)
        best = max(worth_of(state, action) for action in legal)
        assert worth_of(state, bot.choose(state, legal, Random(0))) == pytest.approx(best)


@EVERY_GAME
@pytest.mark.parametrize("name", ["steady", "casual"])
def test_two_of_a_kind_finish_their_games_by_legal_steps(name, variant, movement):
    game = Sleigh(variant, movement)
    bot = BOTS[name](game)
    for number in range(scaled(2, 50)):
        *_, last = retell(game, play_out(game, [bot, bot], 11, number, max_turns=1000).steps)
        assert game.outcome(last)


@pytest.mark.parametrize("name", ["steady", "casual"])
def test_earlier_games_do_not_change_a_bots_choices(name):
    game = Sleigh("heist")
    fresh, used = BOTS[name](game), BOTS[name](game)
    play_out(game, [used, used], 1)
    assert play_out(game, [used, used], 2).steps == play_out(game, [fresh, fresh], 2).steps


@pytest.mark.parametrize(("stronger", "weaker"), [("steady", "casual"), ("casual", "random")])
def test_each_bot_clearly_beats_the_one_below_from_either_seat(stronger, weaker):
    game, games = Sleigh(), scaled(12, 300)
    for seat, names in ((SANTA, (stronger, weaker)), (KRAMPUS, (weaker, stronger))):
        bots = [BOTS[name](game) for name in names]
        wins = sum(game.outcome(play_out(game, bots, 3, number).state).winners == (seat,) for number in range(games))
        assert wilson_interval(wins, games)[0] > 0.5


def test_steady_keeps_what_it_needs_and_does_not_roll_for_nothing():
    def kept(scene, dice):
        state = play(scene.game, scene.state, "roll", dice)
        return BOTS["steady"](scene.game).choose(state, scene.game.legal_actions(state), Random(0))

    assert kept(Scene(rider=KRAMPUS), "bfb") == "keep:13"
    assert kept(Scene(santa=8), "fss") == "keep:123"
    assert kept(Scene(rider=SANTA, gifts=(12,), scores=(2, 3)), "hhb") == "keep:123"


def test_steady_boards_takes_and_ejects_only_its_opponent():
    assert steady_turn(Scene(santa=8), "wss").rider == SANTA
    assert steady_turn(Scene(rider=SANTA, sleigh=13), "whh").scores == (1, 0)
    assert steady_turn(Scene(rider=KRAMPUS), "wbb").rider is None
    assert steady_turn(Scene(rider=SANTA), "wbb").rider == SANTA


def test_steady_brings_a_winning_load_home_and_robs_a_base():
    loaded = Scene(variant="homeward", rider=SANTA, sleigh=4, aboard=3, gifts=GIFTS[3:])
    assert steady_turn(loaded, "fbb").scores == (3, 0)
    robbing = Scene(variant="heist", rider=SANTA, sleigh=16, scores=(3, 3), gifts=())
    assert steady_turn(robbing, "fhh").scores == (3, 2)
