"""Old browsers, forced colours, notches and sleeping sound, each imitated in Chromium."""

import io

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect


@pytest.mark.parametrize(
    "lack",
    [
        "delete CSSStyleRule.prototype.cssRules",
        "{ const { supports } = CSS; CSS.supports = (asked) => !asked.includes(':has') && supports(asked); }",
    ],
    ids=["nesting", "has"],
)
def test_an_old_browser_is_told_what_is_needed_and_shown_nothing_else(visit, server, lack):
    visitor = visit("phone")
    expect(visitor.go().locator("#old-browser")).to_have_count(0)
    visitor.context.add_init_script(lack)
    page = visitor.page
    page.goto(f"{server.url}/new/sleigh", wait_until="networkidle")
    expect(page.get_by_text("Safari 16.5, Chrome or Edge 112, or Firefox 121")).to_be_in_viewport()
    expect(page.locator("main")).to_have_count(0)


def change_made_by(page, selector, script):
    """The share of a control, with its rim, that looks clearly different after a script has run on it."""
    control = page.locator(selector).first
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    clip = {"x": box["x"] - 4, "y": box["y"] - 4, "width": box["width"] + 8, "height": box["height"] + 8}
    before = Image.open(io.BytesIO(page.screenshot(clip=clip))).convert("L")
    control.evaluate(f"control => {{ {script} }}")
    after = Image.open(io.BytesIO(page.screenshot(clip=clip))).convert("L")
    return sum(ImageChops.difference(before, after).histogram()[48:]) / (before.width * before.height)


def test_forced_colours_hide_no_target_pip_tick_or_choice(visit):
    visitor = visit(forced_colors="active")
    unlight = "control.removeAttribute('data-act'); control.classList.remove('reachable')"
    assert change_made_by(visitor.sit_at("mall-doorway"), ".space[data-act]", unlight) > 0.03
    assert change_made_by(visitor.page, ".d6:has(.pip)", "control.replaceChildren()") > 0.015
    assert change_made_by(visitor.sit_at("sleigh-cargo"), ".spot[data-act]", unlight) > 0.03
    page = visitor.go("/new/mall")
    assert change_made_by(page, ".tile:has(:checked)", "control.querySelector('input').checked = false") > 0.03
    assert change_made_by(page, ".check input", "control.checked = !control.checked") > 0.03


def test_the_keyboards_place_among_lit_targets_differs_in_shape(visit):
    page = visit().sit_at("mall-doorway")
    page.keyboard.press("Tab")
    target = page.locator(".space[data-act]").last
    target.focus()
    expect(target).to_have_css("outline-style", "dashed")


def test_no_control_lies_under_a_notch(visit):
    visitor = visit("sideways")
    notch = {"insets": {"left": 47, "right": 47}}
    visitor.context.new_cdp_session(visitor.page).send("Emulation.setSafeAreaInsetsOverride", notch)
    hidden = """() => [...document.querySelectorAll('a, button, select')].filter(control => {
        const box = control.getBoundingClientRect();
        return box.width > 1 && (box.left < 47 || box.right > innerWidth - 47);
    }).map(control => control.outerHTML.slice(0, 90))"""
    for path in ("/", "/new/mall", "/learn/sleigh"):
        assert visitor.go(path).evaluate(hidden) == [], path
    # Without this, a phone also keeps clear whatever floats over the page.
    assert "viewport-fit" not in visitor.page.get_attribute("meta[name=viewport]", "content")


def test_no_notes_pile_up_while_sound_is_suspended(visit):
    visitor = visit()
    page = visitor.sit_at("sleigh-start", "fast")
    page.evaluate("""() => {
        window.notes = 0;
        Object.defineProperty(AudioContext.prototype, "state", { value: "suspended" });
        AudioScheduledSourceNode.prototype.start = () => { window.notes += 1; };
    }""")
    visitor.act("roll")
    assert page.evaluate("window.notes") == 0
