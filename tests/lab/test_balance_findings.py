"""What real games lead the report to say."""

import pickle
from collections import Counter
from dataclasses import replace
from itertools import islice

import pytest

from krampus.lab.balance import study as studies
from krampus.lab.balance.differences import differences
from krampus.lab.balance.estimates import paired_rate
from krampus.lab.balance.findings import findings
from krampus.lab.balance.jobs import DEALS, STEPS, Series
from krampus.lab.balance.study import Study
from krampus.lab.balance.summary import summarise, to_json
from krampus.lab.executor import open_executor
from krampus.mall.cards import ByDifficulty, HouseRules, KrampusCard, Wish
from tests.lab.balance_packs import BELL, CALM, QUICK, headlines, studied, summary_of
from tests.lab.packs import STANDARD
from tests.scale import scaled

DOOM = KrampusCard(id="doom", name="Doom", hours=11, copies=2)
DOOMED = replace(QUICK, krampus=(*QUICK.krampus, DOOM))


def test_a_planted_card_is_found_and_its_effect_is_the_difference_between_the_packs():
    summary = summary_of(DOOMED, QUICK, games=120, for_json=True)
    cards = {card["id"]: card for card in to_json(summary)["cards"]}
    assert cards["doom"]["effect"]["clear"] and cards["doom"]["effect"]["change"] > 0.2
    assert not cards["cane"]["effect"]["clear"]
    assert (cards["crowd"]["copies"], cards["crowd"]["effect"]) == (0, None)

    card, pack = summary.findings[:2]
    assert card.clear and card.headline == "New: “Doom” hurts the team."
    assert pack.headline == "This pack is harder than the other pack, with 2 players on normal."
    assert "Krampus card “Doom” is new" in pack.detail
    tally = summary.figures.study.tallies[Series("changed", 2)]
    assert (tally["more wins", 1], tally["more wins", -1]) == (
        tally["krampus doom out", -1],
        tally["krampus doom out", 1],
    )
    assert summary.figures.against.overall.clear and summary.figures.against.rounds.value < 0


@pytest.mark.parametrize(("gained", "lost", "words"), [(10, 1, "That is a hint"), (2, 2, "allows no change at all")])
def test_an_unproven_difference_between_packs_is_worded_to_agree_with_its_range(gained, lost, words):
    figures = summary_of(QUICK, DOOMED, games=1).figures
    change = paired_rate(Counter({1: gained, -1: lost, 0: 100 - gained - lost}), figures.risk)
    figures.against.wins[2, "normal"] = change
    first = findings(figures)[1]
    assert "not shown to be easier or harder" in first.headline and words in first.detail


def test_a_planted_list_is_found():
    long = replace(QUICK.lists[0], gifts=tuple(Wish(store=store, wronged="all") for store in range(1, 7)))
    summary = summary_of(replace(QUICK, lists=(long, *QUICK.lists[1:])), games=160, bots=(), for_json=True, cards=False)
    assert [each.lists[0].id for each in summary.figures.lists if each.change.value < -0.3] == [long.id]
    assert all(each.change.value <= 0 for each in summary.figures.lineups if long in each.lists)
    [finding] = [finding for finding in summary.findings if finding.headline == "Some lists are easier than others."]
    assert f"{long.name} wins less" in finding.detail


def test_planted_faults_in_the_scaling_are_found():
    copies = ByDifficulty(easy=(0, 0, 0, 0, 60), normal=0, hard=0)
    pack = replace(QUICK, krampus=(replace(BELL, copies=1), CALM, replace(DOOM, copies=copies)))
    said = headlines(summary_of(pack, games=60, cards=False), clear=True)
    assert "The difficulties are out of order." in said
    assert any(line.startswith("On easy") and line.endswith("than 6.") for line in said)


def test_a_pack_against_itself_differs_in_no_game():
    summary = summary_of(QUICK, replace(QUICK, name="Twin"), games=15)
    assert summary.findings[0].headline == "This pack plays the same as Twin."
    against = summary.figures.against
    assert {(change.value, change.noise) for change in against.wins.values()} == {(0, 0)}
    assert len(against.wins) == 15 and against.rounds.value == 0


def test_differences_that_are_only_luck_are_not_found():
    """With their ids swapped, the same cards lie in other places. The lists are all alike."""
    swapped = replace(QUICK, krampus=(replace(BELL, id="z"), replace(CALM, id="a")))
    alarms, noise, reports = 0, [], scaled(1, 60)
    for seed in range(reports):
        summary = summary_of(QUICK, swapped, games=scaled(100, 360), seed=seed)
        noise.append(summary.figures.against.overall.noise)
        claims = [finding for finding in summary.findings if finding.clear and not finding.about]
        alarms += any(finding.topic in ("against", "lists") for finding in claims)
    assert min(noise) > 0 and sum(noise) / reports > 0.05  # or there would be no luck to be fooled by
    assert alarms <= reports // 20


