"""The exact worth of keeping dice, given what each set of final dice is worth."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from operator import itemgetter
from typing import Final, TypeAlias

from krampus.sleigh.dice import BLANK, FACES, HANDS, keeps, namings, throws

Worths: TypeAlias = dict[str, float]  # by the dice kept

_THROWS: Final = tuple(dict.fromkeys(throws(BLANK)))
_COUNTS: Final = [hand[:4] for hand in HANDS]
_PLAIN: Final = {dice: _COUNTS.index(namings(dice)[0][:4]) for dice in _THROWS if "w" not in dice}
_WILD: Final = {
    dice: itemgetter(*(_COUNTS.index(naming[:4]) for naming in namings(dice))) for dice in _THROWS if "w" in dice
}


def _roll_one(kept: str) -> tuple[str, ...]:
    return tuple(kept.replace("-", face, 1) for face in FACES[kept.index("-")])


# Rolling several dice is rolling one and then the rest, so each entry needs only those before it.
_UNROLLED: Final = [
    (kept, _roll_one(kept))
    for kept in sorted(map("".join, product(*(sorted({"-", *faces}) for faces in FACES))), key=lambda k: k.count("-"))
    if "-" in kept
]


def before_last_roll(hand_worths: Sequence[float]) -> Worths:
    """The mean worth of any kept dice, when the others are rolled once and stand."""
    worths = {dice: hand_worths[hand] for dice, hand in _PLAIN.items()}
    for dice, hands in _WILD.items():
        worths[dice] = max(hands(hand_worths))
    for kept, (a, b, c, d, e, f) in _UNROLLED:
        worths[kept] = (worths[a] + worths[b] + worths[c] + worths[d] + worths[e] + worths[f]) / 6
    return worths


@cache
def _second_rolls(kept: str) -> list[tuple[float, Callable[[Worths], tuple[float, ...]]]]:
    """Each result of rolling the other dice: its chance, and a look-up of all that can be kept after it."""
    urn = throws(kept)
    # The dice stand twice, as a getter of one item would not return a tuple.
    return [(urn.count(dice) / len(urn), itemgetter(dice, *keeps(dice, kept).values())) for dice in dict.fromkeys(urn)]


def before_second_roll(kept: str, later: Worths) -> float:
    """The mean worth of kept dice with two rolls to come. `later` gives their worth before the last roll."""
    return sum([chance * max(options(later)) for chance, options in _second_rolls(kept)])


def before_first_roll(later: Worths) -> float:
    """The mean worth of a whole turn."""
    sooner = {kept: before_second_roll(kept, later) for kept in later}
    return before_second_roll(BLANK, sooner)
