"""The message catalogues, and the drawings that cards and pages name.

These checks read the source. Where a key or its arguments are computed they see only a pattern, such as "why.*", so
tests/test_presenters.py also says every phrase that play reaches, and a missing key fails any browser test.
"""

import re
from collections import defaultdict
from dataclasses import fields
from functools import cache
from itertools import product
from pathlib import Path
from typing import get_args
from xml.etree import ElementTree

import pytest

from krampus import art, text
from krampus.catalog import GAMES, make_game
from krampus.mall.cards import DIFFICULTIES, SLOTS, Figure, HouseRules, Item, Part, Roll
from krampus.mall.effects import ABILITIES, ITEM_EFFECTS, TRICKS
from krampus.mall.pack import pack_to_data, shipped_packs, standard_pack
from krampus.sleigh.dice import SYMBOLS
from krampus.sleigh.rules import VARIANTS
from tests.message_keys import ANY, scan_javascript, scan_python, scan_typst

SOURCE = Path(text.__file__).parents[1]
SCANNERS = {".py": scan_python, ".js": scan_javascript, ".typ": scan_typst}
ENGLISH = dict(text.catalogue("en"))
PLURAL = re.compile(r"\.(zero|one|two|few|many|other)$")
FILE_NAME = re.compile(r"\.(py|js|json|npz|npy|svg|toml|csv)$")

GERMAN = {
    "language": "Deutsch",
    "ui.round": "Runde {round}",
    "ui.score": "{who} hat {count} Geschenke",
    "ui.score.one": "{who} hat ein Geschenk",
    "pack:Dark Satyr": "Dunkler Satyr",
}


def placeholders(message):
    return set(re.findall(r"\{(\w+)(?::\w+)?\}", message))


def stem_of(key, messages):
    """The key that this is a plural form of, or else itself."""
    stem = PLURAL.sub("", key)
    return stem if stem in messages else key


def arguments(messages):
    """What each key needs, with its plural forms folded in. `count` chooses among those."""
    needed = defaultdict(set)
    for key, message in messages.items():
        stem = stem_of(key, messages)
        needed[stem] |= placeholders(message) | ({"count"} if stem != key else set())
    return dict(needed)


@cache
def shipped_source():
    files = [path for path in sorted(SOURCE.rglob("*")) if path.suffix in SCANNERS]
    return {str(path.relative_to(SOURCE)): SCANNERS[path.suffix](path.read_text(encoding="utf-8")) for path in files}


def words_of_effects():
    """Each effect's words, in every form that its fields can give them."""
    box = make_game("mall", {}).box
    choices = {"roll": get_args(Roll), "figure": get_args(Figure), "kind": ("", "Imp"), "reach": (1, len(SLOTS) - 1)}

    def forms(family):
        for name, effect in family.items():
            varied = {field: values for field, values in choices.items() if field in effect.fields}
            if "reach" in varied and not effect.fields["reach"].needed:
                varied["reach"] += (0,)
            for values in product(*varied.values()):
                yield effect, {"effect": name, **dict(zip(varied, values, strict=True))}

    for (effect, form), lasting in product(forms(ITEM_EFFECTS), (False, True)):
        yield effect.words(Item(id="it", name="It", lasting=lasting, **form))
    yield from (ability.words(Part(**form)) for ability, form in forms(ABILITIES))
    for trick, form in forms(TRICKS):
        yield trick.words(box, Part(**form))
        if trick.on_monsters:
            yield trick.short_words(box, Part(**form))


def keys_from_data():
    """The keys that are made from the games' own lists, where no scan can follow."""
    keys = {"language", "grammar.one", "grammar.and", "grammar.comma"}
    for name, game in GAMES.items():
        keys |= {f"{family}.{name}" for family in ("title", "ui.blurb", "ui.facts", "ui.goal")}
        keys |= {f"lesson.{name}.welcome", *game.lesson().notes.values()}
    for family, names in (("difficulty", DIFFICULTIES), ("variant", VARIANTS), ("ui.cards", shipped_packs())):
        keys |= {f"{family}.{name}{note}" for name in names for note in ("", ".note")}
    keys |= {f"ui.goal.{name}" for name in VARIANTS}
    keys |= {f"house.{rule.name}" for rule in fields(HouseRules)}
    keys |= {words["key"] for words in words_of_effects()}
    for name in shipped_packs().keys() - {"standard"}:
        keys |= {f"ui.cards.{name}.link", f"ui.print.{name}"}
    return keys | {f"{family}.{face}" for family in ("die", "ui.face", "ui.about", "luck") for face in SYMBOLS.values()}


