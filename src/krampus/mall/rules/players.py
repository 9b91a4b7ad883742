"""The Player Phase: moving, meeting monsters, attacking and rescuing."""

from functools import cache

from krampus.mall import events
from krampus.mall.cards import SLOTS, Encounter
from krampus.mall.changes import trigger
from krampus.mall.checks import attack_check, entry_check, least_that_gives, rescue_check
from krampus.mall.rules import items
from krampus.mall.state import LOBBY, Draft, Pending, Turn, added


@cache  # most turns come here, and few differ
def _after_moving(turn: Turn) -> Turn:
    return turn._replace(can_move=False, sneaking=False)


def _after_attacking(turn: Turn) -> Turn:
    return _after_moving(turn)._replace(can_attack=False, attacks_made=turn.attacks_made + 1, bonus=0, reach=0)


def try_to_enter(mall: Draft, store: int) -> None:
    seat, sneaking = mall.seat, mall.turn.sneaking
    mall.turn = _after_moving(mall.turn)
    if sneaking:
        _enter(mall, store)
        return
    check = entry_check(mall.box, mall, seat, store)
    items.spend_for(mall, seat, "stealth")
    if check.target > 1:
        mall.pending = Pending("entry", seat, store, check=check)
    else:
        _enter(mall, store)


def entry_rolled(mall: Draft, pending: Pending, result: str) -> None:
    check, face = pending.check, int(result)
    assert check is not None
    mall.tell(events.EntryRolled, mall.seat, pending.store, check, face)
    if face >= check.need:
        _enter(mall, pending.store)
    else:
        items.reroll(mall, pending)


def _enter(mall: Draft, store: int) -> None:
    mall.put(mall.seat, store)
    mall.tell(events.Entered, mall.seat, store)
    if mall.stores[store - 1].encounter is None and mall.encounters.drawable():
        mall.pending = Pending("encounter", mall.seat, store)


def encounter_drawn(mall: Draft, pending: Pending, card: str) -> None:
    mall.encounters = mall.encounters.without(card)
    place_encounter(mall, pending.store, mall.box.encounters[card])


def place_encounter(mall: Draft, number: int, card: Encounter) -> None:
    """Newcomers fill the empty slots from the lowest, then displace old monsters from the lowest."""
    old = mall.stores[number - 1].monsters
    mall.set_store(number, mall.stores[number - 1]._replace(encounter=card.id))
    mall.tell(events.EncounterDrawn, mall.seat, number, card.id)
    slots = [slot for slot in SLOTS if not old[slot - 1]] + [slot for slot in SLOTS if old[slot - 1]]
    for slot, monster in zip(slots, card.monsters, strict=False):
        mall.set_monster(number, slot, monster)
        mall.tell(events.MonsterPlaced, number, slot, monster, old[slot - 1])


def step_to(mall: Draft, space: int) -> None:
    """Pick a space on entering, which is part of that move, or move to another one."""
    store = mall.shoppers[mall.seat].place
    mall.turn = _after_moving(mall.turn)
    mall.put(mall.seat, store, space)
    mall.tell(events.Stepped, mall.seat, store, space)


def leave(mall: Draft) -> None:
    store = mall.shoppers[mall.seat].place
    mall.turn = _after_moving(mall.turn)
    mall.put(mall.seat, LOBBY)
    mall.tell(events.Left, mall.seat, store)


def attack(mall: Draft, slot: int) -> None:
    seat, shopper = mall.seat, mall.shoppers[mall.seat]
    check = attack_check(mall.box, mall, seat, slot)
    distance = abs(slot - shopper.space)
    if distance > mall.turn.reach:
        trigger(mall, seat, least_that_gives(mall.box, shopper, "reach", distance) or "")
    items.spend_for(mall, seat, "might", mall.stores[shopper.place - 1].monsters[slot - 1])
    mall.turn = _after_attacking(mall.turn)
    mall.pending = Pending("attack", seat, shopper.place, slot, check)


def attack_rolled(mall: Draft, pending: Pending, result: str) -> None:
    store, slot, check = pending.store, pending.slot, pending.check
    seat, face, monster = mall.seat, int(result), mall.stores[store - 1].monsters[slot - 1]
    assert check is not None and monster is not None
    mall.tell(events.AttackRolled, seat, store, slot, monster, check, face)
    if face < check.need:
        items.reroll(mall, pending)
        return
    shop = mall.stores[store - 1]
    if hits_left := mall.box.traits[monster].hits - shop.hurt.count(slot):
        mall.set_store(store, shop._replace(hurt=tuple(sorted([*shop.hurt, slot]))))
        mall.tell(events.MonsterHurt, seat, store, slot, monster, hits_left)
        return
    if shop.loot:
        _recover(mall, store, slot)
    mall.set_monster(store, slot, None)
    mall.adjust(seat, virtue=mall.box.monsters[monster].virtue)
    mall.tell(events.MonsterDefeated, seat, store, slot, monster)
    if not any(mall.stores[store - 1].monsters):
        _clear_store(mall, store)


def _recover(mall: Draft, number: int, slot: int) -> None:
    """Whoever defeats a thief takes all that it stole."""
    for held in [held for held in mall.stores[number - 1].loot if held[0] == slot]:
        store, shopper = mall.stores[number - 1], mall.shoppers[mall.seat]
        at = store.loot.index(held)
        mall.set_store(number, store._replace(loot=store.loot[:at] + store.loot[at + 1 :]))
        mall.set_items(mall.seat, added(shopper.items, held[1]), shopper.resting)
        mall.tell(events.ItemRecovered, mall.seat, number, slot, held[1])


def _clear_store(mall: Draft, number: int) -> None:
    store = mall.stores[number - 1]
    if store.encounter is None:
        mall.tell(events.StoreCleared, number, None)
        return
    mall.encounters = mall.encounters.discarding(store.encounter)
    mall.set_store(number, store._replace(encounter=None))
    mall.tell(events.StoreCleared, number, store.encounter)
    empty_handed = []
    for seat in mall.box.turn_order:
        shopper = mall.shoppers[seat]
        if shopper.place != number:
            continue
        if number in shopper.needs:
            mall.set_shopper(seat, shopper._replace(needs=tuple(need for need in shopper.needs if need != number)))
            mall.tell(events.GiftGained, seat, number, shopper.list_id)
        else:
            empty_handed.append(seat)
    if any(shopper.needs for shopper in mall.shoppers):
        items.deal_items(mall, empty_handed)
    else:
        mall.ending = "gifts"


def try_to_rescue(mall: Draft, captive: int) -> None:
    mall.turn = _after_attacking(mall.turn)
    check = rescue_check(mall.box, mall, mall.seat)
    items.spend_for(mall, mall.seat, "grip")
    mall.pending = Pending("rescue", mall.seat, check=check, others=(captive,))


def rescue_rolled(mall: Draft, pending: Pending, result: str) -> None:
    check, face, captive = pending.check, int(result), pending.others[0]
    assert check is not None
    mall.tell(events.RescueRolled, mall.seat, captive, check, face)
    if face >= check.need:
        mall.set_shopper(captive, mall.shoppers[captive]._replace(place=LOBBY, hp=mall.box.full_hp[captive]))
        mall.tell(events.Rescued, captive)
    else:
        items.reroll(mall, pending)
