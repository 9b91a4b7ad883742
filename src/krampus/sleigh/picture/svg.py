"""The sleigh race in a notebook: the night map, with the scores and the dice beside it."""

from krampus.art.canvas import DUSK, FROST, GOLD, INK, NIGHT, PINE, RED, SLATE, SNOW, Canvas
from krampus.art.lettering import listed_actions
from krampus.sleigh.board import POLES, ROWS, SPACES, cell
from krampus.sleigh.game import Sleigh
from krampus.sleigh.picture import captions
from krampus.sleigh.picture.captions import NAMES
from krampus.sleigh.presenter import SleighPresenter
from krampus.sleigh.rules import DEEDS
from krampus.sleigh.state import DEAL, OVER, State
from krampus.text import say

_GAP = 8
_ACROSS, _DOWN = 104, 86  # from one space to the next
_MAP_WIDTH, _MAP_HEIGHT = _ACROSS * len(ROWS[1]), _DOWN * len(ROWS)
_SIDE, _SIDE_WIDTH = _MAP_WIDTH + 2 * _GAP, 264
_RADIUS = 33
_COLOURS = (PINE, RED)
_KEPT = "#ffe3a0"
_POLE_ART = dict(zip(POLES, ("north-pole", "south-pole"), strict=True))


def board_svg(game: Sleigh, state: State) -> str:
    return _Board(game, state).draw()


def _centre(space: int) -> tuple[float, float]:
    row, column = cell(space)
    return _GAP + _MAP_WIDTH / 2 + (column - (len(ROWS[row]) - 1) / 2) * _ACROSS, _GAP + (row + 0.5) * _DOWN


