"""A bot for the mall from a few rules of thumb, using only what is promised to last. docs/library.md explains it."""

from random import Random

import krampus
from krampus.boards import mall


class Huddler:
    """Keeps the team in one store and on one space, and spares the last monster until all who need its gift are in."""

    def choose(self, state: krampus.State, rng: Random) -> str:
        board = mall.read(state)
        return max(board.actions, key=lambda action: worth(board, action)).id


def goal(board: mall.Board) -> mall.Store:
    """The store that the whole team makes for: a fight that has begun, or else the gift that most of them need."""

    def appeal(store: mall.Store) -> tuple[bool, bool, int, int]:
        wanted = sum(store.number in shopper.needs for shopper in board.shoppers)
        return wanted > 0, store.encounter is not None, wanted, -len(store.monsters)

    return max(board.stores, key=appeal)


def worth(board: mall.Board, action: mall.Action) -> float:
    """Ending the turn is worth 0, so whatever is worth less is never done."""
    me, store = board.shoppers[board.seat], goal(board)
    friends = [shopper for shopper in board.shoppers if shopper.seat != me.seat]
    match action.kind:
        case "buy":
            return 9
        case "play" if action.item:
            return -1 if any(effect.name == "hurt" for effect in action.item.effects) else 8
        case "rescue":
            return 7 * action.odds
        case "leave":
            must_go = me.store != store.number or store.encounter is None or any(it.captive for it in friends)
            return 6 if must_go else -1
        case "attack" if me.store == store.number:
            awaited = any(store.number in it.needs and it.store != me.store for it in friends)
            return -1 if awaited and len(store.monsters) == 1 else 4 + action.odds
        case "space" if action.monster:
            support = sum((it.store, it.space) == (me.store, action.space) for it in friends)
            stay = any(monster.slot == me.space for monster in store.monsters)
            return -1 if stay else 2 + support / 6 - (action.monster.attack + action.monster.defense) / 40
        case "enter" if action.store == store.number:
            return -1 if any(it.captive for it in friends) else 1
    return 0 if action.kind == "end" else -2
