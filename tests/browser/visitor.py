"""Somebody at a browser, who plays only by what is on the page."""

import json
import os
import shutil
from itertools import count, islice
from random import Random

from krampus.catalog import game_of, make_bot
from krampus.core.record import parse_record, replay, retell
from tests.browser.scenes import SIZES, scene
from tests.scale import FULL
from tests.server.client import bearer

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_NO_GPU = ["--disable-gpu", "--disable-software-rasterizer"]  # imitating one is slower than drawing without
_ADD_TABLE = """table => {
    const known = JSON.parse(localStorage['krampusnacht.tables'] ?? '{}');
    localStorage['krampusnacht.tables'] = JSON.stringify({...known, [table.id]: table});
}"""


def launch(playwright):
    return launch_with(playwright.chromium)


def launch_with(chromium, *flags):
    """`scripts/test` finds or installs Chromium, and names it here. Without one this fails; it never skips."""
    path = os.environ.get("KRAMPUS_CHROMIUM") or shutil.which("chromium-headless-shell") or shutil.which("chromium")
    return chromium.launch(executable_path=path, args=[*_QUIET, *_NO_GPU, *flags])


def press_controls(action, press, has):
    """Take a game's action through the controls that the page offers for it."""
    kind, *args = action.split(":")
    control = f'[data-act="{action}"]'
    if kind in ("play", "give"):
        press(f'.hand [data-explain="item:{args[0]}"]')
        control = f".explainer {control}"
    elif kind == "rescue" and not has(control):
        press(".portal")
        control = f".explainer {control}"
    elif kind == "keep" and action != "keep:123":
        for die in args[0].removeprefix("none"):
            if has(pick := f'[data-pick="die{int(die) - 1}=keep"]'):
                press(pick)
    elif kind in ("walk", "push", "ride") and not has(control):
        press(f'[data-pick="move={kind}"]')
    press(control)
    if has("dialog [data-confirm]"):
        press("dialog [data-confirm]")


class Visitor:
    def __init__(self, browser, server, size="laptop", **context):
        width, height = SIZES[size]
        self.server = server
        self.context = browser.new_context(
            viewport={"width": width, "height": height}, has_touch=width < 1000, **context
        )
        self.complaints = []
        self.open_tab()

    def open_tab(self):
        """It becomes the one that this visitor looks at."""
        server = self.server
        self.page = page = self.context.new_page()
        page.set_default_timeout(60_000)
        page.on("console", lambda line: line.type == "error" and self.complaints.append(line.text))
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        if FULL:  # hearing of each request is slow, and the page's policy makes one to another host an error anyway
            page.on(
                "request",
                lambda sent: sent.url.startswith((server.url, "blob:")) or self.complaints.append(sent.url),
            )

    def go(self, path="/"):
        self.page.goto(self.server.url + path)
        self.page.wait_for_selector("main")
        return self.page

    def remember(self, name, value):
        stored = json.dumps(json.dumps(value))
        self.context.add_init_script(f"localStorage['krampusnacht.{name}'] ??= {stored}")

    def sit_at(self, record, speed="instant"):
        """At a table that stands where a record, or the scene of that name, ends."""
        record = scene(record) if isinstance(record, str) else record
        tokens = (
            self.server.http.post(f"/api/records?speed={speed}", content=record.to_json()).raise_for_status().json()
        )
        if self.page.url.startswith(self.server.url):
            self.page.evaluate(_ADD_TABLE, tokens)
        else:
            self.remember("tables", {tokens["id"]: tokens})
        self.go(f"/t/{tokens['id']}")
        self.settle()
        return self.page

    def start(self, game):
        """The two clicks from the home page."""
        self.go().locator(f"[data-game={game}]").get_by_role("link", name="Play", exact=True).click()
        self.press_start()

    def press_start(self):
        self.page.get_by_role("button", name="Start the game").click()
        self.settle()

    def settle(self, after=-1):
        """Skip any opening, and wait for a choice or the end, at a later revision than `after`."""
        table = f'main:is([data-state=choosing], [data-state=over]):not([data-revision="{after}"])'
        self.page.wait_for_selector(f"{table}, dialog.cutscene[open]", state="attached")
        if self.page.locator("dialog.cutscene[open]").count():
            self.page.keyboard.press("Escape")
            self.page.wait_for_selector(table, state="attached")

    @property
    def revision(self):
        return int(self.page.get_attribute("main", "data-revision"))

    @property
    def over(self):
        return self.page.get_attribute("main", "data-state") == "over"

    @property
    def route(self):
        return "/api/tables/" + self.page.url.rsplit("/", 1)[1].removesuffix("?review")

    def table(self):
        return self.server.http.get(self.route).json()

    def record(self):
        return parse_record(self.server.http.get(self.route + "/record").content)

    def review(self):
        return self.server.http.get(self.route + "/review").json()

    def saved_games(self):
        return self.server.http.get("/api/tables", headers=bearer(self.server.owner_key)).json()["tables"]

    def click(self, selector):
        control = self.page.locator(selector).first
        # A store is entered by its awning. The monsters in its middle explain themselves instead.
        control.click(position={"x": 30, "y": 12} if "door" in (control.get_attribute("class") or "") else None)
        self.page.mouse.move(0, 0)  # so that the next click is no double click, wherever it falls

    def key_to(self, selector):
        """Reach a control with the keyboard alone, and press it."""
        is_choice = self.page.locator(selector).first.evaluate("e => e.matches('[data-act], [data-pick], .playable')")
        in_note = selector.startswith((".explainer", "dialog"))
        for _ in range(120):
            if self.page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return self.page.keyboard.press("Enter")
            self.page.keyboard.press("ArrowRight" if is_choice and not in_note else "Tab")
        raise AssertionError(f"the keyboard cannot reach {selector}")

    def act(self, action, press=None):
        before = self.revision
        press_controls(action, press or self.click, lambda selector: self.page.locator(selector).count())
        self.settle(before)

    def play_to_the_end(self, press=None):
        return self.play(None, press)

    def play(self, most, press=None):
        """As the steady bot would, until the game is over or `most` actions are taken.

        Returns the people's actions, with those that the page took for them.
        """
        record = self.record()
        game, rng, known = game_of(record), Random(1), len(record.steps)
        bot = make_bot(game, "steady")
        for _ in islice(count(), most):
            if self.over:
                break
            state = replay(game, record)
            legal = game.legal_actions(state)
            self.act(bot.choose(state, legal, rng) if len(legal) > 1 else legal[0], press)
            record = self.record()
        people = {at for at, seat in enumerate(record.seats) if not seat.bot}
        moves = zip([game.initial_state(), *retell(game, record.steps)], record.steps, strict=False)
        return [step for state, step in islice(moves, known, None) if game.to_act(state) in people]
