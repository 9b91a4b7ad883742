"""The changes that both the rules and the cards' effects make: spending an item, wounding, and placing a monster."""

from krampus.mall import events
from krampus.mall.state import DOORWAY, PORTAL, Draft, added, removed


def spend(mall: Draft, seat: int, card: str, played: bool = False) -> None:
    """A lasting item rests until the next round, a ward that is played leaves the game, and any other is discarded."""
    shopper, lasting = mall.shoppers[seat], mall.box.items[card].lasting
    mall.set_items(seat, removed(shopper.items, card), added(shopper.resting, card) if lasting else shopper.resting)
    if played and mall.box.hours_won[card]:
        mall.retired = added(mall.retired, card)
    elif not lasting:
        mall.items = mall.items.discarding(card)


def trigger(mall: Draft, seat: int, card: str) -> None:
    spend(mall, seat, card)
    mall.tell(events.ItemUsed, seat, card)


def wound(mall: Draft, seat: int, amount: int) -> None:
    hp = mall.shoppers[seat].hp
    left = max(0, hp - amount)
    if not left and (guards := mall.box.spent_on(mall.shoppers[seat].items, "saves")):
        trigger(mall, seat, guards[0])
        left = 1
    if left < hp:
        mall.adjust(seat, hp=left - hp)
        mall.tell(events.Wounded, seat, left)
    if not left:
        mall.put(seat, PORTAL, DOORWAY)
        mall.captures += 1
        mall.tell(events.Captured, seat)
        if all(other.place == PORTAL for other in mall.shoppers):
            mall.ending = "portal"


def spawn(mall: Draft, store: int, monster: str) -> None:
    """Place a monster in the lowest empty slot, unless the store is full."""
    monsters = mall.stores[store - 1].monsters
    if None in monsters:
        slot = monsters.index(None) + 1
        mall.set_monster(store, slot, monster)
        mall.tell(events.MonsterPlaced, store, slot, monster, None)
    else:
        mall.tell(events.StoreFull, store, monster)
