"""Bots' talk on the page, a person's answer, and a captive's rattle."""

from playwright.sync_api import expect

from krampus.core.teamwork import Team
from krampus.mall.teamwork import MallTeamwork
from tests.browser.hosts import both_hosts_if_full
from tests.browser.scenes import find_record, scene


def with_bots(record, people=(0,)):
    seats = [
        seat.model_copy(update={"bot": None if at in people else "steady"}) for at, seat in enumerate(record.seats)
    ]
    return record.model_copy(update={"seats": seats})


def saying(key, players=4, **options):
    """Anna's turn, at a moment when her bots have this to say first, and one is on its way somewhere."""

    def wanted(game, state):
        if state.seat or state.ending or not state.turn.can_move:
            return False
        talk = MallTeamwork(game).talk(state, Team((None, *["steady"] * (players - 1))))
        return talk["headings"] and [line["text"]["key"] for line in talk["lines"][:1]] == [key]

    return with_bots(find_record("mall", {"players": players, **options}, wanted))


@both_hosts_if_full
def test_bots_ask_a_person_to_come_and_take_an_answer_that_can_be_withdrawn(visit):
    page = visit("phone").sit_at(saying("talk.come"))
    said, call = page.locator(".said").first, page.locator("[data-command=call]")
    expect(said).to_contain_text("saving the last monster")
    expect(page.locator(".headings:visible").first).to_be_visible()
    call.click()
    page.get_by_role("button", name="Finish it").click()
    expect(said).to_contain_text("finish it at")
    expect(call.locator("b")).to_have_text("3")
    call.click()
    page.get_by_role("button", name="Never mind").click()
    expect(said).to_contain_text("saving the last monster")
    expect(page.locator("[aria-live] p", has_text="saving the last monster")).to_have_count(1)


def test_a_rattle_is_seen_on_a_screen_that_only_watches(visit):
    record, captive, watcher = scene("mall-capture"), visit("phone"), visit(reduced_motion="no-preference")
    page = captive.sit_at(record)
    other = watcher.go(page.url.removeprefix(captive.server.url))
    expect(other.locator(".portal")).to_be_visible()
    other.evaluate("""() => {
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (...how) {
            window.rattled ||= Boolean(this.closest('.portal'));
            return animate.apply(this, how);
        };
    }""")
    page.locator("[data-command=call], [data-command=rattle]").click()
    if (rattle := page.locator("dialog").get_by_role("button", name="Rattle")).count():
        rattle.click()
    expect(other.locator(".said").first).to_contain_text("Get me out")
    other.wait_for_function("() => window.rattled")
