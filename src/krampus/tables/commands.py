"""What each command does to a table, once it has been allowed."""

from krampus.core.record import Stop
from krampus.tables import members, play, waiting_room
from krampus.tables import requests as r
from krampus.tables.table import Table, Transition
from krampus.tables.tokens import Sending


def apply(table: Table, command: r.TableCommand, role: int, sending: Sending, now: float) -> Transition:
    match command:
        case r.Act():
            return play.act(table, role, command.revision, command.action)
        case r.Undo():
            table = play.undo(table, role, command.revision)
        case r.StopGame(how=how):
            table = play.stop(table, Stop(kind=how, seat=role if how == "resigned" else None))
        case r.SetSpeed():
            table = table._replace(speed=command.speed)
        case r.SetCoach():
            table = table._replace(coach=command.on)
        case r.TakeSeat(seat=seat):
            table = members.add_tokens(waiting_room.sit(table, seat, command), sending, [seat])
        case r.ChangeSeat():
            table = waiting_room.choose(table, command.seat, command)
        case r.VacateSeat():
            table = waiting_room.vacate(table, command.seat, command.bot)
        case r.Resize():
            table = waiting_room.resize(table, command.seats)
        case r.Start():
            table = waiting_room.start(table, command.bot, command.first)
        case r.PlanStart():
            table = waiting_room.plan_start(table, command.bot, command.first)
        case r.Chat():
            table = members.chat(table, role, command.text, now)
        case r.ShareSeat():
            table = members.add_tokens(table, sending, [command.seat])
        case r.ClaimSeat():
            table = members.replace_tokens(table, command.seat, sending.caller.token)
        case r.MoveSeat(seat=seat):
            table = members.replace_tokens(table, seat, sending.secret(seat))
        case r.BorrowSeat(seat=seat):
            table = members.borrow(table, seat, sending.secret(seat))
        case r.ReturnSeat():
            table = members.hand_back(table, command.seat)
        case r.LendSeat() | r.ReclaimSeat():
            table = members.lend(table, command.seat, isinstance(command, r.LendSeat))
        case r.ReissueTokens():
            table = members.add_all_tokens(table, sending)
        case _:
            raise TypeError(f"{type(command).__name__} is not a change to a table")
    return Transition(table)
