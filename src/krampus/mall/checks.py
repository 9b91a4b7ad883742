"""Who is where, and what each roll needs. The rules, the bots and the odds on the page all ask here."""

from functools import cache

from krampus.mall.box import Box
from krampus.mall.cards import SLOTS, Item
from krampus.mall.state import MIDNIGHT, PORTAL, Check, Position


def seats_in(mall: Position, place: int) -> list[int]:
    return [seat for seat, shopper in enumerate(mall.shoppers) if shopper.place == place]


def captives(mall: Position) -> list[int]:
    return seats_in(mall, PORTAL)


def support_bonus(mall: Position, seat: int) -> int:
    """One for each other player on the same space. The lobby is one space."""
    me = mall.shoppers[seat]
    place, space = me.place, me.space
    company = -1
    for other in mall.shoppers:
        if other.place == place and other.space == space:
            company += 1
    return company


@cache
def prey(slot: int, hunts: bool, occupied: frozenset[int]) -> tuple[int, ...]:
    """The spaces that the monster in a slot may attack: the one across, or else the nearest. Dice part two."""
    nearest = min(abs(space - slot) for space in occupied)
    return tuple(sorted(space for space in occupied if abs(space - slot) == nearest)) if hunts or not nearest else ()


def monster_attack(box: Box, mall: Position, store: int, monster: str) -> int:
    return box.monsters[monster].attack + box.boosts(mall.showing, "attack")[store]


def monster_defense(box: Box, mall: Position, store: int, monster: str) -> int:
    boost = box.boosts(mall.showing, "defense")[store]
    return max(1, box.monsters[monster].defense + boost - mall.stores[store - 1].weakened)


def entry_die(box: Box, mall: Position) -> int:
    """The die pictured beside the hour. Midnight has none, so it shows the last."""
    return box.pack.entry_dice[mall.hour - 1 if mall.hour < MIDNIGHT else -1]


def entry_check(box: Box, mall: Position, seat: int | None, store: int) -> Check:
    """The roll to enter a store. With no seat, it counts nobody's items."""
    encounter = mall.stores[store - 1].encounter
    door = box.encounters[encounter].door if encounter else 0
    needed = entry_die(box, mall) + door
    stealth = 0 if seat is None else box.powers(mall.shoppers[seat].items).stealth
    return Check(6, max(1, min(6, needed) - stealth if box.rules.version > 1 else min(6, needed - stealth)))


def attack_check(box: Box, mall: Position, seat: int, slot: int) -> Check:
    """The roll for an attack by the player whose turn it is."""
    store = mall.shoppers[seat].place
    monster = mall.stores[store - 1].monsters[slot - 1]
    assert monster is not None
    bonus = mall.turn.bonus + box.powers(mall.shoppers[seat].items).might
    return Check(10, monster_defense(box, mall, store, monster), support_bonus(mall, seat), bonus)


def rescue_check(box: Box, mall: Position, seat: int) -> Check:
    return Check(6, entry_die(box, mall), support_bonus(mall, seat))


def reach_item(box: Box, mall: Position, seat: int, distance: int) -> Item:
    """The shortest lasting item that reaches this far, so that a longer one stays ready."""
    long_enough = [card for card in mall.shoppers[seat].items if box.item_powers[card].reach >= distance]
    return box.items[min(long_enough, key=lambda card: box.item_powers[card].reach)]


def targets(box: Box, mall: Position, seat: int, reach: int) -> list[int]:
    """The slots that a player on a space can attack, with this much reach or that of their lasting items."""
    shopper = mall.shoppers[seat]
    monsters, space = mall.stores[shopper.place - 1].monsters, shopper.space
    if shopper.items:
        reach = max(reach, box.powers(shopper.items).reach)
    if not reach:
        return [space] if monsters[space - 1] else []
    return [slot for slot in SLOTS if monsters[slot - 1] and abs(slot - space) <= reach]
