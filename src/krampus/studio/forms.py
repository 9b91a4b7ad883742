"""The studio's forms, made from the cards' and the effects' own definitions."""

import dataclasses
from collections.abc import Iterator
from functools import cache
from itertools import product
from types import NoneType, UnionType
from typing import Annotated, Any, Final, Literal, NotRequired, Union, get_args, get_origin, get_type_hints

from annotated_types import Interval, Len
from typing_extensions import TypedDict

from krampus.art import drawings
from krampus.core.game import Json
from krampus.mall.box import Box
from krampus.mall.cards import DIFFICULTIES, PLAYER_COUNTS, Count, Item, Pack, Part
from krampus.mall.effects import ABILITIES, ITEM_EFFECTS, TRICKS, make_box
from krampus.mall.effects.base import Effect
from krampus.mall.effects.items.base import ItemEffect
from krampus.mall.pack import parse_pack, shipped_packs, standard_pack
from krampus.mall.pack.parts import FAMILIES
from krampus.text import Phrase, catalogue, phrase

Control = Literal["text", "lines", "number", "flag", "art", "pick", "stores", "copies", "list", "group", "effects"]


class PickOption(TypedDict):
    value: str
    label: Phrase


class EffectWords(TypedDict):
    effect: str
    words: Phrase
    beyond: bool  # the original game's rules


class EffectChoice(EffectWords):
    group: Phrase | None
    start: Json  # the effect as it is added, but for the cards that it names
    card: Json  # what the card's other fields must then be
    fields: list["FormField"]


class FormField(TypedDict):
    name: str
    control: Control
    label: Phrase
    hint: NotRequired[Phrase]
    default: NotRequired[Any]  # what leaving it out means; without one it is needed
    start: NotRequired[Any]  # on a new card; for text, a phrase
    least: NotRequired[int]  # a number's value, or the length of a text or list
    most: NotRequired[int]
    source: NotRequired[str]  # what it picks from: a section, or "kinds"
    options: NotRequired[list[PickOption]]  # to pick from, if it has no source
    drawings: NotRequired[list[str]]
    wide: NotRequired[bool]  # a backdrop
    fields: NotRequired[list["FormField"]]  # of a group; a list has one, for each of its entries
    effects: NotRequired[list[EffectChoice]]


class Forms(TypedDict):
    sections: list[FormField]  # each a list of cards
    settings: list[FormField]
    player_counts: tuple[int, ...]
    difficulties: tuple[str, ...]
    shipped_names: list[str]  # which a changed pack must not keep


SECTIONS: Final = ("monsters", "encounters", "items", "krampus", "shoppers", "lists", "stores")
# The effects of a new card, in the sections whose cards must have one.
FIRST_EFFECTS: Final[dict[str, Json]] = {
    "items": {"effect": "attack", "amount": 1},
    "krampus": {"effect": "boost", "figure": "attack", "amount": 1},
}

_STARTS: Final[Json] = {
    "monsters.attack": 4,
    "monsters.defense": 4,
    "monsters.virtue": 1,
    "items.lasting": True,
    "items.copies": 3,
}
_SOURCES: Final = {
    "pack.prowler": "monsters",
    "encounters.monsters": "monsters",
    "shoppers.items": "items",
    "gifts.store": "stores",
    "effects.monster": "monsters",
    "effects.kind": "kinds",
}
_BACKDROPS: Final = {"stores.art": "shop-", "scene.art": "scene-"}  # how their drawings' names begin
_PART_FIELDS: Final = [field.name for field in dataclasses.fields(Part)]
_SHORT_FORMS: Final = {"items": _PART_FIELDS, "krampus": ["hours", "spawn", "boost"]}
_ORDER: Final = {"name": -2, "art": -1, "lasting": 2, "power": 2, "effects": 1, "copies": 3, "flavour": 4}
_LONGEST_LINE: Final = 60


def forms() -> Forms:
    fields = {field["name"]: field for field in _fields(Pack, "pack")}
    return {
        "sections": [fields.pop(name) for name in SECTIONS],
        "settings": list(fields.values()),
        "player_counts": PLAYER_COUNTS,
        "difficulties": DIFFICULTIES,
        "shipped_names": [pack.name for pack in _shipped()],
    }


def effect_words(section: str, part: Part, lasting: bool, box: Box) -> EffectWords:
    """What one effect of a card in that section does."""
    if section == "monsters":
        words, beyond = ABILITIES[part.effect].words(part), ABILITIES[part.effect].expansion
    elif section == "krampus":
        words, beyond = TRICKS[part.effect].words(box, part), TRICKS[part.effect].expansion
    else:
        is_power, effect = section == "shoppers", ITEM_EFFECTS[part.effect]
        (item,) = Item(id="", name="", lasting=lasting or is_power, effects=(part,)).parts
        words, beyond = effect.words(item), is_power or effect.is_expansion(item)
    return {"effect": part.effect, "words": words, "beyond": beyond}


def _fields(kind: type, owner: str) -> list[FormField]:
    """`owner` is the name of the field or section that holds them."""
    hints, hidden = get_type_hints(kind, include_extras=True), ["id", "format", "effect", *_SHORT_FORMS.get(owner, ())]
    found = []
    for each in dataclasses.fields(kind):
        if each.name not in hidden:
            found.append(field := _field(each.name, hints[each.name], owner))
            if each.default is not dataclasses.MISSING:
                field["default"] = {} if field["control"] == "group" else each.default
    return sorted(found, key=lambda field: _ORDER.get(field["name"], 0))


