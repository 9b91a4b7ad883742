"""Reading a pack from its sheets, however their rows and columns are arranged."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from krampus.core.errors import PackError, no_such, quoted
from krampus.core.game import Json
from krampus.mall.cards import DIFFICULTIES, PACK_FORMAT
from krampus.mall.pack.faults import MOST_FAULTS, plain_copy
from krampus.mall.pack.forms.cells import NONE, Cell, Sheet, Unreadable, value_of
from krampus.mall.pack.forms.columns import PART_FIELDS, SCENES, SETTINGS_HEADINGS, SHEETS, Column, columns_of, squashed
from krampus.mall.pack.places import Place, Places, Where, in_brackets
from krampus.mall.pack.spelling import ART_FIELDS, field_name, respelt
from krampus.mall.pack.written import MAX_PACK_BYTES, TOO_LONG, WrittenPack

MAX_ROWS = 1000  # that hold anything
MAX_COLUMNS = 200

_TITLE_ROWS = 30
_OURS = ("help", "choices")
_NOTES = re.compile(r"(?i)\s*(#|_|(my )?(notes?|notiz|comments?|kommentar|remarks?|todo))")
_SETTINGS = tuple(Column((name,), name, frozenset({str})) for name in SETTINGS_HEADINGS[:2])


class _Row(NamedTuple):
    place: Place
    values: dict[Where, Any]
    places: Places  # of its empty cells too


@cache
def known_headings(sheet: str) -> dict[str, Column]:
    columns = _SETTINGS if sheet == "pack" else columns_of(sheet)
    first = {squashed(it.heading[:-2]): it for it in columns if it.heading.endswith(" 1")}  # `monster` is `monster 1`
    return first | {squashed(column.heading): column for column in columns}


def heading_row(sheet: str, rows: dict[int, dict[int, Cell]]) -> tuple[int, int]:
    """How many headings the likeliest row has, and its number. Whatever is above it is a title."""
    known = known_headings(sheet).keys()
    counts = {
        at: len(known & {squashed(str(it)) for it in row.values()}) for at, row in islice(rows.items(), _TITLE_ROWS)
    }
    return max(((count, at) for at, count in counts.items()), key=lambda found: found[0], default=(0, 0))


def sort_sheets(titles: Iterable[str], kind: str) -> tuple[dict[str, str], list[str]]:
    """The title of each of a pack's sheets that is there, and the titles of the others."""
    names = {name.removesuffix("s"): name for name in SHEETS} | {name: name for name in SHEETS}
    ours: dict[str, str] = {}
    others = []
    for title in titles:
        if (name := names.get(squashed(title))) and ours.setdefault(name, title) != title:
            raise PackError(f"the {kind}s {quoted(ours[name])} and {quoted(title)} are the same; rename one")
        if not name and squashed(title) not in _OURS:
            others.append(title)
    for title in others[:MAX_COLUMNS]:
        for name in get_close_matches(squashed(title), {*SHEETS} - {*ours}, n=1, cutoff=0.8):
            raise PackError(f"a pack has no {kind} {quoted(title)}; did you mean {name!r}?")
    if "pack" not in ours:
        raise PackError(f"it has no {kind} named pack; `krampus pack new mine.xlsx` makes a workbook to start from")
    return ours, others


def read_sheets(sheets: dict[str, Sheet], others: list[str]) -> WrittenPack:
    """Raises `PackError` with a line for each cell that cannot be read. `others` are sheets that are not the pack's."""
    reader = _Reader()
    for title in others[:MAX_COLUMNS]:
        reader.leave_out(f"the sheet {quoted(title)}", title)
    for name in SHEETS:
        if name in sheets:
            reader.read(name, sheets[name])
    if faults := reader.faults:
        raise PackError("\n".join(faults[:MOST_FAULTS] + ["and more; mend these first"] * (len(faults) > MOST_FAULTS)))
    tables = respelt(plain_copy(reader.tables))
    return WrittenPack(tables, cells=reader.places, warnings=reader.warnings[:MOST_FAULTS], asides=reader.asides)


