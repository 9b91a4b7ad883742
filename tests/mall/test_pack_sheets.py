"""Workbooks, CSV files and zips as people really save them: the same pack, or a message that names the cell."""

import sys
from datetime import date
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from openpyxl.drawing import image
from openpyxl.xml.constants import PKG_REL_NS, REL_NS
from PIL import Image

from krampus.core.pictures import picture_name
from krampus.mall.pack import open_pack, read_pack
from krampus.mall.pack.forms import files
from krampus.mall.pack.forms.csv_folder import write_csv
from krampus.mall.pack.forms.files import zipped
from tests.mall.sheets import HEAD, SAMPLES, SETTINGS_CSV, csv_zip, photo, refused, workbook

ITEM = {"id": "mug", "name": "Glühwein", "copies": 2, "lasting": True, "effect": "heal", "amount": 1}
TOP, ROW = list(ITEM), list(ITEM.values())
CLEAN = "id,name,copies,lasting,effect,amount\nmug,Glühwein,2,yes,heal,1\n"
GERMAN = CLEAN.replace(",", ";").replace(";2;yes", ";2,0;WAHR")


def edited(book, part, old, new, **more):
    with ZipFile(BytesIO(book)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert old in parts[part]
    return zipped(parts | {part: parts[part].replace(old, new)} | more)


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        GERMAN.encode("cp1252"),
        GERMAN.replace("2,0", "2,00E+00").replace(";1", ";1E+00").encode(),
        f"sep=;\n{GERMAN}".encode(),
        f"My items, by Resi, for Christmas\n\n{GERMAN};;;;;\n\n".encode(),
        "Notes,, AMOUNT ,Effect,Lasting,Copies,Name,ID\nask Resi,,1.0,Heal,TRUE, 2 ,Glühwein,MUG\nlater\n".encode(),
        (CLEAN + "# the end\n" + CLEAN.partition("\n")[0]).encode(),
    ],
)
def test_a_csv_file_gives_the_same_card_however_it_was_saved(data):
    assert read_pack(csv_zip(items=data)).tables["items"] == [ITEM]


def test_a_workbook_gives_the_same_card_under_a_title_among_notes_and_with_a_formulas_value():
    rows = [["My items"], [], [None, *map(str.upper, TOP), "Notes", "Cost"], [], [None, *ROW, date(2020, 1, 1), "=1/0"]]
    book = workbook(Items=rows, Budget=[[1]])
    book = edited(book, "xl/worksheets/sheet3.xml", b'r="D5" t="n"><v>2</v>', b'r="D5"><f>1+1</f><v>2.0</v>')
    written = read_pack(book)
    assert written.tables["items"] == [ITEM]
    assert written.asides == ["the column 'Notes' (sheet Items, row 3, column H)"]
    assert [warning.partition(" is ")[0] for warning in written.warnings] == ["the sheet 'Budget'", "the column 'Cost'"]


def test_a_workbook_that_libreoffice_saved_gives_its_formulas_text_and_pictures():
    written = read_pack(SAMPLES / "pack-2.xlsx")
    biscuit, marmalade, thumper = written.pack.monsters[-3:]
    bone, ball = written.pack.items[-2:]
    assert (biscuit.attack, biscuit.defense, biscuit.virtue, ball.lasting) == (4, 5, 2, True)
    assert (marmalade.flavour, bone.flavour) == ("=^.^= is not a smile.", "=SUM(dog, bone)")
    assert thumper.name == "Thumper the Über-Hare" and len(written.pictures) == 7
    shapes = [Image.open(BytesIO(written.pictures[card.art])).size for card in (biscuit, marmalade, thumper)]
    assert [round(width / height, 1) for width, height in shapes] == [1.3, 1, 0.6]
    assert [warning.partition(" with")[0] for warning in written.warnings] == ["there is no picture 'Pet Shop.JPG'"]


