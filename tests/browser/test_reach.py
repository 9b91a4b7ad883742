"""On any phone, the prompt, the latest event and every action are in view and uncovered, or one obvious tap away."""

from functools import cache

import pytest

from krampus.catalog import make_bot, make_game
from krampus.core.playout import play_out
from krampus.core.record import Seat, make_record, retell
from krampus.mall.pack import load_pack, pack_to_data, shipped_packs, standard_pack
from tests.browser.packs import MOST
from tests.scale import scaled

NAMES = ("Maximiliane-Sophie", "Great-grandpa Joseph", "Wolfgang Amadeus", "Annemarie-Luise", "Bartholomew", "Mia")
CORNERS = [(320, 480), (568, 260)]
COMMON = [(360, 560), (667, 331), (640, 304)]
OTHERS = [(320, 568), (375, 553), (390, 664), (412, 780), (599, 600), (600, 760), (568, 320), (740, 280), (844, 340)]
OTHERS += [(932, 430), (899, 501), (800, 600), (900, 501), (768, 1024), (1366, 650)]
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

    for (const part of all('[data-act], [data-pick], .bar button, .dock button:not(.item), .shopper, .lobby > button')) {
        if (!isClear(part)) faults.push(`covered: ${name(part)}`);
        if (Math.min(part.offsetWidth, part.offsetHeight) < 44 && part.matches('.mall *')) faults.push(`small: ${name(part)}`);
    }
    for (const part of all('.shopper .name b')) if (part.offsetWidth < Math.min(40, part.scrollWidth)) faults.push(`no name: ${name(part)}`);
    const reaches = selector => all(selector).some(isClear);
    if (!reaches('[data-act], [data-pick], .playable')) faults.push('nothing to tap');
    for (const action of legal) {
        const [kind, item] = action.split(':');
        const byNote = {play: `.item[data-key="${item}"], .bag`, rescue: '.portal'}[kind === 'give' ? 'play' : kind];
        const scrolls = document.querySelector('.hand')?.scrollWidth > document.querySelector('.hand')?.clientWidth;
        if (!reaches(`[data-act="${action}"]`) && !(byNote && (reaches(byNote) || scrolls))) faults.push(`no way to ${action}`);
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
    for record in mall_positions(mall)[: scaled(3, None)]:
        legal = sit(visitor, record)
        assert faults_at(visitor.page, SWEEP, legal) == {}, legal


@pytest.mark.parametrize("variant", scaled(["heist"], ["classic", "homeward", "heist"]))
def test_every_control_of_the_sleigh_race_is_within_reach(visit, variant):
    visitor = visit("phone")
    for record in list(positions("sleigh", {"variant": variant}))[: scaled(2, 12)]:
        legal = sit(visitor, record)
        assert faults_at(visitor.page, SWEEP) == {}, legal
