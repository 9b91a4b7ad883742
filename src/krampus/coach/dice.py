"""Each player's dice against expectation."""

from typing import Any

from krampus.coach.messages import LuckRow
from krampus.core.game import Event, Presenter


class DiceCount:
    def __init__(self, presenter: Presenter[Any]) -> None:
        self._presenter = presenter
        self._sums: dict[tuple[int, str], list[float]] = {}

    def add(self, event: Event) -> None:
        for seat, key, *figures in self._presenter.tally(event):
            row = self._sums.get((seat, key), [0, 0, 0, 0])
            self._sums[seat, key] = [old + new for old, new in zip(row, (1, *figures), strict=True)]

    def rows(self) -> list[LuckRow]:
        return [
            LuckRow(seat=seat, key=key, rolls=int(rolls), got=got, expected=expected, spread=variance**0.5)
            for (seat, key), (rolls, got, expected, variance) in sorted(self._sums.items())
        ]
