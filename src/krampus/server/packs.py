"""Packs as the page meets them: checked for the set-up screen, and named in the list of saved games."""

import asyncio
import json
from functools import cache
from typing import Final

from krampus.catalog import presenter_of
from krampus.core.errors import OptionError, PackError, no_such
from krampus.core.files import decode
from krampus.core.game import Json
from krampus.mall.cards import Pack
from krampus.mall.game import Mall
from krampus.mall.pack import pack_from_data, parse_pack, shipped_packs, warnings_of
from krampus.server.disk import Disk

_MOST_LABELS: Final = 2000


def pack_of_text(text: str) -> Pack:
    return parse_pack(text.encode(errors="replace"))


def examine(file: bytes) -> Json:
    """Its text is what a new table or a printout then takes, so the page never has to decode a file."""
    pack = parse_pack(file)
    components = presenter_of(Mall(pack=pack)).components()
    return {"text": decode(file, PackError), "warnings": warnings_of(pack), "components": components}


@cache
def examine_shipped(name: str) -> Json:
    if name not in (packs := shipped_packs()):
        raise OptionError(no_such("pack", name, packs))
    return examine(packs[name].read_bytes())


def _label(stored: str | None) -> Json | None:
    """None for the standard pack, and for one too damaged to name."""
    try:
        data = json.loads(stored or "")
        parts = presenter_of(Mall(pack=pack_from_data(data))).components() if isinstance(data, dict) else None
    except (ValueError, PackError):
        return None
    if not (parts and parts["pack"]):
        return None
    pieces = {piece: {"art": face["art"]} for piece, face in parts["pieces"].items()}
    return {"pack": parts["pack"], "house_rules": parts["house_rules"], "pieces": pieces}


class Labels:
    """Each stored pack is read once, and not on the database's thread, which every move waits for."""

    def __init__(self, disk: Disk) -> None:
        self._disk = disk
        self._known: dict[str, Json | None] = {}

    async def of(self, digest: str | None) -> Json | None:
        if digest is None:
            return None
        if digest not in self._known:
            label = await asyncio.to_thread(_label, await self._disk.run(self._disk.storage.pack, digest))
            if len(self._known) >= _MOST_LABELS:
                self._known.clear()
            self._known[digest] = label
        return self._known[digest]
