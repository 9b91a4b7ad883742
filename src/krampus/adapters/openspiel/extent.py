"""What OpenSpiel must know before play: a number for every step, and how many steps a game can hold."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil

from krampus.core.chance import D10
from krampus.core.errors import UnknownStepError
from krampus.library.game import Game
from krampus.mall.cards import SLOTS
from krampus.mall.game import Mall
from krampus.mall.rules.krampus import CARDS_A_ROUND
from krampus.mall.rules.monsters import TWO_D6
from krampus.sleigh.dice import BLANK, ROLLS, throws
from krampus.sleigh.game import THREE_D6
from krampus.sleigh.state import GIFTS

_DEEDS = 2  # from three dice: only a move can take one die, and it takes all of its symbol
_ATTACKS = 2  # in a turn, with an item; a rescue counts as one
_AIMS = 20  # No rule bounds the ties of a ranged monster's aim. So many in a row have a chance of 6 ** -20.


class Numbering:
    def __init__(self, kind: str, steps: Iterable[str]) -> None:
        self._kind, self._steps = kind, tuple(dict.fromkeys(steps))
        self.numbers = {step: number for number, step in enumerate(self._steps)}

    def step(self, number: int) -> str:
        if not 0 <= number < len(self._steps):
            raise UnknownStepError(f"there is no {self._kind} {number}; they go from 0 to {len(self._steps) - 1}")
        return self._steps[number]


class Extent:
    """`actions_a_turn` and `chances_a_turn` bound the mean over the turns so far, in any game at any time."""

    def __init__(self, game: Game) -> None:
        rules = game._rules
        self.actions = Numbering("action", game.actions)
        if isinstance(rules, Mall):
            pack = rules.box.pack
            cards = (card.id for deck in (pack.lists, pack.encounters, pack.items, pack.krampus) for card in deck)
            self.results = Numbering("chance result", (*D10, *TWO_D6, *cards))
            self.actions_a_turn, self.chances_a_turn = _mall_turn(rules)
            self.chances_to_set_up = game.seats
        else:
            self.results = Numbering("chance result", (*THREE_D6, *throws(BLANK)))
            # The roll, a keep between throws, the deeds and the end.
            self.actions_a_turn, self.chances_a_turn = 1 + (ROLLS - 1) + _DEEDS + 1, ROLLS
            self.chances_to_set_up = GIFTS
        # Urns come round again and again, and the dice's have up to 216 entries.
        self.odds = lru_cache(1024)(self._odds)

    def _odds(self, urn: tuple[str, ...]) -> tuple[tuple[int, float], ...]:
        return tuple(sorted((self.results.numbers[result], urn.count(result) / len(urn)) for result in set(urn)))


def _mall_turn(mall: Mall) -> tuple[int, int]:
    """Only items stretch a turn, and nothing that leaves a hand comes back in that turn but by a draw."""
    box = mall.box
    # Virtue can be saved up, but all of it was once won by an attack.
    bought = ceil(_ATTACKS * max(monster.virtue for monster in box.pack.monsters) / box.item_price)
    handled = len(box.item_deck) + bought + _ATTACKS  # the whole deck in one hand, and one for each store cleared
    moves = 1 + handled  # each might be a dash
    # A move is at most a store and a space. An item is at most played and then passed.
    actions = 2 * moves + 2 * handled + bought + _ATTACKS + 1
    # A move may roll and draw, and an attack may deal everyone an item. A round may be this one turn.
    rest_of_round = len(SLOTS) * mall.seats * (1 + _AIMS) + 1 + CARDS_A_ROUND
    return actions, 2 * moves + bought + _ATTACKS * (1 + mall.seats) + rest_of_round


extent_of = lru_cache(32)(Extent)