@pytest.mark.parametrize(
    ("field", "cell", "message"),
    [
        ("copies", "=1+1", "copies: its formula has no value yet"),
        ("copies", 1.2, "copies: it holds the number 1.2; write whole numbers, and several as 1 and 2"),
        ("copies", date(2020, 2, 1), "copies: the spreadsheet has made a date"),
        ("copies", "1,2", "items 'mug': copies: must be a number from 0 to 99, five of them"),
        ("copies", "1,000", "copies: it holds '1,000'"),
        ("amount", "1.5E+00", "amount: it holds the number 1.5; write a whole number"),
        ("name", "#REF!", "name: it shows the error '#REF!'"),
        ("name", None, "a new card needs a name"),
        ("lasting", "maybe", "write yes or no"),
        ("effect", "hael", "did you mean 'heal'?"),
        ("amount", None, "items 'mug': amount: the effect 'heal' needs one from 1 to 10"),
    ],
)
def test_a_fault_names_its_sheet_row_and_column(field, cell, message):
    told = refused(workbook(items=[["Title"], TOP, list((ITEM | {field: cell}).values())]))
    assert message in told and told.endswith(f"(sheet items, row 3, column {'ABCDEF'[TOP.index(field)]})")


@pytest.mark.parametrize(
    ("sheets", "message", "place"),
    [
        ({"items": CLEAN.replace("copies", "copys")}, "did you mean 'copies'?", "items.csv, row 1, column C"),
        ({"items": "id,name,Name\ncocoa,a,b"}, "two columns", "items.csv, row 1, column C"),
        ({"items": "id,name\ncocoa,Hot, sweet"}, "more cells than", "items.csv, row 2, column C"),
        ({"items": 'id,name\ncocoa,"Hot\nkey,Key'}, "a quote is not closed", "items.csv, row 2"),
        ({"items": "cocoa,Hot"}, "no row of headings", "items.csv"),
        ({"encounters": "id,monster 1,monster 3\ncold-call,,yeti"}, "no monster 'yeti'", "row 2, column C"),
        ({"krampus": "id,effect 2,amount 2\nbell,lash,9"}, "from 1 to 3", "krampus.csv, row 2, column C"),
        ({"remove": "section,id\nitems,key\nitems,kye"}, "no card 'kye'", "remove.csv, row 3, column B"),
        ({"story": "scene,art\nportal,nope"}, "no drawing 'nope'", "story.csv, row 2, column B"),
        ({"pack": SETTINGS_CSV.decode() + "hp,12"}, "house_rules.hp", "pack.csv, row 5, column B"),
        ({"pack": SETTINGS_CSV.decode() + "prowlr,imp"}, "did you mean 'prowler'?", "pack.csv, row 5, column A"),
    ],
)
def test_a_fault_in_a_csv_file_is_named_with_its_place(sheets, message, place):
    told = refused(csv_zip(**{name: text.encode() for name, text in sheets.items()}))
    assert message in told and told.endswith(f"{place})")


def test_a_misspelt_sheet_or_a_lone_csv_file_is_not_passed_over():
    assert "did you mean 'monsters'?" in refused(workbook(monstres=[["id"]]))
    assert "give the folder" in refused(CLEAN.encode())


def test_copies_and_merged_cells_fill_in_for_the_cells_beside_and_below_them():
    rows = [["id", "copies", "copies hard"], ["cocoa", 3, "1 2 3 4 5"], ["key"]]
    items = read_pack(workbook(lambda book: book["items"].merge_cells("B2:B3"), items=rows)).tables["items"]
    assert [card["copies"] for card in items] == [{"easy": 3, "normal": 3, "hard": [1, 2, 3, 4, 5]}, 3]


def test_a_whole_packs_stores_may_be_sorted():
    written = read_pack(SAMPLES / "pack.toml")
    top, *rows = (sheets := write_csv(written.tables))["stores.csv"].splitlines()
    assert read_pack(zipped(sheets | {"stores.csv": b"\n".join([top, *reversed(rows)])})).pack == written.pack


def test_a_picture_on_a_row_is_that_cards_even_with_no_pillow(monkeypatch):
    def paste(book):
        for cell, colour in (("C2", "red"), ("B3", "blue"), ("A9", "green")):
            book["stores"].add_image(image.Image(BytesIO(photo(colour))), cell)

    book = workbook(paste, stores=[["number", "art", "gift art"], [1], [2]])
    red, blue = photo("red"), photo("blue")
    monkeypatch.setitem(sys.modules, "PIL", None)
    monkeypatch.setattr("openpyxl.reader.drawings.PILImage", False)
    data, pictures, warnings = open_pack(book, clean=bytes)
    assert pictures == {data["stores"][0]["gift_art"]: red, data["stores"][1]["art"]: blue}
    assert warnings == ["a picture's top left corner is on no card's row (sheet stores, row 9, column A)"]


