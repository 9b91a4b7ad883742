"""What differs between two packs, in words."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from typing import Any, NamedTuple

from krampus.mall.cards import Pack

_SECTIONS = {
    "stores": "Store",
    "shoppers": "Shopper",
    "lists": "List",
    "monsters": "Monster",
    "encounters": "Encounter",
    "items": "Item",
    "krampus": "Krampus card",
}
_LOOKS = frozenset(("name", "flavour", "art", "gift", "gift_art", "kind", "wronged"))


class Difference(NamedTuple):
    text: str
    plays: bool  # False for words and pictures, which change no game


def differences(old: Pack, new: Pack) -> list[Difference]:
    """List the differences, with those that change the game first."""
    found = list(_changes("", old, new))
    for section, kind in _SECTIONS.items():
        before, after = (
            {getattr(card, "id", number): card for number, card in enumerate(getattr(pack, section))}
            for pack in (old, new)
        )
        for key, card in (before | after).items():
            title = f"{kind} “{card.name}”"
            if key in before and key in after:
                found += _changes(f"{title}: ", before[key], card)
            else:
                found.append(Difference(f"{title} is {'new' if key in after else 'gone'}", section != "shoppers"))
    return sorted(found, key=lambda difference: not difference.plays)


def _changes(title: str, old: Any, new: Any) -> Iterator[Difference]:
    for field in fields(old):
        name = field.name
        was, now = getattr(old, name), getattr(new, name)
        if was == now or (isinstance(old, Pack) and name in _SECTIONS):
            continue
        if is_dataclass(was) and type(was) is type(now):
            yield from _changes(f"{title}{name}.", was, now)
        elif name == "name":
            yield Difference(f"{title or 'The pack: '}it was named “{was}”", plays=False)
        elif name in _LOOKS or _shown(was) == _shown(now):
            yield Difference(f"{title}{name} has other words or art", plays=False)
        else:
            yield Difference(f"{title}{name} goes from {_shown(was)} to {_shown(now)}", plays=True)


def _shown(value: Any) -> str:
    """Much as it is written in the pack."""
    if is_dataclass(value):
        names = [field.name for field in fields(value) if field.name not in _LOOKS]
        return "{" + ", ".join(f"{name} = {_shown(getattr(value, name))}" for name in names) + "}"
    if isinstance(value, tuple):
        return f"[{', '.join(map(_shown, value))}]"
    return "none" if value is None else str(value).lower()
