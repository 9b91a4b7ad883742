"""Our drawings: one SVG file each, in flat colours and presentation attributes, so that any renderer can show them."""

import re
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent / "drawings"


@cache
def drawings() -> dict[str, Path]:
    return {path.stem: path for path in sorted(FOLDER.glob("*.svg"))}


def is_picture(art: str) -> bool:
    """Whether a card's `art` names a user's own picture. Those are named after their content."""
    return bool(re.fullmatch("picture-[0-9a-f]{32}", art))


def drawing_or(name: str, default: str) -> str:
    """A card's own drawing if there is one of that name, or else the default for its kind."""
    return name if name in drawings() else default


def picture_or(name: str, default: str) -> str:
    """The same, but an own picture is kept, with the drawing to show if it is missing: "picture-…:monster"."""
    return f"{name}:{default}" if is_picture(name) else drawing_or(name, default)


def symbol(name: str) -> str:
    """A drawing as an SVG symbol, which a page shows with `<use href="#art-NAME">`."""
    opening, _, body = drawings()[name].read_text(encoding="utf-8").strip().removesuffix("</svg>").partition(">")
    view = re.findall(r'viewBox="[^"]*"', opening)[0]
    return f'<symbol id="art-{name}" {view}>{body}</symbol>'


def sprite() -> str:
    """All the small drawings as symbols of one file. Scenes and backdrops load by themselves, when needed."""
    symbols = [each for each in map(symbol, drawings()) if 'viewBox="0 0 100 100"' in each]
    return f'<svg xmlns="http://www.w3.org/2000/svg">{"".join(symbols)}</svg>'
