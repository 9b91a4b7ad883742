"""Give more support to the friends on its holder's space."""

from krampus.mall.cards import Item
from krampus.mall.effects.base import Field
from krampus.mall.effects.items.base import ItemEffect
from krampus.mall.figures import Powers


class Support(ItemEffect):
    fields, expansion = {"amount": Field(most=5)}, True
    must_last = helps_to_hit = True
    worth = 2.0

    def powers(self, item: Item) -> Powers:
        return Powers(cheer=item.amount)

    def is_always(self, item: Item) -> bool:
        return True
