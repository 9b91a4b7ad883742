"""The cards of a pack, as plain values. The annotations are also the limits that `pack.py` checks a file against."""

from dataclasses import dataclass
from typing import Annotated, ClassVar, Final, Literal, TypeAlias

from annotated_types import Interval, Len

PACK_FORMAT: Final = 1
STORES: Final = (1, 2, 3, 4, 5, 6)
SLOTS: Final = (1, 2, 3, 4)
PLAYER_COUNTS: Final = (2, 3, 4, 5, 6)
MOST_HP: Final = 9
DIFFICULTIES: Final = ("easy", "normal", "hard")

Name: TypeAlias = Annotated[str, Len(1, 60)]
Flavour: TypeAlias = Annotated[str, Len(0, 200)]
Art: TypeAlias = Annotated[str, Len(0, 40)]
Id: TypeAlias = Annotated[str, Len(1, 40)]
StoreNumber: TypeAlias = Annotated[int, Interval(ge=1, le=6)]
Stores: TypeAlias = Annotated[tuple[StoreNumber, ...], Len(1, 6)]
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
    effect: str  # the name of a file in effects/
    lasting: bool = False
    amount: Annotated[int, Interval(ge=0, le=10)] = 0
    reach: Annotated[int, Interval(ge=0, le=3)] = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Spawn(_Entry):
    monster: Id
    stores: Stores


@dataclass(frozen=True, slots=True, kw_only=True)
class Boost(_Entry):
    figure: Literal["attack", "defense"]
    amount: Annotated[int, Interval(ge=1, le=10)]
    stores: Stores


@dataclass(frozen=True, slots=True, kw_only=True)
class KrampusCard(DeckCard):
    hours: Annotated[int, Interval(ge=0, le=11)] = 0
    spawn: Spawn | None = None
    boost: Boost | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class HouseRules(_Entry):
    """The defaults are the original game's. Any other value is shown to the players as a house rule."""

    hp: Annotated[int, Interval(ge=1, le=MOST_HP)] = 3
    item_price: Annotated[int, Interval(ge=1, le=20)] = 3
    starting_hour: Annotated[int, Interval(ge=1, le=11)] = 1


@dataclass(frozen=True, slots=True, kw_only=True)
class Pack(_Entry):
    format: int
    name: Name
    entry_dice: Annotated[tuple[Annotated[int, Interval(ge=1, le=6)], ...], Len(11, 11)]  # for hours 1 to 11
    prowler: Id  # the monster that the die brings at the end of each Monster Phase
    house_rules: HouseRules = HouseRules()
    stores: Annotated[tuple[Shop, ...], Len(6, 6)]
    shoppers: Annotated[tuple[Card, ...], Len(6, 6)]
    lists: Annotated[tuple[ShoppingList, ...], Len(6, 24)]
    monsters: Annotated[tuple[Monster, ...], Len(1, 50)]
    encounters: Annotated[tuple[Encounter, ...], Len(1, 200)]
    items: Annotated[tuple[Item, ...], Len(0, 100)] = ()
    krampus: Annotated[tuple[KrampusCard, ...], Len(1, 100)]