class Backwards:
    """An executor whose jobs finish out of order, and which is stopped after so many."""

    size = 4

    def __init__(self, jobs=None):
        self.left = jobs

    def map_unordered(self, work, jobs):
        while batch := list(islice(jobs, self.size)):
            for job in reversed(batch):
                if self.left == 0:
                    raise KeyboardInterrupt
                self.left = self.left and self.left - 1
                yield work(job)


def test_neither_the_order_nor_the_size_of_jobs_matters(monkeypatch):
    expected = studied(QUICK, DOOMED, games=24).tallies
    monkeypatch.setattr(studies, "_STEPS_A_JOB", 1)
    study = Study(QUICK, DOOMED, 2, 24, bots=["steady"])
    study.size_up(Backwards())
    study.finish(Backwards())
    assert study.tallies == expected


def test_a_study_that_is_stopped_is_even_however_large_it_was_to_be():
    study = Study(QUICK, players=2, games=10**9, bots=["steady"])
    study.size_up(Backwards())
    with pytest.raises(KeyboardInterrupt):
        study.finish(Backwards(70))
    cells = [tally[DEALS] for series, tally in study.tallies.items() if series.kind == "cell"]
    cards = study.tallies[Series("cards", 2)][DEALS]
    assert 8 < min(cells) >= max(cells) / 2 and 2 < cards / min(cells) < 8
    assert to_json(summarise(study))["partial"]


def test_tallies_do_not_grow_with_the_games():
    few, many = (
        len(pickle.dumps(studied(QUICK, games=games, bots=()).tallies))
        for games in (scaled(12, 200), scaled(120, 2000))
    )
    assert many < 1.5 * few


def test_by_default_a_dearer_pack_gets_fewer_games(monkeypatch):
    monkeypatch.setattr(studies, "_TRIAL", 2)

    def sized(pack):
        study = Study(pack, players=2, bots=())
        with open_executor(1) as executor:
            study.size_up(executor)
        tally = study.tallies[Series("cards", 2)]
        assert study.games * tally[STEPS] / tally[DEALS] <= studies._BUDGET
        return study.games

    endless = replace(ENDLESS, krampus=tuple(replace(CALM, id=f"calm-{n}", copies=1) for n in range(scaled(12, 100))))
    assert sized(endless) < sized(QUICK) == studies.MOST_BY_DEFAULT


def with_monsters(pack, **figures):
    return replace(pack, monsters=tuple(replace(monster, **figures) for monster in pack.monsters))


ENDLESS = replace(
    with_monsters(QUICK, attack=1, defense=20), krampus=(replace(CALM, copies=0),), encounters=QUICK.encounters[:1]
)


@pytest.mark.parametrize(
    ("pack", "games", "headline"),
    [
        (ENDLESS, 1, "Games do not end."),
        (replace(DOOMED, krampus=(DOOM,), entry_dice=(6,) * 11, lists=STANDARD.lists), 12, "A steady team never won."),
        (replace(with_monsters(QUICK, attack=1), krampus=(CALM,), items=()), 12, "A steady team always won."),
    ],
)
def test_a_broken_pack_is_told_so_first(pack, games, headline):
    summary = summary_of(pack, games=games)
    assert headlines(summary)[0] == headline
    assert summary.warnings and not headlines(summary, clear=True)


def test_many_lists_give_the_lineups_with_the_least_and_the_most_shopping():
    lists = tuple(replace(card, id=f"{card.id}-{n}") for card in STANDARD.lists for n in range(4))
    study = Study(replace(STANDARD, lists=lists), players=2)
    stores = [len({store for card in lineup for store in study.box.lists[card]}) for lineup in study.lineups]
    assert stores == [3] * 10 + [5] * 10
    assert Study(STANDARD, players=6).lineups == ()


def test_what_differs_between_packs():
    new = replace(
        QUICK,
        name="Quicker",
        house_rules=HouseRules(hp=4, starting_hour=9),
        items=(),
        lists=(replace(QUICK.lists[0], gifts=(Wish(store=1, wronged="the cat"),)), *QUICK.lists[1:]),
        krampus=(replace(BELL, copies=(1, 2, 3, 4, 5)), replace(CALM, boost=replace(CALM.boost, amount=2)), DOOM),
    )
    assert differences(QUICK, new) == [
        ("house_rules.hp goes from 3 to 4", True),
        ("Item “Cane” is gone", True),
        ("Krampus card “Bell”: copies goes from 3 to [1, 2, 3, 4, 5]", True),
        ("Krampus card “Calm”: boost.amount goes from 1 to 2", True),
        ("Krampus card “Doom” is new", True),
        (f"The pack: it was named “{QUICK.name}”", False),
        ("List “The Family List”: gifts has other words or art", False),
    ]
