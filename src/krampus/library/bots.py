"""The shipped bots behind the public `Bot` protocol, and users' bots behind the internal one."""

import importlib
import traceback
from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import Any, Protocol, TypeAlias

from krampus.core import game as core
from krampus.core.errors import IllegalStepError, KrampusError, OptionError, no_such, quoted
from krampus.library.game import Game, State, plain
from krampus.library.record import Record


class Bot(Protocol):
    """Anything with this one method."""

    def choose(self, state: State, rng: Random, /) -> str:
        """One of `state.legal_actions()`. Take any randomness from `rng`, and a seed will repeat your games."""


# A shipped bot's name, "module:Class", a class that takes no arguments, or a bot.
Player: TypeAlias = str | type[Bot] | Bot


class BotError(KrampusError):
    """A user's bot raised, or chose an action that was not legal.

    `bot.choose(error.record.state, random.Random(error.choice_seed))` puts the same question to it again.
    """

    seed: int  # of the run
    number: int  # of the game in that run, from 0
    record: Record  # up to the choice

    def __init__(self, message: str, choice_seed: int = 0) -> None:
        super().__init__(message)
        self.choice_seed = choice_seed

    def __str__(self) -> str:
        where = f" [seed {self.seed}, game {self.number}]" if hasattr(self, "seed") else ""
        return super().__str__() + where


def bot(name: str) -> Bot:
    """Get a shipped bot, `random`, `casual`, `steady` or `expert`, for any game and seat."""
    from krampus.catalog import GAMES

    known = list(dict.fromkeys(each for entry in GAMES.values() for each in entry.bots))
    if name not in known:
        raise OptionError(no_such("bot", name, known))
    return _ShippedBot(name)


class _ShippedBot:
    def __init__(self, name: str) -> None:
        self.name = name
        self._last: tuple[Game, core.Bot[Any]] | None = None

    def choose(self, state: State, rng: Random, /) -> str:
        legal = state.legal_actions()
        if not legal:
            raise IllegalStepError("no seat is to act: " + ("the game is over" if state.outcome else "chance is"))
        if self._last is None or self._last[0] != state.game:
            self._last = state.game, _shipped(state.game, self.name)
        return self._last[1].choose(state._position, legal, rng) if len(legal) > 1 else legal[0]

    def __reduce__(self) -> tuple[Any, ...]:
        return _ShippedBot, (self.name,)

    def __repr__(self) -> str:
        return f"krampus.bot({self.name!r})"


def _shipped(game: Game, name: str) -> core.Bot[Any]:
    from krampus.catalog import make_bot

    made = make_bot(game._rules, name)
    if isinstance(made, core.SolverBot):
        made.wait_for_solutions()
    return made


class Lineup:
    """Who plays each seat. A class is made anew for every game, so that no game depends on those before it."""

    def __init__(self, game: Game, players: Player | Sequence[Player]) -> None:
        if hasattr(players, "__array__"):  # NumPy's arrays have a `choose` of their own
            players = plain(players)
        if isinstance(players, str) and "," in players:
            raise OptionError(f"give the bots as a list, such as ['steady', 'casual'], not {quoted(players)}")
        given = list(players) if isinstance(players, Sequence) and not isinstance(players, str) else [players]
        if len(given) not in (1, game.seats):
            raise OptionError(f"name one bot for all seats, or {game.seats} bots, not {len(given)}")
        given = [player.name if isinstance(player, _ShippedBot) else player for player in given] * (
            game.seats // len(given)
        )
        self._game, self._given, self.names = game, given, tuple(map(_name_of, given))
        shipped = {player for player in given if isinstance(player, str) and ":" not in player}
        self.shipped = {name: _shipped(game, name) for name in sorted(shipped)}
        self._user_bots = [None if isinstance(it, str) and it in shipped else _user_bot(it) for it in given]

    def bots(self) -> list[core.Bot[Any]]:
        """Make the bots for one game, by seat."""
        return [own or self.shipped[name] for name, own in zip(self.names, self.own_bots(), strict=True)]

    def own_bots(self) -> list[core.Bot[Any] | None]:
        """Only the user's, which may remember things and so must be copied with a game in progress."""
        return [
            None if user_bot is None else _CheckedBot(self._game, name, user_bot)
            for name, user_bot in zip(self.names, self._user_bots, strict=True)
        ]

    def __reduce__(self) -> tuple[Any, ...]:
        return Lineup, (self._game, self._given)  # the shipped bots' caches cannot be pickled


def _name_of(player: object) -> str:
    kind = player if isinstance(player, type) else type(player)
    return (player if isinstance(player, str) else f"{kind.__module__}:{kind.__qualname__}")[:200]


def _user_bot(player: Any) -> Any:
    found = _imported(player) if isinstance(player, str) else player
    if not callable(getattr(found, "choose", None)):
        raise OptionError(f"{quoted(player)} is not a bot: make it a class with a method choose(self, state, rng)")
    return found


def _imported(name: str) -> Any:
    """Import `module:Class`. Only the command line and the library may: a table takes the shipped bots alone."""
    module_name, _, attribute = name.partition(":")
    if module_name.endswith(".py") or not all(part.isidentifier() for part in [*module_name.split("."), attribute]):
        raise OptionError(
            f"name your bot as module:Class, such as my_bot:MyBot for a file my_bot.py here, not {quoted(name)}"
        )
    try:
        module = importlib.import_module(module_name)
    except (Exception, SystemExit) as problem:
        if isinstance(problem, ModuleNotFoundError) and f"{module_name}.".startswith(f"{problem.name}."):
            raise OptionError(f"there is no module {module_name!r}, in this folder or installed") from None
        raise OptionError(f"importing {module_name} raised {_described(problem)}") from problem
    if not hasattr(module, attribute):
        classes = [each for each, value in vars(module).items() if hasattr(value, "choose")]
        raise OptionError(
            f"in {module_name}, " + (no_such("bot", attribute, classes) if classes else "nothing has a method choose")
        )
    return getattr(module, attribute)


def _described(problem: BaseException) -> str:
    """Describe an exception, with the last line of the user's own code that it came through."""
    frames = [
        f" ({frame.f_code.co_filename}, line {line})"
        for frame, line in traceback.walk_tb(problem.__traceback__)
        if not frame.f_globals.get("__name__", "").startswith(("krampus.", "importlib", "random"))
    ]
    words = ""
    with suppress(Exception):
        words = " ".join(str(problem).split())[:500]
    return f"{type(problem).__name__}{': ' * bool(words)}{words}{''.join(frames[-1:])}"


class _CheckedBot:
    """A user's bot, whose every answer is checked."""

    def __init__(self, game: Game, name: str, user_bot: Any) -> None:
        self._game, self._name, self._bot = game, name, user_bot

    def choose(self, state: Any, legal: Sequence[str], rng: Random) -> str:
        # A generator for this choice alone, so that the choice can be repeated without the game that led to it.
        seed, seen = rng.getrandbits(32), State(self._game, state)
        try:
            if isinstance(self._bot, type):
                self._bot = self._bot()
            action = self._bot.choose(seen, Random(seed))
        except (Exception, SystemExit) as problem:
            raise BotError(f"{self._name}, in seat {seen.to_act}, raised {_described(problem)}", seed) from problem
        if not isinstance(action, str) or action not in legal:
            choice = ", ".join(map(repr, legal))
            raise BotError(
                f"{self._name}, in seat {seen.to_act}, answered {quoted(action)}; it had to choose from {choice}", seed
            )
        return str(action)
