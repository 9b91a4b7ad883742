"""Lower the Defense of a store's monsters for this round."""

from krampus.mall.box import Box
from krampus.mall.cards import Item
from krampus.mall.effects.base import NEEDED
from krampus.mall.effects.items.base import Moment, Sight, Unaimed, store_faced
from krampus.mall.state import Draft, Position
from krampus.mall.tactics.fight import FROM_INSIDE

LEAST_FACES = 4  # that a single-use one must turn from misses into hits, over this round's attacks


class Weaken(Unaimed):
    since, fields = 1, {"amount": NEEDED}
    helps_to_hit = marks_a_store = True
    worth = 2.0
    moment, urgency, search = Moment.BEFORE_ATTACKING, 1, ("attack", "end")

    def can_play(self, box: Box, mall: Position, item: Item) -> bool:
        store = store_faced(mall)
        return store is not None and any(store.monsters)

    def play(self, mall: Draft, item: Item) -> None:
        number = mall.shoppers[mall.seat].place
        store = mall.stores[number - 1]
        mall.set_store(number, store._replace(weakened=store.weakened + item.amount))

    def is_wanted(self, item: Item, sight: Sight) -> bool:
        fight = sight.fight
        assert fight
        gain = sight.faces_gained(item.amount) + item.amount * min(fight.followers / FROM_INSIDE, len(fight.foes) - 1)
        return item.lasting or gain >= min(LEAST_FACES, 2 * item.amount)
