"""Bots play a draft beside the pack that it started from, a moment at a time, so that the page can show progress."""

from collections.abc import Sequence
from time import monotonic
from typing import Final

from typing_extensions import TypedDict

from krampus.core.game import Json
from krampus.core.playout import play_out
from krampus.lab.statistics import Interval, change_interval, wilson_interval
from krampus.lab.teams import Teams
from krampus.mall.pack import pack_from_data

MOMENT: Final = 0.4  # seconds. In a browser, nothing else is answered meanwhile.
LONGEST: Final = 60  # rounds, after which a game counts as not won


class Estimate(TypedDict):
    value: float
    low: float
    high: float


class Trial(TypedDict):
    tally: list[int]  # of deals won with neither pack, only the draft, only the original, and both
    games: int  # with each pack
    draft: Estimate  # its win rate
    original: Estimate
    change: Estimate


def try_draft(draft: Json, original: Json, players: int, difficulty: str, earlier: Sequence[int]) -> Trial:
    """Add at least one deal to an earlier tally. Both packs meet the same dice."""
    mine, theirs = (Teams(pack_from_data(data), players, difficulty) for data in (draft, original))
    tally, until = list(earlier), monotonic() + MOMENT
    while True:
        tally[_wins(mine, number := sum(tally)) + 2 * _wins(theirs, number)] += 1
        if monotonic() >= until:
            return summary(tally)


def _wins(teams: Teams, number: int) -> bool:
    game, bot = teams.deal(0, number)
    return play_out(game, [bot] * game.seats, 0, number, LONGEST * game.seats).state.ending == "gifts"


def summary(tally: list[int]) -> Trial:
    games, (_, gained, lost, both) = sum(tally), tally

    def estimate(count: int, interval: Interval) -> Estimate:
        return {"value": count / games, "low": interval[0], "high": interval[1]}

    return {
        "tally": tally,
        "games": games,
        "draft": estimate(both + gained, wilson_interval(both + gained, games)),
        "original": estimate(both + lost, wilson_interval(both + lost, games)),
        "change": estimate(gained - lost, change_interval(gained, lost, games)),
    }
