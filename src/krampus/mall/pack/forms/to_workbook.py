"""Writing a pack as a workbook that is pleasant to design in."""

import re
from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO

from openpyxl import Workbook
from openpyxl.drawing.image import Image
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, TwoCellAnchor
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils.units import pixels_to_points
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from krampus.art import drawings
from krampus.core.game import Json
from krampus.core.pictures import Pictures
from krampus.mall.cards import Pack
from krampus.mall.pack.forms.cells import NONE
from krampus.mall.pack.forms.columns import PART_FIELDS, Column
from krampus.mall.pack.forms.to_rows import Grid, grids_of, lines_of
from krampus.mall.pack.parts import FAMILIES
from krampus.mall.pack.places import letters
from krampus.mall.pack.spelling import ART_FIELDS, SECTIONS
from krampus.text import catalogue

_LAST_ROW = 300  # of the drop-down lists; no section has so many cards
_PICTURE, _PICTURE_ROW = 88, 100  # pixels
_LINE = 15  # points
_EMU = 9525  # a drawing's units in a pixel
_INK, _SECOND_INK, _RULE = "1B2A4A", "3F5685", Border(bottom=Side("thin", "D5DAE5"))
_TEXT = Alignment(vertical="center", wrap_text=True)
_NUMBER = Alignment(horizontal="center", vertical="center", wrap_text=True)

_HELP_WIDTHS = (18, 90, 38)
_HELP = {
    "Cards": "Each row is a card. Add rows, sort them and fill down as you like. Numbers may come from formulas.",
    "Trying it": "Open this file in the game, or run: krampus pack check FILE. Each fault is told with its cell.",
    "Pictures": "Put a picture on a card's row, with its top left corner inside that row. Or under art, choose one of "
    "the game's drawings, or name a file such as dog.jpg that is beside this one, or in a folder named pictures.",
    "Effects": "Choose an effect, and fill in what it takes, as listed below, in the columns with the same number. "
    "For one more effect, add columns with the next number.",
    "Copies": "One number, or five for 2 to 6 players: 1, 1, 2, 2, 3. Columns named copies: easy, copies: normal and "
    "copies: hard set them for one difficulty. With none, a card has one copy.",
    "Stores": "An effect's stores are numbers, such as 1 and 4, or die for the one that a d6 picks.",
    "Expansions": "With extends on the sheet pack, a row adds a card, or changes the one with its id. An empty cell "
    f"then keeps what the card had, and {NONE} clears a text or a list. The sheet remove takes cards out.",
    "Notes": "A column or a sheet whose name starts with # or Notes is yours. It is not read.",
}


def write_workbook(tables: Json, pictures: Pictures, whole: Pack) -> bytes:
    book = Workbook()
    book.remove(book.worksheets[0])
    book.properties.creator = None
    grids = grids_of(tables)
    sheets = {name: book.create_sheet(name) for name in (*grids, "help", "choices")}
    lists = _Lists(sheets["choices"], whole, "extends" in tables)
    for name, grid in grids.items():
        if name == "pack":
            _write_settings(sheets[name], grid, lists)
        else:
            _write_cards(sheets[name], grid, lists, pictures)
    _write_help(sheets["help"])
    sheets["choices"].sheet_state = "hidden"
    book.save(out := BytesIO())
    return out.getvalue()


