"""The family's record, the challenges that follow from it, and the way from a lesson to a game."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from krampus.mall.pack import shipped_packs
from tests.browser.family import press
from tests.browser.hosts import both_hosts_if_full
from tests.browser.scenes import last_choice_of, scene
from tests.browser.test_screens import check
from tests.scale import FULL, only_if_full, scaled

SAMPLE = json.loads((Path(__file__).parents[1] / "samples" / "stored" / "results-1.json").read_bytes())
MODULE = "name => import(document.querySelector('script[type=module]').src.replace('main.js', name))"
KEY = "localStorage['krampusnacht.results']"


def stored(page):
    return json.loads(page.evaluate(f"{KEY} ?? '{{}}'")).get("results", [])


def results(story):
    """From such as "mall/standard/easy+": a win, or with "-" a loss."""
    for number, game in enumerate(story.split()):
        (name, kind, level), won = game[:-1].split("/"), game[-1] == "+"
        other = {"name": "B", "bot": bool(level), "won": won == (name == "mall")}
        players = [{"name": "A", "bot": False, "won": won}, other]
        yield {"id": str(number), "game": name, "kind": kind, "level": level, "players": players}


@both_hosts_if_full
def test_a_game_counts_once_outlasts_its_deletion_and_leads_to_the_next(visit):
    visitor = visit()
    page = visitor.sit_at(last_choice_of(scene("mall-won")))
    assert stored(page) == []
    visitor.play_to_the_end()
    assert [(each["kind"], each["level"]) for each in stored(page)] == [("standard", "normal")]
    page.reload()
    visitor.settle()
    visitor.go().get_by_text("Finished games").click()
    press(page, "Delete this game")
    page.locator("[data-confirm]").click()
    expect(page.locator(".saved li")).to_have_count(0)
    expect(visitor.go().locator(".family-record p")).to_have_text("Won 1, lost 0.")
    page.get_by_role("link", name="Your next challenge").click()
    expect(page.get_by_role("radio", name="Hard")).to_be_checked()


def test_only_games_that_people_play_out_in_this_browser_count(visit):
    page = visit().go()
    cases = """async () => {
        const {keepResult, readResults} = await (MODULE)('home/results.js');
        const [person, bot] = [{label: 'Ann', bot: null}, {label: 'Bot', bot: 'casual'}];
        const usual = {mine: [0], isBoard: false, seats: [person, bot], reason: 'more', loadedOver: false};
        const cases = {
            seated: {}, tv: {mine: [], isBoard: true}, resigned: {reason: 'resigned'},
            uploaded: {loadedOver: true},
            watching: {mine: []}, bots: {mine: [], isBoard: true, seats: [bot, bot]}, abandoned: {reason: 'abandoned'},
        };
        for (const [id, changes] of [...Object.entries(cases), ['seated', {}]]) {
            const {seats, reason, loadedOver, ...screen} = {...usual, ...changes};
            const session = Object.assign(new EventTarget(), screen, {components: {pieces: {santa: {}}}});
            keepResult(session);
            for (const outcome of [null, {winners: [0], reason}].slice(Number(loadedOver))) {
                session.table = {id, game: 'sleigh', options: {variant: 'heist'}, started: true, seats, outcome};
                session.dispatchEvent(new Event('change'));
            }
        }
        return readResults().results.map(({id}) => id);
    }"""
    assert page.evaluate(cases.replace("MODULE", MODULE)) == ["seated", "tv", "resigned"]


@only_if_full  # loads four pages
def test_a_game_that_ended_while_this_browser_was_away_counts_and_a_finished_upload_does_not(visit, server):
    visitor = visit()
    visitor.sit_at("sleigh-santa")
    page = visitor.sit_at("sleigh-certain")
    route, tokens = visitor.route, json.loads(page.evaluate("localStorage['krampusnacht.tables']"))
    visitor.go()
    key = {"Authorization": "Bearer " + tokens[route.rsplit("/", 1)[1]]["host_token"]}
    server.http.post(f"{route}/stop", json={"how": "stopped"}, headers=key).raise_for_status()
    expect(visitor.go().locator(".rivalries li")).to_contain_text("1\N{EN DASH}0")


def test_the_next_challenge_follows_from_the_record(visit, server):
    mall = "mall/standard/easy+ mall/standard/normal+ mall/standard/hard+"
    races = " ".join(f"sleigh/{kind}/expert+" for kind in ("classic", "homeward", "heist"))
    stories = {
        "": "new mall",
        "mall/standard/easy+": "won mall standard normal",
        mall: "won mall rauhnaechte easy",
        "mall/standard/normal+ mall/standard/easy+": "won mall standard hard",
        "mall/little-ones/easy+": "won mall little-ones normal",
        "mall/standard/hard-": "again mall standard hard",
        "mall/standard/hard- mall/standard/hard-": "kinder mall standard normal",
        "mall/standard/easy- mall/standard/easy-": "kinder mall",
        "mall/Mine/hard-": "change mall standard easy",
        f"{mall} mall/rauhnaechte/hard+": "change sleigh classic casual",
        "sleigh/classic/casual+": "won sleigh homeward casual",
        "sleigh/heist/casual+": "won sleigh classic steady",
        "sleigh/heist/expert- sleigh/heist/expert-": "kinder sleigh heist steady",
        "sleigh/heist/+": "change sleigh classic",
        f"{mall} mall/rauhnaechte/hard+ {races}": "",
    }
    suggest = f"""async results => {{
        const next = (await ({MODULE})('home/challenge.js')).suggest({{results, lessons: []}});
        const {{why = '', game, challenge}} = next ?? {{}};
        return [why.split('.').at(-1), game, challenge?.kind, challenge?.level].join(' ').trim();
    }}"""
    visitor = visit()
    page = visitor.go()
    expect(page.locator(".family-record")).to_have_count(0)
    assert {story: page.evaluate(suggest, list(results(story))) for story in stories} == stories

    kind_of = f"async pack => (await ({MODULE})('games.js')).GAMES.mall.challenges.of({{options: {{}}}}, pack).kind"
    for name in shipped_packs():
        title = server.http.get(f"/api/packs/{name}").raise_for_status().json()["components"]["pack"]
        assert page.evaluate(kind_of, title) == name

    page.evaluate(f"results => {KEY} = JSON.stringify({{format: 1, results}})", list(results("sleigh/classic/steady+")))
    visitor.go().locator(".challenge").click()
    expect(page.get_by_role("radio", name="Homeward")).to_be_checked()
    expect(page.locator("#bot-1")).to_have_value("steady")
    page.get_by_role("radio", name="Heist").check()
    page.reload()
    expect(page.get_by_role("radio", name="Heist")).to_be_checked()


def test_the_first_format_opens_whole_and_is_cleared_and_damage_is_passed_over(visit):
    visitor = visit("phone")
    visitor.remember("results", SAMPLE)
    page = visitor.go()
    expect(page.locator(".family-record p")).to_have_text(["Won 2, lost 1. 2 wins in a row!", "Won 0, lost 1."])
    expect(page.locator(".family-record tbody th")).to_have_text(["Little Ones", "Standard", "<b>Noël</b>", "Classic"])
    expect(page.locator(".rivalries li")).to_have_text("Zoë 2\N{EN DASH}0 Ben")
    if FULL:
        check(page)
    press(page, "Clear the record")
    page.locator("[data-confirm]").click()
    expect(page.locator(".challenge")).to_contain_text("lesson")
    assert stored(page) == []

    after_a_lesson = f"""async text => {{
        {KEY} = text;
        const {{noteLesson, readResults}} = await ({MODULE})('home/results.js');
        noteLesson('sleigh');
        const {{drawChallenge, drawRecord}} = await ({MODULE})('home/family.js');
        drawChallenge(readResults()), drawRecord(readResults());
        return [readResults().results.length, {KEY} === text];
    }}"""
    good = SAMPLE["results"][0]
    bad = [None, 7, {}, good | {"game": "chess"}, good | {"players": [None, {}]}, good | {"kind": 1}]
    texts = ['{"format": 1, "res', "7", '"text"', '{"results": 7, "begun": {}, "lessons": [7, "chess"]}']
    assert [page.evaluate(after_a_lesson, text) for text in texts] == [[0, False]] * len(texts)
    assert page.evaluate(after_a_lesson, json.dumps({"format": 1, "results": [*bad, good]})) == [1, False]
    assert page.evaluate(after_a_lesson, json.dumps(SAMPLE | {"format": 2})) == [0, True]


@pytest.mark.parametrize(("game", "piece"), scaled([("mall", "kid")], [("mall", "kid"), ("sleigh", "santa")]))
@both_hosts_if_full
def test_the_learner_keeps_the_lessons_piece(visit, game, piece):
    visitor = visit()
    visitor.remember("speed", "instant")
    visitor.remember("setup.cards", "little-ones")
    seats = [{"name": "", "bot": "expert"}, {"name": "", "bot": ""}]
    visitor.remember("setup.sleigh", {"options": {"variant": "classic", "movement": "exact"}, "seats": seats})
    page = visitor.go("/")
    finish = f"""async game => {{
        const lesson = await (await ({MODULE})('table/lesson.js')).lessonConnection(game);
        while (!(await lesson.act()).outcome);
    }}"""
    page.evaluate(finish, game)
    visitor.go(f"/new/{game}")
    visitor.press_start()
    assert [seat["piece"] for seat in visitor.table()["seats"] if not seat["bot"]] == [piece]
    assert stored(page) == []
