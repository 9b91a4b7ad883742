"""A tiny third game, which shows that shared code needs to know no game by name.

Two players take turns to shake sweets from a stocking, and a 1 spills all that they have not banked. The first to bank
the goal wins. In version 2 of the rules, a 6 counts double.
"""

from contextlib import contextmanager
from functools import partial
from typing import NamedTuple
from unittest.mock import patch

from typing_extensions import TypedDict

from krampus import catalog
from krampus.core.chance import D6, Chance
from krampus.core.game import CHANCE, NOBODY, Game, Outcome, Tally, Telling
from krampus.core.playout import RandomBot
from krampus.core.record import Strict
from krampus.core.registration import Registration
from krampus.core.telling import event_type
from krampus.core.views import Components, Face, Offer
from krampus.text import catalogue, phrase, who


class Options(Strict):
    goal: int = 24


class State(NamedTuple):
    banked: tuple[int, ...] = (0, 0)
    held: int = 0
    turns: int = 1
    shaking: bool = False

    @property
    def seat(self):
        return (self.turns - 1) % 2


class Shook(NamedTuple):
    seat: int
    sweets: int


class Spilled(NamedTuple):
    seat: int
    sweets: int


class Banked(NamedTuple):
    seat: int
    sweets: int


class Stocking(Game[State]):
    name, cooperative = "stocking", False
    pieces, seats, action_ids = ("santa", "krampus"), 2, ("shake", "bank")

    def __init__(self, rules_version, options):
        self.rules_version, self.goal = rules_version, options.goal

    def options(self):
        return {"goal": self.goal}

    def initial_state(self):
        return State()

    def to_act(self, state):
        return NOBODY if self.outcome(state) else CHANCE if state.shaking else state.seat

    def legal_actions(self, state):
        if self.to_act(state) != state.seat:
            return ()
        return self.action_ids if state.held else ("shake",)

    def chance(self, state):
        return Chance("shake", state.seat, D6)

    def advance(self, state, step, story=None):
        if step == "shake":
            return state._replace(shaking=True)
        if step == "bank":
            banked = tuple(sweets + state.held * (seat == state.seat) for seat, sweets in enumerate(state.banked))
            event, after = Banked(state.seat, state.held), State(banked, turns=state.turns + 1)
        elif step == "1":
            event, after = Spilled(state.seat, state.held), State(state.banked, turns=state.turns + 1)
        else:
            sweets = 12 if step == "6" and self.rules_version >= 2 else int(step)
            event, after = Shook(state.seat, sweets), state._replace(held=state.held + sweets, shaking=False)
        if story is not None:
            story.append((event, after))
        return after

    def outcome(self, state):
        return next((Outcome((seat,), "full") for seat in (0, 1) if state.banked[seat] >= self.goal), None)

    def round_number(self, state):
        return (state.turns + 1) // 2

    def turn_number(self, state):
        return state.turns


class Steady:
    """Banks at 12 sweets, or as soon as that wins."""

    def __init__(self, game):
        self.goal = game.goal

    def choose(self, state, legal, rng):
        return "bank" if state.held >= min(12, self.goal - state.banked[state.seat]) else "shake"


class View(TypedDict):
    banked: list[int]
    held: int


class Presenter:
    def __init__(self, game):
        self.game = game

    def components(self):
        pieces = {it: Face(name=it.capitalize(), art=f"{it}-face", flavour="") for it in self.game.pieces}
        return Components(pieces=pieces, minutes={}, pack=None, house_rules=[])

    def view(self, state):
        return View(banked=list(state.banked), held=state.held)

    def offer(self, state, action):
        return Offer(id=action, kind=action, text=self.label(state, action))

    def label(self, state, action):
        return phrase(f"stocking.do.{action}")

    def prompt(self, state):
        return phrase("stocking.prompt", who=who(state.seat))

    def why_not(self, state, action):
        return phrase("stocking.why.empty")

    def tell(self, event):
        text = phrase(f"stocking.{event_type(event)}", who=who(event.seat), count=event.sweets)
        return Telling(text, 400, stops_skipping=isinstance(event, Spilled))

    def tally(self, event):
        if isinstance(event, Banked):
            return []
        return [Tally(event.seat, "stocking.luck", isinstance(event, Spilled), 1 / 6, 5 / 36)]

    def verdict(self, state, outcome):
        return phrase("stocking.end", who=who(outcome.winners[0]))


STOCKING = Registration(
    name=Stocking.name,
    options=Options,
    rules={1: partial(Stocking, 1), 2: partial(Stocking, 2)},
    bots={"random": RandomBot, "steady": Steady},
    presenter=Presenter,
    view=View,
    components=Components,
    offer=Offer,
    events=(Shook, Spilled, Banked),
    messages={
        "title.stocking": "Shake the Stocking",
        "stocking.do.shake": "Shake",
        "stocking.do.bank": "Bank",
        "stocking.prompt": "{who}: shake the stocking, or bank your sweets.",
        "stocking.why.empty": "You have no sweets to bank.",
        "stocking.shook": "{who} shakes out {count} sweets.",
        "stocking.spilled": "{who} spills {count} sweets.",
        "stocking.banked": "{who} banks {count} sweets.",
        "stocking.luck": "Spills",
        "stocking.end": "{who} has filled the stocking.",
    },
)


@contextmanager
def registered(registration=STOCKING):
    """Register the game for one test, and take it and its words away afterwards."""
    with patch.dict(catalog.GAMES), patch.dict(catalogue("en")):
        catalog.register(registration)
        yield
