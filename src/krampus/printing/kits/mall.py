"""The kit of Krampus Is Coming to Town. Its cards have the same text and drawings as on the screen."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from operator import attrgetter
from pathlib import Path
from typing import Any, Final

from krampus.core.game import Json
from krampus.mall.cards import STORES, Card, DeckCard, Pack
from krampus.mall.game import Mall
from krampus.mall.presenter.faces import faces
from krampus.mall.rulebook import rulebook_values
from krampus.printing.kit import CARD, TILE, Component, Kit
from krampus.printing.kits import mall_supply as supply
from krampus.printing.prose import parse_markdown
from krampus.rulebooks import fill
from krampus.text import Phrase, phrase, say

_TOKEN: Final = (19, 19)
_STANDEE: Final = 92  # its height unfolded
_GENTLE: Final = {
    "krampus": "krampus-cub",
    "krampus-face": "krampus-cub-face",
    "chains": "bell",
    "encounter": "shop",
    "monster": "mouse",
}


def make_kit(game: Mall) -> Kit:
    pack, shown = game.box.pack, _for_print(faces(game.box))
    for number, store in zip(STORES, shown["stores"], strict=True):
        store |= {"number": number, "owner": f"stores {pack.stores[number - 1].name!r}"}
    figures = {"prowler": shown["monsters"][pack.prowler]["name"], "dice": pack.entry_dice, **asdict(pack.house_rules)}
    decks, board = list(_decks(pack, shown)), list(_board(shown, figures))
    varied = [card.face for card in decks if card.face["dots"] or card.face["foot"]]
    dotted, values = any(face["dots"] for face in varied), rulebook_values(game)
    values |= {"dotted": dotted, "scaled": varied, "starting_items": any(card.items for card in pack.shoppers)}
    guide = {
        "owner": "the pack's name",
        "subtitle": f"Print and play · {_for_print(pack.name)}" + ", an expansion" * bool(values["expansion"]),
        "scene": shown["story"]["opening"]["art"],
        "characters": ("granny", "krampus", "kid"),
        "needs": "a six-sided die, a ten-sided die, scissors and glue",
        "pieces": "Standees, tokens",
        "board": [tile.face for tile in board],
        "notes": parse_markdown(fill(Path(__file__).with_suffix(".md"), values)),
        "recipe": [
            {"part": card.part, **{key: card.face[key] for key in ("owner", "name", "recipe")}}
            for card in decks
            if card.copies and dotted
        ],
    }
    cards = sorted([*decks, *_starting_items(pack, shown)], key=attrgetter("part"))
    components = [*board, *_pieces(pack, shown, figures), *cards, *_other_cards(pack, shown)]
    return Kit(guide, components, tuple(_GENTLE.items()) * pack.story.gentle)


def _for_print(value: Any, field: str = "") -> Any:
    """A copy in which white space is as the page shows it: only flavour keeps its line breaks."""
    if isinstance(value, dict):
        return {key: _for_print(part, key) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [_for_print(part) for part in value]
    if not isinstance(value, str):
        return value
    lines = value.split("\n") if field == "flavour" else [value]
    return "\n".join(_isolated(" ".join(line.split())) for line in lines)


def _isolated(line: str) -> str:
    """Mark text that runs from right to left, so that its punctuation stays at its own end."""
    first = next((way for way in map(unicodedata.bidirectional, line) if way in ("L", "R", "AL")), "L")
    return line if first == "L" else f"\N{RIGHT-TO-LEFT ISOLATE}{line}\N{POP DIRECTIONAL ISOLATE}"


def _card(part: str, draw: str, card: Card, face: Json, copies: int = 1) -> Component:
    face = {**face, "draw": draw, "owner": f"{part} {card.id!r}"}
    return Component(part, "card", CARD, face, copies, (card.id, card.name))


def _decks(pack: Pack, shown: Json) -> Iterator[Component]:
    decks: list[tuple[str, str, Sequence[DeckCard]]] = [
        ("encounters", "encounter", pack.encounters),
        ("items", "item", pack.items),
        ("krampus", "krampus", pack.krampus),
    ]
    for part, draw, cards in decks:
        for card in cards:
            rule = supply.scaling_rule(card)
            foot = {"foot": rule, "dots": not rule and not supply.is_always_used(card), "recipe": supply.recipe(card)}
            yield _card(part, draw, card, _deck_face(shown, part, draw, card.id) | foot, supply.copies(card))


def _deck_face(shown: Json, part: str, draw: str, card: str) -> Json:
    face = shown[part][card]
    monsters = [_thumbnail(shown, monster) for monster in face.get("monsters", ())]
    return {**face, "label": say(phrase(f"ui.card.{draw}")), "rules": say(face["rules"]), "monsters": monsters}


def _starting_items(pack: Pack, shown: Json) -> Iterator[Component]:
    items = {card.id: card for card in pack.items}
    for shopper in pack.shoppers:
        foot = {"foot": f"{shown['pieces'][shopper.id]['name']} starts with this.", "dots": False}
        for card in shopper.items:
            yield _card("items", "item", items[card], _deck_face(shown, "items", "item", card) | foot)


def _paragraph(rules: Sequence[Phrase]) -> str:
    return " ".join(map(say, rules))


def _thumbnail(shown: Json, monster: str) -> Json:
    """A monster's name and drawing, for an encounter card or a stand-in token."""
    face = shown["monsters"][monster]
    return {"owner": f"monsters {monster!r}", "name": face["name"], "art": face["art"]}


