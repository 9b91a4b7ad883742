"""Make monsters attack as ranged ones do, while the card is on show."""

from krampus.mall.cards import Part
from krampus.mall.effects.base import OPTIONAL
from krampus.mall.effects.krampus.base import Trick
from krampus.mall.figures import Threat


class Hunt(Trick):
    fields = {"stores": OPTIONAL, "kind": OPTIONAL}
    on_monsters = True

    def threat(self, part: Part) -> Threat:
        return Threat(hunts=True)