def words(scan):
    strings = [string for string in scan.strings if " " not in string]
    return scan.names | {word for string in strings for word in string.split(".")}


def keys_that_fit(pattern, keys, vocabulary):
    """The keys that a pattern gives when its gaps are filled with words of the vocabulary."""
    expression = re.compile(re.escape(pattern).replace(re.escape(ANY), "(.*)"))
    matches = filter(None, map(expression.fullmatch, keys))
    return {
        match[0]
        for match in matches
        if all(word in vocabulary or word.isdigit() for word in re.findall(r"[^.]+", ".".join(match.groups())))
    }


def faults(scans, messages, also_used=()):
    """Each key that is missing, is not given an argument that it needs, or is never used."""
    needed = arguments(messages)
    families = {key.split(".")[0] for key in needed if "." in key}
    everywhere = set().union(*(words(scan) for file, scan in scans.items() if file.endswith(".py")))
    everywhere |= shipped_packs().keys()
    found = {f"missing: {key}" for key in also_used if key not in messages}
    used, computed = set(), defaultdict(list)

    def check(key, choices):
        if key not in messages:
            found.add(f"missing: {key}")
        elif not any(ANY in args or needed[key] <= args for args in choices):
            found.add(f"lacks an argument: {key}")
        used.add(key)

    for scan in scans.values():
        called = {call.key for call in scan.calls}
        # Strings that look like keys, but for file names and those that fill the gap of a pattern.
        passed_around = {
            string
            for string in scan.strings - called
            if re.fullmatch(r"\w+(\.[\w*-]+)+", string) and string.split(".")[0] in families
            if not FILE_NAME.search(string)
            if not any(pattern.replace(ANY, string) in messages for pattern in called - {ANY} if ANY in pattern)
        }
        # A key that is passed around gets its arguments from a call in its file whose key is a variable.
        open_calls = [frozenset(), *(call.args for call in scan.calls if call.key.startswith(ANY))]
        uses = [(key, [args]) for key, args in scan.calls if not key.startswith(ANY)]
        for key, choices in [*uses, *((key, open_calls) for key in passed_around)]:
            if ANY not in key:
                check(key, choices)
                continue
            # "ui.*" would fit most of the page's keys, so its gap takes only the strings of its own file.
            fitting = keys_that_fit(key, needed, scan.strings if key == "ui.*" else words(scan) | everywhere)
            if not fitting:
                found.add(f"missing: {key}")
            for each in fitting:
                computed[each].append((key.index(ANY), choices))
    for key in computed.keys() - used:
        # The pattern that spells out most of a key is the one that makes it.
        longest = max(length for length, _ in computed[key])
        check(key, [args for length, choices in computed[key] if length == longest for args in choices])
    used |= set(also_used)
    return sorted(found | {f"unused: {key}" for key in needed.keys() - used})


def test_every_key_in_use_exists_and_gets_its_arguments_and_no_other_key_exists():
    assert faults(shipped_source(), ENGLISH, keys_from_data()) == []


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"ui.close": None}, "missing: ui.close"),
        ({"why.sold_out": None}, "missing: why.sold_out"),
        ({"speed.fast": None}, "missing: speed.fast"),
        ({"lesson.mall.buy": None}, "missing: lesson.mall.buy"),
        ({"ui.round": "Round {number}"}, "lacks an argument: ui.round"),
        ({"ui.round.one": "The first round"}, "lacks an argument: ui.round"),
        ({"mall.prompt.buy": "{who} pays {price}"}, "lacks an argument: mall.prompt.buy"),
        ({"refused.stale": "Not {revision}"}, "lacks an argument: refused.stale"),
        ({"ui.shopper": "Shopper"}, "unused: ui.shopper"),
        ({"mall.snow_fell": "Snow fell."}, "unused: mall.snow_fell"),
        ({"why.too_cold": "It is too cold."}, "unused: why.too_cold"),
    ],
)
def test_a_slip_in_the_english_is_caught(change, fault):
    messages = {key: message for key, message in (ENGLISH | change).items() if message}
    assert fault in faults(shipped_source(), messages, keys_from_data())


