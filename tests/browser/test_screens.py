"""Every screen at every size: accessible, whole, and big enough to touch."""

import pytest

from tests.axe_source import axe_source
from tests.browser.hosts import both_hosts_if_full
from tests.browser.scenes import SCENES, SIZES
from tests.scale import scaled

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
BUSIEST = ("mall-fight", "sleigh-dice")
QUICK_SCENES = {
    "phone": (*BUSIEST, "mall-doorway", "mall-lost", "sleigh-cargo"),
    "sideways": (*BUSIEST, "mall-capture"),
    "laptop": (*BUSIEST, "mall-won"),
}
SMALL_TARGETS = """() => [...document
    .querySelectorAll('button, a, select, summary, input:not([type=checkbox]), .check')]
    .filter(control => control.checkVisibility())
    .map(control => [control.outerHTML.slice(0, 90), control.offsetWidth, control.offsetHeight])
    .filter(([, width, height]) => width < 44 || height < 44)"""
OUT_OF_VIEW = """() => [...document
    .querySelectorAll('.sentence, .board button, .shopper, .controls > button, .throw button, .deed')]
    .filter(part => {
        const box = part.getBoundingClientRect();
        return box.left < -1 || box.top < -1 || box.right > innerWidth + 1 || box.bottom > innerHeight + 1;
    }).map(part => part.outerHTML.slice(0, 90))"""


def check(page):
    page.evaluate(
        "Promise.all([...document.querySelectorAll('dialog')].flatMap(d => d.getAnimations()).map(a => a.finished))"
    )
    if not page.evaluate("'axe' in window"):
        page.evaluate(axe_source())
    results = page.evaluate("tags => axe.run({runOnly: tags, resultTypes: ['violations']})", WCAG)
    assert results["passes"]
    assert [
        (fault["id"], fault["nodes"][0]["html"], fault["nodes"][0]["failureSummary"]) for fault in results["violations"]
    ] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.evaluate(
        "[...document.querySelectorAll('.sheet-body')].every(body => body.scrollWidth <= body.clientWidth)"
    )
    assert page.evaluate(SMALL_TARGETS) == []


@pytest.mark.parametrize("size", scaled(QUICK_SCENES, SIZES))
@both_hosts_if_full
def test_tables_fit_the_screen_and_are_accessible(visit, size):
    visitor = visit(size)
    for name in scaled(QUICK_SCENES.get(size), SCENES):
        page = visitor.sit_at(name)
        page.wait_for_selector(".log li", state="attached")
        check(page)
        assert page.evaluate(OUT_OF_VIEW) == [], name


@pytest.mark.parametrize("size", scaled(["phone"], SIZES))
@both_hosts_if_full
def test_pages_and_sheets_are_accessible(visit, size):
    visitor = visit(size)
    page = visitor.sit_at("mall-fight")
    for opener in (".hand .item", ".shopper", ".clock", "[data-act=end]", "[data-command=menu]"):
        visitor.click(opener)
        check(page)
        page.keyboard.press("Escape")
    for item in ("The story so far", "Are the dice fair?"):
        visitor.click("[data-command=menu]")
        page.get_by_role("dialog").get_by_role("button", name=item).click()
        page.wait_for_selector("dialog.reading")
        check(page)
        page.keyboard.press("Escape")

    check(visitor.go())
    for game in ("mall", "sleigh"):
        visitor.go().locator(f"[data-game={game}]").get_by_role("button", name="Rules").click()
        page.get_by_role("heading", name="rulings").first.wait_for()
        check(page)
        check(visitor.go(f"/new/{game}"))
        visitor.go(f"/learn/{game}")
        visitor.settle()
        check(page)
    visitor.go("/new/mall").get_by_role("checkbox", name="birthday").check()
    check(page)
    visitor.go("/t/gone").get_by_text("There is no such table").wait_for()
    check(page)
    visitor.complaints = [line for line in visitor.complaints if "404" not in line]


@pytest.mark.parametrize("game", ["mall", "sleigh"])
def test_the_way_to_a_first_table_transfers_under_400_kb(visit, game):
    visitor = visit()
    network, sizes = visitor.context.new_cdp_session(visitor.page), []
    network.on("Network.loadingFinished", lambda loaded: sizes.append(loaded["encodedDataLength"]))
    network.on("Network.webSocketFrameReceived", lambda frame: sizes.append(len(frame["response"]["payloadData"])))
    network.send("Network.enable")
    visitor.remember("speed", "instant")
    visitor.start(game)
    visitor.page.wait_for_load_state("networkidle")
    assert 100_000 < sum(sizes) < 400_000, sum(sizes)
