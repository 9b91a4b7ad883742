"""The shipped packs and their editions. An edition's cards never change, so neither does a pack that extends it."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parents[1] / "packs"

# What `extends` means by a name with no edition, for ever.
_UNNUMBERED = {"standard": 2, "little-ones": 1, "rauhnaechte": 1}


def shipped_packs() -> dict[str, Path]:
    """The newest edition of each."""
    return {name: FOLDER / f"{name}.toml" for name in _UNNUMBERED}


@cache
def editions() -> dict[str, Path]:
    """By names such as standard-1. To make a new edition, first copy the old one into packs/editions/."""
    found = {path.stem: path for path in sorted((FOLDER / "editions").glob("*.toml"))}
    for name, path in shipped_packs().items():
        older = sum(edition.rpartition("-")[0] == name for edition in found)
        found[f"{name}-{older + 1}"] = path
    return found


def extendable() -> dict[str, Path]:
    return {name: editions()[f"{name}-{edition}"] for name, edition in _UNNUMBERED.items()} | editions()


def edition_named(extends: str) -> str:
    """Such as standard-2, for standard."""
    return next(edition for edition, path in editions().items() if path == extendable()[extends])
