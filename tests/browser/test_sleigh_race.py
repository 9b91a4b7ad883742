"""The race's taps, its offer to stop, its story and its controller."""

from random import Random

import pytest
from playwright.sync_api import expect

from benchmarks.sleigh_taps import KEEP_ALL, count
from krampus.catalog import game_of, make_bot
from krampus.core.record import replay
from tests.browser.family import Family, arrive
from tests.browser.scenes import find_record, scene
from tests.scale import scaled

HOUSES = "all => all.map(use => use.href.baseVal.replace('#art-house', ''))"


def play_in_few_taps(visitor, most, look=lambda: None):
    """Make the steady bot's choices as a practised player would. Returns the taps that it took."""
    game, page, taps = game_of(visitor.record()), visitor.page, []
    bot = make_bot(game, "steady")

    def choose(state):
        return bot.choose(state, game.legal_actions(state), Random(0))

    def tap(selector):
        taps.append(selector)
        visitor.click(selector)

    while not visitor.over and len(taps) < most:
        look()
        state, before = replay(game, visitor.record()), visitor.revision
        actions = [choose(state)]
        if actions == [KEEP_ALL] and (use := choose(game.advance(state, KEEP_ALL))) != "end":
            actions.append(use)
        control = f'[data-act="{" ".join(actions)}"]:not(.die)'
        if not page.locator(control).count():
            kind, dice = actions[-1].split(":")
            picks = (
                [f"die{int(die) - 1}=keep" for die in dice if state.kept[int(die) - 1] == "-"] if kind == "keep" else []
            )
            for pick in picks or [f"move={kind}"]:
                tap(f'[data-pick="{pick}"]')
        tap(control)
        if page.locator("[data-confirm]").count():
            tap("[data-confirm]")
        visitor.settle(before)
    return taps


def test_the_benchmark_counts_the_taps_that_the_page_takes(visit):
    visitor = visit("phone")
    visitor.sit_at("sleigh-start")
    taps, record = play_in_few_taps(visitor, scaled(6, 1000)), visitor.record()
    assert "end" in record.steps
    assert len(taps) == count(game_of(record), record.steps)["taps"]


def test_a_certain_result_is_offered_on_one_turn_and_stops_with_one_tap(visit):
    visitor = visit("phone")
    page = visitor.sit_at("sleigh-certain")
    expect(page.locator(".certain")).to_have_text("Anna can no longer be beaten.")
    while visitor.table()["view"]["seat"] == 1:
        visitor.play(1)
    assert visitor.table()["can_stop"] and not page.locator("[data-command=stop-now]").count()
    visitor.sit_at("sleigh-certain").get_by_role("button", name="Stop here").click()
    expect(page.locator(".verdict")).to_contain_text("could no longer be beaten")
    assert sorted(page.locator(".village use").evaluate_all(HOUSES)) == ["", "", "", "-lit", "-lit", "-lit"]


@pytest.mark.parametrize(("seat", "fate"), scaled([(1, "-dark")], [(0, "-lit"), (1, "-dark")]))
def test_taking_a_gift_changes_its_house(visit, seat, fate):
    def first_take(game, state):
        return state.seat == seat and "take" in game.legal_actions(state) and not any(state.position.scores)

    visitor = visit("phone")
    page = visitor.sit_at(find_record("sleigh", {}, first_take), "fast")
    space = visitor.table()["view"]["sleigh"]
    visitor.click("[data-act=take]")
    expect(page.locator(f'.spot[data-space="{space}"] [href="#art-house{fate}"]')).to_have_count(1)
    assert sorted(page.locator(".houses use").evaluate_all(HOUSES)) == [""] * 5 + [fate]


def test_a_new_race_opens_with_the_sabotage_and_the_next_with_its_end(visit):
    visitor = visit("phone")
    for words in ("Christmas Eve", "Boing!"):
        tokens = visitor.server.http.post("/api/records?speed=slow", content=scene("sleigh-start").to_json()).json()
        page = visitor.go(f"/t/{tokens['id']}")
        expect(page.locator(".cutscene")).to_contain_text(words)
        page.locator(".cutscene-skip").click()
        expect(page.locator(".cutscene")).to_have_count(0)


def test_beside_a_tv_a_phone_moves_with_no_map_and_the_tv_lights_the_spaces(browser, server):
    with Family(browser, server) as family:
        tokens = family.table("sleigh-cargo")
        tv = arrive(family.device("laptop").page, f"{server.url}/t/{tokens['id']}#board")
        phone = family.at(tokens, [0])
        rides = [offer["id"] for offer in family.state(tokens)["legal"] if offer["kind"] == "ride"]
        expect(phone.page.locator(".destination")).to_have_count(len(rides))
        expect(phone.page.locator(".map")).to_have_count(0)
        expect(tv.locator(".reachable")).to_have_count(len(rides))
        phone.click(f'[data-act="{rides[0]}"]')
        expect(tv.locator(".reachable")).to_have_count(0)
        assert rides[0] == f"ride:{family.state(tokens)['view']['sleigh']}"
