"""When Python is slow to come, or cannot."""

from threading import Event

from playwright.sync_api import expect

from tests.browser.family import press
from tests.browser.test_screens import OUT_OF_VIEW, check
from tests.scale import only_if_full


def excuse_cut_downloads(visitor):
    visitor.complaints[:] = [line for line in visitor.complaints if "ERR_CONTENT_LENGTH_MISMATCH" not in line]


@only_if_full
def test_downloads_that_are_cut_off_are_told_and_tried_again_on_a_host_that_does_not_know_wasm(visit, site):
    visitor = visit("phone")
    site.types[".wasm"] = "text/plain"
    page = visitor.page
    for name in ("worker.js", "glue.js", ".wasm", "app.bin"):
        site.cut_off = name
        visitor.context.new_cdp_session(page).send("Network.clearBrowserCache")
        visitor.load("/new/sleigh")
        expect(page.locator(".failure")).to_contain_text("could not be downloaded")
    check(page)
    site.cut_off = "numpy.bin"
    with page.expect_navigation():
        press(page, "Try again")
    visitor.remember("speed", "instant")
    visitor.press_start()
    press(page, "Hint")
    expect(page.get_by_role("alert")).to_contain_text("has not been downloaded yet")
    site.cut_off = ()
    press(page, "Hint")
    page.wait_for_selector(".hint h2")
    excuse_cut_downloads(visitor)


def test_without_webassembly_the_page_says_why_and_lessons_and_rules_still_work(visit):
    visitor = visit("phone")
    visitor.context.add_init_script("delete globalThis.WebAssembly")
    page = visitor.go()
    expect(page.get_by_role("alert")).to_contain_text("Lockdown Mode")
    press(page, "Rules")
    page.get_by_role("heading", name="rulings").first.wait_for()
    press(visitor.go("/new/mall"), "Start the game")
    expect(page.locator(".notice")).to_contain_text("needs WebAssembly")
    visitor.go("/learn/sleigh")
    visitor.settle()
    before = visitor.revision
    assert page.evaluate(OUT_OF_VIEW) == []
    page.locator("[data-act]").first.click()
    visitor.settle(before)


def test_start_waits_for_a_slow_download_and_can_be_backed_out_of(visit, site):
    arrived = Event()
    site.hold = lambda path: path.endswith(".wasm") and arrived.wait(60)
    visitor = visit("phone")
    visitor.remember("speed", "instant")
    page = visitor.go()
    page.locator("[data-game=sleigh] a.gold").click()
    press(page, "Start the game")
    expect(page.locator(".runtime [role=status]")).to_have_text("Fetching the game…")
    check(page)
    page.go_back()
    page.locator("[data-game=mall] a.gold").click()
    press(page, "Start the game")
    arrived.set()
    visitor.settle()
    expect(page.locator("main")).to_have_count(1)
    assert [table["game"] for table in visitor.saved_games()] == ["mall"]
