"""Where to stand in a store and what to attack, by the odds of a hit and the danger of the Monster Phase."""

from collections.abc import Callable
from typing import NamedTuple

from krampus.mall.box import Box, Powers
from krampus.mall.cards import MOST_HP, SLOTS
from krampus.mall.checks import prey
from krampus.mall.state import LOBBY, PORTAL, State

# Worths and costs share one unit, in which defeating a middling monster is worth about 5.
# The strongest go first, while there are still friends to help.
PER_DEFENSE = 0.7
PER_ATTACK = 0.1
HUNTS = 0.8
# By the HP held. They are low, because a rescue is quick and heals.
WOUNDS = (0.0, 2.5, 0.6, *(0.9 / hp for hp in range(3, MOST_HP + 1)))
LAST_ONE_FREE = 10.0  # times the cost of a last wound, when it would lose the game
COMPANY = 0.05  # for each teammate on the space, whatever else they bring

# How likely a teammate whose turn is still to come is to join in.
FROM_INSIDE = 0.6
FROM_THE_LOBBY = 0.5
LEAD = 0.2  # of a monster's worth, for each who would follow up a miss with one more support


def odds(need: int) -> float:
    """The chance that a d10 shows at least `need`."""
    return 1.0 if need <= 1 else 0.0 if need >= 11 else (11 - need) / 10


class Foe(NamedTuple):
    slot: int
    attack: int
    defense: int
    hunts: bool
    worth: float


def size_up(box: Box, slot: int, name: str, fiercer: int, tougher: int) -> Foe:
    """Rate the monster in a slot, given the boosts to its Attack and Defense."""
    card, hunts = box.monsters[name], name in box.hunters
    worth = 1 + PER_DEFENSE * card.defense + PER_ATTACK * card.attack + HUNTS * hunts
    return Foe(slot, card.attack + fiercer, max(1, card.defense + tougher), hunts, worth)


class Fight:
    """A store, as the shopper whose turn it is sees it. One who is `waiting` attacks nothing."""

    __slots__ = ("asleep", "company", "foes", "followers", "frailty", "occupied", "powers", "waiting", "wound")

    def __init__(self, box: Box, foe_of: Callable[..., Foe], state: State, powers: Powers, waiting: bool) -> None:
        me = state.shoppers[state.seat]
        place = me.place
        store = state.stores[place - 1]
        fiercer = box.boosts(state.showing, "attack")[place]
        tougher = box.boosts(state.showing, "defense")[place] - store.weakened
        self.powers, self.waiting, self.asleep = powers, waiting, store.lulled
        self.foes = [foe_of(slot, name, fiercer, tougher) for slot, name in enumerate(store.monsters, 1) if name]

        self.company = [0] * (len(SLOTS) + 1)  # teammates, by space
        self.frailty = [0.0] * (len(SLOTS) + 1)  # what a wound to each of them would cost
        self.followers = 0.0
        later, alone = box.seats_after[state.seat], True
        for seat, other in enumerate(state.shoppers):
            if seat == state.seat or other.place == PORTAL:
                continue
            alone = False
            if other.place == place:
                self.company[other.space] += 1
                self.frailty[other.space] += WOUNDS[other.hp]
                if seat in later:
                    self.followers += FROM_INSIDE
            elif other.place == LOBBY and seat in later and place in other.needs:
                self.followers += FROM_THE_LOBBY
        self.occupied = frozenset([space for space in SLOTS if self.company[space]])
        hp = 2 if me.hp == 1 and powers.saves else me.hp
        self.wound = WOUNDS[hp] * (LAST_ONE_FREE if hp == 1 and alone else 1)

    def _threatens(self, foe: Foe, space: int) -> bool:
        return not self.asleep and space in prey(foe.slot, foe.hunts, self.occupied | {space})

    def best_attack(self, space: int, reach: int, bonus: int = 0) -> tuple[float, Foe | None]:
        """What standing on a space is worth, with the best target from there, if there is one to attack."""
        support, followers, powers = self.company[space], self.followers, self.powers
        danger, best, target = 0.0, 0.0, None
        for foe in self.foes:
            slot, attack, defense, hunts, worth = foe
            across = slot == space
            harm = 0.0
            if (across or hunts) and self._threatens(foe, space):
                harm = (1 - odds(attack - support - powers.armour)) * self.wound
                if support and attack > support:
                    harm -= self.frailty[space] / 10  # one more on the space shields the others
                if across and followers and not self.waiting:
                    harm *= (1 - 0.9 * odds(defense - support - 1)) ** followers
                danger += harm
            if not self.waiting and -reach <= slot - space <= reach:
                hit = odds(defense - support - powers.might - bonus)
                gain = hit * (worth + harm)
                if across:
                    gain += (1 - hit) * worth * LEAD * followers
                if gain > best:
                    best, target = gain, foe
        return best - danger + COMPANY * support, target

    def best_space(self, here: int) -> tuple[float, int]:
        """The best space's worth and number. A tie goes to staying put."""
        best, chosen = float("-inf"), here
        for space in SLOTS:
            worth, _ = self.best_attack(space, self.powers.reach)
            if worth > best or (worth == best and space == here):
                best, chosen = worth, space
        return best, chosen

    def exposure(self, space: int) -> float:
        """What the Monster Phase is expected to cost everyone in the store, with this shopper on a space."""
        cost = 0.0
        for spot in SLOTS:
            if crowd := self.company[spot] + (spot == space):
                wounds = sum([1 - odds(foe.attack - crowd + 1) for foe in self.foes if self._threatens(foe, spot)])
                cost += wounds * (self.frailty[spot] + self.wound * (spot == space))
        return cost
