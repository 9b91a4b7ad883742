"""The Monster Phase: every monster attacks, and then a new one prowls in."""

from krampus.mall import events
from krampus.mall.cards import SLOTS
from krampus.mall.checks import monster_attack, prey
from krampus.mall.rules import items
from krampus.mall.state import DOORWAY, PORTAL, Check, Draft, Pending

TWO_D6 = tuple(f"{left}-{right}" for left in range(1, 7) for right in range(1, 7))
_PROWLER = Pending("prowler")


def begin(mall: Draft) -> None:
    mall.phase = "monsters"
    mall.tell(events.PhaseBegan, "monsters")
    _next_attacker(mall, 0, 0)


def _next_attacker(mall: Draft, after_store: int, after_slot: int) -> None:
    """Go on through stores 1 to 6 and slots 1 to 4, as far as the next roll."""
    occupied: dict[int, list[int]] = {}  # the spaces that players stand on, by store
    for shopper in mall.shoppers:
        if shopper.space and shopper.place >= after_store:
            occupied.setdefault(shopper.place, []).append(shopper.space)
    for number in sorted(occupied):
        store = mall.stores[number - 1]
        if store.lulled:
            if any(store.monsters):
                mall.tell(events.MonstersSlept, number)
            continue
        spaces = frozenset(occupied[number])
        for slot in SLOTS[after_slot:] if number == after_store else SLOTS:
            monster = store.monsters[slot - 1]
            if monster is None:
                continue
            if aim := prey(slot, monster in mall.box.hunters, spaces):
                if len(aim) > 1:
                    mall.pending = Pending("aim", None, number, slot, None, aim)
                else:
                    _strike(mall, number, slot, aim[0])
                return
    mall.pending = _PROWLER


def aim_rolled(mall: Draft, pending: Pending, result: str) -> None:
    store, slot, spaces = pending.store, pending.slot, pending.others
    left, right = map(int, result.split("-"))
    monster = mall.stores[store - 1].monsters[slot - 1]
    assert monster is not None
    mall.tell(events.AimRolled, store, slot, monster, spaces, (left, right))
    if left == right:
        mall.pending = pending
    else:
        _strike(mall, store, slot, spaces[0] if left < right else spaces[1])


def _strike(mall: Draft, store: int, slot: int, space: int) -> None:
    monster, shoppers = mall.stores[store - 1].monsters[slot - 1], mall.shoppers
    assert monster is not None
    seats = []
    for seat in mall.box.turn_order:
        if shoppers[seat].place == store and shoppers[seat].space == space:
            seats.append(seat)
    # The rolls are simultaneous, so support is counted once: a friend who falls first still helps.
    _defend(mall, store, slot, monster_attack(mall.box, mall, store, monster), len(seats) - 1, tuple(seats))


def _defend(mall: Draft, store: int, slot: int, attack: int, support: int, seats: tuple[int, ...]) -> None:
    check = Check(10, attack, support, mall.box.powers(mall.shoppers[seats[0]].items).armour)
    mall.pending = Pending("defense", seats[0], store, slot, check, seats[1:])


def defense_rolled(mall: Draft, pending: Pending, result: str) -> None:
    seat, store, slot, check = pending.seat, pending.store, pending.slot, pending.check
    face, monster = int(result), mall.stores[store - 1].monsters[slot - 1]
    assert seat is not None and check is not None and monster is not None
    mall.tell(events.DefenseRolled, seat, store, slot, monster, check, face)
    if face < check.need:
        _wound(mall, seat)
    if pending.others:
        _defend(mall, store, slot, check.target, check.support, pending.others)
    elif mall.ending is None:
        _next_attacker(mall, store, slot)


def _wound(mall: Draft, seat: int) -> None:
    shopper = mall.shoppers[seat]
    if shopper.hp == 1:
        guards = [mall.box.items[card] for card in shopper.items if mall.box.item_powers[card].saves]
        if guards:
            items.trigger(mall, seat, max(guards, key=lambda item: item.lasting))  # a lasting one costs nothing
            return
    mall.adjust(seat, hp=-1)
    mall.tell(events.Wounded, seat, shopper.hp - 1)
    if shopper.hp == 1:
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
