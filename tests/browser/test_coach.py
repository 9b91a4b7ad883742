"""Hints, the win-chance bar and the coach's settings."""

import re

import pytest
from playwright.sync_api import expect

from krampus.catalog import game_of
from krampus.core.record import replay
from krampus.text import say
from tests.browser.coached import GAMES, ask_for_a_hint, position
from tests.browser.family import Family, press
from tests.browser.hosts import both_hosts_if_full
from tests.browser.scenes import NAMES, SIZES, find_record, offers
from tests.browser.test_screens import OUT_OF_VIEW, check
from tests.scale import scaled

COVERED = """() => {
    const note = document.querySelector('.hint').getBoundingClientRect();
    return [...document.querySelectorAll('.best-mark')].map(mark => mark.getBoundingClientRect()).filter(box =>
        box.left < note.right && box.right > note.left && box.top < note.bottom && box.bottom > note.top).length;
}"""


def follow(visitor, hint):
    """Take a hint by pressing only what it has lit."""
    before, best = visitor.revision, hint["options"][0]["id"]
    actions, taken = [best, hint["next"]["id"]] if hint["next"] else [best], len(visitor.record().steps)
    visitor.click(".best-mark")
    visitor.settle(before)
    assert visitor.record().steps[taken : taken + len(actions)] == actions


@pytest.mark.parametrize("game", GAMES)
def test_hints_light_a_control_leave_it_clear_and_go_with_the_move(visit, solved_gifts, game):
    visitor = visit("phone")
    page = visitor.sit_at(position(game))
    for _ in range(scaled(3, 60)):
        before = visitor.revision
        hint = ask_for_a_hint(page)
        expect(page.locator(".hint .reason")).to_have_text(say(hint["reason"], NAMES))
        expect(page.locator(".outlook")).to_contain_text("is exact" if game == "sleigh" else "is an estimate")
        assert page.locator(".options li").count() == len(hint["options"]) - 1
        assert page.locator(".options em").count() == sum(option["close"] for option in hint["options"][1:])
        assert page.evaluate(COVERED) == 0
        assert visitor.table()["revision"] == before
        follow(visitor, hint)
        expect(page.locator(".hint")).to_be_hidden()
        expect(page.locator(".best-mark")).to_have_count(0)
        if visitor.over:
            break


@pytest.mark.parametrize("game", GAMES)
def test_a_hint_and_the_bar_fit_every_screen(visit, solved_gifts, game):
    visitor = visit("phone")
    visitor.remember("chance", True)
    page = visitor.sit_at(position(game))
    page.locator(".chance").wait_for()
    ask_for_a_hint(page)
    page.locator(".unfold").click()
    for size in scaled(["sideways", "phone"] if game == "mall" else ["laptop"], SIZES):
        page.set_viewport_size(dict(zip(("width", "height"), SIZES[size], strict=True)))
        check(page)
        assert (page.evaluate(COVERED), page.evaluate(OUT_OF_VIEW)) == (0, []), size

    page.locator(".hint .round").focus()
    page.keyboard.press("Escape")
    expect(page.locator(".best-mark")).to_have_count(0)
    expect(page.locator(".ask-hint")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".hint")).to_be_visible()
    assert sum(visitor.table()["hints"]) == 1


def test_a_rival_sees_the_hint_and_the_host_can_turn_help_off(browser, server, solved_gifts):
    with Family(browser, server) as family:
        tokens = server.http.post("/api/records?speed=instant", content=position("sleigh").to_json()).json()
        seat = family.state(tokens)["to_act"]
        player, rival = family.at(tokens, [seat]).page, family.at(tokens, [1 - seat], host=True).page
        expect(rival.locator(".ask-hint")).to_have_count(0)
        ask_for_a_hint(player)
        expect(rival.locator(".hint h2")).to_have_text(player.inner_text(".hint h2"))
        expect(rival.locator(".best-mark").first).to_be_visible()
        expect(rival.locator(f".score[data-seat='{seat}']")).to_have_accessible_name(re.compile("Has had 1 hint"))

        press(player, "Menu")
        expect(player.get_by_role("button", name="Turn help off")).to_have_count(0)
        press(player, "Show the win chance")
        player.locator(".chance").wait_for()
        press(rival, "Menu")
        press(rival, "Turn help off")
        expect(player.locator(".ask-hint, .chance, .best-mark")).to_have_count(0)


