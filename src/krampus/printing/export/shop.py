"""Poker cards as print-on-demand shops take them: an image of each face and back, and a list of counts."""

import csv
from io import StringIO
from typing import Final

from krampus.core.game import Json
from krampus.core.pictures import Pictures
from krampus.printing.export.images import DPI, Bitmap, Placed, render
from krampus.printing.kit import CARD, Kit

SIZE: Final = (825, 1125)  # 2.5 by 3.5 inches, and an eighth of an inch all round


def shop_files(kit: Kit, pictures: Pictures) -> tuple[dict[str, bytes], list[str]]:
    """A folder for each deck. A name begins with a number, so it is unique, and not one that Windows reserves."""
    cards = [each for each in kit.components if each.back and each.copies]
    sides: dict[str, Json] = {}
    rows = [["deck", "id", "name", "count", "face", "back"]]
    for part in dict.fromkeys(card.part for card in cards):
        deck = [card for card in cards if card.part == part]
        shared = all(card.back == deck[0].back for card in deck)
        for number, card in enumerate(deck, 1):
            assert card.back
            stem = f"{part}/{number:03}-{card.id}"
            face, back = f"{stem}.png", f"{part}/back.png" if shared else f"{stem}-back.png"
            sides |= {face: card.face, back: card.back}
            rows.append([part, _as_text(card.id), _as_text(card.title), str(card.copies), face, back])
    images, warnings = render(kit, list(map(_with_bleed, sides.values())), pictures)
    csv.writer(counts := StringIO()).writerows(rows)
    # Without the byte order mark, Excel garbles accents.
    return dict(zip(sides, images, strict=True)) | {"cards.csv": counts.getvalue().encode("utf-8-sig")}, warnings


def _with_bleed(face: Json) -> Bitmap:
    """At its true size, a card's frame is just inside the safe area of 675 by 975 pixels."""
    width, height = (side * DPI / 25.4 for side in CARD)
    return Bitmap(SIZE, [Placed(face, CARD, ((SIZE[0] - width) / 2, (SIZE[1] - height) / 2, width, height))])


def _as_text(cell: str) -> str:
    """So that a spreadsheet does not take it for a formula."""
    cell = " ".join(cell.split())
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell
