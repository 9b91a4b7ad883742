"""Writing a pack as TOML, laid out as the shipped ones are."""

import re
from typing import Any

import tomlkit

from krampus.core.game import Json
from krampus.core.pictures import picture_name
from krampus.mall.pack.spelling import SECTIONS
from krampus.mall.pack.written import WrittenPack

_LONG_LINE = 110
_TEXT = re.compile(r'"""(?:\\.|[^\\])*?"{3,5}|' r"'''.*?'{3,5}|" r'"(?:\\.|[^"\\])*"|' r"'[^']*'|#", re.DOTALL)


def text_of(tables: Json) -> str:
    """tomlkit spells each value. Left to lay out the whole, it would give every effect a heading."""
    decks = {key: cards for key, cards in tables.items() if key in SECTIONS and cards}
    text = _table("", {key: value for key, value in tables.items() if key not in decks})
    return text + "".join(f"\n[[{key}]]\n{_fields(card)}" for key, cards in decks.items() for card in cards)


def with_picture_names(written: WrittenPack) -> bytes:
    """The designer's own TOML, in which each picture that was found has the name that it is saved under."""

    def renamed(field: re.Match[str]) -> str:
        picture = written.found.get(field[3].strip())
        return f'{field[1]}"{picture_name(picture)}"' if picture else field[0]

    if not written.found:
        return written.source
    return re.sub(r"""(?i)(art["']?[ \t]*=[ \t]*)(["'])(.*?)\2""", renamed, written.text).encode()


def has_comments(text: str) -> bool:
    return any(found[0] == "#" for found in _TEXT.finditer(text))


def _table(name: str, table: Json) -> str:
    inner = {key: value for key, value in table.items() if isinstance(value, dict)}
    fields = _fields({key: value for key, value in table.items() if key not in inner})
    heading = f"\n[{name}]\n" if name and fields else ""
    return heading + fields + "".join(_table(f"{name}.{key}".lstrip("."), value) for key, value in inner.items())


def _fields(table: Json) -> str:
    lines = []
    for key, value in table.items():
        if value is not None:
            line = f"{tomlkit.key(key).as_string()} = {_value(value)}\n"
            if isinstance(value, list) and len(line) > _LONG_LINE:
                line = line.partition("[")[0] + "[\n" + "".join(f"    {_value(part)},\n" for part in value) + "]\n"
            lines.append(line)
    return "".join(lines)


def _value(value: Any) -> str:
    if isinstance(value, dict):
        pairs = [f"{tomlkit.key(key).as_string()} = {_value(part)}" for key, part in value.items() if part is not None]
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    return str(tomlkit.item(value).as_string())
