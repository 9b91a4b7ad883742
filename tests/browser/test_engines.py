"""WebKit, which every iPhone and iPad runs, and Firefox: whole games and a waiting room, by real clicks."""

import json
import re
from importlib.resources import files
from itertools import product
from random import Random

import pytest

from krampus.art import drawings
from krampus.catalog import game_of, make_bot
from krampus.core.record import parse_record, replay
from tests.browser.engines import PROGRAMS, open_tab, until
from tests.browser.scenes import SIZES, scene
from tests.browser.visitor import press_controls
from tests.programs import require
from tests.scale import scaled
from tests.static_site.visitor import table_in

MAGENTA = (255, 0, 255)
# Firefox gives a driver's script modules of its own, so the page's transport is reached by a script of the page.
PROBE = """delete document.body.dataset.answer;
    const src = `probe.js?${performance.now()}#${encodeURIComponent(arguments[0])}`;
    document.body.append(Object.assign(document.createElement('script'), {src}));"""


@pytest.fixture(scope="module", params=PROGRAMS)
def engine(request):
    require(*PROGRAMS[request.param])
    with open_tab(request.param) as tab:
        yield tab


@pytest.fixture
def tab(engine, server):
    """A phone that has never been here. The page must not scroll sideways when the test ends."""
    engine.go(server.url)
    engine.run("localStorage.clear(); sessionStorage.clear(); localStorage['krampusnacht.speed'] = '\"instant\"'")
    engine.resize(*SIZES["phone"])
    engine.go(server.url)
    yield engine
    assert engine.run("return document.documentElement.scrollWidth <= innerWidth")
    engine.go("about:blank")


def settle(tab, after=-1):
    tab.wait_for(f'main:is([data-state=choosing], [data-state=over]):not([data-revision="{after}"])')


def start(tab, game):
    tab.click(f"[data-game={game}] a.gold", "Play")
    tab.click("button", "Start the game")
    settle(tab)


def route_of(tab):
    return "/api/tables/" + tab.run("return location.pathname").rsplit("/", 1)[1]


def play_to_the_end(tab, get_record):
    """As the steady bot would. Returns the kinds of step in the game's record."""
    rng = Random(1)
    while not tab.has("main[data-state=over]"):
        record = parse_record(get_record())
        game, before = game_of(record), tab.run("return document.querySelector('main').dataset.revision")
        state = replay(game, record)
        legal = game.legal_actions(state)
        action = make_bot(game, "steady").choose(state, legal, rng) if len(legal) > 1 else legal[0]
        press_controls(action, tab.click, tab.has)
        settle(tab, before)
    return {step.split(":")[0] for step in parse_record(get_record()).steps}


WHOLE_GAMES = {
    "mall": ("phone", {"enter", "space", "attack", "leave", "end"}),
    "sleigh": ("sideways", {"roll", "keep", "walk", "board", "ride", "take", "end"}),
}


def whole_games(*usual):
    """A whole game takes a minute, so a default run shares the games and hosts among the engines."""
    return pytest.mark.parametrize(
        ("engine", "game"), scaled(usual, list(product(PROGRAMS, WHOLE_GAMES))), indirect=["engine"], scope="module"
    )


@whole_games(("webkit", "sleigh"), ("firefox", "mall"))
def test_a_game_is_played_from_the_home_page_to_its_end(tab, server, game):
    size, kinds = WHOLE_GAMES[game]
    tab.resize(*SIZES[size])
    start(tab, game)
    assert kinds <= play_to_the_end(tab, lambda: server.http.get(f"{route_of(tab)}/record").content)
    tab.wait_for("dialog.ending .verdict")
    verdict = tab.run("return document.querySelector('dialog.ending .verdict').textContent")
    assert verdict == server.http.get(route_of(tab)).json()["outcome"]["label"]


