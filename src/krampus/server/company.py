"""Commands about the people at a table: their tokens, their lent seats and their chat. None raises the revision."""

import time
from collections.abc import Mapping
from typing import Final

from krampus.server.keys import HOST, digest
from krampus.server.refusals import RefusalError, at_limit
from krampus.server.table import Change, Remark, Table, new_table

MAX_TOKENS: Final = 500
MAX_REMARK: Final = 200
CHAT_LINES: Final = 100


def check_person(table: Table, seat: int) -> None:
    if seat not in table.people:
        raise RefusalError(409, "refused.no_person")


def admitting(table: Table, tokens: Mapping[int, str]) -> Table:
    """With more tokens, by role. Those already given out keep working."""
    if len(table.roles) + len(tokens) > MAX_TOKENS:
        raise at_limit("refused.limit.tokens", MAX_TOKENS)
    for seat in tokens.keys() - {HOST}:
        check_person(table, seat)
    return table._replace(roles={**table.roles, **{digest(token): role for role, token in tokens.items()}})


def revoking(table: Table, seat: int, but: str | None = None) -> Table:
    """Without a seat's tokens, except the one with this digest."""
    return table._replace(roles={key: role for key, role in table.roles.items() if role != seat or key == but})


def lend(table: Table, seat: int, lent: bool) -> Change:
    check_person(table, seat)
    if lent and not table.started:
        raise RefusalError(422, "refused.waiting")
    return Change(table._replace(lent=tuple(sorted({*table.lent, seat} if lent else {*table.lent} - {seat}))))


def speaker(role: int) -> int | None:
    return None if role == HOST else role


def remark(table: Table, role: int, text: str) -> Change:
    line = Remark(table.chat[-1].number + 1 if table.chat else 1, speaker(role), text, time.time())
    return Change(table._replace(chat=(*table.chat, line)[-CHAT_LINES:]))


def rematch_of(old: Table) -> Table:
    """It takes the same tokens, so that every device can follow without being handed a secret."""
    if not old.outcome:
        raise RefusalError(422, "refused.in_play")
    table = new_table(old.edition, old.seats, old.speed)
    return table._replace(open_seats=old.open_seats, held=old.held, coach=old.coach, roles=old.roles)
