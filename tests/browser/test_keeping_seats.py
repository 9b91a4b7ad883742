"""A seat stays with one device through rematches, lost replies, links and the host's help."""

import os

import pytest
from playwright.sync_api import expect

from tests.browser.family import Family, arrive, excuse, open_players, press, seeded_server, sit_down
from tests.browser.network import Line, lose_replies
from tests.server.client import bearer

FAKE_WAKE_LOCK = """window.locks = [];
navigator.wakeLock.request = async () => {
    const lock = { released: false, release() { this.released = true; } };
    locks.push(lock);
    return lock;
}"""


@pytest.fixture
def family(browser, lasting_server):
    with Family(browser, lasting_server) as family:
        family.switch_lan(True)
        yield family


def waiting_room(family, count=3):
    return family.post("/api/tables", "none", game="mall", seats=[{"open": True}] * count, wait=True).json()


def address(family, table, fragment=""):
    return f"{family.server.url}/t/{table['id']}{fragment}"


def command(family, table, route, token=None, **body):
    return family.post(f"/api/tables/{table['id']}/{route}", token or table["host_token"], **body)


def rematch(family, table):
    if not family.state(table)["outcome"]:
        command(family, table, "stop", how="abandoned")
    return table | command(family, table, "rematch").json()


def says(page, words):
    expect(page.locator(".sentence")).to_have_text(words)


def people(family, table):
    return [seat["name"] for seat in family.state(table)["seats"] if not seat["open"] and not seat["bot"]]


@pytest.mark.parametrize("way", ["first invitation", "last invitation", "home page", "ending"])
def test_a_host_who_missed_two_rematches_comes_back_to_the_seat_and_the_role(family, way):
    first = family.table("sleigh-start")
    phone = family.at(first, [1], host=True)
    page = phone.context.new_page()
    phone.page.close()
    last = rematch(family, rematch(family, first))
    if way == "home page":
        page.goto(family.server.url)
        page.locator(f'a[href$="{last["id"]}"]').click()
    elif way == "ending":
        page.goto(address(family, first))
        press(page, "Go to the rematch")
    else:
        page.goto(address(family, first if way == "first invitation" else last, "#join"))
    says(page, "Ben, roll the dice.")
    assert page.url == address(family, last)
    press(page, "Menu")
    expect(page.get_by_role("button", name="Abandon the game")).to_be_visible()


def test_a_deleted_rematch_gives_way_to_a_new_one(family):
    table = family.table("sleigh-santa")
    page, deleted = family.at(table, [1]).page, rematch(family, table)
    expect(page.get_by_role("button", name="Go to the rematch")).to_be_visible()
    family.server.http.delete(f"/api/tables/{deleted['id']}", headers=bearer(table["host_token"])).raise_for_status()
    press(page, "Play again")
    says(page, "Ben, roll the dice.")


@pytest.mark.parametrize("then", ["presses again", "comes back after the start"])
def test_a_guest_whose_answer_is_lost_has_one_seat(family, then):
    table, phone = waiting_room(family), family.device()
    page = phone.page
    page.clock.install()
    page.goto(address(family, table, "#join"))
    page.get_by_label("Name").fill("Mai")
    lose_replies(page, "**/seats/*")
    press(page, "Sit down")
    expect(page.get_by_role("alert")).to_contain_text("is not answering")
    if then == "presses again":
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 0.5)  # or the page might ask again by itself
        page.unroute_all()
        sit_down(page, "Mia")
        assert people(family, table) == ["Mia"]
    else:
        page.close()
        command(family, table, "start")
        says(arrive(phone.context.new_page(), address(family, table, "#join")), "Mai, pick a store to enter.")
        assert people(family, table) == ["Mai"]
    excuse(phone, "ERR_FAILED")


def test_a_line_that_is_sent_again_by_hand_is_posted_once_and_can_then_be_said_anew(family):
    phone = family.at(family.table("sleigh-start"), [0])
    page = phone.page
    press(page, "Chat")
    lose_replies(page, "**/chat")
    page.get_by_label("Say something").fill("Cocoa?")
    press(page, "Send")
    expect(page.get_by_role("alert")).to_contain_text("is not answering")
    page.unroute_all()
    for text in ("Cocoa?", "Well", "Cocoa?"):
        page.get_by_label("Say something").fill(text)
        with page.expect_response("**/chat"):
            press(page, "Send")
    expect(page.locator("dialog bdi")).to_have_text(["Cocoa?", "Well", "Cocoa?"])
    excuse(phone, "ERR_FAILED")


@pytest.mark.parametrize("arrives", [True, False])
def test_a_move_into_a_dead_connection_is_settled_as_soon_as_the_socket_is_back(family, arrives):
    table = family.table("sleigh-start")
    phone = family.seated(table, [1])
    page, line, swallowed = phone.page, Line(phone.page), []
    page.clock.install()
    arrive(page, address(family, table))
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    before = phone.revision
    line.cut()
    page.route("**/actions", lambda route: swallowed.append(route.fetch() if arrives else route), times=1)
    with page.expect_request("**/actions"):
        phone.click(".throw [data-act=roll]")
    line.up = True
    with page.expect_response("**/actions"):
        page.evaluate("dispatchEvent(new Event('online'))")
        page.clock.run_for(3500)  # the socket gives up and comes back, before the request's own time is up
    page.clock.resume()
    phone.settle(before)
    assert (len(swallowed), phone.table()["revision"], page.get_by_role("alert").count()) == (1, before + 1, 0)


