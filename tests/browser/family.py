"""Several devices at one table, and a tour of the screens that they see."""

import json
from types import SimpleNamespace

from playwright.sync_api import expect

from tests.browser.scenes import scene
from tests.browser.visitor import Visitor
from tests.server.client import bearer
from tests.serving import SEEDED, Server

LAN_ADDRESS = "127.0.0.2"  # the seeded server's one network address


def seeded_server(folder, **settings):
    return Server(folder, SEEDED, **settings)


class Family:
    """Makes devices, each a browser of its own. Closing it fails on a console error that no test has excused."""

    def __init__(self, browser, server):
        self.browser, self.server, self.devices = browser, server, []
        self.lan_url = f"http://{LAN_ADDRESS}:{server.port}"

    def __enter__(self):
        return self

    def __exit__(self, problem, *_):
        complaints = [complaint for device in self.devices for complaint in device.complaints]
        for device in self.devices:
            device.context.close()
        assert problem or (complaints, self.server.errors()) == ([], ""), (complaints, self.server.errors())

    def switch_lan(self, lan):
        self.post("/api/network", self.server.owner_key, lan=lan)

    def post(self, route, token, **body):
        return self.server.http.post(route, json=body, headers=bearer(token)).raise_for_status()

    def device(self, size="phone", url=None):
        site = SimpleNamespace(url=url or self.server.url, http=self.server.http)
        self.devices.append(Visitor(self.browser, site, size, reduced_motion="reduce"))
        return self.devices[-1]

    def owner(self, size="laptop"):
        device = self.device(size)
        device.remember("owner", self.server.owner_key)
        device.remember("speed", "instant")
        return device

    def table(self, name, speed="instant"):
        """The tokens of a table that stands at a scene."""
        sent = self.server.http.post(f"/api/records?speed={speed}", content=scene(name).to_json())
        return sent.raise_for_status().json()

    def state(self, tokens):
        return self.server.http.get(f"/api/tables/{tokens['id']}").json()

    def seated(self, tokens, seats, size="phone", host=False):
        """A device that has only some of a table's seats."""
        held = [token if seat in seats else None for seat, token in enumerate(tokens["tokens"])]
        device = self.device(size)
        own = {"id": tokens["id"], "host_token": tokens["host_token"] if host else None, "tokens": held}
        device.remember("tables", {tokens["id"]: own})
        return device

    def at(self, tokens, seats, size="phone", host=False):
        device = self.seated(tokens, seats, size, host)
        arrive(device.page, f"{self.server.url}/t/{tokens['id']}")
        return device


def arrive(page, address):
    page.goto(address)
    page.wait_for_selector("main[data-state]")
    return page


def excuse(device, status):
    """The browser logs every refusal as an error, so a test that provokes one says which."""
    assert any(str(status) in line for line in device.complaints)
    device.complaints[:] = [line for line in device.complaints if str(status) not in line]


def press(page, name):
    page.get_by_role("button", name=name).last.click()


def open_players(page):
    press(page, "Menu")
    press(page, "Players")
    return page.get_by_role("dialog", name="Players")


def sit_down(page, name, *choices):
    page.get_by_label("Name").fill(name)
    for choice in choices:
        press(page, choice)
    press(page, "Sit down")
    expect(page.locator(".place.mine", has_text=name)).to_be_visible()


def stored_tokens(page):
    (table,) = json.loads(page.evaluate("localStorage['krampusnacht.tables']")).values()
    return table


def tour_of_the_waiting_room(family, size):
    """Yields each screen's name and page."""
    family.switch_lan(False)
    host = family.owner(size).go("/new/mall")
    press(host, "Play from your phones")
    host.get_by_role("button", name="Let phones").wait_for()
    yield "waiting-closed", host
    press(host, "Let phones")
    press(host, "Add a seat")
    link = host.get_by_label("Link", exact=True).input_value()
    seats = "/api/tables/" + host.url.rsplit("/", 1)[1] + "/seats"
    family.post(f"{seats}/0", "none", name="Grandpa Joe", piece="banker", list="office")

    guest = family.device(size, family.lan_url).page
    guest.goto(link)
    guest.get_by_label("Name").wait_for()
    yield "waiting-seat", guest
    sit_down(guest, "Mia")
    guest.locator(".qr").wait_for()
    yield "waiting-guest", guest
    press(host, "Give seat 4 to a bot")
    host.get_by_text("steady bot").first.wait_for(state="attached")
    host.evaluate("scrollTo(0, 0)")
    yield "waiting-host", host
    host.get_by_text("Nobody getting through?").click()
    yield "waiting-help", host


def tour_of_a_shared_table(family, size, name):
    family.switch_lan(True)
    tokens = family.table(name)
    route, awaited = f"/api/tables/{tokens['id']}", family.state(tokens)["to_act"]
    page = family.at(tokens, [0 if awaited else 1], size, host=True).page
    page.get_by_role("button", name="Let a bot play").wait_for()
    yield "away", page

    page = family.at(tokens, [awaited], size).page
    friend = tokens["tokens"][0 if awaited else 1]
    family.post(f"{route}/chat", friend, text="Over here! Wait for me, and we can go together.")
    family.post(f"{route}/point", friend, subject="store:3" if name.startswith("mall") else "space:9")
    page.locator(".ring").wait_for()
    yield "pointed", page
    press(page, "Point at the board")
    yield "pointing", page
    press(page, "Point at the board")
    family.post(f"{route}/chat", tokens["tokens"][awaited], text="On my way")
    press(page, "Chat")
    yield "chat", page
    page.keyboard.press("Escape")
    open_players(page)
    yield "players", page
    press(page, "Move to another device")
    page.locator(".qr").wait_for()
    yield "seat-link", page
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")
    press(page, "Menu")
    yield "menu", page
    press(page, "Invite others")
    page.locator(".room-code").wait_for()
    yield "invitation", page
