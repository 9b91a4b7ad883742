"""A pack goes round its forms with nothing lost, and the commands take and write them all."""

import csv
from io import BytesIO
from pathlib import Path

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import krampus as library
from krampus.core.errors import OptionError
from krampus.core.pictures import picture_name
from krampus.lab.tune.decks import Cell, Decks, decks_of, with_decks
from krampus.lab.tune.saving import Saver
from krampus.mall.pack import open_pack, pack_archive, pack_text, pack_to_data, parse_pack, read_pack
from krampus.mall.pack.editions import editions
from krampus.mall.pack.forms import writing
from tests.command import as_json, krampus, refusal
from tests.mall.sheets import HEAD, SAMPLES, converted, photo
from tests.mall.test_any_pack import generated
from tests.scale import scaled

FORMS = ("xlsx", "csv", "zip", "toml")
AWKWARD = [
    "=1+1", "+49", "-x", "@a", "'=1", "''", "'Tis", "007", "1e3", "1,2", "2.0", "Dec 6", "12:30", "TRUE",
    "#N/A", "(none)",
    "'(none)", 'a "b", c; d', "a\n\nb", "_x000D_ _x0041_", "# note", "sep=;", "ß雪\U0001f415\uffff",
    "a\u2028b", "\\n", "id",
]  # fmt: skip
DOG = 'format = 2\nname = "Dog"  # ours\nextends = "standard"\n[[monsters]]\nid = "satyr"\nart = "My Dog.jpg"\n'


def goes_round(source, forms=FORMS):
    first = written = read_pack(source)
    for form in forms:
        written = read_pack(converted(written, form))
        assert (written.tables, written.pack, written.warnings) == (first.tables, first.pack, []), form


@pytest.mark.parametrize("file", [*editions().values(), *SAMPLES.glob("pack*.toml")], ids=lambda file: file.stem)
def test_every_shipped_pack_and_sample_goes_round(file):
    goes_round(file, scaled(FORMS if file.parent == SAMPLES else ["csv"], FORMS))


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("seed", scaled([0], range(30)))
def test_a_pack_at_its_limits_goes_round(seed, version):
    goes_round(pack_text(pack_to_data(generated(seed, version))).encode(), scaled(["csv"], FORMS))


def some(**fields):
    return st.fixed_dictionaries({}, optional=fields)


LETTERS = st.characters(exclude_categories=["Cc", "Cs", "Mn", "Mc", "Z"])
NAMES = st.sampled_from(AWKWARD) | st.text(LETTERS, min_size=1, max_size=8)
TEXTS = st.just("") | NAMES
COUNTS = st.integers(0, 99) | st.lists(st.integers(0, 99), min_size=5, max_size=5)
COPIES = COUNTS | some(easy=COUNTS, normal=COUNTS, hard=COUNTS)
STORES = st.lists(st.integers(1, 6), min_size=1, max_size=6, unique=True)
HEAL, DASH, STEAL = {"effect": "heal", "amount": 2}, {"effect": "dash", "amount": 0}, {"effect": "steal"}
DEEDS = [
    {},
    {"amount": 1},
    HEAL,
    {"effects": [HEAL]},
    {"effects": [HEAL, DASH]},
    DASH | {"effects": [HEAL]},
    HEAL | {"effects": []},
]
TRICKS = st.lists(some(stores=STORES | st.just("die")).map(lambda it: it | {"effect": "hunt"}), min_size=1, max_size=4)


def changes(id_, *more, **fields):
    card = some(name=NAMES, flavour=TEXTS, art=st.sampled_from(["", "imp"]), **fields)
    return st.tuples(card, *more).map(lambda parts: {"id": id_} | {key: it[key] for it in parts for key in it})


def cards(*entries):
    return st.tuples(*entries).map(list)


EXPANSIONS = st.fixed_dictionaries(
    {"format": st.just(2), "name": NAMES, "extends": st.just("standard")},
    optional={
        "house_rules": st.fixed_dictionaries({"hp": st.integers(1, 9)}),
        "story": st.fixed_dictionaries({"gentle": st.booleans(), "portal": st.fixed_dictionaries({"text": TEXTS})}),
        "remove": st.just({"items": ["slippers", "key"], "krampus": ["hooves"]}),
        "stores": cards(st.fixed_dictionaries({"number": st.integers(1, 6), "gift": NAMES})),
        "shoppers": cards(changes("kid", items=st.lists(st.just("cocoa"), max_size=3), hp=st.integers(1, 9))),
        "lists": cards(changes("family", gifts=cards(st.fixed_dictionaries({"store": st.just(2), "wronged": NAMES})))),
        "monsters": cards(
            changes("imp", ranged=st.booleans(), virtue=st.just(0), effects=st.sampled_from([[], [STEAL]]))
        ),
        "encounters": cards(changes("just-browsing", door=st.integers(-5, 5), copies=COPIES)),
        "items": cards(
            changes("cocoa", st.sampled_from(DEEDS), copies=COPIES, lasting=st.just(False)),
            changes("fruitcake", st.sampled_from(DEEDS)),
        ),
        "krampus": cards(
            changes(
                "bell",
                copies=COPIES,
                effects=TRICKS,
                spawn=st.fixed_dictionaries({"monster": st.just("imp"), "stores": STORES}),
            )
        ),
    },
)


