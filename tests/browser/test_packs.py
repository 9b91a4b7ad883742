"""Choosing, playing and printing other cards than the standard ones."""

import base64
import json
from itertools import chain

import pdfplumber
import pytest
from playwright.sync_api import expect

from tests.browser.family import excuse, press, sit_down
from tests.browser.hosts import both_hosts
from tests.browser.packs import LEAST, LITTLE_ONES, MOST, as_file, choose_file, tour_of_a_table, tour_of_setting_up
from tests.browser.scenes import SIZES
from tests.browser.test_screens import OUT_OF_VIEW, check
from tests.scale import scaled

DROP = """text => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], 'dropped.toml'));
    document.querySelector('h1').dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true, cancelable: true}));
}"""
SPILLING = """() => [...document.querySelectorAll('.choice, .place, .seat, .shopper, .pack-note, .saved li')]
    .filter(box => box.scrollWidth > box.clientWidth + 1).map(box => box.outerHTML.slice(0, 90))"""
TEXT = LITTLE_ONES.read_text(encoding="utf-8")


@both_hosts
def test_a_designer_mends_a_file_and_plays_it_to_its_review_without_losing_the_form(visit, host, tmp_path):
    visitor, file = visit(), tmp_path / "mine.toml"
    visitor.remember("speed", "instant")
    page = visitor.go("/new/mall")
    page.locator("#name-0").fill("Mia")
    page.get_by_role("radio", name="Hard").check()
    expect(page.locator(".length")).to_have_text("About 15 minutes.")

    file.write_text(TEXT.replace("\nattack =", "\natack =").replace("hp = 4", "hp = 40"), encoding="utf-16")
    choose_file(page, file)
    expect(page.locator(".faults li")).to_have_count(TEXT.count("\nattack =") + 1)
    press(page, "Start the game")
    expect(page.get_by_role("alert")).to_contain_text("First choose a pack file that can be played")
    choose_file(page, {"name": "film.mp4", "mimeType": "video/mp4", "buffer": bytes(600_000)})
    expect(page.locator(".faults")).to_contain_text("at most 200 KB")
    if host == "server":
        excuse(visitor, 422)

    mended = TEXT.replace('"Little Ones"', '"Noël"').replace("starting_hour = 6", "starting_hour = 11")
    for hp in (1, 2):  # the same file, edited
        file.write_text(mended.replace("hp = 4", f"hp = {hp}"), encoding="cp1252")
        choose_file(page, file)
        expect(page.locator(".pack-note")).to_contain_text(f"Cards: NoëlHouse rules: Players have {hp} HP, not 3.")
        expect(page.locator(".warnings", has_text="never anybody to heal")).to_have_count(2 - hp)
    expect(page.locator(".length")).to_be_empty()
    expect(page.locator("#name-1")).to_have_attribute("placeholder", "Pip")

    visitor.press_start()
    table = visitor.table()
    assert (table["options"]["difficulty"], table["seats"][0]["name"], table["view"]["hour"]) == ("hard", "Mia", 11)
    expect(page.locator(".bar")).to_contain_text("House rules: Players have 2 HP, not 3.")
    press(page, "Hint")
    expect(page.locator(".hint")).to_contain_text("rougher than with the standard cards")
    page.keyboard.press("Escape")
    visitor.play_to_the_end()
    page.get_by_role("link", name="Review the game").click()
    expect(page.locator(".report")).to_contain_text("Cards: Noël")
    expect(page.locator(".report")).to_contain_text("it knows the standard cards better than these")
    expect(visitor.go().locator(".saved li")).to_contain_text("Cards: Noël · House rules: Players have 2 HP")

    expect(visitor.go("/new/mall").locator(".pack-note")).to_contain_text("Cards: Noël")
    page.evaluate(DROP, TEXT)
    expect(page.locator(".pack-note")).to_contain_text("Cards: Little Ones")
    page.get_by_role("radio", name="Standard").check()
    expect(page.locator(".length")).to_have_text("About 15 minutes.")
    expect(page.locator("#name-0")).to_have_value("Mia")


