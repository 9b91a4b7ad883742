"""Reading a pack from TOML or from a record, and saying exactly what is wrong with a bad one."""

import json
import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import fields
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from krampus.art import drawings
from krampus.core.errors import PackError, no_such, quoted
from krampus.core.files import decode, read_at_most
from krampus.core.game import Json
from krampus.mall import cards
from krampus.mall.cards import PACK_FORMAT, Item, KrampusCard, Pack

STANDARD_PACK = Path(__file__).parent / "packs" / "standard.toml"
MAX_PACK_BYTES = 200_000

_SECTIONS: dict[str, type] = {
    "stores": cards.Shop,
    "shoppers": cards.Card,
    "lists": cards.ShoppingList,
    "monsters": cards.Monster,
    "encounters": cards.Encounter,
    "items": Item,
    "krampus": KrampusCard,
}
_PARTS: dict[str, type] = {
    "gifts": cards.Wish,
    "spawn": cards.Spawn,
    "boost": cards.Boost,
    "house_rules": cards.HouseRules,
}
_NEEDS_AMOUNT = ("attack", "defense", "heal", "stealth", "weaken")
_COPIES = "must be a number from 0 to 99, five of them (for 2 to 6 players), or a table with easy, normal and hard"

_CONTROLS = "text cannot hold control characters"


@cache
def _schema() -> TypeAdapter[Pack]:
    return TypeAdapter(Pack)


@cache
def standard_pack() -> Pack:
    return load_pack(STANDARD_PACK)


def load_pack(path: Path) -> Pack:
    try:
        return parse_pack(read_at_most(path, MAX_PACK_BYTES, PackError))
    except PackError as problem:
        raise PackError("\n".join(f"{path}: {line}" for line in str(problem).splitlines())) from None


def parse_pack(data: bytes) -> Pack:
    if len(data) > MAX_PACK_BYTES:
        raise PackError(f"a pack may be at most {MAX_PACK_BYTES // 1000} KB")
    text = unicodedata.normalize("NFC", decode(data, PackError))
    try:
        tables = tomllib.loads(text)
    except (ValueError, RecursionError) as problem:
        raise PackError(f"this is not valid TOML: {problem}{_culprit(text, str(problem))}") from None
    pack = pack_from_data(tables)
    # Only in a file. The pack in a record must open even if a drawing has since been renamed.
    if problems := list(_unknown_drawings(tables, pack)):
        raise PackError("\n".join(problems))
    return pack


def _culprit(text: str, complaint: str) -> str:
    """Name a curly quote or a no-break space, which come with pasted text and look like the real thing."""
    place = re.search(r"line (\d+), column (\d+)", complaint)
    letter = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1] if place else ""
    return "" if letter.isascii() else f"; there is a {unicodedata.name(letter, 'strange character').lower()} there"


def pack_to_data(pack: Pack) -> Json:
    data: Json = _schema().dump_python(pack, mode="json", exclude_defaults=True)
    return data


def pack_from_data(data: Json) -> Pack:
    """Raises one `PackError` with a line for each fault."""
    try:
        # Through JSON, where strict mode takes a table for a card but not "3" for 3.
        text = json.dumps(data, default=str)
    except (ValueError, RecursionError):
        raise PackError("a number is far too long, or tables are nested far too deep") from None
    version = data.get("format")
    if type(version) is int and version > PACK_FORMAT:
        raise PackError(f"the pack has format {version}, and this Krampusnacht reads up to {PACK_FORMAT}; upgrade it")
    if version != PACK_FORMAT:
        raise PackError(f"format: a pack must say `format = {PACK_FORMAT}`")
    try:
        pack = _schema().validate_json(text)
        problems = [*_contradictions(pack), *(_explain(data, at, "", _CONTROLS) for at in _control_characters(data))]
    except ValidationError as invalid:
        errors = invalid.errors()
        # pydantic counts only the good entries, so one bad card would also make its section "too short".
        spoilt = {error["loc"][:depth] for error in errors for depth in range(len(error["loc"]))}
        errors = [error for error in errors if error["type"] != "too_short" or error["loc"] not in spoilt]
        problems = [_explain(data, error["loc"], error["type"], error["msg"]) for error in errors]
    if problems:
        raise PackError("\n".join(dict.fromkeys(problems)))
    return pack


