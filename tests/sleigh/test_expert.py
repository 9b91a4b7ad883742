"""The appraiser, and the bot that plays by it."""

import pickle
import subprocess
import sys
from itertools import product
from random import Random
from statistics import mean

import pytest

from krampus.catalog import appraiser_of, perfect_play, puzzle_of
from krampus.core.game import CHANCE
from krampus.core.playout import play_out
from krampus.core.record import retell
from krampus.lab.statistics import wilson_interval
from krampus.sleigh.bots import BOTS
from krampus.sleigh.bots.estimate import Estimate
from krampus.sleigh.dice import keep_id
from krampus.sleigh.game import Sleigh
from krampus.sleigh.rules import MOVEMENTS, VARIANTS, certain_winner
from krampus.sleigh.solver.deal import Deal
from krampus.sleigh.state import ACT, DEAL, KEEP, OVER, READY, THROW
from tests.scale import only_if_full, scaled
from tests.sleigh.scenes import KRAMPUS, SANTA, Scene


def steps_of(game, *names, number=0):
    """Each state of one game after the deal, with the step that was taken from it."""
    steps = play_out(game, [BOTS[name](game) for name in names], 8, number).steps
    states = [game.initial_state()]
    for step in steps:
        states.append(game.apply(states[-1], step))
    return [(state, step) for state, step in zip(states, [*steps, None], strict=True) if state.stage != DEAL]


def test_the_puzzle_is_the_gifts_left_in_an_undecided_game():
    scene = Scene(gifts=(7, 9), scores=(2, 2), movement="up-to")
    puzzle = puzzle_of(scene.game, scene.state)
    assert (puzzle.gifts, puzzle.movement) == ((7, 9), "up-to")
    assert {pickle.loads(pickle.dumps(puzzle))} == {puzzle_of(scene.game, scene.throw("fsh"))}
    for variant in VARIANTS:
        other = Scene(variant=variant, gifts=(7, 9), scores=(3, 1))
        assert puzzle_of(other.game, other.state) == (((7, 9), "exact", "heist") if variant == "heist" else None)
    assert puzzle_of(Sleigh(), Sleigh().initial_state()) is None


def test_in_a_solved_game_chances_are_means_over_rolls_and_the_best_of_choices(solved_gifts):
    game = Sleigh(gifts=solved_gifts)
    appraiser, stages = appraiser_of(game), set()
    for number in range(scaled(1, 20)):
        for state, _ in steps_of(game, "casual", "steady", number=number):
            chance = appraiser.chance(state)
            assert appraiser.is_exact(state)
            stages.add(state.stage)
            if state.stage == OVER:
                assert chance == (game.outcome(state).winners == (SANTA,))
            elif game.to_act(state) == CHANCE:
                rolls = game.chance(state)
                total = sum(n * appraiser.chance(game.advance(state, dice)) for dice, n in rolls.outcomes().items())
                assert chance == pytest.approx(total / len(rolls.urn), abs=1e-6)
            else:
                worths = appraiser.weigh(state)
                assert next(iter(worths.values())).chance == pytest.approx(chance, abs=1e-9)
                assert not any(worth.noise for worth in worths.values())
    assert stages == {READY, THROW, KEEP, ACT, OVER}


@pytest.mark.parametrize(("variant", "movement"), list(product(VARIANTS, MOVEMENTS)))
def test_every_legal_action_is_weighed_by_what_follows_it_with_the_best_first(empty_cache, variant, movement):
    game = Sleigh(variant, movement)
    appraiser = appraiser_of(game)
    for state, _ in steps_of(game, "casual", "casual")[:: scaled(3, 1)]:
        worths, legal = appraiser.weigh(state), game.legal_actions(state)
        chances = [worth.chance for worth in worths.values()]
        assert sorted(worths) == sorted(legal)
        assert chances == pytest.approx([appraiser.chance(game.advance(state, action)) for action in worths], abs=1e-8)
        assert chances == pytest.approx(sorted(chances, reverse=state.seat == SANTA), abs=1e-8)
        assert appraiser.is_exact(state) == (certain_winner(state.position, variant) is not None)
        if len(legal) > 1:
            assert all(worth.noise > 0 for worth in worths.values()) != appraiser.is_exact(state)
    assert not empty_cache.exists()


