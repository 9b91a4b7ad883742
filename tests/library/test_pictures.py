"""States as text boards and as SVG."""

import re
from xml.etree import ElementTree

import pytest

import krampus
from krampus.art import drawings, lettering
from krampus.art.canvas import Canvas
from krampus.catalog import make_bot, make_game, picture_of
from krampus.mall.pack import pack_to_data
from krampus.mall.state import LOBBY, PORTAL, Check, Pending, Shopper, Store, Turn
from krampus.sleigh.dice import namings
from krampus.sleigh.state import ACT, KEEP, OVER, THROW, Position, State
from tests.lab.packs import EXPANSION, STANDARD
from tests.scale import scaled
from tests.test_conformance import TABLES, table, wander

SVG = "{http://www.w3.org/2000/svg}"
MALL = make_game("mall", {"players": 3, "lists": ["family", "office", "school"], "pack": pack_to_data(STANDARD)})
HEIST = make_game("sleigh", {"variant": "heist", "movement": "up-to"})


def played(game, bot):
    return [state for state, _ in wander(game, bot, seed=3, whim=0.1)]


def one_of_each_kind(game, states):
    def kind(state):
        if game.name == "sleigh":
            return state.stage
        return state.pending and state.pending.purpose, state.ending

    return {kind(state): state for state in states}.values()


def check_text(text):
    for line in text.split("\n"):
        assert line.isprintable()
        assert line == line.rstrip()


def check_svg(svg):
    """It parses, is described, draws only what it holds, and holds each drawing once."""
    root = ElementTree.fromstring(svg.encode())
    assert root.find(f"{SVG}title").text
    assert root.find(f"{SVG}desc").text
    assert not {f"{SVG}{tag}" for tag in ("script", "style", "image", "a")} & {element.tag for element in root.iter()}
    ids = [element.get("id") for element in root.iter() if element.get("id")]
    assert sorted(ids) == sorted({use.get("href").removeprefix("#") for use in root.iter(f"{SVG}use")})
    return root


def words(root):
    return [text.text for text in root.iter(f"{SVG}text")]


def busy_mall():
    stores = [Store()] * 6
    stores[1] = Store(("imp", None, "nightmare", None), "the-grotto", weakened=2, lulled=True)
    shoppers = (
        Shopper("family", (2, 4), 2, 3, hp=2, virtue=4, items=("cocoa",), resting=("candy-cane",)),
        Shopper("office", (), 2, 3),
        Shopper("school", (5,), PORTAL, hp=0),
    )
    return MALL.initial_state()._replace(
        stores=tuple(stores), shoppers=shoppers, showing=("chains",), hour=7, wards=1, turn=Turn(False, bonus=3)
    )


@pytest.mark.parametrize("name", [*TABLES, "little-ones", "rauhnaechte"])
def test_every_kind_of_state_prints_and_draws(name):
    if name in TABLES:
        game, bot = table(name)
    else:
        game = krampus.load("mall", pack=name)._rules
        bot = make_bot(game, "casual")
    states = played(game, bot)
    kinds = list(one_of_each_kind(game, states))
    for state in kinds + states[:: scaled(20, 1)]:
        text = picture_of(game).text(state)
        check_text(text)
        assert text.replace("Rauhnächte", "").isascii()
        assert max(map(len, text.split("\n"))) <= 100
    for state in kinds[list(TABLES).index(name) % 3 if name in TABLES else 0 :: scaled(3, 1)]:
        svg = picture_of(game).svg(state)
        check_svg(svg)
        assert len(svg) < 120_000


def test_the_mall_prints_all_that_a_move_depends_on():
    boost = MALL.box.krampus["chains"].boost.amount
    lines = [" ".join(line.split()) for line in picture_of(MALL).text(busy_mall()).split("\n")]
    at = next(at for at, line in enumerate(lines) if line.startswith("2 Dog-Ear Books"))
    assert [line.split("|")[1:] for line in lines[at : at + 4]] == [
        [" imp ", " ", " nightmare ", ""],
        [f" A{4 + boost} D2 V1 ", " ", f" A{8 + boost} D6 V4 ", ""],
        [" ranged ", " ", " ", ""],
        [" ", " ", " @ 0 1 ", ""],
    ]
    assert lines[at + 1].startswith("the-grotto |")
    assert lines[at + 3].startswith("asleep, weakened by 2 |")
    for line in (
        "Hour 7 of 12. Advances that will be cancelled: 1.",
        f"In force: chains. Monsters in every store have +{boost} Attack.",
        "> 0 store 2, space 3 2/3 4 2 4 cocoa, candy-cane (used)",
        "1 store 2, space 3 3/3 0 done",
        "2 in the portal 0/3 0 5",
        "Seat 0 to act: move spent, attack available, +3 to the attack.",
        "Legal: end attack:3 buy play:cocoa:0 give:cocoa:1 give:candy-cane:1",
    ):
        assert line in lines


