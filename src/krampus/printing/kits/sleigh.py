"""The kit of Runaway Sleigh."""

from collections.abc import Iterator
from pathlib import Path
from typing import Final

from krampus.core.game import AnyGame, Json
from krampus.printing.kit import CARD, TILE, Component, Kit
from krampus.printing.prose import parse_markdown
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


def make_kit(game: AnyGame) -> Kit:
    board = [Component("board", "tile", TILE, {**_map(), "tile": index, "grid": (1, 2)}) for index in range(2)]
    guide = {
        "owner": "guide",
        "subtitle": "Print and play",
        "scene": "scene-sleigh",
        "characters": ("santa", "sleigh", "krampus"),
        "needs": "three plain dice, scissors and glue",
        "pieces": "Pieces, dice stickers",
        "board": [tile.face for tile in board],
        "notes": parse_markdown(Path(__file__).with_suffix(".md").read_text(encoding="utf-8")),
        "recipe": [],
    }
    return Kit(guide, [*board, *_pieces()])


def _map() -> Json:
    """The whole map, which is two tiles high. Each tile shows its own half."""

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
