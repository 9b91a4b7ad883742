"""Who is where, and what each roll needs. The rules, the bots and the odds on the page all ask here."""

from functools import cache
from itertools import accumulate
from math import prod

from krampus.mall.box import Box
from krampus.mall.cards import SLOTS
from krampus.mall.figures import Foe
from krampus.mall.state import MIDNIGHT, PORTAL, Check, Position, Shopper, Store, removed

_NOBODY = Shopper()


def seats_in(mall: Position, place: int) -> list[int]:
    return [seat for seat, shopper in enumerate(mall.shoppers) if shopper.place == place]


def captives(mall: Position) -> list[int]:
    return seats_in(mall, PORTAL)


def company(mall: Position, seat: int) -> int:
    """The other players on the same space. The lobby is one space."""
    me = mall.shoppers[seat]
    place, space = me.place, me.space
    count = -1
    for other in mall.shoppers:
        if other.place == place and other.space == space:
            count += 1
    return count


def support_given(box: Box, shopper: Shopper) -> int:
    return 1 + box.powers(shopper.items, shopper.resting).cheer if box.has_cheer else 1


def support_bonus(box: Box, mall: Position, seat: int) -> int:
    if not box.has_cheer:
        return company(mall, seat)
    me = mall.shoppers[seat]
    here = [other for other in mall.shoppers if (other.place, other.space) == (me.place, me.space)]
    return sum([support_given(box, other) for other in here]) - support_given(box, me)


@cache
def prey(slot: int, hunts: bool, occupied: frozenset[int]) -> tuple[int, ...]:
    """The spaces that the monster in a slot may attack: the one across, or else the nearest. Dice part two."""
    nearest = min(abs(space - slot) for space in occupied)
    return tuple(sorted(space for space in occupied if abs(space - slot) == nearest)) if hunts or not nearest else ()


def foe_in(box: Box, showing: tuple[str, ...], number: int, store: Store, slot: int) -> Foe:
    """The monster in a slot, with all that cards, its neighbours and the fight have done to it."""
    foe = box.moods(showing)[number].foes[store.monsters[slot - 1] or ""]
    if not (store.weakened or store.hurt or box.has_rallies):
        return foe
    beside = [box.traits[name] for at, name in enumerate(store.monsters, 1) if name and abs(at - slot) == 1]
    return foe._replace(
        attack=foe.attack + sum([it.rally_attack for it in beside]),
        defense=max(1, foe.defense + sum([it.rally_defense for it in beside]) - store.weakened),
        hits=foe.hits - store.hurt.count(slot),
    )


def foes_in(box: Box, showing: tuple[str, ...], number: int, store: Store) -> list[tuple[int, Foe]]:
    """Each monster of a store, after its slot."""
    if store.weakened or store.hurt or box.has_rallies:
        return [(slot, foe_in(box, showing, number, store, slot)) for slot in SLOTS if store.monsters[slot - 1]]
    foes = box.moods(showing)[number].foes
    return [(slot, foes[name]) for slot, name in enumerate(store.monsters, 1) if name]


def entry_die(box: Box, mall: Position) -> int:
    """The die pictured beside the hour. Midnight has none, so it shows the last."""
    return box.pack.entry_dice[mall.hour - 1 if mall.hour < MIDNIGHT else -1]


def door(box: Box, showing: tuple[str, ...], number: int, store: Store) -> int:
    """What cards add to the roll needed to enter a store."""
    return box.moods(showing)[number].door + (box.encounters[store.encounter].door if store.encounter else 0)


def entry_check(box: Box, mall: Position, seat: int | None, store: int) -> Check:
    """The roll to enter a store. With no seat, it counts nobody's items."""
    needed = entry_die(box, mall) + door(box, mall.showing, store, mall.stores[store - 1])
    me = _NOBODY if seat is None else mall.shoppers[seat]
    powers = box.powers(me.items, me.resting)
    needed = (min(6, needed) if box.rules.version > 1 else needed) - powers.stealth
    rerolls = box.spent_on(me.items, "entry_rerolls") if powers.entry_rerolls else ()
    return Check(6, max(1, min(6, needed)), 0, 0, rerolls)


def attack_check(box: Box, mall: Position, seat: int, slot: int) -> Check:
    """The roll for an attack by the player whose turn it is."""
    me = mall.shoppers[seat]
    foe = foe_in(box, mall.showing, me.place, mall.stores[me.place - 1], slot)
    powers = box.powers(me.items, me.resting, foe.id if box.has_kinds else None)
    support = 0 if foe.ignores_support else support_bonus(box, mall, seat)
    rerolls = box.spent_on(me.items, "attack_rerolls", foe.id) if powers.attack_rerolls else ()
    return Check(10, foe.defense, support, mall.turn.bonus + powers.might, rerolls)


def defense_check(box: Box, me: Shopper, foe: Foe, crowd: int) -> Check:
    """`crowd` is the support that all on the space give, this player too."""
    powers = box.powers(me.items, me.resting, foe.id if box.has_kinds else None)
    support = 0 if foe.ignores_support else crowd - support_given(box, me)
    rerolls = box.spent_on(me.items, "defense_rerolls", foe.id) if powers.defense_rerolls else ()
    return Check(10, foe.attack, support, powers.armour, rerolls)


def dodge_odds(box: Box, held: tuple[str, ...], monster: str | None, check: Check) -> float:
    """The chance that a defence roll ends well, with every reroll and parry. A reroll may spend the parry's card."""
    hands = accumulate(check.rerolls, removed, initial=held)
    throws = [check._replace(bonus=check.bonus + box.powers(hand, (), monster).parry) for hand in hands]
    return 1 - prod([1 - throw.odds for throw in throws]) if check.rerolls else throws[0].odds


def rescue_check(box: Box, mall: Position, seat: int) -> Check:
    me = mall.shoppers[seat]
    grip, rerolls = box.powers(me.items, me.resting).grip, box.spent_on(me.items, "rescue_rerolls")
    return Check(6, entry_die(box, mall), support_bonus(box, mall, seat), grip, rerolls)


def least_that_gives(box: Box, me: Shopper, power: str, amount: int, monster: str | None = None) -> str | None:
    """The weakest item with enough of one of the `Powers`, so that a stronger one stays ready."""
    amounts = {
        card: getattr(box.powers((card,), (), monster), power) for card in box.spent_on(me.items, power, monster)
    }
    return min([card for card in amounts if amounts[card] >= amount], key=amounts.__getitem__, default=None)


def targets(box: Box, mall: Position, seat: int, reach: int) -> list[int]:
    """The slots that a player on a space can attack, with this much reach or that of their lasting items."""
    shopper = mall.shoppers[seat]
    monsters, space = mall.stores[shopper.place - 1].monsters, shopper.space
    if shopper.items:
        reach = max(reach, box.powers(shopper.items).reach)
    if not reach:
        return [space] if monsters[space - 1] else []
    return [slot for slot in SLOTS if monsters[slot - 1] and abs(slot - space) <= reach]
