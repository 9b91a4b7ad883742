"""How many of each thing the mall needs, so that no game with the pack runs short."""

from collections import Counter
from math import ceil

from krampus.mall.cards import DIFFICULTIES, PLAYER_COUNTS, SLOTS, STORES, DeckCard, Pack

MOST_PLAYERS = max(PLAYER_COUNTS)


def recipe(card: DeckCard) -> list[list[int]]:
    """Its copies in the deck, by difficulty and then by the number of players."""
    return [[card.copies_for(players, difficulty) for players in PLAYER_COUNTS] for difficulty in DIFFICULTIES]


def copies(card: DeckCard) -> int:
    return max(map(max, recipe(card)))


def most_monsters(pack: Pack, monster: str) -> int:
    """No more than this many of a monster can ever stand in the mall at once.

    They can fill each store that they are spawned in. Any other store holds only what its one encounter brought.
    """
    if monster == pack.prowler:
        return len(STORES) * len(SLOTS)
    spawns = [card.spawn for card in pack.krampus if card.spawn and copies(card)]
    filled = {store for spawn in spawns if spawn.monster == monster for store in spawn.stores}
    brought = sorted(card.monsters.count(monster) for card in pack.encounters for _ in range(copies(card)))
    return len(filled) * len(SLOTS) + sum(brought[::-1][: len(STORES) - len(filled)])


def monster_cards(pack: Pack, monster: str) -> int:
    """Half of the most, which few games pass. Small stand-in tokens make up the rest."""
    return ceil(most_monsters(pack, monster) / 2)


def gifts(pack: Pack, store: int) -> int:
    """One for each list that wants it, as no two players take the same list."""
    return min(MOST_PLAYERS, sum(wish.store == store for card in pack.lists for wish in card.gifts))


def virtue_coins(pack: Pack) -> dict[int, int]:
    """By value: enough for every player to be one short of the price, with the richest monster's reward on top."""
    price = pack.house_rules.item_price
    large = price if price in (3, 4) else 5
    purse = price - 1 + max(monster.virtue for monster in pack.monsters)
    return {1: MOST_PLAYERS * (large - 1) + large, large: MOST_PLAYERS * max(2, purse // large)}


def store_markers(pack: Pack) -> Counter[tuple[str, int]]:
    """By effect and amount, for items that act on a store for a round. One spare, as a discard can be drawn again."""
    markers: Counter[tuple[str, int]] = Counter()
    for item in pack.items:
        if item.effect in ("lull", "weaken") and copies(item):
            key = item.effect, item.amount
            markers[key] = min(MOST_PLAYERS, max(markers[key], 1) + copies(item))
    return markers
