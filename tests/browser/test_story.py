"""The mall's story on the page: the opening, the big die and the ending."""

import pytest
from playwright.sync_api import expect

from krampus.mall import events
from tests.browser.family import Family
from tests.browser.moments import Stage, find_moment
from tests.browser.scenes import find_record, scene
from tests.scale import scaled

# So that no shot ends by itself, however slow the machine is.
NO_LONG_TIMERS = "{ const set = setTimeout; window.setTimeout = (then, ms) => ms > 3000 ? 0 : set(then, ms); }"
IN_VIEW = """control => {
    const {left, top, right, bottom} = control.getBoundingClientRect();
    const corners = [[left + 9, top + 9], [right - 9, bottom - 9]];
    return corners.every(point => control.contains(document.elementFromPoint(...point)));
}"""


def begin(visitor, record):
    """At a new table, without waiting for its opening to end."""
    tokens = visitor.server.http.post("/api/records?speed=slow", content=record.to_json()).json()
    visitor.go().evaluate("it => localStorage['krampusnacht.tables'] = JSON.stringify({[it.id]: it})", tokens)
    return visitor.go(f"/t/{tokens['id']}")


def test_the_opening_tells_the_story_deals_the_lists_and_is_shorter_the_second_time(visit):
    visitor = visit("phone")
    record = find_record("mall", {"players": 2, "lists": ["family", "office"]}, lambda game, state: True)
    record = record.model_copy(update={"steps": []})  # with both lists chosen, nothing is dealt
    visitor.page.add_init_script(NO_LONG_TIMERS)
    page = begin(visitor, record)
    stage = page.locator(".cutscene")
    for words in ("chain themselves shut", "erupts", "I know what you did", "best jumper you boiled", "the intern"):
        expect(stage).to_contain_text(words)
        assert page.get_attribute("main", "data-state") == "waiting"
        page.keyboard.press("Enter")
    visitor.settle()
    page.reload()
    visitor.settle()
    assert stage.count() == 0

    begin(visitor, record)
    expect(stage).to_be_visible()
    assert stage.get_attribute("data-shot") == "krampus"
    stage.get_by_role("button", name="Skip").click()
    visitor.settle()
    assert stage.count() == 0


def test_a_person_throws_the_die_for_a_rescue_and_the_result_waits_for_that(visit):
    stage = Stage(visit("phone"))
    record, steps = find_moment({"players": 3}, lambda told: isinstance(told.events[0], events.RescueRolled))
    page = stage.set(record)
    stage.visitor.settle = lambda _: None  # the beat is too long to sit out
    page.clock.install()
    stage.perform(record, steps, beat=600_000)
    roll = page.locator(".big-roll")
    expect(roll).to_contain_text("Tap to throw")
    assert roll.locator(".pip").count() == 0
    roll.click()
    expect(roll).not_to_contain_text("Tap to throw")
    page.clock.fast_forward(110_000)  # the tumble, which is far short of the wait
    expect(roll.locator(".pip")).to_have_count(int(steps[1]))


@pytest.mark.parametrize("name", scaled(["mall-lost"], ["mall-lost", "mall-won"]))
def test_the_ending_shows_who_played_with_their_awards_and_keeps_play_again_in_view(visit, name):
    page, seats = visit("phone").sit_at(name), scene(name).seats
    expect(page.locator(".honours .award b")).to_have_count(len(seats))
    assert sorted(page.locator(".honours h3").all_inner_texts()) == sorted(seat.name for seat in seats)
    faces = "all => all.map(use => use.getAttribute('href'))"
    cast, tokens = (set(page.locator(f"{part} use").evaluate_all(faces)) for part in (".cast", ".honours .token"))
    assert cast - {"#art-present"} == tokens
    assert (page.locator(".honours .unsent").count() > 0) == (name == "mall-lost")
    for width, height in ((320, 480), (568, 260), (1366, 768)):
        page.set_viewport_size({"width": width, "height": height})
        for part in (page.get_by_role("button", name="Play again"), page.locator(".honours .award b").first):
            assert part.evaluate(IN_VIEW), (width, height)


def test_a_phone_shows_its_own_players_award_first(browser, server):
    with Family(browser, server) as family:
        page = family.at(family.table("mall-won"), [2]).page
        expect(page.locator(".honours h3").first).to_have_text(scene("mall-won").seats[2].name)
