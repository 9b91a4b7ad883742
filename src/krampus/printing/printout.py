"""A game as a PDF to print, cut out and play."""

from collections.abc import Sequence
from typing import NamedTuple

from krampus.core.errors import OptionError
from krampus.core.extras import require
from krampus.mall.cards import Pack


class Printout(NamedTuple):
    pdf: bytes
    pages: int
    warnings: list[str]


def make_printout(
    game: str,
    pack: Pack | None = None,
    *,
    paper: str = "a4",
    low_ink: bool = False,
    bleed: bool = False,
    only: Sequence[str] = (),
) -> Printout:
    """Raises a `KrampusError` for a bad option, a pack that is too big to print, or a missing extra."""
    require("lab", "Printing", "typst")
    raise OptionError("printing is not ready yet")