class _Reader:
    def __init__(self) -> None:
        self.tables: Json = {}
        self.places: Places = {}
        self.faults: list[str] = []
        self.warnings: list[str] = []
        self.asides: list[str] = []
        self._length = 0

    def leave_out(self, what: str, name: str, *place: Place) -> None:
        """Notes are expected. Anything else might be a slip."""
        if _NOTES.match(name):
            self.asides.append(what + in_brackets(place))
        else:
            self.warnings.append(f"{what} is no part of a pack, so it was not read{in_brackets(place)}")

    def read(self, name: str, sheet: Sheet) -> None:
        if name == "pack":
            self._keep((), self._settings(sheet), self.tables)
            return
        rows = self._rows(name, sheet)
        self.places |= {(name,): Place(sheet.title)} if rows or name != "remove" else {}
        if name == "stores" and "extends" not in self.tables:
            rows = self._in_order(rows)
        for at, row in enumerate(rows):
            if name == "remove":
                self._removal(row)
            elif name == "story":
                self._scene(row)
            else:
                self.tables.setdefault(name, []).append(self._keep((name, at), _tidied(row), {}))

    def _fault(self, message: str, *places: Place) -> None:
        self.faults.append(message + in_brackets(places))

    def _table(self, name: str, sheet: Sheet) -> tuple[dict[int, Column], dict[int, dict[int, Cell]]]:
        """A sheet's columns by their numbers, and the rows below their headings."""
        used = {number for row in sheet.rows.values() for number in row}
        if len(sheet.rows) > MAX_ROWS or len(used) > MAX_COLUMNS:
            raise PackError(f"a sheet may fill at most {MAX_ROWS:,} rows and {MAX_COLUMNS} columns ({sheet.title})")
        known, (count, top) = known_headings(name), heading_row(name, sheet.rows)
        if not count:
            if not sheet.rows and name != "pack":
                self.warnings.append(f"{sheet.title} is empty, with not even a row of headings")
            else:
                examples = " and ".join(it.heading for it in (_SETTINGS if name == "pack" else columns_of(name))[:2])
                self._fault(f"there is no row of headings, such as {examples}", Place(sheet.title))
            return {}, {}
        headings = sheet.rows[top]
        body = {at: row for at, row in sheet.rows.items() if at > top and row != headings and not _is_comment(row)}
        given = {number: (Place(sheet.title, top, number), str(headings.get(number, ""))) for number in sorted(used)}
        filled = {number for row in body.values() for number in row}
        filled -= {number for number, cell in headings.items() if (name, cell) == ("pack", SETTINGS_HEADINGS[-1])}
        return self._match(given, filled, known, "column"), body

    def _match(
        self, given: dict[int, tuple[Place, str]], filled: set[int], known: dict[str, Column], kind: str
    ) -> dict[int, Column]:
        """Find the field of each heading. One that is nearly a field's is a fault, or its values would do nothing."""
        found = {at: known[squashed(text)] for at, (_, text) in given.items() if squashed(text) in known}
        absent = {key: column for key, column in known.items() if column not in found.values()}
        for at, (place, text) in given.items():
            if at in found:
                twins = [given[other][0] for other in found if found[other] is found[at]]
                if place != twins[0]:
                    self._fault(f"there are two {kind}s {quoted(text)}", twins[0], place)
            elif at in filled:
                if not _NOTES.match(text) and (close := get_close_matches(squashed(text), absent, n=1, cutoff=0.72)):
                    meant = absent[close[0]].heading
                    advice = f"did you mean {meant!r}? If it holds notes, start its name with #"
                    self._fault(f"there is no {kind} {quoted(text)}; {advice}", place)
                else:
                    self.leave_out(f"the {kind} {quoted(text)}" if text else f"a {kind} with no name", text, place)
        return found

    def _settings(self, sheet: Sheet) -> _Row:
        """The sheet `pack`, which has a row a field, as one row."""
        columns, body = self._table("pack", sheet)
        numbers = {column.heading: number for number, column in columns.items()}
        row = _Row(Place(sheet.title), {}, {})
        if len(numbers) == 1:
            self._fault("it needs the headings field and value", row.place)
        elif numbers:
            key, value = numbers["field"], numbers["value"]
            known = {squashed(name): it for it in columns_of("pack") for name in (str(it.path[-1]), it.heading)}
            given = {at: (Place(sheet.title, at, key), str(cells.get(key, ""))) for at, cells in body.items()}
            for at, column in self._match(given, {at for at in body if value in body[at]}, known, "field").items():
                self._fill(row, column, body[at].get(value), Place(sheet.title, at, value))
            self.places |= {(name,): row.place for name in ("name", "entry_dice", "prowler")}
            if ("format",) not in row.values and not self.faults:
                self._fault(f"the field format needs the value {PACK_FORMAT}", row.places.get(("format",), row.place))
        return row

    def _rows(self, name: str, sheet: Sheet) -> list[_Row]:
        columns, body = self._table(name, sheet)
        rows = {}
        for at, cells in body.items():
            row = _Row(Place(sheet.title, at), {}, {})
            for number, column in columns.items():
                self._fill(row, column, cells.get(number), Place(sheet.title, at, number))
            if any(value is not False for value in row.values.values()):  # unticked boxes run on below the cards
                rows[at] = row
        self._add_pictures(name, sheet, rows)
        return list(rows.values())

    def _add_pictures(self, name: str, sheet: Sheet, rows: dict[int, _Row]) -> None:
        """A picture on a row fills the nearest of its fields for art."""
        fields = [column.path for column in columns_of(name) if column.path[0] in ART_FIELDS]
        taken: dict[tuple[int, Where], Place] = {}
        for at, number, file in sheet.pictures:
            place = Place(sheet.title, at, number)
            if at not in rows or not fields:
                self.warnings.append(f"a picture's top left corner is on no card's row{in_brackets([place])}")
                continue
            row = rows[at]
            path = min(fields, key=lambda it: abs(row.places[it].column - number) if it in row.places else 10**6)
            if (at, path) in taken:
                self._fault("there are two pictures on one card; delete one", taken[at, path], place)
            row.values[path], row.places[path], taken[at, path] = file, place, place

    def _fill(self, row: _Row, column: Column, cell: Cell | None, place: Place) -> None:
        row.places[column.path] = place
        if cell is None:
            return
        self._length += 0 if isinstance(cell, Unreadable) else len(str(cell))
        if self._length > MAX_PACK_BYTES:
            raise PackError(TOO_LONG + in_brackets([place]))
        try:
            if (value := value_of(cell, column)) is None:
                raise PackError(f"{NONE} is for text and lists; write a value, or leave the cell empty")
            row.values[column.path] = value
        except PackError as problem:
            self._fault(f"{column.heading}: {problem}", place)

    def _keep(self, where: Where, row: _Row, table: Json) -> Json:
        """Put a row's values in a table, and note where each stood. Gaps between numbered columns are closed."""
        self.places |= {where: row.place} if where else {}
        indexes: dict[Where, int] = {}
        for path, value in sorted(row.values.items(), key=lambda pair: _group(pair[0])[1:]):
            name, *rest = path
            if group := _group(path):
                entries = table.setdefault(str(name), [])
                if value == "" and rest[1:] in ([], ["effect"]):  # `(none)`
                    continue
                if indexes.setdefault(group, len(entries)) == len(entries):
                    entries.append({} if rest[1:] else value)
                if rest[1:]:
                    entries[-1][rest[1]] = value
            elif rest:
                table.setdefault(str(name), {})[rest[0]] = value
            else:
                table[str(name)] = value
        # A fault of a whole list or table is shown at its first filled cell, or else at its first, so those go last.
        for path in sorted(row.places, key=lambda path: (path not in row.values, row.places[path]), reverse=True):
            self.places[*where, path[0]] = row.places[path]
            if not (group := _group(path)):
                self.places[*where, *path] = row.places[path]
            elif group in indexes:
                entry = (*where, path[0], indexes[group])
                self.places[entry] = self.places[*entry, *path[2:]] = row.places[path]
        return table

    def _in_order(self, stores: list[_Row]) -> list[_Row]:
        """A whole pack's stores have no numbers: their order says."""
        numbers = [row.values.pop(("number",), None) for row in stores]
        if all(number is None for number in numbers):
            return stores
        for row, number in zip(stores, numbers, strict=True):
            if number not in range(1, 7) or numbers.count(number) > 1:
                self._fault("number: each store needs a different one, from 1 to 6", row.places["number",])
        return [row for _, row in sorted(zip(numbers, stores, strict=True), key=lambda pair: pair[0] or 0)]

    def _removal(self, row: _Row) -> None:
        section, id_ = (row.values.get((name,)) for name in ("section", "id"))
        if not section or not id_:
            self._fault("a card to remove needs its section and its id", row.place)
            return
        ids = self.tables.setdefault("remove", {}).setdefault(section := field_name(section), [])
        self.places.setdefault(("remove", section), row.places["section",])
        self.places["remove", section, len(ids)] = row.places["id",]
        ids.append(id_)

    def _scene(self, row: _Row) -> None:
        name, place = field_name(row.values.pop(("scene",), "")), row.places.get(("scene",), row.place)
        if name not in SCENES:
            self._fault(no_such("scene", name, SCENES), place)
        elif name in self.tables.get("story", ()):
            self._fault(f"the scene {name!r} has two rows", place)
        elif row.values:
            self.tables.setdefault("story", {})[name] = self._keep(("story", name), row, {})


def _is_comment(row: dict[int, Cell]) -> bool:
    return len(row) == 1 and str(*row.values()).startswith("#")


def _group(path: Where) -> Where:
    """Which entry of which list a numbered column belongs to. Any other column gives ()."""
    return path[:2] if path[1:] and isinstance(path[1], int) else ()


def _tidied(row: _Row) -> _Row:
    """Undo the two things that read better in columns than they would in TOML."""
    values, places = row.values, row.places
    levels = [("copies", level) for level in DIFFICULTIES]
    if ("copies",) in values and values.keys() & levels:  # it is for whichever difficulty has none of its own
        usual = values.pop(("copies",))
        for level in levels:
            if level not in values:
                values[level], places[level] = usual, places["copies",]
    groups = {path[1] for path in values if path[0] == "effects"}
    if values.get(("effect",)) and groups and 0 not in groups:  # `effect` and `effect 2` are one list
        for name in PART_FIELDS:
            for cells in (values, places):
                if (name,) in cells:
                    cells["effects", 0, name] = cells.pop((name,))
    return row
