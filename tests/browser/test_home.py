"""Setting a game up, and coming back to one."""

import json
import re

import pytest
from playwright.sync_api import expect

from krampus.tables.service import LISTED_AT_ONCE
from krampus.text import catalogue
from tests.browser.family import seeded_server
from tests.browser.hosts import both_hosts_if_full
from tests.browser.scenes import scene
from tests.server.client import bearer

own_server = pytest.mark.parametrize("server", ["own"], indirect=True)


@pytest.fixture
def server(request, tmp_path, server):
    if not hasattr(request, "param"):
        yield server
        return
    with seeded_server(tmp_path / "data") as own:
        yield own
        assert own.errors() == ""


@both_hosts_if_full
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
    page.select_option("#day-0", "31")
    page.select_option("#month-0", "11")
    page.get_by_role("button", name="Start the game").click()
    expect(page.get_by_role("alert")).to_have_text("Check Zoë's birthday: that month has at most 30 days.")
    page.select_option("#day-0", "1")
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
    assert visitor.record().steps[len(scene("mall-doorway").steps) :][:2] == ["space:2", "end"]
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


@both_hosts_if_full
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
    for content in (b"Dear Santa,", b"\x89PNG\0\0", b"[1]", saved.read_bytes()[:99]):
        saved.write_bytes(content)
        visitor.go().set_input_files("input[type=file]", saved)
        expect(page.get_by_role("alert")).to_contain_text("record.json is not a saved game, or it is damaged. Choose")
    visitor.complaints = [line for line in visitor.complaints if "422" not in line]


def test_a_game_is_deleted_only_after_asking(visit):
    visitor = visit()
    visitor.sit_at("sleigh-start")
    route, page = visitor.route, visitor.go()
    page.get_by_role("button", name="Delete this game").click()
    expect(page.get_by_role("dialog")).to_contain_text("Runaway Sleigh, with Anna and Ben, last played on")
    assert visitor.server.http.get(route).status_code == 200
    page.locator("[data-confirm]").click()
    expect(page.get_by_role("heading", name="Carry on playing")).to_have_count(0)
    assert visitor.server.http.get(route).status_code == 404


@pytest.mark.parametrize("owner", [True, False], ids=["owner", "guest"])
def test_every_saved_game_is_reached_and_none_pushes_play_out_of_view(visit, server, owner):
    def new_table(number):
        seats = [{"name": f"Child {number}"}, {"name": "W" * 40}]
        request = {"game": "sleigh", "options": {"variant": "heist"}, "seats": seats}
        return server.http.post("/api/tables", json=request, headers=bearer(server.owner_key)).raise_for_status().json()

    tables = [new_table(number) for number in range(LISTED_AT_ONCE + 3)]
    visitor = visit()
    visitor.remember(*(("owner", server.owner_key) if owner else ("tables", {each["id"]: each for each in tables})))
    page = visitor.go()
    for width, height in [(360, 560), (667, 331), (390, 760), (768, 1024), (1366, 650), (1366, 768)]:
        page.set_viewport_size({"width": width, "height": height})
        for link in ("Continue", "Play"):
            expect(page.get_by_text(link, exact=True).first).to_be_in_viewport(ratio=1, timeout=1000)
    page.get_by_role("button", name="Delete this game").first.click()
    page.locator("[data-confirm]").click()
    expect(page.locator(".latest-game")).to_contain_text(f"Child {len(tables) - 2} and")
    page.get_by_role("button", name="Show older games").click()
    expect(page.get_by_role("button", name="Show older games")).to_have_count(0)
    names = [text.partition(" and ")[0] for text in page.locator(".saved .names:visible").all_text_contents()]
    assert names == [f"Child {number}" for number in reversed(range(len(tables) - 1))]


@both_hosts_if_full
def test_the_childrens_link_starts_easy_and_leaves_play_as_it_was(visit):
    visitor = visit()
    page = visitor.go("/new/mall")
    page.get_by_role("radio", name="Hard").check()
    visitor.go().get_by_role("link", name="young children").click()
    expect(page.get_by_role("radio", name="Easy")).to_be_checked()
    page.get_by_role("radio", name="Normal").check()
    page.reload()
    visitor.press_start()
    assert (visitor.table()["options"]["difficulty"], visitor.record().pack["name"]) == ("normal", "Little Ones")
    visitor.go("/new/mall")
    assert [radio.input_value() for radio in page.locator(".tiles :checked").all()] == ["standard", "hard"]


@both_hosts_if_full
def test_choices_outlast_other_cards_and_a_reload(visit):
    visitor = visit()
    page = visitor.go("/new/mall")
    page.fill("#name-1", "Oma")
    page.check("[name=piece-1][value=teen]")
    page.select_option("#list-1", "office")
    page.uncheck("#coach")
    choices = "all => all.filter(each => each.checked !== false || each.type === 'text').map(each => each.value)"
    before = page.locator("form :is(input, select)").evaluate_all(choices)
    page.get_by_role("radio", name="Little Ones").check()
    expect(page.locator("#list-1")).to_have_value("")
    page.reload()
    expect(page.get_by_role("radio", name="Little Ones")).to_be_checked()
    page.get_by_role("radio", name="Standard").check()
    expect(page.locator("#list-1")).to_have_value("office")
    assert page.locator("form :is(input, select)").evaluate_all(choices) == before

    visitor.go("/new/sleigh").get_by_role("radio", name="Heist").check()
    page.reload()
    expect(page.get_by_role("radio", name="Heist")).to_be_checked()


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
    # A reload takes a while, in which more messages come.
    visitor.page.add_init_script("""navigation.addEventListener("navigate", (event) => {
        if (event.navigationType !== "reload" || window.putOff) return;
        event.preventDefault();
        setTimeout(() => { window.putOff = true; location.reload() }, 700);
    })""")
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
