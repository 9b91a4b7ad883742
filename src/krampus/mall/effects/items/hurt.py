"""A drawback: playing the item costs HP, and never the last."""

from krampus.mall.cards import Item, Pack
from krampus.mall.changes import wound
from krampus.mall.effects.base import Field
from krampus.mall.effects.items.base import Price, Sight
from krampus.mall.state import Draft, Position


class Hurt(Price):
    fields = {"amount": Field(most=3)}
    worth = -0.7

    def can_pay(self, mall: Position, item: Item) -> bool:
        return mall.shoppers[mall.seat].hp > item.amount

    def pay(self, mall: Draft, item: Item) -> None:
        wound(mall, mall.seat, min(item.amount, mall.shoppers[mall.seat].hp - 1))

    def is_affordable(self, item: Item, sight: Sight) -> bool:
        return sight.state.shoppers[sight.state.seat].hp > item.amount + 1

    def why_useless(self, item: Item, pack: Pack) -> str | None:
        frail = all((card.hp or pack.house_rules.hp) <= item.amount for card in pack.shoppers)
        return "nobody has the HP to pay for it" if frail else None
