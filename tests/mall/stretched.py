"""The standard pack, each time with one thing pushed far past anything that the expert was fitted on."""

from dataclasses import replace

from krampus.mall.cards import STORES, HouseRules, Item, KrampusCard
from krampus.mall.pack import standard_pack

PACK = standard_pack()


def monsters(**changes):
    return tuple(replace(card, **changes) for card in PACK.monsters)


def with_bells(copies):
    return (KrampusCard(id="bell", name="Bell", hours=1, copies=copies), *PACK.krampus[4:])


def long_list(card):
    return replace(card, gifts=tuple(replace(card.gifts[0], store=store) for store in STORES))


STRETCHED = {
    "hoards": replace(PACK, house_rules=HouseRules(hp=9, item_price=1), monsters=monsters(virtue=20)),
    "one heart": replace(PACK, house_rules=HouseRules(hp=1)),
    "no shopping": replace(PACK, house_rules=HouseRules(item_price=20)),
    "late start": replace(PACK, house_rules=HouseRules(starting_hour=8), krampus=with_bells(2)),
    "long lists": replace(PACK, lists=tuple(map(long_list, PACK.lists)), krampus=with_bells(5)),
    "shut doors": replace(PACK, entry_dice=(6,) * 11, krampus=with_bells(3)),
    "deadly": replace(PACK, monsters=monsters(attack=20, defense=2, ranged=True)),
    "armoured": replace(PACK, monsters=monsters(attack=1, defense=10), krampus=with_bells(3)),
    "one great weapon": replace(
        PACK, items=(Item(id="sword", name="Sword", effect="attack", amount=10, lasting=True, copies=99),)
    ),
    "racing clock": replace(PACK, monsters=monsters(defense=1), krampus=with_bells(30)),
}
