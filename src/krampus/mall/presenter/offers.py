"""What the player to act can do, with the odds, and why they cannot do the rest."""

from krampus.mall.actions import ATTACK
from krampus.mall.checks import attack_check, entry_check, rescue_check
from krampus.mall.effects import uses_in
from krampus.mall.effects.items.base import Aimed
from krampus.mall.game import Mall
from krampus.mall.presenter.views import MallOffer, Odds
from krampus.mall.state import DOORWAY, LOBBY, PORTAL, Check, State
from krampus.text import Phrase, phrase, who


def odds(check: Check) -> Odds:
    percent = min(round(100 * check.odds_with_rerolls), 100 - (check.need > 1))
    rerolls = len(check.rerolls) if 0 < check.odds < 1 else 0
    key = "odds.hopeless" if not percent else "odds.reroll" if rerolls else "odds"
    text = phrase(key, need=check.need, sides=check.sides, percent=percent)
    return {"need": check.need, "percent": percent, "rerolls": rerolls, "text": text}


def offer(game: Mall, state: State, action: str) -> MallOffer:
    box, seat, me = game.box, state.seat, state.shoppers[state.seat]
    kind, _, args = game.actions[action]

    def worded(key: str, check: Check | None = None, **words: object) -> MallOffer:
        found = MallOffer(id=action, kind=kind, text=phrase(f"do.{key}", **words))
        if check:
            found["odds"] = odds(check)
            found["text"] = phrase("with_odds", what=found["text"], odds=found["odds"]["text"])
        return found

    match kind, args:
        case "enter", (store,):
            name, check = box.pack.stores[store - 1].name, entry_check(box, state, seat, store)
            if state.turn.sneaking or check.target == 1:
                text = phrase("with_odds", what=phrase("do.enter", store=name), odds=phrase("odds.no_roll"))
                return {"id": action, "kind": kind, "text": text, "store": store}
            return {**worded(kind, check, store=name), "store": store}
        case "space", (space,):
            found = worded(kind, space=space)
            if monster := state.stores[me.place - 1].monsters[space - 1]:
                check = attack_check(box, game.advance(state, action), seat, space)
                found = worded("space.facing", check, space=space, monster=box.monsters[monster].name)
                if state.turn.can_attack:
                    found["attack"] = ATTACK[space]
            return {**found, "store": me.place, "space": space}
        case "attack", (slot,):
            name = box.monsters[state.stores[me.place - 1].monsters[slot - 1] or ""].name
            return {**worded(kind, attack_check(box, state, seat, slot), monster=name), "store": me.place, "slot": slot}
        case "rescue", (friend,):
            return {**worded(kind, rescue_check(box, state, seat), friend=who(friend)), "friend": friend}
        case "buy", _:
            return worded(kind, price=box.item_price)
        case "play", (card,):
            return {**worded(kind, item=box.items[card].name), "item": card}
        case _, (card, friend):
            key = "give" if kind == "give" else _aim(game, state, card, friend)
            return {**worded(key, item=box.items[card].name, friend=who(friend)), "item": card, "friend": friend}
        case "end", _ if unused := _unused(game, state):
            return {**worded(kind), "warning": phrase(f"warn.{unused}")}
        case "end", _ if len(game.legal_actions(state)) == 1:
            return {**worded(kind), "forced": True}
    return worded(kind)


def _aim(game: Mall, state: State, card: str, friend: int) -> str:
    """The effect that playing an item on a player is named after."""
    for effect, item in uses_in(game.box)[card].played:
        if isinstance(effect, Aimed) and friend in effect.friends(game.box, state, item):
            return effect.name
    return "play"


def _idle_part(game: Mall, state: State, card: str) -> str:
    """The effect that keeps an item from being played."""
    use = uses_in(game.box)[card]
    unpaid = [price for price, item in use.prices if not price.can_pay(state, item)]
    return (unpaid[0] if unpaid else use.played[0][0]).name


def _unused(game: Mall, state: State) -> str | None:
    """What the player would waste by ending the turn now."""
    kinds = {game.actions[action].kind for action in game.legal_actions(state)}
    return next((kind for kind in ("attack", "rescue", "enter", "leave") if kind in kinds), None)


def prompt(game: Mall, state: State) -> Phrase:
    me, legal = state.shoppers[state.seat], game.legal_actions(state)
    can_attack = any(action in legal for action in ATTACK.values())
    can_step_up = state.turn.can_attack and me.place > LOBBY and any(state.stores[me.place - 1].monsters)
    if me.place == LOBBY:
        rescue = any(game.actions[action].kind == "rescue" for action in legal)
        key = ("enter_or_rescue" if rescue else "enter") if state.turn.can_move else "rescue" if rescue else "end"
    elif me.space == DOORWAY:
        key = "space_or_attack" if can_step_up else "space"
    elif state.turn.can_move:
        key = "attack_or_move" if can_attack or can_step_up else "move"
    else:
        key = "attack" if can_attack else "end"
    if key == "end":
        kinds = {game.actions[action].kind for action in legal}
        key = next((kind for kind in ("buy", "play", "give") if kind in kinds), key)
    return phrase(f"mall.prompt.{key}", who=who(state.seat))


def why_not(game: Mall, state: State, action: str) -> Phrase:
    me = state.shoppers[state.seat]
    return phrase(f"why.{_obstacle(game, state, action)}", price=game.box.item_price, virtue=me.virtue)


def _obstacle(game: Mall, state: State, action: str) -> str:
    me, turn = state.shoppers[state.seat], state.turn
    kind, _, args = game.actions[action]
    if kind == "buy":
        return "virtue" if me.virtue < game.box.item_price else "sold_out"
    if kind in ("play", "give"):
        if args[0] not in me.items + me.resting:
            return "not_yours"
        if kind == "give":
            return "apart"
        return "resting" if args[0] not in me.items else f"idle.{_idle_part(game, state, args[0])}"
    if me.place != LOBBY and me.space == DOORWAY:
        return "pick_a_space"
    if kind in ("attack", "rescue"):
        if not turn.can_attack:
            return "attacked"
        if kind == "rescue":
            return "rescue_from_lobby" if state.shoppers[args[0]].place == PORTAL else "not_captive"
        if me.place == LOBBY:
            return "outside"
        return "not_across" if state.stores[me.place - 1].monsters[args[0] - 1] else "no_monster"
    if not turn.can_move:
        return "moved_after_attack" if turn.attacks_made else "moved"
    if kind == "enter":
        return "already_inside" if me.place == args[0] else "leave_first"
    return "outside" if me.place == LOBBY else "already_there"
