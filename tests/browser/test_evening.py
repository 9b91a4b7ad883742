"""Random evenings through the real page, in which replies are lost, tabs close, seats move and rematches start."""

import json
from contextlib import contextmanager
from random import Random

import pytest
from playwright.sync_api import expect

from krampus.catalog import game_of, presenter_of
from krampus.core.record import retell
from tests.browser.family import Family, arrive, open_players, press, seeded_server
from tests.browser.visitor import Visitor
from tests.scale import only_if_full
from tests.server.client import bearer, until

TRIES = 3  # after which the page gives a command up
NAMES = ["Anna", "Ben", "Mia"]


class Device(Visitor):
    """One browser, with one tab or none."""

    def __init__(self, *args, **context):
        super().__init__(*args, **context)
        self.context.set_default_timeout(20_000)
        self.page.close()
        self.errors, self.storage = [], "{}"
        self.context.on("weberror", lambda raised: self.errors.append(raised.error.message))

    @property
    def is_open(self):
        return not self.page.is_closed()

    def new_tab(self):
        self.close_tab()
        self.page = self.context.new_page()
        return self.page

    def close_tab(self):
        self.tokens_of(0)
        self.page.close()

    def tokens_of(self, seat):
        """At any table, as a closed tab has not heard of the rematches."""
        if self.is_open:
            self.storage = self.page.evaluate("localStorage['krampusnacht.tables'] ?? '{}'")
        tables = json.loads(self.storage).values()
        return {token for table in tables for token in table["tokens"][seat : seat + 1] if token}

    def settle(self, after=-1):
        """The next choice may be another device's."""
        self.page.wait_for_selector(f'main[data-revision]:not([data-revision="{after}"])', state="attached")

    @contextmanager
    def losing(self, route, count):
        """The server has carried out what the block sends when it ends, but the first replies are lost."""
        if not count:
            with self.page.expect_response(f"**/{route}"):
                yield
            return
        lost = []

        def lose(sent):
            sent.fetch()
            sent.abort()
            lost.append(sent)

        self.page.route(f"**/{route}", lose, times=count)
        yield
        while len(lost) < count:
            self.page.wait_for_timeout(20)


def forced_among(record, start):
    """How many of its steps from there on were actions that a page takes unasked."""
    game = game_of(record)
    moves = list(zip([game.initial_state(), *retell(game, record.steps)], record.steps, strict=False))[start:]
    return sum(game.to_act(state) >= 0 and "forced" in presenter_of(game).offer(state, step) for state, step in moves)


