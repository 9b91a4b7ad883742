"""The types of the JSON that the sleigh race's presenter gives."""

from typing_extensions import TypedDict

from krampus.core.views import Components, Offer
from krampus.text import Phrase


class SleighComponents(Components):
    rows: tuple[tuple[int, ...], ...]
    paths: list[tuple[int, int]]
    poles: tuple[int, int]
    rolls: int
    to_win: tuple[int, int]
    stealing: bool  # whether gifts that have scored lie at the poles, to be taken again


class DieView(TypedDict):
    face: str | None
    kept: bool
    spent: bool


class HouseView(TypedDict):
    space: int
    fate: str  # of its gift: "waiting" there, "aboard" the sleigh, Santa's ("lit") or Krampus's ("dark")


class SleighView(TypedDict):
    players: tuple[int, int]
    sleigh: int
    rider: int | None
    gifts: tuple[int, ...]
    aboard: int
    scores: tuple[int, int]
    seat: int
    round: int
    rolls: int
    dice: list[DieView]
    houses: list[HouseView]


class SleighOffer(Offer, total=False):
    space: int
    steps: list[int]
    keep: list[bool]
    usual: bool  # whether this keep gets a button of its own
    chances: list[Phrase]
    then: list["SleighOffer"]  # what the dice would allow, so that the page can show it before they are kept
