"""A pack as it is set out for one game: cards by id, and decks for this many players."""

from collections.abc import Iterable
from functools import cache

from krampus.mall.cards import STORES, DeckCard, Item, Pack


class Box:
    def __init__(self, pack: Pack, players: int, difficulty: str, first: int) -> None:
        self.pack = pack
        self.full_hp, self.item_price = pack.house_rules.hp, pack.house_rules.item_price
        self.monsters = {card.id: card for card in pack.monsters}
        self.encounters = {card.id: card for card in pack.encounters}
        self.items = {card.id: card for card in pack.items}
        self.krampus = {card.id: card for card in pack.krampus}
        self.lists = {card.id: tuple(sorted(wish.store for wish in card.gifts)) for card in pack.lists}

        def deck(cards: Iterable[DeckCard]) -> tuple[str, ...]:
            return tuple(sorted(card.id for card in cards for _ in range(card.copies_for(players, difficulty))))

        self.encounter_deck = deck(pack.encounters)
        self.item_deck = deck(pack.items)
        self.krampus_deck = deck(pack.krampus)

        self.turn_order = tuple((first + step) % players for step in range(players))
        self.seats_after = {seat: self.turn_order[at + 1 :] for at, seat in enumerate(self.turn_order)}
        self.boosting, self.boosts = cache(self._boosting), cache(self._boosts)

    def _boosting(self, showing: tuple[str, ...]) -> dict[int, tuple[str, ...]]:
        """The Krampus cards on show that boost each store's monsters."""
        boosts = [(card, boost.stores) for card in showing if (boost := self.krampus[card].boost)]
        return {store: tuple([card for card, where in boosts if store in where]) for store in STORES}

    def _boosts(self, showing: tuple[str, ...], figure: str) -> dict[int, int]:
        """What the Krampus cards on show add to a monster's "attack" or "defense", by store."""
        boosts = [boost for card in showing if (boost := self.krampus[card].boost) and boost.figure == figure]
        return {store: sum(boost.amount for boost in boosts if store in boost.stores) for store in STORES}

    def lasting(self, held: tuple[str, ...], effect: str) -> list[Item]:
        """The lasting items among these that have an effect."""
        return [item for card in held if (item := self.items[card]).lasting and item.effect == effect]
