"""Where to stand in a store and what to attack, by the odds of a hit and the danger of the Monster Phase."""

from collections.abc import Callable
from typing import NamedTuple

from krampus.mall.box import Box
from krampus.mall.cards import MOST_HP, SLOTS
from krampus.mall.checks import foes_in, prey, support_given
from krampus.mall.figures import Foe, Powers
from krampus.mall.state import LOBBY, PORTAL, State

# Worths and costs share one unit, in which defeating a middling monster is worth about 5.
# The strongest go first, while there are still friends to help.
PER_DEFENSE = 0.7
PER_ATTACK = 0.1
HUNTS = 0.8
RALLY = 0.8  # for each point of Attack that it lends its neighbours, and twice this for Defense
THEFT = 1.0  # the cost of losing an item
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


def odds_with(need: int, rerolls: int) -> float:
    return 1 - (1 - odds(need)) ** (1 + rerolls) if rerolls else odds(need)


class Target(NamedTuple):
    """A monster as one shopper faces it, with their items counted."""

    slot: int
    attack: int
    dodge: int  # the roll that this shopper needs against it, alone
    defense: int
    strike: int  # the roll that this shopper needs to hit it, alone
    helped: int  # 1 if support counts, or 0
    hunts: bool
    worth: float  # of a hit
    falls: bool  # at the next hit
    wounds: int
    greed: int


def size_up(box: Box, slot: int, foe: Foe, powers: Powers) -> Target:
    card, traits, helped = box.monsters[foe.id], box.traits[foe.id], int(not foe.ignores_support)
    worth = 1 + PER_DEFENSE * card.defense + PER_ATTACK * card.attack * foe.wounds + HUNTS * foe.hunts
    worth += RALLY * (traits.rally_attack + 2 * traits.rally_defense)
    dodge, strike = foe.attack - powers.armour - powers.parry // 2, foe.defense - powers.might
    return Target(
        slot, foe.attack, dodge, foe.defense, strike, helped, foe.hunts, worth, foe.hits == 1, foe.wounds, foe.greed
    )


def wound_cost(hp: int, wounds: int = 1) -> float:
    return WOUNDS[hp] if wounds == 1 else sum(WOUNDS[max(0, hp - wounds) + 1 : hp + 1])


class Fight:
    """A store, as the shopper whose turn it is sees it. One who is `waiting` attacks nothing."""

    __slots__ = (
        "asleep",
        "backing",
        "company",
        "foes",
        "followers",
        "frailty",
        "hp",
        "occupied",
        "peril",
        "powers",
        "purse",
        "waiting",
    )

    def __init__(
        self, box: Box, target_of: Callable[..., Target], state: State, held: tuple[str, ...], waiting: bool
    ) -> None:
        me = state.shoppers[state.seat]
        place = me.place
        store = state.stores[place - 1]
        powers, self.waiting, self.asleep = box.powers(held, me.resting), waiting, store.lulled
        self.powers, self.purse = powers, THEFT * bool(held)
        self.foes = [
            target_of(slot, foe, box.powers(held, me.resting, foe.id) if box.has_kinds else powers)
            for slot, foe in foes_in(box, state.showing, place, store)
        ]

        self.company = [0] * (len(SLOTS) + 1)  # teammates, by space
        self.backing = [0] * (len(SLOTS) + 1)  # the support that they give
        self.frailty = [0.0] * (len(SLOTS) + 1)  # what a wound to each of them would cost
        self.followers = 0.0
        later, alone = box.seats_after[state.seat], True
        for seat, other in enumerate(state.shoppers):
            if seat == state.seat or other.place == PORTAL:
                continue
            alone = False
            if other.place == place:
                self.company[other.space] += 1
                self.backing[other.space] += support_given(box, other)
                self.frailty[other.space] += WOUNDS[other.hp]
                if seat in later:
                    self.followers += FROM_INSIDE
            elif other.place == LOBBY and seat in later and place in other.needs:
                self.followers += FROM_THE_LOBBY
        self.occupied = frozenset([space for space in SLOTS if self.company[space]])
        self.hp = 2 if me.hp == 1 and powers.saves else me.hp
        self.peril = LAST_ONE_FREE if alone else 1

    def _cost_of_a_hit(self, foe: Target) -> float:
        return wound_cost(self.hp, foe.wounds) * (self.peril if self.hp <= foe.wounds else 1) + foe.greed * self.purse

    def _threatens(self, foe: Target, space: int) -> bool:
        return not self.asleep and space in prey(foe.slot, foe.hunts, self.occupied | {space})

    def hit_odds(self, foe: Target, space: int, bonus: int = 0) -> float:
        return odds_with(foe.strike - self.backing[space] * foe.helped - bonus, self.powers.attack_rerolls)

    def best_attack(self, space: int, reach: int, bonus: int = 0) -> tuple[float, Target | None]:
        """What standing on a space is worth, with the best target from there, if there is one to attack."""
        followers, powers = self.followers, self.powers
        danger, best, target = 0.0, 0.0, None
        for foe in self.foes:
            slot, attack, dodge, defense, strike, helped, hunts, worth, falls, _, _ = foe
            across, support = slot == space, self.backing[space] * helped
            harm = 0.0
            if (across or hunts) and self._threatens(foe, space):
                harm = (1 - odds_with(dodge - support, powers.defense_rerolls)) * self._cost_of_a_hit(foe)
                if support and attack > support:
                    harm -= self.frailty[space] / 10  # one more on the space shields the others
                if across and followers and falls and not self.waiting:
                    harm *= (1 - 0.9 * odds(defense - support - helped)) ** followers
                danger += harm
            if not self.waiting and -reach <= slot - space <= reach:
                hit = odds_with(strike - support - bonus, powers.attack_rerolls)
                gain = hit * (worth + harm * falls)
                if across:
                    gain += (1 - hit) * worth * LEAD * followers * helped
                if gain > best:
                    best, target = gain, foe
        return best - danger + COMPANY * self.company[space], target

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
                for foe in self.foes:
                    if self._threatens(foe, spot):
                        harm = self.frailty[spot] * foe.wounds + self._cost_of_a_hit(foe) * (spot == space)
                        cost += (1 - odds(foe.attack - (crowd - 1) * foe.helped)) * harm
        return cost
