"""A position as numbers: a row for each shopper, a row for each store, and one for the whole mall.

Cards count by their figures and effects, never by name. The positions of one search differ in a row or two,
so each row is worked out once and cached as bytes.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from krampus.mall.box import Box
from krampus.mall.cards import PLAYER_COUNTS, SLOTS, STORES
from krampus.mall.checks import prey
from krampus.mall.effects import effect_of
from krampus.mall.rules.krampus import CARDS_A_ROUND
from krampus.mall.state import DOORWAY, LOBBY, MIDNIGHT, PORTAL, Shopper, State, Store
from krampus.mall.tactics.fight import odds

SEATS = max(PLAYER_COUNTS)
TIES = 4  # a shopper is in a store and needs it, is just in it, needs it from the lobby, or needs it from elsewhere
SHOPPER_WIDTH = TIES * len(STORES) + 48
STORE_WIDTH = 22
MALL_WIDTH = 24
WIDTH = SEATS * SHOPPER_WIDTH + len(STORES) * STORE_WIDTH + MALL_WIDTH

LONGEST_HOUR = 2.0  # rounds; with a slower clock than this, one more hour hardly matters
_CACHED = 4096  # rows of each kind
_SAFE = len(SLOTS) + 1  # as `first_slot`: every monster has struck already


def _row(values: Iterable[float]) -> bytes:
    """Pack numbers as float32, capped so that an outlandish pack looks like a merely hard one."""
    return array("f", [value if value < 3 else 3 for value in values]).tobytes()


def _mean(values: Iterable[float]) -> float:
    return fmean(list(values) or [0])


def _swings(defense: int) -> float:
    """The attacks that it takes to defeat a monster, with a little help."""
    return 1 / max(0.15, odds(defense - 1))


_NOBODY = _row([0] * SHOPPER_WIDTH)
_NO_FIGHT = _row([0] * 9)


class Strength(NamedTuple):
    """What a shopper brings to a fight."""

    might: int
    armour: int
    reach: int
    lives: int
    effects: frozenset[str]


class Features:
    def __init__(self, box: Box) -> None:
        self.box = box
        deck = [box.krampus[card] for card in box.krampus_deck]
        self._pace = CARDS_A_ROUND * _mean(card.hours for card in deck)
        self.rounds_an_hour = 1 / max(self._pace, 1 / LONGEST_HOUR)
        self.spawns = [  # a round, by store
            CARDS_A_ROUND * _mean(card.spawn.stores.count(number) if card.spawn else 0 for card in deck)
            for number in STORES
        ]
        self._wards = frozenset(card for card, item in box.items.items() if effect_of(item).hours_won)
        self._pack = self._describe_pack()
        self._shopper = lru_cache(_CACHED)(self._describe_shopper)
        self._hand = lru_cache(_CACHED)(self._describe_hand)
        self._store = lru_cache(_CACHED)(self._describe_store)
        self._fight = lru_cache(_CACHED)(self._describe_fight)
        self._order = lru_cache(_CACHED)(self._describe_order)
        self._mall = lru_cache(_CACHED)(self._describe_mall)
        self._stores_alone = lru_cache(64)(self._describe_stores)

    def wards_held(self, shoppers: Iterable[Shopper]) -> int:
        wards = self._wards
        return sum([card in wards for shopper in shoppers for card in shopper.items])

    def of(self, state: State) -> bytes:
        """`WIDTH` 32-bit floats. No entry, attack or rescue roll may be due."""
        shoppers, turn, pending, actor = state.shoppers, state.turn, state.pending, state.seat
        purpose = pending.purpose if pending else None
        drawing = (pending.seat, *pending.others) if pending and purpose == "item" else ()
        playing = state.phase == "players"
        described = [self._shopper(shopper, seat in drawing) for seat, shopper in enumerate(shoppers)]

        crews: dict[int, list[tuple[int, int, Strength, int]]] = {}
        wanted: set[int] = set()
        for seat, shopper in enumerate(shoppers):
            wanted.update(shopper.needs)
            if shopper.place > LOBBY:
                kit = described[seat][1]
                if seat == actor and (turn.bonus or turn.reach):
                    kit = kit._replace(might=kit.might + turn.bonus, reach=max(kit.reach, turn.reach))
                first_slot = 1 if playing else _first_slot(state, seat)
                crews.setdefault(shopper.place, []).append((seat, shopper.space, kit, first_slot))
        fights = [_NO_FIGHT] * len(shoppers)
        for number, crew in crews.items():
            for seat, row in self._fight(number, state.stores[number - 1], state.showing, tuple(crew)):
                fights[seat] = row

        if playing:
            me, effects = shoppers[actor], described[actor][1].effects
            can_attack = turn.can_attack and (me.place != LOBBY or any(other.place == PORTAL for other in shoppers))
            can_dash = not turn.can_move and not turn.attacks_made and "dash" in effects
            again = turn.attacks_made == 1 and not turn.can_attack and "second_attack" in effects
            order = self._order(actor, turn.can_move, can_attack, can_dash, again, turn.sneaking)
        else:
            order = self._order(None, False, False, False, False, False)

        rows: list[bytes] = []
        for seat, fight in enumerate(fights):
            rows += (described[seat][0], order[seat], fight)
        opening = pending.store if pending and purpose == "encounter" else 0
        cards_due = CARDS_A_ROUND - len(state.showing) if purpose == "krampus" else 0
        rows += (
            _NOBODY * (SEATS - len(shoppers)),
            self._stores_alone(state.stores, state.showing, state.hour, opening, frozenset(wanted)),
            self._mall(state.hour, len(wanted), purpose == "prowler", cards_due, bool(state.items.drawable())),
        )
        return b"".join(rows)

    def _describe_shopper(self, shopper: Shopper, drawing: bool) -> tuple[bytes, Strength]:
        needs, place, space, hp, virtue = shopper.needs, shopper.place, shopper.space, shopper.hp, shopper.virtue
        ties = [0] * (TIES * len(STORES))
        for number in needs:
            ties[TIES * (number - 1) + (0 if number == place else 2 if place == LOBBY else 3)] = 1
        if place > LOBBY and place not in needs:
            ties[TIES * (place - 1) + 1] = 1
        price = self.box.item_price
        values = [
            *(1, place == LOBBY, place == PORTAL, place in needs, place > LOBBY and space == DOORWAY),
            *(hp == 1, hp == 2, len(needs) / 3, not needs),
            *(virtue % price / max(1, price - 1), virtue // price + drawing),
        ]
        items, kit = self._hand(shopper.items, shopper.resting)
        return _row(ties + values) + items, kit._replace(lives=hp + kit.lives)

    def _describe_hand(self, ready: tuple[str, ...], resting: tuple[str, ...]) -> tuple[bytes, Strength]:
        """The names here are the network's inputs, which are the effects that it was fitted to."""
        items = [self.box.items[card] for card in ready + resting]
        hand, at_hand = self.box.powers(ready + resting), self.box.powers(ready)
        seen = [(effect_of(item).seen_as, item.lasting) for item in items[: len(ready)]]
        once: dict[str, int] = defaultdict(int)
        lasting: dict[str, int] = defaultdict(int)
        for item in items:
            (lasting if item.lasting else once)[effect_of(item).seen_as] += item.amount or 1
        values = [
            *(hand.might / 2, hand.armour / 2, hand.reach > 0, hand.reach > 1, once["attack"] / 4, once["reach"]),
            *(once["second_attack"], lasting["second_attack"], once["heal"] / 2, lasting["heal"], lasting["stealth"]),
            *(once[effect] + 2 * lasting[effect] for effect in ("sneak", "summon", "dash", "lull", "guard")),
            once["weaken"] / 2 + lasting["weaken"],
            ("second_attack", True) in seen,
            at_hand.reach > 0,
        ]
        effects = frozenset({name for name, _ in seen} & {"dash", "second_attack"})
        return _row(values), Strength(hand.might, hand.armour, hand.reach, at_hand.saves > 0, effects)

    def _describe_order(
        self, actor: int | None, can_move: bool, can_attack: bool, can_dash: bool, again: bool, sneaking: bool
    ) -> list[bytes]:
        """What each seat may still do this round. A spent turn reads as the start of the next one."""
        order = self.box.turn_order
        queue = [] if actor is None else [actor] * (can_move or can_attack) + list(self.box.seats_after[actor])
        rows = []
        for seat in range(len(order)):
            mine, waiting = seat == actor, seat in queue
            left = (
                (can_move, can_move or can_attack, can_dash, again, sneaking) if mine else (waiting, waiting, 0, 0, 0)
            )
            ahead = queue.index(seat) if waiting else 0
            position = order.index(seat) / (len(order) - 1)
            rows.append(_row([*left, waiting and not ahead, ahead / 3, position, waiting and seat == order[-1]]))
        return rows

    def _describe_fight(
        self, number: int, store: Store, showing: tuple[str, ...], crew: tuple[tuple[int, int, Strength, int], ...]
    ) -> list[tuple[int, bytes]]:
        """Each shopper's odds of a hit, and what the Monster Phase would do to them if nothing changed."""
        fiercer = self.box.boosts(showing, "attack")[number]
        tougher = self.box.boosts(showing, "defense")[number] - store.weakened
        foes = [(slot, self.box.monsters[name]) for slot, name in enumerate(store.monsters, 1) if name]
        crowd = [0] * (len(SLOTS) + 1)
        for _, space, _, _ in crew:
            crowd[space] += 1
        occupied, rows = frozenset([space for space in SLOTS if crowd[space]]), []
        for seat, space, kit, first_slot in crew:
            support = crowd[space] - 1 if space else 0
            here = anywhere = across = wounds = 0.0
            none, one, two = 1.0, 0.0, 0.0  # the chances of so many wounds
            for slot, foe in foes:
                need, distance = foe.defense + tougher - kit.might, abs(slot - space)
                anywhere = max(anywhere, odds(need - crowd[slot] + (slot == space)))
                if space and distance <= kit.reach:
                    here = max(here, odds(need - support))
                if not distance:
                    across = foe.defense / 5
                # Somebody who has yet to pick a space is taken to be alone.
                aim = prey(slot, foe.id in self.box.hunters, occupied if space else frozenset([DOORWAY]))
                if store.lulled or slot < first_slot or space not in aim:
                    continue
                risk = (1 - odds(foe.attack + fiercer - support - kit.armour)) / len(aim)
                wounds += risk
                none, one, two = none * (1 - risk), one + (none - one) * risk, two + (one - two) * risk
            capture = 1 - sum((none, one, two)[: kit.lives]) if kit.lives <= 3 else 0
            fighting = store.encounter is not None
            values = (support / 2, here, max(here, anywhere), across, wounds, 2 * capture)
            rows.append((seat, _row((*values, fighting, fighting * len(foes) / 2, fighting and len(foes) == 1))))
        return rows

    def _describe_stores(
        self, stores: tuple[Store, ...], showing: tuple[str, ...], hour: int, opening: int, wanted: frozenset[int]
    ) -> bytes:
        fiercer, tougher = self.box.boosts(showing, "attack"), self.box.boosts(showing, "defense")
        die = self._entry_die(hour)
        return b"".join(
            [
                self._store(number, store, fiercer[number], tougher[number], die, number == opening, number in wanted)
                for number, store in enumerate(stores, 1)
            ]
        )

    def _describe_store(
        self, number: int, store: Store, fiercer: int, tougher: int, die: int, opening: bool, wanted: bool
    ) -> bytes:
        foes = [self.box.monsters[name] for name in store.monsters if name]
        is_open = store.encounter is not None
        door = self.box.encounters[store.encounter].door if store.encounter else 0
        work = sum([_swings(foe.defense) for foe in foes]) / 4
        defenses = [foe.defense / 5 for foe in foes] or [0]
        ranged = sum([foe.id in self.box.hunters for foe in foes])
        return _row(
            [
                *(wanted, is_open, opening, wanted and not is_open),
                *(is_open and len(foes) == count for count in SLOTS),
                *(is_open * work, (not is_open) * work, (not is_open) * len(foes) / 3, max(defenses), min(defenses)),
                *(ranged / 2, sum([foe.attack for foe in foes]) / 12, fiercer / 5, ranged * fiercer / 10),
                *(tougher / 2, store.weakened / 2, store.lulled, (min(6, max(1, die + door)) - 1) / 2),
                5 * self.spawns[number - 1],
            ]
        )

    def _entry_die(self, hour: float) -> int:
        return self.box.pack.entry_dice[min(round(hour), MIDNIGHT - 1) - 1]

    def _describe_mall(self, hour: int, wanted: int, prowling: bool, cards_due: int, has_items: bool) -> bytes:
        dice = [_mean(self._entry_die(hour + self._pace * (at + more)) for more in range(3)) for at in (1, 4, 8)]
        doors = [(die - 2) / 2 for die in (self._entry_die(hour), *dice)]
        return _row([*doors, wanted / 3, wanted == 1, prowling, cards_due > 0, cards_due > 1, has_items, *self._pack])

    def _describe_pack(self) -> list[float]:
        box, players = self.box, len(self.box.turn_order)
        encounters = [box.encounters[card] for card in box.encounter_deck]
        foes = [[box.monsters[name] for name in card.monsters] for card in encounters]
        items = [box.items[card] for card in box.item_deck]
        boosts = [box.krampus[card].boost for card in box.krampus_deck]
        return [
            *(players / 4, players == 2, players == 3),
            _mean(map(len, foes)) / 3,
            _mean(sum(_swings(foe.defense) for foe in card) for card in foes) / 4,
            _mean(sum(foe.id in box.hunters for foe in card) for card in foes) / 2,
            _mean(foe.attack for card in foes for foe in card) / 5,
            _mean(foe.virtue for card in foes for foe in card) / 2,
            _mean(card.door for card in encounters),
            _mean(it.amount * len(it.stores) / 6 if it and it.figure == "attack" else 0 for it in boosts),
            _mean(it.amount * len(it.stores) / 6 if it and it.figure == "defense" else 0 for it in boosts),
            5 * self.rounds_an_hour * _mean(effect_of(item).hours_won for item in items),
            2 * _mean(effect_of(item).seen_as in ("attack", "second_attack", "weaken") for item in items),
            _swings(box.monsters[box.pack.prowler].defense) / 2,
        ]


def _first_slot(state: State, seat: int) -> int:
    """After the Player Phase, the lowest slot whose monster has yet to attack this shopper."""
    pending, place = state.pending, state.shoppers[seat].place
    if pending is None or pending.purpose not in ("aim", "defense") or place < pending.store:
        return _SAFE
    if place > pending.store:
        return 1
    return pending.slot + (pending.purpose == "defense" and seat not in (pending.seat, *pending.others))
