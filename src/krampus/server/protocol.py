"""The requests that only a server answers: those about other devices, and printing."""

from typing import Literal

from pydantic import Field
from typing_extensions import TypedDict

from krampus.tables.messages import SeatToken, TableId
from krampus.tables.requests import Request, SeatCommand, TableRequest

Reach = Literal["local", "lan", "public"]


class DeviceLink(TypedDict):
    link: str
    home: str
    qr: list[str]  # rows of 0 and 1


class Invitation(TypedDict):
    reach: Reach
    links: list[DeviceLink]
    code: str
    seconds: int  # for which to show the code
    visited: bool  # whether another device has got through


class SeatLinks(SeatToken):
    links: list[DeviceLink]


class NetworkState(TypedDict):
    reach: Reach
    switchable: bool


class Printout(TypedDict):
    pdf: str  # in base64
    pages: int
    warnings: list[str]


class GetInvitation(TableRequest):
    answer = Invitation


class LinkSeat(SeatCommand):
    """`ShareSeat`, with links that carry the token to another device."""

    answer = SeatLinks


class Join(Request):
    answer = TableId
    code: str = Field(max_length=40)


class GetNetwork(Request):
    answer = NetworkState


class SetNetwork(Request):
    answer = NetworkState
    lan: bool


class Print(Request):
    answer = Printout
    game: str
    pack: str | None = None
    paper: Literal["a4", "letter"] = "a4"
    low_ink: bool = False
    bleed: bool = False
    language: str = "en"
    players: int | None = None
    difficulty: str | None = None
