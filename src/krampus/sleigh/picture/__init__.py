"""Any state of the sleigh race, for a terminal or a notebook."""

from krampus.sleigh.game import Sleigh
from krampus.sleigh.picture.svg import board_svg
from krampus.sleigh.picture.text import board_text
from krampus.sleigh.state import State


class SleighPicture:
    def __init__(self, game: Sleigh) -> None:
        self.game = game

    def text(self, state: State) -> str:
        return board_text(self.game, state)

    def svg(self, state: State) -> str:
        return board_svg(self.game, state)
