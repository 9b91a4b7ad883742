"""Packs as the page meets them: checked for the set-up screen, written to files, and named in the list of games."""

import base64
import json
from functools import cache, lru_cache

from krampus.catalog import GAMES, make_game, presenter_of, registration
from krampus.core.errors import KrampusError, OptionError, PackError, no_such
from krampus.core.files import decode
from krampus.core.game import Json
from krampus.core.pictures import Cleaner, Pictures, clean_picture
from krampus.core.registration import PackFormat
from krampus.tables.messages import CheckedPack, PackArchive, PackLabel, PackText


def _format_of(game: str) -> PackFormat:
    if not (packs := registration(game).packs):
        raise OptionError(f"{game} takes no pack")
    return packs


def _game_with_packs() -> str:
    """A pack file does not name its game, as only one has packs."""
    return next(name for name, entry in GAMES.items() if entry.packs)


def pack_of_text(game: str, text: str) -> Json:
    return _format_of(game).parse(text)


def is_zipped(file: bytes) -> bool:
    """As a workbook is too."""
    return file.startswith(b"PK")


def check_pack(file: bytes, clean: Cleaner) -> tuple[CheckedPack, Pictures]:
    """Check a pack's file. The answer has its text, for a new table or a printout, so the page decodes nothing."""
    packs = _format_of(name := _game_with_packs())
    data, pictures, warnings = packs.open(file, clean)
    game = make_game(name, {"pack": data})
    text = packs.text(data) if is_zipped(file) else decode(file, PackError)
    components = presenter_of(game).components()
    return {"data": data, "text": text, "warnings": warnings + packs.warnings(game), "components": components}, pictures


@cache
def shipped_pack(name: str) -> CheckedPack:
    if name not in (files := _format_of(_game_with_packs()).shipped()):
        raise OptionError(no_such("pack", name, files))
    return check_pack(files[name].read_bytes(), clean_picture)[0]


def _format_for(draft: Json) -> PackFormat:
    make_game(name := _game_with_packs(), {"pack": draft})  # which names any fault
    return _format_of(name)


def write_pack(draft: Json) -> PackText:
    return {"text": _format_for(draft).text(draft)}


def archive_pack(draft: Json, pictures: Pictures) -> PackArchive:
    return {"zip": base64.b64encode(_format_for(draft).archive(draft, pictures)).decode()}


@lru_cache(64)
def pack_label(game: str, stored: str) -> PackLabel | None:
    """Describe a stored pack for the list of games. None for the standard pack, or a damaged one."""
    try:
        parts = presenter_of(make_game(game, {"pack": json.loads(stored)})).components()
    except (ValueError, KrampusError):
        return None
    if not (name := parts.get("pack")):
        return None
    pieces = parts["pieces"].items()
    return PackLabel(pack=name, house_rules=parts["house_rules"], pieces={id: {"art": it["art"]} for id, it in pieces})
