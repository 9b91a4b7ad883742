"""Add to every roll against a monster's attack."""

from krampus.mall.box import Powers
from krampus.mall.cards import Item
from krampus.mall.effects.base import Effect


class Defense(Effect):
    needs_amount, must_last, rests = True, True, False
    role, worth = "protection", 1.5

    def powers(self, item: Item) -> Powers:
        return Powers(armour=item.amount)
