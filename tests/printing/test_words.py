"""A pack's text stays text, fits its card, or is warned of."""

from itertools import groupby

import numpy
import pytest

from krampus.printing.printout import make_printout
from tests.printing.pages import MM, boxes, document, letters_in, pages, sample, squeezed, texts, words_in
from tests.scale import only_if_full, scaled

MARKUP = """#panic("x") $a$ *b* _c_ \\ <b> // -- --- ... 'q' @r `s` ~"""
MARKDOWN = "a|b **c** [d](e) ![f](g) &amp; {pack} \\1 \\g<0>"
LONG = ("Who has been shaking all the presents, and why is this one ticking? " * 3)[:200]


def test_markup_is_printed_as_it_is_written_everywhere():
    odd = {"name": MARKUP, "flavour": MARKDOWN}
    pack = sample(name=MARKDOWN, items={0: odd}, stores={0: odd}, monsters={0: {"name": MARKDOWN, "kind": MARKUP}})
    found = list(map(squeezed, texts(make_printout("mall", pack, only=["guide", "rulebook", MARKUP]))))
    markup, markdown = squeezed(MARKUP), squeezed(MARKDOWN)
    assert markdown in found[0] and markup in found[2]  # the cover and the recipe
    assert f"One{markdown}wanders" in "".join(found) and markdown + markup in "".join(found)  # the rulebook
    assert sum(markup + markdown in page for page in found) == 2  # the store, and its picture in the guide
    assert found[-2].count(f"{markup}Oncearound:whenyouattack,add1totheroll.{markdown}") == 2


def assert_tidy(page, card):
    """Legible, clear of the cut, and with no letter on another."""
    left, top, right, bottom = card
    letters = [char for char in letters_in(page, (left - 9, top, right + 9, bottom + 3)) if squeezed(char["text"])]
    for char in letters:
        assert char["size"] > 5.99
        assert left + 3 < char["x0"] / MM and char["x1"] / MM < right - 3 and char["bottom"] / MM < bottom - 1
    x0, top, x1, bottom = numpy.array([[char[edge] for char in letters] for edge in ("x0", "top", "x1", "bottom")])
    across = numpy.minimum.outer(x1, x1) - numpy.maximum.outer(x0, x0)
    down = numpy.minimum.outer(bottom, bottom) - numpy.maximum.outer(top, top)
    overlapping = numpy.argwhere(numpy.triu((across >= 1.5) & (down >= 1.5), 1))
    assert [(letters[one]["text"], letters[other]["text"]) for one, other in overlapping] == []


@pytest.mark.parametrize(
    ("section", "card", "words"),
    [
        ("items", "stopwatch", {"name": "W" * 60, "flavour": LONG}),
        ("items", "stopwatch", {"name": LONG[:59], "flavour": "W" * 200}),
        ("items", "stopwatch", {"name": "Donaudampfschifffahrtskapitän", "flavour": "one\n\n\ttwo" * 20}),
        ("lists", "c", {"name": "W" * 60, "flavour": LONG}),
        ("shoppers", "carla", {"name": LONG[:59], "flavour": LONG}),
    ][:: scaled(4, 1)],
)
def test_long_text_is_shrunk_to_fit_and_none_is_lost(section, card, words):
    printout = make_printout("mall", sample(**{section: {2: words}}, house_rules={"hp": 9}), only=[card])
    page = pages(printout)[-2 if section == "shoppers" else 0]
    (box,) = boxes(page, 63, 88)
    # A shopper brings a standee, which has no room for such a name.
    assert [warning.split(":")[0] for warning in printout.warnings] == ["shoppers 'carla'"] * (section == "shoppers")
    assert all(squeezed(text) in words_in(page, box) for text in words.values())
    assert_tidy(page, box)


