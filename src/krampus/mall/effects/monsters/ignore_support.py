"""Friends add nothing to a roll to hit it or to dodge it."""

from krampus.mall.cards import Part
from krampus.mall.effects.monsters.base import Ability
from krampus.mall.figures import Traits


class IgnoreSupport(Ability):
    def traits(self, part: Part) -> Traits:
        return Traits(ignores_support=1)
