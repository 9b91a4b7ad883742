"""Moments worth looking at, found in seeded bot games. The tests and the screenshots both use them."""

from collections import Counter
from functools import cache

from krampus.catalog import game_of, make_bot, make_game
from krampus.core.game import CHANCE
from krampus.core.playout import play_out
from krampus.core.record import Seat, make_record, retell

NAMES = ("Anna", "Ben", "Grandpa Joe", "Mia", "Dad", "Maximiliane")
SIZES = {"phone": (360, 640), "sideways": (640, 360), "tablet": (768, 1024), "laptop": (1366, 768), "tv": (1920, 1080)}


def offers(game, state, *kinds):
    legal = {action.split(":")[0] for action in game.legal_actions(state)}
    return legal.issuperset(kinds)


def in_a_doorway(game, state):
    """With a monster across from space 2."""
    must_step = offers(game, state, "space") and not offers(game, state, "end")
    return must_step and offers(game, game.advance(state, "space:2"), "attack")


def crowded_fight(game, state):
    spots = Counter((shopper.place, shopper.space) for shopper in state.shoppers if shopper.place > 0)
    me = state.shoppers[state.seat]
    return (
        offers(game, state, "attack", "play", "give", "leave")
        and spots[me.place, me.space] >= 3
        and sum(map(bool, state.stores[me.place - 1].monsters)) >= 3
        and len(me.items) >= 2
    )


def choice_of_dice(game, state):
    position = state.position
    on_foot = position.rider is None and sum(position.scores) in (1, 2)
    return state.stage == "keep" and state.kept != "---" and sorted(state.dice) == ["f", "s", "w"] and on_foot


SCENES = {
    "mall-start": ("mall", {"players": 3, "difficulty": "easy"}, lambda game, state: True),
    "mall-doorway": ("mall", {}, in_a_doorway),
    "mall-fight": ("mall", {"players": 6}, crowded_fight),
    "mall-capture": (
        "mall",
        {"players": 6},
        lambda game, state: state.hour > 7 and offers(game, state, "rescue", "enter"),
    ),
    "mall-won": ("mall", {}, lambda game, state: state.ending == "gifts"),
    "mall-lost": ("mall", {}, lambda game, state: state.ending == "midnight"),
    "sleigh-start": ("sleigh", {}, lambda game, state: True),
    "sleigh-dice": ("sleigh", {}, choice_of_dice),
    "sleigh-cargo": (
        "sleigh",
        {"variant": "homeward"},
        lambda game, state: (
            offers(game, state, "take", "ride") and state.position.aboard and any(state.position.scores)
        ),
    ),
    "sleigh-certain": ("sleigh", {}, lambda game, state: state.stage == "ready" and game.foregone_outcome(state)),
    "sleigh-santa": ("sleigh", {}, lambda game, state: state.stage == "over" and state.position.scores[0] > 3),
    "sleigh-krampus": ("sleigh", {}, lambda game, state: state.stage == "over" and state.position.scores[1] > 3),
}


def find_record(name, options, wanted):
    """The first moment of a steady game that is wanted, with people in every seat."""
    game = make_game(name, options)
    bots = [make_bot(game, "steady")] * game.seats
    seats = [Seat(name=NAMES[seat], piece=game.pieces[seat]) for seat in range(game.seats)]
    for number in range(2000):
        steps = play_out(game, bots, 5, number).steps
        for count, state in enumerate(retell(game, steps), 1):
            if game.to_act(state) != CHANCE and wanted(game, state):
                return make_record(game, seats, steps[:count])
    raise LookupError("no game reached that moment")


@cache
def scene(name):
    return find_record(*SCENES[name])


def last_choice_of(record):
    """A finished game, taken back to just before its last decision."""
    game = game_of(record)
    last = max(count for count, state in enumerate(retell(game, record.steps), 1) if game.to_act(state) >= 0)
    return record.model_copy(update={"steps": record.steps[:last]})
