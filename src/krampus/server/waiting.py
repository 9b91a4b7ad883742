"""The waiting room's commands: taking, changing and leaving seats, and starting play."""

from krampus.catalog import check_bot
from krampus.core.errors import OptionError
from krampus.core.game import Json
from krampus.mall.cards import PLAYER_COUNTS
from krampus.server.company import admitting, revoking
from krampus.server.refusals import RefusalError
from krampus.server.seating import check_choices, usual_seat
from krampus.server.table import Change, Table, proceed
from krampus.text import phrase, who


def _check_waiting(table: Table, seat: int = 0) -> None:
    if table.started or table.stop:
        raise RefusalError(409, "refused.over" if table.stop else "refused.started")
    if seat not in range(len(table.seats)):
        raise RefusalError(409, "refused.no_person")


def _with_options(table: Table, **options: object) -> Table:
    edition = table.edition.changing(**options)
    return table._replace(edition=edition, state=edition.game.initial_state())


def _check_free(table: Table, seat: int, holder: int, refusal: str) -> None:
    if holder != seat and holder in table.people:
        raise RefusalError(409, phrase(refusal, who=who(holder)), table.names)


def _with_piece(table: Table, seat: int, piece: str) -> Table:
    """A bot or an empty chair that has it gets this seat's in return."""
    seats, pieces = list(table.seats), [each.piece for each in table.seats]
    swaps = {seat: piece}
    if piece in pieces:
        _check_free(table, seat, pieces.index(piece), "refused.piece_taken")
        swaps[pieces.index(piece)] = pieces[seat]
    for at, new in swaps.items():
        old = seats[at]
        unnamed = old == usual_seat(table.edition, old.piece, old.bot)
        seats[at] = usual_seat(table.edition, new, old.bot) if unnamed else old.model_copy(update={"piece": new})
    return table._replace(seats=tuple(seats))


def _with_list(table: Table, seat: int, card: str | None) -> Table:
    lists = list(table.edition.options["lists"])
    if card is not None and card in lists:
        _check_free(table, seat, lists.index(card), "refused.list_taken")
        lists[lists.index(card)] = None
    lists[seat] = card
    return _with_options(table, lists=lists)


def _choosing(table: Table, seat: int, choices: Json) -> Table:
    check_choices(table.game, seat, choices.get("piece"), choices.get("list"))
    if choices.get("piece") is not None:
        table = _with_piece(table, seat, choices["piece"])
    if "list" in choices and "lists" in table.edition.options:
        table = _with_list(table, seat, choices["list"])
    return _updating(table, seat, name=choices["name"]) if choices.get("name") else table


def _updating(table: Table, seat: int, **fields: object) -> Table:
    seats = list(table.seats)
    seats[seat] = seats[seat].model_copy(update=fields)
    return table._replace(seats=tuple(seats))


def sit(table: Table, seat: int, choices: Json, token: str) -> Change:
    """Take an open seat. Unless the table is held for its host, play starts when the last one is taken."""
    if seat not in table.open_seats or table.stop:
        raise RefusalError(409, "refused.seat_taken")
    table = table._replace(open_seats=tuple(at for at in table.open_seats if at != seat))
    return proceed(admitting(_choosing(table, seat, choices), {seat: token}))


def choose(table: Table, seat: int, choices: Json) -> Change:
    _check_waiting(table, seat)
    return proceed(_choosing(table, seat, choices))


def vacate(table: Table, seat: int, bot: str | None) -> Change:
    """The seat becomes open, or the bot's."""
    _check_waiting(table, seat)
    if bot is not None:
        check_bot(table.game.name, bot)
    if seat in table.people:
        table = _choosing(revoking(table, seat), seat, {"list": None})
    table = _updating(table, seat, **usual_seat(table.edition, table.seats[seat].piece, bot).model_dump())
    open_seats = {*table.open_seats} - {seat} if bot else {*table.open_seats, seat}
    return proceed(table._replace(open_seats=tuple(sorted(open_seats))))


def resize(table: Table, count: int) -> Change:
    """Only at the end of the row, so that no token comes to mean another seat."""
    _check_waiting(table)
    options = table.edition.options
    if "players" not in options:
        raise OptionError(f"{table.game.name} always has {len(table.seats)} seats")
    if count not in PLAYER_COUNTS:
        raise OptionError(f"the mall takes {min(PLAYER_COUNTS)} to {max(PLAYER_COUNTS)} players")
    for seat in range(count, len(table.seats)):
        _check_free(table, -1, seat, "refused.seat_in_use")
    added = range(len(table.seats), count)
    spare = [piece for piece in table.game.pieces if all(piece != seat.piece for seat in table.seats)]
    seats = (*table.seats[:count], *(usual_seat(table.edition, piece) for piece in spare[: len(added)]))
    lists = [*options["lists"][:count], *(None for _ in added)]
    table = _with_options(table, players=count, lists=lists, first=options["first"] if options["first"] < count else 0)
    return proceed(table._replace(seats=seats, open_seats=(*(at for at in table.open_seats if at < count), *added)))


def start(table: Table, bot: str, first: int | None) -> Change:
    _check_waiting(table)
    check_bot(table.game.name, bot)
    if first is not None:
        table = _with_options(table, first=first)
    for seat in table.open_seats:
        table = _updating(table, seat, bot=bot)
    return proceed(table._replace(open_seats=(), held=False))
