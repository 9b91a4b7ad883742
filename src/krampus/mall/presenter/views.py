"""The types of the JSON that the mall's presenter gives."""

from typing_extensions import TypedDict

from krampus.core.views import Components, Face, Offer
from krampus.text import Phrase


class StoreFace(Face):
    gift: str
    gift_art: str


class WishFace(TypedDict):
    store: int
    wronged: str


class ListFace(Face):
    gifts: list[WishFace]


class MonsterFace(Face):
    kind: str
    attack: int
    defense: int
    virtue: int
    ranged: bool
    hits: int  # that it takes to defeat
    wounds: int  # that its hit deals
    abilities: list[str]  # the names of its effects
    rules: list[Phrase]  # a sentence for each


class RulesFace(Face):
    rules: Phrase


class EncounterFace(RulesFace):
    monsters: tuple[str, ...]


class ItemFace(RulesFace):
    played: bool  # otherwise it works by itself
    aimed: bool  # at a player
    power: bool  # a shopper's own, which cannot be passed


class SceneFace(TypedDict):
    title: str  # this and the text are empty unless the pack has its own
    text: str
    art: str


class Kit(TypedDict):
    """What a shopper starts with."""

    hp: int
    items: list[str]  # their power comes first


class MallComponents(Components):
    kits: dict[str, Kit]  # by piece; empty if the shoppers differ only in looks
    stores: list[StoreFace]
    lists: dict[str, ListFace]
    monsters: dict[str, MonsterFace]
    encounters: dict[str, EncounterFace]
    items: dict[str, ItemFace]
    krampus: dict[str, RulesFace]
    gentle: bool
    story: dict[str, SceneFace]  # the opening, and each ending by its reason
    prowler: str
    entry_dice: tuple[int, ...]
    player_counts: tuple[int, ...]
    difficulties: tuple[str, ...]
    turn_order: tuple[int, ...]
    starting_hour: int
    full_hp: int  # unless a shopper has their own
    item_price: int


class ShopperView(TypedDict):
    list_id: str | None
    needs: tuple[int, ...]
    place: int
    space: int
    hp: int
    full_hp: int
    virtue: int
    items: tuple[str, ...]
    resting: tuple[str, ...]


class MonsterView(TypedDict):
    id: str
    attack: int
    defense: int
    hunts: bool
    prey: tuple[int, ...]  # the spaces that it would attack now; dice choose between two
    hits: int  # that it still takes
    loot: list[str]  # the items that it has stolen


class StoreView(TypedDict):
    monsters: list[MonsterView | None]
    encounter: str | None
    weakened: int
    lulled: bool
    boosted_by: list[str]  # the Krampus cards that change its monsters or its door
    barred: bool  # by one of them
    entry: int


class MallView(TypedDict):
    round: int
    phase: str
    seat: int
    hour: int
    wards: int
    entry: int
    showing: list[str]
    picked: list[int]  # for each card on show, the store that the die picked, or 0
    krampus_cards: int
    clock_cards: int
    shoppers: list[ShopperView]
    stores: list[StoreView]


class Odds(TypedDict):
    need: int
    percent: int  # with the rerolls
    rerolls: int
    text: Phrase


class MallOffer(Offer, total=False):
    odds: Odds
    store: int
    space: int
    attack: str  # the attack that a step leads up to
    slot: int
    item: str
    friend: int
