"""There is enough of everything to play with, and it says what the pack says."""

import re
from collections import Counter
from itertools import product

import pytest

from krampus.catalog import make_bot, make_game
from krampus.core.playout import play_out
from krampus.mall.cards import DIFFICULTIES, PLAYER_COUNTS
from krampus.mall.effects import make_box
from krampus.mall.game import Mall
from krampus.mall.pack import STANDARD_PACK, load_pack, pack_from_data, pack_to_data, standard_pack
from krampus.mall.presenter.faces import faces
from krampus.printing.kit import Scope
from krampus.printing.kits import make_kit
from krampus.printing.kits.mall_supply import Supply
from krampus.printing.printout import make_printout
from krampus.rulebooks import rulebook_markdown
from krampus.text import say
from tests.printing.pages import MM, boxes, labels, letters_in, pages, sample, squeezed, texts, whole, words_in
from tests.scale import scaled


def fronts(printout):
    return squeezed("".join(text for text in texts(printout) if "flip on the long edge" in text))


def test_every_deck_card_is_printed_as_often_as_any_game_needs_with_the_screens_words():
    pack, printed = standard_pack(), fronts(whole("mall"))
    games = [make_box(pack, players, difficulty, 0) for players, difficulty in product(PLAYER_COUNTS, DIFFICULTIES)]
    shown = faces(games[0])
    for part, deck in {"encounters": "encounter_deck", "items": "item_deck", "krampus": "krampus_deck"}.items():
        for card, face in shown[part].items():
            words = squeezed(face["name"] + say(face["rules"]) + face["flavour"])
            assert printed.count(words) == max(getattr(box, deck).count(card) for box in games) > 0, card
    assert all(printed.count(squeezed(card.name)) == 1 for card in pack.shoppers)
    assert all(squeezed("".join(texts(whole("mall")))).count(squeezed(card.name)) == 1 for card in pack.lists)


