"""Reading a printout back, in millimetres."""

import io
import json
import re
from functools import cache
from math import dist
from pathlib import Path

import pdfplumber
import pypdfium2.raw
from PIL import Image

from krampus.core.pictures import picture_name
from krampus.mall.pack import load_pack, pack_to_data
from krampus.printing.printout import make_printout

MM = 72 / 25.4
SAMPLE = Path(__file__).parents[1] / "samples" / "pack.toml"


@cache
def _sample_json():
    return json.dumps(pack_to_data(load_pack(SAMPLE)))


def sample(**changes):
    """The sample pack, as a record holds it. A change to a section is {index: fields}."""
    data = json.loads(_sample_json())
    for key, change in changes.items():
        if isinstance(data.get(key), list) and isinstance(change, dict):
            for index, fields in change.items():
                data[key][index].update(fields)
        else:
            data[key] = change
    return data


def picture(colour, size=(64, 64)):
    """The name and file of a plain one: a photograph, or a cut-out if the colour has an alpha."""
    mode, form = ("RGBA", "PNG") if len(colour) == 4 else ("RGB", "JPEG")
    Image.new(mode, size, colour).save(file := io.BytesIO(), form)
    return picture_name(file.getvalue()), file.getvalue()


def whole(game, paper="a4", low_ink=False):
    return _made_once(game, paper, low_ink)


@cache
def _made_once(game, paper, low_ink):
    return make_printout(game, paper=paper, low_ink=low_ink)


def pages(printout):
    return pdfplumber.open(io.BytesIO(printout.pdf)).pages


def document(printout):
    """For whole games: PDFium reads many times faster than pdfplumber."""
    return pypdfium2.PdfDocument(printout.pdf)


def texts(printout):
    return _read_once(printout.pdf)


@cache
def _read_once(pdf):
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(pdf)]


def squeezed(text):
    """Line breaks and letter spacing make spaces come and go."""
    return re.sub(r"[\s\u200b]", "", text)


def boxes(page, *size):
    """The left, top, right and bottom of each shape of this size, in reading order."""
    found = set()
    for shape in page.rects + page.curves:
        if abs(shape["width"] / MM - size[0]) < 0.01 and abs(shape["height"] / MM - size[1]) < 0.01:
            found.add(tuple(round(shape[edge] / MM, 2) for edge in ("x0", "top", "x1", "bottom")))
    return sorted(found, key=lambda box: (box[1], box[0]))


def labels(printout, *size):
    """The text in each shape of this size, page by page. For crowded sheets, on which pdfplumber is very slow."""
    found = {}
    for number, page in enumerate(document(printout)):
        words = page.get_textpage()
        for shape in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH], max_depth=1):
            left, bottom, right, top = shape.get_bounds()
            # Its bounds take in its outline, if it has one.
            if all(
                -0.01 < side / MM - wanted < 0.5
                for side, wanted in zip((right - left, top - bottom), size, strict=True)
            ):
                middle = round((left + right) / 2, 1), round((bottom + top) / 2, 1)
                known = (key for key in found if key[0] == number and dist(key[1], middle) < 1)
                found.setdefault(
                    next(known, (number, middle)), squeezed(words.get_text_bounded(left, bottom, right, top))
                )
    return list(found.values())


def letters_in(page, box):
    left, top, right, bottom = (edge * MM for edge in box)
    return [char for char in page.chars if left <= char["x0"] < right and top <= char["top"] < bottom]


def words_in(page, box):
    return squeezed("".join(char["text"] for char in letters_in(page, box)))
