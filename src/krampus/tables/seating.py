"""Setting up a new table: its game and seats, from a request, a record or a finished table."""

from collections.abc import Sequence

from krampus.catalog import CAST, GameSpec, check_bot, make_game, registration
from krampus.core.errors import OptionError, no_such
from krampus.core.game import AnyGame, Json
from krampus.core.record import MAX_NAME, Seat, parse_record
from krampus.tables import play
from krampus.tables.loaded_game import LoadedGame, load_game
from krampus.tables.packs import pack_of_text
from krampus.tables.requests import NewTable
from krampus.tables.table import Table


def _options(request: NewTable) -> Json:
    """The game's options, with those that the seats give."""
    entry, seats = registration(request.game), request.seats
    seating = entry.seating
    from_seats = {"lists": seating.lists, "first": seating.first_by_birthday, CAST: seating.free_pieces}
    allowed = [name for name in entry.options.model_fields if not from_seats.get(name)]
    for name in request.options:
        if name not in allowed:
            raise OptionError(no_such("option", name, allowed))
    options: Json = ({"players": len(seats)} if seating.counts else {}) | request.options
    if seating.lists and any(seat.list is not None for seat in seats):
        options["lists"] = [seat.list for seat in seats]
    if seating.first_by_birthday and any(seat.birthday for seat in seats):
        # Used here, once. Only the seat that starts is kept.
        birthdays = [(seat.birthday.day, seat.birthday.month) if seat.birthday else None for seat in seats]
        options["first"] = seating.first_by_birthday(birthdays)
    if (pack := options.get("pack")) is not None:
        if not isinstance(pack, str):
            raise OptionError("pack: give the pack's TOML text")
        options["pack"] = pack_of_text(request.game, pack)
    return options


def requested_table(request: NewTable) -> Table:
    game = make_game(request.game, _options(request))
    if len(request.seats) != game.seats:
        raise OptionError(f"this game needs {game.seats} seats, not {len(request.seats)}")
    chosen = [seat.piece for seat in request.seats if seat.piece is not None]
    spare = [piece for piece in game.pieces if piece not in chosen]
    loaded, seats = load_game(GameSpec.of(game)), []
    for at, seat in enumerate(request.seats):
        check_choices(game, at, seat.piece, seat.list, seat.birthday)
        if seat.piece and chosen.count(seat.piece) > 1:
            raise OptionError(f"two players cannot both take the piece {seat.piece!r}")
        if seat.bot is not None:
            check_bot(game.name, seat.bot)
            if seat.open:
                raise OptionError("a seat cannot be both open and a bot's")
        piece = seat.piece or spare.pop(0)
        seats.append(
            Seat(name=seat.name, piece=piece, bot=seat.bot) if seat.name else unnamed_seat(loaded, piece, seat.bot)
        )
    open_seats = tuple(at for at, seat in enumerate(request.seats) if seat.open)
    loaded = loaded.with_options(**cast_of(loaded, seats))
    table = Table("", loaded, tuple(seats), loaded.game.initial_state(), request.speed)
    return table._replace(open_seats=open_seats, held=request.wait, coach=request.coach)


def recorded_table(file: bytes) -> tuple[Table, str]:
    """The table where a record's file ends, and its steps, one a line."""
    record = parse_record(file)
    return play.table_of(record), "\n".join(record.steps)


def rematch_of(old: Table) -> Table:
    """Make a new table with the same seats and tokens, so that every device can follow without a new secret."""
    play.check_over(old)
    table = Table("", old.loaded, old.seats, old.game.initial_state(), old.speed)
    kept = ("open_seats", "held", "fill", "coach", "roles", "suspended")
    return table._replace(**{name: getattr(old, name) for name in kept})


def cast_of(loaded: LoadedGame, seats: Sequence[Seat]) -> Json:
    """The option that makes the rules play these seats' pieces, if the game needs one."""
    return {CAST: [seat.piece for seat in seats]} if CAST in loaded.options else {}


def check_choices(game: AnyGame, seat: int, piece: str | None, card: str | None, birthday: object = None) -> None:
    seating = registration(game.name).seating
    if (card and not seating.lists) or (birthday and not seating.first_by_birthday):
        raise OptionError(f"seats in {game.name} take no list or birthday")
    if not seating.free_pieces and piece not in (None, game.pieces[seat]):
        raise OptionError(f"in {game.name} the pieces are fixed")
    if piece is not None and piece not in game.pieces:
        raise OptionError(no_such("piece", piece, game.pieces))


def unnamed_seat(loaded: LoadedGame, piece: str, bot: str | None = None) -> Seat:
    """A seat that takes its piece's name. A pack allows more in a name than a seat does."""
    name = "".join(letter for letter in loaded.components["pieces"][piece]["name"] if letter.isprintable())
    return Seat(name=name[:MAX_NAME].strip() or "?", piece=piece, bot=bot)
