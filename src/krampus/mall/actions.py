"""The ids of the mall's actions: what each does, and which are legal now."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from krampus.mall.box import Box
from krampus.mall.cards import SLOTS, STORES
from krampus.mall.checks import captives, targets
from krampus.mall.effects import uses_in
from krampus.mall.rules import items, players, rounds
from krampus.mall.state import DOORWAY, LOBBY, State

ENTER = {store: f"enter:{store}" for store in STORES}
SPACE = {space: f"space:{space}" for space in SLOTS}
ATTACK = {slot: f"attack:{slot}" for slot in SLOTS}

_ENTRIES = tuple(ENTER.values())
_SPACES = tuple(SPACE.values())
_MOVES_FROM = {here: (*(SPACE[space] for space in SLOTS if space != here), "leave") for here in SLOTS}


class Action(NamedTuple):
    kind: str
    rule: Callable[..., None]
    args: tuple[Any, ...] = ()


def all_actions(box: Box) -> dict[str, Action]:
    """Every action that this game could ever offer, in a fixed order. An id is its kind and arguments."""
    seats = range(len(box.turn_order))
    actions = [
        Action("end", rounds.end_turn),
        *(Action("enter", players.try_to_enter, (store,)) for store in STORES),
        *(Action("space", players.step_to, (space,)) for space in SLOTS),
        Action("leave", players.leave),
        *(Action("attack", players.attack, (slot,)) for slot in SLOTS),
        *(Action("rescue", players.try_to_rescue, (seat,)) for seat in seats),
        Action("buy", items.buy),
    ]
    for card, use in uses_in(box).items():
        if use.aimed:
            actions += [Action("play", items.play, (card, seat)) for seat in seats]
        elif use.played:
            actions.append(Action("play", items.play, (card,)))
        if card not in box.innate:
            actions += [Action("give", items.give, (card, seat)) for seat in seats]
    return {":".join([action.kind, *map(str, action.args)]): action for action in actions}


def legal_actions(box: Box, state: State) -> list[str]:
    """The legal actions of the player whose turn it is."""
    me, turn = state.shoppers[state.seat], state.turn
    legal: list[str]
    if me.place == LOBBY:
        legal = ["end", *_ENTRIES] if turn.can_move else ["end"]
        if turn.can_attack and state.captures:
            legal += [f"rescue:{seat}" for seat in captives(state)]
    elif me.space == DOORWAY:
        legal = list(_SPACES)
    else:
        legal = ["end", *_MOVES_FROM[me.space]] if turn.can_move else ["end"]
        if turn.can_attack:
            for slot in targets(box, state, state.seat, turn.reach):
                legal.append(ATTACK[slot])
    if me.virtue >= box.item_price and state.items.drawable():
        legal.append("buy")
    if me.items or me.resting:
        legal += _item_actions(box, state)
    return legal


def _item_actions(box: Box, state: State) -> list[str]:
    me = state.shoppers[state.seat]
    legal, uses = [], uses_in(box)
    for card in dict.fromkeys(me.items):
        if (use := uses[card]).played:
            for way in use.ways(box, state):
                legal.append(f"play:{card}" if way is None else f"play:{card}:{way}")
    for friend, other in enumerate(state.shoppers):
        if other.place == me.place and friend != state.seat:
            legal += _handovers(me.items + me.resting, friend, box.innate)
    return legal


@lru_cache(4096)
def _handovers(cards: tuple[str, ...], friend: int, innate: frozenset[str]) -> tuple[str, ...]:
    return tuple(f"give:{card}:{friend}" for card in dict.fromkeys(cards) if card not in innate)
