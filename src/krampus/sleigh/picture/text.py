"""The sleigh race in a terminal. A pole's cell spans its row, as it touches all four spaces."""

from krampus.art.lettering import folded, listed_actions
from krampus.sleigh.board import POLES, ROWS, SPACES
from krampus.sleigh.game import Sleigh
from krampus.sleigh.picture import captions
from krampus.sleigh.picture.captions import NAMES
from krampus.sleigh.rules import GIFTS_TO_WIN
from krampus.sleigh.state import Position, State
from krampus.text import say

_CELL = 13  # a crowd widens it
_POLE_NAMES = dict(zip(POLES, ("North Pole ", "South Pole "), strict=True))
_KEY = "S Santa, K Krampus, * gift, [ ] the sleigh and what is in it"


def board_text(game: Sleigh, state: State) -> str:
    scores = zip(NAMES, state.position.scores, GIFTS_TO_WIN[game.variant], strict=True)
    lines = [
        f"{say(captions.TITLE)}: {captions.setting(game, state)}",
        *captions.house_rule_notes(game),
        "Gifts: " + ", ".join(f"{name} {score} ({goal} to win)" for name, score, goal in scores),
        "",
        *_map(state.position),
        _KEY,
        "",
        captions.standing(game, state),
    ]
    if state.rolls:
        dice = captions.dice(game, state)
        lines.append("Dice:  " + "   ".join(f"{number} {die}" for number, die in enumerate(dice, 1)))
    lines += captions.wild_notes(state)
    if legal := game.legal_actions(state):
        lines += folded(f"Legal: {listed_actions(legal)}", 7)
    return "\n".join(lines)


def _cell(position: Position, space: int) -> str:
    things = ["*" * position.gifts.count(space)]
    things += [NAMES[seat][0] for seat, at in enumerate(position.players) if at == space and seat != position.rider]
    if position.sleigh == space:
        load = ("" if position.rider is None else NAMES[position.rider][0]) + "*" * position.aboard
        things.append(f"[{load or ' '}]")
    return f"{space:2} {_POLE_NAMES.get(space, '')} {' '.join(filter(None, things))}".rstrip()


def _map(position: Position) -> list[str]:
    cells = {space: _cell(position, space) for space in SPACES}
    width = max(_CELL, *(len(cell) for space, cell in cells.items() if space not in POLES))
    rule = "+".join(["", *["-" * (width + 2)] * len(ROWS[1]), ""])
    edge = f"+{'-' * (len(rule) - 2)}+"
    lines = [edge]
    for row in ROWS:
        inside = " | ".join(cells[space].ljust(width) for space in row)
        lines += [f"| {inside.ljust(len(rule) - 4)} |", rule]
    return [*lines[:-1], edge]
