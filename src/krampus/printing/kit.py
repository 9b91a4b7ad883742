"""What is printed for a game, and how to select some of it by name."""

import unicodedata
from collections.abc import Container, Iterator, Mapping, Sequence
from difflib import get_close_matches
from itertools import compress
from typing import Final, Literal, NamedTuple

from krampus.core.errors import OptionError, no_such, quoted
from krampus.core.game import AnyGame, Json
from krampus.printing.wording import Wording
from krampus.text import phrase

# All sizes are in millimetres.
CARD: Final = (63, 88)
TILE: Final = (264, 194)  # the most that both A4 and Letter hold, with a quarter of an inch to spare all round
STANDEE: Final = 92  # its height unfolded
_BOOKLETS: Final = ("guide", "rulebook")
_MAX_COMMAS: Final = 30  # in a name of 60 characters


class Scope(NamedTuple):
    """The games that a kit is for, where None stands for any, and what it is made for."""

    players: int | None = None
    difficulty: str | None = None
    medium: Literal["paper", "shop", "screen"] = "paper"


class Component(NamedTuple):
    """A card, a tile of the board, or a piece to cut out."""

    part: str  # the section of the printout, such as "items"
    form: Literal["card", "tile", "piece"]  # on paper, where only a card has its back
    size: tuple[float, float]
    face: Json  # data for the templates: "draw" names the function that draws it, and "owner" names it in a warning
    copies: int = 1
    names: tuple[str, ...] = ()  # what selects it, besides its part
    id: str = ""  # fit for a file's name
    title: str = ""
    back: Json | None = None  # all that is of a playing card's size has one
    pile: str = ""  # the title of the pile that it lies in, if that is not its part's
    comes_with: tuple[tuple[str, str], ...] = ()  # the part and id of each component that needs it


class Kit(NamedTuple):
    game: AnyGame
    words: Wording
    guide: Json  # data for guide.typ
    components: list[Component]
    dice: Sequence[int | Sequence[str]]  # a plain die's sides, or the drawings on one with six
    places: Mapping[str, tuple[float, float]] = {}  # by part: where on the board the middle of its deck lies
    redrawn: Mapping[str, str] = {}  # a drawing that the templates name, and the one to print instead

    def part_titles(self) -> dict[str, str]:
        parts = dict.fromkeys([*_BOOKLETS, *(each.part for each in self.components)])
        return {part: self.words.say(phrase(f"print.part.{part}")) for part in parts}


def reference_card(draw: str, emblem: str, words: Wording, values: Json, copies: int = 1) -> Component:
    title = words.say(phrase(f"print.reference.{draw}"))
    face = {"draw": draw, "edge": "reference", "owner": "reference", "title": title, **values}
    back = {"draw": "back", "edge": "reference", "art": emblem, "title": words.say(phrase("print.back.reference"))}
    return Component("reference", "piece", CARD, face, copies, id=draw, title=title, back=back)


def select(components: list[Component], only: Sequence[str]) -> tuple[list[str], list[Component]]:
    """The booklets and components that have one of these names, with all that those need. No name selects all."""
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
            raise OptionError(
                f"{quoted(name)} is in no game that this printout is for, so there is nothing to print for it"
            )
        wanted.add(_key(name))
    chosen = [any(_key(name) in wanted for name in _names(each)) for each in in_use]
    for _ in range(2):  # a shopper needs an item, which needs a marker
        keys = {(each.part, each.id) for each in compress(in_use, chosen)}
        chosen = [named or not keys.isdisjoint(each.comes_with) for each, named in zip(in_use, chosen, strict=True)]
    return [booklet for booklet in _BOOKLETS if booklet in wanted], list(compress(in_use, chosen))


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
