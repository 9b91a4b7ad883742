"""The screens round a table, and its menu, on the smallest phones and beside a TV."""

from playwright.sync_api import expect

from tests.browser.family import Family, press, sit_down
from tests.browser.test_music import LISTEN
from tests.browser.test_record import SAMPLE
from tests.scale import only_if_full, scaled

SIZES = scaled(
    [(320, 480), (568, 260), (360, 560)],
    [(320, 480), (568, 260), (360, 560), (640, 304), (667, 331), (844, 370), (390, 760), (768, 1024), (1366, 650)],
)
UNREACHABLE = """all => all.filter(part => {
    const {x, y, width, height, right, bottom} = part.getBoundingClientRect();
    const inView = x >= 0 && y >= 0 && right <= innerWidth && bottom <= innerHeight;
    return !inView || !part.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}).map(part => part.outerHTML.slice(0, 90))"""


def reachable(page, selector):
    page.wait_for_selector(selector)
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        assert page.locator(selector).evaluate_all(UNREACHABLE) == [], (width, height)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_play_start_and_the_whole_menu_are_in_view(visit):
    visitor = visit("phone")
    reachable(visitor.go(), ".game-card:first-child .gold")
    visitor.remember("results", SAMPLE)
    reachable(visitor.go(), ".game-card:first-child .gold, .challenge")
    reachable(visitor.go("/new/mall"), ".start button, .more-cards summary")
    reachable(visitor.go("/new/sleigh"), ".start button")
    page = visitor.sit_at("sleigh-certain")  # whose menu is the longest
    press(page, "Menu")
    reachable(page, "dialog :is(button, a, input)")


@only_if_full  # needs a server of its own
def test_a_tv_joins_as_the_board_and_a_phone_becomes_a_silent_controller(browser, lasting_server):
    with Family(browser, lasting_server) as family:
        family.switch_lan(True)
        phone = family.owner("phone")
        phone.context.add_init_script(LISTEN)
        page = phone.go("/new/sleigh")
        press(page, "Play from your phones")
        reachable(page, ".start-bar button, .qr")
        page.set_viewport_size({"width": 360, "height": 560})
        expect(page.locator(".tv-note")).to_contain_text("Have a TV?")
        tv = family.device("laptop").page
        tv.goto(page.url + "#join")
        tv.get_by_role("dialog").get_by_role("button", name="Show the board here").click()
        expect(tv.locator(".tv-note")).to_contain_text("This screen will show the board.")
        expect(page.locator(".tv-note")).to_contain_text("A big screen will show the board.")

        page.get_by_role("button", name="Sit here").last.click()  # who moves first, so that no bot need think
        sit_down(page, "Mia")
        phone.press_start()
        expect(tv.locator("main")).to_have_attribute("data-screen", "tv")
        expect(page.locator("main")).to_have_attribute("data-screen", "controller")
        press(page, "Menu")
        assert page.evaluate("window.carol") is None
        press(page, "Show the whole board here")
        expect(page.locator("main")).to_have_attribute("data-screen", "own")
        assert page.evaluate("'carol' in window")
        press(page, "Menu")
        press(page, "Use this phone as a controller")
        expect(page.locator("main")).to_have_attribute("data-screen", "controller")
