"""`extends`: making a whole pack from a shipped one and a file that lists only what it adds, changes and removes."""

import json
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from krampus.core.errors import PackError, no_such, quoted
from krampus.core.game import Json
from krampus.mall.cards import DIFFICULTIES, PACK_FORMAT, STORES
from krampus.mall.pack.editions import extendable
from krampus.mall.pack.parts import NEEDS_FORMAT_2
from krampus.mall.pack.places import Places, Where, in_brackets, nearest
from krampus.mall.pack.spelling import SECTIONS, normalise
from krampus.mall.pack.syntax import parse_toml

_REMOVABLE = [section for section in SECTIONS if section != "stores"]
# The fields that say what a card does, in short or in full.
_DEEDS = {
    "items": ("effect", "amount", "reach", "roll", "kind", "effects"),
    "krampus": ("hours", "spawn", "boost", "effects"),
}


class Extended(NamedTuple):
    data: Json
    lines: Places  # as in the file, but by each card's place in the whole pack
    faults: list[str]
    gone: list[tuple[str, str]]  # the section and id of each card that was removed


def extended(changes: Json, lines: Places) -> Extended:
    """Whatever is wrong in a card stays wrong, for the usual checks to find."""
    changes = dict(changes)
    name, removals = changes.pop("extends"), changes.pop("remove", {})
    if not isinstance(name, str) or name not in extendable():
        raise PackError(f"extends: {no_such('shipped pack', name, extendable())}{_at(lines, ('extends',))}")
    base = json.loads(_shipped(name))
    del base["name"], base["format"]
    before = _ids(base)
    faults = list(_remove(base, removals, name, lines))
    gone = sorted({*before} - {*_ids(base)})
    if changes.get("format") == 1:
        faults.insert(0, f"extends: {NEEDS_FORMAT_2}{_at(lines, ('extends',))}")
        changes["format"] = PACK_FORMAT
    # Only a removal can spoil what the file does not mention.
    moved: Places = {(key,): lines["remove",] for key in (*SECTIONS, "prowler") if ("remove",) in lines}
    by_card: dict[Where, Places] = {}
    for where, line in lines.items():
        by_card.setdefault(where[:2], {})[where[2:]] = line
    for key, value in changes.items():
        if key not in SECTIONS or not isinstance(value, list):
            base[key] = _merged(base.get(key), value)
            moved |= {where: line for where, line in lines.items() if where[0] == key}
            continue
        cards, taken = base.setdefault(key, []), set()
        for at, card in enumerate(value):
            place = _place_of(card, key, cards)
            if key == "stores" and (place is None or place in taken):
                faults.append(
                    f"stores: number: each needs a different one, from 1 to 6{_at(lines, (key, at, 'number'))}"
                )
                continue
            if place is None and isinstance(card, dict) and "id" in card and "name" not in card:
                known = [it for section, it in before if section == key and (key, it) not in gone]
                why = no_such("card", card["id"], known).partition("; choose from")[0]
                faults.append(f"{key}: a new card needs a name, and in {name} {why}{_at(lines, (key, at, 'name'))}")
                continue
            if place is None or place in taken:  # a second entry with one id is added, and so reported
                place = len(cards)
                cards.append(card)
            else:
                cards[place] = _changed(cards[place], card, key)
            taken.add(place)
            moved |= {(key, place, *where): line for where, line in by_card.get((key, at), {}).items()}
    return Extended(base, moved, faults, gone)


@cache
def _shipped(name: str) -> str:
    """The whole pack, as JSON, so that each use gets its own copy."""
    tables = normalise(parse_toml(extendable()[name].read_text(encoding="utf-8")))
    return json.dumps(extended(tables, {}).data if "extends" in tables else tables)


def _ids(pack: Json) -> list[tuple[str, str]]:
    return [(section, card["id"]) for section in _REMOVABLE for card in pack.get(section, ())]


def _at(lines: Places, where: Where) -> str:
    return in_brackets(nearest(lines, where))


def _remove(base: Json, removals: Any, name: str, lines: Places) -> Iterator[str]:
    if not isinstance(removals, dict):
        yield f'remove: write it as a [remove] heading, with lines such as items = ["key"]{_at(lines, ("remove",))}'
        return
    for section, ids in removals.items():
        line = _at(lines, ("remove", section))
        if section not in _REMOVABLE:
            yield f"remove: {no_such('section', section, _REMOVABLE)}{line}"
        elif not isinstance(ids, list):
            yield f"remove.{section}: must be a [list] of ids, not {quoted(ids)}{line}"
        else:
            known = [card["id"] for card in base[section]]
            yield from (
                f"remove.{section}: in {name}, {no_such('card', it, known)}{_at(lines, ('remove', section, at))}"
                for at, it in enumerate(ids)
                if it not in known
            )
            base[section] = [card for card in base[section] if card["id"] not in ids]


def _place_of(card: Any, section: str, cards: list[Any]) -> int | None:
    """Of the card that an entry changes, if it changes one."""
    if not isinstance(card, dict):
        return None
    if section == "stores":
        return number - 1 if type(number := card.get("number")) is int and number in STORES else None
    ids = [old.get("id") if isinstance(old, dict) else None for old in cards]
    return ids.index(card["id"]) if card.get("id") and card["id"] in ids else None


def _changed(old: Json, new: Json, section: str) -> Json:
    """The result must not depend on whether the shipped pack happens to use a short form."""
    if "effects" in new or new.get("effect", old.get("effect")) != old.get("effect"):
        old = {field: value for field, value in old.items() if field not in _DEEDS.get(section, ())}
    elif section == "krampus" and new.keys() & _DEEDS[section]:
        old = {field: value for field, value in old.items() if field in new or field not in _DEEDS[section]}
    if isinstance(new.get("copies"), dict) and not isinstance(copies := old.get("copies", 1), dict):
        old = old | {"copies": dict.fromkeys(DIFFICULTIES, copies)}
    card = _merged(old, new)
    return {field: value for field, value in card.items() if (section, field) != ("stores", "number")}


def _merged(old: Any, new: Any) -> Any:
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: _merged(old.get(key), value) for key, value in new.items()}
    return new
