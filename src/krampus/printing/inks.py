"""The drawings, in full colour or washed out to save ink."""

import re

from krampus import art

_OUTLINE = "#0b1026"
_PALE_OUTLINE = "#2b3a75"
_WASH = 0.2  # how much of a colour's ink is kept


def drawings(low_ink: bool) -> dict[str, str]:
    """Each one's SVG, by name."""
    sources = {name: path.read_text(encoding="utf-8") for name, path in art.drawings().items()}
    return {name: re.sub(r"#[0-9a-fA-F]{6}\b", _washed, svg) for name, svg in sources.items()} if low_ink else sources


def _washed(colour: re.Match[str]) -> str:
    """Outlines stay dark, so that a drawing becomes a tinted line drawing."""
    if colour[0] == _OUTLINE:
        return _PALE_OUTLINE
    return "#" + bytes(round(255 - (255 - level) * _WASH) for level in bytes.fromhex(colour[0][1:])).hex()
