from itertools import count
from random import Random

import pytest

import krampus
from krampus.core.errors import OptionError, PackError
from krampus.mall.pack import pack_to_data, standard_pack
from krampus.studio import trial

STANDARD = pack_to_data(standard_pack())


@pytest.fixture(autouse=True)
def ten_deals_a_moment(monkeypatch):
    ticks = count()
    monkeypatch.setattr(trial, "monotonic", lambda: next(ticks))
    monkeypatch.setattr(trial, "MOMENT", 10)


def tried(draft, moments, difficulty="normal"):
    tally = [0, 0, 0, 0]
    for _ in range(moments):
        tally = (result := trial.try_draft(draft, STANDARD, 2, difficulty, tally))["tally"]
    return result


def test_moments_add_up_to_the_games_that_simulate_plays():
    result = tried(STANDARD, 3)
    rate = krampus.simulate(krampus.load("mall", players=2), "steady", games=30, seed=0, workers=1)["win_rate"]
    assert (result["games"], result["draft"]["value"], result["original"]["value"]) == (30, rate, rate)
    assert result["change"]["low"] < result["change"]["value"] == 0 < result["change"]["high"]


def test_a_later_start_is_found_to_be_harder():
    result = tried(STANDARD | {"house_rules": {"starting_hour": 9}}, 3)
    assert result["change"]["high"] < 0
    assert result["change"]["value"] == pytest.approx(result["draft"]["value"] - result["original"]["value"])


def test_a_game_that_never_ends_counts_as_not_won():
    walls = [card | {"attack": 1, "defense": 20} for card in STANDARD["monsters"]]
    calm = [{"id": "calm", "name": "Calm", "effects": [{"effect": "nothing"}]}]
    assert tried(STANDARD | {"monsters": walls, "krampus": calm}, 1)["draft"]["value"] == 0


def test_a_faulty_draft_or_table_is_refused():
    with pytest.raises(PackError, match="prowler"):
        tried(STANDARD | {"prowler": "nobody"}, 1)
    with pytest.raises(OptionError, match="difficulty"):
        tried(STANDARD, 1, "brutal")


@pytest.mark.parametrize(("gained", "lost", "games"), [(0.01, 0.0, 100), (0.2, 0.1, 50), (0.05, 0.05, 400)])
def test_the_interval_of_the_change_holds_the_truth_19_times_in_20(gained, lost, games):
    rng, held = Random(1), 0
    for _ in range(1000):
        deals = rng.choices(range(3), [1 - gained - lost, gained, lost], k=games)
        change = trial.summary([deals.count(kind) for kind in range(4)])["change"]
        held += change["low"] <= gained - lost <= change["high"]
    assert held >= 935
