"""Our drawings and users' pictures, in full colour or washed out to save ink."""

import re
from io import BytesIO

from krampus import art
from krampus.core.game import Json

_OUTLINE = "#0b1026"
_PALE_OUTLINES = {"stroke": "#2b3a75", "fill": "#7d8bb8"}
_INK_KEPT = 0.22  # of any colour but the outlines'
_PICTURE_INK_KEPT = 0.4  # more, as a photograph has no outlines to carry it
_CUT_OUT_WHITE = 220  # with no frame and no sky behind it, a snowman would vanish into the paper
_COLOUR = re.compile(r'(fill|stroke)="(#[0-9a-f]{6})"')


def drawings(low_ink: bool) -> dict[str, str]:
    """The SVG of each drawing, by name."""
    sources = {name: path.read_text(encoding="utf-8") for name, path in art.drawings().items()}
    return {name: _COLOUR.sub(_lighten, svg) for name, svg in sources.items()} if low_ink else sources


def _lighten(match: re.Match[str]) -> str:
    """Lighten one colour attribute. Outlines stay dark, so the result is a tinted line drawing."""
    attribute, colour = match.groups()
    tint = "#" + bytes(round(255 - (255 - level) * _INK_KEPT) for level in bytes.fromhex(colour[1:])).hex()
    return f'{attribute}="{_PALE_OUTLINES[attribute] if colour == _OUTLINE else tint}"'


def picture(data: bytes, low_ink: bool) -> tuple[bytes, Json]:
    """A picture's file, and what look.typ must know to frame it."""
    from PIL import Image

    image = Image.open(BytesIO(data))
    cut_out = image.has_transparency_data
    if low_ink:
        darkest, lightest = 255 * (1 - _PICTURE_INK_KEPT), _CUT_OUT_WHITE if cut_out else 255
        tints = [round(darkest + (lightest - darkest) * level / 255) for level in range(256)]
        pale = image.convert("RGBA" if cut_out else "RGB").point(tints * 3 + list(range(256)) * cut_out)
        pale.save(file := BytesIO(), "PNG" if cut_out else "JPEG", quality=90)
        data = file.getvalue()
    return data, {"aspect": image.width / image.height, "cut_out": cut_out}
