"""Krampus Is Coming to Town, as things to cut out. The cards' words and drawings are those of the screen."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Final

from krampus.core.game import Json
from krampus.mall.box import Box
from krampus.mall.cards import DIFFICULTIES, PLAYER_COUNTS, STORES, Card, DeckCard, Pack
from krampus.mall.presenter.faces import faces, house_rules
from krampus.printing import rulebook, supply
from krampus.printing.kit import CARD, TILE, Component, Kit, plain
from krampus.text import phrase, say

_TOKEN: Final = (19, 19)
_STANDEE: Final = 92  # its height unfolded


def mall_kit(pack: Pack) -> Kit:
    shown = _tidied(dict(faces(Box(pack, PLAYER_COUNTS[0], DIFFICULTIES[0], 0))))
    for number, store in zip(STORES, shown["stores"], strict=True):
        store |= {"number": number, "owner": f"stores {store['name']!r}"}
    decks = list(_decks(pack, shown))
    board = list(_board(pack, shown))
    guide = {
        "owner": "the pack's name",
        "scene": "scene-mall",
        "pack": plain(pack.name),
        "needs": "a six-sided die, a ten-sided die, scissors and glue",
        "columns": 3,
        "board": [tile.face for tile in board],
        "notes": rulebook.notes("mall"),
        "recipe": [
            {"part": card.part, **{key: card.face[key] for key in ("owner", "name", "recipe")}}
            for card in decks
            if card.copies
        ],
    }
    return Kit(
        say(phrase("title.mall")),
        guide,
        rulebook.mall(pack, shown["monsters"], [say(rule) for rule in house_rules(pack)]),
        [*board, *_pieces(pack, shown), *decks, *_other_cards(pack, shown)],
    )


def _tidied(value: Json) -> Json:
    """With all its text on one line, as the page shows it."""

    def tidy(part: object) -> object:
        if isinstance(part, dict):
            return {key: tidy(each) for key, each in part.items()}
        if isinstance(part, list | tuple):
            return [tidy(each) for each in part]
        return plain(part) if isinstance(part, str) else part

    return {key: tidy(part) for key, part in value.items()}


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
            face = shown[part][card.id]
            face = face | {
                "label": say(phrase(f"ui.card.{draw}")),
                "rules": say(face["rules"]),
                "recipe": supply.recipe(card),
                "monsters": [_likeness(shown, monster) for monster in face.get("monsters", ())],
            }
            yield _card(part, draw, card, face, supply.copies(card))


def _likeness(shown: Json, monster: str) -> Json:
    """A monster away from its own card."""
    face = shown["monsters"][monster]
    return {"owner": f"monsters {monster!r}", "name": face["name"], "art": face["art"]}


def _other_cards(pack: Pack, shown: Json) -> Iterator[Component]:
    for monster in pack.monsters:
        face = shown["monsters"][monster.id] | {"rules": say(phrase("ui.monster.ranged")) if monster.ranged else ""}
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
        face = shown["pieces"][shopper.id] | {"seat": seat, "hp": pack.house_rules.hp, "heart": _heart_size(pack)}
        yield _card("shoppers", "shopper", shopper, face)


def _figures(pack: Pack) -> Json:
    prowler = next(monster for monster in pack.monsters if monster.id == pack.prowler)
    return {"prowler": plain(prowler.name), **asdict(pack.house_rules)}


def _heart_size(pack: Pack) -> int:
    """So that all of a shopper's hearts fit on their card."""
    return 17 if pack.house_rules.hp <= 3 else 13


def _board(pack: Pack, shown: Json) -> Iterator[Component]:
    """Row by row: three stores, the lobby, and three more."""
    stores = [({"draw": "store", **store}, store["name"]) for store in shown["stores"]]
    lobby: list[tuple[Json, str]] = [
        ({"draw": "clock", "owner": "the clock", "dice": pack.entry_dice, **_figures(pack)}, "clock"),
        ({"draw": "lobby", "owner": "the lobby", "hp": pack.house_rules.hp}, "lobby"),
        ({"draw": "decks", "owner": "the decks", "item_price": pack.house_rules.item_price}, "decks"),
    ]
    for at, (face, name) in enumerate([*stores[:3], *lobby, *stores[3:]]):
        yield Component("board", "tile", TILE, face | {"tile": at, "grid": (3, 3)}, 1, (name,))


def _pieces(pack: Pack, shown: Json) -> Iterator[Component]:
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
        yield Component("reference", "piece", CARD, {"draw": draw, "owner": "reference", **_figures(pack)})
    for store in shown["stores"]:
        face = {"art": store["gift_art"], "number": store["number"]}
        yield piece(_TOKEN, "gift", supply.gifts(pack, store["number"]), **face)
    for value, count in supply.virtue_coins(pack).items():
        yield piece(_TOKEN, "virtue", count, value=value)
    for (effect, amount), count in supply.store_markers(pack).items():
        yield piece(_TOKEN, effect, count, amount=amount)
    for monster in pack.monsters:
        count = supply.most_monsters(pack, monster.id) - supply.monster_cards(pack, monster.id)
        yield piece(_TOKEN, "stand-in", count, **_likeness(shown, monster.id))
    yield piece((_heart_size(pack),) * 2, "heart", supply.MOST_PLAYERS * pack.house_rules.hp)
