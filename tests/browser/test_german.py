"""The page in German."""

import re

import pdfplumber
import pytest
from playwright.sync_api import expect

from krampus.text import catalogue, say, who
from tests.browser.studio import Maker
from tests.scale import only_if_full
from tests.test_translations import SOURCES, shipped_texts

NAMES = ["Anna", "bo"]
_SAY = """async ([phrases, names]) => {
    const { say } = await import(document.querySelector('script[type=module]').src.replace('main.js', 'text.js'));
    return phrases.map(phrase => say(phrase, names));
}"""


def phrases():
    """Every message of the page, with shipped cards, users' own, lists, phrases and each kind of count."""
    for key, words in catalogue("de").items():
        if ":" in key or key.endswith(".one") or key.startswith(("print.", "grammar.")):
            continue
        names = re.findall(r"\{(\w+)", words)
        cards = {name: sorted(shipped_texts()[SOURCES[name][0]]) for name in names if name in SOURCES}
        others = [who(1), {"key": "space.1"}, "mein {text} $& Hund!", [who(0), 2, "Cake"]]
        for count, other in zip((0, 1, 2, 21) if names else (1,), others, strict=False):
            args = dict.fromkeys(names, other) | {"count": count}
            yield {"key": key, "args": args}
            yield {"key": key, "args": args | {name: texts[count % len(texts)] for name, texts in cards.items()}}


def test_a_german_browser_gets_the_sentences_that_python_says_and_can_go_back_to_english(visit):
    visitor = visit("phone", locale="de-AT")
    page = visitor.go()
    expect(page.locator(".small-print")).to_contain_text("Sprachmodell")
    every = list(phrases())
    assert page.evaluate(_SAY, [every, NAMES]) == [say(phrase, NAMES, "de") for phrase in every]

    visitor.remember("speed", "instant")
    visitor.go("/learn/mall")
    visitor.settle()
    expect(page.locator("main")).to_contain_text("Du bist Lotte, mit Oma")
    assert "Granny" not in page.inner_html("main")

    visitor.go().get_by_label("Sprache").select_option("en")
    expect(page.get_by_label("Language")).to_be_visible()
    expect(page.locator(".small-print")).not_to_contain_text("Sprachmodell")


def test_the_studio_shows_a_shipped_card_in_german_and_keeps_what_is_typed(visit):
    maker = Maker(visit(locale="de-AT"))
    maker.open("items", "slingshot")
    expect(maker.field("Name")).to_have_value("Kugelschleuder")
    maker.field("Name").fill("")
    maker.field("Name").press_sequentially("Pippa")  # on the way it is "Pip", whom German calls Fips
    maker.settle()
    expect(maker.field("Name")).to_have_value("Pippa")


@only_if_full
@pytest.mark.parametrize("host", ["site"])
def test_the_static_edition_has_the_rules_and_the_pdf_in_german(visit):
    page = visit(locale="de-AT").go()
    page.get_by_role("button", name="Regeln").first.click()
    expect(page.locator("dialog")).to_contain_text("Finsterbock")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Drucken und spielen").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="PDF erstellen").click()
    with pdfplumber.open(download.value.path()) as pdf:
        assert "Morgen kommt der Krampus" in pdf.pages[0].extract_text()
