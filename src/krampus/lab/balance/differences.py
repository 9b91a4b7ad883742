"""What differs between two packs, in words."""

from collections.abc import Collection, Iterator
from dataclasses import fields, is_dataclass
from typing import Any, NamedTuple

from krampus.lab.balance.blanks import Subject
from krampus.mall.box import items_and_powers
from krampus.mall.cards import Monster, Pack, ShopperCard

_SECTIONS = {
    "stores": "Store",
    "shoppers": "Shopper",
    "lists": "List",
    "monsters": "Monster",
    "encounters": "Encounter",
    "items": "Item",
    "krampus": "Krampus card",
}
_LOOKS = frozenset(("name", "flavour", "art", "gift", "gift_art", "wronged", "power", "story"))


class Difference(NamedTuple):
    text: str
    plays: bool  # False for words and pictures, which change no game


def differences(old: Pack, new: Pack) -> list[Difference]:
    """List the differences, with those that change the game first."""
    found = [*_changes("", old, new), *(difference for _, difference in _by_card(old, new))]
    return sorted(found, key=lambda difference: not difference.plays)


def changed_cards(old: Pack, new: Pack) -> set[Subject]:
    """Those that were added, were removed or play differently."""
    return {card for card, difference in _by_card(old, new) if difference.plays}


def _by_card(old: Pack, new: Pack) -> Iterator[tuple[Subject, Difference]]:
    kinds = _kinds_named(old) | _kinds_named(new)
    plain = all(card.is_plain for card in (*old.shoppers, *new.shoppers))
    for section, kind in _SECTIONS.items():
        before, after = (
            {getattr(card, "id", str(number)): card for number, card in enumerate(getattr(pack, section))}
            for pack in (old, new)
        )
        for key, card in (before | after).items():
            title, subject = f"{kind} “{card.name}”", Subject(section, key)
            if key in before and key in after:
                yield from ((subject, each) for each in _changes(f"{title}: ", before[key], card, kinds))
            else:
                plays = not (plain and isinstance(card, ShopperCard))
                yield subject, Difference(f"{title} is {'new' if key in after else 'gone'}", plays)


def _kinds_named(pack: Pack) -> set[str]:
    """The monsters' kinds and names that effects pick out. Any other is only a word."""
    items = {part.kind for card in items_and_powers(pack) for part in card.parts}
    return items | {part.kind for card in pack.krampus for part in card.parts}


def _changes(title: str, old: Any, new: Any, kinds: Collection[str] = ()) -> Iterator[Difference]:
    for field in fields(old):
        name = field.name
        was, now = getattr(old, name), getattr(new, name)
        if was == now or (isinstance(old, Pack) and name in (*_SECTIONS, "format")):
            continue
        picked_out = name in ("name", "kind") and isinstance(old, Monster) and (was in kinds or now in kinds)
        if is_dataclass(was) and type(was) is type(now) and name not in _LOOKS:
            yield from _changes(f"{title}{name}.", was, now)
        elif name == "name":
            yield Difference(f"{title or 'The pack: '}it was named “{was}”", plays=picked_out)
        elif name == "kind":
            change = f"kind goes from “{was or 'any'}” to “{now or 'any'}”"
            yield Difference(title + change, plays=picked_out or not isinstance(old, Monster))
        elif name in _LOOKS or _shown(was) == _shown(now):
            yield Difference(f"{title}{name} has other words or art", plays=False)
        else:
            yield Difference(f"{title}{name} goes from {_shown(was)} to {_shown(now)}", plays=True)


def _shown(value: Any) -> str:
    """Much as it is written in the pack."""
    if is_dataclass(value):
        given = [field.name for field in fields(value) if getattr(value, field.name) != field.default]
        names = [name for name in given if name not in _LOOKS]
        return "{" + ", ".join(f"{name} = {_shown(getattr(value, name))}" for name in names) + "}"
    if isinstance(value, tuple):
        return f"[{', '.join(map(_shown, value))}]"
    if value is None or value == "":
        return "none"
    return value if isinstance(value, str) else str(value).lower()