class _Lists:
    """Drop-down lists and limits. The lists stand on a hidden sheet, as one in a rule may have only 255 letters."""

    def __init__(self, sheet: Worksheet, pack: Pack, extends: bool) -> None:
        self._sheet, self._pack, self._extends = sheet, pack, extends
        self._ranges: dict[tuple[str, ...], str] = {}

    def offer(self, sheet: Worksheet, cells: str, column: Column) -> None:
        if rule := self._rule(sheet.title, column):
            rule.allow_blank = True
            rule.add(cells)
            sheet.add_data_validation(rule)

    def _rule(self, sheet: str, column: Column) -> DataValidation | None:
        name = next(step for step in reversed(column.path) if isinstance(step, str))
        if column.holds == {int} and (limits := column.limits):
            least, most = str(limits.ge), str(limits.le)
            words = f"Write a whole number from {least} to {most}."
            return DataValidation("whole", least, most, showErrorMessage=True, error=words, operator="between")
        if column.holds == {bool}:
            return self._list(("yes", "no"))
        if column.choices and list not in column.holds:
            return self._list((*column.choices, *[NONE] * (self._extends and column.path == ("effects", 0, "effect"))))
        # The rest only suggest: a designer may name a new card, or a picture's file.
        if name in ART_FIELDS:
            return self._list(drawings())
        if name == "kind":
            return self._list(sorted({card.kind for card in self._pack.monsters}))
        section = {"prowler": "monsters", "monster": "monsters", "id": sheet * self._extends}.get(name, name)
        if section not in SECTIONS or section == "stores":
            return None
        if self._extends:
            return self._list(card.id for card in getattr(self._pack, section))
        return DataValidation("list", f"{section}!$A$2:$A${_LAST_ROW}")

    def _list(self, choices: Iterable[str]) -> DataValidation | None:
        if not (words := tuple(choices)):
            return None
        if words not in self._ranges:
            letter = letters(number := len(self._ranges) + 1)
            for row, word in enumerate(words, 1):
                _put(self._sheet, row, number, word)
            self._ranges[words] = f"choices!${letter}$1:${letter}${len(words)}"
        return DataValidation("list", self._ranges[words])


def _write_settings(sheet: Worksheet, grid: Grid, lists: _Lists) -> None:
    _write_table(sheet, lines_of("pack", grid), (28, 34, 62))
    for row, column in enumerate(grid.columns, 2):
        sheet.cell(row, 1).font = Font(name="Calibri", size=11, bold=True)
        sheet.cell(row, 2).number_format = "@" if column.holds & {str, list} else "General"
        sheet.cell(row, 2).alignment = Alignment(horizontal="left", vertical="center", wrap_text=True)
        sheet.cell(row, 3).font = Font(name="Calibri", size=11, color="5A6478")
        lists.offer(sheet, f"B{row}", column)
    sheet.freeze_panes = "A2"


def _write_cards(sheet: Worksheet, grid: Grid, lists: _Lists, pictures: Pictures) -> None:
    lines, placed = lines_of(sheet.title, grid), []
    for row, line in enumerate(lines[1:], 2):
        for at, column in enumerate(grid.columns):
            if column.path[0] in ART_FIELDS and (picture := pictures.get(str(line[at]))):
                line[at] = None
                placed.append((row, at + 1, picture))
    _write_table(
        sheet, lines, [_width(column, [line[at] for line in lines[1:]]) for at, column in enumerate(grid.columns)]
    )
    for number, column in enumerate(grid.columns, 1):
        # Formatted as text, 007 and 1,2 stay as they are typed. `copies` is not, so that it can hold a formula.
        style = "@" if str in column.holds else "General"
        below = [sheet.cell(row, number) for row in range(2, len(lines) + 1)]
        for cell in (sheet.column_dimensions[letters(number)], *below):
            cell.number_format, cell.alignment = style, _TEXT if column.holds == {str} else _NUMBER
        sheet.cell(1, number).alignment = _TEXT if column.holds == {str} else _NUMBER
        if len(column.path) > 2 and int(column.path[1]) % 2:  # the columns of one effect or gift are seen as one
            sheet.cell(1, number).fill = PatternFill("solid", _SECOND_INK)
        lists.offer(sheet, f"{letters(number)}2:{letters(number)}{_LAST_ROW}", column)
    for row, number, picture in placed:
        _place(sheet, row, number, picture)
    sheet.freeze_panes = "C2" if sheet.title in SECTIONS else "A2"
    sheet.auto_filter.ref = f"A1:{letters(len(grid.columns))}{max(len(lines), 2)}"


