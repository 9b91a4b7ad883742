"""Lower the roll needed to enter a store."""

from krampus.mall.box import Powers
from krampus.mall.cards import Item
from krampus.mall.effects.base import Effect


class Stealth(Effect):
    needs_amount = must_last = True
    role = "travel"

    def powers(self, item: Item) -> Powers:
        return Powers(stealth=item.amount)
