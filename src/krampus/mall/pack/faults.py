"""Validating a pack's data. All its faults are found in one go, each with its card, field and line."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from difflib import get_close_matches
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json

from krampus.core.errors import PackError, no_such, quoted
from krampus.core.game import Json
from krampus.mall.cards import PACK_FORMAT, HouseRules, Pack, Scene, Tale
from krampus.mall.pack.consistency import inconsistencies
from krampus.mall.pack.extending import extended
from krampus.mall.pack.places import Place, Places, Where, in_brackets, nearest
from krampus.mall.pack.spelling import SECTIONS, TABLES, field_name, normalise, respelt
from krampus.mall.pack.syntax import line_numbers

MOST_FAULTS = 100

_COPIES = "must be a number from 0 to 99, five of them (for 2 to 6 players), or a table with easy, normal and hard"
_CONTROLS = r"[\x00-\x08\x0b-\x1f\x7f-\x9f]"  # packs travel inside records, and are printed in terminals
_STORES = 'must be a list of 1 to 6 stores from 1 to 6, such as [1, 4], or "die"'
_NO_FORMAT = f"a pack must say `format = {PACK_FORMAT}`"


class Fault(NamedTuple):
    where: Where
    message: str
    key: str = ""  # of a field that does not exist
    readable: bool = False  # the value has the right type, so other checks can still use it


class FaultyPackError(PackError):
    """It also has the faults by their places, for an editor to show each at its field."""

    faults: Sequence[Fault] = ()


@cache
def schema() -> TypeAdapter[Pack]:
    return TypeAdapter(Pack)


def plain_copy(data: Json) -> Json:
    """A copy that holds only JSON's types, nested no deeper than the checks can follow."""
    try:
        copy: Json = from_json(json.dumps(data, default=str))
    except (ValueError, RecursionError):
        raise PackError("a number is far too long, text is broken, or tables are nested far too deep") from None
    return copy


def validate(data: Json, text: str | None = None, cells: Places | None = None) -> Pack:
    """Raises one `PackError` with a line for each fault. With a file's `text` or `cells`, spelling may be loose."""
    data, loose = plain_copy(data), bool(text or cells)
    data = respelt(data) if loose else data
    version = data.get("format")
    if type(version) is int and version > PACK_FORMAT:
        raise PackError(f"the pack has format {version}, and this Krampusnacht reads up to {PACK_FORMAT}; upgrade it")
    if version is None and not data.keys() & {*SECTIONS, "extends"}:
        raise PackError(f"this is not a pack: it has no cards, and {_NO_FORMAT}")
    lines = cells
    earlier: list[str] = []
    gone: list[tuple[str, str]] = []
    if loose and "extends" in data:
        data, lines, earlier, gone = extended(data, cells or line_numbers(text or ""))
    data = normalise(data) if loose else data
    faults = list(islice(_unknown_fields(data, Pack, ()), MOST_FAULTS + 1))
    if astray := [fault for fault in faults if _meant(fault.key) == "extends"]:  # all that it brings would seem missing
        raise PackError("\n".join(_describe(data, astray, lines or line_numbers(text or ""))))
    if type(data.get("format")) is not int or data["format"] < 1:
        faults.append(Fault(("format",), _NO_FORMAT + ", with no quotes" * isinstance(version, str)))
        data["format"] = PACK_FORMAT
    try:
        # Through JSON, where strict mode takes a table for a card but not "3" for 3.
        pack = schema().validate_json(json.dumps(data))
    except ValidationError as invalid:
        faults += _schema_faults(invalid)
    faults += _control_characters(data, ())
    unreadable = {fault.where for fault in faults if not fault.readable} - {("format",)}
    clashes = dict(islice(inconsistencies(data, unreadable, loose, gone), MOST_FAULTS + 1))
    # What a card's other fields allow is narrower than the field's own range, so only that is told.
    faults = [fault for fault in faults if not (fault.where in clashes and fault.readable and not fault.key)]
    faults += [Fault(*clash) for clash in clashes.items()]
    if faults or earlier:
        lines = line_numbers(text or "") if lines is None else lines
        problem = FaultyPackError("\n".join([*earlier[:MOST_FAULTS], *_describe(data, faults, lines)]))
        problem.faults = faults
        raise problem
    return pack


