import codecs
import unicodedata

import pytest

from krampus.core.errors import PackError
from krampus.mall.game import Mall
from krampus.mall.pack import (
    MAX_PACK_BYTES,
    STANDARD_PACK,
    load_pack,
    pack_from_data,
    pack_to_data,
    parse_pack,
    standard_pack,
)
from tests.mall.scenes import SMALL_PACK, cards, pack_data, small_pack

TEXT = STANDARD_PACK.read_text(encoding="utf-8").replace('name = "Standard"', 'name = "Süßer die Glocken €"')
GONE = object()


def faults(data):
    with pytest.raises(PackError) as refusal:
        pack_from_data(data)
    return str(refusal.value).splitlines()


def edited(section, card, **changes):
    data = pack_data()
    data[section] = [
        {key: value for key, value in (entry | changes).items() if value is not GONE}
        if card in (entry.get("id"), entry["name"])
        else entry
        for entry in data[section]
    ]
    return data


def wishes(*stores):
    return [{"store": store, "wronged": "a friend"} for store in stores]


def boost(**changes):
    return {"figure": "attack", "amount": 1, "stores": [1]} | changes


@pytest.mark.parametrize(
    ("section", "card", "changes", "words"),
    [
        ("stores", "Store 3", {"gift": GONE}, "gift: is missing"),
        ("shoppers", "shopper-2", {"name": " "}, "name: string should have at least 1"),
        ("shoppers", "shopper-2", {"name": "x" * 61}, "name: string should have at most 60"),
        ("shoppers", "shopper-2", {"flavour": "x" * 201}, "flavour: string should have at most 200"),
        ("shoppers", "shopper-2", {"name": "Eve\x1b[2J"}, "name: text cannot hold control characters"),
        ("lists", "b", {"gifts": wishes(1, 7)}, "gifts.store: input should be less than or equal to 6"),
        ("lists", "b", {"gifts": wishes(2, 2)}, "gifts: a store's gift can be listed only once"),
        ("lists", "b", {"gifts": []}, "gifts: list should have at least 1"),
        ("monsters", "imp", {"attack": "4"}, "attack: input should be a valid integer"),
        ("monsters", "imp", {"attack": True}, "attack: input should be a valid integer"),
        ("monsters", "imp", {"defense": 0}, "defense: input should be greater than or equal to 1"),
        ("monsters", "imp", {"rangd": True}, "no field 'rangd'; did you mean 'ranged'?"),
        ("encounters", "pair", {"monsters": ["trol"]}, "monsters: there is no monster 'trol'; did you mean 'troll'?"),
        ("encounters", "pair", {"monsters": []}, "monsters: list should have at least 1"),
        ("encounters", "pair", {"monsters": [1]}, "monsters: input should be a valid string"),
        ("encounters", "pair", {"monsters": ["imp"] * 5}, "monsters: list should have at most 4"),
        ("encounters", "pair", {"door": 6}, "door: input should be less than or equal to 5"),
        ("encounters", "pair", {"copies": -1}, "copies: must be a number from 0 to 99"),
        ("encounters", "pair", {"copies": 100}, "copies: must be a number from 0 to 99"),
        ("encounters", "pair", {"copies": [1, 2, 3]}, "copies: must be"),
        ("encounters", "pair", {"copies": {"easy": 1, "normal": 2}}, "copies: must be"),
        ("items", "club", {"effect": "virtue"}, "there is no effect 'virtue'; choose from attack, "),
        ("items", "club", {"amount": GONE}, "amount: the effect 'attack' needs one"),
        *(("items", "club", {"amount": amount}, "'attack' needs one from 1 to 10") for amount in (-1, 0, 11)),
        *(("items", "pole", {"reach": reach}, "'reach' needs one from 1 to 3") for reach in (-1, 0, 4)),
        ("items", "key", {"amount": -1}, "amount: the effect 'sneak' takes none"),
        ("krampus", "tick", {"hours": -1}, "hours: a card moves the clock on by 1 to 11 hours"),
        ("items", "key", {"amount": 1}, "amount: the effect 'sneak' takes none"),
        ("items", "club", {"reach": 1}, "reach: the effect 'attack' takes none"),
        ("items", "pole", {"reach": GONE}, "reach: the effect 'reach' needs one"),
        ("items", "lid", {"lasting": False}, "lasting: the effect 'defense' must be lasting"),
        ("items", "watch", {"lasting": True}, "lasting: a ward leaves the game"),
        ("krampus", "tick", {"hours": GONE}, "it does nothing"),
        ("krampus", "tick", {"boost": boost()}, "hours: a card that moves the clock does nothing else"),
        ("krampus", "rage", {"boost": boost(stores=[1, 1])}, "boost.stores: a store is named twice"),
        ("krampus", "rage", {"boost": boost(stores=[0])}, "boost.stores: input should be greater than or equal to 1"),
        ("krampus", "rage", {"boost": boost(figure="virtue")}, "boost.figure: input should be 'attack' or 'defense'"),
        ("krampus", "rage", {"boost": boost(amont=1)}, "no field 'amont'; did you mean 'amount'?"),
        ("krampus", "brood", {"spawn": {"monster": "yeti", "stores": [1]}}, "spawn.monster: there is no monster"),
    ],
)
def test_a_slip_gets_one_line_that_names_the_card_and_the_field(section, card, changes, words):
    (line,) = faults(edited(section, card, **changes))
    assert line.startswith(f"{section} {card!r}: ")
    assert words in line


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"format": 3}, "format 3, and this Krampusnacht reads up to 2; upgrade"),
        *(({"format": odd}, "must say `format = 2`") for odd in ("1", None, 0, True, 1.0, [1])),
        ({"entry_dice": [2] * 10}, "entry_dice: list should have at least 11"),
        ({"entry_dice": [7] * 11}, "entry_dice: input should be less than or equal to 6"),
        ({"prowler": "satir"}, "prowler: there is no monster 'satir'; did you mean 'satyr'?"),
        ({"itmes": []}, "no field 'itmes'; did you mean 'items'?"),
        ({"stores": pack_data()["stores"][:5]}, "stores: list should have at least 6"),
        ({"lists": pack_data()["lists"][:5]}, "lists: list should have at least 6"),
        (
            {"items": cards({f"key-{n}": {"effect": "sneak"} for n in range(101)})},
            "items: list should have at most 100",
        ),
        ({"items": [{"id": "key", "name": "Key", "effect": "sneak"}] * 2}, "items 'key': id: 2 cards share it"),
        ({"items": cards({"a:b": {"effect": "sneak"}})}, "items 'a:b': id: use only"),
        ({"items": [7]}, "items number 1: "),
    ],
)
def test_a_fault_of_the_whole_pack_is_named(changes, words):
    (line,) = faults(pack_data(**changes))
    assert words in line


