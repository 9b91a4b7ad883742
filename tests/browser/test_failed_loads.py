"""What a lapse in the network loses is asked for again."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.family import excuse, press

LOADED = """() => [...document.images].every(image => image.naturalWidth)
    && [...document.querySelectorAll('link[rel=stylesheet]')].every(link => link.sheet?.cssRules.length)"""


def lose_once(page, pattern):
    """Each address that matches fails the first time. Returns those that have."""
    lost = set()

    def handle(route):
        route.fallback() if route.request.url in lost else route.abort()
        lost.add(route.request.url)

    page.route(re.compile(pattern), handle)
    return lost


def test_a_hint_works_after_the_first_one_met_a_cut_network(visit):
    visitor = visit()
    page = visitor.sit_at("mall-doorway")
    page.evaluate("window.sameLoad = true")
    page.route("**", lambda route: route.abort())
    press(page, "Hint")
    expect(page.get_by_role("alert")).to_contain_text("is not answering")
    page.unroute_all()
    press(page, "Hint")
    expect(page.get_by_role("button", name="Hint", exact=True)).to_have_attribute("aria-expanded", "true")
    assert sum(visitor.table()["hints"]) == 1 and page.evaluate("window.sameLoad")
    excuse(visitor, "ERR_FAILED")


def test_words_art_and_styles_come_by_themselves(visit):
    visitor = visit()
    lost = lose_once(visitor.page, r"\.(svg|css|json)$")
    page = visitor.sit_at("mall-doorway")
    while not page.evaluate(f"() => {{ try {{ return ({LOADED})() }} catch {{ return false }} }}"):
        page.wait_for_timeout(100)
    assert page.locator("img").count() and {url.rsplit(".", 1)[1] for url in lost} == {"svg", "css", "json"}
    excuse(visitor, "ERR_FAILED")


@pytest.mark.parametrize(("script", "by_hand"), [("dom.js", False), ("sleigh/map.js", True)])
def test_a_seat_link_outlasts_a_lost_script(visit, server, script, by_hand):
    table = server.http.post("/api/tables", json={"game": "sleigh", "seats": [{}, {"name": "Ben"}]}).json()
    visitor = visit()
    page = visitor.page
    lose_once(page, script)
    page.goto(f"{server.url}/t/{table['id']}#seat=1&token={table['tokens'][1]}")
    if by_hand:
        expect(page.locator("main")).to_contain_text("is not answering")
        press(page, "Try again")
    expect(page.locator(".sentence")).to_have_text("Ben, roll the dice.")
    assert page.get_by_role("alert").count() == 0
    visitor.complaints[:] = [line for line in visitor.complaints if "401" not in line]  # the link, opened again
    excuse(visitor, "ERR_FAILED")


def test_the_log_and_the_win_chance_are_asked_for_until_they_come(visit):
    visitor = visit()
    visitor.remember("chance", True)
    page = visitor.page
    for query in ("history", "chance"):
        page.route(f"**/{query}", lambda route: route.abort(), times=3)  # as often as one request tries
    visitor.sit_at("mall-doorway")
    expect(page.locator(".chance")).to_be_visible()
    expect(page.locator(".log")).to_contain_text("Round 1")
    excuse(visitor, "ERR_FAILED")


def test_a_pack_that_could_not_be_fetched_is_fetched_again_at_the_start(visit):
    visitor = visit()
    visitor.page.route("**/packs/little-ones", lambda route: route.abort(), times=3)
    visitor.go("/new/mall?cards=little-ones")
    visitor.press_start()
    assert visitor.record().pack["name"] == "Little Ones"
    excuse(visitor, "ERR_FAILED")
