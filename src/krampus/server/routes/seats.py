"""Seats: taking and arranging them before play, and moving or lending one during it."""

from fastapi import Response

from krampus.core.game import Json
from krampus.core.record import PlayerName, Strict
from krampus.server import company, waiting
from krampus.server.keys import HOST, new_secret
from krampus.server.routes.access import (
    Answer,
    Member,
    TheHall,
    TheNetwork,
    TheRoom,
    api_router,
    check_holder,
    check_host,
    ways_in,
)
from krampus.server.table import STAND_IN, Change, Table

router = api_router()


class Choices(Strict):
    name: PlayerName | None = None
    piece: str | None = None
    list: str | None = None


class VacateRequest(Strict):
    bot: str | None = None


class SizeRequest(Strict):
    seats: int


class StartRequest(Strict):
    bot: str = STAND_IN
    first: int | None = None


@router.post("/tables/{table_id}/seats/{seat}")
async def take_seat(seat: int, request: Choices, room: TheRoom) -> Json:
    token = new_secret()
    await room.perform(lambda now: waiting.sit(now, seat, request.model_dump(exclude_unset=True), token))
    return {"token": token}


@router.patch("/tables/{table_id}/seats/{seat}")
async def change_seat(seat: int, request: Choices, caller: Member) -> Response:
    check_holder(caller.role, seat, or_host=True)
    return Answer(await caller.perform(lambda now: waiting.choose(now, seat, request.model_dump(exclude_unset=True))))


@router.post("/tables/{table_id}/seats/{seat}/vacate")
async def vacate_seat(seat: int, caller: Member, request: VacateRequest | None = None) -> Response:
    check_holder(caller.role, seat, or_host=True)
    if (bot := request.bot if request else None) is not None:
        check_host(caller.role)
    return Answer(await caller.perform(lambda now: waiting.vacate(now, seat, bot)))


@router.post("/tables/{table_id}/size")
async def resize(request: SizeRequest, caller: Member) -> Response:
    check_host(caller.role)
    return Answer(await caller.perform(lambda now: waiting.resize(now, request.seats)))


@router.post("/tables/{table_id}/start")
async def start(caller: Member, hall: TheHall, request: StartRequest | None = None) -> Response:
    """The host's to do, or anybody's while the host is away."""
    if HOST in caller.room.audience.present:
        check_host(caller.role)
    chosen = request or StartRequest()

    def begin(now: Table) -> Change:
        change = waiting.start(now, chosen.bot, chosen.first)
        hall.check_bot_work(change.table)
        return change

    return Answer(await caller.perform(begin))


@router.post("/tables/{table_id}/seats/{seat}/link")
async def link_to_seat(seat: int, caller: Member, network: TheNetwork) -> Json:
    """One more token for the seat. The host can get one for a player who has lost their device."""
    check_holder(caller.role, seat, or_host=True)
    company.check_person(caller.room.table, seat)
    if caller.role == HOST:
        caller.room.check_away(seat)
    token = new_secret()
    await caller.perform(lambda now: Change(company.admitting(now, {seat: token})))
    return {"token": token, "links": ways_in(network, f"/t/{caller.room.table.id}#seat={seat}&token={token}")}


@router.post("/tables/{table_id}/seats/{seat}/claim", status_code=204)
async def claim_seat(seat: int, caller: Member) -> None:
    """The seat's other tokens stop working."""
    check_holder(caller.role, seat)
    await caller.perform(lambda now: Change(company.revoking(now, seat, but=caller.key)))


@router.post("/tables/{table_id}/seats/{seat}/lend")
async def lend_seat(seat: int, caller: Member, hall: TheHall) -> Response:
    def lend(now: Table) -> Change:
        change = company.lend(now, seat, True)
        if caller.role != seat and seat not in now.lent:
            caller.room.check_away(seat)
        hall.check_bot_work(change.table)
        return change

    return Answer(await caller.perform(lend))


@router.post("/tables/{table_id}/seats/{seat}/reclaim")
async def reclaim_seat(seat: int, caller: Member) -> Response:
    check_holder(caller.role, seat)
    return Answer(await caller.perform(lambda now: company.lend(now, seat, False)))
