"""The mall's standees, tokens and markers, each with the cards that need it."""

from collections.abc import Iterable, Iterator
from typing import Final

from krampus.core.game import Json
from krampus.mall.cards import Card, Pack
from krampus.mall.effects import traits_of, use_of
from krampus.printing.kit import STANDEE, Component
from krampus.printing.kits.mall_cards import heart_size
from krampus.printing.kits.mall_supply import Supply
from krampus.printing.wording import Wording
from krampus.text import phrase

_TOKEN: Final = (19, 19)
_STANDEE: Final = (19, STANDEE)  # ten to a row
_STAND_IN: Final = (31.5, 38)
_LONGEST_ABILITIES: Final = 90  # letters that a stand-in has room for


def _keys(part: str, cards: Iterable[Card]) -> list[tuple[str, str]]:
    return [(part, card.id) for card in cards]


def _piece(
    title: str, size: tuple[float, float], copies: int, comes_with: Iterable[tuple[str, str]], **face: object
) -> Component:
    return Component(
        "pieces", "piece", size, {"owner": "pieces", **face}, copies, title=title, comes_with=(*comes_with,)
    )


def standees(pack: Pack, shown: Json, words: Wording) -> Iterator[Component]:
    for seat, shopper in enumerate(pack.shoppers):
        face = shown["pieces"][shopper.id]
        face = {"owner": f"shoppers {shopper.id!r}", "art": face["art"], "name": face["name"], "seat": seat}
        yield _piece(shopper.name, _STANDEE, 1, _keys("shoppers", [shopper]), draw="standee", **face)
    for art, seat_name in (("krampus", "krampus"), ("candle", "first")):
        name = words.say(phrase(f"print.standee.{seat_name}"))
        yield _piece(name, _STANDEE, 1, [], draw="standee", art=art, name=name, seat=seat_name)


def tokens(pack: Pack, shown: Json, supply: Supply, words: Wording) -> Iterator[Component]:
    for store in shown["stores"]:
        number = store["number"]
        wanting = [card for card in pack.lists if any(wish.store == number for wish in card.gifts)]
        needing = [("board", str(number)), *_keys("lists", wanting)]
        face = {"owner": store["owner"], "art": store["gift_art"], "number": number}
        yield _piece(store["gift"], _TOKEN, supply.gifts(number), needing, draw="gift", **face)
    paying = _keys("monsters", [monster for monster in pack.monsters if monster.virtue])
    for value, count in supply.virtue_coins().items():
        yield _piece(words.say(phrase("print.virtue", value=value)), _TOKEN, count, paying, draw="virtue", value=value)
    yield from _markers(pack, shown, supply, words)
    hearts, size = words.say(phrase("print.heart")), heart_size(pack)
    yield _piece(hearts, (size, size), supply.hearts(), _keys("shoppers", pack.shoppers), draw="heart")


def _markers(pack: Pack, shown: Json, supply: Supply, words: Wording) -> Iterator[Component]:
    """A store's marker has the picture of the card that puts it there."""
    held = [("items", item.id, item) for item in pack.items]
    held += [("shoppers", card.id, power) for card in pack.shoppers if (power := card.power_card)]
    for section, card, item in held:
        face = {"draw": "marker", "owner": f"{section} {card!r}", "art": shown["items"][item.id]["art"], "on": "store"}
        for effect, part in use_of(item).parts:
            if effect.marks_a_store:
                label = words.say(phrase(f"print.marker.{effect.name}", amount=part.amount))
                yield _piece(label, _TOKEN, supply.store_markers(item), [(section, card)], name=label, **face)
    tough = _keys("monsters", [monster for monster in pack.monsters if traits_of(monster).hits])
    hit = words.say(phrase("print.hit"))
    yield _piece(hit, _TOKEN, supply.hit_markers(), tough, draw="marker", art="sword", name=hit, on="monster")


def stand_ins(pack: Pack, shown: Json, supply: Supply, words: Wording) -> Iterator[Component]:
    """A monster on a small tile, with all that it takes to play it."""
    for monster in pack.monsters:
        face, ranged = shown["monsters"][monster.id], [phrase("print.ranged")] * monster.ranged
        rules = words.say(*ranged, *face["rules"])
        if len(rules) > _LONGEST_ABILITIES:
            rules = words.say(*ranged, phrase("print.see_abilities"))
        face = face | {"draw": "stand-in", "owner": f"monsters {monster.id!r}", "rules": rules, "flavour": ""}
        copies = supply.most_monsters(monster.id) - supply.monster_cards(monster.id)
        names = ("pieces", "cards", monster.id, monster.name)
        yield Component("monsters", "piece", _STAND_IN, face, copies, names, monster.id)
