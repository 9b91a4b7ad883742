"""Who may send which command. Anybody who knows a table's id may send a query."""

from typing import Final

from krampus.tables import members
from krampus.tables import requests as r
from krampus.tables.live import LiveTable
from krampus.tables.refusals import RefusalError
from krampus.tables.table import Table
from krampus.tables.tokens import HOST, Caller, digest
from krampus.text import phrase, who

PATIENCE_SECONDS: Final = 60  # after which a player who holds up the table counts as away


def needs_token(kind: type[r.Request]) -> bool:
    return issubclass(kind, r.TableCommand) and kind not in (r.TakeSeat, r.Branch, r.ReissueTokens)


def role_of(table: Table, caller: Caller) -> int:
    if (role := table.roles.get(digest(caller.token))) is None:
        raise RefusalError(401, "refused.no_token")
    return role


def check_owner(caller: Caller) -> None:
    if not caller.is_owner:
        raise RefusalError(401, "refused.not_the_owner")


def authorize(live: LiveTable, caller: Caller, command: r.TableCommand) -> int:
    """Refuse a command that the caller may not send. Returns the role that it is sent in."""
    match command:
        case r.TakeSeat():
            return command.seat
        case r.ReissueTokens():
            check_owner(caller)
            return HOST
        case r.ReturnSeat(seat=seat) if live.table.suspended.get(digest(caller.token)) == seat:
            return seat
    role = role_of(live.table, caller)
    match command:
        case r.Act() | r.Undo() | r.AskHint() | r.CallTeam() | r.StopGame(how="resigned"):
            _require(role != HOST, "refused.not_a_seat")
        case r.Resize() | r.SetCoach() | r.DeleteTable() | r.StopGame(how="abandoned"):
            _require(role == HOST, "refused.not_the_host")
        case r.PlanStart() | r.Start():
            _require(role == HOST or HOST not in live.subscribers.present, "refused.not_the_host")
        case r.ChangeSeat(seat=seat):
            _require(role in (seat, HOST), "refused.not_your_seat")
        case r.VacateSeat(seat=seat, bot=bot):
            _require(role in (seat, HOST), "refused.not_your_seat")
            _require(role == HOST or bot is None, "refused.not_the_host")
        case r.ShareSeat(seat=seat):  # the host may, for a player who has lost their device
            _require(role in (seat, HOST), "refused.not_your_seat")
            _require_own_or_away(live, role, seat)
        case r.BorrowSeat(seat=seat):
            _require(role == HOST, "refused.not_the_host")
            _require_own_or_away(live, role, seat)
        case r.LendSeat(seat=seat) if live.table.started and seat not in live.table.lent:
            _require_own_or_away(live, role, seat)
        case r.ClaimSeat(seat=seat) | r.MoveSeat(seat=seat) | r.ReturnSeat(seat=seat) | r.ReclaimSeat(seat=seat):
            _require(role == seat != HOST, "refused.not_your_seat")
        case r.Chat() | r.LendSeat() | r.Point() | r.Rematch() | r.StopGame(how="stopped"):
            pass  # any member of the table may
        case r.SetSpeed() | r.Skip() | r.Hold():
            pass  # and may set its pace
        case _:
            raise TypeError(f"nobody has been allowed to send {type(command).__name__}")
    return role


def patience_left(live: LiveTable) -> float:
    return max(PATIENCE_SECONDS - live.pacing.waited, 0)


def _require(allowed: bool, why: str) -> None:
    if not allowed:
        raise RefusalError(403, why)


def _require_own_or_away(live: LiveTable, role: int, seat: int) -> None:
    members.check_person(live.table, seat)
    stalling = live.table.to_act == seat and not patience_left(live)
    if role != seat and seat in live.subscribers.present and not stalling:
        raise RefusalError(403, phrase("refused.present", who=who(seat), seconds=PATIENCE_SECONDS), live.table.names)
