"""Packs that nobody designed, so that the fit of the mall's expert leans on no card, figure or deck.

Cards are made from what each effect says that it takes, so a new effect turns up here by itself.
"""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from random import Random
from typing import Any, get_args

from krampus.mall.cards import (
    DIE,
    PACK_FORMAT,
    STORES,
    Encounter,
    Figure,
    HouseRules,
    Item,
    KrampusCard,
    Monster,
    Pack,
    Part,
    Roll,
    ShopperCard,
)
from krampus.mall.effects import ABILITIES, ITEM_EFFECTS, TRICKS, hours_of
from krampus.mall.effects.base import Effect
from krampus.mall.pack import load_pack, shipped_packs
from krampus.mall.pack.editions import editions
from krampus.mall.pack.parts import card_faults

MODELS = [load_pack(path) for path in (*shipped_packs().values(), editions()["standard-1"])]


def odd_pack(rng: Random) -> Pack:
    """A shipped pack, in which each section may be made anew."""
    pack, boldness = rng.choice(MODELS), rng.uniform(0.25, 0.8)

    def sometimes(changed: Any, kept: Any) -> Any:
        return changed if rng.random() < boldness else kept

    monsters = sometimes(tuple(_monster(rng, card) for card in pack.monsters), pack.monsters)
    size = rng.choice((1, 2, 2, 3, 3, 3, 4, 5))
    lists = tuple(
        replace(card, gifts=tuple(replace(card.gifts[0], store=store) for store in rng.sample(STORES, size)))
        for card in pack.lists
    )
    items = sometimes(_items(rng, pack.items, monsters), pack.items)
    shoppers = tuple(_shopper(rng, card, items, monsters) for card in pack.shoppers)
    rules = HouseRules(hp=rng.choice((2, 3, 3, 4, 6, 9)), item_price=rng.choice((1, 2, 3, 3, 4, 6)))
    return replace(
        pack,
        format=PACK_FORMAT,
        house_rules=sometimes(rules, pack.house_rules),
        entry_dice=sometimes(tuple(sorted(rng.randint(1, rng.randint(3, 6)) for _ in range(11))), pack.entry_dice),
        prowler=sometimes(min(rng.sample(monsters, 2), key=lambda card: card.defense).id, pack.prowler),
        shoppers=sometimes(shoppers, pack.shoppers) if items is pack.items else shoppers,
        lists=sometimes(lists, pack.lists),
        monsters=monsters,
        encounters=sometimes(_encounters(rng, monsters), pack.encounters),
        items=items,
        krampus=sometimes(_krampus(rng, pack.krampus, monsters), pack.krampus),
    )


def _part(rng: Random, family: Mapping[str, Effect], monsters: Sequence[Monster]) -> Part:
    effect = family[rng.choice(sorted(family))]
    values: dict[str, Any] = {
        "roll": rng.choice(get_args(Roll)),
        "figure": rng.choice(get_args(Figure)),
        "kind": rng.choice(monsters).kind,
        "monster": min(rng.sample(monsters, 2), key=lambda card: card.defense).id,
        "stores": DIE if rng.random() < 0.25 else tuple(sorted(rng.sample(STORES, rng.choice((1, 1, 2, 2, 3, 6))))),
    }
    for name, field in effect.fields.items():
        values.setdefault(name, min(field.most, field.least + int(rng.expovariate(0.9))))
    taken = [name for name, field in effect.fields.items() if field.needed or rng.random() < 0.35]
    return Part(effect=effect.name, **{name: values[name] for name in taken})


def _parts(rng: Random, section: str, monsters: Sequence[Monster], lasting: bool = False) -> tuple[Part, ...]:
    family: Mapping[str, Effect] = {"monsters": ABILITIES, "krampus": TRICKS}.get(section, ITEM_EFFECTS)  # type: ignore[assignment]
    while True:
        parts = tuple(_part(rng, family, monsters) for _ in range(rng.choice((1, 1, 2))))
        card = {"effects": [asdict(part) for part in parts], "lasting": lasting}
        if not any(card_faults(section, card, PACK_FORMAT)):
            return parts


def _monster(rng: Random, card: Monster) -> Monster:
    return replace(
        card,
        attack=max(1, card.attack + rng.choice((-2, -1, 0, 0, 1, 2, 4))),
        defense=max(1, card.defense + rng.choice((-2, -1, 0, 0, 1, 2))),
        virtue=max(0, card.virtue + rng.choice((-1, 0, 0, 0, 1, 4))),
        ranged=rng.random() < 0.25,
        effects=_parts(rng, "monsters", [card, card]) if rng.random() < 0.25 else (),
    )


def _encounters(rng: Random, monsters: Sequence[Monster]) -> tuple[Encounter, ...]:
    most, doors = rng.choice((2, 3, 3, 4)), rng.choice(((0,), (-1, 0, 0, 1), (-3, -1, 0, 1, 3)))
    likings = [rng.random() / card.defense for card in monsters]
    return tuple(
        Encounter(
            id=f"e{at}",
            name="Encounter",
            monsters=tuple(card.id for card in rng.choices(monsters, likings, k=rng.randint(1, most))),
            door=rng.choice(doors),
        )
        for at in range(rng.randint(3, 30))
    )


def _items(rng: Random, usual: Sequence[Item], monsters: Sequence[Monster]) -> tuple[Item, ...]:
    kept = [replace(card, copies=rng.randint(1, 4)) for card in rng.sample(usual, rng.randint(1, len(usual)))]
    for at in range(rng.randint(0, 12)):
        lasting = rng.random() < 0.4
        effects = _parts(rng, "items", monsters, lasting)
        kept.append(Item(id=f"i{at}", name="Item", lasting=lasting, effects=effects, copies=rng.choice((1, 2, 2, 6))))
    return tuple(kept)


def _shopper(rng: Random, card: ShopperCard, items: Sequence[Item], monsters: Sequence[Monster]) -> ShopperCard:
    return ShopperCard(
        id=card.id,
        name=card.name,
        hp=rng.choice((None, None, None, 2, 4)),
        items=(rng.choice(items).id,) if rng.random() < 0.2 else (),
        effects=_parts(rng, "shoppers", monsters) if rng.random() < 0.5 else (),
    )


def _krampus(rng: Random, usual: Sequence[KrampusCard], monsters: Sequence[Monster]) -> tuple[KrampusCard, ...]:
    tricks = [card for card in usual if not hours_of(card)]
    tricks = rng.sample(tricks, rng.choice((0, rng.randint(0, len(tricks)))))
    tricks += [
        KrampusCard(id=f"k{at}", name="Trick", effects=_parts(rng, "krampus", monsters))
        for at in range(rng.choice((1, 2, rng.randint(1, 8))))
    ]
    if rng.random() < 0.3:  # a swarm, which the shipped packs never have
        swarm = Part(effect="spawn", monster=rng.choice(monsters).id, stores=tuple(rng.sample(STORES, 2)))
        tricks.append(KrampusCard(id="swarm", name="Swarm", effects=(swarm,)))
    tricks = [replace(card, copies=rng.choice((1, 1, 2, 4))) for card in tricks]
    bells = 1 + int(sum(card.copies_for(2, "normal") for card in tricks) * rng.uniform(0.15, 0.7))
    return (KrampusCard(id="bell", name="Bell", hours=1, copies=min(bells, 99)), *tricks)
