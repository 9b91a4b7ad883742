"""Normalising a file's field names and ids, so that letter case, accents and spaces do not matter."""

import re
import unicodedata
from typing import Any

from krampus.core.game import Json
from krampus.mall import cards

SECTIONS: dict[str, type] = {
    "stores": cards.Shop,
    "shoppers": cards.ShopperCard,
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
    "effects": cards.Part,
    "story": cards.Tale,
}
ART_FIELDS = ("art", "gift_art")
_PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".heic", ".avif")
_GAPS = re.compile(r"[\s_]+")
_OF_IDS = ("shoppers", "lists", "encounters", "items", "krampus")  # as text, in `remove` or on a shopper


def card_id(text: str) -> str:
    """Text as an id: "Glühwein  Stall" gives gluhwein-stall."""
    if not text.isascii():
        text = "".join(letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
    return "-".join(_GAPS.split(text.casefold().strip()))


def field_name(key: str) -> str:
    return card_id(key).replace("-", "_")


def is_picture_file(art: str) -> bool:
    return art.lower().endswith(_PICTURE_SUFFIXES)


def lower_headings(text: str) -> str:
    """Put headings in small letters. TOML would make two lists of [[Stores]] and [[stores]], and lose their order."""
    return re.sub(rf"(?im)^[ \t]*\[+[ \t]*({'|'.join(SECTIONS)})[ \t]*[].]", lambda found: found[0].lower(), text)


def respelt(tables: Json) -> Json:
    """As much of `normalise` as needs no knowledge of the pack's monsters."""
    data: Json = _normalise(tables, "", {})
    return data


def normalise(tables: Json) -> Json:
    """The same tables in the spelling that a record has. Whatever is wrong in them stays wrong."""
    data = respelt(tables)
    monsters = data["monsters"] if isinstance(data.get("monsters"), list) else []
    named = [card for card in monsters if isinstance(card, dict) and isinstance(card.get("name"), str)]
    names, ids = [card_id(card["name"]) for card in named], [card.get("id") for card in named]
    # A monster may go by its name, unless that could mean another.
    aliases = {name: id_ for name, id_ in zip(names, ids, strict=True) if names.count(name) == 1 and name not in ids}
    data = dict(_normalise(data, "", {name: id_ for name, id_ in aliases.items() if isinstance(id_, str)}))
    _spell_kinds(data, named)
    return data


def _spell_kinds(data: Json, monsters: list[Json]) -> None:
    """An effect's `kind` may be a monster's kind, name or id, in any spelling. It becomes that kind or name."""
    spelt = {str(card.get("id")): card["name"] for card in monsters}
    for field in ("name", "kind"):
        spelt |= {card_id(card[field]): card[field] for card in monsters if isinstance(card.get(field), str)}
    exact = [card.get(field) for card in monsters for field in ("name", "kind")]
    for section in ("items", "shoppers", "krampus"):
        for card in tables_in(data.get(section)):
            for part in (card, *tables_in(card.get("effects"))):
                if isinstance(kind := part.get("kind"), str) and kind not in exact:
                    part["kind"] = spelt.get(card_id(kind), kind)


def tables_in(value: Any) -> list[Json]:
    return [part for part in value if isinstance(part, dict)] if isinstance(value, list) else []


def _normalise(value: Any, field: str, aliases: dict[str, str]) -> Any:
    if isinstance(value, list):
        return [_normalise(part, field, aliases) for part in value]
    if isinstance(value, dict):
        table: Json = {}
        for key, part in value.items():
            name = field_name(key)
            # A second spelling of one field is left as it is, to be reported.
            table[key if name in table or name in value else name] = _normalise(part, name, aliases)
        return table
    if not isinstance(value, str):
        return value
    if field in ("prowler", "monster", "monsters"):
        return aliases.get(card_id(value), card_id(value))
    if field in ART_FIELDS and is_picture_file(value.strip()):
        return value.strip()
    if field in ("id", *ART_FIELDS, "extends", "stores", *_OF_IDS):
        return card_id(value)
    if field in ("effect", "figure", "roll"):
        return field_name(value)
    return re.sub(r"[ \t\u00a0]+", " ", value).strip()
