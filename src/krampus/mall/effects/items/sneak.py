"""Enter a store with no roll."""

from krampus.mall.box import Box
from krampus.mall.cards import Item
from krampus.mall.checks import entry_check
from krampus.mall.effects.items.base import Moment, Sight, Unaimed
from krampus.mall.state import LOBBY, Draft, Position

MOST_ODDS = 0.7  # the door must be harder than this, for a single-use one


class Sneak(Unaimed):
    since = 1
    role, worth, left_behind = "travel", 1.5, True
    moment, search = Moment.BEFORE_ENTERING, ("enter",)

    def can_play(self, box: Box, mall: Position, item: Item) -> bool:
        return mall.shoppers[mall.seat].place == LOBBY and mall.turn.can_move and not mall.turn.sneaking

    def play(self, mall: Draft, item: Item) -> None:
        mall.turn = mall.turn._replace(sneaking=True)

    def is_wanted(self, item: Item, sight: Sight) -> bool:
        box, state, store = sight.box, sight.state, sight.store
        is_hard = entry_check(box, state, state.seat, store).odds_with_rerolls < MOST_ODDS
        return item.lasting or (is_hard and store in state.shoppers[state.seat].needs)
