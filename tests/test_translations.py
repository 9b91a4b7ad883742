"""Each shipped translation is whole, and its sentences agree. tests/browser/test_german.py compares the page's."""

import json
import re
import shutil
from collections import defaultdict
from functools import cache

import pytest

from krampus import art, text
from krampus.catalog import make_game, presenter_of
from krampus.mall.pack import load_pack, pack_to_data
from krampus.mall.pack.editions import editions
from krampus.printing.wording import _NOTES
from krampus.text import catalogue, phrase, say, who

ENGLISH = dict(catalogue("en"))
TRANSLATIONS = sorted(text.languages().keys() - {"en"})
TEXT_FIELDS = {"name", "flavour", "gift", "kind", "wronged", "power", "title", "text"}
# Where the text of an argument comes from, as a section and a field of a pack.
SOURCES = {
    **dict.fromkeys(("monster", "old", "prowler"), ("monsters.name",)),
    **dict.fromkeys(("item", "items"), ("items.name", "shoppers.power")),
    **dict.fromkeys(("gift", "gifts"), ("stores.gift",)),
    "kind": ("monsters.kind",),
    "list": ("lists.name",),
    "store": ("stores.name",),
    "wronged": ("gifts.wronged",),
}


@cache
def shipped_texts():
    """By section and field."""
    found = defaultdict(set)

    def gather(value, section, field):
        if isinstance(value, dict):
            for name, part in value.items():
                gather(part, field, name)
        elif isinstance(value, list | tuple):
            for part in value:
                gather(part, section, field)
        elif value and field in TEXT_FIELDS:
            found[f"{section}.{field}"].add(value)

    for path in editions().values():
        gather(pack_to_data(load_pack(path)), "", "pack")
    gather(list(presenter_of(make_game("sleigh", {})).components()["pieces"].values()), "", "pieces")
    found["drawings"] = {name.replace("-", " ") for name in art.drawings()}
    found["bots"] = {"casual", "steady", "expert", "random"}
    return found


def gaps(messages):
    """What is missing, and what nothing asks for."""
    asked = {
        (name, form.lower()) for words in messages.values() for name, form in re.findall(r"\{(\w+):(\w+)\}", words)
    }
    needed = {key for key in ENGLISH if key != "grammar.one"}
    needed |= {f"pack:{words}" for texts in shipped_texts().values() for words in texts}
    for name, form in asked:
        needed |= {f"pack:{words}:{form}" for source in SOURCES.get(name, ()) for words in shipped_texts()[source]}
    needed |= {f"own:{name}:{form}" for name, form in asked if name in SOURCES}
    stale = {key for key in messages if key.startswith(("pack:", "own:"))} - needed
    return sorted([*(f"missing: {key}" for key in needed - messages.keys()), *(f"stale: {key}" for key in stale)])


@pytest.mark.parametrize("language", TRANSLATIONS)
def test_a_translation_has_every_message_card_and_form_and_no_stale_one(language):
    assert gaps(catalogue(language)) == []


@pytest.mark.parametrize("key", ["ui.close", "pack:Toot!", "pack:Dark Satyr:dat", "pack:Inventory", "own:store:in"])
def test_a_gap_is_caught(key):
    messages = dict(catalogue("de"))
    if not (known := messages.pop(key, None)):
        messages[key] = "Inventur"
    assert gaps(messages) == [f"missing: {key}" if known else f"stale: {key}"]


@pytest.mark.parametrize("language", TRANSLATIONS)
def test_a_translation_has_every_book_with_the_same_rules_and_pictures(language):
    def marks(path):
        return re.findall(r"\b[MS]\d+\b|art/[\w-]+|^#+ |^ *(?:-|\d\.) ", path.read_text(encoding="utf-8"), re.M)

    books = [path for name, path in text.rulebooks().items() if "." not in name]
    for english in [*books, *(_NOTES / f"{game}.md" for game in ("mall", "sleigh"))]:
        translated = text.translation_of(english, language)
        assert translated != english
        assert marks(translated) == marks(english), translated


@pytest.mark.parametrize(
    ("key", "args", "sentence"),
    [
        ("do.attack", {"monster": "Dark Satyr"}, "Den Finsterbock angreifen"),
        ("do.attack", {"monster": "Grumpy Snowman"}, "Den grantigen Schneemann angreifen"),
        ("do.attack", {"monster": "Waldi"}, "„Waldi“ angreifen"),
        ("mall.defense_rolled.yes", {"monster": "Drud", "roll": 7}, "Anna weicht der Drud aus (7)."),
        ("mall.entered", {"store": "Dog-Ear Books"}, "Anna geht ins Eselsohr."),
        ("mall.entered", {"store": "{text} $&"}, "Anna geht in den Laden „{text} $&“."),
        ("mall.gift_gained", {"gift": "Ball"}, "Anna bekommt das Geschenk „Ball“!"),
        (
            "ui.wish",
            {"gift": "Cake", "wronged": "the dog, whom you blamed"},
            "Kuchen für den Hund, dem du die Schuld gegeben hast",
        ),
        ("sleigh.moved.ride", {"count": 1, "space": phrase("space.1")}, "Anna fährt einen Schritt zum Nordpol."),
        ("sleigh.moved.ride", {"count": 3, "space": phrase("space", space=7)}, "Anna fährt 3 Schritte auf Feld 7."),
        (
            "ui.holds",
            {"items": ["Saucepan Lid", "Yule Log", "Cuckoo!"]},
            "Hat dabei: Topfdeckel, Christklotz und Kuckuck!",
        ),
    ],
)
def test_german_agrees_in_gender_case_and_number(key, args, sentence):
    assert say({"key": key, "args": {"who": who(0), **args}}, ["Anna"], "de") == sentence


def test_a_language_with_other_plurals_and_gaps_needs_no_code(tmp_path, monkeypatch):
    polish = {
        "grammar.one": "1",
        "grammar.few": r"(\d*[02-9])?[2-4]",
        "print.players": "{count} graczy",
        "print.players.few": "{count} graczy (kilku)",
        "ui.rolls_left": "Rzuty: {count}",
    }
    folder = shutil.copytree(text.FOLDER, tmp_path / "text")
    (folder / "x-pl.json").write_text(json.dumps(polish))
    monkeypatch.setattr(text, "FOLDER", folder)
    said = [say(phrase("print.players", count=count), (), "x-pl") for count in (4, 5, 12, 22)]
    assert said == ["4 graczy (kilku)", "5 graczy", "12 graczy", "22 graczy (kilku)"]
    assert say(phrase("ui.rolls_left", count=1), (), "x-pl") == "Rzuty: 1"
    assert say(phrase("print.card.hp", count=1), (), "x-pl") == "1 hit point"
