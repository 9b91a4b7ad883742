"""Add to rolls against monsters' attacks: to all if the item lasts, and otherwise to the first that needs it."""

from krampus.mall.cards import Item
from krampus.mall.effects.base import NEEDED, OPTIONAL
from krampus.mall.effects.items.base import ItemEffect, against
from krampus.mall.figures import Powers
from krampus.text import Phrase, phrase


class Defense(ItemEffect):
    since, fields = 1, {"amount": NEEDED, "kind": OPTIONAL}
    lasted_in_format_1 = True
    role, worth = "protection", 1.5

    def powers(self, item: Item) -> Powers:
        return Powers(armour=item.amount) if item.lasting else Powers(parry=item.amount)

    def is_always(self, item: Item) -> bool:
        return item.lasting

    def words(self, item: Item) -> Phrase:
        return against(phrase(self.key if item.lasting else "item.defense_once", amount=item.amount), item)
