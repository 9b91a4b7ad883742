"""The JSON that every game's presenter gives. A game extends these types with its own fields."""

from typing import NotRequired

from typing_extensions import TypedDict

from krampus.text import Phrase


class Face(TypedDict):
    """How a card or a playing piece looks."""

    name: str
    art: str
    flavour: str


class Piece(Face):
    rules: NotRequired[list[Phrase]]  # how it differs from the others, if in more than looks


class Components(TypedDict):
    """What never changes in a game: its board and its cards."""

    pieces: dict[str, Piece]
    minutes: dict[str, int]  # the usual length, by player count or by variant; empty if it is not known
    pack: Phrase | None  # None for the standard pack, or in a game without packs
    house_rules: list[Phrase]  # those that the pack or the options set


class Offer(TypedDict):
    """A legal action, as the page shows it."""

    id: str
    kind: str
    text: Phrase
    warning: NotRequired[Phrase]  # the page asks before it takes the action
    forced: NotRequired[bool]  # nothing else on offer could matter, so the page takes it unasked
    label: NotRequired[str]  # its text in English, which a table adds


class Award(TypedDict):
    """Something that one seat did in a finished game."""

    seat: int
    title: Phrase
    text: Phrase
    art: str
