"""Hints, win chances and reviews."""

from fastapi import Response

from krampus.core.game import Json
from krampus.core.record import Strict
from krampus.server.coaching import check_coach, check_reviewable
from krampus.server.refusals import RefusalError
from krampus.server.routes.access import Address, Answer, Member, TheHall, TheRoom, api_router, check_host, seat_of
from krampus.server.routes.play import AtRevision
from krampus.server.table import Change, Speed, Table, check_turn, table_of
from krampus.text import phrase

router = api_router()


class CoachRequest(Strict):
    on: bool


class BranchRequest(Strict):
    step: int
    speed: Speed | None = None


@router.post("/tables/{table_id}/coach")
async def allow_coach(request: CoachRequest, caller: Member) -> Response:
    check_host(caller.role)
    return Answer(await caller.perform(lambda now: Change(now._replace(coach=request.on))))


@router.post("/tables/{table_id}/hint")
async def hint(request: AtRevision, caller: Member, hall: TheHall, address: Address) -> Response:
    """A rival sees it too."""
    room, seat = caller.room, seat_of(caller.role)
    check_turn(room.table, seat, request.revision)
    advice = await hall.coaching.hint(room, address)

    def count(now: Table) -> Change:
        check_coach(now)
        check_turn(now, seat, request.revision)
        if now.hinted_at == now.revision:
            return Change(now)
        return Change(now._replace(hints={**now.hints, seat: now.hints.get(seat, 0) + 1}, hinted_at=now.revision))

    await caller.perform(count)
    if not room.table.game.cooperative:
        room.audience.post_hint(advice)
    return Answer(advice)


@router.get("/tables/{table_id}/chance")
async def win_chance(room: TheRoom, hall: TheHall, address: Address) -> Json:
    """That seat 0 wins."""
    if not room.table.started:
        raise RefusalError(422, "refused.waiting")
    return await hall.coaching.outlook(room, address)


@router.get("/tables/{table_id}/review", responses={202: {"description": "The deal is being solved. Ask again."}})
async def review(room: TheRoom, hall: TheHall, address: Address) -> Response:
    check_reviewable(room.table)
    _, record = await hall.record(room, address)
    answer = await hall.coaching.review(room, record, address)
    return Answer({"solving": True}, 202) if answer is None else Answer(answer)


@router.post("/tables/{table_id}/branch")
async def play_on(request: BranchRequest, room: TheRoom, hall: TheHall, address: Address) -> Json:
    """A new table that stands where a finished game stood after so many steps."""
    check_reviewable(room.table)
    old, record = await hall.record(room, address)
    if request.step not in range(len(record.steps) + 1):
        raise RefusalError(422, phrase("refused.step", step=str(request.step)[:20]))
    steps = record.steps[: request.step]
    record = record.model_copy(update={"steps": steps, "stop": None})
    table = await hall.thinkers.replay(len(steps), table_of, record, request.speed or old.speed)
    return await hall.open(table._replace(coach=old.coach), address, steps)
