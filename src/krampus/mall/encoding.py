"""The mall as numbers, for learning. docs/observations.md has the layout."""

from array import array
from collections import Counter
from collections.abc import Iterable
from typing import Final

import numpy as np
from numpy.typing import NDArray

from krampus.core.pieces import Pieces, joined, one_of, squashed
from krampus.mall.cards import SLOTS, STORES
from krampus.mall.game import Mall
from krampus.mall.rules import checks
from krampus.mall.state import LOBBY, MIDNIGHT, PORTAL, Pending, State, Store

# Written out here, so that nothing added to the rules can shift a released layout.
_DIFFICULTIES: Final = ("easy", "normal", "hard")
_PHASES: Final = ("setup", "players", "monsters", "krampus")
_ENDINGS: Final = ("gifts", "midnight", "portal")
_PURPOSES: Final = ("list", "entry", "encounter", "attack", "rescue", "item", "aim", "defense", "prowler", "krampus")
_PLACES: Final = (LOBBY, *STORES, PORTAL)
_STRONGEST: Final = 20  # a cap that hides nothing: the monster's id and the cards that change it are there too
_NOTHING_DUE: Final = Pending("")
_NOTHING_YET: Final[tuple[object, bytes]] = (None, b"")  # a key and its piece


class _Kinds:
    """The cards of one deck, in the pack's order."""

    def __init__(self, ids: Iterable[str], deck: tuple[str, ...]) -> None:
        self.ids = tuple(ids)
        copies = Counter(deck)
        self._places = {card: (at, copies[card]) for at, card in enumerate(self.ids)}
        self._zeros, self._piles = array("f", [0.0] * len(self.ids)), Pieces()

    def pile(self, cards: tuple[str, ...]) -> bytes:
        """How many of each card's copies are among these. Equal cards must stand together, as in a state."""
        piece = self._piles.get(cards)
        if piece is None:
            shares, last, count = self._zeros[:], None, 0
            for card in cards:
                count = count + 1 if card == last else 1
                at, copies = self._places[card]
                shares[at], last = count / copies, card
            piece = self._piles.keep_bytes(cards, shares.tobytes())
        return piece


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
        self._seatings, self._clocks, self._turns, self._dues = (Pieces() for _ in range(4))
        # Pieces within pieces: a new shopper or a new mall is mostly made of old parts.
        self._shoppers, self._standings, self._strengths = (Pieces() for _ in range(3))
        self._slots, self._doors = Pieces(), Pieces()
        # These last for some steps, and then seldom come again.
        self._last_mall = self._last_decks = _NOTHING_YET
        self._last_stores = dict.fromkeys(STORES, _NOTHING_YET)
        self._no_monster = array("f", [0.0] * (3 + len(box.monsters))).tobytes()
        self._no_store = self._no_monster * len(SLOTS)
        self._nothing_due = self._chance(game.initial_state()._replace(pending=None), 0)
        self.size = len(self.observe(game.initial_state(), 0))

    def observe(self, state: State, seat: int) -> NDArray[np.float32]:
        shoppers = state.shoppers
        seating = (seat, state.seat, checks.support_bonus(state, seat))
        clock = (state.phase, state.ending, state.hour, state.wards)
        mall_key = (state.stores, state.showing, state.hour)
        decks_key = (state.showing, state.krampus, state.encounters, state.items)
        (last_mall_key, mall), (last_decks_key, decks) = self._last_mall, self._last_decks
        if mall_key != last_mall_key:
            mall = self._mall(state)
            self._last_mall = mall_key, mall
        if decks_key != last_decks_key:
            decks = self._decks(state)
            self._last_decks = decks_key, decks
        place, width = shoppers[seat].place, len(self._no_store)
        here = (place - 1) * len(mall) // len(STORES)
        pieces = [
            self._seatings.get(seating) or self._seatings.keep(seating, self._seating(*seating)),
            self._clocks.get(clock) or self._clocks.keep(clock, self._clock(state)),
            self._turns.get(state.turn) or self._turns.keep(state.turn, self._turn(state)),
            mall[here : here + width] if place in STORES else self._no_store,
        ]
        known = self._shoppers
        for other in self._seats_from[seat]:
            pieces.append(known.get(shoppers[other]) or known.keep_bytes(shoppers[other], self._shopper(state, other)))
        pieces += (mall, decks, self._chance(state, seat) if state.pending else self._nothing_due)
        return joined(pieces)

    def _decks(self, state: State) -> bytes:
        krampus, encounters, items = self._krampus.pile, self._encounters.pile, self._items.pile
        return b"".join((
            krampus(state.showing), krampus(state.krampus.cards), krampus(state.krampus.discards),
            encounters(state.encounters.cards), encounters(state.encounters.discards),
            items(state.items.cards), items(state.items.discards),
        ))  # fmt: skip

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
        turn = state.turn
        boosts = [squashed(turn.bonus, 4), turn.reach / 3, turn.sneaking]
        return [turn.can_move, turn.can_attack, turn.attacks_made / 2, *boosts]

    def _shopper(self, state: State, seat: int) -> bytes:
        me = state.shoppers[seat]
        standing, strength = (me.place, me.space, me.needs), (me.hp, me.virtue, me.items)
        return (
            (self._standings.get(standing) or self._standings.keep(standing, self._standing(*standing)))
            + (self._strengths.get(strength) or self._strengths.keep(strength, self._strength(state, seat)))
            + self._items.pile(me.items)
            + self._items.pile(me.resting)
        )

    def _standing(self, place: int, space: int, needs: tuple[int, ...]) -> list[float]:
        return [*one_of(_PLACES, place), *one_of(SLOTS, space), *[store in needs for store in STORES]]

    def _strength(self, state: State, seat: int) -> list[float]:
        box, shopper = self._box, state.shoppers[seat]
        return [
            shopper.hp / box.full_hp,
            squashed(shopper.virtue, box.item_price),
            squashed(checks.item_bonus(box, state, seat, "attack"), 4),
            squashed(checks.item_bonus(box, state, seat, "defense"), 4),
        ]

    def _mall(self, state: State) -> bytes:
        box, pieces = self._box, []
        attacks, defenses = box.boosts(state.showing, "attack"), box.boosts(state.showing, "defense")
        die = checks.entry_die(box, state)
        for number, store in enumerate(state.stores, 1):
            key = (store, attacks[number], defenses[number], die)
            last_key, piece = self._last_stores[number]
            if key != last_key:
                piece = self._store(state, number, *key)
                self._last_stores[number] = key, piece
            pieces.append(piece)
        return b"".join(pieces)

    def _store(self, state: State, number: int, store: Store, attack: int, defense: int, die: int) -> bytes:
        piece = b""
        for monster in store.monsters:
            if monster is None:
                piece += self._no_monster
            else:
                slot = (monster, attack, defense - store.weakened)
                piece += self._slots.get(slot) or self._slots.keep(slot, self._monster(state, number, monster))
        door = (die, store.encounter, store.weakened, store.lulled)
        return piece + (self._doors.get(door) or self._doors.keep(door, self._door(state, number)))

    def _door(self, state: State, number: int) -> list[float]:
        store = state.stores[number - 1]
        return [
            checks.entry_check(self._box, state, None, number).target / 6,
            squashed(store.weakened, 4),
            store.lulled,
            store.encounter is not None,
            *one_of(self._encounters.ids, store.encounter),
        ]

    def _monster(self, state: State, number: int, monster: str) -> list[float]:
        return [
            min(checks.monster_attack(self._box, state, number, monster) / _STRONGEST, 1),
            min(checks.monster_defense(self._box, state, number, monster) / _STRONGEST, 1),
            self._box.monsters[monster].ranged,
            *one_of(self._monster_ids, monster),
        ]

    def _chance(self, state: State, seat: int) -> bytes:
        """Once play begins, only the gifts still needed matter, and not which list asked for them."""
        pending, lists = state.pending or _NOTHING_DUE, self._box.lists
        taken = tuple([shopper.list_id for shopper in state.shoppers]) if pending.purpose == "list" else None
        key = (taken, pending, seat)
        return self._dues.get(key) or self._dues.keep(
            key, [taken is not None and card not in taken for card in lists] + self._due(pending, seat)
        )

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