def test_every_line_names_the_file(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(TEXT.replace("attack = 3", "attack = 0").replace("defense = 8", 'defense = "8"'), encoding="utf-8")
    with pytest.raises(PackError) as refusal:
        load_pack(path)
    assert [line.split(": ")[:3] for line in str(refusal.value).splitlines()] == [
        [str(path), "monsters 'satyr'", "attack"],
        [str(path), "monsters 'nightmare'", "defense"],
    ]


@pytest.mark.parametrize("name", ["absent.toml", ""])
def test_a_missing_file_or_a_folder_is_named(tmp_path, name):
    with pytest.raises(PackError, match="cannot read") as refusal:
        load_pack(tmp_path / name)
    assert str(tmp_path / name) in str(refusal.value)


@pytest.mark.parametrize(
    "data",
    [
        *(TEXT.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        unicodedata.normalize("NFD", TEXT).encode(),
    ],
    ids=["utf-8-bom", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "utf-16-be-bom", "crlf", "cr", "decomposed"],
)
def test_a_pack_reads_the_same_however_an_editor_saved_it(data):
    pack = parse_pack(data)
    assert pack == parse_pack(TEXT.encode())
    assert pack.name == "Süßer die Glocken €"


@pytest.mark.parametrize(
    ("data", "words"),
    [
        pytest.param(b"", "format = 2", id="empty"),
        pytest.param(b"format = 1\nname = Standard", "not valid TOML.*line 2", id="syntax"),
        pytest.param(b"\x89PNG\r\n\x1a\n\x00\x81\x8d", "not a text file", id="binary"),
        pytest.param(b"format = 1\nx = " + b"[" * 5000 + b"]" * 5000, "not valid TOML", id="deep-array"),
        pytest.param(b"format = 1\n" + b"a." * 1200 + b"a = 1", "deep|recursion|TOML", id="deep-table"),
        pytest.param("# Café".encode("utf-16")[:-1], "letters are damaged", id="cut-short"),
        pytest.param(b"format = 0x" + b"f" * 5000, "far too long", id="long-number"),
    ],
)
def test_a_file_that_is_no_pack_is_refused_with_a_reason(data, words):
    with pytest.raises(PackError, match=words):
        parse_pack(data)


def test_a_pack_may_fill_the_size_limit_but_not_pass_it(tmp_path):
    path = tmp_path / "large.toml"
    full = STANDARD_PACK.read_bytes().ljust(MAX_PACK_BYTES)
    path.write_bytes(full)
    assert load_pack(path) == standard_pack()
    path.write_bytes(full + b" ")
    with pytest.raises(PackError, match=r"large\.toml: a pack may be at most 200 KB"):
        load_pack(path)


@pytest.mark.parametrize("pack", [standard_pack(), SMALL_PACK], ids=["standard", "small"])
def test_a_pack_comes_back_whole_from_the_data_in_a_record(pack):
    assert pack_from_data(pack_to_data(pack)) == pack


@pytest.mark.parametrize(
    ("players", "difficulty", "counts"), [(2, "easy", (3, 0, 1)), (4, "normal", (3, 2, 7)), (6, "hard", (3, 4, 9))]
)
def test_copies_go_by_player_count_and_difficulty(players, difficulty, counts):
    copies = {"a": 3, "b": [0, 1, 2, 3, 4], "c": {"easy": 1, "normal": [5, 6, 7, 8, 8], "hard": 9}}
    pack = small_pack(krampus=cards({card: {"hours": 1, "copies": count} for card, count in copies.items()}))
    deck = Mall(players, difficulty, pack).initial_state().krampus.cards
    assert tuple(map(deck.count, "abc")) == counts
