"""The games by name: how to make each from plain options, and its bots."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from pydantic import ValidationError, field_validator

from krampus.core.errors import KrampusError, OptionError, RecordError, describe_invalid, no_such
from krampus.core.game import AnyGame, Bot, BotMaker, Json
from krampus.core.lesson import Lesson
from krampus.core.record import Record, Strict
from krampus.mall import bots as mall_bots
from krampus.mall.game import Mall
from krampus.mall.lesson import lesson as mall_lesson
from krampus.mall.pack import pack_from_data
from krampus.sleigh import bots as sleigh_bots
from krampus.sleigh.game import Sleigh
from krampus.sleigh.lesson import lesson as sleigh_lesson


class _MallOptions(Strict):
    players: int = 4
    difficulty: str = "normal"
    lists: list[str | None] | None = None
    first: int = 0
    pack: Json | None = None


class _SleighOptions(Strict):
    variant: str = "classic"
    movement: str = "exact"
    gifts: list[int] | None = None

    @field_validator("gifts", mode="before")
    @classmethod
    def _split(cls, gifts: object) -> object:
        """As the flag is typed: "7,9,10,11,12,14"."""
        if not isinstance(gifts, str):
            return gifts
        spaces = gifts.replace(",", " ").split()
        if not all(space.isdecimal() and len(space) < 9 for space in spaces):
            raise ValueError("give six spaces, such as 7,9,10,11,12,14")
        return [int(space) for space in spaces]


def _mall(options: Json) -> Mall:
    chosen = _MallOptions.model_validate(options)
    pack = None if chosen.pack is None else pack_from_data(chosen.pack)
    return Mall(chosen.players, chosen.difficulty, pack, chosen.lists, chosen.first)


def _sleigh(options: Json) -> Sleigh:
    chosen = _SleighOptions.model_validate(options)
    return Sleigh(chosen.variant, chosen.movement, chosen.gifts)


class Entry(NamedTuple):
    rules_version: int
    options: type[Strict]
    make: Callable[[Json], AnyGame]
    bots: Mapping[str, BotMaker]
    lesson: Callable[[], Lesson] | None = None


GAMES = {
    "mall": Entry(Mall.rules_version, _MallOptions, _mall, mall_bots.BOTS, mall_lesson),
    "sleigh": Entry(Sleigh.rules_version, _SleighOptions, _sleigh, sleigh_bots.BOTS, sleigh_lesson),
}


def make_game(name: str, options: Json) -> AnyGame:
    if name not in GAMES:
        raise OptionError(no_such("game", name, GAMES))
    known = GAMES[name].options.model_fields
    if unknown := [option for option in options if option not in known]:
        raise OptionError(f"options for {name}: {no_such('option', unknown[0], known)}")
    try:
        return GAMES[name].make(options)
    except ValidationError as invalid:
        raise OptionError(f"options for {name}: {describe_invalid(invalid.errors())}") from None


def check_bot(game: str, name: str) -> None:
    if name not in GAMES[game].bots:
        raise OptionError(no_such("bot", name, GAMES[game].bots))


def make_bot(game: AnyGame, name: str) -> Bot[Any]:
    check_bot(game.name, name)
    return GAMES[game.name].bots[name](game)


def game_of(record: Record) -> AnyGame:
    """The game that a record was played with, cards and all."""
    # First, as newer rules may have options that these lack.
    if record.game in GAMES and record.rules > (known := GAMES[record.game].rules_version):
        raise RecordError(
            f"the record is from a newer Krampusnacht (rules {record.rules}; this one has {known}); upgrade it"
        )
    try:
        game = make_game(record.game, record.options | ({} if record.pack is None else {"pack": record.pack}))
    except KrampusError as problem:
        raise RecordError(f"the record's game cannot be set up: {problem}") from None
    if record.rules < 1:
        raise RecordError(f"the record is damaged: there are no rules of version {record.rules}")
    if record.pack is None and game.pack_data() is not None:
        raise RecordError("the record is damaged: its pack is missing")
    if len(record.seats) != game.seats:
        raise RecordError(f"the record is damaged: it has {len(record.seats)} seats for {game.seats} players")
    for seat in record.seats:
        if seat.piece not in game.pieces:
            raise RecordError(f"the record is damaged: {no_such('piece', seat.piece, game.pieces)}")
    pieces = tuple(seat.piece for seat in record.seats)
    if len(set(pieces)) < len(pieces) or (not game.cooperative and pieces != game.pieces):
        raise RecordError(f"the record is damaged: its seats cannot have the pieces {', '.join(pieces)}")
    return game
