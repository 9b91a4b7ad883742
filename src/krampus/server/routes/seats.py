"""Seats: taking and arranging them before play, and moving or lending one during it."""

from fastapi import Response

from krampus.core.game import Json
from krampus.core.record import PlayerName, Strict
from krampus.server import company, waiting
from krampus.server.keys import HOST, new_secret
from krampus.server.routes.access import (
    Answer,
    Key,
    Role,
    TheHall,
    TheNetwork,
    TheRoom,
    api_router,
    check_holder,
    check_host,
    role_of,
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
async def change_seat(seat: int, request: Choices, room: TheRoom, role: Role) -> Response:
    check_holder(role, seat, or_host=True)
    return Answer(await room.perform(lambda now: waiting.choose(now, seat, request.model_dump(exclude_unset=True))))


@router.post("/tables/{table_id}/seats/{seat}/vacate")
async def vacate_seat(seat: int, room: TheRoom, role: Role, request: VacateRequest | None = None) -> Response:
    check_holder(role, seat, or_host=True)
    if (bot := request.bot if request else None) is not None:
        check_host(role)
    return Answer(await room.perform(lambda now: waiting.vacate(now, seat, bot)))


@router.post("/tables/{table_id}/size")
async def resize(request: SizeRequest, room: TheRoom, role: Role) -> Response:
    check_host(role)
    return Answer(await room.perform(lambda now: waiting.resize(now, request.seats)))


@router.post("/tables/{table_id}/start")
async def start(room: TheRoom, role: Role, hall: TheHall, request: StartRequest | None = None) -> Response:
    """The host's to do, or anybody's while the host is away."""
    if HOST in room.audience.present:
        check_host(role)
    chosen = request or StartRequest()

    def begin(now: Table) -> Change:
        change = waiting.start(now, chosen.bot, chosen.first)
        hall.check_bot_work(change.table)
        return change

    return Answer(await room.perform(begin))


@router.post("/tables/{table_id}/seats/{seat}/link")
async def link_to_seat(seat: int, room: TheRoom, role: Role, network: TheNetwork) -> Json:
    """One more token for the seat. The host can get one for a player who has lost their device."""
    check_holder(role, seat, or_host=True)
    company.check_person(room.table, seat)
    if role == HOST:
        room.check_away(seat)
    token = new_secret()
    await room.perform(lambda now: Change(company.admitting(now, {seat: token})))
    return {"token": token, "links": ways_in(network, f"/t/{room.table.id}#seat={seat}&token={token}")}


@router.post("/tables/{table_id}/seats/{seat}/claim", status_code=204)
async def claim_seat(seat: int, room: TheRoom, key: Key) -> None:
    """The seat's other tokens stop working."""

    def claim(now: Table) -> Change:
        check_holder(role_of(now, key), seat)  # here, or two claims at once would each revoke the other
        return Change(company.revoking(now, seat, but=key))

    await room.perform(claim)


@router.post("/tables/{table_id}/seats/{seat}/lend")
async def lend_seat(seat: int, room: TheRoom, role: Role, hall: TheHall) -> Response:
    def lend(now: Table) -> Change:
        change = company.lend(now, seat, True)
        if role != seat and seat not in now.lent:
            room.check_away(seat)
        hall.check_bot_work(change.table)
        return change

    return Answer(await room.perform(lend))


@router.post("/tables/{table_id}/seats/{seat}/reclaim")
async def reclaim_seat(seat: int, room: TheRoom, role: Role) -> Response:
    check_holder(role, seat)
    return Answer(await room.perform(lambda now: company.lend(now, seat, False)))
