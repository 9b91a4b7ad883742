"""Buying, drawing, passing and playing items."""

from collections.abc import Sequence

from krampus.mall import events
from krampus.mall.changes import spend, trigger
from krampus.mall.effects import uses_in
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


def play(mall: Draft, card: str, friend: int | None = None) -> None:
    use = uses_in(mall.box)[card]
    spend(mall, mall.seat, card, played=True)
    if use.tells_events:
        mall.tell(events.ItemUsed, mall.seat, card)
    use.play(mall, friend)
    if not use.tells_events:
        mall.tell(events.ItemUsed, mall.seat, card)


def spend_for(mall: Draft, seat: int, power: str, monster: str | None = None) -> None:
    """Spend every item that adds one of the `Powers` to a roll. A weapon works so often that it goes untold."""
    if ready := mall.shoppers[seat].items:
        for card in mall.box.spent_on(ready, power, monster):
            if power == "might" and mall.box.items[card].lasting:
                spend(mall, seat, card)
            else:
                trigger(mall, seat, card)


def reroll(mall: Draft, failed: Pending, parry: int = 0) -> bool:
    """Make a failed roll due again, if an item grants that and some face would succeed."""
    seat, check = failed.seat, failed.check
    assert seat is not None and check is not None
    if not check.rerolls or check.need - parry > check.sides:
        return False
    # An item that another of its effects has spent on this same roll costs nothing more, so it comes first.
    held = mall.shoppers[seat].items
    spent = [card for card in check.rerolls if check.rerolls.count(card) > held.count(card)]
    card = (spent or check.rerolls)[0]
    if not spent:
        spend(mall, seat, card)
    mall.tell(events.ItemUsed, seat, card)
    mall.pending = failed._replace(check=check._replace(rerolls=removed(check.rerolls, card)))
    return True
