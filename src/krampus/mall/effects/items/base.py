"""All that the rules, the bots, the designer's tools and the page may ask of an item's effect.

Each method is given the item as it would be with that effect alone.
"""

from abc import abstractmethod
from enum import Enum, auto
from typing import Literal, NamedTuple, TypeAlias

from krampus.mall.box import Box
from krampus.mall.cards import SLOTS, Item, Pack
from krampus.mall.effects.base import Effect
from krampus.mall.figures import Powers
from krampus.mall.state import DOORWAY, Draft, Position, State, Store
from krampus.mall.tactics.fight import Fight, Target
from krampus.text import Phrase, phrase


class Always(Enum):
    FIRST = auto()  # without a search, as it gains nothing by being kept
    LAST = auto()  # it loses nothing by waiting until the shopper ends the turn or leaves


# When `expert` tries an item: at one end of a turn, or before these kinds of action.
Timing: TypeAlias = Always | tuple[str, ...]


class Moment(Enum):
    """When in its turn `steady` thinks of playing an item."""

    AT_ONCE = auto()
    BEFORE_ENTERING = auto()
    STUCK_AT_THE_DOOR = auto()
    IN_POSITION = auto()  # on its space in a store, whether or not it has attacked
    CHOOSING_A_TARGET = auto()
    BEFORE_ATTACKING = auto()
    AFTER_ATTACKING = auto()
    BEFORE_RESTING = auto()  # in a store, with nothing else to do


class Sight(NamedTuple):
    """What `steady` has in mind at a moment."""

    box: Box
    state: State
    store: int  # that it is in, or is heading for
    fight: Fight | None = None  # from `IN_POSITION` on
    foe: Target | None = None  # its target, once it has one

    def faces_gained(self, amount: int) -> int:
        """How many faces of the d10 a bonus would turn from misses into hits, against the target."""
        state, fight, foe = self.state, self.fight, self.foe
        assert fight and foe
        space, bonus = state.shoppers[state.seat].space, state.turn.bonus
        return round(10 * (fight.hit_odds(foe, space, bonus + amount) - fight.hit_odds(foe, space, bonus)))


class ItemEffect(Effect):
    prefix = "item"
    must_last = False
    lasted_in_format_1 = False  # it had to, there
    marks_a_store = False  # in print it needs a marker, which pieces.typ draws under its name
    hours_won = 0  # an item that wins any leaves the game when it is used

    # For the bots, tuning, and the warnings of `pack check`.
    role: Literal["weapon", "protection", "travel", "other"] = "other"  # which decides whom it is passed to
    left_behind = False  # `expert` may hand it on just before entering a store
    worth = 1.0  # to a team, roughly, beside a cup of cocoa
    helps_to_hit = False  # by its amount
    saves_a_move = False

    @abstractmethod
    def powers(self, item: Item) -> Powers:
        """What the item gives its holder without being played."""

    def is_always(self, item: Item) -> bool:
        """Whether its powers hold for as long as it is held, without spending it."""
        return False

    def occasion(self, item: Item) -> str:
        """The roll that spends it, if its powers work together with the others for that roll."""
        return self.name

    def words(self, item: Item) -> Phrase:
        return against(phrase(self.key, amount=item.amount, count=item.reach), item)

    def is_expansion(self, item: Item) -> bool:
        return self.expansion

    def why_useless(self, item: Item, pack: Pack) -> str | None:
        return None


class Price(ItemEffect):
    """What it costs to play an item's other effects."""

    expansion = True

    def powers(self, item: Item) -> Powers:
        return Powers()

    @abstractmethod
    def can_pay(self, mall: Position, item: Item) -> bool: ...

    @abstractmethod
    def pay(self, mall: Draft, item: Item) -> None: ...

    @abstractmethod
    def is_affordable(self, item: Item, sight: Sight) -> bool:
        """Whether `steady` would pay it."""

    def message_keys(self) -> list[str]:
        return [self.key, f"why.idle.{self.name}"]


class Played(ItemEffect):
    """One that is played in its holder's turn, unless the item has `powers`."""

    tells_events = False  # of its own, which then follow the item's
    urgency = 0  # of those for one moment, the highest is thought of first

    @property
    @abstractmethod
    def moment(self) -> Moment: ...

    @property
    @abstractmethod
    def search(self) -> Timing: ...

    def powers(self, item: Item) -> Powers:
        return Powers()

    def message_keys(self) -> list[str]:
        return [*super().message_keys(), f"why.idle.{self.name}"]

    def is_worth_searching(self, state: State, friend: int | None) -> bool:
        return True


class Unaimed(Played):
    comes_first = False  # a card that has it waits until it can work, as playing it sooner would throw it away

    @abstractmethod
    def can_play(self, box: Box, mall: Position, item: Item) -> bool:
        """Whether it would do something now, so that none can be thrown away by a slip."""

    @abstractmethod
    def play(self, mall: Draft, item: Item) -> None: ...

    @abstractmethod
    def is_wanted(self, item: Item, sight: Sight) -> bool:
        """Whether `steady` plays it at its moment: a lasting item whenever it helps, and any other when it counts."""


class Aimed(Played):
    """One that is played on a player."""

    tells_events = True

    @abstractmethod
    def friends(self, box: Box, mall: Position, item: Item) -> list[int]:
        """The players on whom it would do something now."""

    @abstractmethod
    def play(self, mall: Draft, item: Item, friend: int) -> None: ...

    @abstractmethod
    def pick_friend(self, item: Item, sight: Sight) -> int | None:
        """On whom `steady` plays it at its moment, if on anybody."""

    def message_keys(self) -> list[str]:
        return [*super().message_keys(), f"do.{self.name}"]


def store_faced(mall: Position) -> Store | None:
    """The store in which the player to act has a space."""
    me = mall.shoppers[mall.seat]
    return None if me.space == DOORWAY else mall.stores[me.place - 1]


def against(words: Phrase, item: Item) -> Phrase:
    return phrase("item.against", kind=item.kind, effect=words) if item.kind else words


def reach_words(key: str, item: Item) -> Phrase:
    extent = "across" if not item.reach else "anywhere" if item.reach >= len(SLOTS) - 1 else "near"
    return phrase(f"item.{key}.{extent}", amount=item.amount, count=item.reach)
