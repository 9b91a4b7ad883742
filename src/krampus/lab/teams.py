"""Who plays each game of a mall pack."""

from krampus.core.game import Bot
from krampus.library.shoppers import dealt_shoppers, shoppers_differ
from krampus.mall.bots import BOTS
from krampus.mall.cards import Pack
from krampus.mall.game import Mall
from krampus.mall.state import State


class Teams:
    """A pack's games at one player count and difficulty, with shoppers dealt as `simulate` deals them."""

    def __init__(self, pack: Pack, players: int, difficulty: str, bot: str = "steady") -> None:
        self._game, self._make_bot = Mall(players, difficulty, pack), BOTS[bot]
        self._bot = None if shoppers_differ(self._game) else self._make_bot(self._game)

    def deal(self, seed: int, number: int) -> tuple[Mall, Bot[State]]:
        """One game of a seed, and a bot for all its seats."""
        game = self._game
        if self._bot:
            return game, self._bot
        game = Mall(game.seats, game.difficulty, game.box.pack, shoppers=dealt_shoppers(game, seed, number))
        return game, self._make_bot(game)
