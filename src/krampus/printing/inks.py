"""The drawings, in full colour or washed out to save ink."""

import re

from krampus import art

_OUTLINE = "#0b1026"
_PALE_OUTLINES = {"stroke": "#2b3a75", "fill": "#7d8bb8"}
_INK_KEPT = 0.22  # of any colour but the outlines'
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