def _describe(data: Json, faults: list[Fault], lines: Places) -> list[str]:
    """Each as "card: field: what (line)", in the order of the file. Cards that share an id share a message."""
    told: dict[str, set[Place]] = {}
    for where, message, key, _ in faults:
        steps = (*where, field_name(key)) if key else where
        parts = [".".join(step for step in where if isinstance(step, str)), message]
        if len(where) > 1 and where[0] in SECTIONS:
            card = data[where[0]][where[1]]
            title = card.get("id") or card.get("name") if isinstance(card, dict) else None
            title = quoted(title) if title else f"number {int(where[1]) + 1}"
            parts[:1] = [f"{where[0]} {title}", parts[0].partition(".")[2]]
        told.setdefault(": ".join(filter(None, parts)), set()).update(nearest(lines, steps))
    words = [text + in_brackets(told[text]) for text in sorted(told, key=lambda text: min(told[text], default=Place()))]
    return words if len(words) <= MOST_FAULTS else [*words[:MOST_FAULTS], "and more; mend these first"]


def _unknown_fields(table: Json, kind: type, where: Where) -> Iterator[Fault]:
    """Report and remove each unknown field. A misspelt one gets its right name, or that would seem to be missing."""
    known = [field.name for field in fields(kind)]
    for key in [key for key in table if key not in known]:
        value = table.pop(key)
        advice = f"choose from {', '.join(known)}"
        for name in get_close_matches(key.lower()[:60], known, n=1, cutoff=0.65):  # at 0.6, "damage" is like "name"
            advice, others = f"did you mean {name!r}?", table.setdefault(name, value)
            if others is not value and isinstance(others, list) and isinstance(value, list):
                others += value  # one heading among many was misspelt
        message = _misplaced(key, kind, table) or f"there is no field {quoted(key)}; {advice}"
        yield Fault(where, message, key, readable=True)
    for key, value in table.items():
        if kind is Tale and isinstance(value, dict):
            yield from _unknown_fields(value, Scene, (*where, key))
        elif key in TABLES and (key not in SECTIONS or kind is Pack):
            if isinstance(value, dict) and key not in SECTIONS:
                yield from _unknown_fields(value, TABLES[key], (*where, key))
            for at, part in enumerate(value if isinstance(value, list) else ()):
                if isinstance(part, dict):
                    yield from _unknown_fields(part, TABLES[key], (*where, key, at))


def _meant(key: str) -> str | None:
    """The word of `extending` that an unknown field is, or is a slip for."""
    return next(iter(get_close_matches(key[:60], ["extends", "remove"], n=1, cutoff=0.8)), None)


def _misplaced(key: str, kind: type, table: Json) -> str | None:
    if kind is Pack and (word := _meant(key)) and word != key:
        return f"there is no field {quoted(key)}; did you mean {word!r}?"
    if key == "remove":
        return "cards are removed under the heading [remove], in a pack with `extends`"
    if field_name(key) in table:
        return f"{quoted(key)} and {field_name(key)!r} are the same; spell it one way"
    if kind is Pack and key in HouseRules.__slots__:
        return f"{key!r} belongs under the heading [house_rules]"
    if key in ("format", "extends", "entry_dice", "prowler"):
        return f"{key!r} belongs at the top of the file, above the first heading"
    return None


def _schema_faults(invalid: ValidationError) -> Iterator[Fault]:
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
        elif where[2:3] == ("effects",) and where[4:5] == ("stores",):
            yield Fault(where[:5], _STORES)
        else:
            yield Fault(where, _reworded(error), readable=fault.endswith("_than_equal"))


def _reworded(error: Mapping[str, Any]) -> str:
    where, fault, given = error["loc"], error["type"], error["input"]
    if fault == "missing":
        return "is missing"
    if "effects" in where[2:3] and len(where) < 5 and fault.endswith("_type"):
        return 'write them as [{ effect = "…" }, { effect = "…", amount = 2 }]'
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


def _control_characters(value: object, where: Where) -> Iterator[Fault]:
    if isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _control_characters(part, (*where, key))
    elif isinstance(value, str) and re.search(_CONTROLS, value):
        yield Fault(where, "text cannot hold control characters")
