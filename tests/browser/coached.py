"""Games for the coach to look at, and a tour of its screens. The sleigh's are of the deal that the tests solve."""

from contextlib import contextmanager
from functools import cache

from krampus.catalog import make_bot, make_game
from krampus.core.playout import play_out
from krampus.core.record import Seat, make_record
from tests.browser.scenes import NAMES, choice_of_dice, find_record, scene
from tests.solved import GIFTS

GAMES = {"sleigh": {"gifts": list(GIFTS)}, "mall": {"players": 3}}


@cache
def position(name):
    """With several things to choose from."""
    return scene("mall-fight") if name == "mall" else find_record(name, GAMES[name], choice_of_dice)


@cache
def finished(name, bots=("casual", "steady", "casual")):
    """The shortest of a few games, with people in every seat."""
    game = make_game(name, GAMES[name])
    players = [make_bot(game, bot) for bot in bots[: game.seats]]
    steps = min((play_out(game, players, 5, number).steps for number in range(8)), key=len)
    return make_record(game, [Seat(name=NAMES[seat], piece=game.pieces[seat]) for seat in range(game.seats)], steps)


def ask_for_a_hint(page):
    """Returns the server's answer, once it is on show."""
    with page.expect_response("**/hint") as answer:
        page.get_by_role("button", name="Hint", exact=True).click()
    page.locator(".hint h2").wait_for()
    return answer.value.json()


def open_review(visitor, record):
    """From the end screen. Returns the server's answer, once it is on show."""
    page = visitor.sit_at(record)
    page.get_by_role("link", name="Review the game").click()
    page.locator("main.review").wait_for()
    return visitor.review()


@contextmanager
def review_held_up(page):
    """The server's answer while a deal is being solved, for as long as it is wanted."""
    page.route("**/review", lambda route: route.fulfill(status=202, json={"solving": True}))
    yield
    page.unroute("**/review")


def show_numbers(page):
    """The report, with its accounts unfolded."""
    if not page.locator(".report").is_visible():
        page.get_by_role("button", name="Story", exact=True).click()
    if not page.locator(".findings").is_visible():
        page.locator(".numbers > summary").click()


def tour_of_the_coach(visitor, game):
    """Yields each screen's name and page."""
    visitor.remember("chance", True)
    page = visitor.sit_at(position(game))
    page.locator(".chance").wait_for()
    yield "chance", page
    ask_for_a_hint(page)
    yield "hint", page
    if page.locator(".unfold").is_visible():
        page.locator(".unfold").click()
        yield "hint-choices", page

    visitor.sit_at(finished(game))
    with review_held_up(page):
        page.get_by_role("link", name="Review the game").click()
        page.get_by_text("working out perfect play").wait_for()
        yield "review-waiting", page
    page.locator("main.review").wait_for()
    yield "review", page
    show_numbers(page)
    page.locator("[data-about=dice]").scroll_into_view_if_needed()
    yield "review-dice", page
    page.locator("[data-about=mistakes] button").first.click()
    yield "review-mistake", page
    show_numbers(page)
    page.locator("[data-about=turning_points] button").first.click()
    yield "review-turn", page
