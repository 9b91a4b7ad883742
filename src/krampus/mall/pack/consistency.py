"""Checks across fields and cards. Each skips the values that are unreadable, so that one fault hides no other."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias

from krampus.art import drawings
from krampus.core.errors import no_such
from krampus.core.game import Json
from krampus.mall.effects import EFFECTS
from krampus.mall.pack.spelling import SECTIONS
from krampus.mall.pack.syntax import Where

_Found: TypeAlias = Iterator[tuple[Where, str]]

_UNREADABLE: Any = object()


def inconsistencies(data: Json, unreadable: set[Where], check_art: bool) -> _Found:
    """Each fault's place and message. A record's pack skips `check_art`: it must open if a drawing is renamed."""
    data = _masked(data, unreadable, ())
    sections = {
        name: {at: card for at, card in enumerate(_entries(data.get(name))) if isinstance(card, dict)}
        for name in SECTIONS
    }
    for name, cards in sections.items():
        shared = Counter(card.get("id") for card in cards.values())
        for at, card in cards.items():
            faults = [*_id_faults(card, shared), *_CHECKS.get(name, lambda _: ())(card)]
            faults += _unknown_drawings(card) if check_art else ()
            yield from (((name, at, *where), message) for where, message in faults)
    monsters = [card.get("id") for card in sections["monsters"].values()]
    if monsters and all(isinstance(monster, str) for monster in monsters):
        for where, monster in _monsters_named(data, sections):
            if isinstance(monster, str) and monster not in monsters:
                yield where, no_such("monster", monster, map(str, monsters))


def _masked(value: Any, unreadable: set[Where], where: Where) -> Any:
    """The data with `_UNREADABLE` at those places. A section with too few or too many cards is still read."""
    if where in unreadable and not (len(where) == 1 and isinstance(value, list)):
        return _UNREADABLE
    if isinstance(value, dict):
        return {key: _masked(part, unreadable, (*where, key)) for key, part in value.items()}
    if isinstance(value, list):
        return (
            [_masked(part, unreadable, (*where, at)) for at, part in enumerate(value)]
            if len(value) <= 200
            else _UNREADABLE
        )
    return value.strip() if isinstance(value, str) else value


def _entries(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _field(table: Any, name: str) -> Any:
    return table.get(name) if isinstance(table, dict) else None


def _has_repeats(values: list[Any]) -> bool:
    numbers = [value for value in values if isinstance(value, int)]
    return len(set(numbers)) < len(numbers)


def _id_faults(card: Json, shared: Counter[Any]) -> _Found:
    if isinstance(card_id := card.get("id"), str):
        if shared[card_id] > 1:
            yield ("id",), f"{shared[card_id]} cards share it"
        if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", card_id):
            yield ("id",), "use only a to z, digits and hyphens"


def _unknown_drawings(card: Json) -> _Found:
    for field in ("art", "gift_art"):
        if isinstance(name := card.get(field), str) and name and name not in drawings():
            complaint = no_such("drawing", name, drawings()).partition("; choose from ")
            # With no likely spelling, a list of a hundred drawings would bury the other faults.
            advice = "; a pack has no pictures of its own, so borrow one from another card, or leave the field out"
            yield (field,), complaint[0] + advice * bool(complaint[1])


def _monsters_named(data: Json, sections: dict[str, dict[int, Json]]) -> Iterator[tuple[Where, Any]]:
    yield ("prowler",), data.get("prowler")
    for at, card in sections["encounters"].items():
        yield from (
            (("encounters", at, "monsters", slot), name) for slot, name in enumerate(_entries(card.get("monsters")))
        )
    for at, card in sections["krampus"].items():
        yield ("krampus", at, "spawn", "monster"), _field(card.get("spawn"), "monster")


def _list_faults(card: Json) -> _Found:
    if _has_repeats([_field(wish, "store") for wish in _entries(card.get("gifts"))]):
        yield ("gifts",), "a store's gift can be listed only once"


def _item_faults(item: Json) -> _Found:
    name, lasting = item.get("effect"), item.get("lasting")
    if not isinstance(name, str):
        return
    if (effect := EFFECTS.get(name)) is None:
        yield ("effect",), no_such("effect", name, EFFECTS)
        return
    for field, most, use in (("amount", 10, "needed" if effect.needs_amount else "none"), ("reach", 3, effect.reach)):
        if (number := item.get(field, 0)) is _UNREADABLE:
            continue
        if use == "needed" and not 1 <= number <= most:
            yield (field,), f"the effect {name!r} needs one from 1 to {most}"
        elif use == "none" and number:
            yield (field,), f"the effect {name!r} takes none"
    if effect.must_last and not lasting:
        yield ("lasting",), f"the effect {name!r} must be lasting"
    if effect.leaves_the_game and lasting is True:
        yield ("lasting",), f"a {name} leaves the game when it is used, so it cannot last"


def _krampus_faults(card: Json) -> _Found:
    hours, spawn, boost = map(card.get, ("hours", "spawn", "boost"))
    if not hours and spawn is None and boost is None:
        yield (), "it does nothing; give it hours, a spawn or a boost"
    if hours and hours is not _UNREADABLE and (spawn or boost):
        yield ("hours",), "a card that moves the clock does nothing else"
    elif isinstance(hours, int) and hours < 0:
        yield ("hours",), "a card moves the clock on by 1 to 11 hours, and never back"
    if _has_repeats(_entries(_field(boost, "stores"))):
        yield ("boost", "stores"), "a store is named twice; raise the amount instead"


_CHECKS: dict[str, Callable[[Json], Iterable[tuple[Where, str]]]] = {
    "lists": _list_faults,
    "items": _item_faults,
    "krampus": _krampus_faults,
}
