"""The mall as numbers, for learning. docs/observations.md has the layout."""

from collections import Counter
from collections.abc import Iterable
from typing import Final

import numpy as np
from numpy.typing import NDArray

from krampus.core.pieces import Pieces, joined, one_of, squashed
from krampus.mall.cards import SLOTS, STORES
from krampus.mall.game import Mall
from krampus.mall.rules import checks
from krampus.mall.state import LOBBY, MIDNIGHT, PORTAL, Deck, Pending, State

# Written out here, so that nothing added to the rules can shift a released layout.
_DIFFICULTIES: Final = ("easy", "normal", "hard")
_PHASES: Final = ("setup", "players", "monsters", "krampus")
_ENDINGS: Final = ("gifts", "midnight", "portal")
_PURPOSES: Final = ("list", "entry", "encounter", "attack", "rescue", "item", "aim", "defense", "prowler", "krampus")
_PLACES: Final = (LOBBY, *STORES, PORTAL)
_STRONGEST: Final = 20  # a cap that hides nothing: the monster's id and the cards that change it are there too
_NOTHING_DUE: Final = Pending("")


class _Kinds:
    """The cards of one deck, in the pack's order."""

    def __init__(self, ids: Iterable[str], deck: tuple[str, ...]) -> None:
        self.ids = tuple(ids)
        copies = Counter(deck)
        self._places = {card: (at, copies[card]) for at, card in enumerate(self.ids)}
        self._piles = Pieces()

    def shares(self, cards: tuple[str, ...]) -> list[float]:
        """How many of each card's copies are among these."""
        shares = [0.0] * len(self.ids)
        for card in set(cards):
            at, copies = self._places[card]
            shares[at] = cards.count(card) / copies
        return shares

    def pile(self, cards: tuple[str, ...]) -> bytes:
        return self._piles.get(cards) or self._piles.keep(cards, self.shares(cards))

    def deck(self, deck: Deck) -> bytes:
        return self.pile(deck.cards) + self.pile(deck.discards)


