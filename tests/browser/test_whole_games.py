"""Each game from the home page to its end screen. Other ways of playing skip the middle, except in a full run."""

import pytest
from playwright.sync_api import expect

from krampus.catalog import game_of
from krampus.core.record import replay
from tests.browser.hosts import both_hosts_if_full
from tests.browser.scenes import last_choice_of, scene
from tests.scale import FULL, only_if_full, scaled

RACES = [("classic", "laptop"), ("homeward", "phone"), ("heist", "sideways")]


def assert_shows_the_true_ending(visitor):
    record, outcome = visitor.record(), visitor.table()["outcome"]
    game = game_of(record)
    assert game.outcome(replay(game, record)).reason == outcome["reason"]
    expect(visitor.page.locator("dialog.ending .verdict")).to_have_text(outcome["label"])


def play_a_little_and_finish(visitor, actions, ending, press=None):
    """The actions taken. A full run plays on to the end; otherwise it jumps there, in another game."""
    taken = visitor.play(scaled(actions, None), press)
    if not visitor.over:
        visitor.sit_at(last_choice_of(scene(ending))).keyboard.press("Tab")
        taken += visitor.play_to_the_end(press)
    assert_shows_the_true_ending(visitor)
    return {action.split(":")[0] for action in taken}


@both_hosts_if_full
def test_the_mall_starts_in_two_clicks_on_easy_and_is_played_to_its_end(visit):
    visitor = visit()
    visitor.remember("speed", "instant")
    visitor.start("mall")
    table = visitor.table()
    assert table["options"]["difficulty"] == "easy"
    assert [seat["bot"] for seat in table["seats"]] == [None, "steady", "steady"]
    taken = visitor.play_to_the_end()
    assert {"enter", "space", "attack", "leave", "end"} <= {action.split(":")[0] for action in taken}
    assert_shows_the_true_ending(visitor)

    finished = visitor.page.url
    visitor.page.get_by_role("button", name="Play again").click()
    visitor.page.wait_for_url(lambda url: url != finished)
    visitor.settle()
    assert (visitor.table()["round"], visitor.table()["seats"]) == (1, table["seats"])


@both_hosts_if_full
def test_six_people_finish_the_mall_on_one_phone(visit):
    visitor = visit("phone")
    visitor.sit_at("mall-capture")
    assert "rescue" in play_a_little_and_finish(visitor, 10, "mall-won")


@only_if_full
@pytest.mark.parametrize(("variant", "size"), RACES)
@both_hosts_if_full
def test_the_sleigh_race_is_played_to_its_end(visit, variant, size):
    visitor = visit(size)
    visitor.remember("speed", "instant")
    visitor.go("/new/sleigh").get_by_role("radio", name=variant).check()
    visitor.press_start()
    assert visitor.table()["options"]["variant"] == variant
    taken = visitor.play_to_the_end()
    assert {"roll", "keep", "walk", "push", "board", "ride", "take", "end"} <= {step.split(":")[0] for step in taken}
    assert_shows_the_true_ending(visitor)


@pytest.mark.parametrize(("variant", "size"), RACES)
def test_a_variant_is_set_up_and_its_first_turns_are_played(visit, variant, size):
    visitor = visit(size)
    visitor.remember("speed", "instant")
    visitor.go("/new/sleigh").get_by_role("radio", name=variant).check()
    visitor.press_start()
    assert visitor.table()["options"]["variant"] == variant
    assert {"roll", "keep", "end"} <= {action.split(":")[0] for action in visitor.play(8)}


@pytest.mark.parametrize(
    ("start", "ending", "kinds"),
    [
        (scaled("mall-fight", "mall-start"), "mall-won", {"attack", "space", "end"}),
        (scaled("sleigh-dice", "sleigh-start"), "sleigh-santa", {"roll", "keep", "take", "end"}),
    ],
    ids=["mall", "sleigh"],
)
@both_hosts_if_full
def test_a_game_is_finished_by_keyboard_alone_and_focus_is_never_lost(visit, start, ending, kinds):
    visitor = visit()
    page = visitor.sit_at(start)
    page.keyboard.press("Tab")

    def press(selector):
        assert page.evaluate("document.activeElement !== document.body")
        visitor.key_to(selector)

    assert kinds <= play_a_little_and_finish(visitor, 12, ending, press)
    assert page.evaluate("document.activeElement.closest('dialog.ending') !== null")


@pytest.mark.parametrize(
    ("game", "size", "headline"), [("mall", "sideways", "You saved Christmas!"), ("sleigh", "phone", "Santa wins!")]
)
@both_hosts_if_full
def test_a_lesson_is_won_by_doing_what_is_lit(visit, game, size, headline):
    visitor = visit(size, reduced_motion="no-preference")
    page = visitor.go(f"/learn/{game}")
    notes = set()
    while not page.locator("dialog.ending").count():
        page.wait_for_selector(".choosing, [data-command=skip], dialog.ending")
        if not page.locator(".choosing").count():
            page.evaluate("document.querySelector('[data-command=skip]')?.click()")
            continue
        notes.add(page.inner_text(".sentence"))
        note, controls = page.locator(".sentence").bounding_box(), page.locator(".controls").bounding_box()
        assert note["y"] + note["height"] <= controls["y"] + 1, notes
        expect(page.get_by_role("link", name="Leave")).to_be_visible()
        lit = (
            ".explainer [data-act]",
            ".board [data-act]",
            ".deed.now",
            "[data-act]",
            ".playable",
            "[data-pick$=keep]",
        )
        control = next(selector for selector in lit if page.locator(selector).count())
        if FULL or len(notes) < 4:
            visitor.settle()
            visitor.click(control)
        else:
            page.locator(control).first.press("Enter")
    expect(page.locator("dialog.ending h2")).to_have_text(headline)
    assert len(notes) >= 16
    assert visitor.saved_games() == []
