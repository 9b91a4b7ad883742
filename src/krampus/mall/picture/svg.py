"""The mall in a notebook: six shopfronts round the lobby, and the shoppers beneath."""

from math import ceil, cos, sin, tau

from krampus.art.canvas import AMBER, DUSK, FROST, GOLD, INK, NIGHT, PINE, PLUM, RED, SLATE, SNOW, WINE, Canvas
from krampus.art.lettering import wrapped
from krampus.mall.box import card_of, store_of
from krampus.mall.cards import SLOTS, STORES
from krampus.mall.checks import seats_in
from krampus.mall.game import Mall
from krampus.mall.picture import captions
from krampus.mall.presenter import MallPresenter
from krampus.mall.presenter.views import MonsterView
from krampus.mall.state import DOORWAY, LOBBY, MIDNIGHT, PORTAL, State
from krampus.text import say

_GAP = 8
_ACROSS = 3
_COLUMN = 288
_WIDTH = _ACROSS * (_COLUMN + _GAP) + _GAP
_INNER = _WIDTH - 2 * _GAP
_SLOT = _COLUMN // len(SLOTS)
_HEADING, _STORE, _LOBBY, _SEAT = 42, 206, 120, 80  # heights
_STRIPE = _COLUMN // 12
_AWNINGS = (AMBER, PLUM, RED, PINE, WINE, SLATE)
_SEAT_COLOURS = ("#d3b5ea", "#f5a9a4", "#f0a050", "#b5e3a8", "#a9cdf5", "#fbe08a")
_KEY = (
    "On a sign: the d6 needed to enter. On a monster: its Attack and Defense as they are now, and its Virtue in gold."
)


def board_svg(game: Mall, state: State) -> str:
    return _Board(game, state).draw()


