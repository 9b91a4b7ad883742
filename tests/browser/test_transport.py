"""How the page reaches its server: under a sub-path, and over a network that fails."""

import re

from playwright.sync_api import expect

from tests.browser.family import Family, excuse, press, sit_down
from tests.browser.proxy import proxy
from tests.server.client import bearer

LINKS = "[...document.querySelectorAll('a[href], img')].map(each => each.href ?? each.src)"


def test_every_screen_works_under_a_sub_path(browser, server):
    """A visitor complains of any request outside its own address."""
    with proxy(server.port, "/games/winter") as url, Family(browser, server) as family:
        host, guest = family.device("laptop", url), family.device("phone", url)
        page = host.page

        def check_links():
            links = page.evaluate(LINKS)
            assert links and [link for link in links if not link.startswith(f"{url}/")] == []

        page.goto(f"{url}/#owner={server.owner_key}")
        press(page, "Rules")
        page.locator(".prose img").first.wait_for()
        check_links()
        assert page.url == f"{url}/"
        page.keyboard.press("Escape")
        page.get_by_role("link", name="young children").click()
        expect(page.locator(".pack-note")).to_contain_text("Little Ones")
        assert page.url == f"{url}/new/mall?cards=little-ones"
        check_links()

        press(page, "Play from your phones")
        page.wait_for_url(f"{url}/t/*")
        guest.page.goto(f"{page.url}#join")
        sit_down(guest.page, "Mia")
        check_links()
        press(page, "Start the game")
        guest.settle()
        guest.act(action := guest.table()["legal"][0]["id"])
        assert action in guest.record().steps

        press(page, "Menu")
        press(page, "Abandon the game")
        page.locator("[data-confirm]").click()
        page.get_by_role("link", name="Review the game").click()
        page.locator("main.review").wait_for()
        check_links()
        host.go()
        check_links()
        page.locator("[data-game=sleigh]").get_by_role("link", name="Learn").click()
        host.settle()
        check_links()


def lose_answers(page, pattern, count):
    """The first requests reach the server, but their answers are lost. Returns the ids of all that are sent."""
    ids = []

    def handle(route):
        ids.append(route.request.post_data_json["id"])
        response = route.fetch()
        route.abort() if len(ids) <= count else route.fulfill(response=response)

    page.route(pattern, handle)
    return ids


def test_a_command_whose_answer_is_lost_is_sent_again_and_counts_once(visit, server):
    visitor = visit()
    page = visitor.go("/new/sleigh")
    page.select_option("#bot-1", "")
    made, acted = lose_answers(page, "**/api/tables", 2), lose_answers(page, "**/actions", 1)
    visitor.press_start()
    assert len(server.http.get("/api/tables", headers=bearer(server.owner_key)).json()["tables"]) == 1

    before = visitor.revision
    with page.expect_response("**/actions") as answer:
        visitor.act("roll")
    assert (answer.value.status, visitor.table()["revision"]) == (200, before + 1)
    assert (made, acted) == ([made[0]] * 3, [acted[0]] * 2)
    assert made[0] != acted[0] and re.fullmatch("[0-9a-f]{64}", made[0] + acted[0])
    excuse(visitor, "ERR_FAILED")


def test_a_command_is_given_up_after_three_tries_and_a_refused_one_after_one(visit):
    visitor = visit()
    page = visitor.go("/new/sleigh")
    sent = lose_answers(page, "**/api/tables", 99)
    press(page, "Start the game")
    expect(page.get_by_role("alert")).to_contain_text("is not answering")
    assert len(sent) == 3
    excuse(visitor, "ERR_FAILED")

    page.unroute_all()
    sent = lose_answers(page, "**/api/tables", 0)
    page.fill("#name-0", "\N{ZERO WIDTH SPACE}")
    press(page, "Start the game")
    expect(page.get_by_role("alert")).to_contain_text("needs a character that shows")
    assert len(sent) == 1
    excuse(visitor, 422)