class Evening:
    """It keeps its own account of who holds each seat and what has been said, and checks the pages against it."""

    def __init__(self, family, seed):
        self.family, self.rng, self.url = family, Random(seed), family.server.url
        self.game, count = [("mall", 3), ("sleigh", 2)][seed % 2]
        self.devices = [Device(family.browser, family.server, "phone", reduced_motion="reduce") for _ in range(3)]
        family.devices += self.devices
        self.host, self.holders = self.devices[0], self.devices[:count]
        self.tables, self.said = [], []

    @property
    def table(self):
        return self.family.state({"id": self.tables[-1]})

    def losses(self):
        return self.rng.choice([0, 1, TRIES])

    def gather(self):
        seats = [{"open": True}] * len(self.holders)
        keys = self.family.post("/api/tables", "none", game=self.game, seats=seats, wait=True).json()
        self.host.new_tab().goto(f"{self.url}/healthz")
        self.host.page.evaluate("text => localStorage['krampusnacht.tables'] = text", json.dumps({keys["id"]: keys}))
        self.tables.append(keys["id"])
        for device, name in zip(self.holders, NAMES, strict=False):
            page, count = device.new_tab(), self.losses()
            page.goto(f"{self.url}/t/{keys['id']}#join")
            page.get_by_label("Name").fill(name)
            with device.losing("seats/*", count):
                press(page, "Sit down")
            if count == TRIES and self.rng.random() < 0.5:
                device.new_tab().goto(f"{self.url}/t/{keys['id']}#join")
            elif count == TRIES:
                expect(page.get_by_role("alert")).to_contain_text("is not answering")
                page.evaluate("document.querySelector('dialog form')?.requestSubmit()")  # unless it has caught up
            expect(device.page.locator(".place.mine b")).to_have_text([name])
        with self.host.losing("start", self.losses()):
            press(self.host.page, "Start the game")
        assert [seat["name"] for seat in self.table["seats"]] == NAMES[: len(self.holders)]

    def bring_back(self, device):
        if device.is_open:
            return device.page
        page = device.new_tab()
        if device in self.holders and self.rng.random() < 0.3:
            page.goto(self.url)
            page.locator(f'a[href$="{self.tables[-1]}"]').click()
            device.settle()
        else:
            arrive(page, f"{self.url}/t/{self.rng.choice(self.tables)}#join")
        return page

    def leave(self, device):
        device.close_tab()
        # A seat that the server still counts as present would be left to that tab.
        if device in self.holders and (others := [other for other in self.devices if other.is_open]):
            name = NAMES[self.holders.index(device)]
            expect(open_players(others[0].page).get_by_role("group", name=name)).to_contain_text("Away")
            others[0].page.keyboard.press("Escape")

    # What can happen

    def move(self):
        before = self.table
        device = self.holders[before["to_act"]]
        self.bring_back(device)
        self.check()
        known = len(device.record().steps)
        with device.losing("actions", self.losses()):
            device.play(1)
        after = until(lambda: (now := self.table) and not any("forced" in offer for offer in now["legal"]) and now)
        assert after["revision"] == before["revision"] + 1 + forced_among(device.record(), known + 1)

    def chat(self):
        if len(set(self.holders)) == 1:
            return
        device, count = self.rng.choice(self.holders), self.losses()
        page = self.bring_back(device)
        self.said.append(self.rng.choice(["Your go", "Cocoa?"]))
        press(page, "Chat")
        page.get_by_label("Say something").fill(self.said[-1])
        with device.losing("chat", count):
            press(page, "Send")
        if count == TRIES:
            expect(page.get_by_label("Say something")).to_have_value(self.said[-1])
            with page.expect_response("**/chat"):
                press(page, "Send")
        page.reload()
        press(page, "Chat")
        expect(page.locator("dialog bdi")).to_have_text(self.said)
        page.keyboard.press("Escape")

    def close_a_tab(self):
        self.leave(self.rng.choice(self.devices))

    def move_a_seat(self):
        seat, count = self.rng.randrange(len(self.holders)), self.losses()
        old = self.holders[seat]
        new, late = self.rng.sample([device for device in self.devices if device is not old], 2)
        page = self.bring_back(old)
        open_players(page).get_by_role("group", name=NAMES[seat]).get_by_role("button", name="Move to").click()
        link = page.get_by_label("Link", exact=True).input_value().replace(self.family.lan_url, self.url)
        for _ in range(2):
            page.keyboard.press("Escape")
        self.leave(new)
        new.new_tab()
        with new.losing("move", count):
            arrive(new.page, link)
        self.holders[seat] = new
        self.leave(late)
        arrive(late.new_tab(), link)

    def stand_in(self):
        """The host plays an absent player's seat, and one of them ends that."""
        seats = [seat for seat, device in enumerate(self.holders) if device is not self.host]
        if not seats:
            return
        seat = self.rng.choice(seats)
        player, page = self.holders[seat], self.bring_back(self.host)
        self.leave(player)
        row = open_players(page).get_by_role("group", name=NAMES[seat])
        with self.host.losing("borrow", self.losses()):
            row.get_by_role("button", name="Play here").click()
        expect(row).to_contain_text("On this screen")
        page.keyboard.press("Escape")
        self.bring_back(player)
        self.holders[seat] = self.host
        self.check()
        device, label = self.rng.choice([(self.host, "Hand the seat back"), (player, "Take the seat back")])
        with device.losing("return", self.losses()):
            open_players(device.page).get_by_role("button", name=label).click()
        device.page.keyboard.press("Escape")
        self.holders[seat] = player

    def rematch(self):
        device, count = self.rng.choice(self.holders), self.losses()
        self.bring_back(device)
        press(self.bring_back(self.host), "Menu")
        press(self.host.page, "Abandon the game")
        self.rng.choice([other for other in self.devices if other not in (device, self.host)]).close_tab()
        with self.host.losing("stop", self.losses()):
            self.host.page.locator("[data-confirm]").click()
        with device.losing("rematch", count):
            press(device.page, "Play again")
        for player in self.devices:
            if player.is_open and player in self.holders and (player is not device or count == TRIES):
                press(player.page, "Go to the rematch")
        self.tables.append(self.table["rematch"])
        self.said = []

    def check(self):
        """Each seat has one holder, and the game waits for a choice on that holder's screen and no other."""
        table = self.table
        for device in self.devices:
            if device.is_open:
                device.page.wait_for_url(f"{self.url}/t/{table['id']}")
                state = "choosing" if device is self.holders[table["to_act"]] else "waiting"
                shown = f'main[data-state={state}][data-revision="{table["revision"]}"]'
                device.page.wait_for_selector(shown, state="attached")
            assert device.errors == []
        for seat, holder in enumerate(self.holders):
            while not any(map(self.works, holder.tokens_of(seat))):  # its request may be on its way again
                holder.page.wait_for_timeout(100)
            assert [device for device in self.devices if any(map(self.works, device.tokens_of(seat)))] == [holder]

    def works(self, token):
        route, stale = f"/api/tables/{self.tables[-1]}/actions", {"revision": -1, "action": "none"}
        return self.family.server.http.post(route, json=stale, headers=bearer(token)).status_code != 401


@only_if_full
@pytest.mark.parametrize("seed", range(12))
def test_each_seat_has_one_holder_each_command_counts_once_and_nobody_is_stuck(browser, tmp_path, seed):
    with seeded_server(tmp_path) as server, Family(browser, server) as family:
        family.switch_lan(True)
        evening = Evening(family, seed)
        evening.gather()
        events = [evening.move] * 3
        events += [evening.chat, evening.close_a_tab, evening.move_a_seat, evening.stand_in, evening.rematch]
        events *= 2
        evening.rng.shuffle(events)
        for event in events:
            evening.check()
            event()
        for device in evening.devices:
            evening.bring_back(device)
        evening.move()
        evening.check()
