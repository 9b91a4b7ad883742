"""A good, quick team player."""

from collections.abc import Sequence
from random import Random

from krampus.mall.actions import ATTACK, ENTER, SPACE
from krampus.mall.bots import kit, route
from krampus.mall.bots.fight import Fight
from krampus.mall.bots.hand import Hand, Hands
from krampus.mall.game import Mall
from krampus.mall.rules.checks import captives, seats_in
from krampus.mall.state import DOORWAY, LOBBY, State

RETREAT = -0.5  # when the best space in a store is worth less than this
RESCUE_ALWAYS = 1
RESCUE_MONSTERS = 2


class Steady:
    def __init__(self, game: Mall) -> None:
        self.box = game.box
        self.hands = Hands(game.box)

    def choose(self, state: State, legal: Sequence[str], rng: Random) -> str:
        if "buy" in legal:  # Virtue is good for nothing else
            return "buy"
        return self.play(state, legal, self.hands[state.shoppers[state.seat].items])

    def play(self, state: State, legal: Sequence[str], hand: Hand) -> str:
        """The next action, with the items in `hand`."""
        if hand.effects and (action := kit.at_once(state, hand, legal)):
            return action
        if state.shoppers[state.seat].place == LOBBY:
            action = self._in_the_lobby(state, legal, hand)
        else:
            action = self._in_a_store(state, legal, hand)
        return action or kit.pass_on(self.box, state, hand) or "end"

    def destination(self, state: State) -> int:
        return route.destination(self.box, state, state.seat)

    def _in_the_lobby(self, state: State, legal: Sequence[str], hand: Hand) -> str | None:
        turn = state.turn
        if not turn.can_attack:
            return None
        if state.captures and (lost := captives(state)):
            store = self.destination(state)
            needs = {seat: state.shoppers[seat].needs for seat in lost}
            later = self.box.seats_after[state.seat]
            seat = max(lost, key=lambda seat: (store in needs[seat], bool(needs[seat]), seat in later))
            if (
                RESCUE_ALWAYS
                or not turn.can_move
                or store in needs[seat]
                or store not in state.shoppers[state.seat].needs
            ):
                return f"rescue:{seat}"
        if not turn.can_move and "dash" not in hand.effects:
            return None
        store = self.destination(state)
        if store == LOBBY:
            return None
        if turn.can_move:
            return kit.sneak(self.box, state, hand, legal, store) or ENTER[store]
        return kit.dash(hand, legal, urgent=store in state.shoppers[state.seat].needs)

    def _in_a_store(self, state: State, legal: Sequence[str], hand: Hand) -> str | None:
        me, turn = state.shoppers[state.seat], state.turn
        if not turn.can_attack and not hand.effects:
            return None
        if turn.can_move and self._has_business_outside(state):
            return "leave"
        fight = Fight(self.box, state, hand, route.must_wait(state, me.place))
        if turn.can_move or me.space == DOORWAY:
            worth, space = fight.best_space(me.space)
            if turn.can_move and worth < RETREAT:
                return "leave"
            if space != me.space:
                return SPACE[space]
        if hand.effects and (action := kit.summon(state, hand, legal, self.box.seats_after[state.seat])):
            return action
        if not turn.can_attack:
            return kit.second_attack(state, fight, legal) or kit.lull(state, fight, legal)
        if action := kit.reach(state, fight, legal):
            return action
        _, foe = fight.best_attack(me.space, max(turn.reach, hand.reach), turn.bonus)
        if foe:
            return kit.before_attack(state, fight, legal, foe) or ATTACK[foe.slot]
        return kit.lull(state, fight, legal)

    def _has_business_outside(self, state: State) -> bool:
        me = state.shoppers[state.seat]
        store = state.stores[me.place - 1]
        if not store.encounter:
            return True
        if state.captures and (lost := captives(state)) and not seats_in(state, LOBBY):
            missed = any(me.place in state.shoppers[seat].needs for seat in lost)
            if missed and 4 - store.monsters.count(None) <= RESCUE_MONSTERS:
                return True
        return self.destination(state) != me.place
