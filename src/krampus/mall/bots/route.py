"""Where to shop next, and whom to wait for.

Nobody keeps a plan. Every bot ranks the stores from the board alone, so bots agree with each other, and a person
draws them in just by opening a store.
"""

from krampus.mall.box import Box
from krampus.mall.cards import STORES
from krampus.mall.state import LOBBY, MIDNIGHT, PORTAL, State

# What makes a store the next to finish.
OPEN = 3.0
EACH_INSIDE = 1.0
EACH_MONSTER = -0.3
EACH_STRAY = 0.1
NEEDER_FREE = 0.3
NEEDER_BUSY = -1.5
NEEDER_CAPTIVE = -1.0

# A store wants help while its monsters' Defense adds up to more than this, for each shopper who will be there.
WORK_EACH = 3.0
UNSEEN_WORK = 12.0

# A team that has been this slow is taken to be waiting for someone who will not come.
PATIENT_ROUNDS = 8
ROUNDS_A_STORE = 4


def rank_stores(state: State) -> dict[int, float]:
    """How ripe each store is that is worth a visit."""
    stores = state.stores
    ranks: dict[int, float] = {}
    for shopper in state.shoppers:
        place = shopper.place
        if place == PORTAL:
            weight = NEEDER_CAPTIVE
        elif place != LOBBY and place in shopper.needs:
            weight = NEEDER_BUSY
        else:
            weight = NEEDER_FREE
        for need in shopper.needs:
            ranks[need] = ranks.get(need, 0.0) + (NEEDER_FREE if need == place else weight)
    if not state.encounters.drawable():  # no store can be opened until one of these is finished
        ranks = {number: ranks.get(number, 0.0) for number in STORES if stores[number - 1].encounter}
    for number in ranks:
        store = stores[number - 1]
        monsters = len(store.monsters) - store.monsters.count(None)
        if store.encounter:
            inside = [shopper.place for shopper in state.shoppers].count(number)
            ranks[number] += OPEN + EACH_INSIDE * inside + EACH_MONSTER * monsters
        else:
            ranks[number] += EACH_STRAY * monsters
    return ranks


def destination(box: Box, state: State, seat: int) -> int:
    """The team's store, or one of this shopper's own if the team can spare them. The lobby if there is none."""
    ranks = rank_stores(state)
    if not ranks:
        return LOBBY
    first = max(ranks, key=ranks.__getitem__)
    me = state.shoppers[seat]
    own = [need for need in me.needs if need in ranks]
    if not own:
        return first
    if me.place in own and out_of_patience(state):
        return me.place
    if first in own or (_wants_help(box, state, first, seat) and not out_of_patience(state)):
        return first
    return max(own, key=ranks.__getitem__)


def _wants_help(box: Box, state: State, number: int, helper: int) -> bool:
    store = state.stores[number - 1]
    work = sum([box.monsters[monster].defense for monster in store.monsters if monster])
    crew = 0
    for seat, shopper in enumerate(state.shoppers):
        if seat != helper and (shopper.place == number or (shopper.place == LOBBY and number in shopper.needs)):
            crew += 1
    if state.shoppers[helper].place == number and not latecomers(state, number):
        return True  # there is an item in it
    return work + (0 if store.encounter else UNSEEN_WORK) > WORK_EACH * crew


def latecomers(state: State, number: int) -> list[int]:
    """Those who need a store's gift, and would miss it if its encounter ended now."""
    return [seat for seat, shopper in enumerate(state.shoppers) if number in shopper.needs and shopper.place != number]


def out_of_patience(state: State) -> bool:
    """The state does not say how long a wait has been, so compare the round with what the team has to show for it."""
    if state.round <= PATIENT_ROUNDS:
        return False
    return state.round > PATIENT_ROUNDS + ROUNDS_A_STORE * _stores_done(state)


def _stores_done(state: State) -> int:
    return len(STORES) - len({need for shopper in state.shoppers for need in shopper.needs})


def must_wait(state: State, number: int) -> bool:
    """Whether to spare a store's last monster, so that a teammate can still get in for the gift."""
    store = state.stores[number - 1]
    if store.monsters.count(None) != len(store.monsters) - 1 or not store.encounter or not latecomers(state, number):
        return False
    if not out_of_patience(state) and state.hour - state.wards < MIDNIGHT - 1:
        return True
    # Giving up only helps if it frees someone to shop elsewhere.
    return not any(
        shopper.place == number and number in shopper.needs and len(shopper.needs) > 1 for shopper in state.shoppers
    )