def test_a_family_finds_the_childrens_game_and_a_guest_gets_its_pieces_and_rules(visit):
    host, guest = visit("phone"), visit("phone")
    host.go().get_by_role("link", name="young children").click()
    expect(host.page.get_by_role("radio", name="Little Ones")).to_be_checked()
    press(host.page, "Play from your phones")
    host.page.wait_for_url("**/t/*")
    page = guest.page
    page.goto(host.page.url + "#join")
    sit_down(page, "Mia", "Clover", "For the Pets")
    expect(page.locator(".pack-note")).to_contain_text("Cards: Little OnesHouse rules: Players have 4 HP, not 3.")
    press(page, "Rules")
    book = page.locator(".prose")
    expect(book.locator("li", has_text="house rules")).to_contain_text("Players have 4 HP, not 3.")
    expect(book).to_contain_text("a very small Krampus")
    pictures = book.locator("table:has(th:text('Shield')) img")
    expect(pictures).to_have_count(TEXT.count("[[monsters]]"))
    pictures.evaluate_all("all => Promise.all(all.map(picture => picture.decode()))")  # fails if one is missing
    expect(book.locator("td", has_text="Chain Demon")).to_have_count(0)
    press(host.page, "Start the game")
    expect(page.locator(".bar")).to_contain_text("Little Ones")
    page.reload()
    expect(page.locator(".bar")).to_contain_text("House rules")


EXTREMES = [pytest.param(MOST, 6, id="most"), pytest.param(LEAST, 2, id="least")]


@pytest.mark.parametrize("size", scaled(["phone"], SIZES))
@pytest.mark.parametrize(("pack", "players"), EXTREMES)
def test_an_extreme_pack_fits_every_screen_and_its_text_stays_text(visit, size, pack, players):
    visitor = visit(size)
    audited = scaled({"table", "rulebook", "set-up", "print"} if pack is MOST else (), None)
    for name, page in chain(tour_of_a_table(visitor, pack, players), tour_of_setting_up(visitor, pack)):
        if audited is None or name in audited:
            check(page)
        assert page.evaluate(OUT_OF_VIEW) == page.evaluate(SPILLING) == [], name
        assert pack["name"] in page.text_content("body"), name
        assert page.locator("body script, img[src=x]").count() == 0
        if name == "table":
            assert page.locator(".buy").count() == bool(pack["items"])
    visitor.go("/new/mall")
    visitor.press_start()  # with names longer than a seat's may be
    assert visitor.table()["seats"][0]["name"] == pack["shoppers"][0]["name"][:40].strip()


def test_a_game_is_downloaded_as_a_pdf_on_the_paper_of_the_readers_country(visit):
    page = visit(locale="en-US").go()
    press(page, "Print and play")
    page.get_by_role("radio", name="Runaway Sleigh").check()
    with page.expect_download(timeout=120_000) as download:
        press(page, "Make the PDF")
        expect(page.locator("dialog [role=status]")).to_contain_text("Laying out the pages")
    assert download.value.suggested_filename == "krampusnacht-sleigh-letter.pdf"
    with pdfplumber.open(download.value.path()) as pdf:
        assert sorted((pdf.pages[0].width, pdf.pages[0].height)) == pytest.approx([612, 792], abs=0.5)
        expect(page.locator("dialog [role=status]")).to_contain_text(f"has {len(pdf.pages)} pages")

    page, asked = visit(locale="en-GB").go("/new/mall"), []
    answer = {"pdf": base64.b64encode(b"%PDF-").decode(), "pages": 2, "warnings": ["<b>Imp</b> is too long"]}
    page.route("**/printouts", lambda route: (asked.append(route.request.post_data), route.fulfill(json=answer)))
    choose_file(page, as_file(TEXT))
    press(page, "Print and play")
    page.get_by_role("checkbox", name="Low ink").check()
    with page.expect_download() as download:
        press(page, "Make the PDF")
    looks = {"paper": "a4", "low_ink": True, "bleed": False, "language": "en"}
    assert json.loads(*asked) == {"game": "mall", "pack": TEXT, "players": 3, "difficulty": "easy"} | looks
    assert download.value.suggested_filename == "krampusnacht-mall-little-ones-3-easy-a4-low-ink.pdf"
    expect(page.locator("dialog .warnings li")).to_have_text("<b>Imp</b> is too long")
