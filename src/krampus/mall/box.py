"""A pack as it is set out for one game: cards by id, and decks for this many players."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from krampus.mall.cards import STORES, DeckCard, Item, Pack
from krampus.mall.figures import Boon, Foe, Powers, Threat, Traits


class Rules(NamedTuple):
    """Which rules a game is played by, besides those of its pack."""

    version: int = 2  # in 1, stealth was taken off an entry roll before the cap of 6, and could be lost in it
    always_hunt: bool = False  # a house rule: every monster attacks as a ranged one does


class Table(NamedTuple):
    """Who plays."""

    shoppers: tuple[str, ...]  # by seat
    difficulty: str
    first: int


class Figures(NamedTuple):
    """What the effects say of a pack's cards, by id."""

    boons: dict[str, tuple[Boon, ...]]
    hours_won: dict[str, int]  # by the items that leave the game when they are used
    traits: dict[str, Traits]
    threats: dict[str, tuple[Threat, ...]]


class Mood(NamedTuple):
    """A store under the Krampus cards on show."""

    door: int  # added to the roll needed to enter
    tougher: int  # the Defense that is added to monsters of every kind
    foes: dict[str, Foe]  # each monster as it would be there, alone and unhurt


def rolled(card: str, store: int) -> str:
    """A Krampus card on show is known by its id, and once the die has picked its store, by this."""
    return f"{card}:{store}"


def card_of(shown: str) -> str:
    return shown.partition(":")[0]


def store_of(shown: str) -> int:
    """The store that the die picked for a card on show, or 0."""
    return int(shown.partition(":")[2] or 0)


def items_and_powers(pack: Pack) -> list[Item]:
    return [*pack.items, *(power for card in pack.shoppers if (power := card.power_card))]


class Box:
    """`effects.make_box` makes one."""

    def __init__(self, pack: Pack, table: Table, rules: Rules, figures: Figures) -> None:
        self._made_from = pack, table, rules, figures
        self.pack, self.rules, players = pack, rules, len(table.shoppers)
        self.boons, self.hours_won, self.traits, self.threats = figures
        self.monsters = {card.id: card for card in pack.monsters}
        self.encounters = {card.id: card for card in pack.encounters}
        self.items = {card.id: card for card in items_and_powers(pack)}
        self.innate = frozenset(self.items.keys() - {card.id for card in pack.items})  # shoppers' powers
        self.krampus = {card.id: card for card in pack.krampus}
        self.krampus_parts = {card.id: card.parts for card in pack.krampus}
        self.hours = {card: sum(threat.hours for threat in threats) for card, threats in self.threats.items()}
        self.lists = {card.id: tuple(sorted(wish.store for wish in card.gifts)) for card in pack.lists}
        self.item_price = pack.house_rules.item_price

        def deck(cards: Iterable[DeckCard]) -> tuple[str, ...]:
            return tuple(sorted(card.id for card in cards for _ in range(card.copies_for(players, table.difficulty))))

        self.encounter_deck = deck(pack.encounters)
        self.item_deck = deck(pack.items)
        self.krampus_deck = deck(pack.krampus)

        cast = [next(card for card in pack.shoppers if card.id == piece) for piece in table.shoppers]
        self.full_hp = tuple(card.hp or pack.house_rules.hp for card in cast)  # by seat
        self.first_hands = tuple(
            tuple(sorted([*card.items, *([power.id] if (power := card.power_card) else [])])) for card in cast
        )
        self.all_items = tuple(sorted(sum(self.first_hands, self.item_deck)))
        self.turn_order = tuple((table.first + step) % players for step in range(players))
        self.seats_after = {seat: self.turn_order[at + 1 :] for at, seat in enumerate(self.turn_order)}

        # Most packs have none of these, and their games need not look.
        boons = [boon for each in self.boons.values() for boon in each]
        self.has_cheer = any(boon.powers.cheer for boon in boons)
        self.has_kinds = any(boon.kind for boon in boons)
        self.has_rallies = any(it.rally_attack or it.rally_defense for it in self.traits.values())

        self.powers, self.spent_on = lru_cache(20_000)(self._powers), lru_cache(20_000)(self._spent_on)
        self.moods, self._mood = lru_cache(4096)(self._moods), lru_cache(4096)(self._make_mood)
        self.pressing = lru_cache(4096)(self._pressing)

    def __reduce__(self) -> tuple[type["Box"], tuple[object, ...]]:
        return Box, self._made_from  # its caches cannot be pickled

    def _in_force(self, shown: str) -> list[Threat]:
        picked = (store_of(shown),)
        lasting = [it for it in self.threats[card_of(shown)] if it.attack or it.defense or it.hunts or it.door]
        return [threat._replace(stores=threat.stores or picked) for threat in lasting]

    def _pressing(self, showing: tuple[str, ...]) -> dict[int, tuple[str, ...]]:
        """The Krampus cards on show that change each store's monsters or door."""
        reached = [(shown, {store for it in self._in_force(shown) for store in it.stores}) for shown in showing]
        return {store: tuple([shown for shown, stores in reached if store in stores]) for store in STORES}

    def _moods(self, showing: tuple[str, ...]) -> dict[int, Mood]:
        threats = [threat for shown in showing for threat in self._in_force(shown)]
        return {store: self._mood(tuple([it for it in threats if store in it.stores])) for store in STORES}

    def _make_mood(self, threats: tuple[Threat, ...]) -> Mood:
        foes = {}
        for name, card in self.monsters.items():
            attack, defense, hunts = card.attack, card.defense, card.ranged or self.rules.always_hunt
            for threat in threats:
                if card.is_a(threat.kind):
                    attack, defense, hunts = attack + threat.attack, defense + threat.defense, hunts or threat.hunts
            it = self.traits[name]
            foes[name] = Foe(name, attack, defense, hunts, 1 + it.hits, 1 + it.wounds, it.ignores_support > 0, it.greed)
        return Mood(sum(it.door for it in threats), sum(it.defense for it in threats if not it.kind), foes)

    def _counts(self, boon: Boon, monster: str | None) -> bool:
        return not boon.kind or (monster is not None and self.monsters[monster].is_a(boon.kind))

    def _powers(self, ready: tuple[str, ...], resting: tuple[str, ...] = (), monster: str | None = None) -> Powers:
        """What a hand gives its holder, against a monster or not. Bonuses add up, but only one card parries."""
        boons = [boon for card in ready for boon in self.boons[card]]
        boons += [boon for card in resting for boon in self.boons[card] if boon.always]
        if not (all_of := [boon.powers for boon in boons if self._counts(boon, monster)]):
            return Powers()
        sums = Powers(*map(sum, zip(*all_of, strict=True)))
        parries = [sum(it.powers.parry for it in self.boons[card] if self._counts(it, monster)) for card in ready]
        return sums._replace(reach=max(it.reach for it in all_of), parry=max(parries, default=0))

    def _spent_on(self, ready: tuple[str, ...], power: str, monster: str | None = None) -> tuple[str, ...]:
        """The items in a hand that using one of its `Powers` may spend. Lasting ones cost nothing, and come first."""

        def gives(boon: Boon) -> bool:
            return not boon.always and getattr(boon.powers, power) > 0 and self._counts(boon, monster)

        cards = [card for card in ready if any(map(gives, self.boons[card]))]
        return tuple(sorted(cards, key=lambda card: not self.items[card].lasting))
