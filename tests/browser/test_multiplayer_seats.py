"""Getting people to a table from their own devices, and moving their seats about."""

import re
import socket

import pytest
from playwright.sync_api import expect

from tests.browser.family import (
    Family,
    arrive,
    excuse,
    open_players,
    press,
    seeded_server,
    sit_down,
    stored_tokens,
    tour_of_a_shared_table,
    tour_of_the_waiting_room,
)
from tests.browser.scenes import SIZES
from tests.browser.test_screens import OUT_OF_VIEW, check
from tests.browser.visitor import launch_with
from tests.scale import scaled


@pytest.fixture
def family(browser, lasting_server):
    with Family(browser, lasting_server) as family:
        family.switch_lan(True)
        yield family


def link_on(page):
    return page.get_by_label("Link", exact=True).input_value()


def open_table(family, game, count):
    return family.post("/api/tables", "none", game=game, seats=[{"open": True}] * count, wait=True).json()


def test_a_family_gathers_in_the_waiting_room_and_moves_to_the_board(family):
    family.switch_lan(False)
    tv = family.owner()
    host = tv.go("/new/mall")
    press(host, "Play from your phones")
    expect(host.locator(".inviting")).to_contain_text("only this computer can reach")
    assert host.locator(".qr, .copy").count() == 0
    press(host, "Let phones join")
    link = link_on(host)
    assert link == f"{family.lan_url}/t/{tv.table()['id']}#join"

    mum, son = (family.device(url=family.lan_url).page for _ in range(2))
    mum.goto(link)
    son.goto(link)
    son.get_by_label("Name").fill("Be")
    press(son, "Chef Scorch")
    sit_down(mum, "Anna", "Chef Scorch", "The Office List")
    expect(son.get_by_role("button", name="Chef Scorch Anna")).to_be_disabled()
    expect(son.get_by_label("Name")).to_have_value("Be")
    sit_down(son, "Ben", "Sulky Sam")

    press(mum, "Sit here")
    sit_down(mum, "Baby")
    press(mum, "Change Baby's seat")
    mum.get_by_label("Name").fill("Mia")
    press(mum, "Save")
    press(host, "Add a seat")
    expect(host.locator(".place b")).to_have_text(["Anna", "Ben", "Mia", "Open seat"])
    assert mum.get_by_role("button", name="Start the game").count() == 0
    host.get_by_label("birthday nearest").select_option(label="Mia")
    host.get_by_label("An open seat goes to").select_option("casual")
    press(host, "Start the game")

    expect(mum.locator(".sentence")).to_have_text("Mia, pick a store to enter.")
    for page in (son, host):
        expect(page.locator(".sentence")).to_have_text("It is Mia's turn.")
    table = tv.table()
    assert [seat["piece"] for seat in table["seats"][:2]] == ["chef", "teen"]
    assert [seat["bot"] for seat in table["seats"]] == [None, None, None, "casual"]
    assert table["view"]["shoppers"][0]["list_id"] == "office"


