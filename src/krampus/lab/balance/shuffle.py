"""Shuffles that stay alike when a deck changes, so that two games differ by the changed cards and by little else.

`Luck.draw` indexes the sorted cards that are left, so that one card less changes most later draws. Here each copy
has a place of its own. Every order is still as likely as any other.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import TypeAlias

Copy: TypeAlias = tuple[str, int]  # a card's id, and which of its copies this is


def _copies(cards: Iterable[str]) -> list[Copy]:
    return [(card, nth) for card, count in Counter(cards).items() for nth in range(count)]


def _lot(key: str, copy: Copy) -> int:
    return int.from_bytes(blake2b(f"{key} {copy[0]} {copy[1]}".encode(), digest_size=8).digest())


def shuffled(cards: Iterable[str], key: str) -> list[Copy]:
    """Top card first. Each copy draws a lot, so two copies come in the same order whatever else the deck holds."""
    return sorted(_copies(cards), key=lambda copy: _lot(key, copy))


def without(order: Sequence[Copy], card: str) -> list[Copy]:
    """With every copy of a card taken out."""
    return _closed_up([None if copy[0] == card else copy for copy in order])


def changed_to(order: Sequence[Copy], cards: Iterable[str], key: str) -> list[Copy]:
    """A shuffle of other cards, in which as many as possible lie where they do in `order`."""
    wanted = _copies(cards)
    kept = set(wanted) & set(order)
    newcomers = [copy for copy in wanted if copy not in kept]
    # Which card takes over from which must not depend on the order, or some orders would be likelier than others.
    heirs = dict(zip(sorted(set(order) - kept), newcomers, strict=False))
    pile = _closed_up([copy if copy in kept else heirs.get(copy) for copy in order])
    for copy in newcomers[len(heirs) :]:  # a step of Fisher and Yates's shuffle for each
        pile.append(copy)
        place = _lot(key, copy) * len(pile) >> 64
        pile[place], pile[-1] = pile[-1], pile[place]
    return pile


def _closed_up(places: list[Copy | None]) -> list[Copy]:
    """Gaps are filled from the bottom of the deck, which few games reach, so that no other card moves."""
    size = len(places) - places.count(None)
    spare = [copy for copy in places[size:] if copy]
    return [copy or spare.pop() for copy in places[:size]]
