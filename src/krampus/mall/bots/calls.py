"""A person's calls to the team: when each can be made, how long it lasts, whom it binds, and how they then play."""

from collections.abc import Sequence
from typing import Final

from krampus.core.teamwork import Call, Team
from krampus.mall.actions import ENTER, SPACE
from krampus.mall.bots.items import Hand
from krampus.mall.bots.steady import Steady
from krampus.mall.box import Box
from krampus.mall.cards import SLOTS, STORES
from krampus.mall.game import Mall
from krampus.mall.state import DOORWAY, LOBBY, PORTAL, State
from krampus.mall.tactics import route
from krampus.mall.tactics.fight import Fight

FOLLOW: Final = "follow"
WAIT: Final = "wait"
FINISH: Final = "finish"
HELP: Final = "help"  # a captive's, which stands beside any of the others

ROUNDS: Final = 3  # that a call lasts at most, so that a forgotten one cannot lose the game
NEARLY_WON: Final = 2  # monsters; with no more than this between it and its gift, a bot stays in the fight

_DOORS = {action: store for store, action in ENTER.items()}


def _clock(box: Box, state: State) -> int:
    """Counts every turn, missed or not."""
    return state.round * len(box.turn_order) + box.turn_order.index(state.seat)


def rounds_left(box: Box, state: State, call: Call) -> int:
    return min(ROUNDS, -((_clock(box, state) - call.until) // len(box.turn_order)))


def free_bots(state: State, team: Team) -> list[int]:
    return [seat for seat, bot in enumerate(team.bots) if bot and state.shoppers[seat].place != PORTAL]


def _is_open(state: State, place: int) -> bool:
    return place > LOBBY and state.stores[place - 1].encounter is not None


def can_call(state: State, team: Team, seat: int) -> list[str]:
    if team.bots[seat]:
        return []
    if state.shoppers[seat].place == PORTAL:
        return [HELP]
    if not free_bots(state, team):
        return []
    return [FOLLOW, WAIT, FINISH] if any(store.encounter for store in state.stores) else [FOLLOW, WAIT]


def called(box: Box, state: State, team: Team, seat: int, name: str) -> tuple[Call, ...]:
    """The team heeds one call at a time, the latest, and any number of cries for help."""
    place = _fight_to_finish(box, state, team, seat) if name == FINISH else _led_to(state, seat)
    call = Call(name, seat, _clock(box, state) + ROUNDS * len(box.turn_order), place)
    calls = {old.seat: old for old in team.calls if HELP in (name, old.name)}
    return tuple((calls | {seat: call}).values())


def _led_to(state: State, leader: int) -> int:
    """Following somebody into a store that is cleared would only start a new fight there."""
    place = state.shoppers[leader].place
    return place if _is_open(state, place) else LOBBY


def _fight_to_finish(box: Box, state: State, team: Team, caller: int) -> int:
    """One where bots stand before the last monster, or else the caller's, or else the bots', or else the shortest."""
    with_bots = {state.shoppers[seat].place for seat in free_bots(state, team)}

    def claim(number: int) -> tuple[int, ...]:
        store, manned = state.stores[number - 1], number in with_bots
        own = state.shoppers[caller].place == number
        return manned and route.one_hit_left(box, store), own, manned, -route.monsters_in(store)

    return max((number for number in STORES if _is_open(state, number)), key=claim)


def kept(box: Box, before: State, action: str | None, after: State, call: Call) -> Call | None:
    """A call after a move. None if it has lapsed, or has been met."""
    was, place = before.shoppers[call.seat].place, after.shoppers[call.seat].place
    if rounds_left(box, after, call) <= 0 or (place == PORTAL) != (call.name == HELP):
        return None
    if call.name == WAIT and was != place != LOBBY:
        return None
    if call.name in (FOLLOW, FINISH) and _is_open(before, call.place) and not _is_open(after, call.place):
        return None
    if call.name == FOLLOW and was != place:
        return call._replace(place=_led_to(after, call.seat))
    if call.name == FOLLOW and before.seat == call.seat and action in _DOORS:
        return call._replace(place=_DOORS[action])  # the door held, but the way has been shown
    return call


def binding(box: Box, state: State, team: Team, seat: int) -> Call | None:
    """The call that a free bot must heed, if any."""
    for call in team.calls:
        if call.name == HELP and seat in _rescuers(box, state, team, call.seat):
            return call
    order = next((call for call in team.calls if call.name != HELP), None)
    if order and order.name == FINISH:
        place = state.shoppers[seat].place
        manned = any(state.shoppers[other].place == order.place for other in free_bots(state, team))
        if manned and place != order.place and _is_open(state, place):
            return None  # it has a fight of its own
    return order


def _rescuers(box: Box, state: State, team: Team, captive: int) -> list[int]:
    """The bots in the lobby, or else the one that can best be spared."""
    bots = {seat: state.shoppers[seat] for seat in free_bots(state, team)}
    if near := [seat for seat, bot in bots.items() if bot.place == LOBBY]:
        return near

    def stake(seat: int) -> tuple[int, ...]:
        fighting = _is_open(state, bots[seat].place)
        return fighting and bots[seat].place in bots[seat].needs, fighting, (seat - captive) % len(team.bots)

    return sorted((seat for seat in bots if not nearly_has_gift(box, state, seat)), key=stake)[:1]


def nearly_has_gift(box: Box, state: State, seat: int) -> bool:
    place = state.shoppers[seat].place
    if place not in state.shoppers[seat].needs or not _is_open(state, place):
        return False
    return route.monsters_in(state.stores[place - 1]) <= NEARLY_WON and not route.must_wait(box, state, place)


class Heeding(Steady):
    """Any bot, while a call binds it. It still rescues when it is in the lobby."""

    def __init__(self, game: Mall, call: Call) -> None:
        super().__init__(game)
        self._call = call

    def destination(self, state: State) -> int:
        if self._call.name != WAIT:
            return self._call.place
        places = super().destination(state), state.shoppers[state.seat].place
        return next((place for place in places if _is_open(state, place)), LOBBY)

    def must_wait(self, state: State) -> bool:
        call, place = self._call, state.shoppers[state.seat].place
        if call.name == FINISH and place == call.place:
            return False
        if call.name == WAIT or (call.name == FOLLOW and place == call.place != state.shoppers[call.seat].place):
            return route.one_hit_left(self.box, state.stores[place - 1])
        return super().must_wait(state)

    def _has_business_outside(self, state: State) -> bool:
        if self._call.name == WAIT:
            return super()._has_business_outside(state)
        place = state.shoppers[state.seat].place
        return place != self._call.place or not _is_open(state, place)

    def _most_missed(self, state: State, lost: list[int]) -> int:
        return self._call.seat if self._call.name == HELP else super()._most_missed(state, lost)

    def fight(self, state: State, legal: Sequence[str], hand: Hand) -> str | None:
        me, turn = state.shoppers[state.seat], state.turn
        if self._call.name == FINISH and me.place == self._call.place and (turn.can_move or me.space == DOORWAY):
            # Whatever the danger, it takes the best of the spaces from which it can attack.
            fight = Fight(self.box, self._target_of, state, hand.held, waiting=False)
            attacks = {space: fight.best_attack(space, fight.powers.reach) for space in SLOTS}
            best = max(SLOTS, key=lambda space: (bool(attacks[space][1]), attacks[space][0], space == me.space))
            if best != me.space:
                return SPACE[best]
            state = state._replace(turn=turn._replace(can_move=False))
        return super().fight(state, legal, hand)