def test_on_plain_http_a_guest_joins_by_code_copies_the_link_and_plays(browser, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = f"http://den.test:{port}"
    with (
        seeded_server(tmp_path, flags=["--public-url", url], port=port) as server,
        launch_elsewhere(browser) as elsewhere,
        Family(elsewhere, server) as family,
    ):
        host = family.owner().go("/new/sleigh")
        host.select_option("#bot-1", label="Someone on another device")
        press(host, "Start the game")
        expect(host.locator(".address")).to_have_text(f"den.test:{port}")
        code = "".join(host.locator(".room-code b").all_text_contents())

        phone = family.device(url=url)
        guest = phone.go()
        assert guest.evaluate("[isSecureContext, 'clipboard' in navigator, 'randomUUID' in crypto]") == [False] * 3
        guest.get_by_label("Join with a code").fill("AAAAAA")
        press(guest, "Join")
        expect(guest.get_by_role("alert")).to_contain_text("No table has that code")
        excuse(phone, 404)
        guest.get_by_label("Join with a code").fill(code.lower())
        press(guest, "Join")
        sit_down(guest, "Ben")

        press(guest, "Copy")
        expect(guest.get_by_role("alert")).to_have_text("The link is copied.")
        press(guest, "Chat")
        guest.get_by_label("Say something").press("ControlOrMeta+v")
        expect(guest.get_by_label("Say something")).to_have_value(f"{url}/t/{phone.table()['id']}#join")
        press(host, "Start the game")
        phone.settle()
        phone.act("roll")
        expect(host.locator(".log")).to_contain_text("Ben rolls")


def launch_elsewhere(browser):
    """A browser for which a made-up name is this computer, which makes its pages an insecure context."""
    return launch_with(browser.browser_type, "--host-resolver-rules=MAP den.test 127.0.0.1", "--no-proxy-server")


def test_the_code_is_renewed_and_help_comes_forward_when_nobody_gets_through(family):
    tokens = open_table(family, "sleigh", 2)
    page = family.seated(tokens, [], "laptop", host=True).page
    changes = {"visited": False, "seconds": 1}

    def change_the_invitation(route):
        invitation = route.fetch().json()
        other = invitation["links"][0] | {"home": "http://second.test", "link": "http://second.test/t/x#join"}
        route.fulfill(json=invitation | changes | {"links": [*invitation["links"], other]})

    page.route("**/invitation", change_the_invitation)
    page.clock.install()
    page.goto(f"{family.server.url}/t/{tokens['id']}")
    press(page, "second.test")
    expect(page.get_by_label("Link", exact=True)).to_have_value("http://second.test/t/x#join")
    expect(page.get_by_text("firewall may be")).to_be_hidden()
    changes["code"] = "BCDFGH"
    page.clock.fast_forward(60_000)
    expect(page.locator(".room-code b")).to_have_text(list("BCDFGH"))
    expect(page.get_by_text("firewall may be")).to_be_visible()
    expect(page.get_by_text("Guest, hotel and office Wi-Fi")).to_be_visible()
    page.unroute_all(behavior="ignoreErrors")


def test_two_tabs_are_two_players_and_each_gets_its_own_seat_back(family):
    tokens = open_table(family, "sleigh", 2)
    link, device = f"{family.server.url}/t/{tokens['id']}#join", family.device()
    santa, krampus = device.page, device.context.new_page()
    santa.goto(link)
    sit_down(santa, "Anna")
    krampus.goto(link)
    sit_down(krampus, "Ben")
    press(krampus, "Change Ben's seat")
    press(krampus, "Leave the seat")
    press(krampus, "Sit here")
    sit_down(krampus, "Ben")
    press(santa, "Start the game")  # as the host is not there
    expect(krampus.locator(".sentence")).to_have_text("Ben, roll the dice.")
    santa.reload()
    expect(santa.locator(".sentence")).to_have_text("It is Ben's turn, on another screen.")

    krampus.close()
    expect(santa.locator(".sentence")).to_have_text("The game is waiting for Ben, who is away.")
    scanned_again = arrive(device.context.new_page(), link)
    expect(scanned_again.locator(".sentence")).to_have_text("Ben, roll the dice.")
    expect(open_players(scanned_again).get_by_role("group", name="Anna")).to_contain_text("on another screen")


def test_a_private_link_moves_a_seat_and_the_host_replaces_a_lost_device(family):
    tokens = family.table("sleigh-start")
    laptop = family.at(tokens, [0, 1], "laptop", host=True).page
    assert laptop.get_by_role("button", name=re.compile("Chat|Point")).count() == 0
    ben = open_players(laptop).get_by_role("group", name="Ben")
    ben.get_by_role("button", name="Move to another device").click()
    first_link = link_on(laptop)
    phone = family.device(url=family.lan_url)
    arrive(phone.page, first_link)
    assert "#" not in phone.page.url
    expect(laptop.get_by_role("alert")).to_contain_text("Ben has moved to another screen")
    expect(laptop.locator(".sentence")).to_have_text("It is Ben's turn, on another screen.")
    assert stored_tokens(laptop)["tokens"] == [tokens["tokens"][0], None]
    phone.act("roll")

    phone.go()
    ben.get_by_role("button", name="Make a new link").click()
    tablet = family.device(url=family.lan_url)
    arrive(tablet.page, link_on(laptop))
    tablet.act("keep:123")
    arrive(phone.page, first_link)
    expect(phone.page.get_by_role("alert")).to_be_visible()
    expect(phone.page.locator(".sentence")).to_have_text("It is Ben's turn, on another screen.")
    excuse(phone, 401)


def test_the_owners_tv_shows_the_board_and_takes_no_seat_from_anybody(family):
    tokens = family.table("sleigh-start")
    address = f"{family.server.url}/t/{tokens['id']}"
    tv = arrive(family.owner().page, address)
    # With nobody there, it may be the owner's own game at one screen.
    expect(tv.locator(".sentence")).to_have_text("Ben, roll the dice.")
    family.at(tokens, [0])
    expect(tv.locator(".sentence")).to_have_text("The game is waiting for Ben, who is away.")

    open_players(tv).get_by_role("button", name="Play here").click()
    expect(tv.locator(".sentence")).to_have_text("Ben, roll the dice.")
    press(tv, "Just show the board here")
    tv.reload()
    expect(tv.locator(".sentence")).to_have_text("The game is waiting for Ben, who is away.")
    assert [bool(token) for token in stored_tokens(tv)["tokens"]] == [False, True]


@pytest.mark.parametrize("size", scaled(["phone"], SIZES))
def test_the_shared_screens_are_accessible(family, size):
    for _, page in tour_of_the_waiting_room(family, size):
        check(page)
    for table in scaled(["mall-fight"], ["mall-fight", "sleigh-dice"]):
        for name, page in tour_of_a_shared_table(family, size, table):
            check(page)
            assert page.evaluate(OUT_OF_VIEW) == [], name
