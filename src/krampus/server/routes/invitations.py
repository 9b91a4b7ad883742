"""Bringing other devices to a table: links, room codes, and the switch for the local network."""

from fastapi import Request
from pydantic import Field

from krampus.core.game import Json
from krampus.core.record import Strict
from krampus.server.refusals import RefusalError
from krampus.server.routes.access import (
    Address,
    IsOwner,
    TheHall,
    TheNetwork,
    TheRoom,
    api_router,
    check_owner,
    ways_in,
)

router = api_router()


class JoinRequest(Strict):
    code: str = Field(max_length=40)


class NetworkRequest(Strict):
    lan: bool


@router.get("/tables/{table_id}/invitation")
async def invitation(room: TheRoom, hall: TheHall, network: TheNetwork) -> Json:
    """For a spectator too, whose own link is already an invitation."""
    code, seconds = hall.codes.code_for(room.table.id)
    links = ways_in(network, f"/t/{room.table.id}#join")
    return {"reach": network.reach, "links": links, "code": code, "seconds": seconds, "visited": network.visited}


@router.post("/join")
async def join(request: JoinRequest, hall: TheHall, address: Address) -> Json:
    return {"id": hall.codes.table_for(request.code, address)}


@router.get("/network")
async def get_network(network: TheNetwork) -> Json:
    return {"reach": network.reach, "switchable": network.switchable}


@router.post("/network")
async def switch_network(
    wish: NetworkRequest, request: Request, hall: TheHall, network: TheNetwork, is_owner: IsOwner
) -> Json:
    check_owner(is_owner)
    if not network.switchable:
        raise RefusalError(409, "refused.lan.fixed")
    if wish.lan:
        await network.switch_on(request.app, hall.limits)
    else:
        network.switch_off()
    return await get_network(network)
