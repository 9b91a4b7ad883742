"""The card counts of one difficulty and player count, taken out of a pack and put back."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from krampus.mall.cards import DIFFICULTIES, PLAYER_COUNTS, ByDifficulty, ByPlayers, DeckCard, Pack


class Cell(NamedTuple):
    difficulty: str
    players: int


class Decks(NamedTuple):
    """The copies of each card, in the pack's order."""

    krampus: tuple[int, ...]
    encounters: tuple[int, ...]
    items: tuple[int, ...]

    def of(self, deck: str) -> tuple[int, ...]:
        return self[DECKS.index(deck)]

    def having(self, deck: str, copies: Sequence[int]) -> "Decks":
        return self._replace(**{deck: tuple(copies)})


DECKS = Decks._fields


class CopiesChange(NamedTuple):
    deck: str
    card: DeckCard
    before: int
    after: int


def cards_of(pack: Pack, deck: str) -> tuple[DeckCard, ...]:
    cards: tuple[DeckCard, ...] = getattr(pack, deck)
    return cards


def decks_of(pack: Pack, cell: Cell) -> Decks:
    return Decks(
        *(tuple(card.copies_for(cell.players, cell.difficulty) for card in cards_of(pack, deck)) for deck in DECKS)
    )


def changes(pack: Pack, before: Decks, after: Decks) -> Iterator[CopiesChange]:
    for deck in DECKS:
        for card, old, new in zip(cards_of(pack, deck), before.of(deck), after.of(deck), strict=True):
            if old != new:
                yield CopiesChange(deck, card, old, new)


def with_decks(pack: Pack, chosen: Mapping[Cell, Decks]) -> Pack:
    """Every other cell keeps its counts, and a card that does not change stays as it was written."""
    for deck in DECKS:
        cards = tuple(
            _with_copies(card, {cell: decks.of(deck)[index] for cell, decks in chosen.items()})
            for index, card in enumerate(cards_of(pack, deck))
        )
        pack = replace(pack, **{deck: cards})  # type: ignore[arg-type]
    return pack


def row(card: DeckCard, difficulty: str) -> tuple[int, ...]:
    """The copies for 2 to 6 players."""
    return tuple(card.copies_for(players, difficulty) for players in PLAYER_COUNTS)


def _with_copies(card: DeckCard, copies: Mapping[Cell, int]) -> DeckCard:
    if all(card.copies_for(cell.players, cell.difficulty) == count for cell, count in copies.items()):
        return card
    rows: list[ByPlayers] = []
    for difficulty in DIFFICULTIES:
        counts = [copies.get(Cell(difficulty, seats), card.copies_for(seats, difficulty)) for seats in PLAYER_COUNTS]
        rows.append(counts[0] if len(set(counts)) == 1 else tuple(counts))
    return replace(card, copies=rows[0] if len(set(rows)) == 1 else ByDifficulty(*rows))
