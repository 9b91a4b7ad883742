"""Faces laid out on bitmaps, which images.typ draws."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Final, NamedTuple

from krampus.core.game import Json
from krampus.core.pictures import Pictures
from krampus.printing.kit import Kit
from krampus.printing.typeset import typeset

DPI: Final = 300


class Placed(NamedTuple):
    face: Json
    size: tuple[float, float]  # as it is designed, in millimetres
    box: tuple[float, float, float, float]  # that it fills: left, top, width and height, in pixels


class Bitmap(NamedTuple):
    """What no face covers has the colour of the first one's edge."""

    size: tuple[int, int]
    faces: Sequence[Placed]


def alone(face: Json, size: tuple[float, float], pixels_a_millimetre: float) -> Bitmap:
    width, height = (round(side * pixels_a_millimetre) for side in size)
    return Bitmap((width, height), [Placed(face, size, (0, 0, width, height))])


def render(kit: Kit, bitmaps: Sequence[Bitmap], pictures: Pictures) -> tuple[list[bytes], list[str]]:
    """A PNG of each, and the warnings."""
    faces = [placed.face for bitmap in bitmaps for placed in bitmap.faces]
    numbers = iter(range(len(faces)))
    images = [
        (bitmap.size, [{"face": next(numbers), "size": placed.size, "box": placed.box} for placed in bitmap.faces])
        for bitmap in bitmaps
    ]
    files, _, warnings = typeset(kit, {"faces": faces, "images": images}, "png", pictures)
    with ThreadPoolExecutor(4) as threads:  # Pillow lets go of the interpreter as it packs
        return list(threads.map(_opaque, files)), warnings


def _opaque(png: bytes) -> bytes:
    """Typst writes an alpha channel and no resolution. Shops want RGB, and go by the resolution."""
    from PIL import Image

    Image.open(BytesIO(png)).convert("RGB").save(file := BytesIO(), "PNG", dpi=(DPI, DPI), compress_level=3)
    return file.getvalue()
