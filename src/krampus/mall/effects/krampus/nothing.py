"""A breathing space. It has to be asked for, so that a card with a slip is never taken for one."""

from krampus.mall.cards import Part
from krampus.mall.effects.krampus.base import Trick
from krampus.mall.figures import Threat


class Nothing(Trick):
    expansion = True

    def threat(self, part: Part) -> Threat:
        return Threat()
