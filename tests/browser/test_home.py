"""Setting a game up, and coming back to one."""

import json
import re

import pytest
from playwright.sync_api import expect

from krampus.text import catalogue
from tests.browser.family import seeded_server
from tests.browser.scenes import scene

own_server = pytest.mark.parametrize("server", ["own"], indirect=True)


@pytest.fixture
def server(request, tmp_path, server):
    if not hasattr(request, "param"):
        yield server
        return
    with seeded_server(tmp_path / "data") as own:
        yield own
        assert own.errors() == ""


def test_set_up_passes_on_every_choice_and_forgets_the_birthdays(visit):
    visitor = visit()
    page = visitor.go("/new/mall")
    page.get_by_role("radio", name="Hard").check()
    page.get_by_role("button", name="Add a player").click()
    page.get_by_role("checkbox", name="birthday").check()
    page.fill("#name-0", "Zoë")
    page.check("[name=piece-0][value=chef]")  # the third player's, who gets the first's instead
    page.select_option("#list-0", "office")
    page.select_option("#bot-1", "casual")
    page.select_option("#day-0", "1")
    page.select_option("#month-0", "12")
    page.select_option("#day-3", "2")
    page.get_by_role("button", name="Start the game").click()
    expect(page.get_by_role("alert")).to_contain_text("Player 4's birthday needs both")
    page.select_option("#month-3", "1")
    visitor.press_start()

    table = visitor.table()
    assert table["options"] == {"players": 4, "difficulty": "hard", "lists": ["office", None, None, None], "first": 3}
    assert [(seat["piece"], seat["bot"]) for seat in table["seats"]] == [
        ("chef", None),
        ("kid", "casual"),
        ("granny", "steady"),
        ("teen", None),
    ]
    assert table["seats"][0]["name"] == "Zoë"
    assert "month" not in page.evaluate("JSON.stringify(localStorage)")
    expect(visitor.go("/new/mall").locator("#name-0")).to_have_value("Zoë")


def test_set_up_gives_a_rough_time_and_does_not_offer_the_random_bot(visit):
    page = visit().go("/new/sleigh")
    for variant in page.locator(".tile").all():
        expect(variant).to_contain_text(re.compile(r"About \d+ minutes"))
    players = page.locator("#bot-0 option").evaluate_all("all => all.map(o => o.value)")
    assert players == ["", "open", "casual", "steady", "expert"]


@own_server
def test_an_open_page_carries_on_when_its_killed_server_comes_back(visit, server):
    visitor = visit()
    page = visitor.sit_at("mall-doorway")
    visitor.act("space:2")
    server.kill()
    expect(page.locator(".sentence")).to_contain_text("The connection is lost")
    assert page.locator("[data-act]").count() == 0
    server.start()
    visitor.settle()
    visitor.act("end")
    assert visitor.record().steps[-2:] == ["space:2", "end"]
    visitor.complaints = [line for line in visitor.complaints if "WebSocket connection" not in line]


@own_server
def test_the_owners_link_offers_a_game_again_in_a_new_browser_on_a_new_port(visit, server):
    first = visit()
    first.sit_at("mall-doorway")
    first.act("space:2")
    board = first.page.locator(".board").aria_snapshot()
    first.page.close()
    server.kill()
    server.port = 0
    server.start()

    second = visit()
    expect(second.go().get_by_role("heading", name="Carry on playing")).to_have_count(0)
    second.page.goto(server.owner_link)
    second.page.get_by_role("link", name="Round 1").click()
    second.settle()
    assert server.owner_key not in second.page.url
    assert second.page.locator(".board").aria_snapshot() == board
    second.act("end")


def test_a_record_is_downloaded_and_opened_again_and_a_bad_one_is_refused(visit, tmp_path):
    visitor = visit()
    page = visitor.sit_at("sleigh-cargo")
    view = visitor.table()["view"]
    page.get_by_role("button", name="Menu").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Save to a file").click()
    download.value.save_as(saved := tmp_path / "record.json")

    visitor.go().set_input_files("input[type=file]", saved)
    visitor.settle()
    assert visitor.table()["view"] == view

    record = json.loads(saved.read_text())
    record["steps"][6] = "take"
    saved.write_text(json.dumps(record))
    visitor.go().set_input_files("input[type=file]", saved)
    expect(page.get_by_role("alert")).to_contain_text(re.compile("step 7 .* 'take' is not legal now"))
    visitor.complaints = [line for line in visitor.complaints if "422" not in line]