def test_a_picture_that_excel_placed_in_a_cell_is_read():
    parts = {
        "xl/metadata.xml": '<m><futureMetadata><bk><rvb i="0"/></bk></futureMetadata>'
        '<valueMetadata><bk><rc v="0"/></bk></valueMetadata></m>',
        "xl/richData/rdrichvalue.xml": '<d><rv s="0"><v>5</v><v>0</v></rv></d>',
        "xl/richData/rdrichvaluestructure.xml": '<d><s><k n="CalcOrigin"/><k n="_rvRel:LocalImageIdentifier"/></s></d>',
        "xl/richData/richValueRel.xml": f'<d xmlns:r="{REL_NS}"><rel r:id="a"/></d>',
        "xl/richData/_rels/richValueRel.xml.rels": f'<Relationships xmlns="{PKG_REL_NS}">'
        f'<Relationship Id="a" Type="{REL_NS}/image" Target="../media/a.jpeg"/></Relationships>',
    }
    more = {name: text.encode() for name, text in parts.items()} | {"xl/media/a.jpeg": photo("red")}
    book = workbook(monsters=[["id", "art"], ["satyr", "#VALUE!"]])
    book = edited(book, "xl/worksheets/sheet3.xml", b't="e"', b't="e" vm="1"', **more)
    assert open_pack(book).data["monsters"][0]["art"] == picture_name(photo("red"))


@pytest.mark.parametrize(("folder", "prefix"), [("", ""), ("Mine/", "Mine - "), ("Mine\\", "")])
def test_a_zipped_folder_opens_as_macos_windows_or_a_spreadsheet_made_it(folder, prefix):
    monsters = "id,art\nsatyr,Bär.JPG".encode()
    inside = {f"{prefix}pack.csv": SETTINGS_CSV, f"{prefix}Monsters.CSV": monsters, ".DS_Store": b"\0"}
    inside["pictures" + (folder[-1:] or "/") + "ba\u0308r.jpg"] = photo("red")
    opened = open_pack(zipped({folder + name: data for name, data in inside.items()} | {"__MACOSX/._pack.csv": b"\0"}))
    assert (list(opened.pictures.values()), opened.warnings) == ([photo("red")], [])


def test_a_file_that_is_no_picture_is_named():
    told = refused(zipped({"a.toml": f'{HEAD}[[items]]\nid = "key"\nart = "a.png"'.encode(), "a.png": b"words"}))
    assert told.startswith("'a.png': ") and told.endswith("(line 6)")


def test_an_archive_past_a_limit_is_refused_before_it_is_unpacked(monkeypatch):
    def packed(contents, method=ZIP_DEFLATED):
        with ZipFile(out := BytesIO(), "w", method) as archive:
            for name, data in contents.items():
                archive.writestr(name, data)
        return out.getvalue()

    pack = {"pack.toml": HEAD}
    cases = {
        "more than 2,000 files": packed(dict.fromkeys(map(str, range(2001)), b"")),
        "unpacked, it is over the limit of 2 MB": packed(pack | {"a.jpg": bytes(2_000_001)}),
        "it is over the limit of 1 MB": packed(pack) + bytes(1_000_000),
        "'pack.toml' is over the limit of 200 KB": packed({"pack.toml": bytes(200_001)}),
        "unusual way": packed(pack, ZIP_BZIP2),
        "damaged or cut short": packed(pack)[:-30],
        "holds no pack": packed({"a.txt": ""}),
        "more than one pack": packed(pack | {"b.toml": HEAD}),
        "OpenDocument": packed({"mimetype": ""}),
    }
    monkeypatch.setattr(files, "MAX_UNPACKED_BYTES", 2_000_000)
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 1_000_000)
    monkeypatch.setattr(ZipFile, "open", None)
    for message, data in cases.items():
        assert message in refused(data)


def test_a_sheet_may_claim_a_million_rows_but_not_fill_them():
    def stray(book):
        book["items"]["XFD1048576"].number_format = "@"

    book, part = workbook(stray, items=[TOP, ROW]), "xl/worksheets/sheet3.xml"
    assert read_pack(book).tables["items"] == [ITEM]
    assert "limit of 4 MB" in refused(edited(book, part, b"</sheetData>", b"<row/>" * 10**6 + b"</sheetData>"))
    assert "at most 1,000 rows" in refused(csv_zip(items=b"id\n" + b"a\n" * 1000))
    assert "damaged" in refused(edited(book, part, b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet'))
    assert "no sheet named pack" in refused(workbook(lambda book: book.remove(book["pack"])))
