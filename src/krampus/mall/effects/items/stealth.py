"""Lower the roll needed to enter a store."""

from krampus.mall.cards import Item
from krampus.mall.effects.base import NEEDED
from krampus.mall.effects.items.base import ItemEffect
from krampus.mall.figures import Powers


class Stealth(ItemEffect):
    since, fields = 1, {"amount": NEEDED}
    must_last = True
    role = "travel"

    def occasion(self, item: Item) -> str:
        return "entry"

    def powers(self, item: Item) -> Powers:
        return Powers(stealth=item.amount)
