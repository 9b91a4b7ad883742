"""What a table calls its players and its cards."""

import pytest

from krampus.core.record import Seat, make_record
from krampus.mall.pack import standard_pack
from krampus.tables.lessons import lesson_of
from krampus.tables.play import table_of
from krampus.tables.snapshots import snapshot
from krampus.text import distinct, phrase, say
from tests.mall.scenes import Scene


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        (["Jo", "Al"], ["Jo", "Al"]),
        (["Jo", "Al", "Jo"], ["Jo 1", "Al", "Jo 2"]),
        (["Jo", "JO", "J\u200bo"], ["Jo 1", "JO 2", "J\u200bo 3"]),
        (["Jo", "Jo", "Jo 1"], ["Jo 2", "Jo 3", "Jo 1"]),
        (["Zo\u00eb", "Zoe\u0308"], ["Zo\u00eb 1", "Zoe\u0308 2"]),
    ],
)
def test_names_that_look_alike_are_numbered(names, labels):
    assert distinct(names) == labels


def test_buttons_tell_namesakes_apart_and_the_seats_keep_their_names():
    scene = Scene(3, pack=standard_pack()).hand(0, "fruitcake")
    seats = [Seat(name=name, piece=piece) for name, piece in zip(["Al", "Jo", "Jo"], scene.game.pieces, strict=False)]
    shown = snapshot(table_of(make_record(scene.game, seats, []))._replace(state=scene.state))
    gifts = [offer["label"] for offer in shown["legal"] if offer["kind"] == "give"]
    assert gifts == ["Give it to Jo 1", "Give it to Jo 2"]
    assert [(seat["name"], seat["label"]) for seat in shown["seats"]] == [("Al", "Al"), ("Jo", "Jo 1"), ("Jo", "Jo 2")]


def test_the_lesson_is_not_labelled_as_an_altered_pack():
    assert lesson_of("mall")["messages"][0]["components"]["pack"] is None


def test_a_name_that_ends_a_sentence_brings_its_own_stop():
    said = [say(phrase("mall.encounter_drawn", store="Toys", card=card)) for card in ("Squeak!", "Squeak")]
    assert said == ["An encounter in Toys: Squeak!", "An encounter in Toys: Squeak."]
