"""Buying, drawing, passing and playing items."""

from collections.abc import Sequence

from krampus.mall import events
from krampus.mall.cards import Item
from krampus.mall.effects import PLAYED, effect_of
from krampus.mall.state import Draft, Pending, added, removed


def buy(mall: Draft) -> None:
    mall.adjust(mall.seat, virtue=-mall.box.item_price)
    mall.tell(events.ItemBought, mall.seat)
    deal_items(mall, (mall.seat,))


def deal_items(mall: Draft, seats: Sequence[int]) -> None:
    """Deal an item to each seat, in this order, while any are left."""
    if seats and mall.items.drawable():
        mall.pending = Pending("item", seats[0], others=tuple(seats[1:]))


def item_drawn(mall: Draft, pending: Pending, card: str) -> None:
    assert pending.seat is not None
    shopper = mall.shoppers[pending.seat]
    mall.items = mall.items.without(card)
    mall.set_items(pending.seat, added(shopper.items, card), shopper.resting)
    mall.tell(events.ItemDrawn, pending.seat, card)
    deal_items(mall, pending.others)


def give(mall: Draft, card: str, friend: int) -> None:
    giver, taker = mall.shoppers[mall.seat], mall.shoppers[friend]
    if card in giver.items:
        mall.set_items(mall.seat, removed(giver.items, card), giver.resting)
        mall.set_items(friend, added(taker.items, card), taker.resting)
    else:  # it has worked this round, and rests whoever holds it
        mall.set_items(mall.seat, giver.items, removed(giver.resting, card))
        mall.set_items(friend, taker.items, added(taker.resting, card))
    mall.tell(events.ItemGiven, mall.seat, card, friend)


def spend(mall: Draft, seat: int, item: Item) -> None:
    """A lasting item rests until the next round, a ward leaves the game, and any other is discarded."""
    shopper = mall.shoppers[seat]
    resting = added(shopper.resting, item.id) if item.lasting else shopper.resting
    mall.set_items(seat, removed(shopper.items, item.id), resting)
    if effect_of(item).leaves_the_game:
        mall.retired = added(mall.retired, item.id)
    elif not item.lasting:
        mall.items = mall.items.discarding(item.id)


def trigger(mall: Draft, seat: int, item: Item) -> None:
    spend(mall, seat, item)
    mall.tell(events.ItemUsed, seat, item.id)


def play(mall: Draft, card: str, *friend: int) -> None:
    item = mall.box.items[card]
    effect = PLAYED[item.effect]
    spend(mall, mall.seat, item)
    if effect.tells_events:
        mall.tell(events.ItemUsed, mall.seat, card)
    effect.play(mall, item, *friend)
    if not effect.tells_events:
        mall.tell(events.ItemUsed, mall.seat, card)
