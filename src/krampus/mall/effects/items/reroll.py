"""Throw a failed roll again, by itself."""

from krampus.mall.cards import Item
from krampus.mall.effects.base import NEEDED
from krampus.mall.effects.items.base import ItemEffect
from krampus.mall.figures import Powers
from krampus.text import Phrase, phrase


class Reroll(ItemEffect):
    fields = {"roll": NEEDED}
    worth = 1.5

    def powers(self, item: Item) -> Powers:
        return Powers(**{f"{item.roll}_rerolls": 1})

    def occasion(self, item: Item) -> str:
        return f"{item.roll}_reroll" if item.roll == "defense" else str(item.roll)

    def is_expansion(self, item: Item) -> bool:
        return item.roll == "rescue"  # in the original, no item helps with one

    def words(self, item: Item) -> Phrase:
        return phrase(f"{self.key}.{item.roll}")
