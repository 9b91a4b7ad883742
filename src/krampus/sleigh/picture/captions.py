"""What both pictures say in words. The page's prompts speak of taps and skip chance, so they will not do."""

from typing import NamedTuple

from krampus.sleigh.dice import ROLLS, SYMBOLS
from krampus.sleigh.game import Sleigh
from krampus.sleigh.presenter import SleighPresenter
from krampus.sleigh.state import ACT, DEAL, GIFTS, KEEP, OVER, READY, THROW, State
from krampus.text import phrase, say

TITLE = phrase("title.sleigh")
NAMES = tuple(piece.capitalize() for piece in Sleigh.pieces)


class Die(NamedTuple):
    face: str | None  # None until it is thrown
    note: str  # "kept", "used" or nothing

    def __str__(self) -> str:
        return (self.face or "to roll") + (self.note and f" ({self.note})")


def setting(game: Sleigh, state: State) -> str:
    return f"{'set-up' if state.stage == DEAL else f'round {game.round_number(state)}'}, {game.variant}"


def house_rule_notes(game: Sleigh) -> list[str]:
    return [] if game.exact else [f"{say(phrase('ui.up_to'))}."]


def standing(game: Sleigh, state: State) -> str:
    """Who acts and how far the turn has come, or what chance decides, or how it ended."""
    if outcome := game.outcome(state):
        return f"{NAMES[outcome.winners[0]]} wins. {say(SleighPresenter(game).verdict(state, outcome), NAMES)}"
    player = f"{NAMES[state.seat]} (seat {state.seat})"
    return {
        DEAL: f"Chance: 3d6 place gift {len(state.position.gifts) + 1} of {GIFTS}.",
        READY: f"{player} to roll.",
        THROW: f"Chance: roll {state.rolls + 1} of {ROLLS} for {player}.",
        KEEP: f"{player} to keep dice, after roll {state.rolls} of {ROLLS}.",
        ACT: f"{player} to use the dice.",
    }[state.stage]


def dice(game: Sleigh, state: State) -> list[Die]:
    shown = []
    for die in SleighPresenter(game).view(state)["dice"]:
        if state.stage in (ACT, OVER):
            shown.append(Die(die["face"], "used" * die["spent"]))
        else:
            shown.append(Die(die["face"] if die["kept"] or state.stage == KEEP else None, "kept" * die["kept"]))
    return shown


def wild_notes(state: State) -> list[str]:
    """Say what the wild can still count as, once the turn's actions have ruled something out."""
    namings = list(dict.fromkeys(SYMBOLS[dice.wild] for dice in state.unused if dice.wild))
    narrowed = state.stage == ACT and 0 < len(namings) < len(SYMBOLS) - 1
    return [f"The wild counts as a {' or a '.join(namings)}."] if narrowed else []