@both_hosts_if_full
def test_set_up_offers_the_expert_and_a_table_without_help(visit):
    visitor = visit()
    page = visitor.go("/new/sleigh")
    page.get_by_role("radio", name="Homeward").check()
    page.locator("#bot-0").select_option(label="An expert bot")
    page.locator("#bot-1").select_option(label="A person")
    page.get_by_role("checkbox", name="Allow hints").uncheck()
    visitor.remember("speed", "instant")
    visitor.press_start()
    table = visitor.table()
    assert (table["coach"], table["seats"][0]["bot"]) == (False, "expert")
    expect(page.locator(".ask-hint, .solving-note")).to_have_count(0)


def test_the_page_says_so_only_while_the_deal_is_being_solved(visit, solved_gifts):
    """The snapshots are the server's, but for the flag: a real solve would end when it liked."""
    visitor, sockets = visit("phone"), []

    def pretend(socket):
        def relay(message):
            socket.send(message.replace('"solving":false', '"solving":true'))
            if '"solving"' in message:
                sockets.append((socket, message))

        socket.connect_to_server().on_message(relay)

    visitor.page.route_web_socket("**/events", pretend)
    record = position("sleigh").model_copy(deep=True)
    waiting = 1 - replay(game_of(record), record).seat
    record.seats[waiting] = record.seats[waiting].model_copy(update={"bot": "expert"})
    page = visitor.sit_at(record)
    expect(page.locator(".solving-note")).to_contain_text("plays by its estimate")
    assert page.evaluate(OUT_OF_VIEW) == []
    socket, solved = sockets[-1]
    socket.send(solved)
    expect(page.locator(".solving-note")).to_have_count(0)


def test_the_bar_is_off_at_first_is_remembered_and_waits_for_the_roll_to_be_shown(visit, solved_gifts):
    visitor = visit()
    page = visitor.sit_at(
        find_record("sleigh", GAMES["sleigh"], lambda game, state: offers(game, state, "roll")), "slow"
    )
    assert page.locator(".chance").count() == 0
    assert not page.evaluate("performance.getEntriesByType('resource').some(({name}) => name.includes('/coach/'))")
    press(page, "Menu")
    press(page, "Show the win chance")
    expect(page.locator(".chance")).to_contain_text("exact")

    # With the page's clock stopped, the roll stays in the air. The reload's first request is held until then.
    held = []
    page.clock.install()
    page.route("**/chance", lambda route: held.append(route), times=1)
    with page.expect_request("**/chance"):
        page.reload()
    visitor.settle()
    before = visitor.revision
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    visitor.click(".throw [data-act=roll]")
    page.locator(".die:not(.blank)").first.wait_for()
    with page.expect_response("**/chance") as answer:
        held[0].continue_()
    assert answer.value.json()["revision"] > before == visitor.revision
    page.evaluate("fetch('/healthz').then(response => response.text())")
    assert page.locator(".chance").count() == 0
    page.clock.resume()
    expect(page.locator(".chance b").first).to_have_text(f"{answer.value.json()['chance']:.0%}")


def test_only_what_is_certain_reads_as_certain(visit):
    cases = [[0, True], [1, True], [0.9999, True], [0.001, True], [1, False], [0.02, False], [0.624, False]]
    cases += [[0.6244, True, 1], [0.9999, True, 1]]
    figures = (
        visit()
        .go()
        .evaluate(
            """async cases => {
            const {percent} = await import(document.querySelector('[type=module]').src.replace('main', 'coach/format'));
            return cases.map(each => percent(...each));
        }""",
            cases,
        )
    )
    assert figures == ["0%", "100%", ">99%", "<1%", ">95%", "<5%", "60%", "62.4%", ">99.9%"]
