import copy
import pickle
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import numpy as np
import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import generate_playthrough, mcts
from open_spiel.python.observation import make_observation

import krampus
from benchmarks.mcts import Searcher
from krampus.adapters.openspiel import from_krampus, to_krampus
from krampus.mall.pack import STANDARD_PACK, shipped_packs
from krampus.sleigh.rules import MOVEMENTS, VARIANTS
from tests.scale import scaled

GAMES = ("krampus_mall", "krampus_sleigh")


def wander(state, steps, seed=0):
    rng = Random(seed)
    for _ in range(steps):
        if not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
    return state


def follow(state, steps):
    for step in steps:
        state.apply_action(state.string_to_action(step))
    return state


def python(code, folder, given=b""):
    done = subprocess.run([sys.executable, "-c", code], cwd=folder, input=given, capture_output=True, timeout=120)
    assert (done.returncode, done.stderr.decode()) == (0, "")
    return done.stdout


@pytest.fixture
def own_pack(tmp_path):
    """Cheap items, in a file whose name has all that a game string cannot hold."""
    path = tmp_path / "ours, v=2 (ü).toml"
    path.write_text(STANDARD_PACK.read_text("utf-8").replace("item_price = 3", "item_price = 1"), "utf-8")
    return path


@pytest.mark.parametrize("name", GAMES)
def test_random_sim_test_with_default_parameters(name):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=scaled(1, 10), serialize=True, verbose=False)


@pytest.mark.parametrize(("variant", "movement"), list(product(VARIANTS, MOVEMENTS)))
def test_random_sim_test_in_every_sleigh_race(variant, movement):
    parameters = {"variant": variant, "movement": movement} | scaled({"max_turns": 40}, {})
    pyspiel.random_sim_test(pyspiel.load_game("krampus_sleigh", parameters), scaled(1, 3), True, False)


@pytest.mark.parametrize(("players", "pack"), list(product(range(2, 7), shipped_packs())))
def test_random_sim_test_in_every_mall(players, pack):
    game = pyspiel.load_game(f"krampus_mall(players={players},pack={pack})")
    assert game.num_players() == players
    pyspiel.random_sim_test(game, scaled(1, 10), True, False)


def test_random_sim_test_with_a_pack_of_ones_own(own_pack):
    pyspiel.random_sim_test(pyspiel.load_game("krampus_mall", {"pack": str(own_pack), "players": 2}), 1, True, False)


def test_game_types():
    mall, sleigh = (pyspiel.load_game(name).get_type() for name in GAMES)
    assert (mall.utility, sleigh.utility) == (pyspiel.GameType.Utility.IDENTICAL, pyspiel.GameType.Utility.ZERO_SUM)
    assert (mall.min_num_players, mall.max_num_players, sleigh.max_num_players) == (2, 6, 2)
    for kind in (mall, sleigh):
        assert kind.information == pyspiel.GameType.Information.PERFECT_INFORMATION
        assert kind.chance_mode == pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("krampus_mall(players=2,difficulty=easy)", {"players": 2, "difficulty": "easy"}),
        ("krampus_mall(players=6,difficulty=hard,first=3)", {"players": 6, "difficulty": "hard", "first": 3}),
        ("krampus_mall(pack=little-ones)", {"pack": "little-ones"}),
        (
            "krampus_mall(players=2,pack=rauhnaechte,shoppers=sweep kid,always_hunt=True)",
            {"players": 2, "pack": "rauhnaechte", "shoppers": ["sweep", "kid"], "always_hunt": True},
        ),
        ("krampus_sleigh", {}),
        (
            "krampus_sleigh(variant=homeward,gifts=14 7 9 9 3 18)",
            {"variant": "homeward", "gifts": [3, 7, 9, 9, 14, 18]},
        ),
        ("krampus_sleigh(variant=heist,movement=up-to)", {"variant": "heist", "movement": "up-to"}),
    ],
)
def test_a_record_replays_with_the_librarys_choices_odds_and_result(text, options):
    game = pyspiel.load_game(text)
    ours = krampus.load(game.get_type().short_name.removeprefix("krampus_"), **options)
    record, state = krampus.play(ours, "casual", seed=1), game.new_initial_state()
    for step, seen in zip(record.steps, record.states(), strict=False):
        assert to_krampus(state) == seen
        odds = {state.action_to_string(n): Fraction(p).limit_denominator(9999) for n, p in state.chance_outcomes()}
        assert odds == seen.chance_outcomes()
        if not odds:
            assert state.current_player() == seen.to_act
            assert state.legal_actions() == sorted(map(ours.actions.index, seen.legal_actions()))
        follow(state, [step])
    assert state.is_terminal()
    assert state.returns() == [1 if seat in record.outcome.winners else -1 for seat in range(ours.seats)]
    assert str(state) == str(record.state)


