"""A good, quick team player."""

from collections.abc import Sequence
from functools import lru_cache, partial
from random import Random

from krampus.mall.actions import ATTACK, ENTER, SPACE
from krampus.mall.bots.items import Hand, pass_on
from krampus.mall.checks import captives, seats_in
from krampus.mall.effects.items.base import Moment, Sight
from krampus.mall.game import Mall
from krampus.mall.rules.krampus import lobby_wounds
from krampus.mall.state import DOORWAY, LOBBY, State
from krampus.mall.tactics import route
from krampus.mall.tactics.fight import Fight, size_up, wound_cost

RETREAT = -1.5  # when the best space in a store is worth less than this, in the unit of `fight`
_AFTER_AN_ATTACK = (Moment.IN_POSITION, Moment.AFTER_ATTACKING, Moment.BEFORE_RESTING)


class Steady:
    def __init__(self, game: Mall) -> None:
        self.box = game.box
        self.hand = lru_cache(20_000)(partial(Hand, game.box))
        self._target_of = lru_cache(20_000)(partial(size_up, game.box))
        self._lashes = lobby_wounds(game.box)

    def choose(self, state: State, legal: Sequence[str], rng: Random) -> str:
        if "buy" in legal:  # Virtue is good for nothing else
            return "buy"
        return self.play(state, legal, self.hand(state.shoppers[state.seat].items))

    def play(self, state: State, legal: Sequence[str], hand: Hand) -> str:
        """The next action, with the items in `hand`."""
        place = state.shoppers[state.seat].place
        if hand.by_moment and (action := hand.play(Moment.AT_ONCE, legal, Sight(self.box, state, place))):
            return action
        if place == LOBBY:
            action = self._in_the_lobby(state, legal, hand)
        elif state.turn.can_move and self._has_business_outside(state):
            action = "leave"
        else:
            action = self.fight(state, legal, hand)
        return action or pass_on(self.box, state, hand) or "end"

    def destination(self, state: State) -> int:
        return route.destination(self.box, state, state.seat)

    def must_wait(self, state: State) -> bool:
        return route.must_wait(self.box, state, state.shoppers[state.seat].place)

    def _in_the_lobby(self, state: State, legal: Sequence[str], hand: Hand) -> str | None:
        turn = state.turn
        if not turn.can_attack:
            return None
        if state.captures and (lost := captives(state)):
            return f"rescue:{self._most_missed(state, lost)}"
        if not turn.can_move and Moment.STUCK_AT_THE_DOOR not in hand.by_moment:
            return None
        store = self.destination(state)
        if store == LOBBY:
            return None
        if turn.can_move:
            return hand.play(Moment.BEFORE_ENTERING, legal, Sight(self.box, state, store)) or ENTER[store]
        return hand.play(Moment.STUCK_AT_THE_DOOR, legal, Sight(self.box, state, store))

    def _most_missed(self, state: State, lost: list[int]) -> int:
        """Whoever needs the next gift, or any gift, and then whoever would still get a turn this round."""
        store, later = self.destination(state), self.box.seats_after[state.seat]
        needs = [shopper.needs for shopper in state.shoppers]
        return max(lost, key=lambda seat: (store in needs[seat], bool(needs[seat]), seat in later))

    def _has_business_outside(self, state: State) -> bool:
        place = state.shoppers[state.seat].place
        if not state.stores[place - 1].encounter:
            return True
        if state.captures and (lost := captives(state)) and not seats_in(state, LOBBY):
            last_one_free = len(lost) == len(state.shoppers) - 1
            if last_one_free and route.monsters_in(state.stores[place - 1]) > 1:
                return True
            if any(place in state.shoppers[seat].needs for seat in lost):
                return True
        return self.destination(state) != place

    def fight(self, state: State, legal: Sequence[str], hand: Hand) -> str | None:
        """The next action of a shopper who means to stay in their store. None once their turn is spent."""
        me, turn = state.shoppers[state.seat], state.turn
        if not turn.can_attack and hand.by_moment.keys().isdisjoint(_AFTER_AN_ATTACK):
            return None
        fight = Fight(self.box, self._target_of, state, hand.held, self.must_wait(state))
        if turn.can_move or me.space == DOORWAY:
            worth, space = fight.best_space(me.space)
            if turn.can_move and worth < RETREAT - self._lashes * wound_cost(me.hp):
                return "leave"
            if space != me.space:
                return SPACE[space]
        sight = Sight(self.box, state, me.place, fight)
        if action := hand.play(Moment.IN_POSITION, legal, sight):
            return action
        if not turn.can_attack:
            return hand.play(Moment.AFTER_ATTACKING, legal, sight) or hand.play(Moment.BEFORE_RESTING, legal, sight)
        if action := hand.play(Moment.CHOOSING_A_TARGET, legal, sight):
            return action
        _, foe = fight.best_attack(me.space, max(turn.reach, fight.powers.reach), turn.bonus)
        if foe:
            return hand.play(Moment.BEFORE_ATTACKING, legal, sight._replace(foe=foe)) or ATTACK[foe.slot]
        return hand.play(Moment.BEFORE_RESTING, legal, sight)
