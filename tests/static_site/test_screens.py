"""One page shows each screen in turn, so nothing of one may reach the next."""

from playwright.sync_api import expect

from tests.browser.coached import finished
from tests.browser.family import press
from tests.browser.test_table import with_bots

STYLES = "[...document.styleSheets].map(sheet => sheet.href)"
IS_TAKEN = "key => !dispatchEvent(new KeyboardEvent('keydown', {key, cancelable: true}))"


def listeners(visitor):
    """How many of each kind the window and the document have."""
    browser, found = visitor.context.new_cdp_session(visitor.page), []
    for name in ("window", "document"):
        target = browser.send("Runtime.evaluate", {"expression": name})["result"]["objectId"]
        found += browser.send("DOMDebugger.getEventListeners", {"objectId": target})["listeners"]
    return sorted(listener["type"] for listener in found)


def expect_only(page, screen):
    page.wait_for_selector(screen)
    expect(page.locator("main")).to_have_count(1)


def test_back_and_forward_swap_the_screens_and_one_that_is_left_is_gone(visit):
    visitor = visit(reduced_motion="no-preference")
    page = visitor.sit_at(finished("sleigh"))
    page.evaluate("window.same = true")
    page.get_by_role("link", name="Home").click()
    page.get_by_text("Finished games").click()
    at_home = listeners(visitor), page.evaluate(STYLES), page.title()
    page.get_by_role("link", name="Review", exact=True).click()
    page.wait_for_selector("main.review")
    for _ in range(9):
        page.keyboard.press("ArrowRight")
    press(page, "Play on from here")
    visitor.settle()
    press(page, "Hint")
    page.wait_for_selector(".hint h2")
    press(page, "Menu")
    assert page.evaluate(IS_TAKEN, "ArrowRight") is False

    page.go_back()
    expect_only(page, "main.review[data-frame='9']")
    assert page.locator("dialog").count() == 0
    assert page.evaluate(IS_TAKEN, "ArrowRight")
    page.go_back()
    expect_only(page, "main.home")
    assert not page.evaluate(IS_TAKEN, "ArrowRight")
    assert (listeners(visitor), page.evaluate(STYLES), page.title()) == at_home
    page.go_forward()
    expect_only(page, "main.review")
    page.go_forward()
    visitor.settle()
    assert page.evaluate("window.same")

    # Quickly, so that each screen is left while it is still opening.
    page.evaluate("""async () => {
        for (const step of [-1, -1, 1, 1, -1, -1]) {
            history.go(step);
            await new Promise(done => addEventListener('popstate', done, {once: true}));
        }
    }""")
    expect_only(page, "main.home")
    assert len(visitor.saved_games()) == 2
    assert (listeners(visitor), page.evaluate(STYLES), page.title()) == at_home
    assert page.locator("main").count() == 1 and page.evaluate("window.same")

    visitor.sit_at(with_bots("mall-fight"), "slow")
    table, before = visitor.id, visitor.revision
    page.locator("[data-act^=attack]").first.click()
    page.wait_for_selector(".plaque")
    page.go_back()
    expect_only(page, "main.home")
    assert visitor.ask("GetTable", table=table)["revision"] > before
    assert (page.locator(".plaque, .flyer, .notice").count(), page.title()) == (0, at_home[2])
    page.go_forward()
    visitor.settle(before)
    expect(page.locator(".log")).to_contain_text("needed")
