"""Add to monsters' Attack or Defense, while the card is on show."""

from krampus.mall.cards import Part
from krampus.mall.effects.base import NEEDED, OPTIONAL
from krampus.mall.effects.krampus.base import Trick
from krampus.mall.figures import Threat


class Boost(Trick):
    since, fields = 1, {"figure": NEEDED, "amount": NEEDED, "stores": OPTIONAL, "kind": OPTIONAL}
    on_monsters = True

    def threat(self, part: Part) -> Threat:
        return Threat(attack=part.amount) if part.figure == "attack" else Threat(defense=part.amount)