def _explain(data: Json, where: Sequence[Any], fault: str, message: str) -> str:
    owner: type = Pack
    card = ""
    if len(where) > 1 and where[0] in _SECTIONS:
        section, index, *where = where
        entry = data[section][index]
        title = entry.get("id") or entry.get("name") if isinstance(entry, dict) else None
        owner, card = _SECTIONS[section], f"{section} {quoted(title) if title else f'number {index + 1}'}: "
    names = [part for part in where if isinstance(part, str)]
    if names[:1] == ["copies"] and issubclass(owner, cards.DeckCard):
        return f"{card}copies: {_COPIES}"
    if fault == "unexpected_keyword_argument":
        owner = _PARTS.get(names[0], owner) if len(names) > 1 else owner
        return card + no_such("field", names[-1], (field.name for field in fields(owner)))
    message = "is missing" if fault == "missing" else message.replace("Tuple", "List").replace(" after validation", "")
    return f"{card}{'.'.join(names)}{': ' if names else ''}{message[0].lower()}{message[1:]}"


def _control_characters(value: object, where: tuple[Any, ...] = ()) -> Iterator[tuple[Any, ...]]:
    """Where text holds one. Packs travel inside records, and their text is printed in terminals."""
    if isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _control_characters(part, (*where, key))
    elif isinstance(value, str) and re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", value):
        yield where


def _contradictions(pack: Pack) -> Iterator[str]:
    """Faults that no single field shows."""
    for section in [name for name in _SECTIONS if name != "stores"]:
        for card_id, count in Counter(card.id for card in getattr(pack, section)).items():
            if count > 1:
                yield f"{section} {card_id!r}: id: {count} cards share it"
            if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", card_id):
                yield f"{section} {card_id!r}: id: use only a to z, digits and hyphens"

    monsters = [monster.id for monster in pack.monsters]
    named = [("prowler", pack.prowler)]
    named += [(f"encounters {card.id!r}: monsters", name) for card in pack.encounters for name in card.monsters]
    named += [(f"krampus {card.id!r}: spawn.monster", card.spawn.monster) for card in pack.krampus if card.spawn]
    yield from (f"{where}: {no_such('monster', name, monsters)}" for where, name in named if name not in monsters)

    for shopping in pack.lists:
        if len({wish.store for wish in shopping.gifts}) < len(shopping.gifts):
            yield f"lists {shopping.id!r}: gifts: a store's gift can be listed only once"
    for item in pack.items:
        yield from (f"items {item.id!r}: {fault}" for fault in _item_faults(item))
    for card in pack.krampus:
        yield from (f"krampus {card.id!r}: {fault}" for fault in _krampus_faults(card))


def _unknown_drawings(data: Json, pack: Pack) -> Iterator[str]:
    known = sorted(drawings())
    for section, field in product(_SECTIONS, ("art", "gift_art")):
        for index, card in enumerate(getattr(pack, section)):
            if (name := getattr(card, field, "")) and name not in known:
                yield _explain(data, (section, index, field), "", no_such("drawing", name, known))


def _item_faults(item: Item) -> Iterator[str]:
    effect = item.effect
    if (effect in _NEEDS_AMOUNT) != bool(item.amount):
        yield f"amount: the effect {effect!r} {'takes none' if item.amount else 'needs one of 1 or more'}"
    if effect == "reach" and not item.reach:
        yield "reach: the effect 'reach' needs one of 1 or more"
    if item.reach and effect not in ("reach", "second_attack"):
        yield f"reach: the effect {effect!r} takes none"
    if effect in ("defense", "stealth") and not item.lasting:
        yield f"lasting: the effect {effect!r} must be lasting"
    if effect == "ward" and item.lasting:
        yield "lasting: a ward leaves the game when it is used, so it cannot last"


def _krampus_faults(card: KrampusCard) -> Iterator[str]:
    if not (card.hours or card.spawn or card.boost):
        yield "it does nothing; give it hours, a spawn or a boost"
    if card.hours and (card.spawn or card.boost):
        yield "hours: a card that moves the clock does nothing else"
    if card.boost and len(set(card.boost.stores)) < len(card.boost.stores):
        yield "boost.stores: a store is named twice; raise the amount instead"
