"""Writing a pack as TOML or as a zip, and reading the zip."""

from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from krampus.core.game import Json
from krampus.core.pictures import Pictures, picture_suffix
from krampus.mall.pack.spelling import SECTIONS


def pack_text(data: Json) -> str:
    """A pack's data as TOML."""
    top = {key: value for key, value in data.items() if key not in SECTIONS or not value}
    cards = [f"\n[[{section}]]\n{_lines(card)}" for section in SECTIONS for card in data.get(section, ())]
    return _lines(top) + "".join(cards)


def _lines(table: Json) -> str:
    return "".join(f"{key} = {_value(value)}\n" for key, value in table.items() if value is not None)


def _value(value: Any) -> str:
    import tomlkit

    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_value(part)}" for key, part in value.items() if part is not None) + " }"
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    return str(tomlkit.item(value).as_string())


def pack_archive(data: Json, pictures: Pictures) -> bytes:
    """A zip of the pack and its pictures."""
    with ZipFile(out := BytesIO(), "w") as archive:
        archive.writestr(ZipInfo("pack.toml"), pack_text(data), ZIP_DEFLATED)
        for name, picture in pictures.items():
            archive.writestr(ZipInfo(f"pictures/{name}{picture_suffix(picture)}"), picture)
    return out.getvalue()
