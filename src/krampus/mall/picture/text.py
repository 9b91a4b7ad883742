"""The mall in a terminal. Cards go by their ids, as they do in actions and chance results."""

from collections.abc import Sequence
from itertools import zip_longest

from krampus.art.lettering import columns, folded, listed_actions, padded, plain
from krampus.mall.box import card_of
from krampus.mall.cards import SLOTS, STORES
from krampus.mall.checks import seats_in
from krampus.mall.game import Mall
from krampus.mall.picture import captions
from krampus.mall.presenter import MallPresenter
from krampus.mall.presenter.faces import item_rules
from krampus.mall.presenter.views import MonsterView, StoreView
from krampus.mall.state import State
from krampus.text import say

# Wide enough for the standard pack, so that its board keeps one shape. Longer names widen their column.
_STORE_COLUMNS = (26, 15, 15, 15, 15)
_SEAT_COLUMNS = (4, 16, 3, 6, 5)
_KEY = "A Attack and D Defense as they are now, V Virtue, @ seats on the space across"


def board_text(game: Mall, state: State) -> str:
    lines = [
        *folded(f"{say(captions.TITLE)}: {captions.setting(game, state)}"),
        *(line for note in captions.house_rule_notes(game) for line in folded(note)),
        captions.clock(state),
        captions.supplies(game, state),
    ]
    for card in state.showing:
        lines += folded(f"In force: {card_of(card)}. {captions.shown_rules(game, card)}")
    lines += ["", *_stores(game, state), _KEY]
    for monster, rules in captions.abilities(game, state):
        lines += folded(f"  {monster.id}. {rules}", 4)
    lines += ["", *_seats(game, state)]
    for _, power in captions.powers(game):
        lines += folded(f"  {power.id} ({power.name}). {say(item_rules(power))}", 4)
    lines.append("")
    lines += folded(captions.standing(game, state))
    if legal := game.legal_actions(state):
        me = state.shoppers[state.seat]
        for card in dict.fromkeys(card for card in me.items if card not in game.box.innate):
            lines += folded(f"  {card}. {say(item_rules(game.box.items[card]))}", 4)
        lines += folded(f"Legal: {listed_actions(legal)}", 7)
    return "\n".join([plain(line).rstrip() for line in lines])


def _widths(rows: Sequence[Sequence[str]], least: Sequence[int]) -> list[int]:
    return [max(width, *map(columns, cells)) for width, cells in zip(least, zip(*rows, strict=True), strict=False)]


def _stores(game: Mall, state: State) -> list[str]:
    blocks = [[["store (d6 to enter)", *(f"slot {slot}" for slot in SLOTS)]]]
    views = MallPresenter(game).view(state)["stores"]
    blocks += [_store(game, state, number, view) for number, view in zip(STORES, views, strict=True)]
    widths = _widths([row for block in blocks for row in block], _STORE_COLUMNS)
    rule = "-+-".join("-" * width for width in widths)
    lines = []
    for block in blocks:
        lines += [" | ".join(map(padded, row, widths)) for row in block]
        lines.append(rule)
    return lines


def _store(game: Mall, state: State, number: int, store: StoreView) -> list[list[str]]:
    """Rows for its monsters, and beneath them whoever stands across from them."""
    title = f"{number} {plain(game.box.pack.stores[number - 1].name)} ({store['entry']}+)"
    heading = [title, f"  {store['encounter']}"] if store["encounter"] else [title]
    monsters = [_monster(game, monster) if monster else [] for monster in store["monsters"]]
    spells = ", ".join(captions.spells(state, number))
    company = [spells and f"  {spells}"]
    for slot in SLOTS:
        here = " ".join(str(seat) for seat in seats_in(state, number) if state.shoppers[seat].space == slot)
        company.append(here and f"@ {here}")
    return [list(row) for row in (*zip_longest(heading, *monsters, fillvalue=""), company) if any(row)]


def _monster(game: Mall, monster: MonsterView) -> list[str]:
    """A line for each fact, which keeps its column narrow."""
    figures = f"A{monster['attack']} D{monster['defense']} V{game.box.monsters[monster['id']].virtue}"
    loot = ["holds:", *(f" {card}" for card in monster["loot"])] if monster["loot"] else []
    return [monster["id"], figures, *captions.marks(game, monster), *loot]


def _seats(game: Mall, state: State) -> list[str]:
    """The table of shoppers, in the order of play."""
    rows = [["seat", "place", "HP", "Virtue", "needs", "items"]]
    for seat in game.box.turn_order:
        shopper = state.shoppers[seat]
        mark = ">" if seat == captions.turn_holder(state) else " "
        needs = " ".join(map(str, shopper.needs)) or ("done" if shopper.list_id else "?")
        hp = f"{shopper.hp}/{game.box.full_hp[seat]}"
        rows.append(
            [f"{mark} {seat}", captions.place(shopper), hp, str(shopper.virtue), needs, captions.items(shopper)]
        )
    widths = _widths(rows, _SEAT_COLUMNS)
    indent = sum(widths) + 2 * len(widths)
    return [line for row in rows for line in folded("  ".join([*map(padded, row, widths), row[-1]]), indent)]
