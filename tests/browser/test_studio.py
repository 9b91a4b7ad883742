"""The card studio, as a child and a designer use it."""

import io
import json
import re
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from krampus.mall.pack import open_pack, pack_to_data, standard_pack
from krampus.mall.pack.editions import editions
from tests.browser.hosts import both_hosts_if_full
from tests.browser.scenes import SIZES
from tests.browser.studio import Maker, tour_of_the_studio
from tests.browser.test_screens import check
from tests.scale import only_if_full

SAMPLE = json.loads((Path(__file__).parents[1] / "samples" / "stored" / "drafts-1.json").read_bytes())
STANDARD = pack_to_data(standard_pack())
DROP = """(target, [name, type, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name, {type}));
    target.dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true, cancelable: true}));
}"""


def saved(maker):
    with maker.page.expect_download() as download:
        maker.press("Save")
    return open_pack(Path(download.value.path()).read_bytes())


def drop_a_photo(target):
    Image.new("RGB", (60, 40), "tan").save(photo := io.BytesIO(), "PNG")
    target.evaluate(DROP, ["dog.png", "image/png", list(photo.getvalue())])


@both_hosts_if_full
def test_the_family_dog_becomes_a_monster_and_goes_to_a_table(visit):
    visitor = visit("phone")
    maker, page = Maker(visitor), visitor.page
    maker.press("New monster")
    page.keyboard.type("Bscuit")
    for key in ("Home", "ArrowRight", "i"):
        page.keyboard.press(key)
    expect(page.locator(".easel strong")).to_have_text("Biscuit")
    assert page.evaluate("document.activeElement.selectionStart") == 2
    page.keyboard.press("Control+z")
    expect(maker.field("Name")).to_have_value("My Monster")
    page.keyboard.press("Control+Shift+z")

    drop_a_photo(page.locator(".easel"))
    page.locator(".cropper .gold").click()
    expect(page.locator(".art-now .art")).to_be_attached()
    maker.write("Attack", "44")
    expect(maker.field("Attack")).to_have_accessible_description(re.compile("The most it can be is 20."))
    expect(page.locator(".easel .figures")).to_have_accessible_name(re.compile(r"Attack \?, Defense 4"))
    maker.write("Attack", "5")

    page.reload()
    maker.settle()
    pack, pictures, _ = saved(maker)
    dog = {"id": "biscuit", "name": "Biscuit", "kind": "Beast", "attack": 5, "defense": 4, "virtue": 1}
    encounter = {"id": "here-comes-biscuit", "name": "Here Comes Biscuit", "monsters": ["biscuit"], "copies": 5}
    assert pack == STANDARD | {
        "name": "My cards",
        "monsters": [dog | {"art": next(iter(pictures))}, *STANDARD["monsters"]],
        "encounters": [encounter, *STANDARD["encounters"]],
    }
    expect(page.locator(".notice")).to_contain_text("my-cards.zip")
    maker.press("Play it")
    expect(page.get_by_role("radio", name="My cards")).to_be_checked()
    visitor.press_start()
    assert visitor.record().pack == pack


def test_a_stored_draft_opens_whole_and_is_never_silently_lost(visit):
    visitor = visit()
    for name, draft in SAMPLE.items():
        visitor.remember(name, draft)
    visitor.remember("draft.later", {"format": 2})
    page = visitor.go("/studio")
    maker = Maker(visitor, None)
    expect(page.locator(".drafts strong")).to_have_text(["Our Dog", "A draft that cannot be read"])
    maker.press("Our Dog", exact=False)
    maker.settle()
    expect(page.locator(".card-shelves li:has(.card-mark.new) strong")).to_have_text("Biscuit")
    maker.open("monsters", "new")

    # As another tab would, without this one hearing of it.
    ((key, draft),) = SAMPLE.items()
    page.evaluate(
        "([key, text]) => localStorage[key] = text", [f"krampusnacht.{key}", json.dumps(draft | {"stamp": "x"})]
    )
    maker.write("Name", "Rex")
    expect(page.locator(".notice")).to_contain_text("Another tab changed this draft")
    assert sorted(each["pack"]["monsters"][0]["name"] for each in maker.stored() if "pack" in each) == [
        "Biscuit",
        "Rex",
    ]

    page.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') } }")
    maker.write("Name", "Fido")
    expect(page.locator(".bench-alerts")).to_contain_text("not keeping your changes")
    assert saved(maker).data["monsters"][0]["name"] == "Fido"


@only_if_full
def test_a_second_tab_follows_the_first(visit):
    visitor = visit()
    first = Maker(visitor)
    first.open("monsters", "imp")
    visitor.open_tab()
    visitor.page.goto(first.page.url)
    second = Maker(visitor, None)
    second.write("Name", "Pip")
    expect(first.field("Name")).to_have_value("Pip")
    first.write("Attack", "9")
    expect(second.field("Attack")).to_have_value("9")
    assert len(first.stored()) == 1


