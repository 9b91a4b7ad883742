"""Reading a workbook's cells and pictures.

openpyxl's parts are used one by one. Its whole `load_workbook` would unpack with no limit, make every cell of a sheet
that claims a million rows, take a formula with no value for an empty cell, and drop pictures where Pillow is missing.
"""

import warnings
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, time, timedelta
from io import BytesIO
from math import isfinite
from typing import Any
from xml.etree.ElementTree import Element, fromstring

from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils import range_boundaries
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import WorkSheetParser
from openpyxl.xml.constants import REL_NS, SHARED_STRINGS

from krampus.core.errors import PackError
from krampus.mall.pack.forms.cells import Cell, Sheet, Unreadable
from krampus.mall.pack.forms.files import Files, zipped
from krampus.mall.pack.forms.from_rows import MAX_ROWS, read_sheets, sort_sheets
from krampus.mall.pack.written import WrittenPack

MAX_PART_BYTES = 4_000_000

_MOST_OTHERS = 20  # sheets that are warned of
_NO_VALUE = Unreadable("its formula has no value yet; open the workbook in a spreadsheet, and save it")
_DATE = Unreadable("the spreadsheet has made a date or a time of it; format the cell as text, and type it again")


class _Parts:
    """A workbook's XML, as openpyxl asks a zip for it."""

    def __init__(self, files: Files) -> None:
        self._files = files

    def read(self, name: str) -> bytes:
        try:
            data = self._files[name](MAX_PART_BYTES)
        except PackError as problem:
            raise PackError(f"{problem}{'; delete its empty rows and columns' * ('limit' in str(problem))}") from None
        if b"<!DOCTYPE" in data.replace(b"\0", b""):  # its entities could swell without limit
            raise ValueError(name)
        return data

    def open(self, name: str) -> BytesIO:
        return BytesIO(self.read(name))

    def tree(self, name: str) -> Element:
        return fromstring(self.read(name))

    def links(self, name: str) -> dict[str, Any]:
        """The other parts that one refers to, by their ids."""
        path = get_rels_path(name)  # type: ignore[no-untyped-call]
        return {link.id: link for link in get_dependents(self, path)} if path in self._files else {}  # type: ignore[arg-type]


class _Parser(WorkSheetParser):
    def parse_cell(self, element: Any) -> Any:
        if not len(element) and element.get("r"):  # only formatted, as most cells of some sheets are
            return None
        cell: Any = super().parse_cell(element)
        value, kind = cell["value"], element.get("t")
        if kind == "e" and element.get("vm"):
            cell["picture"], value = int(element.get("vm")), None
        elif value is None and kind != "str" and element.find("{*}f") is not None:
            value = _NO_VALUE
        elif cell["data_type"] == "e" or (isinstance(value, float) and not isfinite(value)):
            value = Unreadable(f"it shows the error {str(value)[:20]!r}")
        elif isinstance(value, date | time | timedelta):
            value = _DATE
        elif isinstance(value, str):
            value = (value if kind == "s" else unescape(value)).strip() or None
        return cell | {"value": value}


