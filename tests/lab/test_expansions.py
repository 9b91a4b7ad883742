"""The designer's tools, on packs of format 2."""

import json
import pickle
from collections import Counter
from dataclasses import replace

import pytest

import krampus as library
from krampus.lab.balance import jobs
from krampus.lab.balance.differences import differences
from krampus.lab.executor import open_executor
from krampus.lab.teams import Teams
from krampus.lab.tryout import _try_setting
from krampus.lab.tune.decks import Cell, decks_of
from krampus.lab.tune.trials import Trial, play
from krampus.library.shoppers import dealt_shoppers
from krampus.mall.cards import Part, Scene, ShopperCard, Tale
from krampus.mall.game import Mall
from krampus.mall.pack import shipped_packs
from tests.command import as_json, krampus, refusal
from tests.lab.balance_packs import QUICK
from tests.lab.packs import EXPANSION, EXPANSION_TEXT, STANDARD

LABEL = "An expansion: its shoppers, its monsters and Krampus's cards go beyond the original game."


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "smoke.toml"
    path.write_text(EXPANSION_TEXT, encoding="utf-8")
    return path


def test_pack_new_offers_every_shipped_pack():
    assert all(name in krampus("pack", "new", "--help").out for name in shipped_packs())


def test_pack_check_says_what_a_pack_extends_and_labels_an_expansion(file, monkeypatch):
    monkeypatch.setattr("krampus.lab.tryout.GAMES", 1)
    lines = krampus("pack", "check", file).out.splitlines()
    assert lines[1].startswith("  It extends standard-1,")
    assert lines[3:] == [f"  {LABEL}", "  House rule: The countdown starts at 5, not 1."]
    file.write_text('format = 2\nname = "Plain"\nExtends = "Standard"\n', encoding="utf-8")
    figures = as_json("pack", "check", file)
    assert (figures["extends"], figures["expansion"]) == ("standard-2", False)


def test_every_shopper_is_dealt_to_every_seat_alike_and_to_both_of_two_packs():
    game = Mall(2, pack=EXPANSION)
    deals = [dealt_shoppers(game, 1, number) for number in range(1200)]
    seen = Counter(place for deal in deals for place in enumerate(deal))
    assert len(seen) == 12 and all(150 < count < 250 for count in seen.values())
    other = Mall(2, pack=replace(EXPANSION, shoppers=(ShopperCard(id="elf", name="Elf"), *EXPANSION.shoppers[::-1])))
    for number, deal in enumerate(deals[:30]):
        assert "elf" in (theirs := dealt_shoppers(other, 1, number)) or theirs == deal


def test_simulate_deals_shoppers_unless_they_are_named(file, tmp_path):
    def casts(*flags):
        folder = tmp_path / flags[0]
        out = krampus("simulate", "mall", "--pack", file, "--games", 4, "--workers", 1, "--records", folder, *flags).out
        records = [json.loads(path.read_text(encoding="utf-8")) for path in sorted(folder.iterdir())]
        assert all([seat["piece"] for seat in it["seats"]] == it["options"]["shoppers"] for it in records)
        return [it["options"]["shoppers"] for it in records], "dealt for each game" in out

    assert casts("--shoppers", "chef, kid") == ([["chef", "kid"]] * 4, False)
    teams = Teams(EXPANSION, 2, "normal")
    dealt = [teams.deal(0, number)[0].options()["shoppers"] for number in range(4)]
    assert casts("--players", 2) == (dealt, True) and len(set(map(tuple, dealt))) > 1
    first = library.read_record(min((tmp_path / "--players").iterdir()))
    assert library.play(pickle.loads(pickle.dumps(library.load("mall", players=2, pack=file)))) == first
    assert "did you mean 'chef'" in refusal("simulate", "mall", "--shoppers", "kid,cheff")


def test_tuning_plays_the_games_that_simulate_does(file):
    cell = Cell("easy", 2)
    with open_executor(1) as executor:
        (tally,) = play(executor, EXPANSION, 3, [Trial(cell, decks_of(EXPANSION, cell), range(10))])
    figures = library.simulate(library.load("mall", players=2, difficulty="easy", pack=file), games=10, seed=3)
    assert (tally.wins, tally.mean_rounds) == (figures["wins"], figures["mean_rounds"])


def test_hopeless_first_shoppers_do_not_make_a_pack_look_hopeless():
    useless = (Part(effect="hinder", roll="attack", amount=5),) * 2
    first, rest = QUICK.shoppers[:2], QUICK.shoppers[2:]
    pack = replace(QUICK, shoppers=(*(replace(card, effects=useless) for card in first), *rest))
    assert not list(_try_setting(pack, 2, "normal"))
    same = replace(pack, shoppers=pack.shoppers[::-1])
    tally = jobs.work(jobs.Job(0, jobs.Series("cell", 2), range(20), 0, pack, same)).tally
    assert tally["ending", 0] > 0 and tally["more wins", 0] == 20


def test_differences_know_which_new_fields_change_the_game():
    def changed(pack, section, **fields):
        first, *rest = getattr(pack, section)
        return replace(pack, **{section: (replace(first, **fields), *rest)})

    monster, item = STANDARD.monsters[0], STANDARD.items[0]
    retold = replace(changed(EXPANSION, "shoppers", power="Oof"), story=Tale(opening=Scene(title="Hush")))
    assert [each.plays for each in differences(EXPANSION, retold)] == [False, False]
    assert not differences(STANDARD, replace(STANDARD, format=2))
    assert differences(STANDARD, changed(STANDARD, "monsters", effects=(Part(effect="tough", amount=2),))) == [
        (f"Monster “{monster.name}”: effects goes from [] to [{{effect = tough, amount = 2}}]", True)
    ]
    choosy = changed(STANDARD, "items", kind=monster.kind)
    assert differences(STANDARD, choosy) == [(f"Item “{item.name}”: kind goes from “any” to “{monster.kind}”", True)]
    for pack, plays in ((STANDARD, False), (choosy, True)):
        assert [each.plays for each in differences(pack, changed(pack, "monsters", kind="Elf"))] == [plays]
    for pack, plays in ((STANDARD, False), (EXPANSION, True)):
        more = replace(pack, shoppers=(*pack.shoppers, ShopperCard(id="elf", name="Elf")))
        assert differences(pack, more) == [("Shopper “Elf” is new", plays)]
