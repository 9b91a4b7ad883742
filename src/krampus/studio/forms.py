"""The studio's forms, made from the cards' and the effects' own definitions."""

from typing_extensions import TypedDict


class Forms(TypedDict):
    sections: list[str]


def forms() -> Forms:
    return {"sections": []}
