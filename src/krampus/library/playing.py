"""Bots playing one game."""

import operator
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from krampus.core.errors import OptionError, quoted
from krampus.core.playout import MAX_TURNS, Playout, play_out
from krampus.library.bots import BotError, Lineup, Player
from krampus.library.game import Game, check_game
from krampus.library.record import Record


def play(
    game: Game, bots: Player | Sequence[Player] = "steady", *, seed: int = 0, max_turns: int = MAX_TURNS
) -> Record:
    """One game, with one bot for all seats or one a seat. It is left unfinished after `max_turns` turns."""
    check_game(game)
    seed = whole("seed", seed)
    game = game._dealt(seed, 0)
    lineup = Lineup(game, bots)
    steps = play_one(game, lineup, seed, 0, whole("max_turns", max_turns, 1)).steps
    return _recorded(game, lineup, steps)


def play_one(
    game: Game, lineup: Lineup, seed: int, number: int, max_turns: int, opening: Sequence[str] = ()
) -> Playout[Any]:
    """Call `play_out`, and add the seed, the game's number and its record to any `BotError`."""
    steps = list(opening)
    try:
        return play_out(game._rules, lineup.bots(), seed, number, max_turns, steps=steps)
    except BotError as failure:
        failure.seed, failure.number, failure.record = seed, number, _recorded(game, lineup, steps)
        raise


def _recorded(game: Game, lineup: Lineup, steps: Sequence[str]) -> Record:
    from krampus.core.record import plain_seats

    record = Record(game, steps)
    record._seats = plain_seats(game._rules, lineup.names)
    return record


def whole(name: str, value: Any, least: int | None = None) -> int:
    """Check a whole number, and return it as a plain int: as a seed, NumPy's 1 would differ from Python's."""
    with suppress(TypeError):
        number = int(operator.index(value))
        if least is None or number >= least:
            return number
    raise OptionError(f"{name} must be a whole number{f' from {least}' * (least is not None)}, not {quoted(value)}")
