"""Shoppers' powers, monsters' abilities and a pack's own story, on the page."""

import re

import pytest
from playwright.sync_api import expect

from krampus.mall import events
from krampus.mall.pack import load_pack, pack_to_data
from tests.browser.family import press, sit_down
from tests.browser.hosts import both_hosts_if_full
from tests.browser.moments import Stage, find_moment
from tests.browser.packs import LITTLE_ONES, as_file, choose_file
from tests.browser.scenes import find_record, offers
from tests.browser.test_screens import OUT_OF_VIEW, check
from tests.scale import scaled
from tests.tricks import TRICKS, tricks

OPTIONS = {"players": 3, "pack": tricks()}
MOTIONS = [("no-preference", True), ("reduce", False)]
WATCH = """() => {
    Object.assign(window, {shown: [], moved: false});
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...args) { window.moved = true; return animate.apply(this, args); };
    const describe = node => [node.textContent, ...[...node.querySelectorAll('use')].map(it => it.href.baseVal)];
    new MutationObserver(changes => {
        for (const {addedNodes} of changes) for (const node of addedNodes) window.shown.push(describe(node).join(' '));
    }).observe(document.querySelector('.effects'), {childList: true});
}"""


@both_hosts_if_full
def test_a_shopper_is_chosen_by_their_power_and_a_file_may_extend_an_old_edition(visit):
    visitor = visit("phone")
    visitor.remember("speed", "instant")
    page = visitor.page
    visitor.go().get_by_role("link", name="The expansion").click()
    expect(page.locator(".tale")).to_contain_text("The smoke nights")
    expect(page.locator(".pack-note")).to_contain_text("An expansion")
    press(page, "Change player 1's shopper")
    expect(page.locator("dialog .choice")).to_have_count(8)
    check(page)
    page.locator("dialog .choice", has_text="Sweep's Luck. Once a round").click()
    page.get_by_role("checkbox", name="House rule").check()
    visitor.press_start()
    options = visitor.table()["options"]
    assert (options["shoppers"], options["always_hunt"]) == (["sweep", "kid", "chef"], True)
    expect(page.locator(".bar")).to_contain_text("House rules · Expansion")
    visitor.click(".hand .power")
    expect(page.locator(".explainer")).to_contain_text("It cannot be passed on or stolen")

    choose_file(visitor.go("/new/mall"), as_file(TRICKS))
    visitor.press_start()
    assert len(visitor.record().pack["shoppers"]) == 7
    expect(page.locator('.shopper[data-seat="2"] .hearts .art')).to_have_count(4)


def test_a_guest_reads_the_powers_and_takes_one(visit):
    host, guest = visit(), visit("phone").page
    press(host.go("/new/mall?cards=rauhnaechte"), "Play from your phones")
    host.page.wait_for_url("**/t/*")
    guest.goto(host.page.url + "#join")
    sit_down(guest, "Mia", "Milking Arms")
    expect(host.page.locator(".place", has_text="Mia")).to_contain_text("Milking Arms. Once a round")
    press(host.page, "Start the game")
    guest.wait_for_selector(".board")
    assert host.table()["options"]["shoppers"][0] == "dairymaid"


def test_the_board_marks_and_explains_what_monsters_and_cards_have_done(visit):
    def wanted(game, state):
        done = any(store.loot for store in state.stores) and any(store.hurt for store in state.stores)
        return done and offers(game, state, "attack") and sorted(card[:4] for card in state.showing) == ["ride", "snow"]

    page = visit("phone").sit_at(find_record("mall", OPTIONS, wanted))
    check(page)
    assert page.evaluate(OUT_OF_VIEW) == []
    expect(page.locator(".store.picked .planks i")).to_have_count(2)
    for subject, words in {
        ".slot:has(.loot)": "It has stolen",
        ".slot:has(.hurt)": "one more hit will do it",
        ".store:has(.trails svg) .slot.hunting": "It is hunting.*As things stand",
        ".store.picked .door": "Entering that store takes 2 more",
        ".krampus-corner": "The die picked",
    }.items():
        page.locator(subject).first.dispatch_event("contextmenu")
        expect(page.locator(".explainer")).to_contain_text(re.compile(words))


def told(*types):
    return lambda story: " ".join(types) in story.types


def happens(test):
    return lambda story: any(test(event) for event in story.events)


MOMENTS = {
    "One more hit!": told("monster_hurt"),
    "Stolen!": told("item_stolen"),
    "Got it back!": told("item_recovered"),
    "Barred!": told("store_picked"),
    "#art-birch": told("lashed"),
    "Roll again!": told("attack_rolled", "item_used", "attack_rolled"),
    "Saved!": lambda story: told("defense_rolled", "item_used")(story) and "chalk" in repr(story.events),
    "1drawback": happens(lambda event: isinstance(event, events.AttackRolled) and event.check.bonus == -1),
    "#art-heart #art-heart": lambda story: story.heaviest_wound == 2,
    "The monsters are hunting!": happens(lambda event: event == events.KrampusPlayed("ride")),
}


@pytest.mark.parametrize(("motion", "moves"), scaled(MOTIONS[:1], MOTIONS))
def test_each_trick_plays_out_and_moves_only_if_motion_is_welcome(visit, motion, moves):
    stage = Stage(visit(reduced_motion=motion))
    for sign, wanted in MOMENTS.items():
        record, steps = find_moment(OPTIONS, wanted)
        page = stage.set(record)
        page.evaluate(WATCH)
        stage.perform(record, steps)
        assert any(sign in shown for shown in page.evaluate("window.shown")), sign
        assert (page.evaluate("window.moved"), page.locator(".effects > *").count()) == (moves, 0), sign


def test_little_ones_ends_with_its_own_story_and_never_shows_the_grown_krampus(visit):
    options = {"players": 2, "difficulty": "hard", "pack": pack_to_data(load_pack(LITTLE_ONES))}
    page = visit("sideways").sit_at(find_record("mall", options, lambda _, state: state.ending == "midnight"))
    expect(page.get_by_role("dialog")).to_contain_text("Bedtime!")
    expect(page.get_by_role("dialog")).to_contain_text("Krampus is asleep already")
    check(page)
    drawings = set(re.findall(r"(?:#art-|/art/)((?:krampus|scene)[\w-]*)", page.inner_html("body")))
    assert drawings == {"krampus-cub", "krampus-cub-face", "scene-bedtime"}
