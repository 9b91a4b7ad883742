"""`krampus export`. Drawing is slow, so most of these draw a few cards, or none."""

import csv
import io
import json
from collections import Counter
from pathlib import Path

import numpy
import pytest
from PIL import Image

from krampus.core.errors import OptionError, PackError
from krampus.mall.effects import make_box
from krampus.mall.pack import pack_from_data
from krampus.printing.export import export, shop, tabletop
from krampus.printing.export.folder import replace_files
from krampus.printing.kit import Scope
from krampus.printing.kits import make_kit
from tests.command import krampus, refusal
from tests.printing.pages import SAMPLE, picture, sample
from tests.scale import scaled


@pytest.fixture
def undrawn(monkeypatch):
    """Each image is its own layout, as JSON."""
    for module in (shop, tabletop):
        monkeypatch.setattr(module, "render", lambda _, bitmaps, __: ([json.dumps(it).encode() for it in bitmaps], []))


def rows_of(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def test_a_shops_cards_have_its_size_a_plain_bleed_and_all_their_ink_in_the_safe_area():
    name, file = picture((255, 0, 255))
    no_rule = {"easy": 2, "normal": 1, "hard": 1}
    pack = sample(
        items={0: {"art": name, "name": "W" * 60, "copies": no_rule}}, krampus={0: {"copies": [1, 2, 3, 4, 5]}}
    )
    kit = make_kit("mall", pack, Scope(medium="shop"))
    few = [each for each in kit.components if scaled(each.id == "ladle", True)]
    files, warnings = shop.shop_files(kit._replace(components=few), {name: file})
    rows = rows_of(files.pop("cards.csv"))
    assert not warnings and {row[side] for row in rows for side in ("face", "back")} == files.keys()
    for data in files.values():
        image = Image.open(io.BytesIO(data))
        assert (image.size, image.mode) == ((825, 1125), "RGB") and image.info["dpi"] == pytest.approx(
            (300, 300), abs=0.01
        )
        pixels = numpy.asarray(image).astype(int)
        down, across = numpy.nonzero(abs(pixels - pixels[0, 0]).max(axis=2) > 2)
        assert 75 <= across.min() < 110 and 715 < across.max() < 750 and down.min() >= 75 and 1000 < down.max() < 1050
    ladle = Image.open(io.BytesIO(files["items/001-ladle.png"]))
    assert ladle.getpixel((412, 350)) == pytest.approx((255, 0, 255), abs=4)


def test_the_counts_are_one_games_and_a_packs_text_stays_text(undrawn, tmp_path):
    odd = {0: {"id": "con", "name": '=1+1, "Ö"'}, 1: {"id": "back", "name": "@A1"}}
    pack = sample(items=odd, monsters={1: {"virtue": 7}})
    export("mall", "png", tmp_path, pack, players=3, difficulty="hard")
    rows, box = rows_of((tmp_path / "cards.csv").read_bytes()), make_box(pack_from_data(pack), 3, "hard")
    for part, deck in {"encounters": box.encounter_deck, "items": box.item_deck, "krampus": box.krampus_deck}.items():
        assert {row["id"]: int(row["count"]) for row in rows if row["deck"] == part} == Counter(deck)
    con, back, _ = (row for row in rows if row["deck"] == "items")
    assert (con["name"], back["name"]) == ('\'=1+1, "Ö"', "'@A1")
    assert (con["face"], back["face"], back["back"]) == ("items/001-con.png", "items/002-back.png", "items/back.png")
    backs = [json.loads((tmp_path / row["back"]).read_bytes()) for row in rows if row["deck"] == "monsters"]
    assert [cells[0][0]["virtue"] for _, cells in backs] == [1, 7]


def test_every_sheets_grid_is_allowed_and_has_a_slot_to_spare():
    for cards in range(1, 70):
        columns, rows = tabletop.sheet_grid(cards)
        assert 2 <= columns <= 10 and 2 <= rows <= 7 and columns * rows > cards


def test_each_card_id_leads_to_its_face_and_back_over_several_sheets(undrawn, tmp_path):
    encounters = [{"id": f"e{n}", "name": f"E {n}", "monsters": ["imp"], "copies": 1 + n % 2} for n in range(139)]
    lone = [{"id": "k", "name": "[b]K", "hours": 1}]
    pack = sample(encounters=encounters, krampus=lone, monsters={1: {"virtue": 7}})
    export("mall", "tts", tmp_path, pack, url="https://example.org/our-cards/")
    things = json.loads((tmp_path / "mall.json").read_bytes())["ObjectStates"]

    def shown(card, side):
        key, slot = divmod(card["CardID"], 100)
        sheet = card["CustomDeck"][str(key)]
        size, cells = json.loads((tmp_path / sheet[side].removeprefix("https://example.org/our-cards/")).read_bytes())
        columns, rows = (sheet["NumWidth"], sheet["NumHeight"]) if side == "FaceURL" or sheet["UniqueBack"] else (1, 1)
        width, height, (row, column) = size[0] / columns, size[1] / rows, divmod(slot % (columns * rows), columns)
        assert max(size) <= 4096 and slot < sheet["NumWidth"] * sheet["NumHeight"] - 1
        (face,) = (face for face, _, box in cells if box == [column * width, row * height, width, height])
        return face

    decks = {thing["Nickname"]: thing for thing in things if thing["Name"] == "Deck"}
    cards = decks["Encounters"]["ContainedObjects"]
    assert decks["Encounters"]["DeckIDs"] == [card["CardID"] for card in cards]
    assert len(decks["Encounters"]["CustomDeck"]) == 3 and decks["Encounters"]["Transform"]["rotZ"] == 180
    assert Counter(card["Nickname"] for card in cards) == {card["name"]: card["copies"] for card in encounters}
    assert all(shown(card, "FaceURL")["name"] == card["Nickname"] for card in cards)
    assert shown(cards[-1], "BackURL")["title"] == "Encounter"
    assert [
        shown(decks[name]["ContainedObjects"][0], "BackURL")["virtue"] for name in ("Dark Satyr", "Winged Imp")
    ] == [1, 7]
    assert len(decks["Dark Satyr"]["DeckIDs"]) == 24
    (card,) = (thing for thing in things if thing["Name"] == "Card")
    assert card["Nickname"] == "(b)K" and shown(card, "FaceURL")["name"] == "[b]K"
    sheets = {(key, sheet["FaceURL"]) for deck in [card, *decks.values()] for key, sheet in deck["CustomDeck"].items()}
    assert len(sheets) == len(dict(sheets))
    guids = [each["GUID"] for thing in things for each in [thing, *thing.get("ContainedObjects", ())]]
    assert len(set(guids)) == len(guids)
    kinds = Counter(thing["Name"] for thing in things)
    assert (kinds["Die_6"], kinds["Die_10"], kinds["Figurine_Custom"], kinds["Custom_PDF"]) == (1, 1, 8, 1)


def test_the_sleigh_is_all_on_the_table_with_files_that_are_there(tmp_path, monkeypatch):
    monkeypatch.setattr(tabletop, "_SHARPNESS", scaled(1, tabletop._SHARPNESS))
    folder = tmp_path / "new" / "Jörg's games"
    code, printed, err = krampus("export", "sleigh", "--for", "TTS", "--out", folder)
    assert (code, printed) == (0, "") and "Saved Objects" in err and "Upload All" in err
    paths = set()

    def note(fields):
        paths.update(
            Path(url.removeprefix("file:///")) for key, url in fields.items() if key[-3:].lower() == "url" and url
        )
        return fields

    things = json.loads((folder / "sleigh.json").read_bytes(), object_hook=note)["ObjectStates"]
    assert paths == set(folder.resolve().glob("*-????????.*"))
    kinds = {"Custom_Tile": 1 + 6, "Figurine_Custom": 3, "Custom_Dice": 3, "Die_6": 3, "Deck": 1, "Custom_PDF": 1}
    assert Counter(thing["Name"] for thing in things) == kinds
    wild, plain, other = (thing["CustomImage"]["ImageURL"] for thing in things if thing["Name"] == "Custom_Dice")
    assert wild != plain == other
    assert Image.open(folder / "sleigh.png").size == (256, 256)
    board = Image.open(next(folder.glob("board-*")))
    assert board.width / board.height == pytest.approx(264 / 388, rel=0.001) and len(board.getcolors(10**6)) > 100


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("[!.]*") if path.is_file()}


