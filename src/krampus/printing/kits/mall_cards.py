"""The mall's playing cards, with the same text and pictures as on the screen."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from krampus.core.game import Json
from krampus.mall.cards import Card, DeckCard, Pack
from krampus.printing.kit import CARD, Component
from krampus.printing.kits.mall_supply import Supply
from krampus.printing.wording import Wording
from krampus.text import phrase

_BACKS = {
    "encounter": "encounter",
    "item": "item",
    "krampus": "krampus-face",
    "monster": "virtue",
    "list": "present",
    "shopper": "portal",
}


def heart_size(pack: Pack) -> int:
    """The side of a heart token, small enough for all of a shopper's hearts to fit on their card."""
    return 17 if max(card.hp or pack.house_rules.hp for card in pack.shoppers) <= 3 else 13


class Cards:
    """`shown` has the faces of the pack's cards."""

    def __init__(self, pack: Pack, shown: Json, supply: Supply, words: Wording) -> None:
        self._pack, self._shown, self._supply, self._say = pack, shown, supply, words.say

    def _card(self, part: str, draw: str, card: Card, face: Json, copies: int = 1) -> Component:
        face = {**face, "draw": draw, "edge": draw, "owner": f"{part} {card.id!r}"}
        back: Json = {
            "draw": "back",
            "edge": draw,
            "art": _BACKS[draw],
            "title": self._say(phrase(f"print.back.{draw}")),
        }
        back["virtue"] = face.get("virtue")
        return Component(part, "card", CARD, face, copies, (card.id, card.name), card.id, card.name, back)

    def _deck_face(self, part: str, draw: str, card: str, foot: str = "") -> Json:
        face: Json = self._shown[part][card]
        monsters = [
            {
                "owner": f"monsters {monster!r}",
                **{key: self._shown["monsters"][monster][key] for key in ("name", "art")},
            }
            for monster in face.get("monsters", ())
        ]
        label, rules = self._say(phrase(f"ui.card.{draw}")), self._say(face["rules"])
        return face | {"label": label, "rules": rules, "monsters": monsters, "foot": foot, "games": None}

    def decks(self) -> Iterator[Component]:
        """If no rule tells a card's copies, each copy's `games` says which use it, by difficulty and players."""
        pack, supply = self._pack, self._supply
        decks: list[tuple[str, str, Sequence[DeckCard]]] = [
            ("encounters", "encounter", pack.encounters),
            ("items", "item", pack.items),
            ("krampus", "krampus", pack.krampus),
        ]
        for part, draw, cards in decks:
            for card in cards:
                rule, recipe = self._say(*supply.scaling_rule(card)), supply.recipe(card)
                face = self._deck_face(part, draw, card.id, rule) | {"recipe": recipe}
                if rule or supply.is_always_used(card):
                    yield self._card(part, draw, card, face, supply.copies(card))
                    continue
                for fewer, needed in pairwise(sorted({0}.union(*recipe))):
                    games = [[count >= needed for count in counts] for counts in recipe]
                    yield self._card(part, draw, card, face | {"games": games}, needed - fewer)

    def starting_items(self) -> Iterator[Component]:
        items, pile = {card.id: card for card in self._pack.items}, self._say(phrase("print.pile.starting_items"))
        for shopper in self._pack.shoppers:
            foot = self._say(phrase("print.starts_with", shopper=self._shown["pieces"][shopper.id]["name"]))
            for item in shopper.items:
                card = self._card("items", "item", items[item], self._deck_face("items", "item", item, foot))
                yield card._replace(pile=pile, comes_with=(("shoppers", shopper.id),))

    def monsters(self) -> Iterator[Component]:
        for monster in self._pack.monsters:
            face = self._shown["monsters"][monster.id]
            face = face | {"rules": self._say(*[phrase("print.ranged.card")] * monster.ranged, *face["rules"])}
            card = self._card("monsters", "monster", monster, face, self._supply.monster_cards(monster.id))
            yield card._replace(pile=monster.name)

    def lists(self) -> Iterator[Component]:
        """Lists lie face up, so on paper they are cut out with the pieces, and save a page of backs."""
        for shopping in self._pack.lists:
            face, wishes = self._shown["lists"][shopping.id], []
            for wish in face["gifts"]:
                store = self._shown["stores"][wish["store"] - 1]
                words = self._say(phrase("ui.wish", gift=store["gift"], wronged=wish["wronged"]))
                wishes.append({"store": wish["store"], "art": store["gift_art"], "words": words})
            card = self._card("lists", "list", shopping, face | {"gifts": wishes})
            yield card._replace(form="piece", names=(*card.names, "cards"))

    def shoppers(self) -> Iterator[Component]:
        for seat, shopper in enumerate(self._pack.shoppers):
            face, hp = self._shown["pieces"][shopper.id], shopper.hp or self._pack.house_rules.hp
            rules = self._say(*face["rules"][bool(shopper.hp) :])  # the card's title gives the HP
            face = face | {"seat": seat, "hp": hp, "heart": heart_size(self._pack), "rules": rules}
            face["label"] = self._say(phrase("print.card.hp", count=hp))
            yield self._card("shoppers", "shopper", shopper, face)