@only_if_full
def test_a_file_in_format_1_stays_the_same_pack_until_it_is_changed(visit):
    visitor = visit()
    file, page = editions()["standard-1"], visitor.go("/studio")
    original = open_pack(file).data
    page.locator(".own-file").evaluate(DROP, ["old.toml", "", list(file.read_bytes())])
    maker = Maker(visitor, None)
    maker.open("krampus", original["krampus"][0]["id"])
    maker.write("How much", "2")
    pack = saved(maker).data
    assert pack["krampus"][0]["effects"] == [{"effect": "hours", "amount": 2}]
    assert (pack["format"], pack["krampus"][1:], pack["items"]) == (2, original["krampus"][1:], original["items"])
    maker.press("Undo")
    assert original["format"] == 1 and saved(maker).data == original


@only_if_full
def test_renaming_and_removing_leave_the_other_cards_sound(visit):
    maker = Maker(visit())
    maker.open("items", "candy-cane")
    maker.field("Which monsters").select_option(label="Winged Imp")
    maker.open("monsters", "imp")
    for name in ("", "Dark Satyr", "Pip"):
        maker.write("Name", name)
    assert saved(maker).data["items"][0]["effects"][0]["kind"] == "Pip"

    maker.press("Remove this card")
    maker.page.locator("#heir").select_option("stone-troll")
    maker.press("Remove this card")
    pack = saved(maker).data
    assert (len(pack["encounters"]), pack["items"][0]["effects"][0]["kind"]) == (
        len(STANDARD["encounters"]),
        "Stone Troll",
    )

    maker.open("monsters", "satyr")
    maker.press("Remove this card")
    maker.press("Remove this card")
    pack = saved(maker).data
    alone = [card for card in STANDARD["encounters"] if set(card["monsters"]) == {"satyr"}]
    assert (len(pack["encounters"]), pack["prowler"]) == (len(STANDARD["encounters"]) - len(alone), "winter-troll")
    maker.press("Put back Dark Satyr")
    expect(maker.page.locator('[data-card="monsters/satyr"] .card-mark')).to_have_text("Warning")


@only_if_full
def test_every_new_card_and_its_copy_are_sound_and_copies_take_every_form(visit):
    maker = Maker(visit())
    for section in ("monsters", "encounters", "shoppers", "lists", "krampus", "items"):
        maker.drawer(section)
        maker.visitor.click(".add-card")
        maker.press("Make a copy")
        maker.settle()
        expect(maker.page.locator(".bench-notes button")).to_have_count(0)
    maker.press("Not the same in every game?")
    maker.field("It depends on the number of players").check()
    maker.write("Copies for 6 players", "07")
    expect(maker.field("Copies for 6 players")).to_have_value("07")
    maker.field("It depends on the difficulty").check()
    maker.write("Copies for 2 players on Hard", "0")
    usual = [3, 3, 3, 3, 7]
    items = saved(maker).data["items"]
    assert [card["id"] for card in items[:2]] == ["my-item", "my-item-copy"]
    assert items[1]["copies"] == {"easy": usual, "normal": usual, "hard": [0, *usual[1:]]}
    maker.press("Done")
    maker.write("Search all cards", "COPY my")
    expect(maker.page.locator(".card-shelves strong")).to_have_count(7)  # with the copied monster's encounter


@only_if_full
def test_a_draft_is_tried_and_printed(visit):
    maker = Maker(visit(), "little-ones")
    maker.press("New monster")
    maker.press("Try it")
    expect(maker.page.locator(".trial-rate.mine span")).not_to_be_empty()
    maker.press("Close")
    maker.press("Print")
    expect(maker.page.locator("dialog .pack-note")).to_contain_text("My cards")


@only_if_full
def test_a_file_is_tried_beside_the_standard_pack_until_it_is_asked_otherwise(visit):
    visitor = visit()
    page = visitor.go("/studio")
    late = b'format = 2\nname = "Late"\nextends = "standard"\n[house_rules]\nstarting_hour = 9\n'
    page.locator(".own-file").evaluate(DROP, ["late.toml", "", list(late)])
    Maker(visitor, None).press("Try it")
    page.wait_for_selector("[data-trial=done]")
    expect(page.locator(".trial-verdict strong")).to_have_text("Your cards make it harder")
    page.locator("#trial-beside").select_option(label="late.toml")
    expect(page.locator(".trial-rate.theirs strong")).to_have_text("Before: Late")
    page.wait_for_selector("[data-trial=done]")
    mine, theirs = page.locator(".trial-rate span").all_text_contents()
    assert mine == theirs != ""


@only_if_full
def test_a_tap_on_a_cards_picture_changes_it_and_a_saved_game_says_that_it_lacks_it(visit):
    visitor = visit("phone")
    maker, page = Maker(visitor), visitor.page
    maker.open("monsters", "imp")
    visitor.click(".easel .card-art")
    drop_a_photo(page.locator(".picture-drop"))
    page.locator(".cropper .gold").click()
    expect(page.locator(".easel .card-mark")).to_have_text("Changed")
    maker.press("Play it")
    visitor.press_start()
    maker.press("Menu")
    page.get_by_role("link", name="Save to a file").click()
    expect(page.locator(".notice")).to_contain_text("does not hold the cards' own pictures")


@only_if_full
@pytest.mark.parametrize("size", SIZES)
def test_every_screen_of_the_studio_is_accessible(visit, size):
    for _, page in tour_of_the_studio(visit(size)):
        check(page)
