"""Runaway Sleigh, as things to cut out."""

from collections.abc import Iterator
from typing import Final

from krampus.core.game import Json
from krampus.printing import rulebook
from krampus.printing.kit import CARD, TILE, Component, Kit
from krampus.sleigh.board import CENTRE, NEIGHBOURS, POLES, ROWS, SPACES, cell
from krampus.sleigh.dice import FACES, SYMBOLS
from krampus.sleigh.rules import VARIANTS
from krampus.sleigh.state import GIFTS
from krampus.text import phrase, say

_STICKERS: Final = {16: 13, 12: 9.5}  # a sticker's side, by the side of the die that it is for
_LEGEND: Final = (
    ("footprint", 1, "move"),
    ("sleigh", 1, "push"),
    ("sleigh", 2, "board"),
    ("hand", 2, "take"),
    ("spring", 3, "eject"),
    ("wild", 1, "wild"),
)


def sleigh_kit() -> Kit:
    board = [Component("board", "tile", TILE, {**_map(), "tile": at, "grid": (1, 2)}) for at in range(2)]
    guide = {
        "owner": "guide",
        "scene": "scene-sleigh",
        "needs": "three plain dice, scissors and glue",
        "columns": 1,
        "board": [tile.face for tile in board],
        "notes": rulebook.notes("sleigh"),
        "recipe": [],
    }
    return Kit(say(phrase("title.sleigh")), guide, rulebook.sleigh(), [*board, *_pieces()])


def _map() -> Json:
    """The whole of it, two tiles high. Each tile shows its half."""

    def centre(space: int) -> tuple[float, float]:
        row, column = cell(space)
        return TILE[0] / 2 + 63 * (column - (len(ROWS[row]) - 1) / 2), TILE[1] + 64 * (row - (len(ROWS) - 1) / 2)

    return {
        "draw": "map",
        "owner": "board",
        "spaces": [{"number": space, "at": centre(space)} for space in SPACES],
        "paths": [(centre(space), centre(other)) for space in SPACES for other in NEIGHBOURS[space] if space < other],
        "poles": POLES,
        "start": CENTRE,
    }


def _pieces() -> Iterator[Component]:
    def piece(part: str, size: tuple[float, float], draw: str, copies: int = 1, **face: object) -> Component:
        return Component(part, "piece", size, {"draw": draw, "owner": part, **face}, copies)

    legend = [{"art": f"face-{face}", "count": n, "words": say(phrase(f"ui.legend.{use}"))} for face, n, use in _LEGEND]
    variants = [
        {"name": say(phrase(f"variant.{name}")), "words": say(phrase(f"variant.{name}.note"))} for name in VARIANTS
    ]
    yield piece("pieces", (26, 92), "standee", art="santa", name="Santa", seat="santa")
    yield piece("pieces", (26, 92), "standee", art="krampus", name="Krampus", seat="krampus")
    yield piece("pieces", (46, 92), "sleigh")
    yield piece("reference", CARD, "legend", 2, rows=legend)
    yield piece("reference", CARD, "variants", rows=variants)
    yield piece("pieces", (17, 17), "gift", GIFTS, art="present", number=None)
    dice = [[f"face-{SYMBOLS[letter]}" for letter in faces] for faces in FACES]
    for die, side in _STICKERS.items():
        yield piece("dice", (92, 48), "stickers", dice=dice, side=side, die=die)