@pytest.mark.parametrize(
    ("suffix", "right", "key_slip", "argument_slip"),
    [
        (".py", 'phrase("ui.hello", who=1)', "ui.hello", "who"),
        (".py", 'key = "ui.hello"\nphrase(key, who=1)', "hello", "who"),
        (".py", 'phrase(f"ui.{x}", who=1); x = "hello"', "hello", "who"),
        (".typ", 'bold(say("ui.hello", who: names.at(0)), size: 9)', "ui.hello", "who"),
        (".js", 't("ui.hello", { who })', "ui.hello", "who"),
        (".js", 'const some = { who: 1 }; t(a ? "ui.hello" : "ui.hello", { ...some })', "hello", "who"),
        (".js", '["hello"].map((x) => t(`ui.${x}`, { who }))', "hello", "who"),
        (".js", 'say({ key: "ui.hello", args: { who } })', "hello", "who"),
    ],
)
def test_a_slip_in_the_code_is_caught(suffix, right, key_slip, argument_slip):
    def kinds(code):
        found = faults({f"file{suffix}": SCANNERS[suffix](code)}, {"ui.hello": "Hello, {who}"})
        return [fault.split(":")[0] for fault in found]

    assert kinds(right) == []
    assert kinds(right.replace(key_slip, "wrong")) == ["missing", "unused"]
    assert kinds(right.replace(argument_slip, "wrong")) == ["lacks an argument"]


def test_lesson_notes_and_rows_of_luck_ask_for_no_arguments():
    """They travel as bare keys."""
    assert [key for key in ENGLISH if key.startswith(("lesson.", "luck.")) and placeholders(ENGLISH[key])] == []


def mistranslated(messages):
    """The keys that English lacks, or whose arguments differ. A plural form may spell its count out in words."""
    needed = arguments(ENGLISH)

    def is_right(key, asked):
        key = key.partition(":")[0]  # a form of a message
        stem = stem_of(key, ENGLISH)
        if stem not in needed:
            return False
        required = placeholders(ENGLISH.get(key, ENGLISH[stem])) - ({"count"} if stem != key else set())
        return required <= asked <= needed[stem]

    others = ("pack:", "own:", *(f"grammar.{form}" for form in text.PLURALS))
    return [key for key in messages if not key.startswith(others) and not is_right(key, placeholders(messages[key]))]


def test_every_translation_has_the_arguments_of_the_english():
    translations = {language: text.catalogue(language) for language in text.languages() if language != "en"}
    translations["a sample"] = GERMAN
    assert {language: wrong for language, messages in translations.items() if (wrong := mistranslated(messages))} == {}


@pytest.mark.parametrize(
    ("key", "message"),
    [
        ("ui.round", "Runde"),
        ("ui.round", "Runde {runde}"),
        ("ui.round", "Runde {round} von {rounds}"),
        ("ui.score", "{who} hat Geschenke"),
        ("ui.score.few", "{count} Geschenke"),
        ("ui.runde", "Runde {round}"),
    ],
)
def test_a_translation_with_a_missing_or_wrong_argument_or_key_is_caught(key, message):
    assert mistranslated(GERMAN | {key: message}) == [key]


def test_every_drawing_that_the_standard_pack_or_the_page_names_exists():
    named = set(re.findall(r"'(?:gift_)?art': '(.*?)'", str(pack_to_data(standard_pack()))))
    for script in SOURCE.rglob("*.js"):
        named |= set(re.findall(r'\b(?:art|picture|heading|token)\("([\w-]+)"', script.read_text(encoding="utf-8")))
    assert len(named) > 60
    assert named - art.drawings().keys() == set()


def test_drawings_are_plain_shapes_that_the_pages_policy_allows():
    shapes = {"svg", "g", "path", "circle", "ellipse", "rect", "line", "polygon", "polyline"}
    for name, path in art.drawings().items():
        for element in ElementTree.parse(path).iter():
            assert element.tag.split("}")[1] in shapes, name
            assert not {"style", "id", "class", "href"} & element.attrib.keys(), name