def test_a_game_is_deleted_only_after_asking(visit):
    visitor = visit()
    visitor.sit_at("sleigh-start")
    route, page = visitor.route, visitor.go()
    page.get_by_role("button", name="Delete this game").click()
    assert visitor.server.http.get(route).status_code == 200
    page.locator("[data-confirm]").click()
    expect(page.get_by_role("heading", name="Carry on playing")).to_have_count(0)
    assert visitor.server.http.get(route).status_code == 404


def test_a_visitor_without_tokens_watches_and_can_take_an_open_seat(visit, server):
    request = {"game": "sleigh", "seats": [{"name": "Anna"}, {"open": True}]}
    visitor = visit()
    page = visitor.go("/t/" + server.http.post("/api/tables", json=request).json()["id"])
    page.get_by_role("button", name="Sit here").click()
    page.get_by_label("Name").fill("Ben")
    page.keyboard.press("Enter")
    expect(page.locator(".sentence")).to_have_text("Ben, roll the dice.")
    watcher = visit().go(page.url.removeprefix(server.url))
    expect(watcher.locator(".sentence")).to_have_text("It is Ben's turn, on another screen.")
    assert watcher.locator("[data-act]").count() == 0


def test_a_browser_without_storage_is_told_why_it_cannot_play(visit):
    visitor = visit()
    visitor.context.add_init_script("Storage.prototype.setItem = () => { throw new Error('blocked'); }")
    visitor.go("/new/sleigh").get_by_role("button", name="Start the game").click()
    expect(visitor.page.get_by_role("alert")).to_contain_text("blocks site storage")


def test_a_page_from_an_older_version_reloads(visit):
    visitor = visit()
    versions = iter(["0123456789ab"])

    def pretend_newer_once(socket):
        server = socket.connect_to_server()
        if version := next(versions, None):
            server.on_message(lambda message: socket.send(json.dumps(json.loads(message) | {"version": version})))

    visitor.page.route_web_socket("**/events", pretend_newer_once)
    page = visitor.sit_at("sleigh-start")
    assert page.evaluate("performance.getEntriesByType('navigation')[0].type") == "reload"


def test_a_catalogue_alone_translates_the_whole_table(visit):
    def foreign(text):
        return re.sub(r"(\{\w+\})|[A-Za-z]", lambda found: found[1] or "ж", text)

    record = scene("mall-fight")
    pack_text = re.findall(r'"(?:name|gift|kind|flavour|wronged)": "(.*?)"[,}]', json.dumps(record.pack))
    messages = {key: foreign(text) for key, text in catalogue("en").items()}
    messages |= {f"pack:{text}": foreign(text) for text in pack_text}
    visitor = visit(locale="bg-BG")
    visitor.page.route("**/languages.json", lambda r: r.fulfill(json={"languages": {"en": "", "bg": ""}}))
    visitor.page.route("**/text/bg.json", lambda route: route.fulfill(json=messages))
    page = visitor.sit_at(record)
    expect(page.locator(".log li").first).to_be_attached()
    labels = page.locator("[aria-label]").evaluate_all("all => all.map(each => each.ariaLabel).join(' ')")
    words = set(
        re.findall("[A-Za-z]+", " ".join(page.locator("main *:not(:has(*))").all_text_contents()) + " " + labels)
    )
    assert words == {word for seat in record.seats for word in seat.name.split()}
    assert page.get_attribute("html", "lang") == "bg"


def test_a_form_keeps_its_controls_and_the_focus_as_it_is_redrawn(visit):
    page = visit().go("/new/mall")
    page.fill("#name-2", "Mia")
    page.evaluate("window.before = [...document.querySelectorAll('form :is(input, select, button)')]")
    for control, key in [("[name=piece-0]:checked", "ArrowRight"), ("#add-player", "Enter"), ("#birthdays", "Space")]:
        page.locator(control).press(key)
        expect(page.locator(control)).to_be_focused()
    expect(page.locator("[name=piece-1]:checked")).to_have_value("granny")
    assert page.evaluate("before.length > 30 && before.every(control => control.isConnected)")
    page.locator("#remove-1").press("Enter")
    expect(page.locator("#remove-1")).to_be_focused()
    assert [field.input_value() for field in page.get_by_label("Name").all()] == ["", "Mia", ""]
    assert [field.input_value() for field in page.get_by_label("Played by").all()] == ["", "steady", ""]
