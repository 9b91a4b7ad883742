"""A pack as it is set out for one game: cards by id, and decks for this many players."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from krampus.mall.cards import STORES, DeckCard, Pack


class Powers(NamedTuple):
    """What items give their holder without being played."""

    might: int = 0  # added to attacks
    armour: int = 0  # added to defence rolls
    stealth: int = 0  # taken off entry rolls
    reach: int = 0
    saves: int = 0  # hits on a last HP that are stopped


class Rules(NamedTuple):
    """Which rules a game is played by, besides those of its pack."""

    version: int = 2  # in 1, stealth was taken off an entry roll before the cap of 6, and could be lost in it
    always_hunt: bool = False  # a house rule: every monster attacks as a ranged one does


class Box:
    """`effects.make_box` makes one."""

    def __init__(
        self, pack: Pack, players: int, difficulty: str, first: int, rules: Rules, item_powers: dict[str, Powers]
    ) -> None:
        self.pack, self.rules, self.item_powers = pack, rules, item_powers
        self._made_from = pack, players, difficulty, first, rules, item_powers
        self.powers = lru_cache(20_000)(self._powers)
        self.full_hp, self.item_price = pack.house_rules.hp, pack.house_rules.item_price
        self.monsters = {card.id: card for card in pack.monsters}
        self.hunters = frozenset(card.id for card in pack.monsters if card.ranged or rules.always_hunt)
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

    def __reduce__(self) -> tuple[type["Box"], tuple[object, ...]]:
        return Box, self._made_from  # its caches cannot be pickled

    def _boosting(self, showing: tuple[str, ...]) -> dict[int, tuple[str, ...]]:
        """The Krampus cards on show that boost each store's monsters."""
        boosts = [(card, boost.stores) for card in showing if (boost := self.krampus[card].boost)]
        return {store: tuple([card for card, where in boosts if store in where]) for store in STORES}

    def _boosts(self, showing: tuple[str, ...], figure: str) -> dict[int, int]:
        """What the Krampus cards on show add to a monster's "attack" or "defense", by store."""
        boosts = [boost for card in showing if (boost := self.krampus[card].boost) and boost.figure == figure]
        return {store: sum(boost.amount for boost in boosts if store in boost.stores) for store in STORES}

    def _powers(self, held: tuple[str, ...]) -> Powers:
        """What these items give their holder together. Bonuses add up, and reaches do not."""
        all_of = [self.item_powers[card] for card in held]
        sums = Powers(*map(sum, zip(*all_of, strict=True)))
        return sums._replace(reach=max((powers.reach for powers in all_of), default=0))
