"""How many of each thing the mall needs, so that no game with the pack runs short."""

from collections import Counter
from math import ceil

from krampus.mall.cards import DIFFICULTIES, PLAYER_COUNTS, SLOTS, STORES, DeckCard, Pack
from krampus.mall.effects import threats_of, traits_of, use_of

MAX_PLAYERS = max(PLAYER_COUNTS)


def recipe(card: DeckCard) -> list[list[int]]:
    """A card's copies in the deck, by difficulty and then by the number of players."""
    return [[card.copies_for(players, difficulty) for players in PLAYER_COUNTS] for difficulty in DIFFICULTIES]


def copies(card: DeckCard) -> int:
    """How many of a card to print: the most that any game uses."""
    return max(map(max, recipe(card)))


def scaling_rule(card: DeckCard) -> str:
    """How many copies to use, in a sentence or two. Empty if every game uses them all, or no short rule says it."""
    easy, *harder = recipe(card)
    extras = [{count - least for count, least in zip(counts, easy, strict=True)} for counts in harder]
    if is_always_used(card) or any(len(extra) > 1 or min(extra) < 0 for extra in extras):
        return ""
    if len(set(easy)) == 1:
        rule = f"Use {easy[0]}."
    else:
        rule = f"For 2, 3, 4, 5 or 6 players, use {', '.join(map(str, easy[:-1]))} or {easy[-1]}."
    more = [
        f"{min(extra)} on {name.title()}" for extra, name in zip(extras, DIFFICULTIES[1:], strict=True) if min(extra)
    ]
    return f"{rule} Add {', or '.join(more)}." if more else rule


def is_always_used(card: DeckCard) -> bool:
    return min(map(min, recipe(card))) == copies(card)


def hearts(pack: Pack) -> int:
    return sum(sorted(card.hp or pack.house_rules.hp for card in pack.shoppers)[-MAX_PLAYERS:])


def hit_markers(pack: Pack) -> int:
    """Enough for every player to leave the toughest monster one hit from defeat."""
    return MAX_PLAYERS * max(traits_of(monster).hits for monster in pack.monsters)


def most_monsters(pack: Pack, monster: str) -> int:
    """An upper bound on how many of a monster can stand in the mall at once.

    They can fill each store that they are spawned in. Any other store holds only what its one encounter brought.
    """
    if monster == pack.prowler:
        return len(STORES) * len(SLOTS)
    threats = [threat for card in pack.krampus if copies(card) for threat in threats_of(card)]
    filled = {store for threat in threats if threat.brings == monster for store in threat.stores or STORES}
    brought = sorted(card.monsters.count(monster) for card in pack.encounters for _ in range(copies(card)))
    return len(filled) * len(SLOTS) + sum(brought[::-1][: len(STORES) - len(filled)])


def monster_cards(pack: Pack, monster: str) -> int:
    """How many of a monster get a card: half of the upper bound. Small stand-in tokens make up the rest."""
    return ceil(most_monsters(pack, monster) / 2)


def gifts(pack: Pack, store: int) -> int:
    """How many tokens of a store's gift: one for each list that wants it, as no two players take the same list."""
    return min(MAX_PLAYERS, sum(wish.store == store for card in pack.lists for wish in card.gifts))


def virtue_coins(pack: Pack) -> dict[int, int]:
    """Coins by value: enough for every player to be one short of an item, and then earn the largest reward."""
    price = pack.house_rules.item_price
    large = price if price in (3, 4) else 5
    purse = price - 1 + max(monster.virtue for monster in pack.monsters)
    return {1: MAX_PLAYERS * (large - 1) + large, large: MAX_PLAYERS * max(2, purse // large)}


def store_markers(pack: Pack) -> Counter[tuple[str, int]]:
    """Markers by effect and amount, for items that act on a store. One is spare, as a discard can be drawn again."""
    markers: Counter[tuple[str, int]] = Counter()
    extra = Counter(item for card in pack.shoppers for item in card.items)
    held = [(item, copies(item) + extra[item.id]) for item in pack.items]
    for item, count in held + [(power, 1) for card in pack.shoppers if (power := card.power_card)]:
        for effect, part in use_of(item).parts:
            if effect.marks_a_store and count:
                key = effect.name, part.amount
                markers[key] = min(MAX_PLAYERS, max(markers[key], 1) + count)
    return markers
