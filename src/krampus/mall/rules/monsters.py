"""The Monster Phase: every monster attacks, and then a new one prowls in."""

from krampus.mall import events
from krampus.mall.cards import SLOTS
from krampus.mall.changes import trigger, wound
from krampus.mall.checks import defense_check, foe_in, least_that_gives, prey, support_given
from krampus.mall.effects import ABILITIES
from krampus.mall.effects.monsters.base import AfterAHit
from krampus.mall.rules import items
from krampus.mall.state import PORTAL, Draft, Pending

TWO_D6 = tuple(f"{left}-{right}" for left in range(1, 7) for right in range(1, 7))
AFTER_A_HIT = {name: ability for name, ability in ABILITIES.items() if isinstance(ability, AfterAHit)}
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
        if not any(store.monsters):
            continue
        if store.lulled:
            mall.tell(events.MonstersSlept, number)
            continue
        spaces, foes = frozenset(occupied[number]), mall.box.moods(mall.showing)[number].foes
        for slot in SLOTS[after_slot:] if number == after_store else SLOTS:
            monster = store.monsters[slot - 1]
            if monster is None:
                continue
            if aim := prey(slot, foes[monster].hunts, spaces):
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
    seats, crowd = [], 0
    for seat in mall.box.turn_order:
        shopper = mall.shoppers[seat]
        if shopper.place == store and shopper.space == space:
            seats.append(seat)
            crowd += support_given(mall.box, shopper)
    # The rolls are simultaneous, so support is counted once: a friend who falls first still helps.
    _next_defender(mall, store, slot, tuple(seats), crowd)


def _next_defender(mall: Draft, store: int, slot: int, seats: tuple[int, ...], crowd: int) -> None:
    if seats:
        foe = foe_in(mall.box, mall.showing, store, mall.stores[store - 1], slot)
        check = defense_check(mall.box, mall.shoppers[seats[0]], foe, crowd)
        mall.pending = Pending("defense", seats[0], store, slot, check, seats[1:], crowd)
    elif mall.ending is None:
        _next_attacker(mall, store, slot)


def defense_rolled(mall: Draft, pending: Pending, result: str) -> None:
    seat, store, slot, check = pending.seat, pending.store, pending.slot, pending.check
    box, face, monster = mall.box, int(result), mall.stores[store - 1].monsters[slot - 1]
    assert seat is not None and check is not None and monster is not None
    mall.tell(events.DefenseRolled, seat, store, slot, monster, check, face)
    if face < check.need:
        shopper = mall.shoppers[seat]
        if shopper.items and (parry := least_that_gives(box, shopper, "parry", check.need - face, monster)):
            trigger(mall, seat, parry)
        elif check.rerolls and items.reroll(mall, pending, box.powers(shopper.items, (), monster).parry):
            return
        else:
            wound(mall, seat, 1 + box.traits[monster].wounds)
            if box.monsters[monster].effects and mall.shoppers[seat].hp < shopper.hp and _ability_is_due(mall, pending):
                return
    _next_defender(mall, store, slot, pending.others, pending.crowd)


def _ability_is_due(mall: Draft, hit: Pending) -> bool:
    """Make the draw of the monster's next ability due, if it has one."""
    assert hit.seat is not None
    monster = mall.box.monsters[mall.stores[hit.store - 1].monsters[hit.slot - 1] or ""]
    names = list(dict.fromkeys(["defense", *(part.effect for part in monster.effects)]))
    for name in names[names.index(hit.purpose) + 1 :]:
        ability = AFTER_A_HIT.get(name)
        if ability and mall.shoppers[hit.seat].place != PORTAL and ability.urn(mall.box, mall, hit.seat):
            mall.pending = hit._replace(purpose=name, check=None)
            return True
    return False


def ability_drawn(mall: Draft, pending: Pending, card: str) -> None:
    AFTER_A_HIT[pending.purpose].drawn(mall, pending, card)
    if not _ability_is_due(mall, pending):
        _next_defender(mall, pending.store, pending.slot, pending.others, pending.crowd)
