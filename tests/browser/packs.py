"""Packs at the limits of what a pack may be, and a tour of the screens that show one."""

from operator import lt

import tomlkit

from krampus.mall.pack import pack_to_data, shipped_packs, standard_pack
from tests.browser.family import press
from tests.browser.scenes import find_record, offers

MARKUP = '<script>alert("O\'Hara")</script> <img src=x> &amp; {who}'
LITTLE_ONES = shipped_packs()["little-ones"]
_WATCH_FOR_A_CHECK = """() => {
    const {dataset} = document.documentElement, report = document.querySelector('.pack-report');
    delete dataset.checked;
    new MutationObserver(() => (dataset.checked = '')).observe(report, {childList: true, subtree: true});
}"""


def _renamed(cards, name):
    """With no art, and the longest text."""
    plain = [{field: part for field, part in card.items() if not field.endswith("art")} for card in cards]
    return [card | {"name": name(at)[:60], "flavour": (name(at) * 9)[:200]} for at, card in enumerate(plain)]


def extreme(name, gifts, **house_rules):
    pack = pack_to_data(standard_pack()) | {"name": name(0)[:60], "house_rules": house_rules}
    wishes = [{"store": store, "wronged": (name(store) * 9)[:200]} for store in range(1, 7)] * 2
    pack["lists"] = [{"id": f"list-{at}", "gifts": wishes[at % 6 :][:gifts]} for at in range(24)]
    for section in ("stores", "shoppers", "lists", "monsters", "encounters", "items", "krampus"):
        pack[section] = _renamed(pack[section], name)
    pack["stores"] = [store | {"gift": store["name"]} for store in pack["stores"]]
    pack["monsters"] = [monster | {"kind": monster["name"]} for monster in pack["monsters"]]
    return pack


MOST = extreme(lambda at: f"{at} Weihnachtsmarktbudenbesitzerversammlungsvorsitzendenmütze", 6, hp=9, item_price=20)
MOST["monsters"][0] |= {"attack": 20, "defense": 10}
LEAST = extreme(lambda at: f"{at} {MARKUP}", 1, hp=1, starting_hour=11) | {"items": []}


def as_file(pack, encoding="utf-8", name="mine.toml"):
    text = pack if isinstance(pack, str) else tomlkit.dumps(pack)
    return {"name": name, "mimeType": "application/octet-stream", "buffer": text.encode(encoding)}


def choose_file(page, file):
    page.wait_for_selector(".more-cards", state="attached")
    if not page.locator("#pick-pack").is_visible():
        page.get_by_text("More", exact=True).click()
    with page.expect_file_chooser() as asking:
        page.locator("#pick-pack").click()
    page.evaluate(_WATCH_FOR_A_CHECK)
    asking.value.set_files(file)
    page.wait_for_selector("html[data-checked]")
    page.locator(".pack-report :is(.pack-note, .found)").first.wait_for()


def fight_with(pack, players):
    def wanted(game, state):
        return offers(game, state, "attack") and any(map(lt, (it.hp for it in state.shoppers), game.box.full_hp))

    return find_record("mall", {"players": players, "pack": pack}, wanted)


def tour_of_a_table(visitor, pack, players):
    """Yields each screen's name and page."""
    page = visitor.sit_at(fight_with(pack, players))
    page.wait_for_selector(".log li", state="attached")
    yield "table", page
    for name, opener in {"shopper": ".shopper", "menu": "[data-command=menu]"}.items():
        visitor.click(opener)
        yield name, page
        page.keyboard.press("Escape")
    press(page, "Menu")
    press(page, "Rules")
    page.wait_for_selector("dialog.reading")
    yield "rulebook", page


def tour_of_setting_up(visitor, pack):
    page = visitor.go("/new/mall")
    choose_file(page, as_file(pack))
    page.locator("#list-0").select_option("list-23")
    yield "set-up", page
    press(page, "Print and play")
    page.wait_for_selector("dialog.printing")
    yield "print", page
    page.keyboard.press("Escape")
    press(page, "Play from your phones")
    page.get_by_role("button", name="Sit here").first.click()
    page.get_by_label("Name").wait_for()
    yield "seat", page
    page.locator(".choices:not(.of-pieces) .choice").last.click()
    press(page, "Sit down")
    page.wait_for_selector(".place.mine")
    yield "waiting", page
    yield "home", visitor.go()
