"""The mall as numbers, for learning. docs/observations.md has the layout."""

from array import array
from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Final

import numpy as np
from numpy.typing import NDArray

from krampus.core.game import Layout
from krampus.core.observations import CACHE_SIZE, cached_floats, joined, one_hot, squashed
from krampus.mall.box import Box, card_of, rolled
from krampus.mall.cards import MOST_HP, SLOTS, STORES
from krampus.mall.checks import company, dodge_odds, entry_check, foes_in
from krampus.mall.game import Mall
from krampus.mall.state import LOBBY, MIDNIGHT, PORTAL, Deck, Pending, Shopper, State, Store, Turn

# Written out here, so that nothing added to the rules can shift a released layout.
_DIFFICULTIES: Final = ("easy", "normal", "hard")
_PHASES: Final = ("setup", "players", "monsters", "krampus")
_ENDINGS: Final = ("gifts", "midnight", "portal")
_PURPOSES: Final = ("list", "entry", "encounter", "attack", "rescue", "item", "aim", "defense", "prowler", "krampus")
_PLACES: Final = (LOBBY, *STORES, PORTAL)
_STRONGEST: Final = 20  # a cap that hides nothing: the monster's id and the cards that change it are there too
_MOST_HURT: Final = 3
_NOTHING_DUE: Final = Pending("")


def _pile_encoder(ids: Iterable[str], deck: tuple[str, ...]) -> Callable[[tuple[str, ...]], bytes]:
    """Encode a pile from one deck as the share of each card's copies that it holds, in the pack's order."""
    places, copies = {card: at for at, card in enumerate(ids)}, Counter(deck)

    def shares(cards: tuple[str, ...]) -> list[float]:
        found = [0.0] * len(places)
        for card in set(cards):
            found[places[card]] = cards.count(card) / copies[card]
        return found

    return cached_floats(shares)


def _rolling(box: Box) -> list[str]:
    """The Krampus cards for which the die picks a store."""
    return [card for card, threats in box.threats.items() if not all(threat.stores for threat in threats)]


def _has_thieves(box: Box) -> bool:
    return any(traits.greed for traits in box.traits.values())


def _needs_more(box: Box) -> bool:
    """Whether the pack has states that version 1 could not tell apart."""
    boons = [boon.powers for each in box.boons.values() for boon in each]
    rerolls = any(it.attack_rerolls or it.defense_rerolls or it.entry_rerolls or it.rescue_rerolls for it in boons)
    own = any(card.hp or card.effects for card in box.pack.shoppers)
    tough = any(traits.hits for traits in box.traits.values())
    return rerolls or own or tough or box.has_cheer or _has_thieves(box) or bool(_rolling(box))


def _layout(box: Box, seats: int, version: int) -> Layout:
    items, encounters, krampus = len(box.items), len(box.encounters), len(box.krampus)
    monsters = len(SLOTS) * (3 + len(box.monsters))
    shopper = {"place": 8, "space": 4, "needs": 6, "hp": 1, "virtue": 1, "bonuses": 2, "items": items, "resting": items}
    store = {"monsters": monsters, "entry": 1, "weakened": 1, "lulled": 1, "active": 1, "encounter": encounters}
    first: Layout = {
        "difficulty": 3, "seat": seats, "first": seats, "mover": seats, "support": 1,
        "phase": 4, "ending": 3, "hour": 1, "wards": 1, "turn": 6, "here": monsters,
        "shoppers": dict.fromkeys(range(seats), shopper), "stores": dict.fromkeys(STORES, store),
        "showing": krampus, "krampus_deck": krampus, "krampus_discards": krampus,
        "encounter_deck": encounters, "encounter_discards": encounters, "item_deck": items, "item_discards": items,
        "lists": len(box.lists), "due": 10, "due_seat": seats, "due_store": 6, "due_slot": 4, "due_check": 4,
        "due_others": seats, "due_spaces": 4,
    }  # fmt: skip
    second = {
        "full_hp": seats, "hurt": 24, "picked": 6 * len(_rolling(box)),
        "due_too": 2, "due_need": 1, "due_rerolls": 1, "due_crowd": 1, "loot": 24 * items * _has_thieves(box),
    }  # fmt: skip
    return first if version == 1 else {**first, **second}


