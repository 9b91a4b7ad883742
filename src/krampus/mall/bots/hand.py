"""A shopper's items, by what they do. No bot knows an item by its name."""

from krampus.mall.cards import Item


class Hand:
    __slots__ = ("armour", "effects", "might", "reach")

    def __init__(self, items: list[Item]) -> None:
        # Lasting items come first, as they cost nothing to use, and then the weakest.
        self.effects: dict[str, list[Item]] = {}
        for item in sorted(items, key=lambda item: (item.effect, not item.lasting, item.amount, item.reach)):
            self.effects.setdefault(item.effect, []).append(item)
        lasting = [item for item in items if item.lasting]
        self.might = sum(item.amount for item in lasting if item.effect == "attack")
        self.armour = sum(item.amount for item in lasting if item.effect == "defense")
        self.reach = max((item.reach for item in lasting if item.effect == "reach"), default=0)
