"""From a request for a table to its game and seats."""

from pydantic import Field

from krampus.catalog import check_bot, make_game
from krampus.core.errors import OptionError, no_such
from krampus.core.game import AnyGame, Json
from krampus.core.record import MAX_NAME, PlayerName, Seat, Strict
from krampus.mall.birthdays import first_player
from krampus.mall.pack import pack_to_data
from krampus.server.editions import Edition, edition_of
from krampus.server.packs import pack_of_text
from krampus.server.table import Speed, Table, new_table

_MALL_OPTIONS = ("players", "difficulty", "pack")


class Birthday(Strict):
    day: int
    month: int


class SeatRequest(Strict):
    name: PlayerName | None = None
    bot: str | None = None
    open: bool = False
    piece: str | None = None
    list: str | None = None
    birthday: Birthday | None = None


class TableRequest(Strict):
    game: str
    options: Json = Field(default_factory=dict)
    seats: list[SeatRequest] = Field(min_length=1, max_length=12)
    speed: Speed = "instant"
    wait: bool = False
    coach: bool = True


def _mall_options(request: TableRequest) -> Json:
    for name in request.options:
        if name not in _MALL_OPTIONS:  # a record has more, but here the seats give those
            raise OptionError(no_such("option", name, _MALL_OPTIONS))
    options: Json = {"players": len(request.seats)} | request.options
    if any(seat.list is not None for seat in request.seats):
        options["lists"] = [seat.list for seat in request.seats]
    if any(seat.birthday for seat in request.seats):
        # Used here, once. Only the seat that starts is kept.
        birthdays = [(seat.birthday.day, seat.birthday.month) if seat.birthday else None for seat in request.seats]
        options["first"] = first_player(birthdays)
    if (pack := options.get("pack")) is not None:
        if not isinstance(pack, str):
            raise OptionError("pack: give the pack's TOML text")
        options["pack"] = pack_to_data(pack_of_text(pack))
    return options


def set_table(request: TableRequest) -> Table:
    game = make_game(request.game, _mall_options(request) if request.game == "mall" else request.options)
    if len(request.seats) != game.seats:
        raise OptionError(f"this game needs {game.seats} seats, not {len(request.seats)}")
    for at, seat in enumerate(request.seats):
        check_choices(game, at, seat.piece, seat.list or seat.birthday)
    chosen = [seat.piece for seat in request.seats if seat.piece is not None]
    for piece in chosen:
        if chosen.count(piece) > 1:
            raise OptionError(f"two players cannot both take the piece {piece!r}")

    edition = edition_of(game)
    seats: list[Seat] = []
    spare = [piece for piece in game.pieces if piece not in chosen]
    for seat in request.seats:
        if seat.bot is not None:
            check_bot(game.name, seat.bot)
            if seat.open:
                raise OptionError("a seat cannot be both open and a bot's")
        piece = seat.piece or (spare.pop(0) if request.game == "mall" else game.pieces[len(seats)])
        seats.append(
            Seat(name=seat.name, piece=piece, bot=seat.bot) if seat.name else usual_seat(edition, piece, seat.bot)
        )
    open_seats = tuple(at for at, seat in enumerate(request.seats) if seat.open)
    return new_table(edition, seats, request.speed)._replace(
        open_seats=open_seats, held=request.wait, coach=request.coach
    )


def check_choices(game: AnyGame, seat: int, piece: str | None, list_or_birthday: object) -> None:
    if game.name != "mall" and (list_or_birthday or piece not in (None, game.pieces[seat])):
        raise OptionError(f"seats in {game.name} take no list or birthday, and their pieces are fixed")
    if piece is not None and piece not in game.pieces:
        raise OptionError(no_such("piece", piece, game.pieces))


def usual_seat(edition: Edition, piece: str, bot: str | None = None) -> Seat:
    """Named after its piece. A pack allows more in a name than a seat does."""
    name = "".join(letter for letter in edition.components["pieces"][piece]["name"] if letter.isprintable())
    return Seat(name=name[:MAX_NAME].strip() or "?", piece=piece, bot=bot)
