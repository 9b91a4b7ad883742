"""Checking a draft as it is typed."""

from typing_extensions import TypedDict

from krampus.core.game import Json


class CheckedDraft(TypedDict):
    warnings: list[str]


def check_draft(draft: Json) -> CheckedDraft:
    return {"warnings": []}
