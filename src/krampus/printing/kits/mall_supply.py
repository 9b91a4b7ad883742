"""How many of each thing the mall needs, so that none of the games that it is printed for runs short."""

from collections import Counter
from math import ceil

from krampus.mall.cards import DIFFICULTIES, PLAYER_COUNTS, SLOTS, STORES, DeckCard, Item, Pack
from krampus.mall.effects import threats_of, traits_of
from krampus.printing.kit import Scope
from krampus.text import Phrase, phrase

_FULL_TABLE = max(PLAYER_COUNTS)


class Supply:
    def __init__(self, pack: Pack, scope: Scope) -> None:
        self._pack, self._scope = pack, scope
        self._counts = (scope.players,) if scope.players else PLAYER_COUNTS
        self._levels = (scope.difficulty,) if scope.difficulty else DIFFICULTIES
        self._players = max(self._counts)

    def recipe(self, card: DeckCard) -> list[list[int]]:
        """A card's copies in the deck, by difficulty and then by the number of players."""
        return [[card.copies_for(players, level) for players in self._counts] for level in self._levels]

    def copies(self, card: DeckCard) -> int:
        """How many of a card to print: the most that any game uses."""
        return max(map(max, self.recipe(card)))

    def is_always_used(self, card: DeckCard) -> bool:
        return min(map(min, self.recipe(card))) == self.copies(card)

    def scaling_rule(self, card: DeckCard) -> list[Phrase]:
        """How many copies to use, in a sentence or two. Empty if every game uses them all, or no short rule says it."""
        if self.is_always_used(card):
            return []
        first, *harder = recipe = self.recipe(card)
        if self._scope.players:
            (easy,), (normal,), (hard,) = recipe
            return [phrase("print.use.by_difficulty", easy=easy, normal=normal, hard=hard)]
        extras = [{count - least for count, least in zip(counts, first, strict=True)} for counts in harder]
        if any(len(extra) > 1 or min(extra) < 0 for extra in extras):
            return []
        two, three, four, five, six = first
        by_players = phrase("print.use.by_players", two=two, three=three, four=four, five=five, six=six)
        rule = phrase("print.use", copies=two) if len(set(first)) == 1 else by_players
        normal, hard = map(min, extras) if extras else (0, 0)
        if not (normal or hard):
            return [rule]
        key = "print.add.both" if normal and hard else "print.add.normal" if normal else "print.add.hard"
        return [rule, phrase(key, normal=normal, hard=hard)]

    def most_monsters(self, monster: str) -> int:
        """An upper bound on how many of a monster can stand in the mall at once.

        They can fill each store that they are spawned in. Any other store holds only what its one encounter brought.
        """
        pack = self._pack
        if monster == pack.prowler:
            return len(STORES) * len(SLOTS)
        threats = [threat for card in pack.krampus if self.copies(card) for threat in threats_of(card)]
        filled = {store for threat in threats if threat.brings == monster for store in threat.stores or STORES}
        bringing = [card for card in pack.encounters if monster in card.monsters]
        brought = sorted(card.monsters.count(monster) for card in bringing for _ in range(self.copies(card)))
        return len(filled) * len(SLOTS) + sum(brought[::-1][: len(STORES) - len(filled)])

    def monster_cards(self, monster: str) -> int:
        """How many of a monster get a playing card. Stand-ins, which take far less paper, make up the rest."""
        scope, most = self._scope, self.most_monsters(monster)
        if scope.medium == "screen":
            return most
        return 0 if scope.medium == "paper" and (scope.players or scope.difficulty) else ceil(most / 2)

    def hearts(self) -> int:
        return sum(sorted(card.hp or self._pack.house_rules.hp for card in self._pack.shoppers)[-self._players :])

    def hit_markers(self) -> int:
        """Enough to leave six of the toughest monster one hit from defeat, as hits stay when the players go."""
        return len(STORES) * max(traits_of(monster).hits for monster in self._pack.monsters)

    def gifts(self, store: int) -> int:
        """How many tokens of a store's gift: one for each list that wants it, as no two players take the same list."""
        return min(self._players, sum(wish.store == store for card in self._pack.lists for wish in card.gifts))

    def virtue_coins(self) -> dict[int, int]:
        """Coins by value: enough for a full table to be one short of an item each, and then earn the largest reward.

        Fewer players get as many, because they share the same monsters.
        """
        price = self._pack.house_rules.item_price
        large = price if price in (3, 4) else 5
        purse = price - 1 + max(monster.virtue for monster in self._pack.monsters)
        return {1: _FULL_TABLE * (large - 1) + large, large: _FULL_TABLE * max(2, purse // large)}

    def store_markers(self, item: Item) -> int:
        """For an item or a power that acts on a store. One is spare, as a discard can be drawn again."""
        extra = Counter(held for card in self._pack.shoppers for held in card.items)
        count = self.copies(item) + extra[item.id] if item in self._pack.items else 1
        return count and min(len(STORES), count + 1)
