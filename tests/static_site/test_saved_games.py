"""Games in the browser's storage, when tabs die, share a game, or cannot store it; and games in files."""

import json
from pathlib import Path

from playwright.sync_api import expect

from krampus.core.record import parse_record
from tests.browser.family import press
from tests.browser.scenes import scene
from tests.browser.visitor import Visitor
from tests.scale import only_if_full

SAMPLE = Path(__file__).parents[1] / "samples" / "stored" / "games-1.json"
# As a browser that is set to block site data has them.
BLOCK = """for (const name of ['localStorage', 'sessionStorage', 'caches']) {
    Object.defineProperty(globalThis, name, {get() { throw new DOMException('denied', 'SecurityError'); }});
}
Object.defineProperty(navigator, 'serviceWorker', {get: () => localStorage});
indexedDB.open = () => { throw new DOMException('denied', 'SecurityError'); };
"""


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return Path(download.value.path()).read_bytes()


def load(page, content):
    """What the page says of a file of many games."""
    page.set_input_files("input[type=file]", {"name": "games.json", "mimeType": "text/plain", "buffer": content})
    page.wait_for_selector("dialog")
    lines = page.locator("dialog p").all_inner_texts()
    page.evaluate("document.querySelector('main').classList.add('before')")
    press(page, "Close")
    page.wait_for_selector("main:not(.before)")
    return lines


def save_all(page):
    return downloaded(page, page.get_by_role("button", name="Save all games"))


def test_a_game_outlasts_a_reload_and_a_killed_tab_even_without_its_tokens(visit):
    visitor = visit("phone")
    page = visitor.sit_at("mall-doorway")
    visitor.act("space:2")
    board = page.locator(".board").aria_snapshot()
    page.reload()
    visitor.settle()
    assert page.locator(".board").aria_snapshot() == board
    visitor.act("end")
    record = visitor.record()
    page.evaluate("localStorage.clear()")
    page.close()

    visitor.open_tab()
    visitor.go().get_by_role("link", name="Continue").click()
    visitor.settle()
    assert visitor.record() == record
    assert visitor.play(1)


@only_if_full
def test_two_tabs_take_turns_at_one_game_and_both_see_it_deleted(visit):
    visitor = visit()
    first = visitor.sit_at("sleigh-start")
    visitor.open_tab()
    second = visitor.load(f"/t/{first.url.rsplit('/', 1)[1]}")
    visitor.settle()
    for mover, other in [(second, first), (first, second)] * 2:
        visitor.page = mover
        visitor.play(1)
        record, revision = visitor.record(), visitor.revision
        visitor.page = other
        other.wait_for_selector(f'main[data-state=choosing][data-revision="{revision}"]')
        assert visitor.record() == record
        assert other.locator(".log").inner_text() == mover.locator(".log").inner_text()

    press(visitor.go(), "Delete this game")
    visitor.click("[data-confirm]")
    expect(first.locator("main.error-page")).to_contain_text("There is no such table")


@only_if_full
def test_with_storage_full_play_goes_on_and_is_stored_once_there_is_room(visit, site):
    visitor = visit("phone")
    page, origin = visitor.page, f"http://127.0.0.1:{site.port}"
    browser = visitor.context.new_cdp_session(visitor.go())
    browser.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    visitor.sit_at("mall-doorway")
    expect(page.get_by_role("dialog")).to_contain_text("storage is full")
    press(page, "Play on")
    visitor.act("space:2")
    press(page, "Menu")
    expect(page.locator("dialog a.gold")).to_have_text("Home")
    saved = downloaded(page, page.get_by_role("link", name="Save to a file"))
    assert parse_record(saved).steps == [*scene("mall-doorway").steps, "space:2"]
    press(page, "Menu")
    page.locator("dialog a.gold").click()
    page.get_by_role("link", name="Continue").click()
    press(page, "Play on")

    browser.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    visitor.settle()
    visitor.act("end")
    page.close()
    visitor.open_tab()
    expect(visitor.go().locator(".latest-game")).to_contain_text("Round")


def test_with_site_data_blocked_a_game_is_played_saved_to_a_file_and_guarded(visit):
    visitor = visit("phone", service_workers="allow")
    visitor.context.add_init_script(BLOCK)
    visitor.context.route(
        "**/worker.js", lambda route: route.fulfill(response=(sent := route.fetch()), body=BLOCK + sent.text())
    )
    visitor.start("sleigh")
    page = visitor.page
    expect(page.get_by_role("dialog")).to_contain_text("does not let this site store anything")
    saved = downloaded(page, page.get_by_role("button", name="Save to a file"))
    assert parse_record(saved) == visitor.record()
    press(page, "Play on")
    visitor.act("roll")
    record = visitor.record()
    assert [parse_record(json.dumps(game).encode()) for game in json.loads(save_all(visitor.go()))["games"]] == [record]
    expect(page.locator(".offline-status")).to_contain_text("needs a connection to open")
    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.accept()


def test_all_games_move_to_a_server_and_back_and_none_is_doubled(visit, browser, server):
    sample = json.loads(SAMPLE.read_bytes())
    games = sample["games"]
    bad = games[0] | {"steps": ["fly"]}
    page = visit().go()
    added, *faults = load(page, json.dumps(sample | {"games": [games[0], bad, None, *games[1:]]}).encode())
    assert added == "2 games were added."
    assert [fault.partition(":")[0] for fault in faults] == [f"Game {number} could not be opened" for number in (2, 3)]
    assert load(page, SAMPLE.read_bytes()) == ["0 games were added.", "2 were here already."]
    from_site = save_all(page)
    assert [game["steps"] for game in json.loads(from_site)["games"]] == [game["steps"] for game in games]

    at_home = Visitor(browser, server, reduced_motion="reduce")
    at_home.sit_at("mall-doorway")
    assert load(at_home.go(), from_site) == ["2 games were added."]
    assert load(at_home.page, from_site) == ["0 games were added.", "2 were here already."]
    from_server = save_all(at_home.page)
    at_home.context.close()
    assert at_home.complaints == []

    assert load(page, from_server) == ["One game was added.", "2 were here already."]
    expect(page.locator(".saved li")).to_have_count(3)
    newer = json.dumps({"format": 2, "games": games}).encode()
    page.set_input_files("input[type=file]", {"name": "new.json", "mimeType": "text/plain", "buffer": newer})
    expect(page.get_by_role("alert")).to_contain_text("saved by a newer Krampusnacht")
