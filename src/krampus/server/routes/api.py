"""Which route carries which request."""

from typing import Annotated

from fastapi import Query, Response
from fastapi import Request as Http

from krampus.core.pictures import picture_suffix
from krampus.server import protocol as p
from krampus.server.responses import json_response
from krampus.server.routes.binding import api_router, bind, dispatch, host_of
from krampus.tables import requests as r
from krampus.tables.messages import Speed
from krampus.tables.tokens import digest

ROUTES: dict[str, type[r.Request]] = {
    "POST /tables/{table}/actions": r.Act,  # first, as routes are tried in order
    "GET /tables/{table}": r.GetTable,
    "GET /tables/{table}/why": r.WhyNot,
    "POST /tables/{table}/undo": r.Undo,
    "POST /tables/{table}/stop": r.StopGame,
    "POST /tables/{table}/speed": r.SetSpeed,
    "POST /tables/{table}/skip": r.Skip,
    "POST /tables/{table}/hold": r.Hold,
    "GET /tables/{table}/history": r.GetHistory,
    "POST /tables": r.NewTable,
    "DELETE /tables/{table}": r.DeleteTable,
    "POST /tables/{table}/rematch": r.Rematch,
    "POST /tables/{table}/branch": r.Branch,
    "POST /tables/{table}/seats/{seat}": r.TakeSeat,
    "PATCH /tables/{table}/seats/{seat}": r.ChangeSeat,
    "POST /tables/{table}/seats/{seat}/vacate": r.VacateSeat,
    "POST /tables/{table}/size": r.Resize,
    "POST /tables/{table}/plan": r.PlanStart,
    "POST /tables/{table}/start": r.Start,
    "POST /tables/{table}/seats/{seat}/link": p.LinkSeat,
    "POST /tables/{table}/seats/{seat}/claim": r.ClaimSeat,
    "POST /tables/{table}/seats/{seat}/move": r.MoveSeat,
    "POST /tables/{table}/seats/{seat}/borrow": r.BorrowSeat,
    "POST /tables/{table}/seats/{seat}/return": r.ReturnSeat,
    "POST /tables/{table}/seats/{seat}/lend": r.LendSeat,
    "POST /tables/{table}/seats/{seat}/reclaim": r.ReclaimSeat,
    "POST /tables/{table}/tokens": r.ReissueTokens,
    "POST /tables/{table}/chat": r.Chat,
    "POST /tables/{table}/point": r.Point,
    "POST /tables/{table}/call": r.CallTeam,
    "POST /tables/{table}/coach": r.SetCoach,
    "POST /tables/{table}/hint": r.AskHint,
    "GET /tables/{table}/chance": r.GetChance,
    "GET /tables/{table}/invitation": p.GetInvitation,
    "POST /join": p.Join,
    "GET /network": p.GetNetwork,
    "POST /network": p.SetNetwork,
    "GET /games": r.GetGames,
    "GET /lessons/{game}": r.GetLesson,
    "GET /rulebooks/{game}": r.GetRulebook,
    "GET /packs/{pack}": r.GetPack,
    "GET /studio/forms": r.GetForms,
    "POST /studio/check": r.CheckDraft,
    "POST /studio/try": r.TryDraft,
    "POST /studio/text": r.WritePack,
    "POST /studio/archive": r.ArchivePack,
    "POST /printouts": p.Print,
}

router = api_router()
for route, kind in ROUTES.items():
    bind(router, route, kind)


def _file_of_type(media_type: str, schema: str) -> dict[str, object]:
    return {"requestBody": {"required": True, "content": {media_type: {"schema": {"type": schema}}}}}


@router.post("/records", operation_id="OpenRecord", openapi_extra=_file_of_type("application/json", "object"))
async def open_record(
    http: Http, speed: Speed = "instant", id: Annotated[str | None, Query(min_length=16, max_length=100)] = None
) -> Response:
    return json_response(await dispatch(http, r.OpenRecord(file=await http.body(), speed=speed, id=id)))


@router.post("/packs", operation_id="CheckPack", openapi_extra=_file_of_type("application/toml", "string"))
async def check_pack(http: Http) -> Response:
    return json_response(await dispatch(http, r.CheckPack(file=await http.body())))


@router.post("/pictures", operation_id="AddPicture", openapi_extra=_file_of_type("image/*", "string"))
async def add_picture(http: Http) -> Response:
    return json_response(await dispatch(http, r.AddPicture(file=await http.body())))


@router.get("/pictures/{name}", operation_id="GetPicture", responses={204: {"description": "It is not here"}})
async def get_picture(http: Http, name: str) -> Response:
    """A missing picture is no error, which a browser would log: records travel without theirs."""
    if not (picture := (await host_of(http).pictures.read([name])).get(name)):
        return Response(status_code=204)
    media_type = "image/png" if picture_suffix(picture) == ".png" else "image/jpeg"
    return Response(picture, media_type=media_type, headers={"Cache-Control": "private, max-age=31536000, immutable"})


@router.get("/tables", operation_id="ListTables")
async def list_tables(http: Http, ids: str | None = None, skip: Annotated[int, Query(ge=0, le=10**9)] = 0) -> Response:
    return json_response(await dispatch(http, r.ListTables(ids=None if ids is None else ids.split(","), skip=skip)))


@router.get("/tables/{table}/record", operation_id="GetRecord")
async def get_record(http: Http, table: str) -> Response:
    record = await dispatch(http, r.GetRecord(table=table))
    headers = {"Content-Disposition": f'attachment; filename="krampusnacht-{record.game}-{digest(table)[:6]}.json"'}
    return Response(record.to_json(), media_type="application/json", headers=headers)


@router.get("/tables/{table}/review", operation_id="GetReview", responses={202: {"description": "Ask again soon"}})
async def get_review(http: Http, table: str) -> Response:
    review = await dispatch(http, r.GetReview(table=table))
    return json_response(review, 202 if "solving" in review else 200)
