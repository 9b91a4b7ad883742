"""A turn's three rolls as a circuit of maxima and means, from the worth of each hand to the worth of the turn."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from krampus.sleigh.dice import BLANK, FACES, HANDS, keeps, namings, throws


class Gate(NamedTuple):
    sources: tuple[int, ...]
    weights: tuple[float, ...] = ()  # of a mean; a maximum has none


@cache
def circuit(hands: tuple[int, ...]) -> list[Gate]:
    """`hands` gives each hand's input, numbered from 0. The gates are numbered on from there, and the last is the turn.

    Hands that allow the same moves share an input, and equal gates are made once, which removes most of them.
    """
    inputs = max(hands) + 1
    by_counts = {hand[:4]: number for hand, number in zip(HANDS, hands, strict=True)}
    gates: dict[Gate, int] = {}

    def add(gate: Gate) -> int:
        return gate.sources[0] if len(gate.sources) == 1 else gates.setdefault(gate, inputs + len(gates))

    def best(options: Iterable[int]) -> int:
        return add(Gate(tuple(sorted(set(options)))))

    def mean(results: Iterable[int]) -> int:
        counts = Counter(sorted(results))
        return add(Gate(tuple(counts), tuple(count / counts.total() for count in counts.values())))

    @cache
    def before_last_roll(kept: str) -> int:
        if "-" not in kept:
            return best(by_counts[naming[:4]] for naming in namings(kept))
        return mean(before_last_roll(kept.replace("-", face, 1)) for face in FACES[kept.index("-")])

    @cache
    def after_second_roll(dice: str, kept: str) -> int:
        """Keep no more, or keep one more and choose again."""
        more = [kept[:die] + dice[die] + kept[die + 1 :] for die, held in enumerate(kept) if held == "-"]
        return best([before_last_roll(kept), *(after_second_roll(dice, held) for held in more)])

    @cache
    def before_second_roll(kept: str) -> int:
        return mean(after_second_roll(dice, kept) for dice in throws(kept))

    mean(best(map(before_second_roll, keeps(dice, BLANK).values())) for dice in throws(BLANK))
    return list(gates)