def read_workbook(files: Files) -> tuple[WrittenPack, Files]:
    """The pack, and the pictures that stand on its rows."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of features that only saving would lose
            sheets, others = _sheets(files)
    except PackError:
        raise
    except Exception:  # openpyxl has no error of its own for a part that is not as it expects
        raise PackError("this is no workbook, or a damaged one; save it from a spreadsheet as .xlsx") from None
    embedded: Files = {}
    for sheet in sheets.values():
        # Under a name that passes for a picture's, whatever the part is called.
        embedded |= {f"{part}.png": files[part] for *_, part in sheet.pictures if part in files}
        sheet.pictures = [(row, column, f"{part}.png") for row, column, part in sheet.pictures]
    return read_sheets(sheets, others), embedded


def _sheets(files: Files) -> tuple[dict[str, Sheet], list[str]]:
    reader: Any = ExcelReader(BytesIO(zipped({})), read_only=True, data_only=True, keep_links=False)
    reader.archive = parts = _Parts(files)
    reader.read_manifest()
    reader.read_workbook()
    found = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
    ours, others = sort_sheets(found, "sheet")
    strings = list(_shared_strings(parts, reader.package.find(SHARED_STRINGS)))
    apply_stylesheet(reader.archive, reader.wb)
    sheets = {}
    for name, title in ours.items():
        parser = _Parser(parts.open(found[title]), strings, True, date_formats=reader.wb._date_formats)
        sheets[name] = sheet = _cells(f"sheet {title.strip()[:31]}", parser, parts)
        sheet.pictures += _floating_pictures(parts, found[title])
    return sheets, [title for title in others[:_MOST_OTHERS] if not _is_blank(parts, found[title])]


def _shared_strings(parts: _Parts, entry: Any) -> Iterator[str]:
    """openpyxl undoes only half of their escapes, and would leave _x000D_ at the end of a line."""
    for text in parts.tree(entry.PartName[1:]) if entry else ():
        yield unescape("".join(run.text or "" for run in (*text.iterfind("{*}t"), *text.iterfind("{*}r/{*}t")))).strip()


def _is_blank(parts: _Parts, sheet: str) -> bool:
    with suppress(PackError):
        return b"c>" not in parts.read(sheet)  # no cell has an end tag, so none has a value
    return False


def _cells(title: str, parser: _Parser, parts: _Parts) -> Sheet:
    cells: list[Any] = [cell for _, row in parser.parse() for cell in row if cell]
    rows: dict[int, dict[int, Cell]] = {}
    for cell in cells:
        if cell["value"] is not None:
            rows.setdefault(cell["row"], {})[cell["column"]] = cell["value"]
    # A cell that is merged down over several cards holds for them all.
    for merged in parser.merged_cells.mergeCell[:MAX_ROWS] if parser.merged_cells and len(rows) <= MAX_ROWS else ():
        column, top, _, bottom = (edge or 0 for edge in range_boundaries(str(merged.ref)))
        for at, row in rows.items() if column in rows.get(top, ()) else ():
            if top < at <= bottom:
                row[column] = rows[top][column]
    placed = [cell for cell in cells if "picture" in cell]
    files = _pictures_in_cells(parts) if placed else []
    return Sheet(title, rows, [(cell["row"], cell["column"], files[cell["picture"] - 1]) for cell in placed])


def _floating_pictures(parts: _Parts, sheet: str) -> Iterator[tuple[int, int, str]]:
    """Each with the cell of its top left corner."""
    for drawing in [link.target for link in parts.links(sheet).values() if link.Type.endswith("/drawing")][:1]:
        links = parts.links(drawing)
        for anchor in parts.tree(drawing):
            for picture in anchor.iterfind(".//{*}pic//{*}blip"):
                row, column = (int(anchor.findtext(f".//{{*}}from/{{*}}{it}", "-1")) + 1 for it in ("row", "col"))
                link = links.get(picture.get(f"{{{REL_NS}}}embed", ""))
                yield row, column, link.target if link else "linked"


def _pictures_in_cells(parts: _Parts) -> list[str]:
    """Those of Excel's "Place in Cell". A cell's number leads through four lists to its file."""
    metadata, path = parts.tree("xl/metadata.xml"), "xl/richData/richValueRel.xml"
    values = list(parts.tree("xl/richData/rdrichvalue.xml"))
    layouts = [[key.get("n") for key in layout] for layout in parts.tree("xl/richData/rdrichvaluestructure.xml")]
    links = parts.links(path)
    targets = [links[link.attrib[f"{{{REL_NS}}}id"]].target for link in parts.tree(path)] if links else []
    blocks = [int(block.attrib["i"]) for block in metadata.iterfind("{*}futureMetadata//{*}rvb")]
    files = []
    for record in metadata.iterfind("{*}valueMetadata/{*}bk/{*}rc"):
        value = values[blocks[int(record.attrib["v"])]]
        fields = dict(zip(layouts[int(value.attrib["s"])], value.iterfind("{*}v"), strict=False))
        number = fields.get("_rvRel:LocalImageIdentifier")
        files.append("linked" if number is None else targets[int(number.text or "")])
    return files