def _field(name: str, hint: Any, owner: str) -> FormField:
    place = f"{owner}.{name}"
    hint, limits = _unwrapped(Count if name == "copies" else hint)
    field: FormField = {"name": name, "control": "text", "label": _label(name, owner)}
    if f"studio.hint.{place}" in catalogue("en"):
        field["hint"] = phrase(f"studio.hint.{place}")
    if limits:
        field["least"], field["most"] = limits
    if place in _STARTS:
        field["start"] = _STARTS[place]
    if name == "effects":
        field |= {"control": "effects", "effects": list(_choices(owner))}
        if owner in FIRST_EFFECTS:
            field |= {"least": 1, "start": [FIRST_EFFECTS[owner]]}
    elif name == "copies":
        field["control"] = "copies"
    elif place == "effects.stores":
        field |= {"control": "stores", "source": "stores"}
    elif get_origin(hint) is tuple:
        field |= {"control": "list", "fields": [_field(name, get_args(hint)[0], owner)]}
    elif dataclasses.is_dataclass(hint):
        field |= {"control": "group", "fields": _fields(hint, "scene" if owner == "story" else name)}  # type: ignore[arg-type]
    elif place in _SOURCES:
        field |= {"control": "pick", "source": _SOURCES[place]}
    elif get_origin(hint) is Literal:
        options = [PickOption(value=value, label=phrase(f"studio.option.{name}.{value}")) for value in get_args(hint)]
        field |= {"control": "pick", "options": options}
    elif name.endswith("art"):
        field |= {"control": "art", "drawings": _gallery(place), "wide": place in _BACKDROPS}
    elif hint is not str:
        field["control"] = "flag" if hint is bool else "number"
    else:
        field["control"] = "lines" if field["most"] > _LONGEST_LINE and not field["least"] else "text"
        if f"studio.start.{place}" in catalogue("en"):
            field["start"] = phrase(f"studio.start.{place}")
    return field


def _unwrapped(hint: Any) -> tuple[Any, tuple[int, int] | None]:
    """The type that a field has when it is given, and its limits."""
    if get_origin(hint) in (Union, UnionType):
        hint = next(each for each in get_args(hint) if each is not NoneType)
    if get_origin(hint) is not Annotated:
        return hint, None
    hint, limit = get_args(hint)
    assert isinstance(limit, Len | Interval)
    limits: Any = (limit.min_length, limit.max_length) if isinstance(limit, Len) else (limit.ge, limit.le)
    return hint, limits


def _label(name: str, owner: str) -> Phrase:
    own = f"studio.field.{owner}.{name}"
    return phrase(own if own in catalogue("en") else f"studio.field.{name}")


@cache
def _shipped() -> list[Pack]:
    return [parse_pack(path.read_text(encoding="utf-8")) for path in shipped_packs().values()]


def _gallery(place: str) -> list[str]:
    """The drawings of the right shape, with those first that the shipped packs use there."""
    if backdrop := _BACKDROPS.get(place):
        return [name for name in drawings() if name.startswith(backdrop)]
    section, name = place.split(".")
    usual = [getattr(card, name) for pack in _shipped() for card in getattr(pack, section)]
    small = [name for name in drawings() if not name.startswith(("shop", "scene", "lobby", "night-", "face-"))]
    return [name for name in dict.fromkeys(usual + small) if name in small]


def _choices(section: str) -> Iterator[EffectChoice]:
    """Each effect that the section's cards may have, once for each roll or figure that it may be about."""
    box = make_box(standard_pack(), PLAYER_COUNTS[0], DIFFICULTIES[0])
    for effect in FAMILIES[section].values():
        card, group = _for_an_item(effect) if isinstance(effect, ItemEffect) else ({}, None)
        if section == "shoppers" and not card.pop("lasting", True):  # a power always lasts
            continue
        fields = _effect_fields(effect)
        needed = [field for field in fields if "default" not in field]
        starts = {field["name"]: _starts(field) for field in needed if field["control"] != "pick" or "options" in field}
        for values in product(*starts.values()):
            start = {"effect": effect.name, **dict(zip(starts, values, strict=True))}
            said = effect_words(section, Part(**start, monster=box.pack.prowler), card.get("lasting", False), box)
            if "monster" in said["words"].get("args", {}):
                said["words"]["args"]["monster"] = phrase("studio.some_monster")
            yield {**said, "group": group, "start": start, "card": card, "fields": fields}


def _for_an_item(effect: ItemEffect) -> tuple[Json, Phrase]:
    card = {"lasting": effect.must_last} if effect.must_last or effect.hours_won else {}
    return card, phrase("studio.group.drawback" if effect.worth < 0 else f"studio.group.{effect.role}")


def _starts(field: FormField) -> list[Any]:
    if "options" in field:
        return [option["value"] for option in field["options"]]
    return [(1,) if field["control"] == "stores" else field["least"]]


def _effect_fields(effect: Effect) -> list[FormField]:
    """Those of a `Part` that it takes, within its own limits."""
    known = {field["name"]: field for field in _fields(Part, "effects")}
    for name, own in effect.fields.items():
        if known[name]["control"] == "number":
            known[name] |= {"least": own.least, "most": min(own.most, known[name]["most"])}
        if own.needed:
            del known[name]["default"]
    return [field for name, field in known.items() if name in effect.fields]
