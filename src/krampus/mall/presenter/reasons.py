"""What an action is good for, in plain words. They state facts of the position; the appraiser does the judging."""

from krampus.mall.checks import attack_check, captives, foe_in, seats_in
from krampus.mall.game import Mall
from krampus.mall.presenter.faces import item_effect
from krampus.mall.presenter.offers import odds
from krampus.mall.state import LOBBY, State
from krampus.mall.tactics.route import latecomers, monsters_in
from krampus.text import Phrase, phrase, who


def _names(seats: list[int]) -> list[dict[str, int]]:
    return [who(seat) for seat in seats]


def reason(game: Mall, state: State, action: str) -> Phrase:
    kind, _, args = game.actions[action]
    match kind, args:
        case "enter", (store,):
            return _entering(game, state, store)
        case "space", (space,):
            return _stepping(game, game.advance(state, action), space)
        case "attack", (slot,):
            return _attacking(game, state, slot)
        case "rescue", (friend,):
            key = "reason.rescue.needed" if state.shoppers[friend].needs else "reason.rescue"
            return phrase(key, friend=who(friend))
        case "play", (card, *_):
            return phrase("reason.play", effect=item_effect(game.box.items[card]))
        case "give", (_, friend):
            later = friend in game.box.seats_after[state.seat]
            return phrase("reason.give.this_round" if later else "reason.give", friend=who(friend))
        case "leave", _:
            return _leaving(game, state)
        case "buy", _:
            return phrase("reason.buy")
    me = state.shoppers[state.seat]
    if me.place == LOBBY:
        return phrase("reason.end.lobby" if state.turn.can_move else "reason.end")
    return _sparing(game, state) or phrase("reason.end.stay" if state.turn.can_move else "reason.end")


def _entering(game: Mall, state: State, store: int) -> Phrase:
    gift, begun = game.box.pack.stores[store - 1].gift, state.stores[store - 1].encounter is not None
    others = [seat for seat, each in enumerate(state.shoppers) if store in each.needs and seat != state.seat]
    if store in state.shoppers[state.seat].needs:
        key = "reason.enter.join" if begun else "reason.enter.together" if others else "reason.enter.alone"
    elif others:
        key = "reason.enter.help" if begun else "reason.enter.ahead"
    else:
        key = "reason.enter.loot"
    return phrase(key, gift=gift, friends=_names(others), count=len(others))


def _sparing(game: Mall, state: State) -> Phrase | None:
    """The reason to give if the store's last monster is best left standing for somebody."""
    place = state.shoppers[state.seat].place
    store, late = state.stores[place - 1], latecomers(state, place)
    if store.encounter and late and monsters_in(store) == 1:
        return phrase("reason.spare", friends=_names(late), gift=game.box.pack.stores[place - 1].gift)
    return None


def _stepping(game: Mall, after: State, space: int) -> Phrase:
    me = after.shoppers[after.seat]
    spot = (me.place, space)
    friends = [
        seat for seat, each in enumerate(after.shoppers) if (each.place, each.space) == spot and seat != after.seat
    ]
    if monster := after.stores[me.place - 1].monsters[space - 1]:
        percent = odds(attack_check(game.box, after, after.seat, space))["percent"]
        key = "reason.space.support" if friends else "reason.space.facing"
        return phrase(key, friends=_names(friends), monster=game.box.monsters[monster].name, percent=percent)
    return _sparing(game, after) or phrase("reason.space.huddle" if friends else "reason.space.empty")


def _attacking(game: Mall, state: State, slot: int) -> Phrase:
    place = state.shoppers[state.seat].place
    store = state.stores[place - 1]
    gainers = [seat for seat in seats_in(state, place) if place in state.shoppers[seat].needs]
    left = monsters_in(store) - 1
    if (hits := foe_in(game.box, state.showing, place, store, slot).hits) > 1:
        return phrase("reason.attack.tough", hits=hits)
    if store.encounter and left:
        return phrase("reason.attack", count=left)
    if store.encounter and gainers:
        return phrase("reason.attack.last", gift=game.box.pack.stores[place - 1].gift, players=_names(gainers))
    if store.encounter:
        return phrase("reason.attack.loot")
    return phrase("reason.attack.virtue", virtue=game.box.monsters[store.monsters[slot - 1] or ""].virtue)


def _leaving(game: Mall, state: State) -> Phrase:
    me = state.shoppers[state.seat]
    if lost := captives(state):
        return phrase("reason.leave.rescue", friends=_names(lost))
    if not state.stores[me.place - 1].encounter:
        return phrase("reason.leave.reopen" if me.place in me.needs else "reason.leave.done")
    if gifts := [game.box.pack.stores[need - 1].gift for need in me.needs if me.place not in me.needs]:
        return phrase("reason.leave.shopping", gifts=gifts)
    return phrase("reason.leave.safety")
