"""The cards of a pack, as plain values. The annotations are also the limits that `pack/` checks a file against."""

from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, Final, Literal, TypeAlias

from annotated_types import Interval, Len

PACK_FORMAT: Final = 2
STORES: Final = (1, 2, 3, 4, 5, 6)
SLOTS: Final = (1, 2, 3, 4)
PLAYER_COUNTS: Final = (2, 3, 4, 5, 6)
MOST_HP: Final = 9
DIFFICULTIES: Final = ("easy", "normal", "hard")
DIE: Final = "die"  # in place of a list of stores: the one that a d6 picks

Name: TypeAlias = Annotated[str, Len(1, 60)]
Flavour: TypeAlias = Annotated[str, Len(0, 200)]
Art: TypeAlias = Annotated[str, Len(0, 40)]
Id: TypeAlias = Annotated[str, Len(1, 40)]
StoreNumber: TypeAlias = Annotated[int, Interval(ge=1, le=6)]
Stores: TypeAlias = Annotated[tuple[StoreNumber, ...], Len(1, 6)]
Kind: TypeAlias = Annotated[str, Len(0, 60)]  # a monster's `kind` or its name
Roll: TypeAlias = Literal["attack", "defense", "entry", "rescue"]
Figure: TypeAlias = Literal["attack", "defense"]
Count: TypeAlias = Annotated[int, Interval(ge=0, le=99)]
ByPlayers: TypeAlias = Count | Annotated[tuple[Count, ...], Len(5, 5)]


class _Entry:
    __slots__ = ()
    __pydantic_config__: ClassVar[dict[str, object]] = {"extra": "forbid", "strict": True, "str_strip_whitespace": True}


@dataclass(frozen=True, slots=True)
class ByDifficulty(_Entry):
    easy: ByPlayers
    normal: ByPlayers
    hard: ByPlayers


@dataclass(frozen=True, slots=True, kw_only=True)
class Part(_Entry):
    """One thing that a card does. Its effect says which of the other fields it takes, and narrows their limits."""

    effect: str  # the name of a file in a folder of effects/
    amount: Annotated[int, Interval(ge=0, le=11)] = 0
    reach: Annotated[int, Interval(ge=0, le=3)] = 0
    roll: Roll | None = None
    figure: Figure | None = None
    kind: Kind = ""
    monster: Id | None = None
    stores: Stores | Literal["die"] | None = None  # None is every store


Parts: TypeAlias = Annotated[tuple[Part, ...], Len(0, 4)]


@dataclass(frozen=True, slots=True, kw_only=True)
class Card(_Entry):
    id: Id
    name: Name
    flavour: Flavour = ""
    art: Art = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class DeckCard(Card):
    copies: ByPlayers | ByDifficulty = 1

    def copies_for(self, players: int, difficulty: str) -> int:
        copies: ByPlayers = getattr(self.copies, difficulty) if isinstance(self.copies, ByDifficulty) else self.copies
        return copies if isinstance(copies, int) else copies[PLAYER_COUNTS.index(players)]


@dataclass(frozen=True, slots=True, kw_only=True)
class Monster(Card):
    kind: Name
    attack: Annotated[int, Interval(ge=1, le=20)]
    defense: Annotated[int, Interval(ge=1, le=20)]
    virtue: Annotated[int, Interval(ge=0, le=20)]
    ranged: bool = False
    effects: Parts = ()

    def is_a(self, kind: str) -> bool:
        return kind in ("", self.kind, self.name)


@dataclass(frozen=True, slots=True, kw_only=True)
class Shop(_Entry):
    """A store as the pack describes it. What stands in it is in the state."""

    name: Name
    gift: Name
    flavour: Flavour = ""
    art: Art = ""
    gift_art: Art = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Wish(_Entry):
    store: StoreNumber
    wronged: Annotated[str, Len(1, 200)]


@dataclass(frozen=True, slots=True, kw_only=True)
class ShoppingList(Card):
    gifts: Annotated[tuple[Wish, ...], Len(1, 6)]


@dataclass(frozen=True, slots=True, kw_only=True)
class Encounter(DeckCard):
    monsters: Annotated[tuple[Id, ...], Len(1, 4)]
    door: Annotated[int, Interval(ge=-5, le=5)] = 0  # added to the number needed to join it


