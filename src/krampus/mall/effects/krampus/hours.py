"""Move the clock on."""

from krampus.mall import events
from krampus.mall.box import Box
from krampus.mall.cards import Part
from krampus.mall.effects.base import Field
from krampus.mall.effects.krampus.base import Trick
from krampus.mall.figures import Threat
from krampus.mall.state import MIDNIGHT, Draft
from krampus.text import Phrase, phrase


class Hours(Trick):
    since, fields = 1, {"amount": Field(most=11)}

    def threat(self, part: Part) -> Threat:
        return Threat(hours=part.amount)

    def play(self, mall: Draft, part: Part, stores: tuple[int, ...]) -> None:
        for _ in range(part.amount):
            if mall.wards:
                mall.wards -= 1
                mall.tell(events.HourWarded, mall.hour)
                continue
            mall.hour += 1
            mall.tell(events.HourStruck, mall.hour)
            if mall.hour == MIDNIGHT:
                mall.ending = "midnight"
                return

    def words(self, box: Box, part: Part) -> Phrase:
        return phrase(self.key, count=part.amount)
