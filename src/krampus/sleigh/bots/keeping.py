"""The exact worth of keeping dice, given what each set of final dice is worth."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from typing import Final

from krampus.sleigh.dice import BLANK, FACES, keeps, namings, throws

_THROWS: Final = tuple(dict.fromkeys(throws(BLANK)))
# Every way that final dice can count, once any wild is named.
HANDS: Final = tuple(namings(dice)[0] for dice in sorted({"".join(sorted(d)) for d in _THROWS if "w" not in d}))
_COUNTS: Final = [hand[:4] for hand in HANDS]
_HANDS_OF: Final = {dice: [_COUNTS.index(naming[:4]) for naming in namings(dice)] for dice in _THROWS}


def _roll_one(kept: str) -> tuple[str, ...]:
    return tuple(kept.replace("-", face, 1) for face in FACES[kept.index("-")])


# Rolling several dice is rolling one and then the rest, so each entry needs only those before it.
_UNROLLED: Final = [
    (kept, _roll_one(kept))
    for kept in sorted(map("".join, product(*(sorted({"-", *faces}) for faces in FACES))), key=lambda k: k.count("-"))
    if "-" in kept
]


def before_last_roll(hand_worths: Sequence[float]) -> dict[str, float]:
    """The mean worth of any kept dice, when the others are rolled once and stand."""
    worth_of_hand = hand_worths.__getitem__
    worths = {dice: max(map(worth_of_hand, hands)) for dice, hands in _HANDS_OF.items()}
    for kept, (a, b, c, d, e, f) in _UNROLLED:
        worths[kept] = (worths[a] + worths[b] + worths[c] + worths[d] + worths[e] + worths[f]) / 6
    return worths


@cache
def _second_rolls(kept: str) -> list[tuple[float, tuple[str, ...]]]:
    """Each result of rolling the other dice: its chance, and what can be kept after it."""
    urn = throws(kept)
    return [(urn.count(dice) / len(urn), tuple(keeps(dice, kept).values())) for dice in dict.fromkeys(urn)]


def before_second_roll(kept: str, later: Callable[[str], float]) -> float:
    """The mean worth of kept dice with two rolls to come. `later` gives their worth before the last roll."""
    return sum([chance * max(map(later, options)) for chance, options in _second_rolls(kept)])