def test_a_seat_link_works_once_even_if_its_answer_is_lost(family):
    table = family.table("sleigh-start")
    token = command(family, table, "seats/1/link").json()["token"]
    link, phone, tablet = address(family, table, f"#seat=1&token={token}"), family.device(), family.device()
    lose_replies(phone.page, "**/move")
    arrive(phone.page, link)
    phone.page.close()
    arrive(tablet.page, link)
    expect(tablet.page.get_by_role("alert")).to_contain_text("has been used")
    page = arrive(phone.context.new_page(), link)
    says(page, "Ben, roll the dice.")
    says(tablet.page, "It is Ben's turn, on another screen.")
    assert page.get_by_role("alert").count() == 0
    excuse(phone, "ERR_FAILED")
    excuse(tablet, 401)


@pytest.mark.parametrize("by", ["player", "host"])
def test_the_host_plays_an_absent_players_seat_and_it_goes_back(family, by):
    table = family.table("sleigh-start")
    laptop, phone = family.at(table, [0], "laptop", host=True).page, family.seated(table, [1]).page
    open_players(laptop).get_by_role("button", name="Play here").click()
    says(laptop, "Ben, roll the dice.")
    arrive(phone, address(family, table, "#join"))
    expect(phone.get_by_role("alert")).to_contain_text("The host is playing the seat of Ben")
    says(phone, "It is Ben's turn, on another screen.")
    press(*((phone, "Take the seat back") if by == "player" else (laptop, "Hand the seat back")))
    says(phone, "Ben, roll the dice.")
    says(laptop, "It is Ben's turn, on another screen.")


def test_the_owner_who_moves_for_an_absent_player_does_not_share_the_seat(family):
    table, owner = family.table("sleigh-start"), family.owner()
    arrive(owner.page, address(family, table))
    owner.act("roll")
    press(phone := family.at(table, [1]).page, "Take the seat back")
    expect(phone.get_by_role("button", name="Keep all")).to_be_visible()
    says(owner.page, "It is Ben's turn.")  # with no seat left, it shows the board


def test_a_guest_starts_with_the_hosts_choices_and_one_who_is_still_typing_is_told(family):
    table = waiting_room(family)
    host, mum, slow = family.seated(table, [], "laptop", host=True).page, family.device().page, family.device().page
    host.goto(address(family, table))
    host.get_by_label("birthday nearest").select_option(index=2)
    host.get_by_label("An open seat goes to").select_option("casual")
    for page in (mum, slow):
        page.goto(address(family, table, "#join"))
    sit_down(mum, "Anna")
    slow.get_by_label("Name").fill("Gran")
    host.close()
    expect(mum.get_by_label("birthday nearest")).to_have_value("2")
    press(mum, "Start the game")
    expect(slow.get_by_role("dialog", name="The game has started")).to_contain_text("You can watch here")
    says(mum, "Anna, pick a store to enter.")
    now = family.state(table)
    assert (now["options"]["first"], [seat["bot"] for seat in now["seats"]]) == (2, [None, "casual", "casual"])
    assert mum.get_by_role("dialog").count() == 0


def test_a_tv_that_only_watches_shows_the_way_in(family):
    tv = family.device("laptop").page
    tv.goto(address(family, waiting_room(family), "#join"))
    press(tv, "Just watch")
    expect(tv.locator(".qr")).to_be_in_viewport()


def test_one_who_was_unseated_while_away_hears_nothing_of_the_next_players_seat(family):
    table, page = waiting_room(family), family.device().page
    page.goto(address(family, table, "#join"))
    sit_down(page, "Mia")
    page.goto("about:blank")
    command(family, table, "seats/0/vacate")
    command(family, table, "seats/0", name="Otto")
    command(family, table, "start")
    arrive(page, address(family, table))
    expect(page.get_by_role("alert")).to_contain_text("This screen has lost a seat")


def test_the_prompt_offers_a_bot_for_a_player_who_holds_up_the_table(browser, tmp_path):
    with (
        seeded_server(tmp_path, env=os.environ | {"TEST_PATIENCE_SECONDS": "3"}) as server,
        Family(browser, server) as family,
    ):
        table = family.table("sleigh-start")
        ben, anna = (family.at(table, [seat]).page for seat in (1, 0))
        says(anna, "The game has been waiting a while for Ben.")
        says(ben, "Ben, roll the dice.")
        press(anna, "Let a bot play")
        says(anna, "Anna, roll the dice.")


def test_the_hosts_page_keeps_its_computer_awake_while_others_play(family):
    table = family.table("sleigh-start")
    host, guest = family.seated(table, [0], host=True).page, family.seated(table, [1]).page
    for page in (host, guest):
        page.add_init_script(FAKE_WAKE_LOCK)
        arrive(page, address(family, table))
    held = "locks.map(lock => !lock.released)"
    assert (host.evaluate(held), guest.evaluate(held)) == ([True], [])
    host.evaluate("locks[0].release(), document.dispatchEvent(new Event('visibilitychange'))")
    assert host.evaluate(held) == [False, True]
    guest.close()
    says(host, "The game is waiting for Ben, who is away.")
    command(family, table, "stop", how="abandoned")
    expect(host.locator("main")).to_have_attribute("data-state", "over")
    assert host.evaluate(held) == [False, False]
