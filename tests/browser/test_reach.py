"""On any phone, the prompt, the latest event and every action are in view and uncovered, or one obvious tap away."""

import re
from functools import cache

import pytest
from playwright.sync_api import expect

from krampus.catalog import make_bot, make_game
from krampus.core.playout import play_out
from krampus.core.record import Seat, make_record, retell
from krampus.mall.pack import load_pack, pack_to_data, shipped_packs, standard_pack
from krampus.tables.lessons import lesson_of
from tests.browser.family import Family
from tests.browser.packs import MOST
from tests.scale import scaled

NAMES = ("Maximiliane-Sophie", "Great-grandpa Joseph", "Wolfgang Amadeus", "Annemarie-Luise", "Bartholomew", "Mia")
CORNERS = [(320, 480), (568, 260)]
COMMON = [(360, 560), (667, 331), (640, 304)]
OTHERS = [(320, 568), (375, 553), (390, 664), (412, 780), (599, 600), (600, 760), (568, 320), (740, 280), (844, 340)]
OTHERS += [(932, 430), (899, 501), (800, 600), (900, 501), (768, 1024), (1366, 650)]
TVS = [(960, 540), (1920, 1080)]
CHEAP_ITEMS = pack_to_data(standard_pack()) | {"house_rules": {"item_price": 1}}
MALLS = {
    "full-hands": lambda: {"players": 6, "pack": CHEAP_ITEMS},
    "two": lambda: {"players": 2},
    "long-words": lambda: {"players": 4, "pack": MOST},
    "rauhnaechte": lambda: {"players": 5, "pack": pack_to_data(load_pack(shipped_packs()["rauhnaechte"]))},
    "little-ones": lambda: {"players": 3, "pack": pack_to_data(load_pack(shipped_packs()["little-ones"]))},
}

# What is wrong on the screen as it stands. `legal` are the actions that must have a control, if there is one for each.
FAULTS = """(legal) => {
    const faults = [], all = selector => [...document.querySelectorAll(selector)].filter(it => it.checkVisibility());
    const name = part => `${part.className} ${part.dataset.act ?? part.dataset.pick ?? part.textContent}`;
    const hits = (part, x, y) => part.contains(document.elementFromPoint(x, y));
    const isClear = part => {
        const {x, y, width, height, right, bottom} = part.getBoundingClientRect();
        if (x < -1 || y < -1 || right > innerWidth + 1 || bottom > innerHeight + 1) return false;
        // A door is the whole store, and what stands in its middle has taps of its own.
        return hits(part, x + width / 2, y + (part.matches('.door') ? 12 : height / 2));
    };
    const linesOf = part => {
        const range = document.createRange();
        range.selectNodeContents(part);
        return [...range.getClientRects()].map(({x, y, width, height}) => hits(part, x + width / 2, y + height / 2));
    };
    const {scrollWidth, scrollHeight} = document.documentElement;
    if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push('the page scrolls');
    if (!linesOf(document.querySelector('.sentence')).every(Boolean)) faults.push('the prompt is cut short');
    const [latest] = all('.latest'), lines = latest ? linesOf(latest) : [];
    if (latest && !lines.slice(0, 2).every(Boolean)) faults.push('the latest event is hidden');
    const toLog = all('[data-command=log]').some(isClear);
    if (!toLog && !(latest && lines.every(Boolean))) faults.push('the rest of the latest event is out of reach');

    const controls = '[data-act], [data-pick], .bar button, .dock button:not(.item), .shopper, .lobby > button';
    for (const part of all(controls)) {
        if (!isClear(part)) faults.push(`covered: ${name(part)}`);
        if (part.matches('.mall *') && Math.min(part.offsetWidth, part.offsetHeight) < 44) {
            faults.push(`small: ${name(part)}`);
        }
    }
    for (const part of all('.shopper .name b')) {
        if (part.offsetWidth < Math.min(40, part.scrollWidth)) faults.push(`no name: ${name(part)}`);
    }
    const reaches = selector => all(selector).some(isClear), hand = document.querySelector('.hand');
    if (!reaches('[data-act], [data-pick], .playable')) faults.push('nothing to tap');
    for (const action of legal) {
        const [kind, item] = action.split(':'), ways = [`[data-act="${action}"]`];
        if (kind === 'rescue') ways.push('.portal');
        if (kind === 'play' || kind === 'give') {
            // A large screen has no bag, and its hand scrolls.
            ways.push(`.item[data-key="${item}"]`, hand.scrollWidth > hand.clientWidth ? '.hand' : '.bag');
        }
        if (!reaches(ways.join())) faults.push(`no way to ${action}`);
    }
    return faults;
}"""


