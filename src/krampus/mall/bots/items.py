"""When an item is worth playing or passing. A lasting one is used whenever it helps, and any other when it counts."""

from collections.abc import Sequence

from krampus.mall.bots.fight import FROM_INSIDE, Fight, Foe, odds
from krampus.mall.bots.hand import Hand
from krampus.mall.bots.route import latecomers, monsters_in
from krampus.mall.box import Box
from krampus.mall.cards import Item
from krampus.mall.rules.checks import entry_check
from krampus.mall.state import LOBBY, PORTAL, State

# What a single-use item must gain before it is spent.
BOOST_FACES = 3  # of the d10, turned from misses into hits
WEAKEN_FACES = 4  # likewise, over this round's attacks
SECOND_ATTACK_ODDS = 0.5
SNEAK_ODDS = 0.7  # the door must be harder than this
LULL_GAIN = 0.6  # in the unit of `fight`
REACH_GAIN = 1.2  # likewise
SUMMON_MONSTERS = 2  # at most this many may be left

AFTER_AN_ATTACK = frozenset(("second_attack", "summon", "lull"))


def _play(item: Item, legal: Sequence[str], friend: int | None = None) -> str | None:
    action = f"play:{item.id}" if friend is None else f"play:{item.id}:{friend}"
    return action if action in legal else None


def at_once(box: Box, state: State, hand: Hand, legal: Sequence[str]) -> str | None:
    """Wards and healing, which gain nothing by being kept."""
    for item in hand.effects.get("ward", ()):
        return _play(item, legal)
    if "heal" not in hand.effects:
        return None
    place = state.shoppers[state.seat].place
    hp, patient = min([(other.hp, seat) for seat, other in enumerate(state.shoppers) if other.place == place])
    for item in hand.effects["heal"]:
        if hp < box.full_hp and (hp == 1 or item.lasting or item.amount <= box.full_hp - hp):
            return _play(item, legal, patient)
    return None


def sneak(box: Box, state: State, hand: Hand, legal: Sequence[str], store: int) -> str | None:
    for item in hand.effects.get("sneak", ()):
        chance = entry_check(box, state, state.seat, store).odds
        if item.lasting or (chance < SNEAK_ODDS and store in state.shoppers[state.seat].needs):
            return _play(item, legal)
    return None


def dash(hand: Hand, legal: Sequence[str], urgent: bool) -> str | None:
    for item in hand.effects.get("dash", ()):
        if item.lasting or urgent:
            return _play(item, legal)
    return None


def summon(box: Box, state: State, hand: Hand, legal: Sequence[str]) -> str | None:
    """Pull in someone who needs this gift, once the fight is nearly over. Never out of a fight for another one."""
    if "summon" not in hand.effects:
        return None
    place = state.shoppers[state.seat].place
    later = box.seats_after[state.seat]
    item = hand.effects["summon"][0]
    if monsters_in(state.stores[place - 1]) > SUMMON_MONSTERS and not item.lasting:
        return None
    # The furthest away first: in another store, then with no turn left this round.
    for seat in sorted(latecomers(state, place), key=lambda seat: (state.shoppers[seat].place == LOBBY, seat in later)):
        friend = state.shoppers[seat]
        if friend.place != PORTAL and friend.place not in friend.needs:
            return _play(item, legal, seat)
    return None


def reach(state: State, fight: Fight, legal: Sequence[str]) -> str | None:
    """A single-use reach, for a much better target than any that is in reach already."""
    for item in fight.hand.effects.get("reach", ()):
        if not item.lasting and (action := _play(item, legal)):
            space, turn = state.shoppers[state.seat].space, state.turn
            without, _ = fight.best_attack(space, max(turn.reach, fight.hand.reach), turn.bonus)
            if fight.best_attack(space, item.reach, turn.bonus)[0] >= without + REACH_GAIN:
                return action
    return None


def _faces_gained(need: int, amount: int) -> float:
    return round(10 * (odds(need - amount) - odds(need)))


def before_attack(state: State, fight: Fight, legal: Sequence[str], foe: Foe) -> str | None:
    hand = fight.hand
    need = foe.defense - fight.company[state.shoppers[state.seat].space] - hand.might - state.turn.bonus
    for item in hand.effects.get("weaken", ()):
        gain = _faces_gained(need, item.amount)
        gain += item.amount * min(fight.followers / FROM_INSIDE, len(fight.foes) - 1)
        if item.lasting or gain >= min(WEAKEN_FACES, 2 * item.amount):
            return _play(item, legal)
    for item in hand.effects.get("attack", ()):
        if not item.lasting and _faces_gained(need, item.amount) >= min(BOOST_FACES, item.amount):
            return _play(item, legal)
    return None


def second_attack(state: State, fight: Fight, legal: Sequence[str]) -> str | None:
    space, hand = state.shoppers[state.seat].space, fight.hand
    for item in hand.effects.get("second_attack", ()):
        if action := _play(item, legal):
            _, foe = fight.best_attack(space, max(item.reach, hand.reach))
            if foe and (item.lasting or odds(foe.defense - fight.company[space] - hand.might) >= SECOND_ATTACK_ODDS):
                return action
    return None


def lull(state: State, fight: Fight, legal: Sequence[str]) -> str | None:
    for item in fight.hand.effects.get("lull", ()):
        # Teammates who have yet to act may well remove the danger.
        if item.lasting or fight.exposure(state.shoppers[state.seat].space) >= LULL_GAIN * (1 + fight.followers):
            return _play(item, legal)
    return None


def pass_on(box: Box, state: State, hand: Hand) -> str | None:
    """At the end of a turn. Tools go only onward in turn order, and protection only to the worse hurt."""
    me = state.shoppers[state.seat]
    for effect, items in hand.effects.items():
        item = items[0]
        if effect in ("guard", "defense"):
            if me.hp == box.full_hp or (effect == "guard" and me.hp > 1):
                for seat, other in enumerate(state.shoppers):
                    if other.hp == 1 and other.place == me.place and not _protected(box, other.items, effect):
                        return f"give:{item.id}:{seat}"
        elif _is_spare(state, item):
            for seat in box.seats_after[state.seat]:
                other = state.shoppers[seat]
                if other.place == me.place and (me.place != LOBBY or other.needs):
                    return f"give:{item.id}:{seat}"
    return None


def _protected(box: Box, held: tuple[str, ...], effect: str) -> bool:
    return any(box.items[card].effect == effect for card in held)


def _is_spare(state: State, item: Item) -> bool:
    """Whether the next shopper here can use something that its holder cannot."""
    me = state.shoppers[state.seat]
    if me.place == LOBBY:
        return not me.needs and item.effect in ("sneak", "stealth", "dash")
    weapon = item.lasting and item.effect in ("attack", "reach", "second_attack")
    return weapon and monsters_in(state.stores[me.place - 1]) > 1
