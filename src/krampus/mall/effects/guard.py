"""Stop a hit that would take its holder's last HP."""

from krampus.mall.box import Powers
from krampus.mall.cards import Item
from krampus.mall.effects.base import Effect


class Guard(Effect):
    role = "protection"

    def powers(self, item: Item) -> Powers:
        return Powers(saves=1)
