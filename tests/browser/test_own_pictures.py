"""Cropping a picture, and taking it to a table and to a friend."""

import base64
import json
from contextlib import closing
from io import BytesIO
from zipfile import ZipFile

from PIL import Image
from playwright.sync_api import expect

from tests.browser.family import press
from tests.browser.hosts import both_hosts_if_full
from tests.browser.packs import choose_file
from tests.browser.test_screens import check
from tests.browser.test_small_pages import UNREACHABLE
from tests.pictures import BLUE, CORNERS, GREEN, MISSING, RED, SECRET, WHITE, corners, draft_with, photo, zip_with
from tests.scale import FULL, only_if_full
from tests.static_site.visitor import MODULE, SiteVisitor

CHOOSE = f"async () => void (window.chosen = (await {MODULE}('pictures/choose.js')).choosePicture())"
PASTE = """bytes => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([new Uint8Array(bytes)], 'rex.jpg'));
    document.activeElement.dispatchEvent(new ClipboardEvent('paste', {clipboardData, bubbles: true}));
}"""
READ = f"""async name => (await {MODULE}('base64.js')).toBase64(
    await (await {MODULE}('transport/index.js')).readPicture(name))"""
FRAME = """async () => {
    await new Promise(requestAnimationFrame);
    return document.querySelector('.as-piece canvas').toDataURL().split(',')[1];
}"""


def as_file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def framed(page):
    return corners(base64.b64decode(page.evaluate(FRAME)))


def with_draft(page, function, draft):
    page.evaluate(f"async draft => void (await {MODULE}('pictures/packs.js')).{function}(draft)", draft)


def shown(page, selector):
    """The colours of a piece, once its picture has come."""
    page.wait_for_selector(".sprite symbol[id$=disc] image", state="attached")
    return corners(page.locator(selector).first.screenshot())


@both_hosts_if_full
def test_a_photo_is_cropped_saved_and_played_with(visit):
    visitor = visit("phone")
    page = visitor.go("/new/sleigh")
    page.evaluate(CHOOSE)
    for content, words in {b"<svg/>": "Export it as a PNG", b"\0\0\0\x18ftypheic": "HEIC"}.items():
        page.set_input_files("dialog input.files", as_file("rex", content))
        expect(page.get_by_role("alert")).to_contain_text(words)
    page.evaluate(PASTE, list(photo(800, 400)))
    expect(page.locator(".crop-view")).to_be_focused()
    assert framed(page) == CORNERS
    for width, height in [(667, 331), (360, 560)]:
        page.set_viewport_size({"width": width, "height": height})
        assert page.locator("dialog :is(button, [type=range], .crop-view)").evaluate_all(UNREACHABLE) == []
    if FULL:
        check(page)
    page.mouse.move(100, 200)
    page.mouse.down()
    page.mouse.move(359, 200)
    page.mouse.up()
    assert framed(page) == [RED, RED, BLUE, BLUE]
    page.keyboard.press("r")
    assert framed(page) == (cropped := [BLUE, RED, BLUE, RED])
    press(page, "Use this picture")
    draft = draft_with(name := page.evaluate("chosen"))
    draft["shoppers"][1]["art"] = MISSING

    with page.expect_download() as download:
        with_draft(page, "savePackFile", draft)
    kept = ZipFile(download.value.path()).read(f"pictures/{name}.jpg")
    assert download.value.suggested_filename == "rex-co.zip"
    assert (Image.open(BytesIO(kept)).size, corners(kept), SECRET.encode() in kept) == ((400, 400), cropped, False)

    with_draft(page, "playPack", draft)
    expect(page.locator(".pack-note")).to_contain_text("Cards: Rex & Co")
    page.reload()
    page.wait_for_selector(".pack-note")
    expect(page.locator(".warnings li", has_text="picture-")).to_have_count(1)
    assert shown(page, ".portrait .token") == cropped
    visitor.press_start()
    expect(page.locator(f"symbol[id='{MISSING}-kid-disc'] use")).to_have_attribute("href", "#art-kid")
    expect(page.locator(f"main use[href='#{name}-granny-disc']").first).to_be_attached()


@only_if_full
def test_a_wheel_a_slider_and_two_fingers_change_the_size(visit):
    page = visit("tablet").go()
    page.evaluate(CHOOSE)
    page.set_input_files("dialog input.camera", as_file("rex.jpg", photo(400, 400)))
    box, slider = page.locator(".crop-view").bounding_box(), page.get_by_role("slider")
    x, y = box["x"] + 0.75 * box["width"], box["y"] + 0.25 * box["height"]
    page.mouse.move(x, y)
    page.mouse.wheel(0, -2000)
    expect(slider).to_have_value("100")
    assert framed(page) == [GREEN] * 4
    slider.press("Home")
    expect(slider).to_have_value("0")
    page.set_input_files("dialog input.files", as_file("rex.jpg", photo(400, 400)))
    expect(slider).not_to_have_value("0")
    assert framed(page) == CORNERS
    touch, y = page.context.new_cdp_session(page), y + 0.5 * box["height"]
    for kind, reach in [("touchStart", 8), ("touchMove", 30), ("touchMove", 60), ("touchEnd", 60)]:
        touch.send(
            "Input.dispatchTouchEvent",
            {"type": kind, "touchPoints": [{"x": x + at * reach, "y": y, "id": at + 1} for at in (-1, 1)]},
        )
    assert framed(page) == [WHITE] * 4


@only_if_full
@both_hosts_if_full
def test_a_zip_of_raw_photos_is_played_and_the_file_of_all_games_carries_its_pictures(visit, browser, site):
    visitor = visit()
    page = visitor.go("/new/mall")
    choose_file(page, as_file("rex.zip", zip_with(photo(2000, 2000))))
    assert shown(page, ".portrait .token") == CORNERS
    visitor.press_start()
    with visitor.go().expect_download() as download:
        press(page, "Save all games")
    games = json.loads(download.value.path().read_bytes())
    assert (games["format"], list(games["pictures"])) == (1, [games["games"][0]["pack"]["shoppers"][0]["art"]])

    friend = SiteVisitor(browser, site, reduced_motion="reduce")
    with closing(friend.context):
        page = friend.go()
        page.set_input_files("input[type=file]", download.value.path())
        page.get_by_role("dialog").get_by_role("button", name="Close").click()
        page.wait_for_selector(".saved li")
        assert {name: page.evaluate(READ, name) for name in games["pictures"]} == games["pictures"]
        assert friend.complaints == []
