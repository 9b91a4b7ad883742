"""Cancel the countdown's next advance."""

from krampus.mall.box import Box
from krampus.mall.cards import Item
from krampus.mall.effects.items.base import Always, Moment, Sight, Unaimed
from krampus.mall.state import Draft, Position


class Ward(Unaimed):
    since = 1
    worth, hours_won = 6.0, 1
    moment, urgency, search = Moment.AT_ONCE, 1, Always.FIRST

    def message_keys(self) -> list[str]:
        return ["item.ward"]  # it can always be played

    def can_play(self, box: Box, mall: Position, item: Item) -> bool:
        return True

    def play(self, mall: Draft, item: Item) -> None:
        mall.wards += 1

    def is_wanted(self, item: Item, sight: Sight) -> bool:
        return True
