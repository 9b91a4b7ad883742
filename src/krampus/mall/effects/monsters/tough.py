"""It takes several hits to defeat, and they last until it falls."""

from krampus.mall.cards import Part
from krampus.mall.effects.base import Field
from krampus.mall.effects.monsters.base import Ability
from krampus.mall.figures import Traits


class Tough(Ability):
    fields = {"amount": Field(least=2, most=4)}

    def traits(self, part: Part) -> Traits:
        return Traits(hits=part.amount - 1)
