"""All that the rules, the bots, the designer's tools and the page may ask of a monster's ability."""

from abc import abstractmethod

from krampus.mall.box import Box
from krampus.mall.cards import Part
from krampus.mall.effects.base import Effect
from krampus.mall.figures import Traits
from krampus.mall.state import Draft, Pending, Position
from krampus.text import Phrase, phrase


class Ability(Effect):
    prefix, expansion = "ability", True

    @abstractmethod
    def traits(self, part: Part) -> Traits:
        """By these the rules play it, and the bots fear it."""

    def words(self, part: Part) -> Phrase:
        return phrase(self.key, amount=part.amount)


class AfterAHit(Ability):
    """One that draws a card when the monster has wounded a player who is still free. The draw has its name."""

    @abstractmethod
    def urn(self, box: Box, mall: Position, seat: int) -> tuple[str, ...]:
        """What may be drawn, sorted. If that is nothing, the ability does nothing."""

    @abstractmethod
    def drawn(self, mall: Draft, hit: Pending, card: str) -> None: ...

    def message_keys(self) -> list[str]:
        return [self.key, f"due.{self.name}"]
