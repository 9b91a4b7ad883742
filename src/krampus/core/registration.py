"""What a game tells the rest of the program about itself. Shared code asks this, and never names a game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from krampus.core.appraisal import Appraiser, Puzzle
from krampus.core.game import AnyGame, BotMaker, Bounds, Encoding, Event, Json, Picture, Presenter
from krampus.core.lesson import Lesson
from krampus.core.pictures import Cleaner, Pictures
from krampus.core.record import Strict
from krampus.core.teamwork import Teamwork
from krampus.core.views import Award, Components, Offer


@dataclass(frozen=True, kw_only=True)
class Seating:
    """What the players choose as they sit down. By default the seats are fixed, each with its own piece."""

    counts: tuple[int, ...] = ()  # the values that the option `players` may take
    free_pieces: bool = False  # a seat may take any piece that no other has
    lists: bool = False  # a seat may take a card that no other has; the option `lists` holds them by seat
    # Gives the option `first`, from each seat's (day, month).
    first_by_birthday: Callable[[Sequence[tuple[int, int] | None]], int] | None = None


class OpenedPack(NamedTuple):
    data: Json  # the whole pack, as a record holds it
    pictures: Pictures  # those of its cards' own that came with it
    warnings: list[str]  # about how the file was read


class PackOpener(Protocol):
    def __call__(self, source: Path | bytes, clean: Cleaner = ...) -> OpenedPack: ...


@dataclass(frozen=True, kw_only=True)
class PackFormat:
    """How a game reads card packs. `parse` and `load` give the data that a record holds, or raise `PackError`."""

    parse: Callable[[bytes | str], Json]
    load: Callable[[Path], Json]  # a file, or the name of a shipped pack
    open: PackOpener  # the same or an upload's bytes, in any form, with its pictures
    text: Callable[[Json], str]  # what `parse` reads
    archive: Callable[[Json, Pictures], bytes]  # one file, with the pictures
    shipped: Callable[[], dict[str, Path]]
    warnings: Callable[[Any], list[str]]  # about the pack that a game was made with


@dataclass(frozen=True, kw_only=True)
class Registration:
    """One game and all that is built on its rules. Each part is made from the game, and only when it is asked for."""

    name: str
    options: type[Strict]
    rules: Mapping[int, Callable[[Any], AnyGame]]  # by rules version: from the validated options to the game
    bots: Mapping[str, BotMaker]
    presenter: Callable[[Any], Presenter[Any]]
    # The types of what the presenter gives, from which the page's declarations are generated.
    view: type
    components: type[Components]
    offer: type[Offer]
    events: Sequence[type[Event]]  # named tuples; `telling.event_fields` gives their JSON
    seating: Seating = field(default_factory=Seating)
    messages: Mapping[str, str] = field(default_factory=dict)  # its English, if that is not in text/en.json
    rulebook_values: Callable[[Any], Json] | None = None  # what fills in its template, text/rules/NAME.md
    packs: PackFormat | None = None
    deal_option: str | None = None  # the option that fixes the set-up, if simulated games can share set-ups
    picture: Callable[[Any], Picture[Any]] | None = None
    encoding: Callable[[Any], Encoding[Any]] | None = None
    bounds: Callable[[Any], Bounds] | None = None  # for OpenSpiel, which also needs the picture and the encoding
    appraiser: Callable[[Any], Appraiser[Any]] | None = None
    # From a game and a state: what would make the coach exact from there, solved or not, or None if nothing would.
    puzzle: Callable[[Any, Any], Puzzle | None] | None = None
    # From a game and a state: each legal action's exact win chance for the seat to act, best first.
    perfect_play: Callable[[Any, Any], dict[str, float]] | None = None
    awards: Callable[[Any, Sequence[str]], list[Award]] | None = None  # from a game and the steps of a finished one
    lesson: Callable[[], Lesson] | None = None
    teamwork: Callable[[Any], Teamwork[Any]] | None = None
