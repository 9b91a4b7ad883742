"""The waiting room: taking, changing and leaving seats, and starting play."""

from krampus.catalog import check_bot, registration
from krampus.core.errors import OptionError
from krampus.tables.members import replace_tokens
from krampus.tables.refusals import RefusalError
from krampus.tables.requests import SeatChoices
from krampus.tables.seating import cast_of, check_choices, unnamed_seat
from krampus.tables.table import Table
from krampus.text import phrase, who


def sit(table: Table, seat: int, choices: SeatChoices) -> Table:
    """Take an open seat. Unless the table is held for its host, play starts when the last one is taken."""
    if seat not in table.open_seats or table.stop:
        raise RefusalError(409, "refused.seat_taken")
    return _with_choices(table.revised(open_seats=tuple(at for at in table.open_seats if at != seat)), seat, choices)


def choose(table: Table, seat: int, choices: SeatChoices) -> Table:
    _check_waiting(table, seat)
    return _with_choices(table, seat, choices).revised()


def vacate(table: Table, seat: int, bot: str | None) -> Table:
    """Open a seat, or give it to a bot."""
    _check_waiting(table, seat)
    if bot is not None:
        check_bot(table.game.name, bot)
    if seat in table.people:
        table = _with_list(replace_tokens(table, seat), seat, None)
    table = _with_seat(table, seat, **dict(unnamed_seat(table.loaded, table.seats[seat].piece, bot)))
    open_seats = {*table.open_seats} - {seat} if bot else {*table.open_seats, seat}
    return table.revised(open_seats=tuple(sorted(open_seats)))


def resize(table: Table, count: int) -> Table:
    """Add or remove seats, only at the end of the row, so that no token comes to mean another seat."""
    _check_waiting(table)
    name, old = table.game.name, table.loaded.options
    seating = registration(name).seating
    if not seating.counts:
        raise OptionError(f"{name} always has {len(table.seats)} seats")
    if count not in seating.counts:
        raise OptionError(f"the {name} takes {min(seating.counts)} to {max(seating.counts)} players")
    if taken := [seat for seat in table.people if seat >= count]:
        raise RefusalError(409, phrase("refused.seat_in_use", who=who(taken[0])), table.names)
    added = range(len(table.seats), count)
    spare = [piece for piece in table.game.pieces if all(piece != seat.piece for seat in table.seats)]
    seats = (*table.seats[:count], *(unnamed_seat(table.loaded, piece) for piece in spare[: len(added)]))
    options: dict[str, object] = {"players": count} | cast_of(table.loaded, seats)
    if seating.lists:
        options["lists"] = [*old["lists"][:count], *(None for _ in added)]
    if old.get("first", 0) >= count:
        options["first"] = 0
    open_seats = (*(at for at in table.open_seats if at < count), *added)
    return _with_options(table, **options).revised(seats=seats, open_seats=open_seats)


def plan_start(table: Table, bot: str | None, first: int | None) -> Table:
    _check_waiting(table)
    if bot is not None:
        check_bot(table.game.name, bot)
    if first is not None:
        table = _with_options(table, first=first)
    return table.revised(fill=bot or table.fill)


def start(table: Table, bot: str | None, first: int | None) -> Table:
    table = plan_start(table, bot, first)
    for seat in table.open_seats:
        table = _with_seat(table, seat, bot=table.fill)
    return table._replace(open_seats=(), held=False)


def _check_waiting(table: Table, seat: int = 0) -> None:
    if table.started or table.stop:
        raise RefusalError(409, "refused.over" if table.stop else "refused.started")
    if seat not in range(len(table.seats)):
        raise RefusalError(409, "refused.no_person")


def _check_free(table: Table, seat: int, holder: int, refusal: str) -> None:
    if holder != seat and holder in table.people:
        raise RefusalError(409, phrase(refusal, who=who(holder)), table.names)


def _with_options(table: Table, **options: object) -> Table:
    loaded = table.loaded.with_options(**options)
    return table._replace(loaded=loaded, state=loaded.game.initial_state())


def _with_seat(table: Table, seat: int, **fields: object) -> Table:
    seats = list(table.seats)
    seats[seat] = seats[seat].model_copy(update=fields)
    return table._replace(seats=tuple(seats))


def _with_choices(table: Table, seat: int, choices: SeatChoices) -> Table:
    check_choices(table.game, seat, choices.piece, choices.list)
    if choices.piece is not None:
        table = _with_piece(table, seat, choices.piece)
    if "list" in choices.model_fields_set:
        table = _with_list(table, seat, choices.list)
    return _with_seat(table, seat, name=choices.name) if choices.name else table


def _with_piece(table: Table, seat: int, piece: str) -> Table:
    """Give a seat a piece. A bot or an open seat that has it gets this seat's in return."""
    seats, pieces = list(table.seats), [each.piece for each in table.seats]
    swaps = {seat: piece}
    if piece in pieces:
        _check_free(table, seat, pieces.index(piece), "refused.piece_taken")
        swaps[pieces.index(piece)] = pieces[seat]
    for at, new in swaps.items():
        old = seats[at]
        unnamed = old == unnamed_seat(table.loaded, old.piece, old.bot)
        seats[at] = unnamed_seat(table.loaded, new, old.bot) if unnamed else old.model_copy(update={"piece": new})
    return _with_options(table, **cast_of(table.loaded, seats))._replace(seats=tuple(seats))


def _with_list(table: Table, seat: int, card: str | None) -> Table:
    if not registration(table.game.name).seating.lists:
        return table
    lists = list(table.loaded.options["lists"])
    if card is not None and card in lists:
        _check_free(table, seat, lists.index(card), "refused.list_taken")
        lists[lists.index(card)] = None
    lists[seat] = card
    return _with_options(table, lists=lists)