def _other_cards(pack: Pack, shown: Json) -> Iterator[Component]:
    for monster in pack.monsters:
        face = shown["monsters"][monster.id]
        face = face | {"rules": _paragraph([phrase("ui.monster.ranged")] * monster.ranged + face["rules"])}
        yield _card("monsters", "monster", monster, face, supply.monster_cards(pack, monster.id))
    for shopping in pack.lists:
        face = shown["lists"][shopping.id]
        wishes = []
        for wish in face["gifts"]:
            store = shown["stores"][wish["store"] - 1]
            words = say(phrase("ui.wish", gift=store["gift"], wronged=wish["wronged"]))
            wishes.append({"store": wish["store"], "art": store["gift_art"], "words": words})
        yield _card("lists", "list", shopping, face | {"gifts": wishes})
    for seat, shopper in enumerate(pack.shoppers):
        face, hp = shown["pieces"][shopper.id], shopper.hp or pack.house_rules.hp
        rules = _paragraph(face["rules"][bool(shopper.hp) :])  # the card's title gives the HP
        face = face | {"seat": seat, "hp": hp, "heart": _heart_size(pack), "rules": rules}
        yield _card("shoppers", "shopper", shopper, face)


def _heart_size(pack: Pack) -> int:
    """The side of a heart token, small enough for all of a shopper's hearts to fit on their card."""
    return 17 if max(card.hp or pack.house_rules.hp for card in pack.shoppers) <= 3 else 13


def _board(shown: Json, figures: Json) -> Iterator[Component]:
    """The tiles row by row: three stores, the lobby, and three more."""
    stores = [{"draw": "store", **store} for store in shown["stores"]]
    lobby = [{"draw": name, "name": name, "owner": f"the {name}", **figures} for name in ("clock", "lobby", "decks")]
    for index, face in enumerate([*stores[:3], *lobby, *stores[3:]]):
        yield Component("board", "tile", TILE, face | {"tile": index, "grid": (3, 3)}, 1, (face["name"],))


def _pieces(pack: Pack, shown: Json, figures: Json) -> Iterator[Component]:
    def piece(
        size: tuple[float, float], draw: str, copies: int = 1, owner: str = "pieces", **face: object
    ) -> Component:
        return Component("pieces", "piece", size, {"draw": draw, "owner": owner, **face}, copies)

    for seat, shopper in enumerate(pack.shoppers):
        face = shown["pieces"][shopper.id]
        owner = f"shoppers {shopper.id!r}"
        yield piece((20, _STANDEE), "standee", 1, owner, art=face["art"], name=face["name"], seat=seat)
    yield piece((24, _STANDEE), "standee", art="krampus", name="Krampus", seat="krampus")
    yield piece((24, _STANDEE), "standee", art="candle", name="First player", seat="first")
    for draw in ("round", "turn", "rolls"):
        yield Component("reference", "piece", CARD, {"draw": draw, "owner": "reference", **figures})
    for store in shown["stores"]:
        face = {"art": store["gift_art"], "number": store["number"]}
        yield piece(_TOKEN, "gift", supply.gifts(pack, store["number"]), **face)
    for value, count in supply.virtue_coins(pack).items():
        yield piece(_TOKEN, "virtue", count, value=value)
    for (effect, amount), count in supply.store_markers(pack).items():
        yield piece(_TOKEN, effect, count, amount=amount)
    for monster in pack.monsters:
        count = supply.most_monsters(pack, monster.id) - supply.monster_cards(pack, monster.id)
        yield piece(_TOKEN, "stand-in", count, **_thumbnail(shown, monster.id))
    yield piece(_TOKEN, "hit", supply.hit_markers(pack))
    yield piece((_heart_size(pack),) * 2, "heart", supply.hearts(pack))