def _width(column: Column, cells: list[str | int | None]) -> int:
    if column.longest > 100:
        return 46 if column.longest < 300 else 80
    least = 0 if column.holds != {str} else 12 if column.path[-1] in PART_FIELDS else 18
    return min(32, max(least, len(column.heading) + 6, *(len(str(cell or "")) + 2 for cell in cells)))


def _place(sheet: Worksheet, row: int, column: int, picture: bytes) -> None:
    """Wholly inside its cell and tied to it, so that it goes with its row when the sheet is sorted."""
    image = Image(BytesIO(picture))
    width, height = (round(side * _PICTURE / max(image.width, image.height)) for side in (image.width, image.height))
    left, top = (_PICTURE_ROW - _PICTURE) // 2, (_PICTURE_ROW - height) // 2
    corners = [
        AnchorMarker(column - 1, x * _EMU, row - 1, y * _EMU) for x, y in ((left, top), (left + width, top + height))
    ]
    image.anchor = TwoCellAnchor("oneCell", *corners)
    sheet.add_image(image)
    size = sheet.row_dimensions[row]
    size.height = max(size.height or 0, pixels_to_points(_PICTURE_ROW))


def _write_help(sheet: Worksheet) -> None:
    lines = [(topic, words, None) for topic, words in {"help": "How to make cards here", **_HELP}.items()]
    _write_table(sheet, lines, _HELP_WIDTHS)
    for section in ("items", "monsters", "krampus"):
        title = "items, shoppers" if section == "items" else section
        headings = (title, "What its card says, for example", "What it takes; (optional)")
        _write_table(sheet, [headings, *_effects(section)], _HELP_WIDTHS, top=sheet.max_row + 2)
    sheet.sheet_view.showGridLines = False


def _effects(section: str) -> Iterator[tuple[str, str, str]]:
    for name, effect in FAMILIES[section].items():
        says = next(
            text for key, text in catalogue("en").items() if f"{key}.".startswith(f"{effect.message_keys()[0]}.")
        )
        takes = []
        for field, limits in effect.fields.items():
            words = field + f" {limits.least} to {limits.most}" * (field in ("amount", "reach"))
            takes.append(words if limits.needed else f"({words})")
        yield name, says[0].upper() + re.sub(r"\{\w+\}", "…", says[1:]), ", ".join(takes)


def _write_table(
    sheet: Worksheet, lines: Sequence[Sequence[str | int | None]], widths: Sequence[int], top: int = 1
) -> None:
    for number, width in enumerate(widths, 1):
        sheet.column_dimensions[letters(number)].width = width
    for row, line in enumerate(lines, top):
        for number, value in enumerate(line, 1):
            _put(sheet, row, number, value)
            cell = sheet.cell(row, number)
            cell.alignment, cell.border = _TEXT, _RULE
            if row == top:
                cell.font, cell.fill = (
                    Font(name="Calibri", size=11, bold=True, color="FFFFFF"),
                    PatternFill("solid", _INK),
                )
        # LibreOffice does not always fit a row to its text when it opens a file.
        texts = [(str(value or ""), width) for value, width in zip(line, widths, strict=True)]
        tallest = max(sum(len(part) // width + 1 for part in text.split("\n")) for text, width in texts)
        sheet.row_dimensions[row].height = min(tallest, 25) * _LINE + 6
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    sheet.sheet_properties.pageSetUpPr.fitToPage = True  # type: ignore[union-attr]


def _put(sheet: Worksheet, row: int, column: int, value: str | int | None) -> None:
    if not isinstance(value, str):
        sheet.cell(row, column, value)
        return
    # The format's own escapes, for what would be read as one and for what XML cannot hold.
    cell = sheet.cell(
        row, column, re.sub(r"_(?=x[0-9A-Fa-f]{4})|[\ufffe\uffff]", lambda it: f"_x{ord(it[0]):04X}_", value)
    )
    cell.data_type = "s"  # openpyxl takes = for a formula, and #N/A for an error
    cell.quotePrefix = value.startswith(("=", "+", "-", "@"))  # and so it stays text when it is edited
