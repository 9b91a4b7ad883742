"""What OpenSpiel must know before play: a number for every step, and how many steps a game can hold."""

from collections.abc import Iterable
from functools import lru_cache

from krampus.catalog import bounds_of
from krampus.core.errors import UnknownStepError
from krampus.library.game import Game


class Numbering:
    def __init__(self, kind: str, steps: Iterable[str]) -> None:
        self._kind, self._steps = kind, tuple(dict.fromkeys(steps))
        self.numbers = {step: number for number, step in enumerate(self._steps)}

    def step(self, number: int) -> str:
        if not 0 <= number < len(self._steps):
            raise UnknownStepError(f"there is no {self._kind} {number}; they go from 0 to {len(self._steps) - 1}")
        return self._steps[number]


class Extent:
    """A game's bounds, with the numbers of its actions and chance results."""

    def __init__(self, game: Game) -> None:
        self.bounds = bounds_of(game._rules)
        self.actions, self.results = Numbering("action", game.actions), Numbering("chance result", self.bounds.results)
        # Urns come round again and again, and the dice's have up to 216 entries.
        self.odds = lru_cache(1024)(self._odds)

    def _odds(self, urn: tuple[str, ...]) -> tuple[tuple[int, float], ...]:
        return tuple(sorted((self.results.numbers[result], urn.count(result) / len(urn)) for result in set(urn)))


extent_of = lru_cache(32)(Extent)
