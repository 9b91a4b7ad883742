"""A turn's three rolls as a circuit of maxima and means, from the worth of each hand to the worth of the turn."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from krampus.sleigh.dice import BLANK, FACES, HANDS, namings, throws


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
    maxima: dict[frozenset[int], int] = {}  # by all that each is the best of, however it was put together
    among: dict[int, frozenset[int]] = {}

    def add(gate: Gate) -> int:
        return gate.sources[0] if len(gate.sources) == 1 else gates.setdefault(gate, inputs + len(gates))

    def best(options: Iterable[int]) -> int:
        sources = tuple(sorted(set(options)))
        everything = frozenset[int]().union(*(among.get(source, {source}) for source in sources))
        if everything not in maxima:
            maxima[everything] = add(Gate(sources))
            among[maxima[everything]] = everything
        return maxima[everything]

    def mean(results: Iterable[int]) -> int:
        counts = Counter(sorted(results))
        return add(Gate(tuple(counts), tuple(count / counts.total() for count in counts.values())))

    @cache
    def before_last_roll(kept: str) -> int:
        if "-" not in kept:
            return best(by_counts[naming[:4]] for naming in namings(kept))
        return mean(before_last_roll(kept.replace("-", face, 1)) for face in FACES[kept.index("-")])

    @cache
    def best_keep(later: Callable[[str], int], dice: str, open_dice: tuple[int, ...]) -> int:
        """Settle one open die at a time. No face is better than the wild, so that is always kept."""
        if not open_dice:
            return later(dice)
        die, rest = open_dice[0], open_dice[1:]
        options = [dice] if dice[die] == "w" else [dice, dice[:die] + "-" + dice[die + 1 :]]
        return best([best_keep(later, kept, rest) for kept in options])

    def before_roll(later: Callable[[str], int], kept: str) -> int:
        open_dice = tuple(die for die, held in enumerate(kept) if held == "-")
        return mean(best_keep(later, dice, open_dice) for dice in throws(kept))

    before_roll(cache(lambda kept: before_roll(before_last_roll, kept)), BLANK)
    return list(gates)
