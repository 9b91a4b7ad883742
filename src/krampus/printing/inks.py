"""The drawings, in full colour or washed out to save ink."""

import re

from krampus import art

_OUTLINE = "#0b1026"
_PALE_OUTLINES = {"stroke": "#2b3a75", "fill": "#7d8bb8"}
_WASH = 0.22  # how much of any other colour's ink is kept
_PAINT = re.compile(r'(fill|stroke)="(#[0-9a-f]{6})"')


def drawings(low_ink: bool) -> dict[str, str]:
    """Each one's SVG, by name."""
    sources = {name: path.read_text(encoding="utf-8") for name, path in art.drawings().items()}
    return {name: _PAINT.sub(_washed, svg) for name, svg in sources.items()} if low_ink else sources


def _washed(paint: re.Match[str]) -> str:
    """Outlines stay dark, so that a drawing becomes a tinted line drawing."""
    use, colour = paint.groups()
    tint = "#" + bytes(round(255 - (255 - level) * _WASH) for level in bytes.fromhex(colour[1:])).hex()
    return f'{use}="{_PALE_OUTLINES[use] if colour == _OUTLINE else tint}"'
