"""Checking a pack, and printing a game."""

import asyncio
from typing import Final

from fastapi import Request, Response

from krampus.core.errors import MissingExtraError
from krampus.server.packs import examine, examine_shipped
from krampus.server.press import PrintRequest
from krampus.server.refusals import RefusalError
from krampus.server.routes.access import Address, Answer, IsOwner, TheHall, api_router
from krampus.text import phrase

router = api_router()

_PRINTOUT_COST: Final = 200  # requests, as even one that is ready is large
_BYTES_A_STEP: Final = 10  # so that a long file, which may take a second if it is full of faults, goes to a worker
_A_FILE = {"requestBody": {"required": True, "content": {"application/toml": {"schema": {"type": "string"}}}}}


@router.get("/packs/{pack}")
async def shipped_pack(pack: str) -> Response:
    return Answer(await asyncio.to_thread(examine_shipped, pack))


@router.post("/packs", openapi_extra=_A_FILE)
async def check_pack(request: Request, hall: TheHall) -> Response:
    """The body is the file as it was saved. Nothing is stored, and a refusal has a line for each fault."""
    file = await request.body()
    return Answer(await hall.thinkers.replay(len(file) // _BYTES_A_STEP, examine, file))


@router.post("/printouts", responses={501: {"description": "The server cannot print"}})
async def printout(request: PrintRequest, hall: TheHall, address: Address, is_owner: IsOwner) -> Response:
    hall.meters.requests.spend(address, _PRINTOUT_COST)
    try:
        return Answer(await hall.press.printout(request, address))
    except MissingExtraError as missing:
        # The command that installs it names a path on the host's computer.
        why = phrase("refused.print.install", how=str(missing)) if is_owner else phrase("refused.print.missing")
        raise RefusalError(501, why) from None
