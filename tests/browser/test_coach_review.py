"""The review of a finished game."""

import re

from playwright.sync_api import expect

from krampus.core.record import Stop
from krampus.text import say
from tests.browser.coached import finished, open_review, review_held_up, show_numbers
from tests.browser.family import press
from tests.browser.hosts import both_hosts, both_hosts_if_full
from tests.browser.scenes import NAMES, SIZES
from tests.browser.test_screens import check
from tests.scale import scaled

ROUNDED_TO_THE_END = {">95%": "100%", "<5%": "0%"}  # an estimate never reads as certain


def expect_frame(page, frame):
    expect(page.locator("main")).to_have_attribute("data-frame", str(frame))


def check_ledger(page, review, side=1):
    shown = page.locator(".ledger b").all_inner_texts()
    figures = [int(ROUNDED_TO_THE_END.get(text, text).replace("\N{MINUS SIGN}", "-").strip("%")) for text in shown]
    assert sum(figures[:-1]) == figures[-1] == 100 * (review["result"] if side > 0 else 1 - review["result"])
    assert figures[2] == round(100 * side * review["totals"]["skill"])


def check_screens(page, usual):
    for size in scaled([usual], SIZES):
        page.set_viewport_size(dict(zip(("width", "height"), SIZES[size], strict=True)))
        if page.locator(".flip").is_visible():
            show_numbers(page)
            check(page)
            press(page, "Replay")
        check(page)
        assert page.evaluate("document.documentElement.scrollHeight <= innerHeight"), size


def test_a_race_is_stepped_scrubbed_and_played_on(visit, solved_gifts):
    visitor = visit()
    page, review = visitor.page, open_review(visitor, record := finished("sleigh"))
    frames = review["frames"]
    turns = [point["frame"] - (point["cause"] == "mistake") for point in review["turning_points"]]
    show_numbers(page)
    expect(page.locator("[data-about=ledger]")).to_contain_text("These figures are exact")
    check_ledger(page, review)

    press(page, "One move on")
    expect(page.locator(".caption")).to_contain_text(say(frames[1]["played"], NAMES))
    for key, frame in [("ArrowRight", 2), ("ArrowLeft", 1)]:
        page.keyboard.press(key)
        expect_frame(page, frame)
    page.get_by_role("slider").press("End")
    expect_frame(page, len(frames) - 1)
    expect(page.get_by_role("button", name="Play on")).to_be_disabled()
    plot = page.locator(".plot").bounding_box()
    page.mouse.move(plot["x"], plot["y"] + 5)
    page.mouse.down()
    page.mouse.move(plot["x"] + plot["width"] * 40 / (len(frames) - 1), plot["y"] + 5, steps=3)
    page.mouse.up()
    expect_frame(page, 40)
    page.locator(".plot .dot").first.click(force=True)
    expect_frame(page, turns[0])
    page.locator("[data-about=turning_points] button").last.click()
    expect_frame(page, turns[-1])

    worst = max((each for each in review["mistakes"] if each["seat"] == 0), key=lambda each: each["loss"])
    page.locator("[data-about=mistakes] button").first.click()
    expect_frame(page, worst["frame"])
    expect(page.locator(".caption")).to_contain_text(say(worst["better"]["reason"], NAMES))
    expect(page.locator(".caption")).to_contain_text(f"wins {worst['loss'] * 100:.0f} more games out of 100")
    expect(page.locator(".spot:has(.best-mark)")).to_have_attribute("data-space", worst["better"]["id"].split(":")[1])
    check_screens(page, "laptop")
    page.get_by_role("radio", name="Ben").check()
    check_ledger(page, review, -1)

    press(page, "Play on from here")
    visitor.settle()
    assert visitor.record().steps == record.steps[: frames[worst["frame"]]["step"]]


@both_hosts
def test_the_story_leads_and_a_mistake_is_shown_before_it_is_made(visit, solved_gifts):
    visitor, steps = visit("phone"), ["roll", "hhb", "keep:123", "end"]
    record = finished("sleigh").model_copy(update={"steps": steps, "stop": Stop(kind="resigned", seat=0)})
    page, review = visitor.page, open_review(visitor, record)
    story = page.locator("[data-about=story] button")
    expect(story).to_contain_text(["The choice that mattered most! Ben picked", "Anna resigned"])
    expect(page.locator(".findings")).to_be_hidden()
    story.first.click()
    expect_frame(page, 1)

    show_numbers(page)
    page.get_by_role("radio", name="Anna").check()
    page.locator("[data-about=turning_points] button", has_text="had a better choice").click()
    better = f"Better: {say(review['mistakes'][0]['better']['text'])}"
    expect(page.locator(".caption")).to_contain_text(better)
    press(page, "Play on from here")
    visitor.settle()
    assert visitor.record().steps == steps[:2]
    page.go_back()
    expect(page.locator(".caption")).to_contain_text(better)
    press(page, "One move back")
    expect_frame(page, 0)


@both_hosts_if_full
def test_the_malls_report_names_nobody_until_asked(visit):
    visitor = visit()
    page, review = visitor.page, open_review(visitor, finished("mall"))
    findings = page.locator(".findings")
    show_numbers(page)
    expect(findings).to_contain_text("These figures are the computer's best guesses")
    expect(findings).not_to_contain_text(re.compile("|".join(NAMES)))
    assert page.locator("[data-about=mistakes] button").count() == len(review["mistakes"]) > 0
    check_ledger(page, review)
    page.locator("[data-about=mistakes] button").first.click()
    expect(page.locator(".caption")).to_contain_text("The team chose")
    check_screens(page, "phone")

    show_numbers(page)
    page.get_by_label("Review for").select_option(label="Just Ben")
    expect(findings).to_contain_text("Ben")
    expect(findings).not_to_contain_text(re.compile("Anna|Grandpa"))
    assert page.locator("[data-about=mistakes] button").count() == review["seats"][1]["mistakes"]


def test_the_home_page_offers_a_review_and_faultless_play_is_praised(visit, solved_gifts):
    visitor = visit("phone")
    record = finished("sleigh", ("expert", "expert"))
    stop = Stop(kind="resigned", seat=0)
    visitor.sit_at(record.model_copy(update={"steps": record.steps[:60], "stop": stop}))
    page = visitor.go()
    page.get_by_text("Finished games").click()
    check(page)
    with review_held_up(page):
        page.get_by_role("link", name="Review", exact=True).click()
        expect(page.get_by_role("status")).to_contain_text("working out perfect play")
        check(page)
    expect(page.locator(".praise")).to_contain_text("Not one mistake")
    expect(page.locator(".ledger")).to_contain_text("Giving up")