@whole_games(("webkit", "mall"))
def test_a_game_is_played_on_the_site_which_then_works_offline(engine, site, game):
    def ask(name):
        table = table_in(tab.run("return location.href"))
        tab.run(PROBE, json.dumps([name, {"table": table}, None]))
        return until(lambda: tab.run("return document.body.dataset.answer"), name).encode()

    tab, (size, kinds) = engine, WHOLE_GAMES[game]
    tab.go(f"{site.url}/")
    tab.run("localStorage['krampusnacht.speed'] = '\"instant\"'")
    tab.resize(*SIZES[size])
    start(tab, game)
    assert kinds <= play_to_the_end(tab, lambda: ask("GetRecord"))
    tab.wait_for("dialog.ending .verdict")
    verdict = tab.run("return document.querySelector('dialog.ending .verdict').textContent")
    assert verdict == json.loads(ask("GetTable"))["outcome"]["label"]
    tab.click("dialog a", "Home")
    tab.wait_for("[data-offline=ready]")
    site.stop()
    tab.go(f"{site.url}/")
    tab.click("summary", "Finished")
    tab.click("a.to-review" if game == "sleigh" else ".saved li a")  # the mall's review is slow
    tab.wait_for("main.table.sleigh" if game == "sleigh" else "dialog.ending")
    tab.go("about:blank")


def test_a_guest_takes_a_seat_sees_another_arrive_and_starts_the_game(tab, server):
    seats = [{"open": True}] * 3
    made = server.http.post("/api/tables", json={"game": "mall", "seats": seats}).raise_for_status().json()
    tab.go(f"{server.url}/t/{made['id']}#join")
    tab.click("dialog input")
    tab.type("Mia")
    tab.click("button", "Sit down")
    tab.wait_for(".place.mine")
    server.http.post(f"{route_of(tab)}/seats/1", json={"name": "Opa"}).raise_for_status()
    until(lambda: "Opa" in tab.run("return document.querySelector('main').textContent"), "Opa")
    tab.click("button", "Start")
    tab.wait_for(".board")
    table = server.http.get(route_of(tab)).json()
    assert table["started"] and [seat["name"] for seat in table["seats"][:2]] == ["Mia", "Opa"]


def test_a_phone_turned_on_its_side_keeps_the_hint_clear_of_the_other_controls(tab, server):
    made = server.http.post("/api/records?speed=instant", content=scene("mall-fight").to_json()).json()
    tab.run("localStorage['krampusnacht.tables'] = JSON.stringify({[arguments[0].id]: arguments[0]})", made)
    tab.go(f"{server.url}/t/{made['id']}")
    settle(tab)
    tab.resize(667, 331)
    box = "return document.querySelector(arguments[0]).getBoundingClientRect().toJSON()"
    assert tab.run(box, ".ask-hint")["bottom"] <= tab.run(box, ".controls")["top"]


@pytest.mark.parametrize(("game", "selector"), [("mall", ".store > .picture"), ("sleigh", ".board .picture")])
def test_a_backdrop_is_stretched_over_the_whole_of_its_box(tab, game, selector):
    """Each is put by itself on magenta, which none of the art uses."""
    tab.resize(*SIZES["laptop"])
    start(tab, game)
    show = """const image = document.querySelector(arguments[0]);
        const { width, height } = image.getBoundingClientRect();
        const { objectFit } = getComputedStyle(image);
        Object.assign(image.style, { width: `${width}px`, height: `${height}px`, objectFit });
        Object.assign(image.style, { background: "#f0f", position: "fixed", top: 0, left: 0, zIndex: 99 });
        document.body.append(image);
        return image.decode().then(() => {
            image.style.outline = "20px solid #f0f";
            return [0, 0, Math.floor(width), Math.floor(height)];
        });"""
    box = tab.run(show, selector)
    pixels = box[2] * box[3]

    def magenta():
        """In the box, and in the margin that shows that the box has been drawn."""
        drawn = tab.screenshot().crop((0, 0, box[2] + 9, box[3]))
        counts = {colour: count for count, colour in drawn.getcolors(2 * pixels)}
        return drawn.getpixel((box[2] + 4, 0)) == MAGENTA and counts[MAGENTA]

    bare = until(magenta, "the box") - 9 * box[3]
    assert pixels > 240 * 150 and bare / pixels < 0.01


def test_the_page_knows_the_size_of_every_drawing_that_a_pack_may_give_a_store():
    source = (files("krampus") / "web" / "art.js").read_text(encoding="utf-8")
    known = dict(re.findall(r'(\w+): "(\d+,\d+)"', source))
    for name, path in drawings().items():
        size = known.get(name.split("-")[0], "100,100").replace(",", " ")
        assert f'viewBox="0 0 {size}"' in path.read_text(encoding="utf-8").partition(">")[0], name