@dataclass(frozen=True, slots=True, kw_only=True)
class Item(DeckCard):
    effect: str = ""  # with the four fields after `lasting`, a short way to write the first of `effects`
    lasting: bool = False
    amount: Annotated[int, Interval(ge=0, le=10)] = 0
    reach: Annotated[int, Interval(ge=0, le=3)] = 0
    roll: Roll | None = None
    kind: Kind = ""
    effects: Parts = ()

    @property
    def parts(self) -> tuple["Item", ...]:
        """For each of its effects, the item as it would be with that one alone."""
        if not self.effects:
            return (self,)
        first = replace(self, effects=())
        rest = [
            replace(first, effect=it.effect, amount=it.amount, reach=it.reach, roll=it.roll, kind=it.kind)
            for it in self.effects
        ]
        return (first, *rest) if self.effect else tuple(rest)

    @property
    def all_effects(self) -> tuple[Part, ...]:
        """Its `effects`, after the one that is written the short way."""
        if not self.effect:
            return self.effects
        first = Part(effect=self.effect, amount=self.amount, reach=self.reach, roll=self.roll, kind=self.kind)
        return (first, *self.effects)


@dataclass(frozen=True, slots=True, kw_only=True)
class ShopperCard(Card):
    hp: Annotated[int, Interval(ge=1, le=MOST_HP)] | None = None
    items: Annotated[tuple[Id, ...], Len(0, 3)] = ()  # to start with, as extra copies
    power: Annotated[str, Len(0, 60)] = ""  # the name of its `effects`
    effects: Parts = ()

    @property
    def is_plain(self) -> bool:
        return not (self.hp or self.items or self.effects)

    @property
    def power_card(self) -> Item | None:
        """A power is a lasting item that never leaves its holder. No pack can give an item this id."""
        if not self.effects:
            return None
        name = self.power or self.name
        return Item(id=f"{self.id}.power", name=name, art=self.art, copies=0, lasting=True, effects=self.effects)


@dataclass(frozen=True, slots=True, kw_only=True)
class Spawn(_Entry):
    monster: Id
    stores: Stores


@dataclass(frozen=True, slots=True, kw_only=True)
class Boost(_Entry):
    figure: Figure
    amount: Annotated[int, Interval(ge=1, le=10)]
    stores: Stores


@dataclass(frozen=True, slots=True, kw_only=True)
class KrampusCard(DeckCard):
    hours: Annotated[int, Interval(ge=0, le=11)] = 0
    spawn: Spawn | None = None
    boost: Boost | None = None
    effects: Parts = ()

    @property
    def parts(self) -> tuple[Part, ...]:
        """`hours`, `spawn` and `boost` are short ways to write the effects of those names."""
        parts = [Part(effect="hours", amount=self.hours)] if self.hours else []
        if spawn := self.spawn:
            parts.append(Part(effect="spawn", monster=spawn.monster, stores=spawn.stores))
        if boost := self.boost:
            parts.append(Part(effect="boost", figure=boost.figure, amount=boost.amount, stores=boost.stores))
        return (*parts, *self.effects)


@dataclass(frozen=True, slots=True, kw_only=True)
class HouseRules(_Entry):
    """The defaults are the original game's. Any other value is shown to the players as a house rule."""

    hp: Annotated[int, Interval(ge=1, le=MOST_HP)] = 3
    item_price: Annotated[int, Interval(ge=1, le=20)] = 3
    starting_hour: Annotated[int, Interval(ge=1, le=11)] = 1


@dataclass(frozen=True, slots=True, kw_only=True)
class Scene(_Entry):
    title: Annotated[str, Len(0, 60)] = ""
    text: Annotated[str, Len(0, 600)] = ""
    art: Art = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Tale(_Entry):
    """A pack's own opening, and its endings by their reasons. Whatever it leaves out is the usual one."""

    gentle: bool = False
    opening: Scene = Scene()
    gifts: Scene = Scene()
    midnight: Scene = Scene()
    portal: Scene = Scene()


@dataclass(frozen=True, slots=True, kw_only=True)
class Pack(_Entry):
    format: int
    name: Name
    entry_dice: Annotated[tuple[Annotated[int, Interval(ge=1, le=6)], ...], Len(11, 11)]  # for hours 1 to 11
    prowler: Id  # the monster that the die brings at the end of each Monster Phase
    house_rules: HouseRules = HouseRules()
    story: Tale = Tale()
    stores: Annotated[tuple[Shop, ...], Len(6, 6)]
    shoppers: Annotated[tuple[ShopperCard, ...], Len(6, 24)]
    lists: Annotated[tuple[ShoppingList, ...], Len(6, 24)]
    monsters: Annotated[tuple[Monster, ...], Len(1, 50)]
    encounters: Annotated[tuple[Encounter, ...], Len(1, 200)]
    items: Annotated[tuple[Item, ...], Len(0, 100)] = ()
    krampus: Annotated[tuple[KrampusCard, ...], Len(1, 100)]
