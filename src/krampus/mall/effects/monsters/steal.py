"""Its hit takes an item at random, which goes to whoever defeats it."""

from krampus.mall import events
from krampus.mall.box import Box
from krampus.mall.cards import Part
from krampus.mall.effects.monsters.base import AfterAHit
from krampus.mall.figures import Traits
from krampus.mall.state import Draft, Pending, Position, removed


class Steal(AfterAHit):
    def traits(self, part: Part) -> Traits:
        return Traits(greed=1)

    def urn(self, box: Box, mall: Position, seat: int) -> tuple[str, ...]:
        victim = mall.shoppers[seat]
        return tuple(sorted(card for card in victim.items + victim.resting if card not in box.innate))

    def drawn(self, mall: Draft, hit: Pending, card: str) -> None:
        assert hit.seat is not None
        victim, store = mall.shoppers[hit.seat], mall.stores[hit.store - 1]
        if card in victim.resting:
            mall.set_items(hit.seat, victim.items, removed(victim.resting, card))
        else:
            mall.set_items(hit.seat, removed(victim.items, card), victim.resting)
        mall.set_store(hit.store, store._replace(loot=tuple(sorted([*store.loot, (hit.slot, card)]))))
        mall.tell(events.ItemStolen, hit.seat, hit.store, hit.slot, store.monsters[hit.slot - 1] or "", card)
