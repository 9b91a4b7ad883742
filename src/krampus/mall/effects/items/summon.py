"""Pull a friend to its holder's space."""

from krampus.mall import events
from krampus.mall.box import Box
from krampus.mall.cards import Item
from krampus.mall.effects.items.base import Aimed, Moment, Sight, store_faced
from krampus.mall.state import LOBBY, PORTAL, Draft, Position, State
from krampus.mall.tactics.route import latecomers, monsters_in

MOST_MONSTERS = 2  # that may be left, for a single-use one


class Summon(Aimed):
    since = 1
    saves_a_move = left_behind = True
    moment, search = Moment.IN_POSITION, ("attack", "end", "leave")

    def friends(self, box: Box, mall: Position, item: Item) -> list[int]:
        store, here = store_faced(mall), mall.shoppers[mall.seat].place
        if store is None or store.encounter is None:  # so that being pulled in never has to draw one
            return []
        return [seat for seat, other in enumerate(mall.shoppers) if other.place not in (here, PORTAL)]

    def play(self, mall: Draft, item: Item, friend: int) -> None:
        me = mall.shoppers[mall.seat]
        mall.put(friend, me.place, me.space)
        mall.tell(events.Summoned, friend, me.place)

    def pick_friend(self, item: Item, sight: Sight) -> int | None:
        """Someone who needs this gift, once the fight is nearly over. Never out of a fight for another one.

        Nor anybody on their last heart, who would have no say in it.
        """
        state, later = sight.state, sight.box.seats_after[sight.state.seat]
        if monsters_in(state.stores[sight.store - 1]) > MOST_MONSTERS and not item.lasting:
            return None
        free = [
            seat
            for seat in latecomers(state, sight.store)
            if (friend := state.shoppers[seat]).hp > 1 and friend.place not in friend.needs
        ]
        # The furthest away first: in another store, then with no turn left this round.
        return min(free, key=lambda seat: (state.shoppers[seat].place == LOBBY, seat in later), default=None)

    def is_worth_searching(self, state: State, friend: int | None) -> bool:
        if friend is None or state.shoppers[friend].hp == 1:
            return False
        return state.shoppers[state.seat].place in state.shoppers[friend].needs