class _Board:
    def __init__(self, game: Mall, state: State) -> None:
        presenter = MallPresenter(game)
        self.game, self.state, self.canvas = game, state, Canvas()
        self.view, self.faces = presenter.view(state), presenter.components()

    def draw(self) -> str:
        game, state, canvas = self.game, self.state, self.canvas
        title, setting = say(captions.TITLE), captions.setting(game, state)
        canvas.write(title, 16, 22, 21, GOLD, room=360, bold=True)
        canvas.write(setting, _WIDTH - 16, 23, 15, FROST, room=490, anchor="end")
        lobby = _HEADING + _STORE + _GAP
        south = lobby + _LOBBY + _GAP
        self._lobby(lobby)
        for index, number in enumerate(STORES):
            self._store(number, _GAP + index % _ACROSS * (_COLUMN + _GAP), _HEADING if index < _ACROSS else south)
        y = self._team(south + _STORE + _GAP)
        notes = [f"{card.name}. {rules}" for card, rules in captions.abilities(game, state)]
        for seat, power in captions.powers(game):
            notes.append(f"Seat {seat}: {power.id} ({power.name}). {say(self.faces['items'][power.id]['rules'])}")
        notes += [captions.supplies(game, state), *captions.house_rule_notes(game)]
        height = self._footer(y, [*notes, _KEY])
        return canvas.svg(_WIDTH, height, f"{title}: {setting}", " ".join([*self._description(), *notes]).strip())

    def _description(self) -> list[str]:
        state = self.state
        said = [captions.standing(self.game, state), captions.clock(state)]
        for seat, shopper in enumerate(state.shoppers):
            needs = (
                f"gifts needed from stores: {say(shopper.needs) or 'none'}; items: {captions.items(shopper) or 'none'}"
            )
            said.append(f"Seat {seat}: {captions.place(shopper)}; {shopper.hp} HP; {shopper.virtue} Virtue; {needs}.")
        for number, store in zip(STORES, self.view["stores"], strict=True):
            monsters = [self._described(slot, it) for slot, it in zip(SLOTS, store["monsters"], strict=True) if it]
            said.append(f"Store {number}: {'; '.join(monsters) or 'no monsters'}.")
        return said + [captions.shown_rules(self.game, card) for card in state.showing]

    def _described(self, slot: int, monster: MonsterView) -> str:
        name = self.faces["monsters"][monster["id"]]["name"]
        figures = f"slot {slot}, {name}, Attack {monster['attack']}, Defense {monster['defense']}"
        return ", ".join([figures, *captions.marks(self.game, monster), *(f"holds {card}" for card in monster["loot"])])

    def _footer(self, y: int, notes: list[str]) -> int:
        """Returns the height of the whole picture."""
        notes = [line for note in notes for line in wrapped(note, (_INNER - 24) / 13, 3)]
        height = 38 + 18 * len(notes)
        self.canvas.panel(_GAP, y, _INNER, height, NIGHT, stroke=GOLD)
        self.canvas.write(captions.standing(self.game, self.state), 20, y + 19, 17, GOLD, room=_INNER - 24, bold=True)
        for line, note in enumerate(notes):
            self.canvas.write(note, 20, y + 41 + 18 * line, 13, FROST, room=_INNER - 24)
        return y + height + _GAP

    def _store(self, number: int, x: int, y: int) -> None:
        canvas, store, pending = self.canvas, self.view["stores"][number - 1], self.state.pending
        canvas.panel(x, y, _COLUMN, _STORE, NIGHT, stroke=DUSK)
        canvas.panel(x, y + 150, _COLUMN, _STORE - 150, DUSK, opacity=0.5)
        spaces = {seat: self.state.shoppers[seat].space for seat in seats_in(self.state, number)}
        self._shopfront(number, x, y, [seat for seat in spaces if spaces[seat] == DOORWAY])
        notes = captions.spells(self.state, number)
        notes += [self.faces["encounters"][store["encounter"]]["name"]] if store["encounter"] else []
        if notes:
            canvas.write(" · ".join(notes), x + _COLUMN / 2, y + 54, 13, GOLD, room=_COLUMN - 16, anchor="middle")
        for slot, monster in zip(SLOTS, store["monsters"], strict=True):
            middle = x + (slot - 0.5) * _SLOT
            if pending and (pending.store, pending.slot) == (number, slot):
                canvas.panel(middle - _SLOT / 2 + 1, y + 62, _SLOT - 2, 92, WINE, stroke=GOLD)
            if monster:
                self._monster(monster, middle, y + 64)
            canvas.shape("ellipse", cx=middle, cy=y + 180, rx=31, ry=19, fill=NIGHT, stroke=SLATE)
            if here := [seat for seat in spaces if spaces[seat] == slot]:
                self._crowd(here, middle, y + 180, _SLOT, 21)
            else:
                canvas.write(slot, middle, y + 180, 15, FROST, anchor="middle")

    def _shopfront(self, number: int, x: int, y: int, at_the_door: list[int]) -> None:
        """The awning and its sign, which is red during an encounter."""
        canvas, shop, store = self.canvas, self.faces["stores"][number - 1], self.view["stores"][number - 1]
        stripe = f"h{_STRIPE}v34a{_STRIPE / 2:g} 9 0 0 1-{_STRIPE} 0z"
        for first, colour in enumerate((_AWNINGS[number - 1], SNOW)):
            stripes = range(x + first * _STRIPE, x + _COLUMN, 2 * _STRIPE)
            canvas.shape("path", d="".join(f"M{left} {y}{stripe}" for left in stripes), fill=colour)
        canvas.panel(x + 12, y + 4, _COLUMN - 24, 29, WINE if store["encounter"] else INK, 14.5, stroke=GOLD)
        canvas.disc(x + 25, y + 20, 19, SNOW, stroke=GOLD, stroke_width=1.5)
        canvas.art(shop["gift_art"], x + 25, y + 20, 30)
        canvas.write(number, x + 50, y + 19, 17, GOLD, bold=True)
        canvas.write(shop["name"], x + 64, y + 19, 15, room=138 if at_the_door else 172)
        canvas.panel(x + 242, y + 8, 26, 21, SNOW, 5)
        canvas.write(f"{store['entry']}+", x + 255, y + 19, 14, INK, anchor="middle", bold=True)
        self._crowd(at_the_door, x + 220, y + 22, 36, 16)

    def _monster(self, monster: MonsterView, x: float, y: int) -> None:
        canvas, face = self.canvas, self.faces["monsters"][monster["id"]]
        canvas.art(face["art"], x, y + 29, 58)
        canvas.badge(face["virtue"], x + 26, y + 9, 7.5, GOLD, INK)
        for line, tag in enumerate(captions.marks(self.game, monster)):
            canvas.panel(x - 28, y + 45 - 14 * line, 56, 13, INK, 6, opacity=0.85)
            canvas.write(tag, x, y + 50 - 14 * line, 10, GOLD, room=54, anchor="middle")
        if loot := monster["loot"]:
            canvas.disc(x - 23, y + 11, 12, SNOW, stroke=RED, stroke_width=1.5)
            canvas.art(self.faces["items"][loot[0]]["art"], x - 23, y + 11, 19)
            if len(loot) > 1:
                canvas.badge(len(loot), x - 13, y + 19, 6.5, RED)
        canvas.write(face["name"], x, y + 63, 10, FROST, room=_SLOT - 4, anchor="middle")
        figures = (x - 34, "sword", monster["attack"], RED), (x, "shield", monster["defense"], INK)
        for left, icon, figure, colour in figures:
            canvas.panel(left, y + 70, 34, 18, colour, 9, stroke=SLATE)
            canvas.art(icon, left + 9, y + 79, 14)
            canvas.write(figure, left + 23, y + 79, 14, anchor="middle", bold=True)

    def _crowd(self, seats: list[int], x: float, y: float, room: float, largest: float) -> None:
        """Side by side, and in two rows if there are more than three."""
        half = ceil(len(seats) / 2)
        rows = [seats[:half], seats[half:]] if len(seats) > 3 else [seats]
        step = min(2 * largest + 6, room / max(1, len(rows[0])))
        radius = min(largest, step / 2 + 1) if len(rows) == 1 else min(0.62 * largest, step / 2)
        for line, row in enumerate(rows):
            for at, seat in enumerate(row):
                down = (2 * line + 1 - len(rows)) * radius
                self._piece(seat, x + (at - (len(row) - 1) / 2) * step, y + down, radius)

    def _piece(self, seat: int, x: float, y: float, radius: float) -> None:
        art = self.faces["pieces"][self.game.pieces[seat]]["art"]
        self.canvas.token(art, x, y, radius, _SEAT_COLOURS[seat], seat == captions.turn_holder(self.state))
        self.canvas.badge(seat, x - 0.6 * radius, y + 0.66 * radius, max(6.5, 0.38 * radius), SNOW, INK)

    def _lobby(self, y: int) -> None:
        canvas, state, middle = self.canvas, self.state, y + _LOBBY // 2
        canvas.backdrop("lobby", _GAP, y, _INNER, _LOBBY, opacity=0.6)
        self._clock(68, middle)
        canvas.write("Lobby", 222, y + 11, 13, FROST, anchor="middle")
        self._crowd(seats_in(state, LOBBY), 222, middle + 8, 168, 30)
        canvas.art("fountain", 372, middle + 6, 108)
        canvas.art("portal", 372, middle - 18, 82)
        self._crowd(seats_in(state, PORTAL), 372, middle - 14, 120, 24)
        canvas.art("krampus", 494, middle, 114)
        for line, card in enumerate(state.showing):
            face, top = self.faces["krampus"][card_of(card)], y + 3 + 59 * line
            canvas.panel(560, top, 324, 55, WINE, 6, stroke=RED)
            canvas.art(face["art"], 585, top + 27, 40)
            name = f"{face['name']}: store {store_of(card)}" if store_of(card) else face["name"]
            canvas.write(name, 610, top + 12, 13, GOLD, room=266, bold=True)
            canvas.paragraph(say(face["rules"]), 610, top + 28, 12, None, room=268, lines=2)

    def _clock(self, x: int, y: int) -> None:
        canvas, state = self.canvas, self.state
        angle = tau * state.hour / MIDNIGHT
        canvas.art("clock", x, y, 118)
        canvas.art("krampus-face", x + 38 * sin(angle), y - 38 * cos(angle), 32)
        canvas.badge(state.hour, x, y, 18)
        if state.wards:
            canvas.art("pocket-watch", x - 44, y + 42, 30)
            canvas.badge(state.wards, x - 30, y + 50, 8, SNOW, INK)

    def _team(self, y: int) -> int:
        """In the order of play. Returns the `y` beneath."""
        rows = ceil(self.game.seats / _ACROSS)
        across = ceil(self.game.seats / rows)
        step = (_INNER + _GAP) // across
        for index, seat in enumerate(self.game.box.turn_order):
            self._seat(seat, _GAP + index % across * step, y + index // across * (_SEAT + _GAP), step - _GAP)
        return y + rows * (_SEAT + _GAP)

    def _seat(self, seat: int, x: int, y: int, width: int) -> None:
        canvas, shopper = self.canvas, self.state.shoppers[seat]
        active, captive = seat == captions.turn_holder(self.state), shopper.place == PORTAL
        canvas.panel(x, y, width, _SEAT, DUSK if active else NIGHT, stroke=GOLD if active else RED if captive else None)
        self._piece(seat, x + 28, y + 29, 21)
        canvas.write(f"Seat {seat}", x + 57, y + 14, 15, bold=True)
        canvas.write(captions.place(shopper), x + 106, y + 15, 12, FROST, room=104)
        canvas.art("heart", x + 65, y + 34, 18, opacity=0.4 if captive else None)
        canvas.write(f"{shopper.hp}/{self.game.box.full_hp[seat]}", x + 77, y + 34, 14)
        canvas.art("virtue", x + 115, y + 34, 20)
        canvas.write(shopper.virtue, x + 127, y + 34, 14)
        canvas.paragraph(captions.items(shopper), x + 57, y + 56, 11, FROST, room=width - 63, lines=2)
        needs = "needs" if shopper.needs else "all found" if shopper.list_id else "no list yet"
        canvas.write(needs, x + width - 8, y + 10, 11, FROST if shopper.needs else GOLD, anchor="end")
        step = min(30, (width - 166) // max(1, len(shopper.needs)))
        for at, number in enumerate(reversed(shopper.needs)):
            middle = x + width - 22 - at * step
            canvas.art(self.faces["stores"][number - 1]["gift_art"], middle, y + 34, step - 3)
            canvas.badge(number, middle + 0.3 * step, y + 42, 7, INK, GOLD)