class MallEncoding:
    """Seats are counted from the observer's, in the order of play."""

    version = 1

    def __init__(self, game: Mall) -> None:
        box = self._box = game.box
        self._difficulty, self._first = game.difficulty, game.first
        self._seats_from = [
            tuple((seat + step) % game.seats for step in range(game.seats)) for seat in range(game.seats)
        ]
        self._monster_ids = tuple(box.monsters)
        self._encounters = _Kinds(box.encounters, box.encounter_deck)
        self._items = _Kinds(box.items, box.item_deck)
        self._krampus = _Kinds(box.krampus, box.krampus_deck)
        self._seatings, self._clocks, self._turns, self._dues, self._shoppers = (Pieces() for _ in range(5))
        self._malls, self._doors, self._slots, self._lists = (Pieces() for _ in range(4))
        self._no_store = bytes(len(self._monsters(game.initial_state(), STORES[0])))
        self.size = len(self.observe(game.initial_state(), 0))

    def observe(self, state: State, seat: int) -> NDArray[np.float32]:
        shoppers, place = state.shoppers, state.shoppers[seat].place
        seating = (seat, state.seat, checks.support_bonus(state, seat))
        clock = (state.phase, state.ending, state.hour, state.wards)
        due = (state.pending, seat)
        mall = (state.stores, state.showing, state.hour)
        lists = tuple([shopper.list_id for shopper in shoppers]) if state.phase == "setup" else None
        pieces = [
            self._seatings.get(seating) or self._seatings.keep(seating, self._seating(*seating)),
            self._clocks.get(clock) or self._clocks.keep(clock, self._clock(state)),
            self._turns.get(state.turn) or self._turns.keep(state.turn, self._turn(state)),
            self._monsters(state, place) if place in STORES else self._no_store,
        ]
        for other in self._seats_from[seat]:
            shopper = shoppers[other]
            pieces.append(self._shoppers.get(shopper) or self._shoppers.keep(shopper, self._shopper(state, other)))
        pieces += (
            self._malls.get(mall) or self._malls.keep_bytes(mall, self._stores(state)),
            self._krampus.pile(state.showing),
            self._krampus.deck(state.krampus),
            self._encounters.deck(state.encounters),
            self._items.deck(state.items),
            self._lists.get(lists) or self._lists.keep(lists, self._undealt(lists)),
            self._dues.get(due) or self._dues.keep(due, self._due(state.pending or _NOTHING_DUE, seat)),
        )
        return joined(pieces)

    def _seating(self, seat: int, mover: int, support: int) -> list[float]:
        """Actions name seats by their own numbers, so the observer has to know its own."""
        seats = self._seats_from[seat]
        return [
            *one_of(_DIFFICULTIES, self._difficulty),
            *one_of(range(len(seats)), seat),
            *one_of(seats, self._first),
            *one_of(seats, mover),
            support / (len(seats) - 1),
        ]

    def _clock(self, state: State) -> list[float]:
        phase, ending = one_of(_PHASES, state.phase), one_of(_ENDINGS, state.ending)
        return [*phase, *ending, state.hour / MIDNIGHT, squashed(state.wards, 1)]

    def _turn(self, state: State) -> list[float]:
        can_move, can_attack, attacks_made, bonus, reach, sneaking = state.turn
        return [can_move, can_attack, attacks_made / 2, squashed(bonus, 4), reach / 3, sneaking]

    def _shopper(self, state: State, seat: int) -> list[float]:
        box, shopper = self._box, state.shoppers[seat]
        return [
            *one_of(_PLACES, shopper.place),
            *one_of(SLOTS, shopper.space),
            *[store in shopper.needs for store in STORES],
            shopper.hp / box.full_hp,
            squashed(shopper.virtue, box.item_price),
            squashed(checks.item_bonus(box, state, seat, "attack"), 4),
            squashed(checks.item_bonus(box, state, seat, "defense"), 4),
            *self._items.shares(shopper.items),
            *self._items.shares(shopper.resting),
        ]

    def _stores(self, state: State) -> bytes:
        die, pieces = checks.entry_die(self._box, state), []
        for number, store in enumerate(state.stores, 1):
            door = (die, store.encounter, store.weakened, store.lulled)
            pieces.append(self._monsters(state, number))
            pieces.append(self._doors.get(door) or self._doors.keep(door, self._door(state, number)))
        return b"".join(pieces)

    def _door(self, state: State, number: int) -> list[float]:
        store = state.stores[number - 1]
        return [
            checks.entry_check(self._box, state, None, number).target / 6,
            squashed(store.weakened, 4),
            store.lulled,
            store.encounter is not None,
            *one_of(self._encounters.ids, store.encounter),
        ]

    def _monsters(self, state: State, number: int) -> bytes:
        box, store = self._box, state.stores[number - 1]
        attack, defense = box.boosts(state.showing, "attack")[number], box.boosts(state.showing, "defense")[number]
        key = (store.monsters, attack, defense - store.weakened)
        return self._slots.get(key) or self._slots.keep(
            key, [figure for monster in store.monsters for figure in self._monster(state, number, monster)]
        )

    def _monster(self, state: State, number: int, monster: str | None) -> list[float]:
        if monster is None:
            return [0.0] * (3 + len(self._monster_ids))
        return [
            min(checks.monster_attack(self._box, state, number, monster) / _STRONGEST, 1),
            min(checks.monster_defense(self._box, state, number, monster) / _STRONGEST, 1),
            self._box.monsters[monster].ranged,
            *one_of(self._monster_ids, monster),
        ]

    def _undealt(self, taken: tuple[str | None, ...] | None) -> list[float]:
        """Once play begins, only the gifts still needed matter, and not which list asked for them."""
        return [taken is not None and card not in taken for card in self._box.lists]

    def _due(self, pending: Pending, seat: int) -> list[float]:
        seats, check = self._seats_from[seat], pending.check
        spaces, others = (pending.others, ()) if pending.purpose == "aim" else ((), pending.others)
        roll = [0.0] * 4
        if check:
            roll = [check.odds, squashed(check.target, 10), check.support / (len(seats) - 1), squashed(check.bonus, 4)]
        return [
            *one_of(_PURPOSES, pending.purpose),
            *one_of(seats, pending.seat),
            *one_of(STORES, pending.store),
            *one_of(SLOTS, pending.slot),
            *roll,
            *[other in others for other in seats],
            *[space in spaces for space in SLOTS],
        ]
