"""A position as numbers: a row for each shopper, a row for each store, and one for the whole mall.

Cards count by their figures and effects, never by name: an item by its powers, or by when it is played and its worth.
The positions of one search differ in a row or two, so each row is worked out once and cached as bytes.
"""

from array import array
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from statistics import fmean
from typing import NamedTuple

from krampus.mall.box import Box
from krampus.mall.cards import PLAYER_COUNTS, SLOTS, STORES
from krampus.mall.checks import door, foes_in, prey
from krampus.mall.effects import uses_in
from krampus.mall.effects.items.base import Moment
from krampus.mall.figures import Foe
from krampus.mall.rules.krampus import CARDS_A_ROUND, lobby_wounds
from krampus.mall.state import DOORWAY, LOBBY, MIDNIGHT, PORTAL, Shopper, State, Store
from krampus.mall.tactics.fight import odds, odds_with

SEATS = max(PLAYER_COUNTS)
TIES = 4  # a shopper is in a store and needs it, is just in it, needs it from the lobby, or needs it from elsewhere
SHOPPER_WIDTH = TIES * len(STORES) + 64
STORE_WIDTH = 26
MALL_WIDTH = 31
WIDTH = SEATS * SHOPPER_WIDTH + len(STORES) * STORE_WIDTH + MALL_WIDTH

LONGEST_HOUR = 2.0  # rounds; with a slower clock than this, one more hour hardly matters
_CAP = 5
_CACHED = 4096  # rows of each kind
_SAFE = len(SLOTS) + 1  # as `first_slot`: every monster has struck already


def _row(values: Iterable[float]) -> bytes:
    """Pack numbers as float32, capped so that an outlandish pack looks like a merely hard one."""
    return array("f", [value if value < _CAP else _CAP for value in values]).tobytes()


def _mean(values: Iterable[float]) -> float:
    return fmean(list(values) or [0])


def _swings(defense: int) -> float:
    """The attacks that it takes to defeat a monster, with a little help."""
    return 1 / max(0.15, odds(defense - 1))


def _work(foes: Iterable[Foe]) -> float:
    return sum([foe.hits * _swings(foe.defense + foe.ignores_support) for foe in foes]) / 4


_NOBODY = _row([0] * SHOPPER_WIDTH)
_NO_FIGHT = _row([0] * 9)


class Strength(NamedTuple):
    """What a shopper brings to a fight."""

    ready: tuple[str, ...]
    resting: tuple[str, ...]
    bonus: int
    reach: int
    lives: int


