"""A game as a PDF to print, cut out and play."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from krampus.core.errors import OptionError, PackError, no_such
from krampus.core.extras import require
from krampus.mall.cards import Pack
from krampus.mall.pack import standard_pack
from krampus.printing import inks
from krampus.printing.kit import Kit, chosen
from krampus.printing.mall_kit import mall_kit
from krampus.printing.sheets import BLEED, PAPERS, lay_out
from krampus.printing.sleigh_kit import sleigh_kit
from krampus.printing.typeset import typeset

MOST_CARDS: Final = 500  # in one PDF, which bounds its time and memory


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
    if paper.lower() not in PAPERS:
        raise OptionError(no_such("paper", paper, PAPERS))
    kit = chosen(_kit(game, pack), only)
    components = [component for component in kit.components if component.copies]
    cards = sum(component.copies for component in components if component.form == "card")
    if cards > MOST_CARDS:
        raise PackError(
            f"that is {cards:,} cards, and one PDF holds {MOST_CARDS}; lower the pack's copies, "
            "or print some at a time with --only"
        )
    require("lab", "Printing", "typst")
    job = {
        "title": kit.title,
        "paper": PAPERS[paper.lower()],
        "low_ink": low_ink,
        "bleed": BLEED if bleed else 0,
        "drawings": inks.drawings(low_ink),
        "guide": kit.guide,
        "rulebook": kit.rulebook,
        "faces": [component.face for component in components],
        "sheets": lay_out(components, paper.lower(), bleed),
    }
    return Printout(*typeset(job))


def _kit(game: str, pack: Pack | None) -> Kit:
    if game == "mall":
        return mall_kit(pack or standard_pack())
    if game != "sleigh":
        raise OptionError(no_such("game", game, ("mall", "sleigh")))
    if pack is not None:
        raise OptionError("--pack is an option of mall, not of sleigh")
    return sleigh_kit()
