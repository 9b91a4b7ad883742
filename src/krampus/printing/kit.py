"""What is printed for a game, and how to select some of it by name."""

import unicodedata
from collections.abc import Container, Iterator, Sequence
from difflib import get_close_matches
from typing import Final, Literal, NamedTuple

from krampus.core.errors import OptionError, no_such, quoted
from krampus.core.game import Json

# All sizes are in millimetres.
CARD: Final = (63, 88)
TILE: Final = (264, 194)  # the most that both A4 and Letter hold, with a quarter of an inch to spare all round
_BOOKLETS: Final = ("guide", "rulebook")
_MAX_COMMAS: Final = 30  # in a name of 60 characters


class Component(NamedTuple):
    """A card, a tile of the board, or a piece to cut out."""

    part: str  # the section of the printout, such as "items"
    form: Literal["card", "tile", "piece"]
    size: tuple[float, float]
    face: Json  # data for the templates: "draw" names the function that draws it, and "owner" names it in a warning
    copies: int = 1
    names: tuple[str, ...] = ()  # what selects it, besides its part


class Kit(NamedTuple):
    guide: Json  # data for guide.typ
    components: list[Component]
    redrawn: tuple[tuple[str, str], ...] = ()  # a drawing that the templates name, and the one to print instead


def select(components: list[Component], only: Sequence[str]) -> tuple[list[str], list[Component]]:
    """The booklets and components that have one of these names, or all of them if no name is given."""
    known = {_key(name): name for name in (*_BOOKLETS, *(name for each in components for name in _names(each)))}
    parts = dict.fromkeys([*_BOOKLETS, *(each.part for each in components)])
    in_use = [each for each in components if each.copies]
    printable = {*_BOOKLETS, *(_key(name) for each in in_use for name in _names(each))}
    wanted = set() if only else printable
    for name in _rejoin(only, known):
        if _key(name) not in known:
            # A pack can have hundreds of cards, so list only the parts unless a spelling is close.
            close = [known[match] for match in get_close_matches(_key(name), known, n=1)]
            raise OptionError(no_such("card or part", name, close or parts))
        if _key(name) not in printable:
            raise OptionError(f"{quoted(name)} is in no game with this pack, so there is nothing to print for it")
        wanted.add(_key(name))
    selected = [each for each in in_use if any(_key(name) in wanted for name in _names(each))]
    return [booklet for booklet in _BOOKLETS if booklet in wanted], selected


def _names(component: Component) -> list[str]:
    return [component.part, *(["cards"] if component.form == "card" else []), *component.names]


def _key(name: str) -> str:
    """A name without differences of case, spacing, apostrophe or unseen marks."""
    name = "".join(letter for letter in name if unicodedata.category(letter) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split()).replace("\u2019", "'")


def _rejoin(pieces: Sequence[str], known: Container[str]) -> Iterator[str]:
    """Put back together a name such as "Tick, Tock", which the command line has split at its comma."""
    start = 0
    while start < len(pieces):
        ends = range(min(len(pieces), start + _MAX_COMMAS + 1), start + 1, -1)
        end = next((end for end in ends if _key(", ".join(pieces[start:end])) in known), start + 1)
        yield ", ".join(pieces[start:end])
        start = end
