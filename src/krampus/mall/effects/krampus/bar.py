"""Raise the roll needed to enter stores, while the card is on show."""

from krampus.mall.cards import Part
from krampus.mall.effects.base import OPTIONAL, Field
from krampus.mall.effects.krampus.base import Trick
from krampus.mall.figures import Threat


class Bar(Trick):
    fields, expansion = {"amount": Field(most=5), "stores": OPTIONAL}, True

    def threat(self, part: Part) -> Threat:
        return Threat(door=part.amount)
