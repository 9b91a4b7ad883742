"""Playing at a table."""

from typing import Annotated, Literal

from fastapi import Response
from pydantic import AfterValidator, Field

from krampus.core.game import Json
from krampus.core.record import Stop, Strict, plain_text
from krampus.server import company, table
from krampus.server.hall import Hall
from krampus.server.refusals import RefusalError
from krampus.server.routes.access import (
    Address,
    Answer,
    Caller,
    Member,
    TheHall,
    TheRoom,
    api_router,
    check_host,
    seat_of,
)
from krampus.server.table import Change, Speed

router = api_router()


class AtRevision(Strict):
    revision: int


class ActionRequest(AtRevision):
    action: str


class SpeedRequest(Strict):
    speed: Speed


class StopRequest(Strict):
    how: Literal["resigned", "abandoned", "stopped"]


class ChatRequest(Strict):
    text: Annotated[str, AfterValidator(lambda text: plain_text(text, "a line of chat", company.MAX_REMARK))]


class PointRequest(Strict):
    subject: str = Field(max_length=30, pattern=r"^[a-z]+(:[0-9]{1,2}){0,2}$")


@router.post("/tables/{table_id}/actions")
async def act(request: ActionRequest, caller: Member, hall: TheHall, address: Address) -> Response:
    return Answer(await take_action(request, caller, hall, address))


async def take_action(request: ActionRequest, caller: Caller, hall: Hall, address: str) -> bytes:
    hall.meters.actions.spend(caller.room.table.id)
    snapshot = await caller.perform(lambda now: table.act(now, seat_of(caller.role), request.revision, request.action))
    hall.meters.requests.refund(address)  # a whole household or a bench of bots may share one address
    return snapshot


@router.get("/tables/{table_id}")
async def get_table(room: TheRoom) -> Response:
    return Answer(room.snapshot())


@router.get("/tables/{table_id}/why")
async def why_not(action: str, room: TheRoom) -> Json:
    """Why an action is not legal now. `text` is null if it is."""
    try:
        table.check_in_play(room.table)
        table.check_legal(room.table, action)
    except RefusalError as refusal:
        return {"text": refusal.text}
    return {"text": None}


@router.post("/tables/{table_id}/undo")
async def undo(request: AtRevision, caller: Member) -> Response:
    return Answer(await caller.perform(lambda now: table.undo(now, seat_of(caller.role), request.revision)))


@router.post("/tables/{table_id}/stop")
async def stop(request: StopRequest, caller: Member) -> Response:
    """A seat resigns, the host abandons, and either stops a game whose result is certain."""
    if request.how == "abandoned":
        check_host(caller.role)
    how = Stop(kind=request.how, seat=seat_of(caller.role) if request.how == "resigned" else None)
    return Answer(await caller.perform(lambda now: table.stop(now, how)))


@router.post("/tables/{table_id}/speed")
async def set_speed(request: SpeedRequest, caller: Member) -> Response:
    return Answer(await caller.perform(lambda now: Change(now._replace(speed=request.speed))))


@router.post("/tables/{table_id}/skip", status_code=204)
async def skip(caller: Member) -> None:
    caller.room.hurry()


@router.post("/tables/{table_id}/chat", status_code=204)
async def chat(request: ChatRequest, caller: Member, hall: TheHall) -> None:
    hall.meters.remarks.spend((caller.room.table.id, caller.role))
    await caller.perform(lambda now: company.remark(now, caller.role, request.text))


@router.post("/tables/{table_id}/point", status_code=204)
async def point(request: PointRequest, caller: Member, hall: TheHall) -> None:
    hall.meters.remarks.spend((caller.room.table.id, caller.role))
    caller.room.audience.announce({"type": "point", "seat": company.speaker(caller.role), "subject": request.subject})
