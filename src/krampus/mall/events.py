"""What can happen in the mall."""

from typing import NamedTuple

from krampus.mall.state import Check


class ListDealt(NamedTuple):
    seat: int
    card: str


class RoundBegan(NamedTuple):
    round: int


class PhaseBegan(NamedTuple):
    phase: str


class TurnBegan(NamedTuple):
    seat: int


class TurnMissed(NamedTuple):
    seat: int


class Waited(NamedTuple):
    seat: int


class EntryRolled(NamedTuple):
    seat: int
    store: int
    check: Check
    face: int


class Entered(NamedTuple):
    seat: int
    store: int


class Stepped(NamedTuple):
    seat: int
    store: int
    space: int


class Left(NamedTuple):
    seat: int
    store: int


class EncounterDrawn(NamedTuple):
    seat: int
    store: int
    card: str


class MonsterPlaced(NamedTuple):
    store: int
    slot: int
    monster: str
    displaced: str | None


class AttackRolled(NamedTuple):
    seat: int
    store: int
    slot: int
    monster: str
    check: Check
    face: int


class MonsterHurt(NamedTuple):
    seat: int
    store: int
    slot: int
    monster: str
    hits_left: int


class MonsterDefeated(NamedTuple):
    seat: int
    store: int
    slot: int
    monster: str


class StoreCleared(NamedTuple):
    store: int
    card: str | None


class GiftGained(NamedTuple):
    seat: int
    store: int
    card: str | None  # the list that it is on


class ItemBought(NamedTuple):
    seat: int


class ItemDrawn(NamedTuple):
    seat: int
    card: str


class ItemGiven(NamedTuple):
    seat: int
    card: str
    friend: int


class ItemUsed(NamedTuple):
    seat: int
    card: str


class ItemStolen(NamedTuple):
    seat: int
    store: int
    slot: int
    monster: str
    card: str


class ItemRecovered(NamedTuple):
    seat: int
    store: int
    slot: int
    card: str


class Healed(NamedTuple):
    seat: int
    amount: int


class Summoned(NamedTuple):
    seat: int
    store: int


class RescueRolled(NamedTuple):
    seat: int
    friend: int
    check: Check
    face: int


class Rescued(NamedTuple):
    seat: int


class AimRolled(NamedTuple):
    store: int
    slot: int
    monster: str
    spaces: tuple[int, ...]
    faces: tuple[int, ...]


class MonstersSlept(NamedTuple):
    store: int


class DefenseRolled(NamedTuple):
    seat: int
    store: int
    slot: int
    monster: str
    check: Check
    face: int


class Wounded(NamedTuple):
    seat: int
    hp: int


class Captured(NamedTuple):
    seat: int


class ProwlerRolled(NamedTuple):
    store: int


class StoreFull(NamedTuple):
    store: int
    monster: str


class KrampusPlayed(NamedTuple):
    card: str


class StorePicked(NamedTuple):
    card: str
    store: int


class Lashed(NamedTuple):
    seat: int


class HourStruck(NamedTuple):
    hour: int


class HourWarded(NamedTuple):
    hour: int
