"""A game as a PDF to print, cut out and play."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from krampus.catalog import make_game, registration
from krampus.core.errors import OptionError, PackError, no_such
from krampus.core.extras import require_typst
from krampus.core.game import Json
from krampus.core.pictures import Pictures
from krampus.printing import inks
from krampus.printing.kit import select
from krampus.printing.kits import KITS
from krampus.printing.prose import parse_markdown
from krampus.printing.sheets import BLEED, PAPERS, lay_out
from krampus.printing.typeset import typeset
from krampus.rulebooks import rulebook_markdown
from krampus.text import phrase, say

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
) -> Printout:
    """Typeset a game's kit, or `only` some of it. A bad option, too many cards or no Typst is a `KrampusError`."""
    if paper.lower() not in PAPERS:
        raise OptionError(no_such("paper", paper, PAPERS))
    if game not in KITS:
        raise OptionError(no_such("game to print", game, KITS))
    if pack is not None and registration(game).packs is None:
        raise OptionError(f"{game} takes no pack")
    rules = make_game(game, {} if pack is None else {"pack": pack})
    kit = KITS[game](rules)
    booklets, components = select(kit.components, only)
    cards = sum(component.copies for component in components if component.form == "card")
    if cards > MAX_CARDS:
        raise PackError(
            f"that is {cards:,} cards, and one PDF holds {MAX_CARDS}; lower the pack's copies, "
            "or print some at a time with --only"
        )
    require_typst()
    drawings = inks.drawings(low_ink)
    job = {
        "title": say(phrase(f"title.{game}")),
        "paper": PAPERS[paper.lower()],
        "low_ink": low_ink,
        "bleed": BLEED if bleed else 0,
        "drawings": drawings | {name: drawings[other] for name, other in kit.redrawn},
        "guide": kit.guide if "guide" in booklets else None,
        "rulebook": parse_markdown(rulebook_markdown(rules, paper=True)) if "rulebook" in booklets else None,
        "faces": [component.face for component in components],
        "sheets": lay_out(components, paper.lower(), bleed),
    }
    return Printout(*typeset(job))
