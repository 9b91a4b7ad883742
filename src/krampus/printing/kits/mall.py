"""The kit of Krampus Is Coming to Town."""

from collections.abc import Iterator
from dataclasses import asdict
from operator import attrgetter
from typing import Final

from krampus.core.game import Json
from krampus.mall.cards import STORES
from krampus.mall.game import Mall
from krampus.mall.presenter.faces import faces
from krampus.mall.rulebook import rulebook_values
from krampus.printing.kit import TILE, Component, Kit, Scope, reference_card
from krampus.printing.kits.mall_cards import Cards
from krampus.printing.kits.mall_pieces import stand_ins, standees, tokens
from krampus.printing.kits.mall_supply import Supply
from krampus.printing.wording import Wording
from krampus.text import phrase

_GENTLE: Final = {
    "krampus": "krampus-cub",
    "krampus-face": "krampus-cub-face",
    "chains": "bell",
    "encounter": "shop",
    "monster": "mouse",
}
_DECK_PLACES: Final = {"encounters": (561.9, 244), "items": (692.7, 244), "krampus": (692.7, 338)}  # see boards.typ


def make_kit(game: Mall, scope: Scope, words: Wording) -> Kit:
    pack, shown = game.box.pack, words.of_pack(faces(game.box, pictures=True))
    for number, store in zip(STORES, shown["stores"], strict=True):
        store |= {"number": number, "owner": f"stores {pack.stores[number - 1].name!r}"}
    prowling = words.say(phrase("print.round.monsters.note", prowler=shown["monsters"][pack.prowler]["name"]))
    figures = {"prowling": prowling, "dice": pack.entry_dice, **asdict(pack.house_rules)}
    supply = Supply(pack, scope)
    cards = Cards(pack, shown, supply, words)
    decks, monsters, board = list(cards.decks()), list(cards.monsters()), list(_board(shown, figures))
    dotted, values = any(card.face["games"] for card in decks), rulebook_values(game)
    values |= {
        "on_paper": scope.medium != "screen",
        "dotted": dotted,
        "scaled": [card.face for card in decks if card.face["foot"]],
        "starting_items": any(card.items for card in pack.shoppers),
        "monster_cards": any(card.copies for card in monsters),
    }
    guide = {
        "owner": "the pack's name",
        "subtitle": _subtitle(words.of_pack(pack.name), bool(values["expansion"]), scope, words),
        "scene": {"owner": "the story's opening", "art": shown["story"]["opening"]["art"]},
        "characters": ("granny", "krampus", "kid"),
        "needs": words.say(phrase("print.needs.mall"), phrase("language.note")).strip(),
        "board": [tile.face for tile in board],
        "notes": words.notes(game, values),
        "recipe": [
            {"part": card.part, **{key: card.face[key] for key in ("owner", "name", "recipe")}}
            for card in {(card.part, card.id): card for card in decks}.values()
            if card.copies and dotted
        ],
    }
    components = [
        *board,
        *standees(pack, shown, words),
        *(reference_card(draw, "clock", words, figures) for draw in ("round", "turn", "rolls")),
        *tokens(pack, shown, supply, words),
        *sorted([*decks, *cards.starting_items()], key=attrgetter("part")),
        *monsters,
        *stand_ins(pack, shown, supply, words),
        *cards.lists(),
        *cards.shoppers(),
    ]
    components = [_translated(component, words) for component in components]
    return Kit(
        game, words, words.translated(guide), components, (6, 10), _DECK_PLACES, _GENTLE if pack.story.gentle else {}
    )


def _translated(component: Component, words: Wording) -> Component:
    title, pile = (words.translated(name, "name") for name in (component.title, component.pile))
    names = (
        (*component.names, title)
        if component.title in component.names and title != component.title
        else component.names
    )
    return component._replace(face=words.translated(component.face), title=title, pile=pile, names=names)


def _subtitle(pack: str, expansion: bool, scope: Scope, words: Wording) -> str:
    parts = [phrase("print.subtitle"), phrase("print.expansion" if expansion else "print.pack", pack=pack)]
    if scope.players:
        parts.append(phrase("print.players", count=scope.players))
    if scope.difficulty:
        parts.append(phrase(f"difficulty.{scope.difficulty}"))
    return " · ".join(map(words.say, parts))


def _board(shown: Json, figures: Json) -> Iterator[Component]:
    """The tiles row by row: three stores, the lobby, and three more."""
    stores = [{"draw": "store", **store} for store in shown["stores"]]
    lobby = [{"draw": name, "name": name, "owner": f"the {name}", **figures} for name in ("clock", "lobby", "decks")]
    for index, face in enumerate([*stores[:3], *lobby, *stores[3:]]):
        placed = face | {"tile": index, "grid": (3, 3)}
        yield Component("board", "tile", TILE, placed, 1, (face["name"],), str(face.get("number", face["name"])))
