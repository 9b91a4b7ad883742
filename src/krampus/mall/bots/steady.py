"""A good, quick team player."""

from collections.abc import Sequence
from functools import cache, lru_cache, partial
from random import Random

from krampus.mall.actions import ATTACK, ENTER, SPACE
from krampus.mall.bots import items, route
from krampus.mall.bots.fight import Fight, size_up
from krampus.mall.bots.hand import Hand
from krampus.mall.game import Mall
from krampus.mall.rules.checks import captives, seats_in
from krampus.mall.state import DOORWAY, LOBBY, State

RETREAT = -1.5  # when the best space in a store is worth less than this, in the unit of `fight`


class Steady:
    def __init__(self, game: Mall) -> None:
        self.box = game.box
        self.hand = lru_cache(20_000)(lambda held: Hand([game.box.items[card] for card in held]))
        self._foe_of = cache(partial(size_up, game.box))

    def choose(self, state: State, legal: Sequence[str], rng: Random) -> str:
        if "buy" in legal:  # Virtue is good for nothing else
            return "buy"
        return self.play(state, legal, self.hand(state.shoppers[state.seat].items))

    def play(self, state: State, legal: Sequence[str], hand: Hand) -> str:
        """The next action, with the items in `hand`."""
        if hand.effects and (action := items.at_once(self.box, state, hand, legal)):
            return action
        if state.shoppers[state.seat].place == LOBBY:
            action = self._in_the_lobby(state, legal, hand)
        elif state.turn.can_move and self._has_business_outside(state):
            action = "leave"
        else:
            action = self.fight(state, legal, hand)
        return action or items.pass_on(self.box, state, hand) or "end"

    def destination(self, state: State) -> int:
        return route.destination(self.box, state, state.seat)

    def must_wait(self, state: State) -> bool:
        return route.must_wait(state, state.shoppers[state.seat].place)

    def _in_the_lobby(self, state: State, legal: Sequence[str], hand: Hand) -> str | None:
        turn = state.turn
        if not turn.can_attack:
            return None
        if state.captures and (lost := captives(state)):
            return f"rescue:{self._most_missed(state, lost)}"
        if not turn.can_move and "dash" not in hand.effects:
            return None
        store = self.destination(state)
        if store == LOBBY:
            return None
        if turn.can_move:
            return items.sneak(self.box, state, hand, legal, store) or ENTER[store]
        return items.dash(hand, legal, urgent=store in state.shoppers[state.seat].needs)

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
        if not turn.can_attack and hand.effects.keys().isdisjoint(items.AFTER_AN_ATTACK):
            return None
        fight = Fight(self.box, self._foe_of, state, hand, self.must_wait(state))
        if turn.can_move or me.space == DOORWAY:
            worth, space = fight.best_space(me.space)
            if turn.can_move and worth < RETREAT:
                return "leave"
            if space != me.space:
                return SPACE[space]
        if action := items.summon(self.box, state, hand, legal):
            return action
        if not turn.can_attack:
            return items.second_attack(state, fight, legal) or items.lull(state, fight, legal)
        if action := items.reach(state, fight, legal):
            return action
        _, foe = fight.best_attack(me.space, max(turn.reach, hand.reach), turn.bonus)
        if foe:
            return items.before_attack(state, fight, legal, foe) or ATTACK[foe.slot]
        return items.lull(state, fight, legal)
