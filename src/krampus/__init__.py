"""Krampusnacht: two Christmas tabletop games, as a library for game AI. docs/library.md is the manual.

    >>> import krampus
    >>> game = krampus.load("mall", players=2)
    >>> krampus.play(game, "steady", seed=1).outcome.reason in ("gifts", "midnight", "portal")
    True

The names in `__all__` are promised to keep working. All modules but this one and the adapters are internal.
"""

from krampus.core.errors import (
    IllegalStepError,
    KrampusError,
    OptionError,
    PackError,
    RecordError,
    UnknownStepError,
)
from krampus.core.game import CHANCE, NOBODY, Outcome
from krampus.lab.api import simulate
from krampus.library.bots import Bot, BotError, bot
from krampus.library.game import Game, State, load
from krampus.library.playing import play
from krampus.library.record import Record, read_record

__all__ = [
    "CHANCE",
    "NOBODY",
    "Bot",
    "BotError",
    "Game",
    "IllegalStepError",
    "KrampusError",
    "OptionError",
    "Outcome",
    "PackError",
    "Record",
    "RecordError",
    "State",
    "UnknownStepError",
    "bot",
    "load",
    "play",
    "read_record",
    "simulate",
]
