"""Add to an attack roll: by itself if the item lasts or names a kind, and otherwise when it is played."""

from krampus.mall.box import Box
from krampus.mall.cards import Item
from krampus.mall.checks import targets
from krampus.mall.effects.base import NEEDED, OPTIONAL
from krampus.mall.effects.items.base import Moment, Sight, Unaimed, store_faced
from krampus.mall.figures import Powers
from krampus.mall.state import Draft, Position
from krampus.text import Phrase, phrase

LEAST_FACES = 3  # that a single-use one must turn from misses into hits


class Attack(Unaimed):
    since, fields = 1, {"amount": NEEDED, "kind": OPTIONAL}
    helps_to_hit = True
    role, worth = "weapon", 2.0
    moment, search = Moment.BEFORE_ATTACKING, ("attack",)

    def powers(self, item: Item) -> Powers:
        return Powers(might=item.amount if item.lasting or item.kind else 0)

    def occasion(self, item: Item) -> str:
        return "attack"

    def words(self, item: Item) -> Phrase:
        return super().words(item) if item.lasting or item.kind else phrase("item.attack_played", amount=item.amount)

    def can_play(self, box: Box, mall: Position, item: Item) -> bool:
        return bool(store_faced(mall) and mall.turn.can_attack and targets(box, mall, mall.seat, mall.turn.reach))

    def play(self, mall: Draft, item: Item) -> None:
        mall.turn = mall.turn._replace(bonus=mall.turn.bonus + item.amount)

    def is_wanted(self, item: Item, sight: Sight) -> bool:
        return sight.faces_gained(item.amount) >= min(LEAST_FACES, item.amount)
