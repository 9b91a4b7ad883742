"""Move again, before any attack."""

from krampus.mall.box import Box
from krampus.mall.cards import Item
from krampus.mall.effects.items.base import Moment, Sight, Unaimed
from krampus.mall.state import DOORWAY, LOBBY, Draft, Position, State


class Dash(Unaimed):
    since = 1
    role, worth = "travel", 1.5
    saves_a_move = left_behind = True
    moment, search = Moment.STUCK_AT_THE_DOOR, ("enter", "space", "leave")

    def can_play(self, box: Box, mall: Position, item: Item) -> bool:
        me, turn = mall.shoppers[mall.seat], mall.turn
        return not turn.can_move and not turn.attacks_made and (me.place == LOBBY or me.space != DOORWAY)

    def play(self, mall: Draft, item: Item) -> None:
        mall.turn = mall.turn._replace(can_move=True)

    def is_wanted(self, item: Item, sight: Sight) -> bool:
        return item.lasting or sight.store in sight.state.shoppers[sight.state.seat].needs

    def is_worth_searching(self, state: State, friend: int | None) -> bool:
        return state.shoppers[state.seat].space == DOORWAY
