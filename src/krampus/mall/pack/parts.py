"""Checking a card's effects against what each effect says that it takes."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import fields
from typing import Any, TypeAlias

from krampus.core.errors import no_such
from krampus.core.game import Json
from krampus.mall.cards import Item, Part
from krampus.mall.effects import ABILITIES, ITEM_EFFECTS, TRICKS
from krampus.mall.effects.base import Effect
from krampus.mall.effects.items.base import Moment, Played, Price
from krampus.mall.pack.places import Where

Found: TypeAlias = Iterator[tuple[Where, str]]

UNREADABLE: Any = object()  # stands for a value that has been reported already
NEEDS_FORMAT_2 = "this needs `format = 2` at the top of the pack"

FAMILIES: dict[str, Mapping[str, Effect]] = {
    "items": ITEM_EFFECTS,
    "shoppers": ITEM_EFFECTS,
    "monsters": ABILITIES,
    "krampus": TRICKS,
}
_FIELDS = [field.name for field in fields(Part) if field.name != "effect"]
_NUMBERS = ("amount", "reach")
_SINCE_2 = {
    "items": ("effects", "roll", "kind"),
    "shoppers": ("effects", "hp", "items", "power"),
    "monsters": ("effects",),
    "krampus": ("effects",),
}


def entries(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def has_repeats(values: list[Any]) -> bool:
    numbers = [value for value in values if isinstance(value, int)]
    return len(set(numbers)) < len(numbers)


def effects_of(section: str, card: Json) -> list[tuple[Where, Json]]:
    """Each effect that a card names, after its place in the card."""
    listed = [(("effects", at), part) for at, part in enumerate(entries(card.get("effects"))) if isinstance(part, dict)]
    return [((), card), *listed] if section == "items" and card.get("effect") else [*listed]


def card_faults(section: str, card: Json, version: int) -> Found:
    if section not in FAMILIES:
        return
    if version == 1:
        yield from (((field,), NEEDS_FORMAT_2) for field in _SINCE_2[section] if field in card)
    family, parts = FAMILIES[section], []
    for where, part in effects_of(section, card):
        if not isinstance(name := part.get("effect"), str):
            continue
        if name not in family:
            yield (*where, "effect"), no_such("effect", name, family)
        elif family[name].since > version:
            yield (*where, "effect"), NEEDS_FORMAT_2
        else:
            parts.append((where, name, part))
            yield from (((*where, field), message) for field, message in _field_faults(family[name], part))
    names = [name for _, name, _ in parts]
    if section in ("items", "shoppers"):
        yield from _item_faults(card, names, section == "shoppers", version)
    elif section == "krampus":
        yield from _krampus_faults(card, version)
    if section != "krampus":
        yield from _repeats([part for _, name, part in parts if not getattr(family[name], "hours_won", 0)])


def _repeats(parts: list[Json]) -> Found:
    """A second reroll or guard on one card would be printed, and never granted."""
    named = Counter(
        (part["effect"], *(part.get(field) or "" for field in ("figure", "roll", "kind"))) for part in parts
    )
    yield from (
        (("effects",), f"the effect {name!r} is named twice") for (name, *_), count in named.items() if count > 1
    )


def _field_faults(effect: Effect, part: Json) -> Iterator[tuple[str, str]]:
    for name in _FIELDS:
        value, field = part.get(name), effect.fields.get(name)
        if value is UNREADABLE or not (value or (field and field.needed)):
            continue
        if field is None:
            yield name, f"the effect {effect.name!r} takes none"
        elif name in _NUMBERS and not field.least <= (value or 0) <= field.most:
            yield name, f"the effect {effect.name!r} needs one from {field.least} to {field.most}"
        elif not value:
            yield name, f"is missing, and the effect {effect.name!r} needs it"
        elif name == "stores" and not effect.fields.get("monster") and has_repeats(entries(value)):
            yield name, "a store is named twice"


def _item_faults(card: Json, names: list[str], is_power: bool, version: int) -> Found:
    effects, lasting = [ITEM_EFFECTS[name] for name in names], is_power or card.get("lasting")
    if is_power and card.get("power") and not card.get("effects"):
        yield ("power",), "it does nothing; give the shopper `effects`"
    if not is_power and not card.get("effect"):
        if not card.get("effects"):
            yield ("effect",), "is missing"
        else:
            yield from (((field,), "it belongs inside one of the `effects`") for field in _FIELDS if card.get(field))
    for effect in effects:
        if not lasting and (effect.must_last or (version == 1 and effect.lasted_in_format_1)):
            otherwise = "" if effect.must_last else ", unless the pack says `format = 2`"
            yield ("lasting",), f"the effect {effect.name!r} must be lasting{otherwise}"
        if effect.hours_won and lasting is True:
            where = "effects" if is_power else "lasting"
            yield (where,), f"a {effect.name} leaves the game when it is used, so it cannot last"
    parts = [part for _, part in effects_of("items", card)]
    for effect in effects:
        if isinstance(effect, Price) and not any(_is_played(part, bool(lasting)) for part in parts):
            yield ("effects",), f"{effect.name!r} is the price of playing an item, and this one is never played"
        late = isinstance(effect, Played) and effect.moment is Moment.AFTER_ATTACKING
        if late and any(_any_attack_spends(part, bool(lasting)) for part in parts):
            yield ("effects",), f"{effect.name!r} could never work: the first attack uses the card for the round"


def _sample(part: Json, lasting: bool) -> Item:
    return Item(id="", name="", lasting=lasting, amount=1, reach=1, roll="attack", kind="any" * bool(part.get("kind")))


def _is_played(part: Json, lasting: bool) -> bool:
    """Or too unreadable to say."""
    if (effect := ITEM_EFFECTS.get(part.get("effect", ""))) is None:
        return True
    return isinstance(effect, Played) and not any(effect.powers(_sample(part, lasting)))


def _any_attack_spends(part: Json, lasting: bool) -> bool:
    effect, item = ITEM_EFFECTS.get(part.get("effect", "")), _sample(part, lasting)
    return effect is not None and effect.powers(item).might > 0 and not effect.is_always(item) and not item.kind


def _krampus_faults(card: Json, version: int) -> Found:
    hours, spawn, boost = map(card.get, ("hours", "spawn", "boost"))
    if not hours and spawn is None and boost is None and not card.get("effects"):
        yield (), "it does nothing; give it hours, a spawn or a boost" + ", or `effects`" * (version > 1)
    if version == 1 and hours and hours is not UNREADABLE and (spawn or boost):
        yield ("hours",), "a card that moves the clock does nothing else, unless the pack says `format = 2`"
    elif isinstance(hours, int) and hours < 0:
        yield ("hours",), "a card moves the clock on by 1 to 11 hours, and never back"
    if isinstance(boost, dict) and has_repeats(entries(boost.get("stores"))):
        yield ("boost", "stores"), "a store is named twice; raise the amount instead"
