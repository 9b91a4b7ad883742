"""A drawback: take from one kind of roll, for as long as the item is held."""

from krampus.mall.cards import Item
from krampus.mall.effects.base import NEEDED, Field
from krampus.mall.effects.items.base import ItemEffect
from krampus.mall.figures import Powers
from krampus.text import Phrase, phrase

_POWERS = {"attack": "might", "defense": "armour", "entry": "stealth", "rescue": "grip"}


class Hinder(ItemEffect):
    fields, expansion = {"roll": NEEDED, "amount": Field(most=5)}, True
    worth = -0.7

    def powers(self, item: Item) -> Powers:
        return Powers(**{_POWERS[str(item.roll)]: -item.amount})

    def is_always(self, item: Item) -> bool:
        return True

    def words(self, item: Item) -> Phrase:
        return phrase(f"{self.key}.{item.roll}", amount=item.amount)
