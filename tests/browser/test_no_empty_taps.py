"""A turn with nothing left to decide ends by itself."""

from playwright.sync_api import expect

from tests.browser.scenes import find_record, offers


def about_to_leave(game, state):
    """With nothing to do in the lobby."""
    return offers(game, state, "leave") and game.legal_actions(game.advance(state, "leave")) == ["end"]


def sit_down(visit):
    visitor = visit("phone")
    visitor.context.clock.install()
    visitor.sit_at(find_record("mall", {}, about_to_leave))
    return visitor, visitor.page, visitor.record().steps


def test_a_turn_ends_by_itself_after_a_grace_in_which_its_last_action_can_be_undone(visit):
    visitor, page, steps = sit_down(visit)
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))
    visitor.click("[data-act=leave]")
    expect(page.locator("main.ending-turn")).to_have_attribute("data-state", "waiting")
    page.locator("[data-command=undo]").press("Enter")
    page.clock.run_for(10_000)
    expect(page.locator("[data-act=leave]").first).to_be_visible()
    assert visitor.record().steps == steps

    page.clock.resume()
    visitor.settle()
    visitor.act("leave")
    assert visitor.record().steps[len(steps) :][:2] == ["leave", "end"]


def test_a_page_that_has_only_been_opened_ends_nobodys_turn(visit):
    visitor = visit("phone")
    visitor.context.clock.install()
    record = find_record("mall", {}, lambda game, state: game.legal_actions(state) == ["end"])
    page = visitor.sit_at(record)
    page.clock.run_for(10_000)
    assert visitor.record().steps == record.steps
    visitor.act("end")
    assert visitor.record().steps[len(record.steps)] == "end"
