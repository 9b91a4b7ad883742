"""What the table's page does around the game: odds, reasons, undo, stopping, and animation."""

import re

import pytest
from playwright.sync_api import expect

from krampus.catalog import game_of
from krampus.core.record import Seat, replay
from tests.browser.hosts import both_hosts_if_full
from tests.browser.scenes import find_record, offers, scene


def test_legal_targets_are_lit_with_their_odds_and_nothing_else_is(visit):
    visitor = visit()
    page = visitor.sit_at("mall-fight")
    legal = {offer["id"]: offer for offer in visitor.table()["legal"]}
    lit = page.locator("[data-act]").evaluate_all("all => all.map(control => control.dataset.act)")
    assert sorted(lit) == sorted(action for action in legal if not action.startswith(("play", "give")))
    attack = next(offer for action, offer in legal.items() if action.startswith("attack"))
    monster = page.locator(f'[data-act="{attack["id"]}"]')
    assert monster.locator(".odds").text_content() == "{need}+{percent}%".format(**attack["odds"])
    monster.hover()
    expect(page.get_by_role("tooltip")).to_contain_text(re.compile(r"\d+\+ on the d10, \d+%"))


def test_after_an_attack_the_page_tells_the_roll_and_why_nobody_can_move(visit):
    visitor = visit("phone")
    page = visitor.sit_at("mall-fight")
    visitor.act(page.locator("[data-act^=attack]").first.get_attribute("data-act"))
    expect(page.locator(".latest")).to_contain_text(re.compile(r"rolled \d+.*needed \d+"))
    expect(page.locator("[aria-live]")).to_contain_text(re.compile(r"rolled \d+.*needed \d+"))
    page.locator(".floor").tap()
    expect(page.locator(".why")).to_have_text("Nobody moves after an attack or a rescue.")


@pytest.mark.parametrize("name", ["mall-capture", "sleigh-cargo"])
def test_everything_on_the_board_explains_itself(visit, name):
    page = visit().sit_at(name)
    subjects = page.locator("[data-explain]:visible").all()
    assert len(subjects) > 20
    for subject in subjects:
        subject.dispatch_event("contextmenu")
        note = page.locator(".explainer")
        assert note.locator("h2").inner_text()
        assert not re.search(r"undefined|null|NaN|[{}]", note.inner_text())


def test_a_monster_explains_the_card_that_has_strengthened_it(visit):
    def boosted(game, state):
        return state.showing[:1] == ("chains",) and state.stores[0].monsters[0] and offers(game, state, "end")

    page = visit().sit_at(find_record("mall", {}, boosted))
    page.locator('[data-explain="monster:1:1"]').click(button="right")
    expect(page.locator(".explainer")).to_contain_text("Rattle the Chains: Monsters in every store hunt")
    expect(page.locator(".explainer .attack.raised")).to_be_visible()


def test_ending_a_turn_with_an_attack_unused_asks_first(visit):
    visitor = visit()
    page = visitor.sit_at("mall-fight")
    before = visitor.revision
    page.get_by_role("button", name="End turn").click()
    expect(page.get_by_role("dialog")).to_contain_text("You have not attacked yet")
    page.get_by_role("button", name="Go back", exact=True).click()
    assert visitor.table()["revision"] == before


def test_a_double_tap_acts_once_and_a_swipe_not_at_all(visit):
    visitor = visit("phone")
    page = visitor.sit_at("mall-start")
    before, box = visitor.revision, page.locator('[data-act="enter:1"]').bounding_box()
    touch = visitor.context.new_cdp_session(page)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] * 0.8
    for kind, points in [("touchStart", [y]), ("touchMove", [y - 30]), ("touchMove", [y - 60]), ("touchEnd", [])]:
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": at} for at in points]})
    page.mouse.dblclick(x, y + 3 * box["height"] / 2 + 30)  # on another store, so that the swipe would show
    visitor.settle(before)
    actions = [step for step in visitor.record().steps if ":" in step]
    assert len(actions) == 1 and actions != ["enter:1"]


