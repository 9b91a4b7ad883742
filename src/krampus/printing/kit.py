"""Everything that is printed for a game, and how to pick some of it."""

import unicodedata
from collections.abc import Container, Iterator, Sequence
from typing import Final, Literal, NamedTuple

from krampus.core.errors import OptionError, no_such, quoted
from krampus.core.game import Json

# All sizes are in millimetres.
CARD: Final = (63, 88)
TILE: Final = (264, 194)  # the most that both A4 and Letter hold, with a quarter of an inch to spare all round
_MOST_COMMAS: Final = 30  # in a name of 60 letters


class Component(NamedTuple):
    """A card, a tile of the board, or a piece to cut out."""

    part: str
    form: Literal["card", "tile", "piece"]
    size: tuple[float, float]
    face: Json  # what the templates draw. Its "draw" names the function, and its "owner" is who a warning is about.
    copies: int = 1
    names: tuple[str, ...] = ()  # what it can be asked for by


class Kit(NamedTuple):
    title: str
    guide: Json | None
    rulebook: list[Json] | None
    components: list[Component]


def plain(text: str) -> str:
    """On one line, with single spaces."""
    return " ".join(text.split())


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", plain(name)).casefold().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")


def _names(component: Component) -> Iterator[str]:
    yield component.part
    if component.form == "card":
        yield "cards"
    yield from component.names


def chosen(kit: Kit, only: Sequence[str]) -> Kit:
    """The parts and cards with these names. A name that several share picks them all."""
    if not only:
        return kit
    names = ["guide", "rulebook", *(name for component in kit.components for name in _names(component))]
    known = {_folded(name): name for name in names}
    printable = {_folded(name) for each in kit.components if each.copies for name in _names(each)}
    only = list(_rejoined(only, known))
    for name in only:
        if _folded(name) not in known:
            raise OptionError(_unknown(kit, name, list(known.values())))
        if _folded(name) not in {"guide", "rulebook", *printable}:
            raise OptionError(f"{quoted(name)} is in no game with this pack, so there is nothing to print for it")
    wanted = set(map(_folded, only))
    return Kit(
        kit.title,
        kit.guide if "guide" in wanted else None,
        kit.rulebook if "rulebook" in wanted else None,
        [component for component in kit.components if wanted.intersection(map(_folded, _names(component)))],
    )


def _rejoined(asked: Sequence[str], known: Container[str]) -> Iterator[str]:
    """The command splits its list at commas, and a name such as "Tick, Tock" with it."""
    at = 0
    while at < len(asked):
        ends = range(min(len(asked), at + _MOST_COMMAS + 1), at + 1, -1)
        end = next((end for end in ends if _folded(", ".join(asked[at:end])) in known), at + 1)
        yield ", ".join(asked[at:end])
        at = end


def _unknown(kit: Kit, name: str, known: list[str]) -> str:
    """With no likely spelling, list the parts alone: a pack can have hundreds of cards."""
    complaint = no_such("card or part", name, known)
    if complaint.endswith(", ".join(known)):
        parts = dict.fromkeys(["guide", "rulebook", *(component.part for component in kit.components)])
        return no_such("card or part", name, parts)
    return complaint