def test_an_export_replaces_the_last_and_leaves_the_users_files(tmp_path):
    replace_files(tmp_path, {"a/1.png": b"1", "b/2.png": b"2", "c/3.png": b"3", "c/4.png": b"4"}, ".list")
    (tmp_path / "a" / "mine.png").write_bytes(b"mine")
    (tmp_path / "c" / "4.png").write_bytes(b"retouched")
    (warning,) = replace_files(tmp_path, {"c/3.png": b"new"}, ".list")
    assert files_in(tmp_path) == {"a/mine.png": b"mine", "c/3.png": b"new", "c/4.png": b"retouched"}
    assert "4.png is no longer part" in warning and not (tmp_path / "b").exists()
    for name in ("a/mine.png", "c/4.png", "a", "a/mine.png/5.png"):
        with pytest.raises(OptionError, match=r"would overwrite|it is a file"):
            replace_files(tmp_path, {"c/3.png": b"newer", name: b"ours"}, ".list")
        assert files_in(tmp_path)["c/3.png"] == b"new" and files_in(tmp_path)["a/mine.png"] == b"mine"


def test_a_list_that_is_damaged_or_leads_out_of_the_folder_removes_nothing(tmp_path):
    replace_files(tmp_path, {"keep.png": b"1"}, ".list")
    (inner := tmp_path / "inner").mkdir()
    for listed in ((tmp_path / ".list").read_text().replace("keep", "../keep"), "{", "[1]"):
        (inner / ".list").write_text(listed)
        assert replace_files(inner, {"new.png": b"2"}, ".list") == []
        assert files_in(tmp_path) == {"keep.png": b"1", "inner/new.png": b"2"}


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["mall", "--for", "pdf"], "choose from png, tts"),
        (["mall", "--for", "png", "--players", "1"], "2 to 6 players"),
        (["mall", "--for", "png", "--url", "https://example.org"], "--url goes only with --for tts"),
        (["mall", "--for", "tts", "--url", "example.org/cards"], "--url takes a folder's web address"),
        (["sleigh", "--for", "png", "--pack", SAMPLE], "--pack is an option of mall"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_made(words, complaint, tmp_path):
    assert complaint in refusal("export", *words, "--out", tmp_path / "cards") and not list(tmp_path.iterdir())


def test_a_file_for_a_folder_and_too_many_cards_are_refused(tmp_path):
    assert "it is a file, not a folder" in refusal("export", "sleigh", "--for", "png", "--out", SAMPLE)
    pack = sample(krampus=[{"id": f"k{n}", "name": "K", "hours": 1, "copies": 99} for n in range(21)])
    with pytest.raises(PackError, match="one export holds 2,000"):
        export("mall", "tts", tmp_path, pack)