class MallEncoding:
    """Seats are counted from the observer's, in the order of play."""

    def __init__(self, game: Mall) -> None:
        box, seats = game.box, tuple(range(game.seats))
        self._game, self._box = game, box
        self.version = 2 if _needs_more(box) else 1
        self.layout = _layout(box, game.seats, self.version)
        self._rolling, self._has_thieves = _rolling(box), _has_thieves(box)
        self._seats_from = [seats[seat:] + seats[:seat] for seat in seats]
        self._encounters = _pile_encoder(box.encounters, box.encounter_deck)
        self._items = _pile_encoder(box.items, box.all_items)
        self._krampus = _pile_encoder(box.krampus, box.krampus_deck)
        self._seating, self._chance = cached_floats(self._encode_seating), cached_floats(self._encode_chance)
        self._slot, self._door = cached_floats(self._encode_slot), cached_floats(self._encode_door)
        self._shopper = lru_cache(CACHE_SIZE)(self._encode_shopper)
        self._store = lru_cache(CACHE_SIZE)(self._encode_store)
        # These last for some steps, and then seldom come again.
        self._stores, self._decks = lru_cache(8)(self._encode_stores), lru_cache(8)(self._encode_decks)
        self._no_store = self._slot(None, 0, 0) * len(SLOTS)
        self.size = len(self.observe(game.initial_state(), 0))

    def observe(self, state: State, seat: int) -> NDArray[np.float32]:
        shoppers, pending = state.shoppers, state.pending or _NOTHING_DUE
        stores, place = self._stores(state.stores, state.showing, state.hour), shoppers[seat].place
        lists_taken = tuple([shopper.list_id for shopper in shoppers]) if pending.purpose == "list" else None
        return joined((
            self._seating(seat, state.seat, company(state, seat)),
            _clock(state.phase, state.ending, state.hour, state.wards),
            _turn(state.turn),
            stores[place - 1][: len(self._no_store)] if place in STORES else self._no_store,
            *[self._shopper(shoppers[other], self._box.full_hp[other]) for other in self._seats_from[seat]],
            *stores,
            self._decks(state.showing, state.krampus, state.encounters, state.items),
            self._chance(pending, self._odds(state, pending), seat, lists_taken),
            self._more(state, pending, seat) if self.version > 1 else b"",
        ))  # fmt: skip

    def _odds(self, state: State, pending: Pending) -> float:
        if pending.check and pending.purpose == "defense":
            monster = state.stores[pending.store - 1].monsters[pending.slot - 1]
            return dodge_odds(self._box, state.shoppers[pending.seat or 0].items, monster, pending.check)
        return pending.check.odds_with_rerolls if pending.check else 0.0

    def _more(self, state: State, pending: Pending, seat: int) -> bytes:
        """What version 2 adds."""
        box, check = self._box, pending.check
        numbers = [box.full_hp[other] / MOST_HP for other in self._seats_from[seat]]
        numbers += [store.hurt.count(slot) / _MOST_HURT for store in state.stores for slot in SLOTS]
        for card in self._rolling:
            numbers += [state.showing.count(rolled(card, store)) / 2 for store in STORES]
        numbers += one_hot(("store", "steal"), pending.purpose)
        numbers += [squashed(check.need, 10), squashed(len(check.rerolls), 1)] if check else [0, 0]
        numbers.append(squashed(pending.crowd, 4))
        robbed = state.stores if self._has_thieves else ()
        held = [tuple([card for at, card in store.loot if at == slot]) for store in robbed for slot in SLOTS]
        return array("f", numbers).tobytes() + b"".join(map(self._items, held))

    def _encode_decks(self, showing: tuple[str, ...], krampus: Deck, encounters: Deck, items: Deck) -> bytes:
        decks = (self._krampus, krampus), (self._encounters, encounters), (self._items, items)
        return self._krampus(tuple(map(card_of, showing))) + b"".join(
            [pile(deck.cards) + pile(deck.discards) for pile, deck in decks]
        )

    def _encode_seating(self, seat: int, mover: int, support: int) -> list[float]:
        """Actions name seats by their own numbers, so the observer has to know its own."""
        seats = self._seats_from[seat]
        table = [*one_hot(_DIFFICULTIES, self._game.difficulty), *one_hot(range(len(seats)), seat)]
        return [*table, *one_hot(seats, self._game.first), *one_hot(seats, mover), support / (len(seats) - 1)]

    def _encode_shopper(self, shopper: Shopper, full_hp: int) -> bytes:
        box, items = self._box, shopper.items
        figures = [shopper.hp / full_hp, squashed(shopper.virtue, box.item_price)]
        powers = box.powers(items, shopper.resting)
        figures += [squashed(max(0, bonus), 4) for bonus in (powers.might, powers.armour)]
        standing = _standing(shopper.place, shopper.space, shopper.needs)
        return standing + array("f", figures).tobytes() + self._items(items) + self._items(shopper.resting)

    def _encode_stores(self, stores: tuple[Store, ...], showing: tuple[str, ...], hour: int) -> list[bytes]:
        dice, pressing = self._box.pack.entry_dice, self._box.pressing(showing)
        hour = dice.index(dice[min(hour, len(dice)) - 1]) + 1  # the first with this die, to share the cache
        return [self._store(number, store, pressing[number], hour) for number, store in enumerate(stores, 1)]

    def _encode_store(self, number: int, store: Store, showing: tuple[str, ...], hour: int) -> bytes:
        state = self._game.initial_state()._replace(stores=(store,) * number, showing=showing, hour=hour)
        box = self._box
        foes = {slot: foe[:3] for slot, foe in foes_in(box, showing, number, store)}
        row = b"".join([self._slot(*foes.get(slot, (None, 0, 0))) for slot in SLOTS])
        entry = entry_check(box, state, None, number).target
        return row + self._door(entry, store.encounter, store.weakened, store.lulled)

    def _encode_slot(self, monster: str | None, attack: int, defense: int) -> list[float]:
        monsters = self._box.monsters
        figures = [min(attack / _STRONGEST, 1), min(defense / _STRONGEST, 1)]
        return [*figures, monster is not None and monsters[monster].ranged, *one_hot(monsters, monster)]

    def _encode_door(self, entry: int, card: str | None, weakened: int, lulled: bool) -> list[float]:
        return [entry / 6, squashed(weakened, 4), lulled, card is not None, *one_hot(self._box.encounters, card)]

    def _encode_chance(
        self, pending: Pending, odds: float, seat: int, taken: tuple[str | None, ...] | None
    ) -> list[float]:
        """Once play begins, only the gifts still needed matter, and not which list asked for them."""
        seats, check = self._seats_from[seat], pending.check
        spaces, others = (pending.others, ()) if pending.purpose == "aim" else ((), pending.others)
        roll = [0.0] * 4
        if check:
            support = min(1, check.support / (len(seats) - 1))
            roll = [odds, squashed(check.target, 10), support, squashed(max(0, check.bonus), 4)]
        return [
            *[taken is not None and card not in taken for card in self._box.lists],
            *one_hot(_PURPOSES, pending.purpose),
            *one_hot(seats, pending.seat),
            *one_hot(STORES, pending.store),
            *one_hot(SLOTS, pending.slot),
            *roll,
            *[other in others for other in seats],
            *[space in spaces for space in SLOTS],
        ]


@cached_floats
def _clock(phase: str, ending: str | None, hour: int, wards: int) -> list[float]:
    return [*one_hot(_PHASES, phase), *one_hot(_ENDINGS, ending), hour / MIDNIGHT, squashed(wards, 1)]


@cached_floats
def _turn(now: Turn) -> list[float]:
    return [now.can_move, now.can_attack, now.attacks_made / 2, squashed(now.bonus, 4), now.reach / 3, now.sneaking]


@cached_floats
def _standing(place: int, space: int, needs: tuple[int, ...]) -> list[float]:
    return [*one_hot(_PLACES, place), *one_hot(SLOTS, space), *[store in needs for store in STORES]]
