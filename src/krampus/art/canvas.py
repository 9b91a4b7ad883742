"""A picture put together from our drawings, as one SVG that can stand in any page beside any others."""

import hashlib
import re
from functools import cache
from html import escape
from typing import Final

from krampus.art import drawings
from krampus.art.lettering import ems, plain, shortened, wrapped

# The page's palette, from web/base.css.
INK: Final = "#0b1026"
NIGHT: Final = "#16204a"
DUSK: Final = "#2b3a75"
SLATE: Final = "#56679f"
FROST: Final = "#b9cbea"
SNOW: Final = "#f6f1e4"
GOLD: Final = "#f2b84b"
AMBER: Final = "#c9822b"
RED: Final = "#c8323c"
WINE: Final = "#7e1c2e"
PINE: Final = "#2f7a62"
PLUM: Final = "#7a4f96"

_FONTS = "'Iowan Old Style','Palatino Linotype',Palatino,P052,'Book Antiqua',Georgia,'Times New Roman',serif"
_WIDEST = 800  # pixels; Jupyter crops what is wider than its cell
_LEADING = 1.22
_BOLD = 1.06  # how much wider it runs
_SNUG = 0.8  # of its room, beyond which a wide font could overrun
_OWN = "\0"  # stands for a picture's prefix to its ids, which is known last. No text can hold it.


@cache
def _symbol(name: str) -> str:
    opening, _, body = drawings()[name].read_text(encoding="utf-8").strip().removesuffix("</svg>").partition(">")
    (box,) = re.findall('viewBox="[^"]*"', opening)
    return f'<symbol id="{_OWN}{name}" {box} preserveAspectRatio="xMidYMid slice">{body}</symbol>'


def _attributes(values: dict[str, object]) -> str:
    shown = {name: f"{round(value, 2):g}" if isinstance(value, float) else value for name, value in values.items()}
    return "".join(f' {name.replace("_", "-")}="{value}"' for name, value in shown.items() if value is not None)


class Canvas:
    """Later shapes cover earlier ones. Keywords are SVG's attributes, with `_` for `-`; None leaves one out."""

    def __init__(self) -> None:
        self._shapes: list[str] = []
        self._drawings: set[str] = set()

    def shape(self, tag: str, **attributes: object) -> None:
        self._shapes.append(f"<{tag}{_attributes(attributes)}/>")

    def panel(self, x: float, y: float, width: float, height: float, fill: str, rx: float = 8, **more: object) -> None:
        self.shape("rect", x=x, y=y, width=width, height=height, rx=rx, fill=fill, **more)

    def disc(self, x: float, y: float, radius: float, fill: str, **more: object) -> None:
        self.shape("circle", cx=x, cy=y, r=radius, fill=fill, **more)

    def backdrop(self, name: str, x: float, y: float, width: float, height: float, **more: object) -> None:
        """A drawing, cropped to fill a box. An own picture is not at hand here, so its card's drawing stands in."""
        name = name.rpartition(":")[2]
        self._drawings.add(name)
        self.shape("use", href=f"#{_OWN}{name}", x=x, y=y, width=width, height=height, **more)

    def art(self, name: str, x: float, y: float, size: float, **more: object) -> None:
        """A square drawing, by its centre."""
        self.backdrop(name, x - size / 2, y - size / 2, size, size, **more)

    def write(
        self,
        text: object,
        x: float,
        y: float,
        size: float,
        fill: str | None = None,
        *,
        room: float | None = None,
        anchor: str | None = None,
        bold: bool = False,
    ) -> None:
        """One line, snow white unless told, with `y` at the middle of its digits. It never outgrows its `room`."""
        line, em = plain(str(text)), size * (_BOLD if bold else 1)
        style: dict[str, object] = {"font_size": size, "fill": fill, "text_anchor": anchor}
        if bold:
            style["font_weight"] = 700
        if room is not None:
            line = shortened(line, room / em)
            # The reader's font is unknown, so a line that nearly fills its room is held to our estimate.
            if (length := ems(line) * em) > _SNUG * room:
                style |= {"textLength": round(length), "lengthAdjust": "spacingAndGlyphs"}
        self._shapes.append(f"<text{_attributes({'x': x, 'y': round(y + 0.34 * size)} | style)}>{escape(line)}</text>")

    def paragraph(
        self, text: str, x: float, y: float, size: float, fill: str | None, *, room: float, lines: int
    ) -> float:
        """Returns the `y` of the line that would follow."""
        for line in wrapped(plain(text), room / size, lines):
            self.write(line, x, y, size, fill, room=room)
            y += size * _LEADING
        return y

    def badge(self, text: object, x: float, y: float, radius: float, fill: str = INK, ink: str | None = None) -> None:
        """A number on a disc."""
        self.disc(x, y, radius, fill)
        self.write(text, x, y, round(1.45 * radius), ink, anchor="middle", bold=True)

    def token(self, name: str, x: float, y: float, radius: float, fill: str, active: bool) -> None:
        """A playing piece, ringed with gold in its own turn."""
        if active:
            self.disc(x, y, radius + 5, GOLD, opacity=0.45)
        self.disc(x, y, radius, fill, stroke=GOLD if active else SNOW, stroke_width=2.5 if active else 1.5)
        self.art(name, x, y, 1.7 * radius)

    def svg(self, width: int, height: int, title: str, description: str) -> str:
        """Its ids begin with a digest of the picture, so that only its twin shares them."""
        words = f"<title>{escape(plain(title))}</title><desc>{escape(plain(description))}</desc>"
        symbols = "".join(map(_symbol, sorted(self._drawings)))
        ground = f'<rect width="{width}" height="{height}" rx="12" fill="{INK}"/>'
        body = f"{words}<defs>{symbols}</defs>{ground}{''.join(self._shapes)}"
        prefix = f"k{hashlib.sha256(body.encode()).hexdigest()[:8]}-"
        scale = min(1, _WIDEST / width)
        size = f'width="{round(scale * width)}" height="{round(scale * height)}"'
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" {size} '
            f'style="max-width:100%;height:auto" role="img" font-family="{_FONTS}" fill="{SNOW}">'
            f"{body.replace(_OWN, prefix)}</svg>"
        )
