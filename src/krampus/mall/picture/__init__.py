"""Any state of the mall, for a terminal or a notebook."""

from krampus.mall.game import Mall
from krampus.mall.picture.svg import board_svg
from krampus.mall.picture.text import board_text
from krampus.mall.state import State


class MallPicture:
    def __init__(self, game: Mall) -> None:
        self.game = game

    def text(self, state: State) -> str:
        return board_text(self.game, state)

    def svg(self, state: State) -> str:
        return board_svg(self.game, state)
