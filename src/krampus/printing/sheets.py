"""Where each card, tile and piece goes on the paper. Positions are in millimetres from the top left corner."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import Final, NamedTuple

from krampus.core.game import Json
from krampus.printing.kit import CARD, TILE, Component

PAPERS: Final = {"a4": (210, 297), "letter": (215.9, 279.4)}
MARGIN: Final = 6.35  # home printers cannot reach the last quarter of an inch
BLEED: Final = 3
_PIECE_AREA: Final = (190, 264)  # the area that pieces are laid in
_GAP: Final = 3  # between pieces of different sizes


class Cell(NamedTuple):
    """The position and size of one copy of a component on a sheet."""

    component: int
    x: float
    y: float
    width: float
    height: float
    turn: int = 0  # degrees clockwise


def lay_out(components: Sequence[Component], paper: str, bleed: bool) -> list[Json]:
    """All the sheets: the one-sided ones first, and then the cards, each sheet of fronts followed by its backs."""

    def copies(form: str) -> list[int]:
        return [at for at, each in enumerate(components) if each.form == form for _ in range(each.copies)]

    def sheet(side: str, cells: list[Cell]) -> Json:
        parts = dict.fromkeys(components[cell.component].part for cell in cells)
        return {"side": side, "parts": list(parts), "cells": [cell._asdict() for cell in cells]}

    width, height = PAPERS[paper]
    corner = (height - TILE[0]) / 2, (width - TILE[1]) / 2  # tiles are on landscape pages
    sheets = [sheet("tile", [Cell(index, *corner, *TILE)]) for index in copies("tile")]
    sheets += [sheet("pieces", cells) for cells in _pack_pieces(components, copies("piece"), width, height)]
    cards, places = copies("card"), _card_grid(width, height, bleed)
    for start in range(0, len(cards), len(places)):
        fronts = [Cell(index, *place) for index, place in zip(cards[start:], places, strict=False)]
        # Turning the sheet over on its long edge swaps left and right.
        backs = [cell._replace(x=width - cell.x - cell.width, turn=-cell.turn) for cell in fronts]
        sheets += [sheet("fronts", fronts), sheet("backs", backs)]
    return sheets


def _card_grid(width: float, height: float, bleed: bool) -> list[tuple[float, float, float, float, int]]:
    """The cells of a grid of cards, centred on the page. With bleed, more cards fit if they lie on their sides."""
    (across, down), turn, gap = (CARD[::-1], 90, 2 * BLEED) if bleed else (CARD, 0, 0)

    def starts(page: float, card: float) -> list[float]:
        count = int((page - 2 * MARGIN) // (card + gap))
        return [(page - count * (card + gap) + gap) / 2 + n * (card + gap) for n in range(count)]

    return [(x, y, across, down, turn) for y, x in product(starts(height, down), starts(width, across))]


def _rows(components: Sequence[Component], copies: list[int]) -> Iterator[list[int]]:
    """Pieces in rows of one height, the largest first."""
    row: list[int] = []
    for index in sorted(copies, key=lambda index: -prod(components[index].size)):
        across, down = components[index].size
        if row and (
            down != components[row[0]].size[1] or across + sum(components[at].size[0] for at in row) > _PIECE_AREA[0]
        ):
            yield row
            row = []
        row.append(index)
    if row:
        yield row


def _pack_pieces(components: Sequence[Component], copies: list[int], width: float, height: float) -> list[list[Cell]]:
    """Put each row on the first sheet with room. Rows of one height touch, so that one cut serves two."""
    left, top = (width - _PIECE_AREA[0]) / 2, (height - _PIECE_AREA[1]) / 2
    sheets: list[list[Cell]] = []
    for row in _rows(components, copies):
        down = components[row[0]].size[1]
        for cells in sheets:
            y = cells[-1].y + cells[-1].height + (_GAP if cells[-1].height != down else 0)
            if round(y - top + down, 2) <= _PIECE_AREA[1]:
                break
        else:
            sheets.append(cells := [])
            y = top
        x = left
        for index in row:
            cells.append(Cell(index, x, y, *components[index].size))
            x += cells[-1].width
    return sheets
