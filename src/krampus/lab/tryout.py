"""A quick look at whether bots can win with a pack at all."""

from collections.abc import Iterator
from functools import partial

from krampus.core.playout import play_out
from krampus.lab.teams import Teams
from krampus.mall.cards import Pack
from krampus.mall.effects import make_box
from krampus.mall.pack.warnings import NEVER_WON, by_setting, flaws

GAMES = 100  # with no win in so many, the rate is under 3%, at 95% confidence
LONGEST = 100  # rounds
_LONG_GAMES = 5  # enough to know, and they are slow


def try_out(pack: Pack) -> list[str]:
    """Warnings that the cards alone do not give. A sound pack is quick, as each setting stops at its first win."""
    return by_setting(partial(_try_setting, pack))


def _try_setting(pack: Pack, players: int, difficulty: str) -> Iterator[str]:
    if any(flaw.startswith(NEVER_WON) for flaw in flaws(make_box(pack, players, difficulty))):
        return
    teams, unfinished = Teams(pack, players, difficulty), 0
    for number in range(GAMES):
        game, bot = teams.deal(0, number)
        ending = play_out(game, [bot] * players, 0, number, LONGEST * players).state.ending
        if ending == "gifts":
            return
        unfinished += ending is None
        if unfinished == _LONG_GAMES:
            yield f"steady bots won no game, and several were still going after {LONGEST} rounds"
            return
    yield f"steady bots won none of {GAMES} games, so it can hardly be won"
