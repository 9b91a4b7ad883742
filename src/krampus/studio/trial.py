"""Bots play a draft beside the pack that it started from."""

from typing_extensions import TypedDict

from krampus.core.game import Json


class Trial(TypedDict):
    games: int


def try_draft(draft: Json, original: Json, players: int, difficulty: str, earlier: list[int]) -> Trial:
    return {"games": 0}