def test_sorting_by_the_cards_feet_builds_each_games_decks():
    no_rule = {"easy": [1, 2, 3, 4, 5], "normal": [1, 2, 3, 4, 5], "hard": [1, 2, 3, 5, 5]}
    pack, piles = sample(encounters={1: {"copies": no_rule}}), Counter()
    for page in pages(make_printout("mall", pack, low_ink=True, only=["barricade", "toll"]))[::2]:
        for left, top, right, bottom in boxes(page, 63, 88):
            card = "toll" if "Tolls" in words_in(page, (left, top, right, bottom)) else "barricade"
            foot = (left, top + 79.5, right, bottom)
            for char in letters_in(page, foot):
                if char["text"].isdigit():
                    under = [DIFFICULTIES[int((char["x0"] / MM - left - 2) // 19.7)]]
                    for difficulty in under if "Easy" in words_in(page, foot) else DIFFICULTIES:
                        piles[card, int(char["text"]), difficulty] += 1
    for players, difficulty in product(PLAYER_COUNTS, DIFFICULTIES):
        box = make_box(pack_from_data(pack), players, difficulty, 0)
        assert piles["toll", players, difficulty] == box.krampus_deck.count("toll")
        assert piles["barricade", players, difficulty] == box.encounter_deck.count("barricade")


@pytest.mark.parametrize(
    ("copies", "rule"),
    [
        (3, ""),
        ({"easy": 1, "normal": 1, "hard": 4}, "Use 1. Add 3 on Hard."),
        ({"easy": 2, "normal": 1, "hard": 4}, ""),
        ({"easy": 2, "normal": [3, 3, 3, 3, 4], "hard": 5}, ""),
        ([1, 3, 4, 5, 5], "For 2, 3, 4, 5 or 6 players, use 1, 3, 4, 5 or 5."),
    ],
)
def test_copies_are_told_by_a_rule_only_if_it_is_short_and_true(copies, rule):
    pack = pack_from_data(sample(krampus={0: {"copies": copies}}))
    assert " ".join(map(say, Supply(pack, Scope()).scaling_rule(pack.krampus[0]))) == rule


def test_the_standard_decks_are_built_by_one_rule():
    rule = "For 2, 3, 4, 5 or 6 players, use 2, 4, 6, 6 or 5. Add 3 on Normal, or 6 on Hard."
    printed = squeezed("".join(texts(whole("mall"))))
    assert printed.count(squeezed(rule)) == 1 + 12  # in the guide, and on each bell
    assert "Whatgoesineachdeck" not in printed and "EasyNormalHard" not in printed


def test_an_expansion_prints_its_abilities_powers_starting_items_and_markers():
    pack = pack_to_data(load_pack(STANDARD_PACK.with_stem("rauhnaechte")))
    only = ["guide", "rulebook", "shoppers", "klaubauf"]
    printout = make_printout("mall", pack, low_ink=True, only=only)
    cards, everything = fronts(printout), squeezed("".join(texts(printout)))
    assert not printout.warnings
    for words in ("It takes 2 hits to defeat.", "Pep Talk", "4 HIT POINTS", "Mr. Pinch starts with this."):
        assert squeezed(words) in cards
    for words in ("Rauhnächte, an expansion", "go beyond the original game", "Put a hit marker", "A power works like"):
        assert squeezed(words) in everything
    assert re.findall(r"\bHit\b(?! points)", " ".join(texts(printout))) == ["Hit"] * 6
    assert len(labels(printout, 13, 13)) == (4 + 5 * 3) + (4 + 6 * 3 + 2)  # hearts, and their places


def test_little_ones_has_a_rulebook_of_its_own_on_one_page():
    pack = pack_to_data(load_pack(STANDARD_PACK.with_stem("little-ones")))
    (book,) = texts(make_printout("mall", pack, only=["rulebook"]))
    assert "a very small Krampus" in book and "Players have 4 HP, not 3." in book
    assert not re.search(r"chains|horns|dragged|wound|M\d", book)


def test_the_recipe_has_a_row_for_each_difficulty_only_where_they_differ():
    recipe = texts(make_printout("mall", sample(), only=["guide"]))[2]
    assert "Barricade 1 2 3 4 5 In all 5 6 7 8 9" in recipe
    assert "The Bell Tolls, Normal 3 4 5 6 7" in recipe and "In all, Hard 13 13 13 13 13" in recipe


def test_a_monster_has_its_figures_in_front_and_its_virtue_behind_and_a_stand_in_has_all_three():
    pack = sample(monsters={1: {"attack": 12, "defense": 5, "virtue": 7}})
    printout = make_printout("mall", pack, only=["imp"])
    assert set(labels(printout, 31.5, 38)) == {"7WingedImpRangedDemonRanged:itattacksthenearest.125"}
    *fronts, back = dict.fromkeys(labels(printout, 63, 88))
    assert [front.endswith("onanyspace.12Attack5Defense") for front in fronts] == [True] and back == "VIRTUE7"


@pytest.mark.parametrize("name", ["standard", *scaled([], ["little-ones", "rauhnaechte"])])
def test_no_game_has_more_monsters_than_the_cards_and_stand_ins(name):
    pack, seen = load_pack(STANDARD_PACK.with_stem(name)), set()
    for number in range(scaled(10, 2000)):
        game = Mall(PLAYER_COUNTS[number % 5], "easy", pack)
        state, most = game.initial_state(), Counter()
        for step in play_out(game, [make_bot(game, ("random", "steady")[number % 2])] * game.seats, 0, number).steps:
            state = game.advance(state, step)
            most |= Counter(monster for store in state.stores for monster in store.monsters if monster)
        supply = Supply(pack, Scope(game.seats, "easy"))
        assert all(count <= supply.most_monsters(monster) for monster, count in most.items())
        seen |= most.keys()
    assert len(seen) == len(pack.monsters)


def test_the_most_monsters_counts_spawns_and_the_biggest_encounters():
    def most(monster, players=None, **changes):
        return Supply(pack_from_data(sample(**changes)), Scope(players)).most_monsters(monster)

    # Imps fill the two stores that Swarm names, and Barricade brings two to each of the other four.
    assert (most("satyr"), most("imp")) == (24, 16)
    assert most("imp", krampus={1: {"copies": 0}}) == 5 * 2 + 1
    assert most("imp", players=2) < 16  # who have only one Barricade


def test_the_tokens_cover_six_players_and_every_monster():
    pack = sample(house_rules={"hp": 5}, items={1: {"effect": "weaken", "reach": 0, "amount": 3}})
    printout = make_printout("mall", pack, low_ink=True, only=["pieces"])
    tokens = Counter(labels(printout, 19, 19))
    gifts, virtue = Counter({str(store): 2 for store in range(1, 7)}), Counter({"1": 15, "3": 12})
    assert tokens == gifts + virtue + Counter({"\N{MINUS SIGN}3Defense": 2})
    assert len(labels(printout, 31.5, 38)) == 12 + 8
    assert len(labels(printout, 13, 13)) == 6 * 5
    for name in [*(shopper["name"] for shopper in pack["shoppers"]), "Krampus", "First player"]:
        assert texts(printout)[0].count(name) == 2  # both sides of its standee


def test_house_rules_reach_the_rulebook_the_board_and_the_cards():
    pack = sample(house_rules={"hp": 5, "item_price": 2, "starting_hour": 6})
    printout = make_printout(
        "mall", pack, low_ink=True, only=["rulebook", "clock", "lobby", "decks", "reference", "anna"]
    )
    everything = " ".join(texts(printout))
    for words in (
        "Players have 5 HP, not 3.",
        "5 hit points (HP)",
        "come back with all your HP",
        "item for 2 Virtue",
        "2 Virtue each",
        "Set the clock to 6.",
        "The countdown starts at 6, not 1.",
    ):
        assert words in everything
    assert not re.search(r"\b3 (HP|hit|Virtue)|Three wounds|clock to 1\b|hour 1\b", everything)
    assert "6START" in squeezed(everything)
    assert len(labels(printout, 13, 13)) == 5 + 6 * 5  # places on the card, and the hearts that it brings


@pytest.mark.parametrize("ranged", scaled([False], [True, False]))
def test_the_rulebook_names_only_the_packs_monsters(ranged):
    monsters = {
        0: {"name": "Mouse", "kind": "Nibbler", "attack": 2},
        1: {"name": "Goose", "kind": "Honker", "ranged": ranged},
    }
    book = " ".join(texts(make_printout("mall", sample(monsters=monsters, prowler="imp", items=[]), only=["rulebook"])))
    assert not re.search(r"Satyr|Imp\b|Demon|Troll|Nightmare|are theirs", book)
    assert "One Goose wanders" in book and "Mouse Nibbler 2 3 1" in book and "This pack has none" in book
    assert ("A ranged monster (Goose) goes" if ranged else "No monster in this pack is ranged") in book


def test_the_clock_shows_the_packs_entry_dice():
    dice = [1, 2, 3, 4, 5, 6, 6, 5, 4, 3, 2]
    (page,) = pages(make_printout("mall", sample(entry_dice=dice), low_ink=True, only=["clock"]))
    pips, shown = boxes(page, 2.28, 2.28), {}
    for left, top, right, bottom in boxes(page, 12, 12):
        hour = int(words_in(page, (left - 4, top - 16, right + 4, top - 2)))
        shown[hour] = sum(left < pip[0] < right and top < pip[1] < bottom for pip in pips)
    assert shown == dict(enumerate(dice, 1))


def test_the_standard_rulebooks_are_whole_but_for_the_screens_passages():
    mall, sleigh = (" ".join(texts(whole(game))) for game in ("mall", "sleigh"))
    for game, printed in (("mall", mall), ("sleigh", sleigh)):
        rulings = rulebook_markdown(make_game(game, {})).partition("## Our rulings")[2]
        openings = re.findall(r"(?m)^- \*\*[MS\d, ]+\*\* ([\w ,]+)", rulings)
        assert len(openings) > 15 and all(squeezed(words) in squeezed(printed) for words in openings)
    assert not re.search(r"\b[MS]\d+\b|by number", mall + sleigh)
    assert mall.index("Do one of these") < mall.index("Doors can be harder") < mall.index("Roll the ten-sided die")
    assert "Trent Cobb" in mall and "Christmas Nightmare Slither Demon 8 8 4" in mall
    assert not re.search(r"On screen|not saved|HOUSERULES", mall + sleigh + squeezed(mall))


def test_the_sleigh_has_its_spaces_gifts_and_one_wild():
    *_, north, south, pieces = pages(whole("sleigh", "letter", True))
    for page, numbers in ((north, range(3, 11)), (south, range(11, 19))):
        assert [re.match(r"\d+", words_in(page, space))[0] for space in boxes(page, 50, 50)] == list(map(str, numbers))
    assert len(boxes(pieces, 17, 17)) == 6
    assert "".join(words_in(pieces, sticker) for sticker in boxes(pieces, 13, 13)) == "123456" * 3
    kit = make_kit("sleigh", None, Scope())
    dice = next(component.face["dice"] for component in kit.components if component.part == "dice")
    plain = ["face-footprint"] * 2 + ["face-sleigh"] * 2 + ["face-spring", "face-hand"]
    assert dice == [[*plain[:2], "face-wild", *plain[3:]], plain, plain]
