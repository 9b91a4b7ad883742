"""The kit of Runaway Sleigh."""

from collections.abc import Iterator
from typing import Final

from krampus.core.game import AnyGame, Json
from krampus.printing.kit import STANDEE, TILE, Component, Kit, Scope, reference_card
from krampus.printing.wording import Wording
from krampus.sleigh.board import CENTRE, NEIGHBOURS, POLES, ROWS, SPACES, cell
from krampus.sleigh.dice import FACES, SYMBOLS
from krampus.sleigh.rules import VARIANTS
from krampus.sleigh.state import GIFTS
from krampus.text import phrase

_STICKERS: Final = {16: 13, 12: 9.5}  # a sticker's side, by the side of the die that it is for
_DICE: Final = [[f"face-{SYMBOLS[letter]}" for letter in faces] for faces in FACES]
_LEGEND: Final = (
    ("footprint", 1, "move"),
    ("sleigh", 1, "push"),
    ("sleigh", 2, "board"),
    ("hand", 2, "take"),
    ("spring", 3, "eject"),
    ("wild", 1, "wild"),
)


def make_kit(game: AnyGame, scope: Scope, words: Wording) -> Kit:
    board = [Component("board", "tile", TILE, {**_map(), "tile": index, "grid": (1, 2)}) for index in range(2)]
    guide = {
        "owner": "guide",
        "subtitle": words.say(phrase("print.subtitle")),
        "scene": {"art": "scene-sleigh"},
        "characters": ("santa", "sleigh", "krampus"),
        "needs": words.say(phrase("print.needs.sleigh"), phrase("language.note")).strip(),
        "board": [tile.face for tile in board],
        "notes": words.notes(game, {"on_paper": scope.medium != "screen"}),
        "recipe": [],
    }
    return Kit(game, words, guide, [*board, *_pieces(words)], [*_DICE, 6, 6, 6])  # plain dice place the gifts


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


def _pieces(words: Wording) -> Iterator[Component]:
    def piece(title: str, size: tuple[float, float], copies: int = 1, **face: object) -> Component:
        return Component("pieces", "piece", size, {"owner": "pieces", **face}, copies, title=title)

    say = words.say
    legend = [{"art": f"face-{face}", "count": n, "words": say(phrase(f"ui.legend.{use}"))} for face, n, use in _LEGEND]
    variants = [
        {"name": say(phrase(f"variant.{name}")), "words": say(phrase(f"variant.{name}.note"))} for name in VARIANTS
    ]
    for seat in ("santa", "krampus"):
        name = say(phrase(f"print.standee.{seat}"))
        yield piece(name, (26, STANDEE), draw="standee", art=seat, name=name, seat=seat)
    yield piece(say(phrase("print.sleigh")), (46, STANDEE), draw="sleigh")
    yield reference_card("legend", "sleigh", words, {"rows": legend}, 2)
    yield reference_card("variants", "sleigh", words, {"rows": variants})
    yield piece(say(phrase("print.gift")), (17, 17), GIFTS, draw="gift", art="present", number=None)
    for die, side in _STICKERS.items():
        face = {"draw": "stickers", "owner": "dice", "dice": _DICE, "side": side, "die": die}
        yield Component("dice", "piece", (92, 48), face)
