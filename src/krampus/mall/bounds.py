"""Every chance result of the mall, and the most steps that a turn can hold."""

from math import ceil

from krampus.core.chance import D10
from krampus.core.game import Bounds
from krampus.mall.cards import SLOTS
from krampus.mall.game import Mall
from krampus.mall.rules.krampus import CARDS_A_ROUND
from krampus.mall.rules.monsters import TWO_D6

_ATTACKS = 2  # in a turn, with an item; a rescue counts as one
_AIMS = 20  # No rule bounds the ties of a ranged monster's aim. So many in a row have a chance of 6 ** -20.


def bounds(mall: Mall) -> Bounds:
    """Only items stretch a turn, and nothing that leaves a hand comes back in that turn but by a draw."""
    box, pack = mall.box, mall.box.pack
    cards = (card.id for deck in (pack.lists, pack.encounters, pack.items, pack.krampus) for card in deck)
    # Virtue can be saved up, but all of it was once won by an attack.
    bought = ceil(_ATTACKS * max(monster.virtue for monster in pack.monsters) / box.item_price)
    handled = len(box.all_items) + bought + _ATTACKS  # the whole deck in one hand, and one for each store cleared
    moves = 1 + handled  # each might be a dash
    # A move is at most a store and a space. An item is at most played and then passed.
    actions = 2 * moves + 2 * handled + bought + _ATTACKS + 1
    # A move may roll and draw, and an attack may deal everyone an item. A round may be this one turn.
    rest_of_round = len(SLOTS) * mall.seats * (1 + _AIMS) + 1 + CARDS_A_ROUND
    if pack.format > 1:  # each hit may steal, each card may roll for a store, and each item may grant a reroll
        rest_of_round += len(SLOTS) * mall.seats + CARDS_A_ROUND + handled
    chances = 2 * moves + bought + _ATTACKS * (1 + mall.seats) + rest_of_round
    return Bounds((*D10, *TWO_D6, *cards), actions, chances, chances_to_set_up=mall.seats)
