"""The strongest bot: it searches its turn, and judges what follows by a fitted evaluation."""

from collections.abc import Sequence
from random import Random

from krampus.mall.game import Mall
from krampus.mall.state import State


class Expert:
    def __init__(self, game: Mall) -> None:
        from krampus.mall.bots.expert.appraiser import MallAppraiser  # NumPy is slow to import

        self._appraiser = MallAppraiser(game)

    def choose(self, state: State, legal: Sequence[str], rng: Random) -> str:
        return self._appraiser.best(state, legal)
