"""Keep a store's monsters from attacking this round."""

from krampus.mall.box import Box
from krampus.mall.cards import Item
from krampus.mall.effects.items.base import Always, Moment, Sight, Unaimed, store_faced
from krampus.mall.state import Draft, Position

LEAST_GAIN = 0.6  # in the unit of `fight`, for a single-use one


class Lull(Unaimed):
    since = 1
    marks_a_store = True
    moment, search = Moment.BEFORE_RESTING, Always.LAST

    def can_play(self, box: Box, mall: Position, item: Item) -> bool:
        store = store_faced(mall)
        return store is not None and any(store.monsters) and not store.lulled

    def play(self, mall: Draft, item: Item) -> None:
        number = mall.shoppers[mall.seat].place
        mall.set_store(number, mall.stores[number - 1]._replace(lulled=True))

    def is_wanted(self, item: Item, sight: Sight) -> bool:
        state, fight = sight.state, sight.fight
        assert fight
        # Teammates who have yet to act may well remove the danger.
        return item.lasting or fight.exposure(state.shoppers[state.seat].space) >= LEAST_GAIN * (1 + fight.followers)
