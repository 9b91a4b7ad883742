"""What both pictures say in words. The page's prompts speak of taps and skip chance, so they will not do."""

from collections.abc import Iterable, Iterator

from krampus.mall.box import card_of, store_of
from krampus.mall.cards import Item, Monster
from krampus.mall.game import Mall
from krampus.mall.presenter import MallPresenter
from krampus.mall.presenter.faces import game_house_rules, krampus_rules, monster_rules, pack_title
from krampus.mall.presenter.offers import odds
from krampus.mall.presenter.views import MonsterView
from krampus.mall.state import DOORWAY, LOBBY, MIDNIGHT, PORTAL, Pending, Shopper, State
from krampus.text import Phrase, phrase, say

TITLE = phrase("title.mall")

_DUE = {
    "list": "seat {seat} draws a shopping list",
    "entry": "seat {seat} rolls to enter store {store}",
    "encounter": "seat {seat} draws an encounter for store {store}",
    "attack": "seat {seat} attacks slot {slot} of store {store}",
    "rescue": "seat {seat} rolls to rescue seat {others[0]}",
    "item": "seat {seat} draws an item",
    "aim": "slot {slot} of store {store} aims at space {others[0]} or {others[1]}, whichever rolls lower",
    "defense": "seat {seat} defends against slot {slot} of store {store}",
    "prowler": "a d6 picks the store where one {prowler} appears",
    "krampus": "Krampus draws a card",
    "store": "a d6 picks the store for Krampus's card",
}


def setting(game: Mall, state: State) -> str:
    pack = pack_title(game.box.pack)
    parts = [f"round {state.round}" if state.round else "set-up", f"{game.seats} players", game.difficulty]
    return ", ".join([*parts, f"pack {say(pack)}"] if pack else parts)


def labelled(rules: Iterable[Phrase]) -> list[str]:
    """House rules, each called one. The sentence about an expansion has its own label."""
    return [say(rule) if rule["key"] == "house.expansion" else f"House rule: {say(rule)}" for rule in rules]


def house_rule_notes(game: Mall) -> list[str]:
    return labelled(game_house_rules(game.box))


def standing(game: Mall, state: State) -> str:
    """Who acts and what is left of the turn, or what chance decides, or how it ended."""
    if outcome := game.outcome(state):
        return f"The team {'wins' if outcome.winners else 'loses'}. {say(MallPresenter(game).verdict(state, outcome))}"
    if state.pending:
        return f"Chance: {_due(game, state.pending)}."
    me, turn = state.shoppers[state.seat], state.turn
    if me.place != LOBBY and me.space == DOORWAY:
        left = [f"must pick a space in store {me.place}"]
    else:
        left = ["move available" if turn.can_move else "move spent"]
    left.append("attack available" if turn.can_attack else "attack spent")
    left += [f"+{turn.bonus} to the attack"] * (turn.bonus > 0) + [f"reach {turn.reach}"] * (turn.reach > 0)
    left += ["enters with no roll"] * turn.sneaking
    return f"Seat {state.seat} to act: {', '.join(left)}."


def _due(game: Mall, pending: Pending) -> str:
    prowler = game.box.monsters[game.box.pack.prowler].name
    if pending.purpose not in _DUE:  # a monster's ability
        return say(phrase(f"due.{pending.purpose}", **pending._asdict()))
    due = _DUE[pending.purpose].format(**pending._asdict(), prowler=prowler)
    return f"{due} ({say(odds(pending.check)['text'])})" if pending.check else due


def turn_holder(state: State) -> int | None:
    return state.seat if state.phase == "players" and not state.ending else None


def clock(state: State) -> str:
    return f"Hour {state.hour} of {MIDNIGHT}." + f" Advances that will be cancelled: {state.wards}." * (state.wards > 0)


def supplies(game: Mall, state: State) -> str:
    cards = state.krampus.drawable()
    clock_cards = sum(game.box.hours[card] > 0 for card in cards)
    return (
        f"Krampus cards to draw: {len(cards)} (clock cards: {clock_cards}). "
        f"Items to draw: {len(state.items.drawable())}, at {game.box.item_price} Virtue each."
    )


def spells(state: State, number: int) -> list[str]:
    """What items have done to all a store's monsters."""
    store = state.stores[number - 1]
    return ["asleep"] * store.lulled + [f"weakened by {store.weakened}"] * (store.weakened > 0)


def marks(game: Mall, monster: MonsterView) -> list[str]:
    """Whether it attacks the nearest players, by nature or for now, and its hits if it takes more than one."""
    box, name, hits = game.box, monster["id"], monster["hits"]
    hunts = ["ranged" if box.monsters[name].ranged else "hunts"] if monster["hunts"] else []
    return [*hunts, f"{hits} hit{'s' * (hits > 1)} left"] if box.traits[name].hits else hunts


def abilities(game: Mall, state: State) -> Iterator[tuple[Monster, str]]:
    """Each monster in the mall that has any, with its rules."""
    present = {monster for store in state.stores for monster in store.monsters}
    for card in game.box.pack.monsters:
        if card.effects and card.id in present:
            yield card, " ".join(map(say, monster_rules(card)))


def powers(game: Mall) -> Iterator[tuple[int, Item]]:
    """Each seat that has one, with its power."""
    for seat in game.box.turn_order:
        yield from ((seat, game.box.items[card]) for card in game.box.first_hands[seat] if card in game.box.innate)


def shown_rules(game: Mall, shown: str) -> str:
    """Of a Krampus card on show."""
    rules = say(krampus_rules(game.box, game.box.krampus[card_of(shown)]))
    return f"{rules} The die picked store {store_of(shown)}." if store_of(shown) else rules


def place(shopper: Shopper) -> str:
    if shopper.place in (LOBBY, PORTAL):
        return "lobby" if shopper.place == LOBBY else "in the portal"
    return f"store {shopper.place}, " + ("doorway" if shopper.space == DOORWAY else f"space {shopper.space}")


def items(shopper: Shopper) -> str:
    """List a shopper's items by id, as in actions. A used one works again next round."""
    return ", ".join([*shopper.items, *(f"{card} (used)" for card in shopper.resting)])
