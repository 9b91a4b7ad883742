"""A `krampus.State` as OpenSpiel steps and observes it."""

from functools import lru_cache
from typing import Any, Final, NoReturn

import numpy as np
import pyspiel

from krampus.adapters.openspiel.extent import Extent
from krampus.catalog import GAMES
from krampus.core.errors import IllegalStepError, OptionError
from krampus.core.game import CHANCE, NOBODY
from krampus.library.game import Game, State

_CHANCE: Final = int(pyspiel.PlayerId.CHANCE)
_TERMINAL: Final = int(pyspiel.PlayerId.TERMINAL)

# OpenSpiel asks for one board many times over: for each seat, and for each clone.
_board = lru_cache(8)(State.__str__)


class SpielState(pyspiel.State):  # type: ignore[misc]
    # OpenSpiel clones and serialises `__dict__` into a new initial state. What is in a slot is spared both.
    __slots__ = ("__dict__", "_extent", "_max_turns")

    def __init__(self, game: pyspiel.Game, start: State, origin: str = "") -> None:
        super().__init__(game)
        self._extent: Extent = game._extent
        self._max_turns = game._max_turns
        self._origin = origin  # where the history starts, if not at the beginning
        self._move_to(start)

    def _move_to(self, state: State) -> None:
        rules, position = state._game._rules, state._position
        actor = rules.to_act(position)
        if actor == CHANCE:
            actor = _CHANCE
        elif actor == NOBODY or rules.turn_number(position) > self._max_turns:
            actor = _TERMINAL
        self._state, self._player = state, actor

    def current_player(self) -> int:
        return self._player

    def is_terminal(self) -> bool:
        return self._player == _TERMINAL

    def _legal_actions(self, player: int) -> list[int]:
        numbers = self._extent.actions.numbers
        return sorted([numbers[action] for action in self._state.legal_actions()])

    def chance_outcomes(self) -> list[tuple[int, float]]:
        if self._player != _CHANCE:
            return []
        return list(self._extent.odds(self._state._game._rules.chance(self._state._position).urn))

    def _action_to_string(self, player: int, action: int) -> str:
        return (self._extent.results if player == _CHANCE else self._extent.actions).step(action)

    def _apply_action(self, action: int) -> None:
        if self._player == _TERMINAL:
            why = "" if self._state.outcome else f", at max_turns={self._max_turns}"
            raise IllegalStepError(f"action {action} comes after the end of the game{why}")
        step = self._action_to_string(self._player, action)
        try:
            self._move_to(self._state.step(step))
        except IllegalStepError as problem:
            raise IllegalStepError(f"action {action}: {problem}") from None

    def returns(self) -> list[float]:
        seats, outcome = range(self._state.game.seats), self._state.outcome
        return [0.0 if outcome is None else 1.0 if seat in outcome.winners else -1.0 for seat in seats]

    def information_state_tensor(self, player: int | None = None) -> NoReturn:
        # OpenSpiel would answer with an empty list.
        raise OptionError("there is no information state tensor; use observation_tensor, which leaves nothing hidden")

    def __str__(self) -> str:
        stopped = self._player == _TERMINAL and self._state.outcome is None
        return _board(self._state) + f"\nStopped unfinished, at max_turns={self._max_turns}." * stopped

    def __reduce__(self) -> tuple[Any, ...]:
        # OpenSpiel's own pickling leaves out a Python subclass's slots.
        return _restored, (self.get_game(), self.serialize())

    def __deepcopy__(self, _: object) -> Any:
        return self.clone()


def _restored(game: pyspiel.Game, text: str) -> Any:
    return game.deserialize_state(text)


def to_krampus(state: pyspiel.State) -> State:
    """The same moment in the library, which knows no `max_turns`."""
    if not isinstance(state, SpielState):
        games = " or ".join(f"krampus_{name}" for name, entry in GAMES.items() if entry.bounds)
        raise OptionError(f"give a state of {games}, not a {kind_of(state)}")
    return state._state


def kind_of(value: object) -> str:
    return f"{type(value).__module__}.{type(value).__qualname__}"


class BoardObserver:
    """The present moment, as a tensor and as the text board."""

    def __init__(self, game: Game) -> None:
        self.tensor = np.zeros(game._encoding.size, np.float32)
        self.dict = {"observation": self.tensor}

    def set_from(self, state: SpielState, player: int) -> None:
        self.tensor[:] = state._state.observation(player)

    def string_from(self, state: SpielState, player: int) -> str:
        return str(state)


class HistoryObserver:
    """All that has happened, which has no tensor. It is all public, so that the private part is empty."""

    def __init__(self, public: bool) -> None:
        self._public, self.tensor = public, None
        self.dict: dict[str, Any] = {}

    def set_from(self, state: SpielState, player: int) -> None:
        pass

    def string_from(self, state: SpielState, player: int) -> str:
        return f"{state._origin}{state.history_str()}" if self._public else ""
