"""The registered games by name, and how to make a game or one of its parts."""

import json
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from pydantic import ValidationError

from krampus.core.appraisal import Appraiser, Puzzle
from krampus.core.errors import KrampusError, OptionError, RecordError, describe_invalid, no_such
from krampus.core.game import AnyGame, Bot, Bounds, Encoding, Json, Picture, Presenter
from krampus.core.record import Record, read_record, replay
from krampus.core.registration import Registration
from krampus.mall.registration import MALL
from krampus.sleigh.registration import SLEIGH
from krampus.text import catalogue

_Part = TypeVar("_Part")

_SHIPPED = {entry.name: entry for entry in (MALL, SLEIGH)}
GAMES: dict[str, Registration] = dict(_SHIPPED)
CAST = "shoppers"  # the option that names each seat's piece; a game reports it if its pieces differ in more than looks


def register(entry: Registration) -> None:
    """Add a game that is not shipped. Its registration must pickle, to reach worker processes."""
    GAMES[entry.name] = entry
    catalogue("en").update(entry.messages)


def registration(name: str) -> Registration:
    if name not in GAMES:
        raise OptionError(no_such("game", name, GAMES))
    return GAMES[name]


def make_game(name: str, options: Json, rules: int | None = None) -> AnyGame:
    """Make a game with one version of its rules, by default the newest."""
    entry = registration(name)
    version = max(entry.rules) if rules is None else rules
    if version not in entry.rules:
        raise OptionError(f"{name} has no rules of version {version}")
    known = entry.options.model_fields
    if unknown := [option for option in options if option not in known]:
        raise OptionError(f"options for {name}: {no_such('option', unknown[0], known)}")
    try:
        return entry.rules[version](entry.options.model_validate(options))
    except ValidationError as invalid:
        raise OptionError(f"options for {name}: {describe_invalid(invalid.errors())}") from None


def game_of(record: Record) -> AnyGame:
    """Make the game that a record was played with, with its rules and its cards, and check the record's seats."""
    # The version comes first, as newer rules may have options that these lack.
    if (entry := GAMES.get(record.game)) and record.rules not in entry.rules:
        if record.rules > (newest := max(entry.rules)):
            raise RecordError(
                f"the record is from a newer Krampusnacht (rules {record.rules}; this one has {newest}); upgrade it"
            )
        raise RecordError(f"the record is damaged: there are no rules of version {record.rules}")
    options = record.options | ({} if record.pack is None else {"pack": record.pack})
    try:
        game = make_game(record.game, options, record.rules)
    except KrampusError as problem:
        first, *others = str(problem).split("\n")  # a pack lists all its faults, but nobody mends one in a record
        more = " (and it has more faults)" if others else ""
        raise RecordError(f"the record's game cannot be set up: {first}{more}") from None
    if record.pack is None and game.pack_data() is not None:
        raise RecordError("the record is damaged: its pack is missing")
    if len(record.seats) != game.seats:
        raise RecordError(f"the record is damaged: it has {len(record.seats)} seats for {game.seats} players")
    pieces = tuple(seat.piece for seat in record.seats)
    for piece in pieces:
        if piece not in game.pieces:
            raise RecordError(f"the record is damaged: {no_such('piece', piece, game.pieces)}")
    free = GAMES[game.name].seating.free_pieces and CAST not in game.options()
    if len(set(pieces)) < len(pieces) or (not free and pieces != game.pieces[: game.seats]):
        raise RecordError(f"the record is damaged: its seats cannot have the pieces {', '.join(pieces)}")
    return game


def open_record(path: Path) -> tuple[Record, AnyGame, Any]:
    """Read a record and check all of it. It comes with its game and its last state."""
    try:
        record = read_record(path)
        game = game_of(record)
        return record, game, replay(game, record)
    except RecordError as problem:
        raise RecordError(f"{path}: {problem}") from None


class GameSpec(NamedTuple):
    """A game's identity, which can be hashed, stored and pickled. `options` and `pack` are JSON."""

    name: str
    rules: int
    options: str
    pack: str | None

    @classmethod
    def of(cls, game: AnyGame) -> "GameSpec":
        return cls(game.name, game.rules_version, json.dumps(game.options()), game.pack_text())

    def make(self) -> AnyGame:
        pack = {"pack": json.loads(self.pack)} if self.pack else {}
        return make_game(self.name, json.loads(self.options) | pack, self.rules)

    def __reduce__(self) -> tuple[Any, ...]:
        # A new process knows only the shipped games, so any other brings its registration along.
        if self.name in _SHIPPED:
            return GameSpec, tuple(self)
        return _spec_of_added_game, (registration(self.name), *self)


def _spec_of_added_game(entry: Registration, *fields: Any) -> GameSpec:
    if entry.name not in GAMES:
        register(entry)
    return GameSpec(*fields)


def check_bot(game: str, name: str) -> None:
    if name not in GAMES[game].bots:
        raise OptionError(no_such("bot", name, GAMES[game].bots))


def make_bot(game: AnyGame, name: str) -> Bot[Any]:
    check_bot(game.name, name)
    return GAMES[game.name].bots[name](game)


def presenter_of(game: AnyGame) -> Presenter[Any]:
    return GAMES[game.name].presenter(game)


def picture_of(game: AnyGame) -> Picture[Any]:
    return _required(GAMES[game.name].picture, game, "picture")(game)


def encoding_of(game: AnyGame) -> Encoding[Any]:
    return _required(GAMES[game.name].encoding, game, "observations")(game)


def bounds_of(game: AnyGame) -> Bounds:
    return _required(GAMES[game.name].bounds, game, "bounds for OpenSpiel")(game)


def appraiser_of(game: AnyGame) -> Appraiser[Any]:
    return _required(GAMES[game.name].appraiser, game, "hints or reviews")(game)


def perfect_play(game: AnyGame, state: Any) -> dict[str, float]:
    """Each legal action's exact win chance for the seat to act, best first. It waits for a solution."""
    return _required(GAMES[game.name].perfect_play, game, "known perfect play")(game, state)


def puzzle_of(game: AnyGame, state: Any) -> Puzzle | None:
    """What would make the rest of the game exact, solved or not. None if nothing would, or nothing is needed."""
    puzzle = GAMES[game.name].puzzle
    return puzzle(game, state) if puzzle else None


def check_shared_deals(game: AnyGame) -> None:
    option = _required(GAMES[game.name].deal_option, game, "deals to share")
    if game.options()[option]:
        raise OptionError(f"give {option} or deals, not both")


def _required(part: _Part | None, game: AnyGame, what: str) -> _Part:
    if part is None:
        raise OptionError(f"{game.name} has no {what}")
    return part
