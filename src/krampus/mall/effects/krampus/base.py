"""All that the rules, the bots, the designer's tools and the page may ask of an effect of a Krampus card."""

from abc import abstractmethod

from krampus.mall.box import Box
from krampus.mall.cards import DIE, STORES, Part
from krampus.mall.effects.base import Effect
from krampus.mall.figures import Threat
from krampus.mall.state import Draft
from krampus.text import Phrase, counted, phrase


class Trick(Effect):
    prefix = "card"
    on_monsters = False  # its sentence is about the monsters in its stores, and has a short form under `also`

    @abstractmethod
    def threat(self, part: Part) -> Threat:
        """What holds while its card is on show, and what the bots foresee. Its stores and kind are filled in for it."""

    def play(self, mall: Draft, part: Part, stores: tuple[int, ...]) -> None:
        """What happens at once."""

    def subject(self, part: Part) -> object:
        """Whom its sentence is about, if the next one could call them "they"."""
        return self.on_monsters and (_stores(part), part.kind)

    def words(self, box: Box, part: Part) -> Phrase:
        return self._words(box, part, self.key)

    def short_words(self, box: Box, part: Part) -> Phrase:
        """After a sentence with the same subject."""
        return self._words(box, part, f"{self.key}.also")

    def _words(self, box: Box, part: Part, stem: str) -> Phrase:
        key = ".".join(filter(None, [stem, part.figure, part.kind and "kind"]))
        monster = box.monsters[part.monster].name if part.monster else ""
        named = {"amount": part.amount, "kind": part.kind, "monster": monster, "stores": _stores(part)}
        return phrase(key, **{field: named[field] for field in self.fields if named.get(field)})


def _stores(part: Part) -> Phrase:
    if part.stores == DIE:
        return phrase("card.that_store")
    if not part.stores or sorted(part.stores) == list(STORES):
        return phrase("card.everywhere")
    return phrase("card.stores", stores=counted(part.stores), count=len(set(part.stores)))
