"""What a bot means to do, found by letting it play its turn on the board as it stands."""

from random import Random
from typing import Literal, NamedTuple

from krampus.core.game import Bot
from krampus.mall.bots.steady import Steady
from krampus.mall.box import Box
from krampus.mall.checks import captives
from krampus.mall.game import Mall
from krampus.mall.state import LOBBY, PORTAL, State, Turn
from krampus.mall.tactics.route import latecomers, one_hit_left

NO_LUCK = Random(0)  # for bots that leave nothing to chance


class Plan(NamedTuple):
    # To "retreat" is to leave a store and come back. To "spare" is to leave its last monster, and to "rest" any other.
    kind: Literal["go", "retreat", "rescue", "attack", "spare", "rest"]
    place: int
    captive: int = 0
    sure: bool = True


def rehearse(game: Mall, bot: Bot[State], state: State, seat: int) -> Plan:
    """Play as far as the bot's next roll, or to the end of a turn in which it chooses to make none."""
    box, start, sure = game.box, state.shoppers[seat].place, True
    if seat != state.seat:
        state = state._replace(seat=seat, turn=Turn())
    while True:
        # What it would buy cannot be known.
        action = bot.choose(state, [action for action in game.legal_actions(state) if action != "buy"], NO_LUCK)
        kind, _, args = game.actions[action]
        place = state.shoppers[seat].place
        if kind == "enter":
            retreats = args[0] == start and state.stores[start - 1].encounter
            return Plan("retreat" if retreats else "go", args[0], sure=sure)
        if kind == "rescue":
            return Plan("rescue", PORTAL, args[0], sure)
        if kind == "attack":
            return Plan("attack", place, sure=sure)
        if kind != "end":
            state = game.advance(state, action)
        elif state.turn.can_move or (place != LOBBY and state.turn.can_attack):
            spares = bot.must_wait(state) if isinstance(bot, Steady) and place != LOBBY else awaited(box, state, place)
            return Plan("spare" if spares else "rest", place, sure=sure)
        else:  # this turn is spent, so look at the next
            state, sure = state._replace(turn=Turn()), isinstance(bot, Steady)


def awaited(box: Box, state: State, place: int) -> list[int]:
    """Those who would miss a store's gift, if it has one hit left."""
    return latecomers(state, place) if place > LOBBY and one_hit_left(box, state.stores[place - 1]) else []


def as_casual(plan: Plan, state: State, seat: int) -> Plan | None:
    """`casual` means what `steady` does, but is sure only where none of its slips could change that."""
    me = state.shoppers[seat]
    if plan.kind == "go":
        return plan._replace(sure=me.place == LOBBY and {*me.needs} <= {plan.place})
    if plan.kind == "rescue":
        return plan._replace(sure=me.place not in me.needs)
    if plan.kind == "attack":
        return plan._replace(sure=not me.items)  # it may forget the one that brings the monster within reach
    return plan if plan.kind == "spare" else None


def as_remembered(plan: Plan) -> Plan | None:
    """What a bot that searches can say until its next turn: where it expects to go, or that it has just held back."""
    if plan.kind in ("go", "rescue") or (plan.sure and plan.kind in ("spare", "rest")):
        return plan._replace(sure=False)
    return None


def still_stands(box: Box, plan: Plan, seat: int, before: State, action: str, after: State) -> bool:
    """Whether a seat's remembered plan has outlived a move."""
    if before.seat == seat and action.startswith(("attack", "enter")) and action != f"enter:{plan.place}":
        return False
    is_there = after.shoppers[seat].place == plan.place
    if plan.kind == "spare":
        return is_there and bool(awaited(box, after, plan.place))
    same_fights = all(old.encounter == new.encounter for old, new in zip(before.stores, after.stores, strict=True))
    return same_fights and captives(before) == captives(after) and is_there == (plan.kind == "rest")