def test_text_that_cannot_fit_is_visibly_cut_short_and_its_card_named():
    wishes = [{"store": store, "wronged": LONG} for store in range(1, 7)]
    printout = make_printout("mall", sample(lists={1: {"gifts": wishes, "flavour": LONG}}), only=["b"])
    page = pages(printout)[0]
    (box,) = boxes(page, 63, 88)
    assert printout.warnings == ["lists 'b': some of its text does not fit, even in small type, and is cut short"]
    assert words_in(page, box).count("…") == 7
    assert_tidy(page, box)


def test_a_name_too_long_for_a_standee_or_a_token_is_warned_of_once():
    pack = sample(shoppers={0: {"name": LONG[:59]}}, monsters={0: {"name": LONG[:59]}})
    warnings = make_printout("mall", pack, only=["pieces", "encounters"]).warnings
    assert [warning.split(":")[0] for warning in warnings] == ["shoppers 'anna'", "monsters 'satyr'"]


def test_a_missing_glyph_is_named_with_its_card_and_others_are_not():
    items = {
        0: {"name": "Ladle 雪"},
        1: {"flavour": "🎁"},
        2: {"name": "Żółć Ёлка Ωμέγα", "flavour": "ßœ “a” — ½ € → ♥"},
    }
    first, second = make_printout("mall", sample(items=items), only=["items"]).warnings
    assert first.startswith("items 'ladle': the font has no '雪' (U+96EA")
    assert second.startswith("items 'snowball': the font has no '🎁' (U+1F381 wrapped present)")


def test_missing_glyphs_are_found_beyond_the_cards_and_only_in_what_is_printed():
    pack = sample(name="雪", stores={0: {"gift": "一二三四五六七"}}, items={0: {"flavour": "🎁"}})
    store, name = make_printout("mall", pack, only=["guide", "rulebook"]).warnings[::-1]
    assert store.startswith("stores 'Bakery'") and "or 2 more" in store
    assert name.startswith("the pack's name")
    assert make_printout("mall", pack, only=["rulebook"]).warnings[0].startswith("the rulebook: the font has no '雪'")


@only_if_full
def test_tall_tables_run_on_to_the_next_column_and_stay_on_the_page():
    figures = {"name": "W" * 60, "kind": "W" * 60, "attack": 3, "defense": 3, "virtue": 1}
    monsters = [{"id": name, **figures} for name in ("satyr", "imp", *"abcdef")]
    copies = {"easy": 2, "normal": 1, "hard": 3}  # by no rule, so that they need a table
    cards = [{"id": f"k{n}", "name": "M" * 60, "hours": 1, "copies": copies} for n in range(20)]
    printout = make_printout("mall", sample(monsters=monsters, krampus=cards), only=["guide", "rulebook"])
    for page in document(printout):
        words = page.get_textpage()
        assert min(words.get_rect(n)[1] for n in range(words.count_rects())) > 6.35 * MM
    assert squeezed("".join(texts(printout))).count("M" * 60) == 3 * 20


def card_letters(**words):
    """The letters on one item's card, by their lines from the top."""
    printout = make_printout("mall", sample(items={2: words}), only=[words["name"]])
    assert printout.warnings == []
    page = pages(printout)[0]
    letters = [char for char in letters_in(page, boxes(page, 63, 88)[0]) if squeezed(char["text"])]
    lines = groupby(sorted(letters, key=lambda char: (round(char["top"]), char["x0"])), lambda char: round(char["top"]))
    return ["".join(char["text"] for char in line) for _, line in lines]


def test_flavour_keeps_its_line_breaks():
    lines = card_letters(name="Verse\nand worse", flavour="Snow,\n  snow,\n\ngo.")
    assert "Verseandworse" in lines and "|Snow,|snow,|go.|" in f"{'|'.join(lines)}|"


def test_text_that_runs_from_right_to_left_ends_on_the_left():
    lines = card_letters(name="שלג!", flavour="מה זה?\nWhat?")
    assert {"שלג!"[::-1], "מהזה?"[::-1], "What?"} <= set(lines)
