"""Buying, drawing, passing and playing items."""

from collections.abc import Sequence

from krampus.mall import events
from krampus.mall.box import Box
from krampus.mall.cards import Item
from krampus.mall.rules.checks import seats_in, targets
from krampus.mall.state import DOORWAY, LOBBY, PORTAL, Draft, Pending, Position, added, removed

AIMED_AT_A_PLAYER = ("heal", "summon")


def works_by_itself(item: Item) -> bool:
    """Whether an item takes effect without being played."""
    return item.effect in ("defense", "stealth", "guard") or (item.lasting and item.effect in ("attack", "reach"))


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
    if item.effect == "ward":
        mall.retired = added(mall.retired, item.id)
    elif not item.lasting:
        mall.items = mall.items.discarding(item.id)


def trigger(mall: Draft, seat: int, item: Item) -> None:
    spend(mall, seat, item)
    mall.tell(events.ItemUsed, seat, item.id)


def friends_to_aim_at(box: Box, mall: Position, item: Item) -> list[int]:
    """The players on whom the current player's healing or summoning item would have an effect."""
    me = mall.shoppers[mall.seat]
    if item.effect == "heal":
        return [seat for seat in seats_in(mall, me.place) if mall.shoppers[seat].hp < box.full_hp]
    # Only into an encounter, so that being pulled in never has to draw one.
    if me.space == DOORWAY or mall.stores[me.place - 1].encounter is None:
        return []
    return [seat for seat, other in enumerate(mall.shoppers) if other.place not in (me.place, PORTAL)]


def can_play(box: Box, mall: Position, item: Item) -> bool:
    """Whether an item that is aimed at nobody would have an effect now. None can be thrown away by a slip."""
    me, turn = mall.shoppers[mall.seat], mall.turn
    match item.effect:
        case "ward":
            return True
        case "sneak":
            return me.place == LOBBY and turn.can_move and not turn.sneaking
        case "dash":
            return not turn.can_move and not turn.attacks_made and (me.place == LOBBY or me.space != DOORWAY)
    if me.space == DOORWAY:
        return False
    store = mall.stores[me.place - 1]
    match item.effect:
        case "attack":
            return turn.can_attack and bool(targets(box, mall, mall.seat, turn.reach))
        case "reach":
            in_reach = targets(box, mall, mall.seat, turn.reach)
            return turn.can_attack and len(targets(box, mall, mall.seat, item.reach)) > len(in_reach)
        case "second_attack":
            return not turn.can_attack and turn.attacks_made == 1 and bool(targets(box, mall, mall.seat, item.reach))
        case "lull":
            return any(store.monsters) and not store.lulled
        case _:
            return any(store.monsters)


def play(mall: Draft, card: str, friend: int | None = None) -> None:
    item, me, turn = mall.box.items[card], mall.shoppers[mall.seat], mall.turn
    spend(mall, mall.seat, item)
    match item.effect:
        case "ward":
            mall.wards += 1
        case "sneak":
            mall.turn = turn._replace(sneaking=True)
        case "dash":
            mall.turn = turn._replace(can_move=True)
        case "attack":
            mall.turn = turn._replace(bonus=turn.bonus + item.amount)
        case "reach":
            mall.turn = turn._replace(reach=item.reach)
        case "second_attack":
            mall.turn = turn._replace(can_attack=True, reach=item.reach)
        case "lull":
            mall.set_store(me.place, mall.stores[me.place - 1]._replace(lulled=True))
        case "weaken":
            store = mall.stores[me.place - 1]
            mall.set_store(me.place, store._replace(weakened=store.weakened + item.amount))
    mall.tell(events.ItemUsed, mall.seat, card)
    if friend is None:
        return
    if item.effect == "heal":
        healed = min(item.amount, mall.box.full_hp - mall.shoppers[friend].hp)
        mall.adjust(friend, hp=healed)
        mall.tell(events.Healed, friend, healed)
    else:
        mall.put(friend, me.place, me.space)
        mall.tell(events.Summoned, friend, me.place)