def test_the_numbers_of_chance_results_never_move():
    sleigh, mall = pyspiel.load_game("krampus_sleigh"), pyspiel.load_game("krampus_mall(players=2)")

    def spelt(game, *numbers):
        return [game.new_initial_state().action_to_string(pyspiel.PlayerId.CHANCE, number) for number in numbers]

    assert sleigh.max_chance_outcomes() == 96
    assert spelt(sleigh, 0, 15, 16, 17, 95) == ["3", "18", "bbb", "bbf", "wss"]
    assert spelt(mall, 0, 9, 10, 45) == ["1", "10", "1-1", "6-6"]
    assert [number for number, _ in mall.new_initial_state().chance_outcomes()] == list(range(46, 52))


def test_shoppers_that_differ_are_in_the_games_string_and_its_observations():
    usual = pyspiel.load_game("krampus_mall(players=2,pack=rauhnaechte)")
    assert "shoppers=granny kid" in str(usual)
    assert usual == pyspiel.load_game("krampus_mall(players=2,pack=rauhnaechte,shoppers=default)")
    game = pyspiel.load_game("krampus_mall", {"players": 2, "pack": "rauhnaechte", "shoppers": "coach, sweep"})
    assert pickle.loads(pickle.dumps(game)) == pyspiel.load_game(str(game)) == game != usual
    state = wander(game.new_initial_state(), 60)
    assert to_krampus(state).game.options["shoppers"] == ["coach", "sweep"]
    assert state.observation_tensor(1) == to_krampus(state).observation(1).tolist()


def test_a_game_has_one_string_which_loads_it_again():
    game = pyspiel.load_game("krampus_sleigh", {"gifts": "14,7, 9,10,11,12"})
    assert str(game) == "krampus_sleigh(gifts=7 9 10 11 12 14,max_turns=500,movement=exact,variant=classic)"
    assert pyspiel.load_game(str(game)) == game
    card = pyspiel.load_game("krampus_mall").new_initial_state().action_to_string(46)
    game = pyspiel.load_game("krampus_mall", {"players": 2, "lists": f"?,{card}", "pack": str(STANDARD_PACK)})
    assert str(game) == f"krampus_mall(difficulty=normal,first=0,lists=? {card},max_turns=500,pack=standard,players=2)"
    assert to_krampus(pyspiel.load_game(str(game)).new_initial_state()).game.options["lists"] == [None, card]


@pytest.mark.parametrize(
    ("text", "error", "words"),
    [
        ("krampus_mall(players=7)", krampus.OptionError, "2 to 6 players"),
        ("krampus_mall(lists=? ?)", krampus.OptionError, "need 4 lists"),
        ("krampus_mall(players=2,shoppers=kid grany)", krampus.OptionError, "did you mean 'granny'"),
        ("krampus_mall(shoppers=random)", krampus.OptionError, "need 4 shoppers"),
        ("krampus_mall(pack=nowhere.toml)", krampus.PackError, "nowhere.toml"),
        ("krampus_mall(pack=inline:eJzz)", krampus.PackError, "damaged"),
        ("krampus_mall(pack=inline:é)", krampus.PackError, "damaged"),
        ("krampus_mall(max_turns=99999999)", krampus.OptionError, "at most"),
        ("krampus_sleigh(variant=hiest)", krampus.OptionError, "did you mean 'heist'"),
        ("krampus_sleigh(gifts=7 9)", krampus.OptionError, "six spaces"),
        ("krampus_sleigh(max_turns=0)", krampus.OptionError, "from 1"),
    ],
)
def test_bad_parameters_are_named(text, error, words):
    with pytest.raises(error, match=words):
        pyspiel.load_game(text)


def test_an_illegal_action_is_named_and_changes_nothing():
    state = pyspiel.load_game("krampus_sleigh(gifts=7 9 10 11 12 14)").new_initial_state()
    before = state.serialize()
    for action, words in [(1, "action 1: 'keep:none' is not legal now.*'roll'"), (-2, "no action -2"), (67, "0 to 66")]:
        with pytest.raises(krampus.IllegalStepError, match=words):
            state.apply_action(action)
    assert state.serialize() == before
    with pytest.raises(krampus.IllegalStepError, match="'3' is not a possible result"):
        state.child(0).apply_action(0)


