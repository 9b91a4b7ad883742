"""A position in the mall, and the draft in which the rules work out the next one."""

from collections.abc import Callable
from typing import Final, NamedTuple, TypeAlias, TypeVarTuple

from krampus.core.game import Event, Story
from krampus.mall.box import Box
from krampus.mall.cards import HouseRules

LOBBY: Final = 0
PORTAL: Final = -1
DOORWAY: Final = 0  # the space of someone who has not picked one, or who is in no store
MIDNIGHT: Final = 12

_Fields = TypeVarTuple("_Fields")


class Shopper(NamedTuple):
    list_id: str | None = None  # None until it is dealt
    needs: tuple[int, ...] = ()  # the stores whose gifts are still missing
    place: int = LOBBY  # LOBBY, PORTAL or a store's number
    space: int = DOORWAY
    hp: int = HouseRules().hp
    virtue: int = 0
    items: tuple[str, ...] = ()  # sorted
    resting: tuple[str, ...] = ()  # lasting items that have worked this round; not in `items`


class Store(NamedTuple):
    monsters: tuple[str | None, ...] = (None, None, None, None)
    encounter: str | None = None
    weakened: int = 0  # by items, for this round
    lulled: bool = False
    hurt: tuple[int, ...] = ()  # a slot for each hit that its monster has survived
    loot: tuple[tuple[int, str], ...] = ()  # stolen items, each with its thief's slot


class Deck(NamedTuple):
    """A draw pile and its discards. Both are sorted, so that neither holds a secret order."""

    cards: tuple[str, ...]
    discards: tuple[str, ...] = ()

    def drawable(self) -> tuple[str, ...]:
        return self.cards or self.discards

    def without(self, card: str) -> "Deck":
        """The deck after drawing a card, with a refill from the discards if one was needed."""
        if self.cards:
            return Deck(removed(self.cards, card), self.discards)
        return Deck(removed(self.discards, card), ())

    def discarding(self, *cards: str) -> "Deck":
        return Deck(self.cards, tuple(sorted(self.discards + cards)))


class Turn(NamedTuple):
    """What is left of the turn in progress, and what items have added to it."""

    can_move: bool = True
    can_attack: bool = True
    attacks_made: int = 0
    bonus: int = 0
    reach: int = 0
    sneaking: bool = False


class Check(NamedTuple):
    """A roll against a number."""

    sides: int
    target: int
    support: int = 0
    bonus: int = 0
    rerolls: tuple[str, ...] = ()  # the items that will each grant one, in that order

    @property
    def need(self) -> int:
        """The lowest face that succeeds."""
        need = self.target - self.support - self.bonus
        return need if need > 1 else 1

    @property
    def odds(self) -> float:
        """Of this one throw."""
        return max(0, self.sides + 1 - self.need) / self.sides

    @property
    def odds_with_rerolls(self) -> float:
        return 1 - (1 - self.odds) ** (1 + len(self.rerolls)) if self.rerolls else self.odds


class Pending(NamedTuple):
    """The roll or draw that is due, with whatever the rules need to go on after it."""

    purpose: str
    seat: int | None = None
    store: int = 0
    slot: int = 0
    check: Check | None = None
    others: tuple[int, ...] = ()  # the seats still to roll or draw, the tied spaces, or the captive
    crowd: int = 0  # the support of all who are under one monster's attack


class State(NamedTuple):
    shoppers: tuple[Shopper, ...]
    stores: tuple[Store, ...]
    encounters: Deck
    items: Deck
    krampus: Deck
    showing: tuple[str, ...] = ()  # the Krampus cards in force; see `box.rolled`
    hour: int = 1
    wards: int = 0  # advances that will be cancelled
    retired: tuple[str, ...] = ()  # items that have left the game
    captures: int = 0
    round: int = 0
    turns: int = 0
    phase: str = "setup"  # then "players", "monsters" and "krampus"
    seat: int = 0  # whose turn it is or last was
    turn: Turn = Turn()
    pending: Pending | None = None
    ending: str | None = None  # "gifts", "midnight" or "portal"


class Draft:
    """A mutable copy of a state, for the length of one step. A new field of `State` must be copied in and out."""

    __slots__ = (*State._fields, "box", "story")

    def __init__(self, box: Box, state: State, story: Story[State] | None) -> None:
        self.box, self.story = box, story
        self.shoppers, self.stores = state.shoppers, state.stores
        self.encounters, self.items, self.krampus = state.encounters, state.items, state.krampus
        self.showing, self.hour, self.wards = state.showing, state.hour, state.wards
        self.retired, self.captures = state.retired, state.captures
        self.round, self.turns, self.phase = state.round, state.turns, state.phase
        self.seat, self.turn = state.seat, state.turn
        self.pending, self.ending = state.pending, state.ending

    def freeze(self) -> State:
        return State(
            self.shoppers, self.stores, self.encounters, self.items, self.krampus, self.showing,
            self.hour, self.wards, self.retired, self.captures, self.round, self.turns,
            self.phase, self.seat, self.turn, self.pending, self.ending,
        )  # fmt: skip

    def tell(self, event: Callable[[*_Fields], Event], *fields: *_Fields) -> None:
        """Note what just happened. The event is not even made unless somebody listens."""
        if self.story is not None:
            self.story.append((event(*fields), self.freeze()))

    def set_shopper(self, seat: int, shopper: Shopper) -> None:
        shoppers = list(self.shoppers)
        shoppers[seat] = shopper
        self.shoppers = tuple(shoppers)

    def set_store(self, number: int, store: Store) -> None:
        stores = list(self.stores)
        stores[number - 1] = store
        self.stores = tuple(stores)

    def set_monster(self, number: int, slot: int, monster: str | None) -> None:
        """Whatever the slot's old monster still held is discarded."""
        store = self.stores[number - 1]
        if store.hurt or store.loot:
            self.items = self.items.discarding(*[card for at, card in store.loot if at == slot])
            loot = tuple([held for held in store.loot if held[0] != slot])
            store = store._replace(hurt=tuple([at for at in store.hurt if at != slot]), loot=loot)
        slots = list(store.monsters)
        slots[slot - 1] = monster
        self.set_store(number, store._replace(monsters=tuple(slots)))

    def put(self, seat: int, place: int, space: int = DOORWAY) -> None:
        self.set_shopper(seat, self.shoppers[seat]._replace(place=place, space=space))

    def adjust(self, seat: int, *, hp: int = 0, virtue: int = 0) -> None:
        """Add to a player's HP or Virtue, or take from it."""
        shopper = self.shoppers[seat]
        self.set_shopper(seat, shopper._replace(hp=shopper.hp + hp, virtue=shopper.virtue + virtue))

    def set_items(self, seat: int, items: tuple[str, ...], resting: tuple[str, ...]) -> None:
        self.set_shopper(seat, self.shoppers[seat]._replace(items=items, resting=resting))


Position: TypeAlias = State | Draft


def removed(cards: tuple[str, ...], card: str) -> tuple[str, ...]:
    rest = list(cards)
    rest.remove(card)
    return tuple(rest)


def added(cards: tuple[str, ...], *more: str) -> tuple[str, ...]:
    return tuple(sorted(cards + more))