@both_hosts_if_full
def test_undo_takes_back_a_step_but_not_a_roll_and_says_why(visit):
    visitor = visit()
    page = visitor.sit_at("mall-doorway")
    steps, undo = visitor.record().steps, page.get_by_role("button", name="Undo")
    visitor.act("space:2")
    expect(page.locator(".log")).to_contain_text("Mia takes space 2")
    undo.click()
    expect(page.locator(".sentence")).to_contain_text("pick a space")
    expect(page.locator(".log")).not_to_contain_text("Mia takes space 2")
    assert visitor.record().steps == steps
    undo.click()
    expect(page.get_by_role("alert")).to_contain_text("Undo stops at the last roll or card")
    assert visitor.record().steps == steps


@both_hosts_if_full
def test_dice_show_what_they_allow_before_they_are_kept_and_one_tap_names_the_wild(visit):
    visitor = visit()
    page = visitor.sit_at("sleigh-dice")
    expect(page.locator(".chances")).to_contain_text(re.compile(r"two sleighs \d+%"))
    page.get_by_role("button", name="Push 1 or 3").click()
    before = visitor.revision
    push = page.locator(".spot[data-act]").last
    space = push.get_attribute("data-space")
    push.click()
    visitor.settle(before)
    assert visitor.record().steps[-2:] == ["keep:123", f"push:{space}"]
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("button", name="Keep all")).to_be_visible()
    assert visitor.record().steps == scene("sleigh-dice").steps


@pytest.mark.parametrize(
    ("name", "item", "verdict"),
    [
        ("sleigh-dice", "Resign as Anna", "Anna resigned, so Ben wins."),
        ("sleigh-certain", "stop here", "could no longer be beaten"),
        ("mall-fight", "Abandon the game", "The game was abandoned."),
    ],
)
@both_hosts_if_full
def test_players_can_end_a_game_themselves(visit, name, item, verdict):
    page = visit().sit_at(name)
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("dialog").get_by_role("button", name=item).click()
    page.locator("[data-confirm]").click()
    expect(page.locator(".verdict")).to_contain_text(verdict)


@both_hosts_if_full
def test_the_tab_names_whom_the_game_waits_for_and_names_stay_text(visit):
    name = "<img src=x onerror=alert(1)>{who}$&"
    record = scene("sleigh-start")
    page = visit().sit_at(record.model_copy(update={"seats": [record.seats[0], Seat(name=name, piece="krampus")]}))
    expect(page).to_have_title(f"● {name} to play · Runaway Sleigh")
    expect(page.locator(".sentence")).to_have_text(f"{name}, roll the dice.")
    assert page.locator('img[src="x"]').count() == 0


@both_hosts_if_full
def test_each_players_dice_are_shown_against_expectation(visit):
    visitor = visit()
    page = visitor.sit_at("sleigh-santa")
    record = visitor.record()
    game, state, wilds, throws = game_of(record), game_of(record).initial_state(), 0, 0
    for step in record.steps:
        if state.stage == "throw" and state.seat == 0 and state.kept[0] == "-":
            throws, wilds = throws + 1, wilds + (step[0] == "w")
        state = game.apply(state, step)
    page.locator("dialog.ending").get_by_role("button", name="Close").click()
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Are the dice fair?").click()
    row = page.get_by_role("table", name="Anna").get_by_role("row", name="Wild stars")
    expect(row).to_contain_text(f"{wilds} of {throws}{throws / 6:.1f}")


def with_bots(name):
    record = scene(name)
    game = game_of(record)
    person = game.to_act(replay(game, record))
    seats = [
        seat if at == person else seat.model_copy(update={"bot": "steady"}) for at, seat in enumerate(record.seats)
    ]
    return record.model_copy(update={"seats": seats})


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_a_roll_plays_out_beside_its_target_and_moves_only_if_motion_is_welcome(visit, motion, moves):
    visitor = visit(reduced_motion=motion)
    page = visitor.sit_at("mall-fight", "normal")
    page.evaluate("""() => {
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (...args) { window.moved = true; return animate.apply(this, args); };
        new MutationObserver(() => { window.plaque ||= document.querySelector('.plaque')?.textContent; })
            .observe(document.querySelector('.effects'), {childList: true});
    }""")
    visitor.act(page.locator("[data-act^=attack]").first.get_attribute("data-act"))
    assert re.fullmatch(r"\d+\+\dfriends.*\d+needed(Hit!|Miss)", page.evaluate("window.plaque"))
    assert page.evaluate("Boolean(window.moved) || document.getAnimations().length > 0") == moves