def test_a_solution_from_another_process_is_noticed(empty_cache):
    scene = Scene(gifts=(7, 16), scores=(2, 2))
    game, state = scene.game, scene.throw("ffs")
    appraiser, expert = appraiser_of(game), BOTS["expert"](game)

    states = [scene.throw(dice) for dice in ("ffs", "fss", "fff", "sss", "wfs", "wss", "fsh", "ssh")]

    def best_by_the_appraiser():
        return [next(iter(appraiser.weigh(state))) for state in states]

    def choices(bot):
        return [bot.choose(state, game.legal_actions(state), Random(0)) for state in states]

    estimate = appraiser.chance(state)
    assert not appraiser.is_exact(state) and choices(expert) == best_by_the_appraiser()
    script = "from krampus.sleigh.solver.deal import Deal; Deal((7, 16), 'exact').solve()"
    subprocess.run([sys.executable, "-c", script], check=True)
    assert appraiser.is_exact(state) and 0 < abs(appraiser.chance(state) - estimate) < 0.02
    assert choices(expert) == best_by_the_appraiser() != choices(BOTS["steady"](game))


def test_the_estimate_of_classic_is_near_the_truth_and_its_noise_covers_its_gaps(solved_gifts, tmp_path, monkeypatch):
    game = Sleigh(gifts=solved_gifts)
    states = [state for n in range(scaled(4, 40)) for state, _ in steps_of(game, "casual", "steady", number=n)]
    states = [state for state in states if puzzle_of(game, state) and len(game.legal_actions(state)) > 1]
    truths = list(map(appraiser_of(game).weigh, states))
    monkeypatch.setenv("KRAMPUS_CACHE", str(tmp_path))
    errors, covered = [], []
    for state, true in zip(states, truths, strict=True):
        (best, top), *others = appraiser_of(game).weigh(state).items()
        errors.append(abs(top.chance - true[best].chance))
        for action, worth in others:
            covered.append(abs(top.chance - worth.chance - true[best].chance + true[action].chance) <= worth.noise)
    assert 0 < mean(errors) < 0.004 and mean(covered) > 0.95


@pytest.mark.parametrize("variant", ["homeward", "heist"])
def test_the_estimate_agrees_with_a_turn_of_the_real_rules(empty_cache, variant):
    game = Sleigh(variant)
    appraiser, drifts = appraiser_of(game), []
    for state, _ in steps_of(game, "casual", "steady"):
        if state.stage == THROW and not state.rolls and not appraiser.is_exact(state):
            later = mean(appraiser.chance(game.advance(state, dice)) for dice in game.chance(state).urn)
            drifts.append(abs(later - appraiser.chance(state)))
    assert len(drifts) > 10 and mean(drifts) < 0.003


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_estimate_knows_who_is_ahead(variant):
    def chance(scores, rider):
        position = Scene(gifts=(4, 12, 17), scores=scores, rider=rider).start
        return Estimate(Sleigh(variant)).judge([position], SANTA)[0]

    assert chance((0, 3), KRAMPUS) < chance((1, 2), KRAMPUS) < 0.5 < chance((1, 2), SANTA) < chance((2, 1), SANTA)


def test_in_a_solved_game_the_expert_gives_nothing_away_and_steady_does(solved_gifts):
    game = Sleigh(gifts=solved_gifts)
    appraiser, losses = appraiser_of(game), {"expert": 0.0, "steady": 0.0}
    for number in range(scaled(2, 40)):
        names = ("expert", "steady") if number % 2 else ("steady", "expert")
        for state, step in steps_of(game, *names, number=number):
            if game.legal_actions(state):
                losses[names[state.seat]] += abs(appraiser.chance(state) - appraiser.chance(game.advance(state, step)))
    assert losses["expert"] < 1e-8 and losses["steady"] > 0.01


def test_in_an_unsolved_classic_the_expert_gives_away_far_less_than_steady(solved_gifts, tmp_path, monkeypatch):
    game = Sleigh(gifts=solved_gifts)
    with monkeypatch.context() as unsolved:
        unsolved.setenv("KRAMPUS_CACHE", str(tmp_path))
        moves = [move for number in range(scaled(3, 40)) for move in steps_of(game, "expert", "steady", number=number)]
    chance, losses = appraiser_of(game).chance, [0.0, 0.0]
    for state, step in moves:
        if game.legal_actions(state):
            losses[state.seat] += abs(chance(state) - chance(game.advance(state, step)))
    assert 0 < losses[0] < losses[1] / 4


