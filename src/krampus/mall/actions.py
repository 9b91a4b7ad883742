"""The ids of the mall's actions: what each does, and which are legal now."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from krampus.mall.box import Box
from krampus.mall.cards import SLOTS, STORES
from krampus.mall.checks import captives, targets
from krampus.mall.effects import PLAYED, played_effect
from krampus.mall.effects.base import Aimed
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
    for item in box.pack.items:
        if isinstance(effect := played_effect(item), Aimed):
            actions += [Action("play", items.play, (item.id, seat)) for seat in seats]
        elif effect:
            actions.append(Action("play", items.play, (item.id,)))
        actions += [Action("give", items.give, (item.id, seat)) for seat in seats]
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
    legal = []
    for card in dict.fromkeys(me.items):
        item = box.items[card]
        if (effect := PLAYED.get(item.effect)) is None or any(box.item_powers[card]):
            continue
        if isinstance(effect, Aimed):
            legal += [f"play:{card}:{friend}" for friend in effect.friends(box, state, item)]
        elif effect.can_play(box, state, item):
            legal.append(f"play:{card}")
    for friend, other in enumerate(state.shoppers):
        if other.place == me.place and friend != state.seat:
            legal += _handovers(me.items + me.resting, friend)
    return legal


@lru_cache(4096)
def _handovers(cards: tuple[str, ...], friend: int) -> tuple[str, ...]:
    return tuple(f"give:{card}:{friend}" for card in dict.fromkeys(cards))
