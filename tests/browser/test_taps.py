"""No tap does what was not meant. The page's clock is stopped, so that taps are close however slow the machine is."""

import pytest
from playwright.sync_api import expect

from tests.browser.coached import finished, open_review
from tests.browser.family import Family

SENT = """() => {
    window.sent = 0;
    const send = fetch;
    window.fetch = (url, ...rest) => { window.sent += String(url).endsWith('/actions'); return send(url, ...rest); };
}"""


def stop_the_clock(page):
    page.clock.install(time=0)
    page.clock.pause_at(60)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap(page, place, times=1):
    """As iOS does, with a count of 1 each time. A finger never comes down twice on quite the same spot."""
    for at in range(times):
        page.mouse.click(place[0] + 3 * at, place[1] - 2 * at)


def test_a_second_tap_does_not_take_what_the_first_has_brought_under_it(visit):
    visitor = visit("phone")
    page = visitor.sit_at("sleigh-start")
    before, place = visitor.revision, middle(page.locator(".throw [data-act]"))
    stop_the_clock(page)
    page.evaluate(SENT)
    tap(page, place)
    page.wait_for_selector(f'main:not([data-revision="{before}"]) .throw [data-act^=keep]')
    place = (place[0], place[1] - 10)
    assert page.evaluate(f"document.elementsFromPoint{place}.some(each => each.dataset.act)")
    tap(page, place, 2)
    assert (page.evaluate("sent"), page.get_attribute("main", "data-state")) == (1, "waiting")
    page.clock.run_for(400)
    assert page.get_attribute("main", "data-state") == "choosing"
    tap(page, place)
    assert page.evaluate("sent") == 2


def test_a_double_tap_neither_dismisses_a_question_nor_goes_through_its_answer(visit):
    visitor = visit()
    page = visitor.sit_at("mall-fight")
    before = visitor.revision
    stop_the_clock(page)
    page.evaluate(SENT)
    tap(page, middle(page.locator(".end")), 2)
    place = middle(page.locator("dialog[open] [data-confirm]"))
    tap(page, place)
    page.wait_for_selector(f'main.choosing:not([data-revision="{before}"])')
    tap(page, place)
    assert page.evaluate("sent") == 1
    expect(page.locator(".explainer")).to_be_hidden()


def test_a_double_tap_removes_one_player_and_keys_are_not_held_back(visit):
    page = visit().go("/new/mall")
    for _ in range(3):
        page.locator("#add-player").click()
    page.locator("#remove-0").scroll_into_view_if_needed()
    stop_the_clock(page)
    tap(page, middle(page.locator("#remove-0")), 2)
    assert page.locator(".seat").count() == 5
    for _ in range(2):
        page.keyboard.press("Enter")
    assert page.locator(".seat").count() == 3


def test_a_second_tap_does_not_reach_the_next_screen(visit):
    page = visit().go("/new/sleigh")
    page.clock.install(time=0)
    page.reload()
    place = middle(page.get_by_role("link", name="Home"))
    page.clock.pause_at(60)
    tap(page, place)
    page.wait_for_selector("main.home")
    page.evaluate("addEventListener('click', () => { window.clicked = true; })")
    tap(page, place)
    assert not page.evaluate("window.clicked")
    page.clock.run_for(400)
    tap(page, place)
    assert page.evaluate("window.clicked")


def test_dice_are_picked_and_a_review_is_stepped_through_at_any_speed(visit, solved_gifts):
    visitor = visit("phone")
    open_review(visitor, finished("sleigh"))
    page = visitor.page
    if not page.locator(".forward").is_visible():
        page.locator(".flip").click()
    page.locator(".forward").hover()
    stop_the_clock(page)
    page.evaluate("window.steps = 0; addEventListener('click', () => { window.steps += 1; })")
    tap(page, middle(page.locator(".forward")), 4)
    assert page.evaluate("steps") == 4

    visitor = visit("phone")
    page = visitor.sit_at("sleigh-start")
    visitor.act("roll")
    page.locator(".die").first.hover()
    stop_the_clock(page)
    for die, times in zip(page.locator(".die").all(), (1, 2, 3), strict=True):
        tap(page, middle(die), times)
    assert [die.get_attribute("aria-pressed") for die in page.locator(".die").all()] == ["true", "false", "true"]


def test_a_tap_that_lands_as_an_animation_ends_does_not_act(visit):
    visitor = visit()
    page = visitor.sit_at("mall-doorway", "fast")
    page.evaluate("""() => new MutationObserver((_, observer) => {
        const end = document.querySelector('.choosing [data-act=leave], .choosing .end');
        if (!end) return;
        observer.disconnect();
        const {x, y} = end.getBoundingClientRect();
        const tap = new MouseEvent('click', {bubbles: true, cancelable: true, clientX: x + 5, clientY: y + 5});
        window.seen = [document.querySelector('main').dataset.state, end.dispatchEvent(tap)];
    }).observe(document.querySelector('main'), {attributes: true})""")
    visitor.act("space:1")
    assert page.evaluate("window.seen") == ["waiting", False]
    assert page.locator("dialog").count() == 0 and visitor.record().steps[-1] == "space:1"


@pytest.mark.parametrize("cover", [".bubbles p", ".notice", ".pointer-label", "[role=tooltip]"])
def test_a_tap_on_what_covers_the_board_only_closes_it(browser, server, cover):
    with Family(browser, server) as family:
        tokens = family.table("mall-start")
        acting, route = family.state(tokens)["to_act"], f"/api/tables/{tokens['id']}"
        page, friend = family.at(tokens, [acting]).page, tokens["tokens"][acting - 1]
        page.wait_for_selector(".shared.choosing")
        page.evaluate(SENT)
        stop_the_clock(page)
        if cover == ".bubbles p":
            family.post(f"{route}/chat", friend, text="Try the toy shop, and I will follow you there")
        elif cover == ".pointer-label":
            family.post(f"{route}/point", friend, subject="store:2")
        elif cover == ".notice":
            page.get_by_role("button", name="Undo").press("Enter")
            page.clock.run_for(10)
        else:
            page.keyboard.press("Tab")
            page.locator("[data-act='enter:5']").focus()
            page.clock.run_for(500)
        box = page.locator(cover).bounding_box()
        place = (box["x"] + 20, box["y"] + (3 if "tooltip" in cover else box["height"] - 3))
        assert page.evaluate(f"document.elementsFromPoint{place}.some(each => each.dataset.act)")
        for _ in range(2):
            page.touchscreen.tap(*place)
        expect(page.locator(cover)).to_be_hidden()
        assert page.evaluate("sent") == 0


@pytest.mark.parametrize("game", ["mall", "sleigh"])
def test_enter_in_a_name_goes_on_to_the_next_and_starts_nothing(visit, game):
    page = visit().go(f"/new/{game}")
    page.locator("#name-0").press("Enter")
    expect(page.locator("#name-1")).to_be_focused()
    page.select_option("#bot-1", "open")
    page.locator("#name-0").press("Enter")
    page.get_by_role("radio").last.press("Enter")
    assert page.get_by_role("button", name="Start the game").get_attribute("aria-disabled") == "false"
    assert page.url.endswith(f"/new/{game}")
