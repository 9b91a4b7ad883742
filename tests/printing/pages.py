"""Reading a printout back, in millimetres."""

import io
import re
from functools import cache
from pathlib import Path

import pdfplumber
import pypdfium2

from krampus.mall.pack import load_pack, pack_to_data
from krampus.printing.printout import make_printout

MM = 72 / 25.4
SAMPLE = Path(__file__).parents[1] / "samples" / "pack.toml"


def sample(**changes):
    """The sample pack, as a record holds it. A change to a section is {index: fields}."""
    data = pack_to_data(load_pack(SAMPLE))
    for key, change in changes.items():
        if isinstance(data.get(key), list) and isinstance(change, dict):
            for index, fields in change.items():
                data[key][index].update(fields)
        else:
            data[key] = change
    return data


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


def letters_in(page, box):
    left, top, right, bottom = (edge * MM for edge in box)
    return [char for char in page.chars if left <= char["x0"] < right and top <= char["top"] < bottom]


def words_in(page, box):
    return squeezed("".join(char["text"] for char in letters_in(page, box)))
