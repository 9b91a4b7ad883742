"""A guess at the win rate of a dial's untried settings, from the tried ones."""

from collections.abc import Sequence
from math import exp, log

from krampus.lab.tune.trials import Tally

# For each unit of hardness, the standard pack's log odds fall by about this much. Games soon outweigh it.
_SLOPE, _SLOPE_DOUBT, _FLATTEST = -6.0, 3.0, -0.5
_QUIRK = 0.05**2  # the variance of a setting's log odds about the line
_BEND = 0.25  # the line is trusted less, by this share of a point's distance from the target


class Curve:
    """The log odds of winning as a straight line against hardness, fitted mostly to the points near the target."""

    def __init__(self, target: float, tried: Sequence[tuple[float, Tally]]) -> None:
        goal = log(target / (1 - target))
        points = []
        for hardness, tally in tried:
            odds, variance = _log_odds(tally)
            points.append((hardness, odds, 1 / (variance + _QUIRK + (_BEND * (odds - goal)) ** 2)))
        weight = sum(w for _, _, w in points)
        self._x = sum(w * x for x, _, w in points) / weight
        self._y = sum(w * y for _, y, w in points) / weight
        rise = sum(w * (x - self._x) * (y - self._y) for x, y, w in points) + _SLOPE / _SLOPE_DOUBT**2
        run = sum(w * (x - self._x) ** 2 for x, _, w in points) + 1 / _SLOPE_DOUBT**2
        self._slope = min(_FLATTEST, rise / run)

    def rate(self, hardness: float, own: Tally | None = None) -> float:
        """A setting's `own` games move the guess off the line, the more so the further off they are."""
        guess = self._y + self._slope * (hardness - self._x)
        if own:
            odds, variance = _log_odds(own)
            doubt = max(_QUIRK, (odds - guess) ** 2 - variance)
            guess += (odds - guess) * doubt / (doubt + variance)
        return 1 / (1 + exp(-guess))


def _log_odds(tally: Tally) -> tuple[float, float]:
    """The log odds of winning, and their variance. Half a game on each side keeps both finite."""
    wins, losses = tally.wins + 0.5, tally.games - tally.wins + 0.5
    return log(wins / losses), 1 / wins + 1 / losses
