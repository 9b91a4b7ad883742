"""Packs as workbooks, CSV files and zips, made in memory and changed as a designer would change them."""

from functools import cache
from io import BytesIO
from pathlib import Path

import openpyxl
import pytest
from PIL import Image

from krampus.core.errors import PackError
from krampus.core.pictures import clean_picture
from krampus.mall.pack import read_pack
from krampus.mall.pack.forms.files import zipped
from krampus.mall.pack.forms.writing import output_of

SAMPLES = Path(__file__).parents[1] / "samples"
HEAD = 'format = 2\nname = "Mine"\nextends = "standard"\n'
SETTINGS = [["field", "value"], ["format", 2], ["name", "Mine"], ["extends", "standard"]]
SETTINGS_CSV = b"field,value\nformat,2\nname,Mine\nextends,standard\n"


@cache
def photo(colour, form="JPEG"):
    Image.new("RGB", (40, 30), colour).save(out := BytesIO(), form)
    return clean_picture(out.getvalue())


def converted(written, form):
    """The bytes of one file: a form that has several is zipped."""
    files = output_of(written, form, Path("mine" if form == "csv" else f"mine.{form}")).files
    return (
        zipped({path.as_posix(): data for path, data in files.items()})
        if form in ("csv", "toml")
        else files.popitem()[1]
    )


def workbook(change=None, **sheets):
    """An expansion, as another program would write it."""
    book = openpyxl.Workbook()
    for name, rows in ({"pack": SETTINGS} | sheets).items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if change:
        change(book)
    book.save(out := BytesIO())
    return out.getvalue()


def csv_zip(**files):
    return zipped({"pack.csv": SETTINGS_CSV} | {f"{name}.csv": data for name, data in files.items()})


def refused(source):
    with pytest.raises(PackError) as problem:
        read_pack(source)
    return str(problem.value)