class Features:
    def __init__(self, box: Box) -> None:
        self.box, self._uses = box, uses_in(box)
        self._pace = CARDS_A_ROUND * _mean(box.hours[card] for card in box.krampus_deck)
        self.rounds_an_hour = 1 / max(self._pace, 1 / LONGEST_HOUR)
        cards = max(1, len(box.krampus_deck))
        self._threats = [
            (copies / cards, it) for card, copies in Counter(box.krampus_deck).items() for it in box.threats[card]
        ]
        self.spawns = [  # a round, by store
            CARDS_A_ROUND * sum(share * it.times(number) for share, it in self._threats if it.brings)
            for number in STORES
        ]
        self._met = Counter(name for card in box.encounter_deck for name in box.encounters[card].monsters)
        self._pack = self._describe_pack()
        self._shopper = lru_cache(_CACHED)(self._describe_shopper)
        self._hand = lru_cache(_CACHED)(self._describe_hand)
        self._store = lru_cache(_CACHED)(self._describe_store)
        self._fight = lru_cache(_CACHED)(self._describe_fight)
        self._order = lru_cache(_CACHED)(self._describe_order)
        self._mall = lru_cache(_CACHED)(self._describe_mall)
        self._stores_alone = lru_cache(64)(self._describe_stores)

    def hours_in(self, cards: Iterable[str]) -> int:
        return sum(map(self.box.hours_won.__getitem__, cards))

    def wards_held(self, shoppers: Iterable[Shopper]) -> int:
        hours = self.box.hours_won
        return sum([hours[card] for shopper in shoppers for card in shopper.items])

    def of(self, state: State) -> bytes:
        """`WIDTH` 32-bit floats. No entry, attack or rescue roll may be due."""
        shoppers, turn, pending, actor = state.shoppers, state.turn, state.pending, state.seat
        purpose = pending.purpose if pending else None
        drawing = (pending.seat, *pending.others) if pending and purpose == "item" else ()
        playing, full = state.phase == "players", self.box.full_hp
        described = [self._shopper(it, full[seat], seat in drawing) for seat, it in enumerate(shoppers)]

        crews: dict[int, list[tuple[int, int, Strength, int]]] = {}
        wanted: set[int] = set()
        for seat, shopper in enumerate(shoppers):
            wanted.update(shopper.needs)
            if shopper.place > LOBBY:
                kit = described[seat][1]
                if seat == actor and (turn.bonus or turn.reach):
                    kit = kit._replace(bonus=turn.bonus, reach=max(kit.reach, turn.reach))
                first_slot = 1 if playing else _first_slot(state, seat)
                crews.setdefault(shopper.place, []).append((seat, shopper.space, kit, first_slot))
        fights = [_NO_FIGHT] * len(shoppers)
        for number, crew in crews.items():
            for seat, row in self._fight(number, state.stores[number - 1], state.showing, tuple(crew)):
                fights[seat] = row

        if playing:
            me, moments = shoppers[actor], described[actor][2]
            can_attack = turn.can_attack and (me.place != LOBBY or any(other.place == PORTAL for other in shoppers))
            can_dash = not turn.can_move and not turn.attacks_made and Moment.STUCK_AT_THE_DOOR in moments
            again = turn.attacks_made == 1 and not turn.can_attack and Moment.AFTER_ATTACKING in moments
            order = self._order(actor, turn.can_move, can_attack, can_dash, again, turn.sneaking)
        else:
            order = self._order(None, False, False, False, False, False)

        rows: list[bytes] = []
        for seat, fight in enumerate(fights):
            rows += (described[seat][0], order[seat], fight)
        opening = pending.store if pending and purpose == "encounter" else 0
        cards_due = CARDS_A_ROUND - len(state.showing) if state.phase == "krampus" else 0
        rows += (
            _NOBODY * (SEATS - len(shoppers)),
            self._stores_alone(state.stores, state.showing, state.hour, opening, frozenset(wanted)),
            self._mall(state.hour, len(wanted), purpose == "prowler", cards_due, bool(state.items.drawable())),
        )
        return b"".join(rows)

    def off_the_scale(self, state: State) -> bool:
        """Whether some figure is past the cap, so that the network cannot tell a better position from a worse one."""
        return _CAP in memoryview(self.of(state)).cast("f")

    def _describe_shopper(self, shopper: Shopper, full_hp: int, drawing: bool) -> tuple[bytes, Strength, set[Moment]]:
        needs, place, space, hp, virtue = shopper.needs, shopper.place, shopper.space, shopper.hp, shopper.virtue
        ties = [0] * (TIES * len(STORES))
        for number in needs:
            ties[TIES * (number - 1) + (0 if number == place else 2 if place == LOBBY else 3)] = 1
        if place > LOBBY and place not in needs:
            ties[TIES * (place - 1) + 1] = 1
        price = self.box.item_price
        values = [
            *(1, place == LOBBY, place == PORTAL, place in needs, place > LOBBY and space == DOORWAY),
            *(hp == 1, hp == 2, hp / 6, full_hp / 6, len(needs) / 3, not needs),
            *(virtue % price / max(1, price - 1), virtue // price + drawing),
        ]
        items, moments = self._hand(shopper.items, shopper.resting)
        powers = self.box.powers(shopper.items + shopper.resting)
        lives = hp + (self.box.powers(shopper.items).saves > 0)
        return _row(ties + values) + items, Strength(shopper.items, shopper.resting, 0, powers.reach, lives), moments

    def _describe_hand(self, ready: tuple[str, ...], resting: tuple[str, ...]) -> tuple[bytes, set[Moment]]:
        box, held = self.box, ready + resting
        hand = box.powers(held)
        might, armour = float(hand.might), float(hand.armour)
        if box.has_kinds and self._met:
            against = [(count / self._met.total(), box.powers(held, (), name)) for name, count in self._met.items()]
            might, armour = (
                sum(share * it.might for share, it in against),
                sum(share * it.armour for share, it in against),
            )
        played = dict.fromkeys(product(Moment, (False, True)), 0.0)
        for use in map(self._uses.__getitem__, held):
            for effect, item in use.played:
                if not effect.hours_won:  # the clock counts those
                    played[effect.moment, use.lasting] += (
                        effect.worth / 2 * (item.amount or 1) ** 0.5 / (1 + len(use.prices))
                    )
        moments = {effect.moment for card in ready for effect, _ in self._uses[card].played}
        values = [
            *(might / 2, armour / 2, hand.reach > 0, hand.reach > 1, box.powers(ready).reach > 0, hand.stealth),
            *(hand.saves, hand.parry / 4, hand.grip / 2, hand.cheer),
            *(hand.attack_rerolls, hand.defense_rerolls, hand.entry_rerolls + hand.rescue_rerolls / 2),
            *(
                sum(
                    [
                        self._uses[card].worth
                        for card in held
                        if not self._uses[card].lasting and not box.hours_won[card]
                    ]
                )
                / 5,
            ),
            *played.values(),
            sum([self._uses[card].worth for card in held if self._uses[card].lasting]) / 8,
            any(
                self._uses[card].lasting and effect.moment is Moment.AFTER_ATTACKING
                for card in ready
                for effect, _ in self._uses[card].played
            ),
            bool(held) and not box.innate.issuperset(held),  # a thief would find something
        ]
        return _row(values), moments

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
        box = self.box
        foes = foes_in(box, showing, number, store)
        crowd, backing, given = [0] * (len(SLOTS) + 1), [0] * (len(SLOTS) + 1), {}
        for seat, space, kit, _ in crew:
            given[seat] = 1 + box.powers(kit.ready, kit.resting).cheer
            crowd[space] += 1
            backing[space] += given[seat]
        occupied, rows = frozenset([space for space in SLOTS if crowd[space]]), []
        for seat, space, kit, first_slot in crew:
            support, held = backing[space] - given[seat] if space else 0, kit.ready + kit.resting
            here = anywhere = across = wounds = 0.0
            lost = [1.0] + [0.0] * (kit.lives - 1)  # the chances of losing so many HP, and no more
            for slot, foe in foes:
                powers, helped = box.powers(held, (), foe.id if box.has_kinds else None), not foe.ignores_support
                need, distance = foe.defense - powers.might - kit.bonus, abs(slot - space)
                there = backing[slot] - given[seat] * (slot == space)
                anywhere = max(anywhere, odds_with(need - there * helped, powers.attack_rerolls))
                if space and distance <= kit.reach:
                    here = max(here, odds_with(need - support * helped, powers.attack_rerolls))
                if not distance:
                    across = box.monsters[foe.id].defense * foe.hits / 5
                # Somebody who has yet to pick a space is taken to be alone.
                aim = prey(slot, foe.hunts, occupied if space else frozenset([DOORWAY]))
                if store.lulled or slot < first_slot or space not in aim:
                    continue
                need = foe.attack - support * helped - powers.armour - powers.parry // 2
                risk = (1 - odds_with(need, powers.defense_rerolls)) / len(aim)
                wounds += risk * foe.wounds
                before = [0.0] * foe.wounds + lost
                lost = [(1 - risk) * chance + risk * earlier for chance, earlier in zip(lost, before, strict=False)]
            capture = 1 - sum(lost)
            fighting = store.encounter is not None
            values = (support / 2, here, max(here, anywhere), across, wounds, 2 * capture)
            rows.append((seat, _row((*values, fighting, fighting * len(foes) / 2, fighting and len(foes) == 1))))
        return rows

    def _describe_stores(
        self, stores: tuple[Store, ...], showing: tuple[str, ...], hour: int, opening: int, wanted: frozenset[int]
    ) -> bytes:
        pressing, die = self.box.pressing(showing), self._entry_die(hour)
        return b"".join(
            [
                self._store(number, store, pressing[number], die, number == opening, number in wanted)
                for number, store in enumerate(stores, 1)
            ]
        )

    def _describe_store(
        self, number: int, store: Store, showing: tuple[str, ...], die: int, opening: bool, wanted: bool
    ) -> bytes:
        box, is_open = self.box, store.encounter is not None
        # What cards do for a round is told apart from what lasts.
        foes = [foe for _, foe in foes_in(box, (), number, store._replace(weakened=0))]
        now = [foe for _, foe in foes_in(box, showing, number, store)]
        mood, calm = box.moods(showing)[number], box.moods(())[number]
        fiercer = _mean(mood.foes[name].attack - calm.foes[name].attack for name in self._met)
        hunting = _mean(mood.foes[name].hunts - calm.foes[name].hunts for name in self._met)
        work, defenses = _work(foes), [foe.defense / 5 for foe in foes] or [0]
        return _row(
            [
                *(wanted, is_open, opening, wanted and not is_open),
                *(is_open and len(foes) == count for count in SLOTS),
                *(is_open * work, (not is_open) * work, (not is_open) * len(foes) / 3, max(defenses), min(defenses)),
                *(sum([foe.hunts for foe in foes]) / 2, sum([foe.attack * foe.wounds for foe in foes]) / 12),
                *(fiercer / 3, hunting, sum([foe.attack * foe.wounds for foe in now if foe.hunts]) / 12),
                *(mood.tougher / 2, _work(now) - work, store.lulled, mood.door / 2),
                (min(6, max(1, die + door(box, (), number, store))) - 1) / 2,
                *(sum([foe.greed for foe in foes]) / 2, len(store.loot) / 2, 4 * self.spawns[number - 1] ** 0.5 / 2),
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
        plain = box.moods(())[1].foes
        foes = [[plain[name] for name in card.monsters] for card in encounters]
        uses, met = [self._uses[card] for card in box.item_deck], [foe for card in foes for foe in card]

        def usually(figure: str) -> float:
            """What Krampus's cards add to a store, by the card."""
            return sum(share * it.share * getattr(it, figure) / (3 if it.kind else 1) for share, it in self._threats)

        return [
            *(players / 4, players == 2, players == 3),
            *(_mean(map(len, foes)) / 3, _mean(map(_work, foes)), _mean(foe.hunts for foe in met)),
            *(
                _mean(foe.attack for foe in met) / 5,
                _mean(foe.wounds - 1 for foe in met),
                _mean(foe.greed for foe in met),
            ),
            _mean(box.traits[foe.id].rally_attack + 2 * box.traits[foe.id].rally_defense for foe in met),
            _mean(box.monsters[foe.id].virtue for foe in met) / box.item_price,
            _mean(card.door for card in encounters),
            *(
                usually("attack"),
                2 * usually("defense"),
                3 * usually("hunts"),
                3 * usually("door"),
                3 * lobby_wounds(box),
            ),
            5 * self.rounds_an_hour * _mean(use.hours_won for use in uses),
            _mean(use.worth for use in uses if not use.hours_won) / 2,
            min(2, len(uses) / 15),
            _work([plain[box.pack.prowler]]) * 2,
        ]


def _first_slot(state: State, seat: int) -> int:
    """After the Player Phase, the lowest slot whose monster has yet to attack this shopper."""
    pending, place = state.pending, state.shoppers[seat].place
    if pending is None or not pending.slot or place < pending.store:
        return _SAFE
    if place > pending.store:
        return 1
    return pending.slot + (
        pending.purpose != "aim" and seat not in pending.others and (seat != pending.seat or not pending.check)
    )