@pytest.mark.parametrize("name", ["mall", "sleigh"])
def test_max_turns_stops_a_game_where_the_library_does(name):
    record = krampus.play(krampus.load(name), "random", max_turns=8)
    state = follow(pyspiel.load_game(f"krampus_{name}(max_turns=8)").new_initial_state(), record.steps)
    assert state.is_terminal() and state.legal_actions() == [] and set(state.returns()) == {0}
    assert "unfinished" in str(state) and to_krampus(state).outcome is None
    with pytest.raises(krampus.IllegalStepError, match="max_turns=8"):
        state.apply_action(0)


@pytest.mark.parametrize("name", GAMES)
def test_no_turn_of_players_who_dawdle_passes_the_bounds(name, own_pack):
    parameters = {"pack": str(own_pack), "players": 6} if name == "krampus_mall" else {}
    one, two, game = (pyspiel.load_game(name, parameters | {"max_turns": turns}) for turns in (1, 2, 150))
    chances_a_turn = two.max_chance_nodes_in_history() - one.max_chance_nodes_in_history()
    for seed in range(scaled(3, 200)):
        state, rng, actions, chances = game.new_initial_state(), Random(seed), Counter(), Counter()
        while not state.is_terminal():
            seen, legal = to_krampus(state), state.legal_actions()
            (chances if state.is_chance_node() else actions)[seen.game._rules.turn_number(seen._position)] += 1
            state.apply_action(rng.choice([each for each in legal if state.action_to_string(each) != "end"] or legal))
        assert chances.pop(0) + chances_a_turn == one.max_chance_nodes_in_history()
        assert max(actions.values()) <= one.max_game_length() and max(chances.values()) <= chances_a_turn


def test_the_longest_sleigh_turn_is_as_long_as_the_bound():
    game = pyspiel.load_game("krampus_sleigh(gifts=7 9 10 11 12 14,max_turns=1)")
    steps = ["roll", "fff", "keep:none", "fff", "keep:none", "fsh", "walk:15", "push:11", "end"]
    state = follow(game.new_initial_state(), steps)
    assert state.is_terminal()
    assert sum(step.player >= 0 for step in state.full_history()) == game.max_game_length()


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize(
    "copied", [lambda state: state.clone(), copy.copy, copy.deepcopy, lambda state: pickle.loads(pickle.dumps(state))]
)
def test_a_copy_goes_on_by_itself(name, copied):
    state = wander(pyspiel.load_game(f"{name}(max_turns=20)").new_initial_state(), 30)
    twin, before = copied(state), to_krampus(state)
    wander(twin, 999)
    assert to_krampus(state) == before and len(state.history()) == 30
    assert wander(state, 999).history() == twin.history() and str(state) == str(twin) and twin.is_terminal()


def test_a_clone_shares_the_position():
    state = wander(pyspiel.load_game("krampus_mall").new_initial_state(), 30)
    assert to_krampus(state.clone()) is to_krampus(state)


def test_another_process_goes_on_after_the_packs_file_is_gone_and_exits_cleanly(own_pack, tmp_path):
    game = pyspiel.load_game("krampus_mall", {"pack": str(own_pack)})
    state = wander(game.new_initial_state(), 60)
    assert to_krampus(state).game == krampus.load("mall", pack=own_pack) != krampus.load("mall")
    own_pack.unlink()
    code = """
import importlib, pickle, sys, pyspiel
text, unpickled = pickle.load(sys.stdin.buffer)  # this imports the adapter
import krampus.adapters.openspiel as adapter
importlib.reload(adapter)
del sys.modules[adapter.__name__]
import krampus.adapters.openspiel
assert pyspiel.registered_names().count("krampus_mall") == 1
game, state = pyspiel.deserialize_game_and_state(text)
state.observation_tensor(0), state.information_state_string(0)  # OpenSpiel now holds our observers too
states = [each.child(each.legal_actions()[0]) for each in (state, unpickled)]
pickle.dump([*states, game.new_initial_state()], sys.stdout.buffer)
"""
    *children, start = pickle.loads(
        python(code, tmp_path, pickle.dumps((pyspiel.serialize_game_and_state(game, state), state)))
    )
    state.apply_action(state.legal_actions()[0])
    assert [(to_krampus(each), each.history()) for each in children] == [(to_krampus(state), state.history())] * 2
    assert to_krampus(start).game == to_krampus(state).game


def test_without_the_extra_the_import_says_what_to_install(tmp_path):
    code = """
import sys
sys.modules["pyspiel"] = None
try:
    import krampus.adapters.openspiel
except ImportError as problem:
    print(problem)
"""
    assert b"krampusnacht[rl]" in python(code, tmp_path)