def test_the_mall_draws_the_same_figures():
    boost = MALL.box.krampus["chains"].boost.amount
    root = check_svg(picture_of(MALL).svg(busy_mall()))
    shown = words(root)
    at = shown.index("Winged Imp")
    assert shown[at - 2 : at + 3] == ["1", "ranged", "Winged Imp", str(4 + boost), "2"]
    assert {"asleep · weakened by 2 · The Grotto", "2/3", "in the portal", "cocoa, candy-cane (used)"} <= set(shown)
    assert f"slot 3, Christmas Nightmare, Attack {8 + boost}, Defense 6" in root.find(f"{SVG}desc").text


def test_both_pictures_show_what_an_expansion_adds():
    game = make_game("mall", {"players": 2, "shoppers": ["chef", "kid"], "pack": pack_to_data(EXPANSION)})
    store = Store(("satyr", "satyr", "imp", None), hurt=(2,), loot=((3, "cocoa"), (3, "key")))
    state = game.initial_state()._replace(stores=(store, *[Store()] * 5), showing=("ride:1",))
    lines = [" ".join(line.split()) for line in picture_of(game).text(state).split("\n")]
    at = lines.index("| hunts | hunts | ranged |")
    assert lines[at + 1 : at + 4] == ["| 2 hits left | 1 hit left | holds: |", "| | | cocoa |", "| | | key |"]
    power = "chef.power (Encore). Once a round: when your attack misses, roll again."
    assert {"satyr. It takes 2 hits to defeat.", "0 lobby 5/5 0 ? chef.power, cocoa", power} <= set(lines)
    assert lines[1].startswith("An expansion: ")

    root = check_svg(picture_of(game).svg(state))
    shown = {"hunts", "2 hits left", "1 hit left", "5/5", "1/1", "Ride: store 1", f"Seat 0: {power}", lines[1]}
    assert shown <= set(words(root))
    assert "ranged, holds cocoa, holds key" in root.find(f"{SVG}desc").text
    assert any(use.get("href").endswith("cocoa") for use in root.iter(f"{SVG}use"))


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (
            {"pending": Pending("defense", 1, 2, 3, Check(10, 8, 1))},
            "Chance: seat 1 defends against slot 3 of store 2 (7+ on the d10, 40%).",
        ),
        (
            {"pending": Pending("rescue", 0, check=Check(6, 4), others=(2,))},
            "Chance: seat 0 rolls to rescue seat 2 (4+ on the d6, 50%).",
        ),
        (
            {"pending": Pending("aim", None, 2, 2, None, (1, 3))},
            "Chance: slot 2 of store 2 aims at space 1 or 3, whichever rolls lower.",
        ),
        ({"ending": "midnight", "hour": 12}, "The team loses. Midnight struck with 3 gifts still missing."),
        ({"ending": "gifts"}, "The team wins. Every list was complete in round 1, with the clock at 7."),
    ],
)
def test_the_mall_says_what_is_due_or_how_it_ended(change, said):
    state = busy_mall()._replace(**change)
    assert picture_of(MALL).text(state).split("\n")[-1] == said
    assert said in words(check_svg(picture_of(MALL).svg(state)))


def test_house_rules_are_labelled_in_both_pictures():
    for game, note in ((table("mall-2-frail")[0], "Players have 1 HP, not 3."), (HEIST, "a move may stop short.")):
        state = game.initial_state()
        assert f"House rule: {note}" in picture_of(game).text(state)
        assert f"House rule: {note}" in " ".join(words(check_svg(picture_of(game).svg(state))))
    assert "House rule" not in picture_of(MALL).text(busy_mall())


RACE = Position(players=(9, 9), sleigh=9, rider=1, gifts=(3, 3, 9), aboard=2, scores=(1, 0))


