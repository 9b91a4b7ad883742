"""All that is wrong with a pack's data, found in one go, with no fault that only follows from another."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from difflib import get_close_matches
from functools import cache, reduce
from itertools import islice
from operator import getitem
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json

from krampus.core.errors import PackError, no_such, quoted
from krampus.core.game import Json
from krampus.mall.cards import PACK_FORMAT, HouseRules, Pack
from krampus.mall.pack.sense import nonsense
from krampus.mall.pack.spelling import SECTIONS, TABLES, field_name, fields_of
from krampus.mall.pack.syntax import UNREADABLE, Where

MOST_FAULTS = 100

_MOST_LINES = 5
_COPIES = "must be a number from 0 to 99, five of them (for 2 to 6 players), or a table with easy, normal and hard"
_CONTROLS = r"[\x00-\x08\x0b-\x1f\x7f-\x9f]"  # packs travel inside records, and are printed in terminals
_NO_FORMAT = f"a pack must say `format = {PACK_FORMAT}`"


class Fault(NamedTuple):
    where: Where
    message: str
    key: str = ""  # as the file has it, of a field that does not exist


@cache
def schema() -> TypeAdapter[Pack]:
    return TypeAdapter(Pack)


def examine(data: Json, lines: Callable[[], dict[Where, int]] | None = None, patched: bool = False) -> Pack | list[str]:
    """The pack, or its faults in words. A file gives its `lines`, and says if bad syntax in it was `patched` over."""
    data = json.loads(_as_json(data))  # a copy, to mend
    version = data.get("format")
    if type(version) is int and version > PACK_FORMAT:
        raise PackError(f"the pack has format {version}, and this Krampusnacht reads up to {PACK_FORMAT}; upgrade it")
    if version is None and not data.keys() & SECTIONS:
        raise PackError(f"this is not a pack: it has no cards, and {_NO_FORMAT}")
    faults = list(islice(_mend_fields(data, Pack, ()), MOST_FAULTS + 1))
    if data.get("format") != PACK_FORMAT:
        faults.append(Fault(("format",), _NO_FORMAT + ", with no quotes" * isinstance(version, str)))
        data["format"] = PACK_FORMAT
    pack = None
    try:
        # Through JSON, where strict mode takes a table for a card but not "3" for 3.
        pack = schema().validate_json(json.dumps(data))
    except ValidationError as invalid:
        faults += _misfits(invalid)
    faults += [Fault(where, "text cannot hold control characters") for where in _where_text(data, _CONTROLS)]
    spoilt = {fault.where for fault in faults if not fault.key}
    faults += [Fault(*found) for found in islice(nonsense(data, spoilt, bool(lines)), MOST_FAULTS + 1)]
    if patched:
        faults = [fault for fault in faults if fault.key or _value_at(data, fault.where) != UNREADABLE]
    return pack if pack and not faults else _in_words(data, faults, lines() if lines else {})


def _in_words(data: Json, faults: list[Fault], lines: dict[Where, int]) -> list[str]:
    """Each as "card: field: what (line)", in the order of the file."""
    told: dict[str, set[int]] = {}
    for where, message, key in faults:
        steps = (*where, field_name(key)) if key else where
        places = [steps[:depth] for depth in range(len(steps), 0, -1)]
        line = next((lines[place] for place in [(*steps, 0)] * bool(key) + places if place in lines), 0)
        parts = [".".join(step for step in where if isinstance(step, str)), message]
        if len(where) > 1 and where[0] in SECTIONS:
            card = data[where[0]][where[1]]
            title = card.get("id") or card.get("name") if isinstance(card, dict) else None
            title = quoted(title) if title and title != UNREADABLE else f"number {int(where[1]) + 1}"
            parts[:1] = [f"{where[0]} {title}", parts[0].partition(".")[2]]
        told.setdefault(": ".join(filter(None, parts)), set()).add(line)
    words = [text + _on_lines(sorted(told[text] - {0})) for text in sorted(told, key=lambda text: min(told[text]))]
    return words if len(words) <= MOST_FAULTS else [*words[:MOST_FAULTS], "and more; mend these first"]


def _on_lines(lines: list[int]) -> str:
    """There are several when cards share an id, and the new card is the one to mend."""
    numbers = ", ".join(map(str, lines[:_MOST_LINES])) + " and more" * (len(lines) > _MOST_LINES)
    return f" (line{'s' * (len(lines) > 1)} {numbers})" if lines else ""


def _value_at(data: Any, where: Where) -> Any:
    try:
        return reduce(getitem, where, data)
    except (LookupError, TypeError):
        return None


def _as_json(data: Json) -> str:
    try:
        text = json.dumps(data, default=str)
        from_json(text)  # which allows less nesting than Python does
    except (ValueError, RecursionError):
        raise PackError("a number is far too long, text is broken, or tables are nested far too deep") from None
    return text


def _mend_fields(table: Json, kind: type, where: Where) -> Iterator[Fault]:
    """Report each unknown field, and rename it to the one that was meant, so that its value is checked too."""
    known = fields_of(kind)
    for key in [key for key in table if key not in known]:
        value = table.pop(key)
        yield Fault(where, _unknown_field(key, kind, table), key)
        if close := get_close_matches(key.lower()[:60], known, n=1):
            if isinstance(table.get(close[0]), list) and isinstance(value, list) and kind is Pack:
                value = table.pop(close[0]) + value  # one heading among many was misspelt
            table.setdefault(close[0], value)
    for key, value in table.items():
        if key in TABLES and (key not in SECTIONS or kind is Pack):
            if isinstance(value, dict) and key not in SECTIONS:
                yield from _mend_fields(value, TABLES[key], (*where, key))
            for at, part in enumerate(value if isinstance(value, list) else ()):
                if isinstance(part, dict):
                    yield from _mend_fields(part, TABLES[key], (*where, key, at))


def _unknown_field(key: str, kind: type, table: Json) -> str:
    if field_name(key) in table:
        return f"{quoted(key)} and {field_name(key)!r} are the same; spell it one way"
    if key in fields_of(HouseRules) and kind is Pack:
        return f"{key!r} belongs under the heading [house_rules]"
    if key in ("format", "entry_dice", "prowler"):
        return f"{key!r} belongs at the top of the file, above the first heading"
    return no_such("field", key, fields_of(kind))


def _misfits(invalid: ValidationError) -> Iterator[Fault]:
    """What pydantic found, in a designer's words."""
    errors = invalid.errors(include_url=False)
    # It counts only the good entries, so one bad card would also make its section "too short".
    holders = {error["loc"][:depth] for error in errors for depth in range(len(error["loc"]))}
    quoting = {error["loc"][:3] for error in errors if isinstance(error["input"], str)}
    for error in errors:
        where, fault = error["loc"], error["type"]
        if fault == "unexpected_keyword_argument" or (fault == "too_short" and where in holders):
            continue
        if where[2:3] == ("copies",):
            yield Fault(where[:3], _COPIES + "; numbers take no quotes" * (where[:3] in quoting))
        else:
            yield Fault(where, _reworded(error))


def _reworded(error: Mapping[str, Any]) -> str:
    where, fault, given = error["loc"], error["type"], error["input"]
    if fault == "missing":
        return "is missing"
    if len(where) == 1 and where[0] in SECTIONS and isinstance(given, dict):
        return f"each card's heading needs double brackets: [[{where[0]}]]"
    message: str = error["msg"].replace("Tuple", "List").replace(" after validation", "")
    message = message[0].lower() + message[1:].replace("a valid array", "a [list]").replace("an object", "a {table}")
    if fault == "literal_error" and isinstance(given, str):
        close = get_close_matches(given[:60], re.findall(r"'(\w+)'", message), n=1)
        return no_such(where[-1], given, close) if close else message
    if fault.endswith("_type") and isinstance(given, str):
        return f"{message}, not the text {quoted(given)}"
    return message


def _where_text(value: object, pattern: str, where: Where = ()) -> Iterator[Where]:
    if isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _where_text(part, pattern, (*where, key))
    elif isinstance(value, str) and re.search(pattern, value):
        yield where
