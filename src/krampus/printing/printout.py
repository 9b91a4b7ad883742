"""A game as a PDF to print, cut out and play."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from krampus.core.errors import OptionError, PackError, no_such
from krampus.core.game import Json
from krampus.core.pictures import Pictures
from krampus.printing.kit import Scope, select
from krampus.printing.kits import make_kit
from krampus.printing.sheets import BLEED, PAPERS, lay_out
from krampus.printing.typeset import typeset

MAX_CARDS: Final = 500  # in one PDF, which bounds its time and memory


class Printout(NamedTuple):
    pdf: bytes
    pages: int
    warnings: list[str]


def make_printout(
    game: str,
    pack: Json | None = None,
    *,
    paper: str = "a4",
    low_ink: bool = False,
    bleed: bool = False,
    only: Sequence[str] = (),
    pictures: Pictures = {},  # noqa: B006
    players: int | None = None,
    difficulty: str | None = None,
    language: str = "en",
) -> Printout:
    """Typeset a game's kit, or `only` some of it, for any game or just for these `players` or this `difficulty`.

    A bad option, too many cards or no Typst is a `KrampusError`.
    """
    if paper.lower() not in PAPERS:
        raise OptionError(no_such("paper", paper, PAPERS))
    kit = make_kit(game, pack, Scope(players, difficulty), language)
    booklets, components = select(kit.components, only)
    cards = sum(component.copies for component in components if component.form == "card")
    if cards > MAX_CARDS:
        raise PackError(
            f"that is {cards:,} cards, and one PDF holds {MAX_CARDS}; lower the pack's copies, "
            "or print some at a time with --only"
        )
    job = {
        "paper": PAPERS[paper.lower()],
        "bleed": BLEED if bleed else 0,
        "guide": kit.guide if "guide" in booklets else None,
        "rulebook": kit.words.rulebook(kit.game) if "rulebook" in booklets else None,
        "faces": [component.face for component in components],
        "backs": [component.back for component in components],
        "sheets": lay_out(components, paper.lower(), bleed),
    }
    (pdf,), pages, warnings = typeset(kit, job, "pdf", pictures, low_ink)
    return Printout(pdf, pages, warnings)