class _Board:
    def __init__(self, game: Sleigh, state: State) -> None:
        self.game, self.state, self.position, self.canvas = game, state, state.position, Canvas()
        self.components, self.legal = SleighPresenter(game).components(), game.legal_actions(state)
        self.active = None if state.stage in (DEAL, OVER) else state.seat

    def draw(self) -> str:
        title, setting = say(captions.TITLE), captions.setting(self.game, self.state)
        self._map()
        self.canvas.write(title, _SIDE + _SIDE_WIDTH / 2, 26, 22, GOLD, anchor="middle", bold=True)
        self.canvas.write(setting, _SIDE + _SIDE_WIDTH / 2, 50, 15, FROST, anchor="middle")
        for seat in range(self.game.seats):
            self._score(seat, 70 + 72 * seat)
        self._tray(214)
        width, height = _SIDE + _SIDE_WIDTH + _GAP, _MAP_HEIGHT + 2 * _GAP
        return self.canvas.svg(width, height, f"{title}: {setting}", " ".join(self._description()))

    def _description(self) -> list[str]:
        game, state, position = self.game, self.state, self.position
        said = [captions.standing(game, state)]
        for seat, name in enumerate(NAMES):
            doing = "rides the sleigh" if seat == position.rider else "stands"
            said.append(f"{name} {doing} on space {position.players[seat]}, with a score of {position.scores[seat]}.")
        said.append(f"The sleigh is on space {position.sleigh}. Gifts aboard: {position.aboard}.")
        said.append(f"Gifts on spaces: {say(position.gifts) or 'none'}.")
        if state.rolls:
            said.append(f"Dice: {', '.join(map(str, captions.dice(game, state)))}.")
        return said + captions.wild_notes(state) + captions.house_rule_notes(game)

    def _map(self) -> None:
        canvas = self.canvas
        canvas.backdrop("night-map", _GAP, _GAP, _MAP_WIDTH, _MAP_HEIGHT)
        paths = "".join("M{:g} {:g} {:g} {:g}".format(*_centre(a), *_centre(b)) for a, b in self.components["paths"])
        canvas.shape("path", d=paths, stroke=FROST, stroke_width=2.5, stroke_linecap="round", stroke_dasharray="0 6")
        in_reach = {DEEDS[action][1] for action in self.legal if action in DEEDS}
        for space in SPACES:
            x, y = _centre(space)
            lit = space in in_reach
            if lit:
                canvas.disc(x, y, _RADIUS + 5, GOLD, opacity=0.35)
            canvas.disc(x, y, _RADIUS, DUSK if lit else INK, stroke=GOLD if lit else SLATE, stroke_width=2)
        for space in SPACES:
            self._space(space)

    def _space(self, space: int) -> None:
        canvas, position, (x, y) = self.canvas, self.position, _centre(space)
        walkers = [seat for seat, at in enumerate(position.players) if at == space and seat != position.rider]
        gifts, sleigh, pole = position.gifts.count(space), position.sleigh == space, space in POLES
        if not (walkers or gifts or sleigh or pole):
            canvas.write(space, x, y, 20, FROST, anchor="middle")
            return
        if pole:
            canvas.art(_POLE_ART[space], x, y, 76)
        if sleigh:
            self._sleigh(x - 74 * pole, y + 4 * (not pole))
        if gifts:
            self._gifts(gifts, *((x - 31, y - 23, 32) if walkers or sleigh else (x, y, 48)))
        for at, seat in enumerate(walkers):
            if pole:
                self._piece(seat, x + 60 + 48 * at, y, 22)
            elif sleigh or len(walkers) > 1:
                self._piece(
                    seat, *((x + 34, y - 19 + 36 * at, 17) if sleigh else (x - 6 + 34 * at, y + 8 - 22 * at, 19))
                )
            else:
                self._piece(seat, x, y, 26)
        canvas.badge(space, x - 31, y + 26, 10)

    def _sleigh(self, x: float, y: float) -> None:
        position = self.position
        if position.rider is not None:
            self._piece(position.rider, x - 1, y - 19, 19)
        self.canvas.art("sleigh", x, y, 68)
        if position.aboard:
            self._gifts(position.aboard, x + 4, y + 16, 28)

    def _gifts(self, count: int, x: float, y: float, size: float) -> None:
        self.canvas.art("present", x, y, size)
        if count > 1:
            self.canvas.badge(count, x + 0.36 * size, y + 0.3 * size, 8.5, GOLD, INK)

    def _piece(self, seat: int, x: float, y: float, radius: float) -> None:
        art = self.components["pieces"][self.game.pieces[seat]]["art"]
        self.canvas.token(art, x, y, radius, _COLOURS[seat], seat == self.active)

    def _score(self, seat: int, y: int) -> None:
        canvas, score, active = self.canvas, self.position.scores[seat], seat == self.active
        canvas.panel(_SIDE, y, _SIDE_WIDTH, 64, DUSK if active else NIGHT, stroke=GOLD if active else None)
        self._piece(seat, _SIDE + 33, y + 32, 23)
        canvas.write(NAMES[seat], _SIDE + 68, y + 17, 17, bold=True)
        canvas.write(
            f"seat {seat}, {self.components['to_win'][seat]} to win",
            _SIDE + _SIDE_WIDTH - 10,
            y + 17,
            13,
            FROST,
            anchor="end",
        )
        canvas.write(score, _SIDE + 68, y + 43, 24, GOLD, bold=True)
        for gift in range(score):
            canvas.art("present", _SIDE + 104 + 27 * gift, y + 43, 27)

    def _tray(self, top: int) -> None:
        game, state, canvas = self.game, self.state, self.canvas
        left, room = _SIDE + 12, _SIDE_WIDTH - 24
        canvas.panel(_SIDE, top, _SIDE_WIDTH, _GAP + _MAP_HEIGHT - top, NIGHT, stroke=GOLD)
        canvas.paragraph(captions.standing(game, state), left, top + 21, 16, GOLD, room=room, lines=3)
        for at, die in enumerate(captions.dice(game, state)):
            self._die(at + 1, die, left + 36 + 84 * at, top + 106)
        y: float = top + 184
        for note in captions.wild_notes(state) + captions.house_rule_notes(game):
            y = canvas.paragraph(note, left, y, 13, None, room=room, lines=2) + 4
        if self.legal:
            legal = listed_actions(self.legal).replace("  ", "; ").replace("|", ", ").replace(":", " ")
            canvas.paragraph(
                f"Legal: {legal}", left, y, 13, FROST, room=room, lines=int((_GAP + _MAP_HEIGHT - y) // 16)
            )

    def _die(self, number: int, die: captions.Die, x: int, y: int) -> None:
        canvas, kept = self.canvas, die.note == "kept"
        if die.face:
            faded = 0.35 if die.note == "used" else None
            canvas.panel(
                x - 34, y - 34, 68, 68, _KEPT if kept else SNOW, 12, stroke=GOLD if kept else None, opacity=faded
            )
            canvas.art(f"face-{die.face}", x, y, 52, opacity=faded)
        else:
            canvas.panel(x - 34, y - 34, 68, 68, INK, 12, stroke=SLATE, stroke_dasharray="5 4")
        canvas.write(f"{number} {die.note}".strip(), x, y + 48, 14, GOLD if kept else FROST, anchor="middle")