@settings(
    max_examples=scaled(6, 300), deadline=None, derandomize=True, database=None, suppress_health_check=list(HealthCheck)
)
@given(EXPANSIONS, st.permutations(FORMS))
def test_any_expansion_stays_short_and_keeps_what_it_set_to_nothing(tables, forms):
    goes_round(pack_text(tables).encode(), scaled([form for form in forms if form != "xlsx"][:2], forms))


def test_text_that_looks_like_something_else_stays_text():
    ids = ["007", "1e3", "dec-6", "true", *(f"c{at}" for at in range(len(AWKWARD)))]
    items = [{"id": id_, "name": text, "flavour": text, **HEAL} for id_, text in zip(ids, AWKWARD, strict=False)]
    written = read_pack(pack_text({"format": 2, "name": "=A1", "extends": "standard", "items": items}).encode())
    assert [card["name"] for card in written.tables["items"]] == AWKWARD
    book = converted(written, "xlsx")
    assert read_pack(book).tables == read_pack(converted(written, "csv")).tables == written.tables
    assert {cell.data_type for cell in openpyxl.load_workbook(BytesIO(book))["items"]["B"]} == {"s"}
    lines = writing.output_of(written, "csv", Path()).files[Path("items.csv")].decode("utf-8-sig").splitlines()
    assert [row[:2] for row in csv.reader(lines[1:5])] == [
        ["'007", "'=1+1"],
        ["'1e3", "'+49"],
        ["'dec-6", "'-x"],
        ["'true", "'@a"],
    ]


def test_the_workbook_has_plain_columns_lists_and_a_frozen_heading():
    book = openpyxl.load_workbook(BytesIO(converted(read_pack(SAMPLES / "pack-2.toml"), "xlsx")))
    sheet = book["krampus"]
    card = {top.value: cell.value for top, cell in zip(sheet[1], sheet[2], strict=True)}
    assert (card["effect 1"], card["monster 1"], card["stores 4"], card["copies"]) == ("spawn", "bull", "1 and 2", 6)
    assert sheet.freeze_panes == "C2" and sheet["A1"].font.bold
    cell = sheet.cell(9, list(card).index("effect 1") + 1).coordinate
    (rule,) = (it for it in sheet.data_validations.dataValidation if cell in it.sqref)
    assert "lash" in [row[0].value for row in book["choices"][rule.formula1.partition("!")[2]]]


@pytest.fixture
def dog(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "My Dog.jpg").write_bytes(photo("brown"))
    (tmp_path / "in" / "dog.toml").write_text(DOG + '[[stores]]\nnumber = 2\ngift_art = "my dog.JPG"\n')
    return tmp_path / "in" / "dog.toml"


def test_convert_takes_pictures_round_and_says_when_comments_stay_behind(dog, tmp_path, monkeypatch):
    first, source, told = open_pack(dog), dog, []
    assert first.pictures == {first.data["monsters"][0]["art"]: photo("brown")}
    for name in ("a.zip", "b.toml", "c.xlsx", "d", "e.toml"):
        code, _, err = krampus("pack", "convert", source, source := tmp_path / name)
        assert code == 0 and open_pack(source) == first
        told.append("does not keep the comments" in err)
    assert told == [False, False, True, False, False] and "# ours" in (tmp_path / "b.toml").read_text()
    monkeypatch.setattr("krampus.lab.tryout.try_out", lambda _: [])  # its hundred games are not what is tested
    assert as_json("pack", "check", tmp_path / "c.xlsx")["extends"] == "standard-2"
    assert library.load("mall", pack=tmp_path / "d")._rules.pack_data() == first.data
    assert open_pack(pack_archive(first.data, first.pictures)) == first
    assert parse_pack(pack_text(first.data)) == read_pack(dog).pack


