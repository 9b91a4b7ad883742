"""A pack as a folder with a CSV file a sheet."""

import csv
import re
from collections.abc import Iterator
from io import StringIO

from krampus.core.errors import PackError
from krampus.core.files import decode, encoding_warnings
from krampus.core.game import Json
from krampus.mall.pack.forms.cells import Cell, Numbers, Sheet
from krampus.mall.pack.forms.files import Files
from krampus.mall.pack.forms.from_rows import heading_row, read_sheets, sort_sheets
from krampus.mall.pack.forms.to_rows import grids_of, lines_of
from krampus.mall.pack.places import Place, in_brackets
from krampus.mall.pack.written import WrittenPack

PACK_CSV = "pack.csv"

_MAX_CSV_BYTES = 1_000_000
_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}"
# Text that a spreadsheet would run as a formula, or turn into a number, a date or a truth. It gets an apostrophe.
_AT_RISK = re.compile(
    rf"'*+(?:[=+\-@].*|true|false|wahr|falsch|(?=.*\d)(?:[\W\d]|[etz]|[ap]m|{_MONTH})++)", re.IGNORECASE | re.DOTALL
)


def write_csv(tables: Json) -> dict[str, bytes]:
    files = {}
    for name, grid in grids_of(tables).items():
        csv.writer(out := StringIO()).writerows(map(_guarded, line) for line in lines_of(name, grid))
        files[f"{name}.csv"] = out.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads accents
    return files


def _guarded(cell: str | int | None) -> str | int | None:
    return f"'{cell}" if isinstance(cell, str) and not isinstance(cell, Numbers) and _AT_RISK.fullmatch(cell) else cell


def read_csv(files: Files, main: str) -> WrittenPack:
    """`main` is pack.csv. If it is "Mine - pack.csv", as a spreadsheet exports it, the others may start so too."""
    prefix = main[: -len(PACK_CSV)]
    names = [name for name in files if "/" not in name and name.lower().endswith(".csv") and name[0] != "."]
    by_title = {name.removeprefix(prefix)[: -len(".csv")]: name for name in names}
    if len(by_title) < len(names):
        raise PackError("it has two CSV files for one sheet; remove the older one")
    ours, others = sort_sheets(by_title, "CSV file")
    sheets, warnings = {}, []
    for sheet, title in ours.items():
        data = files[name := by_title[title]](_MAX_CSV_BYTES)
        try:
            text = decode(data, PackError) if data else ""
        except PackError as problem:
            raise PackError(f"{name}: {problem}") from None
        sheets[sheet] = _sheet(sheet, name, text)
        warnings += [f"{name}: {warning}" for warning in encoding_warnings(data)]
    written = read_sheets(sheets, [by_title[title] for title in others])
    written.warnings.extend(warnings)
    return written


def _sheet(sheet: str, name: str, text: str) -> Sheet:
    """The separator is the one that gives the most headings, unless the first line names it."""
    if named := re.match(r'(?i)"?sep=(.)"?[,;\t]*\n', text):
        separator, text = named[1], text[named.end() :]  # a spreadsheet does not count that line as a row
    else:
        start = text[:20_000]
        separator = max(",;\t|", key=lambda it: heading_row(sheet, _filled(list(_reader(start, it, False))))[0])
    lines: list[list[str]] = []
    try:
        lines.extend(_reader(text.rstrip(f"{separator}\n"), separator, True))
    except (csv.Error, ValueError):
        place = in_brackets([Place(name, len(lines) + 1)])
        raise PackError(f'a quote is not closed, or not doubled: write "a ""big"" dog"{place}') from None
    rows = _filled(lines)
    count, top = heading_row(sheet, rows)
    for at, row in rows.items():
        if count and at > top and len(row) > 1 and max(row) > len(lines[top - 1]):
            place = in_brackets([Place(name, at, max(row))])
            raise PackError(
                f'the row has more cells than there are headings; put text with {separator!r} in "quotes"{place}'
            )
    return Sheet(name, rows)


def _reader(text: str, separator: str, strict: bool) -> Iterator[list[str]]:
    return csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)


def _filled(lines: list[list[str]]) -> dict[int, dict[int, Cell]]:
    rows: dict[int, dict[int, Cell]] = {}
    for at, line in enumerate(lines, 1):
        for number, cell in enumerate(line, 1):
            if text := cell.strip():
                rows.setdefault(at, {})[number] = text[1:] if text[0] == "'" and _AT_RISK.fullmatch(text) else text
    return rows
