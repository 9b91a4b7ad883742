"""Add a monster to each of some stores."""

from krampus.mall.cards import Part
from krampus.mall.changes import spawn
from krampus.mall.effects.base import NEEDED
from krampus.mall.effects.krampus.base import Trick
from krampus.mall.figures import Threat
from krampus.mall.state import Draft


class Spawn(Trick):
    since, fields = 1, {"monster": NEEDED, "stores": NEEDED}

    def threat(self, part: Part) -> Threat:
        return Threat(brings=part.monster)

    def play(self, mall: Draft, part: Part, stores: tuple[int, ...]) -> None:
        for store in stores:
            spawn(mall, store, part.monster or "")
