"""What a review says is so: its story against the game's events, and its sentences against its figures."""

import re
from functools import cache
from itertools import product
from random import Random

import pytest

from krampus.catalog import make_bot, make_game
from krampus.coach.advice import Coach
from krampus.coach.figures import Shown, Sums
from krampus.coach.review import review
from krampus.coach.story import best_of
from krampus.core.game import Highlight
from krampus.core.playout import play_out
from krampus.core.record import Stop
from krampus.text import phrase, say
from tests.scale import scaled
from tests.solved import GIFTS

NAMES = ["Ann", "Bob", "Cy", "Di"]
TABLES = {
    "classic": ("sleigh", {"gifts": list(GIFTS)}),
    "homeward": ("sleigh", {"variant": "homeward"}),
    "heist": ("sleigh", {"variant": "heist", "movement": "up-to"}),
    "pair": ("mall", {"players": 2, "difficulty": "hard"}),
    "four": ("mall", {"players": 4, "difficulty": "easy"}),
}
GAMES = list(product(TABLES, range(scaled(3, 40))))
JARGON = re.compile(r"\b(points?|swing|skill|noise|errors?|estimate|seat|frame|d6|d10|HP)\b|%|[{}]")


@cache
def reviewed(table, number):
    """The first game at each table is cut short."""
    game = make_game(*TABLES[table])
    bots = [make_bot(game, ("casual", "steady")[(seat + number) % 2]) for seat in range(game.seats)]
    steps, stop = play_out(game, bots, 23, number).steps, None
    if not number:
        steps, stop = steps[:70], Stop(kind="abandoned") if game.cooperative else Stop(kind="resigned", seat=1)
    return review(Coach(game), steps, stop)


def figure(words):
    """With "<5%" as 0, and ">95%" as 100."""
    words = say(words).replace("\N{MINUS SIGN}", "-")
    return {"<": 0, ">": 100}.get(words[0]) if words[0] in "<>" else int(words.rstrip("%"))


def check_sums(summary, ledgers, cooperative):
    luck, skill = (say(sentence, NAMES) for sentence in summary)
    for seat, ledger in enumerate(ledgers):
        notes, rows = say(ledger["notes"]), {row["part"]: figure(row["figure"]) for row in ledger["rows"]}
        assert ("“Guesswork” is" in notes) == ("rest" in rows)
        if not rows:
            assert "swung so far" in notes
            continue
        *parts, end = rows.values()
        assert sum(parts) == end and all(abs(part) <= 100 for part in rows.values())
        if cooperative:
            assert ("as much good luck as bad" in luck) == (abs(rows["luck"]) < 5)
            assert ("unlucky" in luck) == (rows["luck"] <= -5) and ("very" in luck) == (abs(rows["luck"]) >= 25)
            assert ("No choice" in skill) == (rows["skill"] == 0)
        else:
            for sentence, amount in ((luck, rows["luck"]), (skill, rows["skill"])):
                assert (NAMES[seat] in sentence, NAMES[1 - seat] in sentence) == (amount >= 5, amount <= -5)
                assert ("much" in sentence) == (abs(amount) >= 25)


@pytest.mark.parametrize(("table", "number"), GAMES)
def test_a_reviews_sentences_agree_with_its_figures(solved_gifts, table, number):
    found = reviewed(table, number)
    check_sums(found["summary"], found["ledgers"], found["cooperative"])
    mistakes = {mistake["frame"]: mistake for mistake in found["mistakes"]}
    for mistake in mistakes.values():
        count = mistake["worth"]["args"]["count"]
        assert 1 <= count <= 100 and abs(count - 100 * mistake["loss"]) <= 0.5
    for point in found["turning_points"]:
        if point["cause"] == "mistake":
            assert mistakes[point["frame"] - 1]["played"]["text"] == point["text"]
        else:
            assert len(point["changes"]) == len(found["ledgers"])
        for side, change in zip((1, -1), point["changes"], strict=False):
            assert side * point["swing"] * (figure(change["args"]["after"]) - figure(change["args"]["before"])) > 0


@pytest.mark.parametrize("cooperative", [False, True])
def test_sums_of_any_size_are_shown_truly_or_not_at_all(cooperative):
    rng, hidden = Random(4), 0
    for _ in range(2000):
        exact, size = rng.random() < 0.5, rng.choice([0.06, 0.3, 1.6])
        start, last = (Shown.of(rng.choice([0.001, 0.999, rng.random(), rng.random()]), exact) for _ in range(2))
        skill = rng.uniform(-size, 0 if cooperative else size)
        sums = Sums(start, last, rng.choice([0, 1, None]), rng.uniform(-size, size), skill, exact)
        ledgers = [sums.ledger(seat, True) for seat in range(1 if cooperative else 2)]
        check_sums(sums.summary(cooperative), ledgers, cooperative)
        hidden += not ledgers[0]["rows"]
    assert 0 < hidden < 1000


# What a moment claims, and the type of event that its frame must then hold.
EVIDENCE = {
    "gift": "gift_gained",
    "last_blow": "gift_gained",
    "capture": "captured",
    "rescue": "rescued",
    "ward": "hour_warded",
    "last_hour": "hour_struck",
    "caught": "boarded",
    "ejected": "ejected",
    "theft": "took",
    "score": "took banked",
    "winning": "took banked",
}


@pytest.mark.parametrize(("table", "number"), GAMES)
def test_the_story_tells_what_happened_in_order_and_in_plain_words(solved_gifts, table, number):
    found = reviewed(table, number)
    story, frames = found["story"], found["frames"]
    assert [moment["frame"] for moment in story] == sorted(moment["frame"] for moment in story)
    assert len(story) <= 7 and story[-1]["kind"] == "ending"
    assert not JARGON.search(say([moment["text"] for moment in story] + found["summary"], NAMES))
    claims = []
    for moment in story:
        if moment["kind"] == "event":
            claims.append(moment["text"]["key"].split(".")[1])
            proof = [line for line in frames[moment["frame"]]["lines"] if line["type"] in EVIDENCE[claims[-1]]]
            assert proof, moment
            if claims[-1] in ("capture", "rescue"):
                captive = moment["text"]["args"].get("friend", moment["text"]["args"]["who"])
                assert captive in [line["text"]["args"]["who"] for line in proof]
        elif moment["kind"] == "choice":
            assert moment["frame"] == max(found["mistakes"], key=lambda mistake: mistake["loss"])["frame"]
    if number and found["cooperative"]:
        assert (claims[-1] == "last_blow") == (found["result"] == 1)
    elif number:
        winning = [moment for moment in story if moment["kind"] == "event"][-1]
        assert re.fullmatch(f"{NAMES[not found['result']]} .*never be caught after that!", say(winning["text"], NAMES))


def test_a_story_prefers_variety():
    gifts = [Highlight(at, phrase("story.ward"), "present", "gift", 5) for at in range(6)]
    rescue = Highlight(6, phrase("story.ward"), "heart", "rescue", 2)
    assert [each.at for each in best_of([rescue, *gifts])] == [2, 3, 4, 5, 6]
