"""Taking a file's names as they were meant, whatever their letter case, accents and spaces."""

import re
import unicodedata
from dataclasses import fields
from typing import Any

from krampus.core.game import Json
from krampus.mall import cards

SECTIONS: dict[str, type] = {
    "stores": cards.Shop,
    "shoppers": cards.Card,
    "lists": cards.ShoppingList,
    "monsters": cards.Monster,
    "encounters": cards.Encounter,
    "items": cards.Item,
    "krampus": cards.KrampusCard,
}
# The kind of table that a field holds, or holds a list of.
TABLES: dict[str, type] = SECTIONS | {
    "house_rules": cards.HouseRules,
    "gifts": cards.Wish,
    "spawn": cards.Spawn,
    "boost": cards.Boost,
    "copies": cards.ByDifficulty,
}
_DEEPEST = 6  # lists, a list, its gifts, a gift, its store


def fields_of(kind: type) -> list[str]:
    return [field.name for field in fields(kind)]


def card_id(text: str) -> str:
    """So that "Glühwein  Stall" is gluhwein-stall."""
    letters = [letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter)]
    return re.sub(r"[\s_]+", "-", "".join(letters).casefold().strip())


def field_name(key: str) -> str:
    return card_id(key).replace("-", "_")


def tidy_headings(text: str) -> str:
    """Before parsing, as TOML would put [[Stores]] and [[stores]] in two lists, and lose their order."""
    return re.sub(rf"(?im)^[ \t]*\[+[ \t]*({'|'.join(SECTIONS)})[ \t]*[].]", lambda found: found[0].lower(), text)


def tidied(tables: Json) -> Json:
    """The same tables in the spelling that a record has. Whatever is wrong in them stays wrong."""
    data: Json = _tidy_keys(tables, _DEEPEST)
    monsters = data.get("monsters")
    named = [card for card in monsters if isinstance(card, dict)] if isinstance(monsters, list) else []
    named = [card for card in named if isinstance(card.get("id"), str) and isinstance(card.get("name"), str)]
    ids = [card_id(card["id"]) for card in named]
    names = [card_id(card["name"]) for card in named]
    # A monster may go by its name, unless that could mean another.
    aliases = {name: id_ for name, id_ in zip(names, ids, strict=True) if names.count(name) == 1 and name not in ids}
    tidy: Json = _tidy_values(data, "", aliases, _DEEPEST)
    return tidy


def _tidy_keys(value: Any, depth: int) -> Any:
    if depth and isinstance(value, list):
        return [_tidy_keys(part, depth - 1) for part in value]
    if not (depth and isinstance(value, dict)):
        return value
    table: Json = {}
    for key, part in value.items():
        name = field_name(key)
        # A second spelling of one field is left as it is, to be reported.
        table[key if name in table or name in value else name] = _tidy_keys(part, depth - 1)
    return table


def _tidy_values(value: Any, field: str, aliases: dict[str, str], depth: int) -> Any:
    if depth and isinstance(value, list):
        return [_tidy_values(part, field, aliases, depth - 1) for part in value]
    if depth and isinstance(value, dict):
        return {key: _tidy_values(part, key, aliases, depth - 1) for key, part in value.items()}
    if not isinstance(value, str):
        return value
    if field in ("prowler", "monster", "monsters"):
        return aliases.get(card_id(value), card_id(value))
    if field in ("id", "art", "gift_art"):
        return card_id(value)
    if field in ("effect", "figure"):
        return field_name(value)
    return re.sub(r"[ \t\u00a0]+", " ", value).strip()
