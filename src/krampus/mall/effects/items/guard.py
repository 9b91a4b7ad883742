"""Stop a hit that would take its holder's last HP."""

from krampus.mall.cards import Item
from krampus.mall.effects.items.base import ItemEffect
from krampus.mall.figures import Powers


class Guard(ItemEffect):
    since = 1
    role = "protection"

    def powers(self, item: Item) -> Powers:
        return Powers(saves=1)
