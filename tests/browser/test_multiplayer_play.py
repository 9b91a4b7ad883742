"""Playing on from several devices: bad connections, absent players, talk and rematches."""

import pytest
from playwright.sync_api import expect

from tests.browser.family import Family, arrive, excuse, open_players, press
from tests.browser.network import Line


@pytest.fixture
def family(browser, lasting_server):
    with Family(browser, lasting_server) as family:
        yield family


def on_a_line(family, tokens, seats):
    device = family.seated(tokens, seats)
    line = Line(device.page)
    device.page.clock.install()
    arrive(device.page, f"{family.server.url}/t/{tokens['id']}").evaluate("window.sameLoad = true")
    return device, line


def play(family, tokens, action):
    table = family.state(tokens)
    token = tokens["tokens"][table["to_act"]]
    family.post(f"/api/tables/{tokens['id']}/actions", token, revision=table["revision"], action=action)


def test_a_phone_that_wakes_with_a_dead_socket_says_so_and_catches_up(family):
    tokens = family.table("sleigh-start")
    phone, line = on_a_line(family, tokens, [1])
    page = phone.page
    line.cut()
    play(family, tokens, "roll")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.clock.fast_forward(3000)
    expect(page.locator(".sentence")).to_contain_text("The connection is lost")
    assert page.locator("[data-act]").count() == 0
    line.up = True
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.get_by_role("button", name="Keep all")).to_be_visible()
    expect(page.locator(".log")).to_contain_text("Ben rolls")
    assert page.evaluate("window.sameLoad")


def test_a_move_over_a_dead_socket_counts_once_or_is_refused_in_words(family):
    tokens = family.table("mall-doorway")
    phone, line = on_a_line(family, tokens, [family.state(tokens)["to_act"]])
    page, steps, before = phone.page, phone.record().steps, phone.revision
    line.cut()
    line.up = True
    with page.expect_response("**/actions"):
        phone.click('[data-act="space:2"]')
    page.clock.run_for(3000)
    phone.settle(before)
    assert phone.record().steps == [*steps, "space:2"]

    line.cut()
    line.up = True
    before = phone.revision
    family.post(f"{phone.route}/undo", tokens["tokens"][phone.table()["to_act"]], revision=before)
    phone.click("[data-act^=attack]")
    expect(page.get_by_role("alert")).to_contain_text("so it did not count")
    page.clock.run_for(3500)
    phone.settle(before)
    expect(page.locator(".sentence")).to_contain_text("pick a space")
    assert phone.record().steps == steps
    excuse(phone, 409)


def test_a_double_tap_under_lag_plays_once_and_the_slower_of_two_devices_is_told(family):
    tokens = family.table("sleigh-start")
    slow, quick = (family.at(tokens, [1]) for _ in range(2))
    before, held = slow.revision, []
    slow.page.route("**/actions", lambda route: held.append(route))
    box = slow.page.locator(".throw [data-act=roll]").bounding_box()
    for _ in range(3):
        slow.page.mouse.click(box["x"] + 20, box["y"] + 20)
    quick.act("roll")
    slow.settle(before)
    (request,) = held
    request.continue_()
    expect(slow.page.get_by_role("alert")).to_contain_text("so it did not count")
    assert slow.table()["revision"] == before + 1
    excuse(slow, 409)


def test_an_absent_hosts_seat_is_lent_to_a_bot_and_taken_back(family):
    tokens = family.table("sleigh-start")
    host, guest = family.at(tokens, [1], host=True), family.at(tokens, [0])
    address, page = host.page.url, guest.page
    host.act("roll")
    host.act("keep:123")
    expect(page.locator("main")).to_have_attribute("data-revision", str(host.revision))
    press(page, "Undo")
    expect(page.get_by_role("alert")).to_contain_text("only they can take it back")

    host.go()
    expect(page.locator(".sentence")).to_have_text("The game is waiting for Ben, who is away.")
    expect(page.get_by_role("button", name="Ben has 0 gifts (away)")).to_contain_text("away")
    press(page, "Let a bot play")
    expect(page.locator(".sentence")).to_have_text("Anna, roll the dice.")
    expect(page.locator('.score[data-seat="1"]')).to_contain_text("bot")

    arrive(host.page, address)
    press(host.page, "Take the seat back")
    expect(page.locator('.score[data-seat="1"] .absence')).to_have_count(0)
    while (table := family.state(tokens))["to_act"] == 0:
        play(family, tokens, table["legal"][-1]["id"])
    expect(host.page.locator(".sentence")).to_have_text("Ben, roll the dice.")


