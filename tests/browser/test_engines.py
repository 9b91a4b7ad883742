"""WebKit, which every iPhone and iPad runs, and Firefox: whole games and a waiting room, by real clicks."""

import json
import re
from importlib.resources import files
from itertools import count, islice, product
from random import Random

import pytest

from krampus.art import drawings
from krampus.catalog import game_of, make_bot
from krampus.core.record import parse_record, replay
from tests.browser.engines import PROGRAMS, open_tab, until
from tests.browser.scenes import SIZES, last_choice_of, scene
from tests.browser.visitor import press_controls
from tests.programs import require
from tests.scale import only_if_full, scaled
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


def play(tab, get_record, most=None):
    """As the steady bot would, to the end or for `most` actions. Returns the kinds of step in the game's record."""
    rng = Random(1)
    for _ in islice(count(), most):
        if tab.has("main[data-state=over]"):
            break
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


def sit_at(tab, server, record):
    made = server.http.post("/api/records?speed=instant", content=record.to_json()).json()
    tab.run("localStorage['krampusnacht.tables'] = JSON.stringify({[arguments[0].id]: arguments[0]})", made)
    tab.go(f"{server.url}/t/{made['id']}")
    settle(tab)


def verdict_in(tab):
    tab.wait_for("dialog.ending .verdict")
    return tab.run("return document.querySelector('dialog.ending .verdict').textContent")


def games(*usual):
    """A default run shares the games and hosts among the engines."""
    return pytest.mark.parametrize(
        ("engine", "game"), scaled(usual, list(product(PROGRAMS, WHOLE_GAMES))), indirect=["engine"], scope="module"
    )


def start_on_the_site(tab, site, game):
    """Returns a way to ask about the table."""

    def ask(name):
        table = table_in(tab.run("return location.href"))
        tab.run(PROBE, json.dumps([name, {"table": table}, None]))
        return until(lambda: tab.run("return document.body.dataset.answer"), name).encode()

    tab.go(f"{site.url}/")
    tab.run("localStorage['krampusnacht.speed'] = '\"instant\"'")
    tab.resize(*SIZES[WHOLE_GAMES[game][0]])
    start(tab, game)
    return ask


@games(("webkit", "sleigh"), ("firefox", "mall"))
def test_the_first_turn_of_a_game_is_played_and_the_last_of_another(tab, server, game):
    def get_record():
        return server.http.get(f"{route_of(tab)}/record").content

    tab.resize(*SIZES[WHOLE_GAMES[game][0]])
    start(tab, game)
    assert "end" in play(tab, get_record, 6)
    sit_at(tab, server, last_choice_of(scene({"mall": "mall-won", "sleigh": "sleigh-santa"}[game])))
    play(tab, get_record)
    assert verdict_in(tab) == server.http.get(route_of(tab)).json()["outcome"]["label"]


@games(("webkit", "mall"))
def test_the_first_moves_are_played_on_the_site(engine, site, game):
    ask = start_on_the_site(engine, site, game)
    assert {"enter", "roll"} & play(engine, lambda: ask("GetRecord"), 2)
    engine.go("about:blank")


@only_if_full
@pytest.mark.parametrize("game", WHOLE_GAMES)
def test_a_game_is_played_from_the_home_page_to_its_end(tab, server, game):
    size, kinds = WHOLE_GAMES[game]
    tab.resize(*SIZES[size])
    start(tab, game)
    assert kinds <= play(tab, lambda: server.http.get(f"{route_of(tab)}/record").content)
    assert verdict_in(tab) == server.http.get(route_of(tab)).json()["outcome"]["label"]


@only_if_full
@pytest.mark.parametrize("game", WHOLE_GAMES)
def test_a_game_is_played_on_the_site_which_then_works_offline(engine, site, game):
    tab, kinds, ask = engine, WHOLE_GAMES[game][1], start_on_the_site(engine, site, game)
    assert kinds <= play(tab, lambda: ask("GetRecord"))
    assert verdict_in(tab) == json.loads(ask("GetTable"))["outcome"]["label"]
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
    sit_at(tab, server, scene("mall-fight"))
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
