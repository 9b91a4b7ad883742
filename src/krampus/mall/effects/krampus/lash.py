"""Take HP from everybody in the lobby, with no roll."""

from krampus.mall import events
from krampus.mall.cards import Part
from krampus.mall.changes import wound
from krampus.mall.effects.base import Field
from krampus.mall.effects.krampus.base import Trick
from krampus.mall.figures import Threat
from krampus.mall.state import LOBBY, Draft


class Lash(Trick):
    fields, expansion = {"amount": Field(most=3)}, True

    def threat(self, part: Part) -> Threat:
        return Threat(lobby_wounds=part.amount)

    def play(self, mall: Draft, part: Part, stores: tuple[int, ...]) -> None:
        for seat in mall.box.turn_order:
            if mall.shoppers[seat].place == LOBBY:
                mall.tell(events.Lashed, seat)
                wound(mall, seat, part.amount)