@pytest.mark.parametrize("variant", ["classic", "homeward"])
@pytest.mark.parametrize("scores", [(3, 0), (0, 4)], ids=["won", "lost"])
def test_the_expert_ends_a_decided_game_sooner_than_steady(variant, scores):
    scene = Scene(variant=variant, gifts=(4, 13, 15)[: 6 - sum(scores)], scores=scores)
    scene.game.initial_state = lambda: scene.state

    def turns(name):
        bots = [BOTS[name](scene.game), BOTS["steady"](scene.game)]
        return mean(play_out(scene.game, bots, 2, number).state.turns for number in range(scaled(20, 300)))

    assert turns("expert") < 0.8 * turns("steady")


@pytest.mark.parametrize("variant", ["homeward", "heist"])
def test_the_coach_and_the_expert_are_exact_in_a_solved_endgame(empty_cache, variant):
    scene = Scene(variant=variant, gifts=(), aboard=3, scores=(1, 2))
    game, appraiser = scene.game, appraiser_of(scene.game)
    game.initial_state = lambda: scene.state
    assert not appraiser.is_exact(scene.state)
    puzzle_of(game, scene.state).solve()
    losses = [0.0, 0.0]
    for state, step in steps_of(game, "expert", "casual"):
        assert appraiser.is_exact(state)
        if len(game.legal_actions(state)) > 1:
            worths, santas = perfect_play(game, state), appraiser.weigh(state)[step]
            assert santas == (pytest.approx(abs(state.seat - worths[step])), 0)
            losses[state.seat] += max(worths.values()) - worths[step]
    assert losses[SANTA] < 1e-8 and losses[KRAMPUS] > 0.001


class Staller:
    """Never boards, takes or banks if it can help it, and throws any rider out."""

    def choose(self, state, legal, rng):
        if state.stage == KEEP:
            return keep_id(
                "".join(die if die in "bw" else held for die, held in zip(state.dice, state.kept, strict=True))
            )
        idle = [action for action in legal if action not in ("board", "take", "ride:1", "ride:2")]
        return "eject" if "eject" in legal else rng.choice(idle or legal)


@pytest.mark.parametrize("movement", scaled(["up-to"], MOVEMENTS))  # where a move may go nowhere
def test_the_expert_finishes_a_heist_that_it_has_all_but_won(empty_cache, movement):
    Deal((), movement, "heist").solve()
    for seat, scores in enumerate([(5, 0), (0, 5)]):
        scene = Scene(variant="heist", movement=movement, gifts=(), aboard=1, scores=scores)
        game, expert = scene.game, BOTS["expert"](scene.game)
        game.initial_state = lambda state=scene.state: state
        for number in range(scaled(5, 200)):
            bots = [Staller(), expert] if seat else [expert, Staller()]
            outcome = game.outcome(play_out(game, bots, 3, number, max_turns=150).state)
            assert outcome and outcome.winners == (seat,)
            assert game.outcome(play_out(game, [expert, expert], 3, number, max_turns=1000).state)
        home = Scene(
            variant="heist",
            movement=movement,
            gifts=(),
            aboard=1,
            scores=scores,
            seat=seat,
            rider=seat,
            sleigh=(4, 16)[seat],
        )
        for dice in ("fhb", "ffs", "wss"):
            state = home.throw(dice)
            assert expert.choose(state, game.legal_actions(state), Random(0)) == f"ride:{seat + 1}"


@pytest.mark.parametrize("variant", ["homeward", "heist"])
def test_the_expert_plays_legally_and_the_same_after_other_games(empty_cache, variant):
    game = Sleigh(variant, "up-to")
    fresh, used = BOTS["expert"](game), BOTS["expert"](game)
    play_out(game, [used, used], 1, max_turns=30)
    steps = play_out(game, [used, used], 2).steps
    assert steps == play_out(game, [fresh, fresh], 2).steps
    assert game.outcome(list(retell(game, steps))[-1])


@only_if_full  # a margin of a few points takes a thousand games to show
@pytest.mark.parametrize("variant", ["homeward", "heist"])
def test_the_expert_beats_steady_by_its_estimate(empty_cache, variant):
    game, games = Sleigh(variant), 1500
    bots, wins = [BOTS[name](game) for name in ("expert", "steady")], 0
    for number in range(games):
        pair, seat = divmod(number, 2)
        wins += game.outcome(play_out(game, bots[::-1] if seat else bots, 31, pair).state).winners == (seat,)
    assert wilson_interval(wins, games)[0] > 0.5
