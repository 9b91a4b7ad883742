"""A printout for one game, or of some cards, has all that they need and nothing else."""

from collections import Counter
from itertools import product

import pytest

from krampus.mall.cards import DIFFICULTIES, PLAYER_COUNTS
from krampus.mall.effects import make_box
from krampus.mall.pack import load_pack, pack_to_data, shipped_packs
from krampus.printing.kit import Scope, select
from krampus.printing.kits import make_kit
from krampus.printing.printout import make_printout
from krampus.printing.sheets import PAPERS, lay_out
from tests.printing.pages import sample, squeezed, texts
from tests.scale import only_if_full, scaled

GAMES = list(product(PLAYER_COUNTS, DIFFICULTIES))


@pytest.mark.parametrize("name", shipped_packs())
def test_one_games_decks_are_the_rules_own_with_nothing_to_sort(name):
    pack = load_pack(shipped_packs()[name])
    for players, difficulty in scaled([(3, "hard")], GAMES):
        kit = make_kit("mall", pack_to_data(pack), Scope(players, difficulty))
        box = make_box(pack, players, difficulty)
        decks = {"encounters": box.encounter_deck, "items": box.item_deck, "krampus": box.krampus_deck}
        for part, deck in decks.items():
            cards = [card for card in kit.components if card.part == part and not card.pile]
            assert +Counter({card.id: card.copies for card in cards}) == Counter(deck)
            assert not any(card.face["foot"] or card.face["games"] for card in cards)
        hearts = next(piece for piece in kit.components if piece.face["draw"] == "heart")
        assert sum(box.full_hp) <= hearts.copies <= players * 4 and not kit.guide["recipe"]


@pytest.mark.parametrize("paper", scaled(["letter"], PAPERS))
def test_every_standard_game_takes_at_most_forty_pages(paper):
    for players, difficulty in scaled([(5, "hard")], GAMES):
        printout = make_printout("mall", paper=paper, players=players, difficulty=difficulty)
        printed = " ".join(texts(printout))
        assert printout.pages <= 40 and not printout.warnings
        assert f"{players} players · {difficulty.title()}" in printed and "Our rulings" in printed
        assert "count out" not in printed and squeezed(printed).count("DarkSatyrLesserDemon33") >= 24


@only_if_full
@pytest.mark.parametrize(("name", "most"), [("little-ones", 28), ("rauhnaechte", 44)])
def test_the_other_packs_take_no_more_pages_than_the_manual_says(name, most):
    pack = pack_to_data(load_pack(shipped_packs()[name]))
    for paper, (players, difficulty) in product(PAPERS, GAMES):
        printout = make_printout("mall", pack, paper=paper, players=players, difficulty=difficulty)
        assert printout.pages <= most and not printout.warnings


def test_the_standees_of_eight_shoppers_share_one_row():
    kit = make_kit("mall", pack_to_data(load_pack(shipped_packs()["rauhnaechte"])), Scope())
    (sheet,) = lay_out([each for each in kit.components if each.face["draw"] == "standee"], "a4", False)
    assert len(sheet["cells"]) == 10 and len({cell["y"] for cell in sheet["cells"]}) == 1


@pytest.mark.parametrize(
    ("scope", "copies", "foot"),
    [
        (Scope(players=3), 10, "Use 4 on Easy, 7 on Normal, or 10 on Hard."),
        (Scope(difficulty="normal"), 9, "For 2, 3, 4, 5 or 6 players, use 5, 7, 9, 9 or 8."),
    ],
)
def test_either_choice_alone_leaves_a_rule_for_the_other(scope, copies, foot):
    (bell,) = (card for card in make_kit("mall", None, scope).components if card.title == "The Bell Tolls")
    assert (bell.copies, bell.face["foot"]) == (copies, foot)


def brought(pack, name):
    _, chosen = select(make_kit("mall", pack, Scope()).components, [name])
    return Counter(each.face["name"] if each.face["draw"] == "marker" else each.face["draw"] for each in chosen)


def test_cards_bring_their_own_tokens_and_markers():
    pack = sample(
        format=2,
        items={1: {"effect": "weaken", "reach": 0, "amount": 3}},
        monsters={1: {"effects": [{"effect": "tough", "amount": 2}]}},
        shoppers={0: {"items": ["snowball"], "effects": [{"effect": "lull"}]}},
    )
    weaken = "\N{MINUS SIGN}3 Defense"
    assert brought(pack, "ladle") == {"item": 1}
    assert brought(pack, "snowball") == {"item": 2, weaken: 1}
    assert brought(pack, "satyr") == {"monster": 1, "stand-in": 1, "virtue": 2}
    assert brought(pack, "imp") == {"monster": 1, "stand-in": 1, "virtue": 2, "Hit": 1}
    assert brought(pack, "anna") == {"shopper": 1, "standee": 1, "heart": 1, "Asleep": 1, "item": 1, weaken: 1}
    assert brought(pack, "a") == {"list": 1, "gift": len(pack["lists"][0]["gifts"])}
    assert brought(pack, "Bakery") == {"store": 1, "gift": 1}
    assert "item" not in brought(pack, "pieces")
