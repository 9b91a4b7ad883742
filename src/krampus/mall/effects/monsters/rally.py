"""It strengthens the monsters in the slots beside its own."""

from krampus.mall.cards import Part
from krampus.mall.effects.base import NEEDED, Field
from krampus.mall.effects.monsters.base import Ability
from krampus.mall.figures import Traits
from krampus.text import Phrase, phrase


class Rally(Ability):
    fields = {"figure": NEEDED, "amount": Field(most=5)}

    def traits(self, part: Part) -> Traits:
        return Traits(**{f"rally_{part.figure}": part.amount})

    def words(self, part: Part) -> Phrase:
        return phrase(f"{self.key}.{part.figure}", amount=part.amount)
