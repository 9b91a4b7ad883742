"""Add to a rescue roll, by itself."""

from krampus.mall.cards import Item
from krampus.mall.effects.base import Field
from krampus.mall.effects.items.base import ItemEffect
from krampus.mall.figures import Powers


class Rescue(ItemEffect):
    fields, expansion = {"amount": Field(most=5)}, True
    worth = 0.5

    def powers(self, item: Item) -> Powers:
        return Powers(grip=item.amount)