def positions(name, options, games=3):
    """Records of seeded games, one for each sort of choice, the busiest first. Whoever is not to act is a bot."""
    game, found = make_game(name, options), {}
    bots = [make_bot(game, "casual")] * game.seats
    for number in range(games):
        steps = play_out(game, bots, 15, number).steps
        for count, state in enumerate(retell(game, steps), 1):
            if game.to_act(state) >= 0 and len(legal := game.legal_actions(state)) > 1:
                kinds = {action.partition(":")[0] for action in legal}
                sort = frozenset(kinds - {"play", "give", "buy"})
                found[sort] = max(found.get(sort, ()), (len(legal), game.to_act(state), steps[:count]))
    for _, person, steps in sorted(found.values(), reverse=True):
        seats = [
            Seat(name=NAMES[seat], piece=game.pieces[seat], bot=None if seat == person else "steady")
            for seat in range(game.seats)
        ]
        yield make_record(game, seats, steps)


@cache
def mall_positions(name):
    return list(positions("mall", MALLS[name]()))


def faults_at(page, sizes, legal=()):
    found = {}
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        if faults := page.evaluate(FAULTS, list(legal)):
            found[width, height] = faults
    return found


def sit(visitor, record):
    """Returns the actions on offer."""
    visitor.sit_at(record).wait_for_selector(".log li", state="attached")
    return [offer["id"] for offer in visitor.table()["legal"]]


SWEEP = scaled(CORNERS + COMMON, CORNERS + COMMON + OTHERS)


@pytest.mark.parametrize("mall", scaled(["full-hands"], MALLS))
def test_every_action_in_the_mall_is_within_reach(visit, mall):
    visitor = visit("phone")
    for record in mall_positions(mall)[: scaled(2, 6)]:
        legal = sit(visitor, record)
        assert faults_at(visitor.page, SWEEP, legal) == {}, legal


@pytest.mark.parametrize(
    ("mall", "position", "size", "parts"),
    [("full-hands", 5, (900, 501), ".said"), ("little-ones", 1, (320, 480), ".hand:last-child .item")],
)
def test_two_long_speeches_fit_a_short_window_and_two_items_a_narrow_phone(visit, mall, position, size, parts):
    visitor = visit("phone")
    legal = sit(visitor, mall_positions(mall)[position])
    assert faults_at(visitor.page, [size], legal) == {}
    expect(visitor.page.locator(parts)).to_have_count(2)


@pytest.mark.parametrize("variant", scaled(["heist"], ["classic", "homeward", "heist"]))
def test_every_control_of_the_sleigh_race_is_within_reach(visit, variant):
    visitor = visit("phone")
    for record in list(positions("sleigh", {"variant": variant}))[: scaled(1, 5)]:
        legal = sit(visitor, record)
        assert faults_at(visitor.page, SWEEP) == {}, legal


# Takes a lesson's one action as its controls would. A script's click leaves no guard over the place that it taps.
NEXT_IN_LESSON = """async () => {
    const main = document.querySelector('main'), before = main.dataset.revision;
    const tick = () => new Promise(resolve => setTimeout(resolve, 5));
    while (main.dataset.revision === before || main.dataset.state === 'waiting') {
        const steps = main.dataset.revision === before ? ['[data-act]', '.playable', '[data-pick]:not(.look)'] : [];
        [...steps, '[data-command=skip]'].map(it => main.querySelector(it)).find(Boolean)?.click();
        await tick();
    }
}"""