def test_convert_destroys_nothing_and_leaves_no_half(dog, tmp_path, monkeypatch):
    (tmp_path / "old.xlsx").write_text("a week of work")
    assert "already there" in refusal("pack", "convert", dog, tmp_path / "old.xlsx")
    assert "already there" in refusal("pack", "convert", dog, dog.parent)
    assert "end its name in" in refusal("pack", "convert", dog, tmp_path / "new.csv")
    write = writing.write_whole

    def until_full(path, data):
        if path.name in ("pack.csv", "new.toml"):
            raise OptionError("the disk is full")
        write(path, data)

    monkeypatch.setattr(writing, "write_whole", until_full)
    for name in ("new", "new.toml"):
        assert "the disk is full" in refusal("pack", "convert", dog, tmp_path / name)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in", "old.xlsx"]
    assert (tmp_path / "old.xlsx").read_text() == "a week of work"


def test_a_new_pack_has_the_form_that_its_name_asks_for(tmp_path):
    for name in ("mine.zip", "folder/", "plain"):
        assert krampus("pack", "new", f"{tmp_path}/{name}", "--from", "little-ones")[0] == 0
        assert read_pack(tmp_path / name).pack.name == "Little Ones"
    assert (tmp_path / "plain").is_file() and (tmp_path / "folder" / "items.csv").is_file()


def test_a_new_expansion_has_no_cards_of_its_own_and_an_example_that_works(tmp_path):
    for name in ("mine.xlsx", "mine.toml"):
        assert krampus("pack", "new", tmp_path / name, "--from", "rauhnaechte", "--expansion")[0] == 0
        assert read_pack(tmp_path / name).tables == {"format": 2, "name": "My Expansion", "extends": "rauhnaechte"}
    top, _, example = (tmp_path / "mine.toml").read_text().partition("#\n")
    assert parse_pack(top + example.replace("# ", "")).items[-1].name == "Dog Biscuit"


@pytest.mark.parametrize("name", ["in/tuned.toml", "tuned.toml", *scaled([], ["tuned.xlsx", "tuned/"])])
def test_a_tuned_pack_keeps_its_pictures_in_any_form(dog, tmp_path, name):
    saver, cell = Saver(read_pack(dog), dog, f"{tmp_path}/{name}"), Cell("hard", 3)
    decks = Decks(
        *(tuple(copies + (at == 0) for at, copies in enumerate(deck)) for deck in decks_of(saver.original, cell))
    )
    assert saver.save(with_decks(saver.original, {cell: decks})) is None
    tuned = read_pack(tmp_path / name)
    assert decks_of(tuned.pack, cell) == decks and tuned.tables["extends"] == "standard"
    assert tuned.pictures == {tuned.pack.monsters[0].art: photo("brown")}


def test_tuning_a_folder_in_place_keeps_the_files_that_change(tmp_path):
    krampus("pack", "convert", SAMPLES / "pack.toml", folder := tmp_path / "mine")
    before = (folder / "krampus.csv").read_bytes()
    saver, cell = Saver(read_pack(folder), folder, str(folder)), Cell("hard", 3)
    decks = decks_of(saver.original, cell)
    decks = decks._replace(krampus=tuple(copies + 1 for copies in decks.krampus))
    kept = saver.save(with_decks(saver.original, {cell: decks}))
    assert {path.name: path.read_bytes() for path in kept.iterdir()} == {"krampus.csv": before}
    assert decks_of(read_pack(folder).pack, cell) == decks


def test_a_missing_picture_is_a_warning_and_is_still_named_after_converting(dog):
    dog.write_text(f'{HEAD}[[monsters]]\nid = "satyr"\nart = "cat.png"\n')
    written = read_pack(dog)
    assert written.pack.monsters[0].art == "satyr"
    assert written.warnings == [
        "there is no picture 'cat.png' with the pack, so its card gets its usual drawing (line 6)"
    ]
    assert read_pack(converted(written, "csv")).tables["monsters"][0]["art"] == "cat.png"
    assert "no picture 'cat.png'" in krampus("simulate", "mall", "--pack", dog, "--games", 1, "--workers", 1)[2]


def test_a_picture_is_never_taken_from_outside_the_packs_folder(dog, tmp_path, monkeypatch):
    (outside := tmp_path / "cat.jpg").write_bytes(photo("grey"))
    (dog.parent / "link.jpg").symlink_to(outside)
    for art in ("../cat.jpg", outside.as_posix(), "link.jpg"):
        dog.write_text(DOG.replace("My Dog.jpg", art))
        assert open_pack(dog).pictures == {}
    monkeypatch.chdir(dog.parent)
    assert open_pack(DOG.encode()).pictures == {} and parse_pack(DOG).monsters[0].art == "satyr"


def test_pictures_are_named_after_what_the_cleaner_makes_of_them(dog):
    opened = open_pack(converted(read_pack(dog), "zip"), clean=lambda _: photo("red"))
    assert opened.pictures == {picture_name(photo("red")): photo("red")}
    assert opened.data["stores"][1]["gift_art"] == picture_name(photo("red"))
