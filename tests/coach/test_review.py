"""Reviews: the sums of a solved game, what counts as a mistake, and `krampus review`."""

import json
from functools import reduce
from pathlib import Path

import pytest

from krampus.catalog import game_of, make_bot, make_game, presenter_of
from krampus.coach.advice import Coach
from krampus.coach.review import LEAST_MISTAKE, review
from krampus.core.appraisal import Worth
from krampus.core.playout import play_out
from krampus.core.record import Seat, Stop, make_record, read_record
from krampus.text import say
from tests.command import as_json, krampus, refusal
from tests.scale import scaled

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def race(solved_gifts):
    return make_game("sleigh", {"gifts": list(solved_gifts)})


def played(game, *bots, number=0):
    return play_out(game, [make_bot(game, bot) for bot in bots], 11, number).steps


@pytest.mark.parametrize("number", range(scaled(3, 60)))
def test_in_a_solved_game_the_start_chance_the_luck_and_the_errors_add_up_to_the_result(race, number):
    found = review(Coach(race), played(race, "casual", "steady", number=number), None)
    santa, krampus = found["seats"]
    assert found["exact"] and found["start"] == pytest.approx(0.5078, abs=0.0005)
    assert santa["errors"] > 0.01 and found["result"] in (0, 1)
    total = found["start"] + santa["luck"] - krampus["luck"] - santa["errors"] + krampus["errors"]
    assert total == pytest.approx(found["result"], abs=1e-4)
    assert found["totals"]["rest"] == pytest.approx(0, abs=1e-4)


def test_perfect_play_makes_no_mistake_and_the_other_sides_are_its_own(race):
    steps, coach = played(race, "expert", "casual"), Coach(race)
    found = review(coach, steps, None)
    assert found["seats"][0]["errors"] == pytest.approx(0, abs=1e-3)
    assert {mistake["seat"] for mistake in found["mistakes"]} == {1}
    for mistake in found["mistakes"]:
        taken = found["frames"][mistake["frame"]]["step"]
        state = reduce(race.apply, steps[:taken], race.initial_state())
        santas = [coach.appraiser.chance(race.apply(state, mistake[way]["id"])) for way in ("played", "better")]
        assert steps[taken] == mistake["played"]["id"]
        assert LEAST_MISTAKE <= mistake["loss"] == pytest.approx(santas[0] - santas[1])


def test_what_a_resignation_gave_up_is_neither_luck_nor_skill(race):
    steps = ["roll", "fff", "keep:123", "walk:12", "end"]
    resigned, abandoned = (
        review(Coach(race), steps, stop) for stop in (Stop(kind="resigned", seat=0), Stop(kind="abandoned"))
    )
    assert (resigned["result"], abandoned["result"]) == (0, None)
    assert resigned["totals"]["rest"] == pytest.approx(-resigned["frames"][-1]["chance"], abs=1e-4)
    assert abandoned["totals"]["rest"] == pytest.approx(0, abs=1e-4)


class Guesser:
    """Thinks that ending a turn costs ten points, give or take its noise, and that no roll matters."""

    def __init__(self, noise):
        self.noise = noise

    def is_exact(self, state):
        return False

    def chance(self, state):
        return 0.5

    def weigh(self, state, also=None):
        return {"enter:1": Worth(0.5), "end": Worth(0.4, self.noise)}


@pytest.mark.parametrize(("noise", "mistakes"), [(0.11, 0), (0.09, 1)])
def test_a_gap_within_an_estimates_noise_is_no_mistake(noise, mistakes):
    coach = Coach(game := make_game("mall", {"players": 2, "lists": ["office", "school"]}))
    coach.appraiser = Guesser(noise)
    found = review(coach, ["end"], None)
    assert (found["exact"], len(found["mistakes"]), len(found["turning_points"])) == (False, mistakes, mistakes)
    assert found["totals"]["skill"] == pytest.approx(-0.1 * mistakes)
    assert [option["close"] for option in coach.hint(game.initial_state())["options"]] == [True, not mistakes]


def test_the_frames_are_the_games_own_positions_and_the_turning_points_its_largest_swings(race):
    steps = played(race, "casual", "casual")
    found, presenter = review(Coach(race), steps, None), presenter_of(race)
    frames = found["frames"]
    assert [frame["step"] for frame in (frames[0], frames[-1])] == [0, len(steps)]
    for frame in frames[::25]:
        assert frame["view"] == presenter.view(reduce(race.apply, steps[: frame["step"]], race.initial_state()))
    swings = {at: frames[at]["chance"] - frames[at - 1]["chance"] for at in range(1, len(frames))}
    largest = sorted(sorted(swings, key=lambda at: -abs(swings[at]))[:5])
    assert [point["frame"] for point in found["turning_points"]] == largest
    assert [point["swing"] for point in found["turning_points"]] == pytest.approx(
        [swings[at] for at in largest], abs=1e-4
    )


def test_the_dice_are_counted_for_each_player():
    record = read_record(SAMPLES / "mall-won.json")
    found = review(Coach(game_of(record)), record.steps, record.stop)
    lines = [say(line["text"], ["Ann", "Bob"]) for frame in found["frames"] for line in frame["lines"]]
    (attacks,) = (row for row in found["dice"] if (row["seat"], row["key"]) == (0, "luck.attack"))
    hits, misses = (sum(line.startswith(f"Ann {verb} ") for line in lines) for verb in ("hits", "misses"))
    assert (attacks["got"], attacks["rolls"]) == (hits, hits + misses) and hits


@pytest.fixture
def saved(race, tmp_path):
    seats = [Seat(name=name, piece=piece) for name, piece in zip(("Nick", "Rüpel"), race.pieces, strict=True)]
    (tmp_path / "game.json").write_text(make_record(race, seats, played(race, "casual", "casual")).to_json(), "utf-8")
    return tmp_path / "game.json"


def test_the_command_reports_in_words_and_as_json(saved):
    code, out, _ = krampus("review", saved)
    assert code == 0 and out.startswith("How it went\n  Round ")
    assert out.index("never be caught after that!") < out.index("Nick's chance of winning (exact)")
    assert all(words in out for words in ("start   51%", "Turning points", "Rüpel's mistakes", "Better: ", "expected"))
    found, own = as_json("review", saved), as_json("review", saved, "--player", "RÜPEL")
    steps = json.loads(saved.read_bytes())["steps"]
    assert found["mistakes"] and all(steps[each["step"] - 1] == each["played"] for each in found["mistakes"])
    assert all(moment["text"] in out for moment in found["story"]) and found["story"][-1]["step"] == len(steps)
    assert own["mistakes"] == [each for each in found["mistakes"] if each["seat"] == 1]
    assert own == as_json("review", saved, "--player", 1)


def test_the_malls_review_speaks_of_the_team_unless_a_player_asks():
    team, own = (krampus("review", SAMPLES / "mall-unfinished.json", *flags).out for flags in ((), ("--player", "0")))
    name = read_record(SAMPLES / "mall-unfinished.json").seats[0].name
    assert "The team's chance of winning (estimated)" in team and "The team's mistakes" in team
    assert f"{name}'s mistakes" not in team and f"{name}'s mistakes" in own


def test_what_cannot_be_reviewed_is_explained(saved):
    assert "did you mean 'Nick'" in refusal("review", saved, "--player", "nik")
    assert "cannot go with" in refusal("review", saved, "--open", "--json")
    saved.write_text(json.dumps(json.loads(saved.read_bytes()) | {"steps": []}))
    assert "nobody has moved" in refusal("review", saved)
    assert "cannot read" in refusal("review", saved.parent / "absent.json")