@pytest.mark.parametrize("name", GAMES)
def test_observations_are_the_librarys(name):
    game = pyspiel.load_game(name)
    state = wander(game.new_initial_state(), 40)
    seen = to_krampus(state)
    assert game.observation_tensor_shape() == [len(seen.observation(0))]
    for seat in range(game.num_players()):
        assert state.observation_tensor(seat) == seen.observation(seat).tolist()
        assert state.observation_string(seat) == str(seen)
        assert state.information_state_string(seat) == state.history_str()
    private = pyspiel.IIGObservationType(public_info=False, perfect_recall=False)
    assert make_observation(game, private).string_from(state, 0) == ""
    assert pyspiel._Observation(game, game.make_observer({})).string_from(state, 0) == str(seen)
    with pytest.raises(krampus.OptionError, match="use observation_tensor"):
        state.information_state_tensor(0)
    with pytest.raises(krampus.OptionError, match="no parameters"):
        make_observation(game, params={"size": 1})


@pytest.mark.parametrize("name", GAMES)
def test_openspiels_own_tools_take_the_games(name):
    text = f"{name}(max_turns=4)"
    assert "IsTerminal() = True" in generate_playthrough.playthrough(text, None, seed=0)
    environment = rl_environment.Environment(pyspiel.load_game(text))
    environment.seed(0)
    moment = environment.reset()
    while not moment.last():
        seat = moment.observations["current_player"]
        assert moment.observations["info_state"][seat] == environment.get_state.observation_tensor(seat)
        moment = environment.step([moment.observations["legal_actions"][seat][0]])
    assert set(moment.rewards) == {0}


@pytest.mark.parametrize("name", ["mall", "sleigh"])
def test_a_state_from_the_library_goes_on_in_openspiel(name, own_pack):
    game = krampus.load(name, **({"pack": own_pack} if name == "mall" else {}))
    record = krampus.play(game, "casual")
    states = list(record.states())
    state = from_krampus(states[50])
    assert state.history() == [] and to_krampus(state.clone()) is states[50]
    assert state.information_state_string(0) != from_krampus(states[51]).information_state_string(0)
    _, state = pyspiel.deserialize_game_and_state(pyspiel.serialize_game_and_state(state.get_game(), state))
    assert to_krampus(follow(state, record.steps[50:])) == record.state
    assert from_krampus(record.state).returns() == state.returns() != [0] * game.seats


def test_a_state_from_the_library_has_its_turns_ahead_however_late_it_is():
    game = krampus.load("sleigh", variant="heist")
    assert from_krampus(game.initial_state()).get_game() == pyspiel.load_game("krampus_sleigh(variant=heist)")
    state = wander(from_krampus(krampus.play(game, "random", max_turns=600).state, turns=3), 999)
    assert state.is_terminal()
    assert [step.action for step in state.full_history() if step.player >= 0].count(game.actions.index("end")) == 3


def test_crossing_over_with_the_wrong_kind_of_state_is_refused():
    with pytest.raises(krampus.OptionError, match="krampus_mall or krampus_sleigh"):
        to_krampus(pyspiel.load_game("tic_tac_toe").new_initial_state())
    with pytest.raises(krampus.OptionError, match=r"give a krampus\.State"):
        from_krampus(pyspiel.load_game("krampus_sleigh").new_initial_state())


def test_mcts_beats_random_in_a_whole_race():
    record = krampus.play(krampus.load("sleigh"), [Searcher(scaled(20, 100)), "random"], max_turns=500)
    assert record.outcome.winners == (0,)


def test_both_mcts_bots_find_the_winning_move_by_random_rollouts():
    state = pyspiel.load_game("krampus_sleigh(gifts=12 12 12 12 12 12,max_turns=16)").new_initial_state()
    idle, take = ["roll", "bbh", "keep:123", "end"], ["roll", "hhb", "keep:123", "take", "end"]
    follow(state, ["roll", "fff", "keep:123", "walk:12", "end", *idle])
    follow(state, ["roll", "ssb", "keep:123", "board", "end", *idle])
    follow(state, [*take, *idle] * 5 + ["roll", "hhf", "keep:123"])
    game, rollouts = state.get_game(), mcts.RandomRolloutEvaluator(1, np.random.RandomState(0))
    assert len(state.legal_actions()) == 5  # the last gift, or a ride away from it
    in_python = mcts.MCTSBot(game, 2, 50, rollouts, random_state=np.random.RandomState(0))
    in_cpp = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, 0), 2, 50, 100, True, 0, False)
    for bot in (in_python, in_cpp):
        assert state.action_to_string(bot.mcts_search(state).best_child().action) == "take"
