"""Laying a pack out as sheets, with a row a card. A workbook and a folder of CSV files have the same ones."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from krampus.core.game import Json
from krampus.mall.pack.forms.cells import cell_of
from krampus.mall.pack.forms.columns import PART_FIELDS, SCENES, SETTINGS_HEADINGS, SHEETS, Column, columns_of
from krampus.mall.pack.places import Where

_NOTES: dict[Where, str] = {
    ("format",): "The version of the pack format. Leave it as it is.",
    ("name",): "What players see the pack called.",
    ("extends",): "A shipped pack to build on. The other sheets then hold only what you add and change.",
    ("entry_dice",): "The d6 roll needed to enter a store, for hours 1 to 11.",
    ("prowler",): "The id of the monster that the die brings at the end of each Monster Phase.",
    ("story", "gentle"): "With yes, Krampus is a cub, and the rulebook is a short one to read aloud.",
}


class Grid(NamedTuple):
    """A sheet to be written. The sheet `pack` has one row here, and is written on its side."""

    columns: list[Column]
    rows: list[list[str | int | None]]


def grids_of(tables: Json) -> dict[str, Grid]:
    return {sheet: _grid(sheet, _entries(sheet, tables)) for sheet in SHEETS}


def lines_of(sheet: str, grid: Grid) -> list[list[str | int | None]]:
    """With the headings."""
    if sheet != "pack":
        return [[column.heading for column in grid.columns], *grid.rows]
    settings = zip(grid.columns, grid.rows[0], strict=True)
    return [[*SETTINGS_HEADINGS], *([column.heading, cell, _note(column)] for column, cell in settings)]


def _note(column: Column) -> str | None:
    limits = column.limits and f"From {column.limits.ge} to {column.limits.le}, or empty for the usual."
    return _NOTES.get(column.path) or limits or None


def _entries(sheet: str, tables: Json) -> list[Json]:
    if sheet == "pack":
        return [tables]
    if sheet == "remove":
        return [{"section": section, "id": id_} for section, ids in tables.get("remove", {}).items() for id_ in ids]
    if sheet == "story":
        return [{"scene": name, **tables.get("story", {}).get(name, {})} for name in SCENES]
    if sheet == "stores":  # numbered, so that they can be sorted
        return [{"number": number, **store} for number, store in enumerate(tables.get(sheet, ()), 1)]
    return list(tables.get(sheet, ()))


def _grid(sheet: str, entries: list[Json]) -> Grid:
    columns = columns_of(sheet)
    paths = {column.path for column in columns}
    rows = [dict(_cells(entry, (), paths)) for entry in entries]
    hidden: set[Where] = set()
    if ("effect",) in paths:  # a first effect has two sets of columns, and one is enough for most packs
        if any(row.keys() & {(name,) for name in PART_FIELDS} for row in rows) or not rows:
            rows = [_first_effect_short(row, paths) for row in rows]
            hidden = {path for path in paths if path[:2] == ("effects", 0)}
        else:
            hidden = {(name,) for name in PART_FIELDS}
    filled = {path for row in rows for path in row}
    groups = {path[:2] for path in filled if len(path) > 1}
    hidden = set() if groups & {path[:2] for path in hidden} else hidden

    def is_shown(column: Column) -> bool:
        name, *rest = column.path
        if column.path in filled:
            return True
        if not rest or isinstance(rest[0], str):
            return (column.usual and column.path not in hidden) or any(name == group[0] for group in groups)
        # Effects take many columns, so there is room for only one more than any card has.
        has_room = name != "effects" or rest[0] < 2 or (name, rest[0] - 1) in groups
        return column.usual and has_room and column.path not in hidden

    shown = [column for column in columns if is_shown(column)]
    return Grid(shown, [[row.get(column.path) for column in shown] for row in rows])


def _cells(value: Any, path: Where, columns: set[Where]) -> Iterator[tuple[Where, str | int]]:
    if path in columns and not (value and isinstance(value, dict)):
        yield path, cell_of(value)
    elif isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _cells(part, (*path, key), columns)
        if value == []:
            yield from ((first, cell_of(value)) for first in ((*path, 0), (*path, 0, "effect")) if first in columns)


def _first_effect_short(row: dict[Where, str | int], columns: set[Where]) -> dict[Where, str | int]:
    """Move the first of several effects under `effect`, from where it is read back as the first of the list."""
    first = {path: path[2:] for path in row if path[:2] == ("effects", 0)}
    is_free = not any((name,) in row for name in PART_FIELDS) and columns >= {*first.values()}
    if is_free and ("effects", 1, "effect") in row:
        return {first.get(path, path): cell for path, cell in row.items()}
    return row
