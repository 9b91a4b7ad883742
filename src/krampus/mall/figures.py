"""What cards do without being played, as figures. Effects give them, and rules, bots and odds read them."""

from typing import NamedTuple

from krampus.mall.cards import STORES


class Powers(NamedTuple):
    """What items give their holder."""

    might: int = 0  # added to attacks
    armour: int = 0  # added to defence rolls
    stealth: int = 0  # taken off entry rolls
    reach: int = 0
    saves: int = 0  # hits on a last HP that are stopped
    parry: int = 0  # added to a defence roll that has failed, if that is enough
    grip: int = 0  # added to rescue rolls
    cheer: int = 0  # added to the support that the holder gives
    attack_rerolls: int = 0
    defense_rerolls: int = 0
    entry_rerolls: int = 0
    rescue_rerolls: int = 0


class Boon(NamedTuple):
    """The powers of one effect of an item."""

    powers: Powers
    kind: str  # of the monsters that it counts against, or "" for any roll
    always: bool  # using it does not spend the item, and it holds while the item rests


class Traits(NamedTuple):
    """What abilities add to a plain monster."""

    hits: int = 0  # that it takes to defeat
    wounds: int = 0  # that its hit deals
    ignores_support: int = 0
    rally_attack: int = 0  # for the monsters in the slots beside it
    rally_defense: int = 0
    greed: int = 0  # the items that its hit takes


class Threat(NamedTuple):
    """One effect of a Krampus card."""

    stores: tuple[int, ...] = STORES  # empty until the die has picked one
    kind: str = ""
    # While the card is on show.
    attack: int = 0
    defense: int = 0
    hunts: bool = False
    door: int = 0
    # When it is played. The effect does these itself, and they are here for whoever must foresee them.
    hours: int = 0
    brings: str | None = None
    lobby_wounds: int = 0

    def times(self, store: int) -> float:
        """How often it can be expected to fall on a store."""
        return self.stores.count(store) if self.stores else 1 / len(STORES)

    @property
    def share(self) -> float:
        """Of the mall that it falls on."""
        return (len(self.stores) or 1) / len(STORES)


class Foe(NamedTuple):
    """A monster as it stands now."""

    id: str
    attack: int
    defense: int
    hunts: bool
    hits: int  # that it still takes
    wounds: int
    ignores_support: bool
    greed: int
