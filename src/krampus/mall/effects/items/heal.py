"""Give HP back to a player in the same place."""

from krampus.mall import events
from krampus.mall.box import Box
from krampus.mall.cards import Item, Pack
from krampus.mall.checks import seats_in
from krampus.mall.effects.base import NEEDED
from krampus.mall.effects.items.base import Aimed, Always, Moment, Sight
from krampus.mall.state import Draft, Position


class Heal(Aimed):
    since, fields = 1, {"amount": NEEDED}
    moment, search = Moment.AT_ONCE, Always.LAST

    def friends(self, box: Box, mall: Position, item: Item) -> list[int]:
        here = seats_in(mall, mall.shoppers[mall.seat].place)
        return [seat for seat in here if mall.shoppers[seat].hp < box.full_hp[seat]]

    def play(self, mall: Draft, item: Item, friend: int) -> None:
        healed = min(item.amount, mall.box.full_hp[friend] - mall.shoppers[friend].hp)
        mall.adjust(friend, hp=healed)
        mall.tell(events.Healed, friend, healed)

    def pick_friend(self, item: Item, sight: Sight) -> int | None:
        """The worst hurt, if none of it is wasted or they are on their last heart."""
        box, state = sight.box, sight.state
        if not (hurt := self.friends(box, state, item)):
            return None
        hp, patient = min([(state.shoppers[seat].hp, seat) for seat in hurt])
        return patient if hp == 1 or item.lasting or item.amount <= box.full_hp[patient] - hp else None

    def why_useless(self, item: Item, pack: Pack) -> str | None:
        frail = all((card.hp or pack.house_rules.hp) == 1 for card in pack.shoppers)
        return "with 1 HP there is never anybody to heal" if frail else None
