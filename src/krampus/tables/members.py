"""The people at a table: their tokens, their lent seats and their chat. None of these raises the revision."""

from collections.abc import Iterable, Mapping
from typing import Final

from krampus.tables.messages import ChatLine, Tokens
from krampus.tables.refusals import RefusalError, at_limit
from krampus.tables.table import Table
from krampus.tables.tokens import HOST, Sending, digest

MAX_TOKENS: Final = 500
CHAT_LINES: Final = 100


def check_person(table: Table, seat: int) -> None:
    if seat not in table.people:
        raise RefusalError(409, "refused.no_person")


def add_tokens(table: Table, sending: Sending, roles: Iterable[int]) -> Table:
    """Add a token for each role. Those already given out keep working."""
    added = {digest(sending.secret(role)): role for role in roles}
    if len(table.roles) + len(added) > MAX_TOKENS:
        raise at_limit("refused.limit.tokens", MAX_TOKENS)
    return table._replace(roles={**table.roles, **added})


def add_all_tokens(table: Table, sending: Sending) -> Table:
    return add_tokens(table, sending, (HOST, *table.people))


def tokens_given(table: Table, sending: Sending) -> Tokens:
    """The tokens that `add_all_tokens` made, without any that have been revoked since."""
    tokens = [token if digest(token) in table.roles else None for token in map(sending.secret, range(len(table.seats)))]
    return {"id": table.id, "host_token": sending.secret(HOST), "tokens": tokens}


def _of_seat(roles: Mapping[str, int], seat: int) -> dict[str, int]:
    return {key: role for key, role in roles.items() if role == seat}


def _of_others(roles: Mapping[str, int], seat: int) -> dict[str, int]:
    return {key: role for key, role in roles.items() if role != seat}


def seat_given(table: Table, sending: Sending, seat: int) -> int | None:
    """The seat, if the token that this command gives for it has been made and not revoked."""
    key = digest(sending.secret(seat))
    return table.roles.get(key, table.suspended.get(key))


def replace_tokens(table: Table, seat: int, *tokens: str) -> Table:
    """Leave the seat with only these tokens."""
    roles = _of_others(table.roles, seat) | {digest(token): seat for token in tokens}
    return table._replace(roles=roles, suspended=_of_others(table.suspended, seat))


def borrow(table: Table, seat: int, token: str) -> Table:
    """Give the seat this token, and suspend its player's. A second borrowing keeps the player's, not the first's."""
    own = _of_seat(table.suspended, seat) or _of_seat(table.roles, seat)
    return replace_tokens(table, seat, token)._replace(suspended={**table.suspended, **own})


def hand_back(table: Table, seat: int) -> Table:
    if not (own := _of_seat(table.suspended, seat)):
        return table
    table = replace_tokens(table, seat)
    return table._replace(roles={**table.roles, **own})


def lend(table: Table, seat: int, lent: bool) -> Table:
    check_person(table, seat)
    if lent and not table.started:
        raise RefusalError(422, "refused.waiting")
    return table._replace(lent=tuple(sorted({*table.lent, seat} if lent else {*table.lent} - {seat})))


def seat_of(role: int) -> int | None:
    return None if role == HOST else role


def chat(table: Table, role: int, text: str, at: float) -> Table:
    line = ChatLine(number=table.chat[-1]["number"] + 1 if table.chat else 1, seat=seat_of(role), text=text, at=at)
    return table._replace(chat=(*table.chat, line)[-CHAT_LINES:])
