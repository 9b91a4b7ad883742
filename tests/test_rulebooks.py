"""The rulebooks, as the page and the docs get them. tests/printing has those on paper."""

import json
import re
import runpy
import shutil
import string
from pathlib import Path
from xml.etree import ElementTree

import pytest

from krampus import art, text
from krampus.catalog import GAMES, make_game
from krampus.mall.pack import pack_to_data, standard_pack
from krampus.rulebooks import rulebook_html, rulebook_markdown
from tests.printing.pages import sample

ROOT = Path(__file__).parents[1]


def mall(pack):
    return make_game("mall", {"pack": pack})


def book(game, language="en"):
    return ElementTree.fromstring(f"<body>{rulebook_html(game, language)}</body>")


def words(element):
    return " ".join("".join(element.itertext()).split())


def test_the_docs_hold_the_current_rulebooks():
    pages = runpy.run_path(str(ROOT / "scripts" / "rulebooks.py"))["pages"]()
    found = {path: path.read_text(encoding="utf-8") for path in (ROOT / "docs" / "rules").iterdir()}
    assert found == pages, "run scripts/rulebooks.py"


@pytest.mark.parametrize("game", ["mall", "sleigh"])
def test_a_book_has_relative_pictures_no_inline_style_and_no_tags_left(game):
    page = book(make_game(game, {}))
    pictures = {image.get("src") for image in page.iter("img")}
    assert pictures and pictures <= {f"art/{name}.svg" for name in art.drawings()}
    assert page[0].tag == "h1" and not page.findall(".//*[@style]")
    assert not re.search(r"[{}]|House rules|the pack", words(page))


def test_a_packs_figures_and_monsters_are_written_in():
    pack = sample(
        name="Farm",
        house_rules={"hp": 1, "starting_hour": 6},
        entry_dice=[1, 1, 2, 2, 2, 2, 2, 2, 2, 5, 5],
        monsters={0: {"name": "Mouse", "kind": "Nibbler", "attack": 2, "ranged": True}, 1: {"name": "Goose"}},
    )
    page = book(mall(pack))
    assert [words(rule) for rule in page.findall("blockquote/ul/li")] == [
        "Players have 1 HP, not 3.",
        "The countdown starts at 6, not 1.",
    ]
    for passage in (
        "This book is for the pack Farm.",
        "1 hit point (HP)",
        "Set the clock to 6.",
        "You need 2+ from 6 o'clock, then 5+ from 10 o'clock.",
        "Mouse Nibbler 2 3 1",
        "One Mouse wanders",
        "A ranged monster (Mouse and Goose) goes",
    ):
        assert passage in words(page)
    assert not re.search(r"Satyr|Imp\b|Troll|3 HP", words(page))


def test_a_changed_pack_does_not_pass_for_the_standard_one():
    pack = pack_to_data(standard_pack()) | {"entry_dice": [1] * 11}
    assert "the pack Standard (altered)" in words(book(mall(pack)))


@pytest.mark.parametrize(
    "odd", [string.punctuation, "<b>a</b> &amp; ![c](d) {{hp}} |", "*a* _b_ `c` <http://d.example>", "“雪”", "# 1. \\"]
)
def test_a_packs_text_stays_text(odd):
    def named(name):
        return book(mall(sample(name=name, monsters={0: {"name": name, "kind": name}, 1: {"name": name}})))

    plain, page = named("Xyzzy"), named(odd)
    assert [element.tag for element in page.iter()] == [element.tag for element in plain.iter()]
    assert words(page) == words(plain).replace("Xyzzy", odd)


def test_a_translated_book_has_translated_cards_and_any_other_is_english(tmp_path, monkeypatch):
    folder = shutil.copytree(text.FOLDER, tmp_path / "text")
    (folder / "x-de.json").write_text(json.dumps({"pack:Dark Satyr": "Dunkler Satyr"}))
    (folder / "rules" / "mall.x-de.md").write_text("Ein {{prowler}} kommt.")
    monkeypatch.setattr(text, "FOLDER", folder)
    game, race = make_game("mall", {}), make_game("sleigh", {})
    assert words(book(game, "x-de")) == "Ein Dunkler Satyr kommt."
    assert rulebook_html(race, "x-de") == rulebook_html(race)
    assert rulebook_html(game, "fr") == rulebook_html(game, "../en") == rulebook_html(game)


@pytest.mark.parametrize("name", text.rulebooks())
def test_a_template_asks_only_for_values_that_its_game_gives(name):
    """Even in a passage that only some packs reach."""
    game = re.split("[.-]", name)[0]
    values_of = GAMES[game].rulebook_values
    values = values_of(make_game(game, {})) if values_of else {}
    fields = {field for rows in values.values() if isinstance(rows, list) for row in rows for field in row}
    asked = re.findall(r"\{\{[#^/&]?([^!].*?)\}\}", text.rulebooks()[name].read_text(encoding="utf-8"))
    assert set(asked) <= {"paper", *values, *fields}


def test_a_game_with_no_template_has_an_empty_book(monkeypatch):
    monkeypatch.setattr(text, "rulebooks", dict)
    assert rulebook_markdown(make_game("sleigh", {})) == ""