def test_one_tap_skips_five_bots_and_leaves_the_whole_story_in_the_log(visit):
    visitor = visit()
    page = visitor.sit_at(with_bots("mall-fight"), "slow")
    page.evaluate("""() => {
        window.cards = 0;
        new MutationObserver(() => { window.cards += Boolean(document.querySelector('.card.krampus')); })
            .observe(document.querySelector('.effects'), {childList: true});
    }""")
    before, first_round = visitor.revision, visitor.table()["round"]
    page.get_by_role("button", name="End turn").click()
    page.locator("[data-confirm]").click()
    page.get_by_role("button", name="Skip").click()
    visitor.settle(before)
    assert visitor.table()["round"] > first_round
    assert page.evaluate("window.cards") == 0
    story = visitor.server.http.get(visitor.route + "/history").json()["log"]
    page.get_by_role("button", name="The story so far").click()
    expect(page.locator("dialog li")).to_have_count(len(story))


def test_speed_and_mute_are_remembered(visit):
    visitor = visit()
    page = visitor.sit_at("sleigh-start")
    page.get_by_role("button", name="Mute the sound").click()
    page.get_by_role("button", name="Menu").click()
    with page.expect_response("**/speed"):
        page.get_by_role("radio", name="Fast").check()
    assert visitor.table()["speed"] == "fast"
    visitor.start("mall")
    assert visitor.table()["speed"] == "fast"
    expect(page.get_by_role("button", name="Mute the sound")).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize("muted", [False, True])
def test_dice_make_a_sound_unless_muted(visit, muted):
    visitor = visit()
    visitor.remember("muted", muted)
    visitor.remember("music-muted", True)  # or its notes would be counted
    page = visitor.sit_at("sleigh-start", "fast")
    page.evaluate("""() => {
        window.notes = 0;
        const { start } = AudioScheduledSourceNode.prototype;
        AudioScheduledSourceNode.prototype.start = function (at) { window.notes += 1; start.call(this, at); };
    }""")
    visitor.act("roll")
    assert (page.evaluate("window.notes") == 0) == muted


def test_a_long_press_explains_a_lit_target_without_taking_it(visit):
    visitor = visit("phone")
    page = visitor.sit_at("mall-fight")
    before, monster = visitor.revision, page.locator("[data-act^=attack]").first
    monster.dispatch_event("pointerdown", {"pointerType": "touch"})  # as on iOS, which sends no contextmenu
    expect(page.locator(".explainer")).to_contain_text("Defense: you hit it if your d10")
    monster.dispatch_event("pointerup")
    monster.dispatch_event("click")
    expect(page.locator(".explainer")).to_be_visible()
    assert (page.get_attribute("main", "data-state"), visitor.table()["revision"]) == ("choosing", before)


@pytest.mark.parametrize("variant", ["heist", "homeward"])
def test_a_pole_shows_the_gifts_that_can_be_stolen_and_nobody_hides_the_load(visit, variant):
    def beside_a_load(game, state):
        at = state.position
        return at.aboard and at.rider is None and at.players[0] == at.sleigh and at.scores[1]

    visitor = visit("phone")
    page = visitor.sit_at(find_record("sleigh", {"variant": variant}, beside_a_load))
    expect(page.locator(".pole").last.locator(".presents")).to_have_count(int(variant == "heist"))
    on_top = """load => {
        for (const piece of document.querySelectorAll('.piece')) piece.style.pointerEvents = 'auto';
        const {x, y, width, height} = load.getBoundingClientRect();
        return load.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }"""
    assert [page.locator(part).evaluate(on_top) for part in (".cargo", ".cargo b")] == [True, True]


def test_a_score_names_its_goal_only_until_it_is_passed(visit):
    page = visit().sit_at("sleigh-santa")
    santa, krampus = page.locator(".haul").all_text_contents()
    assert santa.isdigit() and krampus.endswith("of 4")
