"""Give HP back to a player in the same place."""

from krampus.mall import events
from krampus.mall.box import Box
from krampus.mall.cards import Item, Pack
from krampus.mall.checks import seats_in
from krampus.mall.effects.base import Aimed, Always, Moment, Sight
from krampus.mall.state import Draft, Position


class Heal(Aimed):
    needs_amount = True
    moment, search = Moment.AT_ONCE, Always.LAST

    def friends(self, box: Box, mall: Position, item: Item) -> list[int]:
        here = seats_in(mall, mall.shoppers[mall.seat].place)
        return [seat for seat in here if mall.shoppers[seat].hp < box.full_hp]

    def play(self, mall: Draft, item: Item, friend: int) -> None:
        healed = min(item.amount, mall.box.full_hp - mall.shoppers[friend].hp)
        mall.adjust(friend, hp=healed)
        mall.tell(events.Healed, friend, healed)

    def pick_friend(self, item: Item, sight: Sight) -> int | None:
        """The worst hurt, if none of it is wasted or they are on their last heart."""
        shoppers = sight.state.shoppers
        hp, patient = min([(other.hp, seat) for seat, other in enumerate(shoppers) if other.place == sight.store])
        return patient if hp == 1 or item.lasting or item.amount <= sight.box.full_hp - hp else None

    def why_useless(self, pack: Pack) -> str | None:
        return "with 1 HP there is never anybody to heal" if pack.house_rules.hp == 1 else None