def test_a_seat_is_lent_and_taken_back_at_one_screen(family):
    tokens = family.table("sleigh-start")
    page = family.at(tokens, [0, 1]).page
    ben = open_players(page).get_by_role("group", name="Ben")
    ben.get_by_role("button", name="Let a bot play").click()
    expect(page.locator(".sentence")).to_have_text("Anna, roll the dice.")
    ben.get_by_role("button", name="Take the seat back").click()
    expect(ben).to_contain_text("On this screen")
    assert [seat["lent"] for seat in family.state(tokens)["seats"]] == [False, False]


def test_chat_is_shown_marked_unread_kept_and_stays_text(family):
    tokens = family.table("sleigh-start")
    anna, ben = (family.at(tokens, [seat]).page for seat in (0, 1))
    hostile = "<img src=x onerror=alert(1)> {who} $& </p>"
    press(anna, "Chat")
    anna.get_by_label("Say something").fill(hostile)
    anna.keyboard.press("Enter")
    expect(ben.get_by_role("log", name="New in the chat")).to_contain_text(f"Anna {hostile}")
    press(anna, "Ho ho ho!")
    expect(ben.get_by_role("button", name="Chat: 2 unread")).to_be_visible()
    ben.reload()
    press(ben, "Chat: 2 unread")
    expect(ben.locator("dialog .chat-line")).to_have_text([f"Anna {hostile}", "Anna Ho ho ho!"])
    assert ben.locator('img[src="x"]').count() == 0
    ben.keyboard.press("Escape")
    expect(ben.get_by_role("button", name="Chat", exact=True)).to_be_visible()


@pytest.mark.parametrize("name", ["mall-start", "sleigh-dice"])
def test_pointing_shows_everywhere_works_out_of_turn_by_keyboard_and_never_moves(family, name):
    tokens = family.table(name)
    table = family.state(tokens)
    acting, idle = table["to_act"], 0 if table["to_act"] else 1
    player, friend = family.at(tokens, [acting]), family.at(tokens, [idle], "laptop")
    lit = player.page.locator(".board [data-act]").first
    subject, box = lit.get_attribute("data-explain"), lit.bounding_box()
    press(player.page, "Point at the board")
    player.page.clock.install(time=0)
    player.page.clock.pause_at(60)  # so that the two taps are close, however slow the machine
    for _ in range(2):
        player.page.touchscreen.tap(box["x"] + 30, box["y"] + 12)
    expect(friend.page.locator(".ring")).to_have_attribute("data-subject", subject)
    expect(friend.page.locator(".pointer-label")).to_have_text(table["seats"][acting]["name"])
    player.page.clock.resume()

    friend.key_to("[data-command=point]")
    for key in ("ArrowRight", "ArrowRight"):
        friend.page.keyboard.press(key)
    subject = friend.page.evaluate("document.activeElement.dataset.explain")
    friend.page.keyboard.press("Enter")
    expect(player.page.locator(f'.ring[data-subject="{subject}"]')).to_be_visible()
    expect(player.page.locator("[aria-live]")).to_contain_text(f"{table['seats'][idle]['name']} points at")
    player.settle()
    assert family.state(tokens)["revision"] == table["revision"]


def test_any_player_starts_a_rematch_the_other_is_offered_it_and_the_tv_follows(family):
    tokens = family.table("sleigh-santa")
    anna, ben, tv = (family.at(tokens, seats).page for seats in ([0], [1], []))
    assert tv.get_by_role("button", name="Play again").count() == 0
    press(anna, "Play again")
    expect(tv.locator(".sentence")).to_have_text("The game is waiting for Ben, who is away.")
    press(ben, "Go to the rematch")
    expect(ben.locator(".sentence")).to_have_text("Ben, roll the dice.")
    expect(anna.locator(".sentence")).to_have_text("It is Ben's turn, on another screen.")
    assert {anna.url, ben.url, tv.url} == {f"{family.server.url}/t/{family.state(tokens)['rematch']}"}
