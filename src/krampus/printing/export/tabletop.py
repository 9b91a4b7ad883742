"""A whole game for Tabletop Simulator: its images, and a saved object that sets them out."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import count
from math import ceil, sqrt
from typing import Final

from krampus.core.game import Json
from krampus.core.pictures import Pictures
from krampus.printing.export import tabletop_objects as objects
from krampus.printing.export.images import Bitmap, Placed, alone, render
from krampus.printing.kit import CARD, STANDEE, TILE, Component, Kit
from krampus.printing.sheets import PAPERS
from krampus.printing.typeset import typeset
from krampus.text import phrase

MOST_PIXELS: Final = 4096
GRID: Final = (10, 7)  # the largest; the smallest is 2 by 2
_SHARPNESS: Final = 8  # pixels a millimetre, where there is room
_DIE_CELLS: Final = ((0, 2), (0, 1), (1, 2), (1, 1), (2, 1), (2, 2))  # of faces 1 to 6, in the game's 3 by 3 template
_PITCH: Final = (2.8, 3.6)  # between the piles beside the board, in its units


def tabletop_files(kit: Kit, pictures: Pictures, base: str) -> tuple[dict[str, bytes], list[str]]:
    """The files by name. `base` comes before a name to make its address."""
    title, table = kit.words.say(phrase(f"title.{kit.game.name}")), _Table(kit)
    things = list(table.set_out())
    (thumbnail, *images), warnings = render(kit, [_thumbnail(kit), *table.bitmaps.values()], pictures)
    rules, _, of_rules = typeset(kit, _rulebook(kit), "pdf", pictures)
    # The game caches a file by its address, so a changed file must have a new name.
    made = dict(zip([*table.bitmaps, "rules.pdf"], [*images, *rules], strict=True))
    names = {name: name.replace(".", f"-{sha256(data).hexdigest()[:8]}.") for name, data in made.items()}

    def addressed(fields: Json) -> Json:
        return fields | {
            key: base + names[name] for key, name in fields.items() if key.endswith(("URL", "Url")) and name
        }

    saved = json.loads(json.dumps(objects.saved_object(title, things)), object_hook=addressed)
    files = {names[name]: data for name, data in made.items()}
    files |= {f"{kit.game.name}.png": thumbnail, f"{kit.game.name}.json": json.dumps(saved, indent=1).encode()}
    return files, warnings or of_rules  # the cards have all of the rulebook's faults, and name them better


def _rulebook(kit: Kit) -> Json:
    heading = {"tag": "h2", "children": [{"tag": "text", "text": kit.words.say(phrase("print.on_the_table"))}]}
    book = [*kit.words.rulebook(kit.game), heading, *kit.guide["notes"]]
    return {"paper": PAPERS["a4"], "guide": None, "rulebook": book, "faces": [], "sheets": []}


def _thumbnail(kit: Kit) -> Bitmap:
    return alone({"draw": "drawing", **kit.guide["scene"]}, (32, 32), 8)


def sheet_grid(cards: int) -> tuple[int, int]:
    """Columns and rows for about a square sheet, with a slot to spare: the game keeps the last for a hidden card."""
    columns = min(GRID[0], max(2, ceil(sqrt((cards + 1) * CARD[1] / CARD[0]))))
    return columns, max(2, ceil((cards + 1) / columns))


def _sheet(faces: Sequence[Json], hidden: Json) -> Bitmap:
    columns, rows = sheet_grid(len(faces))
    sharpness = min(_SHARPNESS, MOST_PIXELS / columns / CARD[0], MOST_PIXELS / rows / CARD[1])
    width, height = (int(side * sharpness) for side in CARD)
    slots = [*enumerate(faces), (columns * rows - 1, hidden)]
    cells = [Placed(face, CARD, (n % columns * width, n // columns * height, width, height)) for n, face in slots]
    return Bitmap((columns * width, rows * height), cells)


class _Table:
    """Makes the objects, and gathers the bitmaps whose names they have in place of addresses."""

    def __init__(self, kit: Kit) -> None:
        self._kit, self._titles, self._sheets = kit, kit.part_titles(), count(1)
        self._components = [each for each in kit.components if each.copies]
        self.bitmaps: dict[str, Bitmap] = {}

    def _image(self, stem: str, bitmap: Bitmap) -> str:
        name = next(name for n in count(1) if self.bitmaps.setdefault(name := f"{stem}-{n}.png", bitmap) == bitmap)
        return name

    def set_out(self) -> Iterator[Json]:
        """The board, with decks on their places, cards to its left, and the rest to its right."""
        board, (width, depth) = self._board()
        yield objects.put(board, 0, 0, 0)
        left: list[list[Json]] = []
        for (part, title), cards in self._piles().items():
            pile = objects.pile(title or self._titles[part], cards)
            if not title and part in self._kit.places:
                x, y = self._kit.places[part]
                yield objects.put(pile, (x - width / 2) / objects.UNIT, (depth / 2 - y) / objects.UNIT, 1, True)
            else:
                left.append([pile])
        right = [*self._pieces(), *([die] for die in self._dice())]
        rows, edge = round(depth / objects.UNIT / _PITCH[1]), width / objects.UNIT / 2
        for side, stacks in ((-1, left), (1, right)):
            for n, stack in enumerate(stacks):
                x, z = side * (edge + (n // rows + 0.6) * _PITCH[0]), ((rows - 1) / 2 - n % rows) * _PITCH[1]
                yield from (objects.put(thing, x, z, 0.6 + 0.15 * level) for level, thing in enumerate(stack))
        book = objects.booklet(self._titles["rulebook"], "rules.pdf")
        yield objects.put(book, 0, -depth / objects.UNIT / 2 - 3, 0.6)

    def _board(self) -> tuple[Json, tuple[float, float]]:
        """Its tiles as one, and its size in millimetres."""
        faces = self._kit.guide["board"]
        columns, rows = faces[0]["grid"]
        size = columns * TILE[0], rows * TILE[1]
        width, height = (int(side * min(_SHARPNESS, MOST_PIXELS / max(size))) for side in TILE)
        cells = [
            Placed(face | {"joined": True}, TILE, (n % columns * width, n // columns * height, width, height))
            for n, face in enumerate(faces)
        ]
        image = self._image("board", Bitmap((columns * width, rows * height), cells))
        return objects.tile(self._titles["board"], image, size[1]) | {"Tooltip": False}, size

    def _piles(self) -> dict[tuple[str, str], list[objects.Card]]:
        """Every copy of every card, by its part and pile. A face is on a sheet only once."""
        piles: dict[tuple[str, str], list[objects.Card]] = defaultdict(list)
        room = GRID[0] * GRID[1] - 1
        cards = [each for each in self._components if each.back]
        for part in dict.fromkeys(card.part for card in cards):
            deck = [card for card in cards if card.part == part]
            for start in range(0, len(deck), room):
                on_sheet = deck[start : start + room]
                sheet, images = next(self._sheets), self._sheet_images(part, on_sheet)
                for slot, card in enumerate(on_sheet):
                    piles[part, card.pile] += [objects.Card(card.title, sheet, slot, images)] * card.copies
        return piles

    def _sheet_images(self, part: str, cards: Sequence[Component]) -> Json:
        backs = [card.back for card in cards if card.back]
        unique, hidden = any(back != backs[0] for back in backs), backs[0] | {"virtue": None}
        faces = self._image(part, _sheet([card.face for card in cards], hidden))
        back = self._image(f"{part}-back", _sheet(backs, hidden) if unique else alone(backs[0], CARD, _SHARPNESS))
        return objects.sheet_images(faces, back, sheet_grid(len(cards)), unique)

    def _pieces(self) -> Iterator[list[Json]]:
        """A stack of each."""
        for piece in (each for each in self._components if each.part == "pieces"):
            width, height = piece.size
            if height == STANDEE:
                side = alone(piece.face | {"upright": True}, (width, 32), 2 * _SHARPNESS)
                yield [objects.figure(piece.title, self._image("figure", side))]
            else:
                image = self._image("token", alone(piece.face, piece.size, 2 * _SHARPNESS))
                yield [objects.tile(piece.title, image, height)] * piece.copies

    def _dice(self) -> Iterator[Json]:
        for die in self._kit.dice:
            if isinstance(die, int):
                yield objects.plain_die(die)
                continue
            cells = [Placed({"draw": "ground"}, (10, 10), (0, 0, 1024, 1024))]
            for art, (column, row) in zip(die, _DIE_CELLS, strict=True):
                x, y = ((at + 0.5) * 1024 / 3 - 115 for at in (column, row))
                cells.append(Placed({"draw": "drawing", "art": art}, (10, 10), (x, y, 230, 230)))
            yield objects.picture_die(self._image("die", Bitmap((1024, 1024), cells)))