@pytest.mark.parametrize("game", ["mall", "sleigh"])
def test_a_lessons_notes_leave_its_actions_within_reach(visit, game):
    visitor, messages = visit("phone"), lesson_of(game)["messages"]
    page = visitor.go(f"/learn/{game}")
    visitor.settle()
    while not visitor.over and visitor.revision < scaled(5, len(messages)):
        message = messages[visitor.revision]
        legal = [offer["id"] for offer in message["legal"] if game == "mall"]
        assert faults_at(page, scaled(CORNERS, CORNERS + COMMON), legal) == {}, message["note"]
        page.evaluate(NEXT_IN_LESSON)


def test_the_bag_has_a_named_button_for_all_that_a_full_hand_can_do(visit):
    visitor = visit("phone")
    legal = sit(visitor, mall_positions("full-hands")[0])
    uses = [action for action in legal if action.startswith(("play", "give"))]
    assert len({action.split(":")[1] for action in uses}) > 3
    page = visitor.page
    page.set_viewport_size({"width": 568, "height": 260})
    page.locator(".bag").tap()
    buttons = page.locator(".explainer [data-act]")
    assert sorted(buttons.evaluate_all("all => all.map(it => it.dataset.act)")) == sorted(uses)
    before, last = visitor.revision, buttons.last.get_attribute("data-act")
    buttons.last.tap()
    visitor.settle(before)
    assert last in visitor.record().steps[-3:]


def test_one_tap_looks_into_a_store_and_one_on_a_monster_steps_across_and_attacks(visit):
    visitor = visit("phone")
    page = visitor.sit_at("mall-doorway")
    own, steps = page.get_attribute(".store.shown", "data-store"), len(visitor.record().steps)
    assert page.locator(".store.shown").bounding_box()["height"] > page.locator(".board").bounding_box()["height"] / 2
    other = int(own) % 6 + 1
    page.locator(f'[data-front="{other}"] .look').tap()
    expect(page.locator(f'.store[data-store="{other}"] .sign')).to_be_visible()
    expect(page.locator(".space[data-act]").first).to_be_hidden()
    page.locator(".look-back").tap()
    page.locator('.slot[data-act="space:2 attack:2"]').tap()
    expect(page.locator(".log")).to_contain_text(re.compile(r"Mia takes space 2.*Mia (hits|misses)"))
    assert visitor.record().steps[steps : steps + 2] == ["space:2", "attack:2"]


def test_the_focus_follows_the_monsters_from_store_to_store(visit):
    page = visit("phone").go()
    events = [
        {"type": "defense_rolled", "store": 4, "seat": 1},
        {"type": "defense_rolled", "store": 6, "seat": 0},
        {"type": "phase_began"},
        {"type": "krampus_played"},
        {"type": "monster_placed", "store": 2},
        {"type": "entry_rolled", "store": 3, "seat": 0},
    ]
    follow = """async events => {
        const {focusOf} = await import(document.querySelector('[type=module]').src.replace('main', 'mall/focus'));
        const view = {shoppers: [{place: 6}, {place: 4}]};
        const state = {view, table: {to_act: null}, picks: {look: '5'}, connection: {}};
        return events.map(event => focusOf({...state, event}).shown);
    }"""
    assert page.evaluate(follow, events) == [4, 6, 6, 0, 2, 0]


def test_beside_a_tv_a_phone_has_every_choice_and_no_board(browser, server):
    with Family(browser, server) as family:
        for name in scaled(["mall-fight"], ["mall-fight", "mall-capture", "mall-doorway"]):
            tokens = family.table(name)
            table = family.state(tokens)
            tv, phone = family.at(tokens, [], "laptop", host=True).page, family.at(tokens, [table["to_act"]]).page
            phone.wait_for_selector("main[data-screen=controller][data-state=choosing]")
            assert phone.locator(".store").count() == 0
            assert faults_at(phone, SWEEP, [offer["id"] for offer in table["legal"]]) == {}
            expect(tv.locator(".log")).to_be_hidden()
            expect(tv.locator(".store .sign:visible")).to_have_count(6)
            assert [faults for faults in faults_at(tv, TVS).values() if faults != ["nothing to tap"]] == []
