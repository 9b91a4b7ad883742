"""The mall's board and cards, as frozen values. Seats count from 0, and stores, spaces and slots from 1."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Generic, Literal, TypeVar

from krampus.core.errors import OptionError, quoted
from krampus.library.game import Game, State, check_state
from krampus.mall import cards, checks
from krampus.mall import state as inner
from krampus.mall.box import card_of, store_of
from krampus.mall.figures import Foe
from krampus.mall.game import Mall

__all__ = [
    "Action", "Board", "Deck", "Effect", "Encounter", "Item", "KrampusCard", "Monster", "Shopper", "Store", "read",
]  # fmt: skip

_Card = TypeVar("_Card", covariant=True)


@dataclass(frozen=True, kw_only=True)
class Effect:
    """One thing that a card does, as its pack writes it. What the effect does not take is 0 or None."""

    name: str
    amount: int
    reach: int
    roll: str | None
    figure: str | None
    kind: str | None
    monster: str | None
    stores: tuple[int, ...] | Literal["die"] | None


@dataclass(frozen=True, kw_only=True)
class Item:
    id: str
    name: str
    lasting: bool
    effects: tuple[Effect, ...]


@dataclass(frozen=True, kw_only=True)
class Monster:
    """In a store, its figures are the present ones. On an encounter card, they are as printed."""

    id: str
    name: str
    kind: str
    slot: int | None
    attack: int
    defense: int
    virtue: int
    hunts: bool
    hits: int  # that it still takes
    effects: tuple[Effect, ...]
    loot: tuple[Item, ...]


@dataclass(frozen=True, kw_only=True)
class Encounter:
    id: str
    name: str
    monsters: tuple[Monster, ...]
    door: int


@dataclass(frozen=True, kw_only=True)
class KrampusCard:
    id: str
    name: str
    effects: tuple[Effect, ...]


@dataclass(frozen=True, kw_only=True)
class Deck(Generic[_Card]):
    """Each copy is listed, in the order of the ids. Any of `cards` is as likely to come next as any other."""

    cards: tuple[_Card, ...]
    discards: tuple[_Card, ...]


@dataclass(frozen=True, kw_only=True)
class Shopper:
    seat: int
    id: str
    store: int | None  # None in the lobby and in the portal
    space: int | None  # None there too, and until one is picked
    captive: bool
    hp: int
    full_hp: int
    virtue: int
    needs: tuple[int, ...]  # the stores whose gifts are still missing
    items: tuple[Item, ...]  # ready for use, with any power of the shopper's own
    resting: tuple[Item, ...]  # lasting items that have worked in this round


@dataclass(frozen=True, kw_only=True)
class Store:
    number: int
    name: str
    entry: int  # the roll needed to enter, before anyone's items
    encounter: Encounter | None
    monsters: tuple[Monster, ...]
    lulled: bool


@dataclass(frozen=True, kw_only=True)
class Action:
    """A legal action. What it does not concern is None."""

    id: str
    kind: str
    odds: float = 1.0  # that its roll succeeds, with support, items and rerolls
    store: int | None = None
    space: int | None = None
    monster: Monster | None = None
    item: Item | None = None
    seat: int | None = None


@dataclass(frozen=True, kw_only=True)
class Board:
    seat: int  # whose turn it is, or last was
    can_move: bool
    can_attack: bool
    hour: int
    wards: int
    item_price: int
    shoppers: tuple[Shopper, ...]
    stores: tuple[Store, ...]
    showing: tuple[KrampusCard, ...]
    encounter_deck: Deck[Encounter]
    item_deck: Deck[Item]
    krampus_deck: Deck[KrampusCard]
    actions: tuple[Action, ...]

    def store(self, number: int) -> Store:
        if number not in cards.STORES:
            raise OptionError(f"the stores are 1 to 6, not {quoted(number)}")
        return self.stores[number - 1]


def read(state: State) -> Board:
    """Any state of the mall."""
    check_state(state, Mall.name)
    return _reader_of(state.game).board(state._position)


@lru_cache(16)
def _reader_of(game: Game) -> "_Reader":
    assert isinstance(game._rules, Mall)
    return _Reader(game._rules)


def _effects(parts: Iterable[cards.Part]) -> tuple[Effect, ...]:
    return tuple(
        Effect(
            name=it.effect, amount=it.amount, reach=it.reach, roll=it.roll, figure=it.figure, kind=it.kind or None,
            monster=it.monster, stores=it.stores,
        )
        for it in parts
    )  # fmt: skip


def _item(card: cards.Item) -> Item:
    return Item(id=card.id, name=card.name, lasting=card.lasting, effects=_effects(card.all_effects))


def _deck(deck: inner.Deck, by_id: dict[str, _Card]) -> Deck[_Card]:
    return Deck(cards=_looked_up(deck.cards, by_id), discards=_looked_up(deck.discards, by_id))


def _looked_up(ids: Iterable[str], by_id: dict[str, _Card]) -> tuple[_Card, ...]:
    return tuple([by_id[card] for card in ids])


class _Reader:
    """Holds one game's cards, which all its boards share."""

    def __init__(self, game: Mall) -> None:
        self._game, box = game, game.box
        self._box = box
        self._items = {name: _item(card) for name, card in box.items.items()}
        self._monsters = {
            name: Monster(
                id=name, name=card.name, kind=card.kind, slot=None, attack=card.attack, defense=card.defense,
                virtue=card.virtue, hunts=card.ranged, hits=1 + box.traits[name].hits, effects=_effects(card.effects),
                loot=(),
            )
            for name, card in box.monsters.items()
        }  # fmt: skip
        self._encounters = {
            name: Encounter(id=name, name=card.name, monsters=_looked_up(card.monsters, self._monsters), door=card.door)
            for name, card in box.encounters.items()
        }
        self._krampus = {
            name: KrampusCard(id=name, name=card.name, effects=_effects(card.parts))
            for name, card in box.krampus.items()
        }
        self._monster = lru_cache(4096)(self._standing)

    def board(self, state: inner.State) -> Board:
        stores = tuple([self._store(state, number) for number in cards.STORES])
        return Board(
            seat=state.seat,
            can_move=state.turn.can_move,
            can_attack=state.turn.can_attack,
            hour=state.hour,
            wards=state.wards,
            item_price=self._box.item_price,
            shoppers=tuple([self._shopper(seat, shopper) for seat, shopper in enumerate(state.shoppers)]),
            stores=stores,
            showing=tuple(map(self._shown, state.showing)),
            encounter_deck=_deck(state.encounters, self._encounters),
            item_deck=_deck(state.items, self._items),
            krampus_deck=_deck(state.krampus, self._krampus),
            actions=tuple([self._action(state, stores, action) for action in self._game.legal_actions(state)]),
        )

    def _shopper(self, seat: int, shopper: inner.Shopper) -> Shopper:
        return Shopper(
            seat=seat,
            id=self._game.pieces[seat],
            store=shopper.place if shopper.place in cards.STORES else None,
            space=shopper.space if shopper.space in cards.SLOTS else None,
            captive=shopper.place == inner.PORTAL,
            hp=shopper.hp,
            full_hp=self._box.full_hp[seat],
            virtue=shopper.virtue,
            needs=shopper.needs,
            items=_looked_up(shopper.items, self._items),
            resting=_looked_up(shopper.resting, self._items),
        )

    def _store(self, state: inner.State, number: int) -> Store:
        box, store = self._box, state.stores[number - 1]
        foes = checks.foes_in(box, state.showing, number, store)
        return Store(
            number=number,
            name=box.pack.stores[number - 1].name,
            entry=checks.entry_check(box, state, None, number).target,
            encounter=self._encounters[store.encounter] if store.encounter else None,
            monsters=tuple([self._monster(slot, foe, store.loot) for slot, foe in foes]),
            lulled=store.lulled,
        )

    def _standing(self, slot: int, foe: Foe, loot: tuple[tuple[int, str], ...]) -> Monster:
        held = _looked_up([card for at, card in loot if at == slot], self._items)
        printed = self._monsters[foe.id]
        return replace(
            printed, slot=slot, attack=foe.attack, defense=foe.defense, hunts=foe.hunts, hits=foe.hits, loot=held
        )

    def _shown(self, shown: str) -> KrampusCard:
        card = self._krampus[card_of(shown)]
        if not (picked := store_of(shown)):
            return card
        effects = [replace(it, stores=(picked,)) if it.stores == cards.DIE else it for it in card.effects]
        return replace(card, effects=tuple(effects))

    def _action(self, state: inner.State, stores: tuple[Store, ...], action: str) -> Action:
        box, seat, here = self._box, state.seat, state.shoppers[state.seat].place
        kind, _, args = self._game.actions[action]

        def monster_in(slot: int) -> Monster | None:
            return next((monster for monster in stores[here - 1].monsters if monster.slot == slot), None)

        match kind, args:
            case "enter", (store,):
                odds = 1.0 if state.turn.sneaking else checks.entry_check(box, state, seat, store).odds_with_rerolls
                return Action(id=action, kind=kind, odds=odds, store=store)
            case "space", (space,):
                return Action(id=action, kind=kind, store=here, space=space, monster=monster_in(space))
            case "attack", (slot,):
                odds = checks.attack_check(box, state, seat, slot).odds_with_rerolls
                return Action(id=action, kind=kind, odds=odds, store=here, monster=monster_in(slot))
            case "rescue", (friend,):
                odds = checks.rescue_check(box, state, seat).odds_with_rerolls
                return Action(id=action, kind=kind, odds=odds, seat=friend)
            case "play" | "give", (card, *friends):
                return Action(id=action, kind=kind, item=self._items[card], seat=friends[0] if friends else None)
        return Action(id=action, kind=kind)