def test_the_sleigh_prints_its_map():
    assert picture_of(HEIST).text(State(RACE, KEEP, 1, 7, 2, "wfh", "w--")).split("\n") == [
        "Runaway Sleigh: round 4, heist",
        "House rule: a move may stop short.",
        "Gifts: Santa 1 (6 to win), Krampus 0 (6 to win)",
        "",
        "+---------------------------------------------------------------+",
        "|  1 North Pole                                                 |",
        "+---------------+---------------+---------------+---------------+",
        "|  3  **        |  4            |  5            |  6            |",
        "+---------------+---------------+---------------+---------------+",
        "|  7            |  8            |  9  * S [K**] | 10            |",
        "+---------------+---------------+---------------+---------------+",
        "| 11            | 12            | 13            | 14            |",
        "+---------------+---------------+---------------+---------------+",
        "| 15            | 16            | 17            | 18            |",
        "+---------------+---------------+---------------+---------------+",
        "|  2 South Pole                                                 |",
        "+---------------------------------------------------------------+",
        "S Santa, K Krampus, * gift, [ ] the sleigh and what is in it",
        "",
        "Krampus (seat 1) to keep dice, after roll 2 of 3.",
        "Dice:  1 wild (kept)   2 footprint   3 hand",
        "Legal: keep:1|12|13|123",
    ]


def test_the_sleigh_shows_only_dice_that_count():
    assert "Dice:  1 to roll   2 footprint (kept)   3 to roll" in picture_of(HEIST).text(
        State(RACE, THROW, 1, 7, 1, "wfh", "-f-")
    )
    taken = HEIST.apply(State(RACE, ACT, 1, 7, 3, "wfh", "wfh", namings("wfh")), "take")
    assert "1 wild (used)   2 footprint   3 hand (used)\nThe wild counts as a hand." in picture_of(HEIST).text(taken)
    assert {"1 used", "3 used", "The wild counts as a hand."} <= set(words(check_svg(picture_of(HEIST).svg(taken))))
    won = State(Position(scores=(6, 0)), OVER)
    assert picture_of(HEIST).text(won).endswith("Santa wins. Santa has all six gifts.")


def renamed(name):
    pack = pack_to_data(STANDARD) | {"name": name}
    for section in ("stores", "monsters", "encounters", "krampus"):
        pack[section] = [card | {"name": name} for card in pack[section]]
    return make_game("mall", MALL.options() | {"pack": pack})


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ('<b a="\'">&amp;]]>', '<b a="\'">&amp;]]>'),
        ("a\u2028\u202e\ufffe\uffffz", "a" + "\ufffd" * 4 + "z"),
        ("{store} 玩具店", "{store} 玩具店"),
    ],
)
def test_a_packs_text_stays_text(name, shown):
    picture = picture_of(renamed(name))
    text = picture.text(busy_mall())
    check_text(text)
    assert f"1 {shown} (" in text
    assert len({lettering.columns(line.split(" |")[0]) for line in text.split("\n") if " |" in line}) == 1
    root = check_svg(picture.svg(busy_mall()))
    assert shown in words(root)
    assert root.find(f"{SVG}title").text.endswith(shown)


@pytest.mark.parametrize("name", ["W" * 60, "店" * 60, "long words " * 5])
def test_a_long_name_is_shortened_to_its_room(name):
    canvas = Canvas()
    canvas.write(name, 0, 0, 10, room=100)
    (text,) = check_svg(canvas.svg(100, 20, "title", "description")).iter(f"{SVG}text")
    assert text.text.endswith("…")
    assert name.startswith(text.text[:-1])
    assert 80 < int(text.get("textLength")) <= 100


def test_control_characters_never_reach_a_board():
    assert lettering.plain("a\x1b[2J\n\x00\x85\ud800z") == "a\ufffd[2J" + "\ufffd" * 4 + "z"


def test_columns_are_a_terminals():
    assert [lettering.columns(text) for text in ("toys", "玩具", "cafe\u0301")] == [4, 4, 4]


def test_boards_in_one_notebook_share_no_ids():
    first = busy_mall()
    second = first._replace(shoppers=(first.shoppers[0]._replace(place=LOBBY, space=0), *first.shoppers[1:]))
    boards = [picture_of(MALL).svg(first), picture_of(MALL).svg(second), picture_of(HEIST).svg(State(RACE))]
    ids = re.findall(r' id="(.*?)"', "".join(boards))
    assert len(set(ids)) == len(ids) > 30
    assert picture_of(MALL).svg(first) == boards[0]


def test_any_drawing_that_a_pack_may_name_can_be_embedded():
    canvas = Canvas()
    for name in drawings():
        canvas.art(name, 50, 50, 100)
    assert len(list(check_svg(canvas.svg(100, 100, "all", "of them")).iter(f"{SVG}symbol"))) == len(drawings())


def test_a_librarys_state_prints_and_draws_itself():
    state = krampus.load("sleigh", gifts=[7, 9, 10, 11, 12, 14]).initial_state()
    assert "| 12  * [ ] " in str(state)
    assert "Gifts on spaces: 7, 9, 10, 11, 12 and 14." in check_svg(state._repr_svg_()).find(f"{SVG}desc").text
