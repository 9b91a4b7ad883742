"""Checks across fields and cards. Each skips the values that are unreadable, so that one fault hides no other."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from krampus.art import drawings, is_picture
from krampus.core.errors import no_such
from krampus.core.game import Json
from krampus.mall.pack.parts import NEEDS_FORMAT_2, UNREADABLE, Found, card_faults, effects_of, entries, has_repeats
from krampus.mall.pack.places import Where
from krampus.mall.pack.spelling import ART_FIELDS, SECTIONS


def inconsistencies(data: Json, unreadable: set[Where], check_art: bool, gone: list[tuple[str, str]]) -> Found:
    """Each fault's place and message. A record's pack skips `check_art`: it must open if a drawing is renamed.

    `gone` has the section and id of each card under [remove].
    """
    data = _masked(data, unreadable, ())
    sections = {
        name: {at: card for at, card in enumerate(entries(data.get(name))) if isinstance(card, dict)}
        for name in SECTIONS
    }
    for name, cards in sections.items():
        shared = Counter(card.get("id") for card in cards.values())
        for at, card in cards.items():
            faults = [*_id_faults(card, shared), *_list_faults(card), *card_faults(name, card, data["format"])]
            faults += _unknown_drawings(card) if check_art else ()
            yield from (((name, at, *where), message) for where, message in faults)
    for name, scene in data["story"].items() if isinstance(data.get("story"), dict) else ():
        if check_art and isinstance(scene, dict):
            yield from ((("story", name, *where), message) for where, message in _unknown_drawings(scene))
    if data["format"] == 1 and ("story" in data or len(sections["shoppers"]) > 6):
        yield (("story",), NEEDS_FORMAT_2) if "story" in data else (("shoppers",), f"more than six: {NEEDS_FORMAT_2}")
    monsters = sections["monsters"].values()
    known = {
        "monster": [card.get("id") for card in monsters],
        "kind of monster": [card.get(field) for field in ("kind", "name") for card in monsters],
        "item": [card.get("id") for card in sections["items"].values()],
    }
    for what, where, name in _names_used(data, sections):
        readable = all(isinstance(each, str) for each in known[what]) and (known[what] or what == "item")
        if readable and isinstance(name, str) and name not in known[what]:
            if (f"{what}s", name) in gone:
                yield where, f"the {what} {name!r} is under [remove]; keep it, or remove or change this too"
            else:
                yield where, no_such(what, name, map(str, dict.fromkeys(known[what])))


def _masked(value: Any, unreadable: set[Where], where: Where) -> Any:
    """The data with `UNREADABLE` at those places. A section with too few or too many cards is still read."""
    if where in unreadable and not (len(where) == 1 and isinstance(value, list)):
        return UNREADABLE
    if isinstance(value, dict):
        return {key: _masked(part, unreadable, (*where, key)) for key, part in value.items()}
    if isinstance(value, list):
        return (
            [_masked(part, unreadable, (*where, at)) for at, part in enumerate(value)]
            if len(value) <= 200
            else UNREADABLE
        )
    return value.strip() if isinstance(value, str) else value


def _field(table: Any, name: str) -> Any:
    return table.get(name) if isinstance(table, dict) else None


def _id_faults(card: Json, shared: Counter[Any]) -> Found:
    if isinstance(card_id := card.get("id"), str):
        if shared[card_id] > 1:
            yield ("id",), f"{shared[card_id]} cards share it"
        if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", card_id):
            yield ("id",), "use only a to z, digits and hyphens"


def _unknown_drawings(card: Json) -> Found:
    for field in ART_FIELDS:
        if isinstance(name := card.get(field), str) and name and name not in drawings() and not is_picture(name):
            complaint = no_such("drawing", name, drawings()).partition("; choose from ")
            # With no likely spelling, a list of a hundred drawings would bury the other faults.
            advice = "; borrow one from another card, name a picture such as dog.jpg, or leave the field out"
            yield (field,), complaint[0] + advice * bool(complaint[1])


def _names_used(data: Json, sections: dict[str, dict[int, Json]]) -> Iterator[tuple[str, Where, Any]]:
    """Wherever one card names another: what sort it names, the place, and the name."""
    yield "monster", ("prowler",), data.get("prowler")
    for section, field, what in (("encounters", "monsters", "monster"), ("shoppers", "items", "item")):
        for at, card in sections[section].items():
            yield from ((what, (section, at, field, nth), name) for nth, name in enumerate(entries(card.get(field))))
    for section in ("items", "shoppers", "krampus"):
        for at, card in sections[section].items():
            yield "monster", (section, at, "spawn", "monster"), _field(card.get("spawn"), "monster")
            for where, part in effects_of(section, card):
                yield "monster", (section, at, *where, "monster"), part.get("monster")
                yield "kind of monster", (section, at, *where, "kind"), part.get("kind") or None


def _list_faults(card: Json) -> Found:
    if has_repeats([_field(wish, "store") for wish in entries(card.get("gifts"))]):
        yield ("gifts",), "a store's gift can be listed only once"
