"""What cards can do. Each effect has one file, and the rest of the program asks here what a whole card does."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Final

from krampus.mall.box import Box, Figures, Rules, Table, items_and_powers
from krampus.mall.cards import DIE, STORES, Item, KrampusCard, Monster, Pack
from krampus.mall.effects.base import load_family
from krampus.mall.effects.items.base import ItemEffect
from krampus.mall.effects.krampus.base import Trick
from krampus.mall.effects.monsters.base import Ability
from krampus.mall.effects.use import Use
from krampus.mall.figures import Threat, Traits

ITEM_EFFECTS: Final = load_family(ItemEffect)  # type: ignore[type-abstract]
ABILITIES: Final = load_family(Ability)  # type: ignore[type-abstract]
TRICKS: Final = load_family(Trick)  # type: ignore[type-abstract]


@lru_cache(1024)
def use_of(item: Item) -> Use:
    return Use([(ITEM_EFFECTS[part.effect], part) for part in item.parts])


def traits_of(monster: Monster) -> Traits:
    each = [ABILITIES[part.effect].traits(part) for part in monster.effects]
    return Traits(*map(sum, zip(*each, strict=True)))


def threats_of(card: KrampusCard) -> tuple[Threat, ...]:
    return tuple(
        TRICKS[part.effect]
        .threat(part)
        ._replace(stores=() if part.stores == DIE else part.stores or STORES, kind=part.kind)
        for part in card.parts
    )


def hours_of(card: KrampusCard) -> int:
    return sum(threat.hours for threat in threats_of(card))


def expansions(pack: Pack) -> list[str]:
    """The sections of a pack that go beyond the original game's rules."""
    return list(dict.fromkeys(_beyond_the_original(pack)))


def _beyond_the_original(pack: Pack) -> Iterator[str]:
    beyond = {
        "monsters": [ABILITIES[part.effect].expansion for card in pack.monsters for part in card.effects],
        "items": [effect.is_expansion(part) for card in pack.items for effect, part in use_of(card).parts],
        "krampus": [TRICKS[part.effect].expansion for card in pack.krampus for part in card.parts],
    }
    if not all(card.is_plain for card in pack.shoppers):
        yield "shoppers"
    yield from (section for section, effects in beyond.items() if any(effects))
    if any(hours_of(card) and len(card.parts) > 1 for card in pack.krampus):  # in the original, the clock comes alone
        yield "krampus"


def make_box(
    pack: Pack,
    players: int,
    difficulty: str,
    first: int = 0,
    rules: Rules | None = None,
    shoppers: tuple[str, ...] | None = None,
) -> Box:
    """Unless `shoppers` names them by seat, the pack's first ones play."""
    uses = {item.id: use_of(item) for item in items_and_powers(pack)}
    figures = Figures(
        {card: use.boons for card, use in uses.items()},
        {card: use.hours_won for card, use in uses.items()},
        {card.id: traits_of(card) for card in pack.monsters},
        {card.id: threats_of(card) for card in pack.krampus},
    )
    cast = shoppers or tuple(card.id for card in pack.shoppers[:players])
    return Box(pack, Table(cast, difficulty, first), rules or Rules(), figures)


@lru_cache(64)
def uses_in(box: Box) -> dict[str, Use]:
    """`use_of` by id, which is quicker than by a whole card."""
    return {card: use_of(item) for card, item in box.items.items()}
