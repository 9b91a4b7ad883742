"""Sizes and places on the paper, as a ruler would find them."""

import re
from itertools import pairwise, product

import numpy
import pypdfium2.raw
import pytest

from krampus.printing.printout import make_printout
from krampus.printing.sheets import PAPERS
from tests.printing.pages import MM, boxes, document, letters_in, pages, sample, squeezed, texts, whole, words_in
from tests.scale import FULL, scaled


@pytest.mark.parametrize(("paper", "bleed"), scaled([("letter", True)], [*product(PAPERS, (False, True))]))
def test_each_back_is_behind_its_front_on_a_part_filled_sheet(paper, bleed):
    pack = sample()
    printout = make_printout("mall", pack, paper=paper, bleed=bleed, only=["stopwatch", "swarm"])
    fronts, backs = pages(printout)
    width = fronts.width / MM
    assert (width, fronts.height / MM) == pytest.approx({"a4": (210, 297), "letter": (215.9, 279.4)}[paper], abs=0.01)
    size = (88, 63) if bleed else (63, 88)
    cards = boxes(fronts, *size)
    assert len(cards) == len(boxes(backs, *size)) == 5
    for (left, top, right, bottom), deck in zip(cards, ["ITEM"] + ["KRAMPUS"] * 4, strict=True):
        behind = (round(width - right, 2), top, round(width - left, 2), bottom)
        assert behind in boxes(backs, *size)
        assert words_in(fronts, (left, top, right, bottom)).startswith(deck) and words_in(backs, behind) == deck
        # Seen through the paper, both sides have their tops at the same end.
        (*_, front), (*_, back) = letters_in(fronts, (left, top, right, bottom)), letters_in(backs, behind)
        assert numpy.sign(front["matrix"][:2]).tolist() == (numpy.sign(back["matrix"][:2]) * (1, -1)).tolist()
    if bleed:
        assert boxes(fronts, 94, 69) == [pytest.approx((a - 3, b - 3, c + 3, d + 3), abs=0.02) for a, b, c, d in cards]


def test_a_mark_outside_the_cards_points_along_every_cut():
    fronts, _ = pages(make_printout("mall", sample(), only=["swarm", "items"]))
    cards = boxes(fronts, 63, 88)
    above = [line for line in fronts.lines if line["bottom"] / MM < cards[0][1] - 0.1]
    beside = [line for line in fronts.lines if line["x1"] / MM < cards[0][0] - 0.1]
    assert {round(line["x0"] / MM, 2) for line in above} == {card[side] for card in cards for side in (0, 2)}
    assert {round(line["top"] / MM, 2) for line in beside} == {card[side] for card in cards for side in (1, 3)}


@pytest.mark.parametrize("before", [["Bakery"], ["Bakery", "Café"], *scaled([], [["rulebook"], ["guide"]])])
def test_fronts_are_on_odd_pages_whatever_comes_before(before):
    found = texts(make_printout("mall", sample(), only=[*before, "ladle"]))
    assert len(found) % 2 == 0 and "flip on the long edge" in found[-2] and "Backs" in found[-1]


@pytest.mark.parametrize("paper", scaled(["letter"], PAPERS))
def test_a_store_has_room_for_five_cards_and_is_inside_a_printers_margins(paper):
    page, _ = pages(make_printout("mall", sample(), paper=paper, low_ink=True, only=["Bakery"]))
    ((left, top, right, bottom),) = boxes(page, 264, 194)
    assert min(left, top, page.width / MM - right, page.height / MM - bottom) > 6.35
    slots = boxes(page, 63.8, 88.8)
    assert len(slots) == 4 and len(boxes(page, 88.8, 63.8)) == 1
    assert all(one[2] < other[0] for one, other in pairwise(slots))


def test_the_ruler_is_true():
    cover = pages(whole("sleigh"))[0]
    ticks = sorted(line["x0"] / MM for line in cover.lines if abs(line["height"] / MM - 3.5) < 0.01)
    marks = {round(tick - ticks[0], 1) for tick in ticks}
    assert marks == {*range(0, 101, 10), 25.4, 50.8, 76.2, 101.6}


ALL_FORMS = list(product(("mall", "sleigh"), PAPERS, (False, True)))


@pytest.mark.parametrize(
    ("game", "paper", "low_ink"), scaled([("mall", "a4", False), ("sleigh", "letter", True)], ALL_FORMS)
)
def test_a_whole_game_is_vector_art_with_its_words_where_a_printer_reaches(game, paper, low_ink):
    printout = whole(game, paper, low_ink)
    pdf = document(printout)
    assert printout.warnings == [] and printout.pages == len(pdf)
    for page in pdf:
        assert not list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
        words, (width, height) = page.get_textpage(), page.get_size()
        for left, bottom, right, top in map(words.get_rect, range(words.count_rects())):
            assert min(left, bottom, width - right, height - top) > 6.35 * MM


def test_the_first_page_and_the_bookmarks_lead_to_each_part():
    printout = whole("mall")
    pdf, found = document(printout), texts(printout)
    assert pdf.get_metadata_dict()["Title"] == "Krampus Is Coming to Town: print and play"
    marks = {mark.get_title(): mark.get_dest().get_index() for mark in pdf.get_toc() if mark.level == 0}
    assert "SHOPPINGLIST" in squeezed(found[marks["Shopping lists"]])
    for part, word in {"Encounters": "ENCOUNTER", "Items": "ITEM", "Krampus\u2019s cards": "KRAMPUS"}.items():
        holding = [n for n, text in enumerate(found) if word in squeezed(text) and n >= marks["Encounters"]]
        first, last = map(int, re.search(rf"{part} (\d+)\u2013(\d+)", found[0]).groups())
        assert (first, last) == (holding[0] + 1, holding[-1] + 1) and marks[part] == holding[0]
    assert "Tinker's Toys" in found[marks["Board"]] and f"page {marks['Board'] + 1}" in found[1]


def test_low_ink_takes_under_a_fifth_of_the_ink():
    def ink(printout):
        # A coarser picture would fatten every hairline to a pixel.
        return sum((255 - page.render(scale=1.5).to_numpy()).sum() for page in document(printout))

    if FULL:
        assert ink(whole("sleigh", "letter", True)) < ink(whole("sleigh")) / 5
    only = ["key", *scaled([], ["lobby", "doorbusters"])]
    low, full = (make_printout("mall", low_ink=low, only=only) for low in (True, False))
    assert ink(low) < ink(full) / 5


def test_the_same_request_gives_the_same_bytes_with_no_font_of_the_machines():
    assert make_printout("sleigh").pdf == whole("sleigh").pdf
    page, _ = pages(make_printout("mall", sample(stores={0: {"name": "Ёлка Ωμέγα שלום"}}), only=["Ёлка Ωμέγα שלום"]))
    assert all("Libertinus" in char["fontname"] for char in page.chars)
