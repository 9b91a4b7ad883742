"""Playing with the host gone, and taking an update."""

import re

from playwright.sync_api import expect

from tests.browser.coached import finished
from tests.browser.family import press
from tests.browser.packs import LITTLE_ONES, as_file, choose_file
from tests.scale import only_if_full
from tests.static_site.test_saved_games import downloaded

WAITING = "navigator.serviceWorker.getRegistration().then(({waiting}) => Boolean(waiting))"


def expect_offline(page, state):
    expect(page.locator(".offline-status")).to_have_attribute("data-offline", state, timeout=60_000)


def wait_for_update(page):
    while not page.evaluate(WAITING):
        page.wait_for_timeout(100)


def test_one_visit_to_the_home_page_is_enough_for_everything_even_if_it_was_cut_off(visit, site):
    visitor = visit("phone", service_workers="allow")
    visitor.remember("speed", "instant")
    site.cut_off = "numpy.bin"
    page = visitor.go()
    expect_offline(page, "failed")
    site.cut_off, site.sent = (), []
    press(page, "Try again")
    expect_offline(page, "ready")
    assert not [path for path in site.sent if path.endswith((".wasm", "app.bin"))]
    site.stop()
    visitor.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.close()

    visitor.open_tab()
    page = visitor.load("/new/sleigh")
    page.get_by_role("radio", name="Heist").check()
    page.locator("#bot-0").select_option("")
    page.locator("#bot-1").select_option("expert")
    visitor.press_start()
    assert "end" in visitor.record().steps and visitor.table()["options"]["variant"] == "heist"
    press(page, "Hint")
    expect(page.locator(".outlook")).to_contain_text("is an estimate")
    visitor.sit_at(finished("sleigh")).get_by_role("link", name="Review the game").click()
    page.wait_for_selector("main.review")

    choose_file(
        visitor.go("/new/mall"), as_file(LITTLE_ONES.read_text("utf-8").replace("Little Ones", "Noël"), "cp1252")
    )
    page.locator("#bot-1").select_option("expert")
    visitor.press_start()
    press(page, "Menu")
    press(page, "Rules")
    expect(page.locator("dialog:has(.prose) h2").first).to_have_text("Noël")
    page.locator("img").evaluate_all("all => Promise.all(all.map(picture => picture.decode()))")

    visitor.go().get_by_role("link", name="young children").click()
    visitor.press_start()
    assert visitor.record().pack["name"] == "Little Ones"
    visitor.go("/learn/mall")
    visitor.settle()
    expect_offline(visitor.go(), "ready")
    press(page, "Print and play")
    page.get_by_role("radio", name="Little Ones").check()
    assert downloaded(page, page.get_by_role("button", name="Make the PDF")).startswith(b"%PDF")
    page.goto(f"{site.url}/licences.txt")
    expect(page.locator("body")).to_contain_text("pydantic")


@only_if_full
def test_an_update_waits_until_it_is_whole_and_the_home_page_is_alone_and_keeps_the_games(visit, site):
    visitor = visit(service_workers="allow")
    page = visitor.go()
    tagline, new = page.locator(".hero p"), re.compile("^Edition 2")
    expect_offline(page, "ready")
    visitor.sit_at("mall-doorway")
    visitor.act("space:2")
    page.evaluate("window.same = true")

    site.publish(2)
    site.cut_off, site.sent = "sprite.svg", []
    failed = """async () => {
        const registration = await navigator.serviceWorker.getRegistration();
        const {installing} = await registration.update();
        return new Promise(done => installing.addEventListener('statechange', () => done(installing.state)));
    }"""
    assert page.evaluate(failed) == "redundant"
    site.cut_off = ()
    page.evaluate("dispatchEvent(new Event('online'))")
    wait_for_update(page)
    assert not [path for path in site.sent if "/files/" in path]

    visitor.open_tab()
    other = visitor.go()
    expect_offline(other, "ready")
    expect(other.locator(".hero p")).not_to_have_text(new)
    visitor.page = page
    visitor.act("end")
    press(page, "Hint")  # with modules and packages that this page has yet to fetch
    page.wait_for_selector(".hint h2")
    other.close()
    record = visitor.record()
    assert page.evaluate("window.same") and page.evaluate(WAITING)

    site.stop()
    press(page, "Menu")
    page.locator("dialog a.gold").click()
    expect(tagline).to_have_text(new)
    assert len(page.evaluate("caches.keys()")) == 1
    page.get_by_role("link", name="Continue").click()
    visitor.settle()
    assert visitor.record() == record
