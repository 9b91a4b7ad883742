"""Where to stand in a store and what to attack, by the odds of a hit and the danger of the Monster Phase."""

from typing import NamedTuple

from krampus.mall.bots.hand import Hand
from krampus.mall.box import Box
from krampus.mall.cards import SLOTS
from krampus.mall.state import LOBBY, PORTAL, State

# Worths and costs share one unit: defeating a monster of no strength at all.
PER_DEFENSE = 0.15
PER_ATTACK = 0.05
RANGED = 0.3
WOUND_1 = 2.0
WOUND_2 = 0.6
WOUND_3 = 0.3
LAST_ONE_FREE = 6.0  # times the cost of a last wound, when it would lose the game
FOLLOW = 0.6  # how likely a teammate in the store, whose turn is still to come, is to join in
ARRIVE = 0.4  # and one in the lobby
LEAD = 1.0
COMPANY = 0.03


def odds(need: float) -> float:
    """Of a d10 showing at least this."""
    return 1.0 if need <= 1 else 0.0 if need >= 11 else (11 - need) / 10


class Foe(NamedTuple):
    slot: int
    attack: int
    defense: int
    ranged: bool
    worth: float


class Fight:
    """A store, as the shopper whose turn it is sees it."""

    __slots__ = ("asleep", "company", "foes", "followers", "frailty", "hand", "waiting", "wound")

    def __init__(self, box: Box, state: State, hand: Hand, waiting: bool) -> None:
        seat, shoppers = state.seat, state.shoppers
        me = shoppers[seat]
        place = me.place
        store = state.stores[place - 1]
        fiercer = box.boosts(state.showing, "attack")[place]
        tougher = box.boosts(state.showing, "defense")[place] - store.weakened
        self.hand, self.waiting, self.asleep = hand, waiting, store.lulled
        self.foes = []
        for slot, name in enumerate(store.monsters, 1):
            if name:
                card = box.monsters[name]
                worth = 1 + PER_DEFENSE * card.defense + PER_ATTACK * card.attack + RANGED * card.ranged
                self.foes.append(Foe(slot, card.attack + fiercer, max(1, card.defense + tougher), card.ranged, worth))

        wounds = (0.0, WOUND_1, WOUND_2, WOUND_3)
        self.company = [0] * (len(SLOTS) + 1)  # teammates, by space
        self.frailty = [0.0] * (len(SLOTS) + 1)  # what a wound to each of them would cost
        self.followers = 0.0
        later, free = box.seats_after[seat], 0
        for other_seat, other in enumerate(shoppers):
            if other_seat == seat or other.place == PORTAL:
                continue
            free += 1
            if other.place == place:
                self.company[other.space] += 1
                self.frailty[other.space] += wounds[other.hp]
                if other_seat in later:
                    self.followers += FOLLOW
            elif other.place == LOBBY and other_seat in later and place in other.needs:
                self.followers += ARRIVE
        self.wound = wounds[me.hp + 1 if me.hp == 1 and "guard" in hand.effects else me.hp]
        if me.hp == 1 and not free:
            self.wound *= LAST_ONE_FREE

    def threats(self, space: int) -> list[Foe]:
        """The monsters that would attack someone on this space."""
        if self.asleep:
            return []
        return [foe for foe in self.foes if foe.slot == space or (foe.ranged and self._nearest(space, foe.slot))]

    def _nearest(self, space: int, slot: int) -> bool:
        distance = abs(space - slot)
        return not any(self.company[max(1, slot - distance + 1) : slot + distance])

    def best_attack(self, space: int, reach: int, bonus: int = 0) -> tuple[float, Foe | None]:
        """What standing on a space is worth, with the best target from there, if there is one to attack."""
        support = self.company[space]
        followers = self.followers
        danger = 0.0
        harms = {}
        for foe in self.threats(space):
            harm = (1 - odds(foe.attack - support - self.hand.armour)) * self.wound
            if support and foe.attack > support:
                harm -= self.frailty[space] / 10  # one more on the space shields the others
            if followers and not self.waiting and foe.slot == space:
                harm *= (1 - odds(foe.defense - support - 1) * 0.9) ** followers
            harms[foe.slot] = harm
            danger += harm
        best, target = 0.0, None
        if not self.waiting:
            for foe in self.foes:
                if abs(foe.slot - space) <= reach:
                    hit = odds(foe.defense - support - self.hand.might - bonus)
                    gain = hit * (foe.worth + max(0.0, harms.get(foe.slot, 0.0)))
                    if foe.slot == space and followers:
                        gain += LEAD * (1 - hit) * foe.worth * followers / 10
                    if gain > best:
                        best, target = gain, foe
        return best - danger + COMPANY * support, target

    def best_space(self, here: int) -> tuple[float, int]:
        """And what it is worth. A tie goes to staying put."""
        reach = self.hand.reach
        best, chosen = float("-inf"), here
        for space in SLOTS:
            worth = self.best_attack(space, reach)[0]
            if worth > best or (worth == best and space == here):
                best, chosen = worth, space
        return best, chosen

    def exposure(self, space: int) -> float:
        """What the Monster Phase is expected to cost everyone in the store, with this shopper on a space."""
        cost = 0.0
        for spot in SLOTS:
            crowd = self.company[spot] + (spot == space)
            frailty = self.frailty[spot] + self.wound * (spot == space)
            if crowd:
                cost += frailty * sum([1 - odds(foe.attack - crowd + 1) for foe in self.threats(spot)])
        return cost
