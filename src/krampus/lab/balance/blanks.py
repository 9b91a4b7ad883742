"""The blanks that cards are judged against. Each takes its card's place, and does as little as the rules allow."""

from dataclasses import replace
from typing import Any, NamedTuple

from krampus.mall.cards import Card, DeckCard, Encounter, Item, KrampusCard, Monster, Pack, ShopperCard

DECKS = {"encounter": "encounters", "item": "items", "krampus": "krampus"}  # by the purpose of a draw
SECTIONS = (*DECKS.values(), "monsters", "shoppers")
_BLANK = " blank"  # no pack can spell this, and an id that ends in it is sorted just after the id itself


class Subject(NamedTuple):
    """A card, a monster or a shopper that is to be judged."""

    section: str
    id: str

    def __str__(self) -> str:
        return f"{self.section} {self.id}"

    def card(self, pack: Pack) -> Card:
        return next(card for card in _cards(pack, self.section) if card.id == self.id)


def _cards(pack: Pack, section: str) -> tuple[Card, ...]:
    cards: tuple[Card, ...] = getattr(pack, section)
    return cards


def subjects_of(pack: Pack, players: int) -> list[Subject]:
    """All but the cards that are not in the decks on normal, and the shoppers who are blanks already."""
    return [
        Subject(section, card.id)
        for section in SECTIONS
        for card in _cards(pack, section)
        if (card.copies_for(players, "normal") if isinstance(card, DeckCard) else not getattr(card, "is_plain", False))
    ]


def blank_of(card: str) -> str:
    return card + _BLANK


def original(card: str) -> str:
    return card.removesuffix(_BLANK)


def _blank_monster(card: Monster, id: str) -> Monster:
    """It never hits, falls to any attack and earns nothing. Cards that name its kind still count."""
    return Monster(id=id, name=card.name, kind=card.kind, attack=1, defense=1, virtue=0)


def with_blanks(pack: Pack) -> Pack:
    """The same game, with a blank for each card and monster lying ready beside it."""
    nobody = Monster(id=_BLANK, name=_BLANK, kind=_BLANK, attack=1, defense=1, virtue=0)

    def beside(section: str, kind: type[DeckCard], **fields: Any) -> tuple[Any, ...]:
        cards = _cards(pack, section)
        return (*cards, *(kind(id=blank_of(card.id), name=card.name, copies=0, **fields) for card in cards))

    return replace(
        pack,
        monsters=(*pack.monsters, nobody, *(_blank_monster(card, blank_of(card.id)) for card in pack.monsters)),
        encounters=beside("encounters", Encounter, monsters=(nobody.id,)),  # only a defeat ends an encounter
        items=beside("items", Item, effect="rescue", amount=0),  # an item needs an effect, and this one adds 0
        krampus=beside("krampus", KrampusCard),
    )


def made_blank(pack: Pack, subject: Subject) -> Pack:
    """With a monster or a shopper blank wherever it turns up. A blank shopper is a plain one."""
    old = subject.card(pack)
    new = _blank_monster(old, old.id) if isinstance(old, Monster) else ShopperCard(id=old.id, name=old.name)
    cards: Any = tuple(new if card is old else card for card in _cards(pack, subject.section))
    return replace(pack, **{subject.section: cards})
