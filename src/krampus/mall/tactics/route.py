"""Where to shop next, and whom to wait for.

Nobody keeps a plan. Every bot ranks the stores from the board alone, so bots agree with each other, and a person
draws them in just by opening a store.
"""

from krampus.mall.box import Box
from krampus.mall.cards import SLOTS, STORES
from krampus.mall.state import LOBBY, MIDNIGHT, PORTAL, State, Store

# What makes a store the next one to finish.
OPEN = 4.0
EACH_SHOPPER_INSIDE = 2.0
EACH_MONSTER = -0.35
EACH_BOOST = -0.3  # to Defense, and twice this to the door; only until it is opened, as a boost is soon gone
# For each teammate who needs its gift, by where they are.
NEEDER_FREE = 0.5
NEEDER_BUSY = -2.0
NEEDER_CAPTIVE = -1.5
OWN_LIST = 4.0  # for a shopper whom the team can spare

# A store wants help while its monsters' Defense adds up to more than this for each shopper who will be there.
WORK_EACH = 5
UNSEEN_WORK = 12  # a guess at an encounter that is still to be drawn

# A team that is slower than this is taken to be waiting for someone who will not come.
PATIENT_ROUNDS = 8
ROUNDS_A_STORE = 4


def monsters_in(store: Store) -> int:
    return len(SLOTS) - store.monsters.count(None)


def one_hit_left(box: Box, store: Store) -> bool:
    """Whether the next hit in a store would end its encounter."""
    if store.encounter is None or monsters_in(store) != 1:
        return False
    return sum([box.traits[monster].hits for monster in store.monsters if monster]) == len(store.hurt)


def latecomers(state: State, number: int) -> list[int]:
    """Those who need a store's gift, and would miss it if its encounter ended now."""
    return [seat for seat, shopper in enumerate(state.shoppers) if number in shopper.needs and shopper.place != number]


def rank_stores(box: Box, state: State) -> dict[int, float]:
    """How ripe each store is that is worth a visit."""
    stores = state.stores
    ranks: dict[int, float] = {}
    places = []
    for shopper in state.shoppers:
        place, needs = shopper.place, shopper.needs
        places.append(place)
        busy = place in needs
        weight = NEEDER_BUSY if busy else NEEDER_CAPTIVE if place == PORTAL else NEEDER_FREE
        for need in needs:
            ranks[need] = ranks.get(need, 0.0) + (NEEDER_FREE if need == place else weight)
    if not state.encounters.drawable():  # no store can be opened until one of these is finished
        ranks = {number: ranks.get(number, 0.0) for number in STORES if stores[number - 1].encounter}
    moods = box.moods(state.showing)
    for number in ranks:
        store = stores[number - 1]
        if store.encounter:
            ranks[number] += OPEN + EACH_SHOPPER_INSIDE * places.count(number) + EACH_MONSTER * monsters_in(store)
        else:
            ranks[number] += EACH_BOOST * (moods[number].tougher + 2 * moods[number].door) + EACH_MONSTER * monsters_in(
                store
            )
    return ranks


def destination(box: Box, state: State, seat: int) -> int:
    """The team's store, or the next one if the team can spare this shopper. The lobby if there is none."""
    ranks = rank_stores(box, state)
    if not ranks:
        return LOBBY
    me = state.shoppers[seat]
    first = max(ranks, key=ranks.__getitem__)
    if out_of_patience(state) and (own := [need for need in me.needs if need in ranks]):
        return me.place if me.place in own else max(own, key=ranks.__getitem__)
    if standoff := _standoff(state, first, seat):
        return standoff
    if first in me.needs or len(ranks) == 1 or _wants_help(box, state, first, seat):
        return first
    del ranks[first]
    second = max(ranks, key=lambda number: ranks[number] + OWN_LIST * (number in me.needs))
    return second if me.needs or state.stores[second - 1].encounter else first


def _standoff(state: State, first: int, seat: int) -> int | None:
    """The store where a teammate is waiting for this shopper, while the team's store waits for that teammate.

    A bot would have come by now, so it is probably a person with another plan, and the bots give way.
    """
    if _nearly_done(state.stores[first - 1]):
        needs = state.shoppers[seat].needs
        for other in latecomers(state, first):
            place = state.shoppers[other].place
            waiting = place in needs and place in state.shoppers[other].needs and _nearly_done(state.stores[place - 1])
            if waiting and other != seat:
                return place
    return None


def _nearly_done(store: Store) -> bool:
    return store.encounter is not None and monsters_in(store) == 1


def _wants_help(box: Box, state: State, number: int, helper: int) -> bool:
    if state.shoppers[helper].place == number and not latecomers(state, number):
        return True  # staying to the end earns an item
    store = state.stores[number - 1]
    work = sum(
        [box.monsters[monster].defense * (1 + box.traits[monster].hits) for monster in store.monsters if monster]
    )
    crew = 0
    for seat, shopper in enumerate(state.shoppers):
        if seat != helper and (shopper.place == number or (shopper.place == LOBBY and number in shopper.needs)):
            crew += 1
    return work + (0 if store.encounter else UNSEEN_WORK) > WORK_EACH * crew


def out_of_patience(state: State) -> bool:
    """The state does not say how long a wait has been, so compare the round with what the team has to show for it."""
    if state.round <= PATIENT_ROUNDS:
        return False
    done = len(STORES) - len({need for shopper in state.shoppers for need in shopper.needs})
    return state.round > PATIENT_ROUNDS + ROUNDS_A_STORE * done


def must_wait(box: Box, state: State, number: int) -> bool:
    """Whether to spare a store's last monster, so that a teammate can still get in for the gift."""
    if not one_hit_left(box, state.stores[number - 1]) or not (late := latecomers(state, number)):
        return False
    if any(state.shoppers[seat].place == LOBBY for seat in late):
        return True  # at the door, and the team cannot win without them
    gainers = [shopper for shopper in state.shoppers if shopper.place == number and number in shopper.needs]
    if gainers and out_of_patience(state):
        return False
    # In the last hour, giving up only helps if it frees someone to shop elsewhere.
    last_hour = state.hour - state.wards >= MIDNIGHT - 1
    return not (last_hour and any(len(shopper.needs) > 1 for shopper in gainers))
