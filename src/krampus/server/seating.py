"""From a request for a table to its game and seats."""

from pydantic import Field

from krampus.catalog import make_bot, make_game
from krampus.core.errors import OptionError, no_such
from krampus.core.game import Json
from krampus.core.record import MAX_NAME, PlayerName, Seat, Strict
from krampus.mall.birthdays import first_player
from krampus.mall.pack import pack_to_data, parse_pack
from krampus.server.hall import new_table
from krampus.server.table import Speed, Table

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
        options["pack"] = pack_to_data(parse_pack(pack.encode(errors="replace")))
    return options


def set_table(request: TableRequest) -> Table:
    game = make_game(request.game, _mall_options(request) if request.game == "mall" else request.options)
    if len(request.seats) != game.seats:
        raise OptionError(f"this game needs {game.seats} seats, not {len(request.seats)}")
    if request.game != "mall":
        for piece, seat in zip(game.pieces, request.seats, strict=True):
            if seat.list or seat.birthday or seat.piece not in (None, piece):
                raise OptionError(f"seats in {game.name} take no list or birthday, and their pieces are fixed")

    chosen = [seat.piece for seat in request.seats if seat.piece is not None]
    for piece in chosen:
        if piece not in game.pieces:
            raise OptionError(no_such("piece", piece, game.pieces))
        if chosen.count(piece) > 1:
            raise OptionError(f"two players cannot both take the piece {piece!r}")

    faces = game.presenter().components()["pieces"]
    seats: list[Seat] = []
    spare = [piece for piece in game.pieces if piece not in chosen]
    for seat in request.seats:
        if seat.bot is not None:
            make_bot(game, seat.bot)
            if seat.open:
                raise OptionError("a seat cannot be both open and a bot's")
        piece = seat.piece or (spare.pop(0) if request.game == "mall" else game.pieces[len(seats)])
        seats.append(Seat(name=seat.name or _as_player_name(faces[piece]["name"]), piece=piece, bot=seat.bot))
    return new_table(game, seats, request.speed, tuple(at for at, seat in enumerate(request.seats) if seat.open))


def _as_player_name(name: str) -> str:
    """A piece's name as a player's: a pack allows more than a seat does."""
    return "".join(letter for letter in name if letter.isprintable())[:MAX_NAME].strip() or "?"
