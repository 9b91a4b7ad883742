"""The registered games, as OpenSpiel loads them."""

from typing import Any, ClassVar

import pyspiel

from krampus.adapters.openspiel.extent import extent_of
from krampus.adapters.openspiel.parameters import MAX_TURNS, defaults, game_of, parameters_of
from krampus.adapters.openspiel.state import BoardObserver, HistoryObserver, SpielState, kind_of
from krampus.catalog import GAMES, make_game
from krampus.core.errors import OptionError, quoted
from krampus.core.game import Json
from krampus.library.game import Game, State
from krampus.library.playing import whole
from krampus.text import phrase, say

_LONGEST = 2**31 - 1  # OpenSpiel counts steps in a C int


def _game_type(name: str) -> pyspiel.GameType:
    game = make_game(name, {})
    seats = GAMES[name].seating.counts or (game.seats,)
    return pyspiel.GameType(
        short_name=f"krampus_{name}",
        long_name=say(phrase(f"title.{name}")),
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        information=pyspiel.GameType.Information.PERFECT_INFORMATION,
        utility=pyspiel.GameType.Utility.IDENTICAL if game.cooperative else pyspiel.GameType.Utility.ZERO_SUM,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=max(seats),
        min_num_players=min(seats),
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=defaults(name) | {"max_turns": MAX_TURNS},
    )


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    _name: ClassVar[str]
    _type: ClassVar[pyspiel.GameType]

    def __init__(self, parameters: Json, game: Game | None = None) -> None:
        """`game` is what the parameters describe, if it is already made."""
        game = game or game_of(self._name, parameters)
        extent, turns = extent_of(game), whole("max_turns", parameters["max_turns"], 1)
        bounds = extent.bounds
        most = (_LONGEST - bounds.chances_to_set_up) // (bounds.actions_a_turn + bounds.chances_a_turn)
        if turns > most:
            raise OptionError(f"max_turns can be at most {most} for this game in OpenSpiel, not {quoted(turns)}")
        info = pyspiel.GameInfo(
            num_distinct_actions=len(extent.actions.numbers),
            max_chance_outcomes=len(extent.results.numbers),
            num_players=game.seats,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=None if game.cooperative else 0.0,
            max_game_length=turns * bounds.actions_a_turn,
        )
        super().__init__(self._type, info, parameters_of(game) | {"max_turns": turns})
        self._start, self._extent, self._max_turns = game.initial_state(), extent, turns

    def new_initial_state(self) -> SpielState:
        return SpielState(self, self._start)

    def max_chance_nodes_in_history(self) -> int:
        return self._extent.bounds.chances_to_set_up + self._max_turns * self._extent.bounds.chances_a_turn

    def make_py_observer(self, iig_obs_type: Any = None, params: Json | None = None) -> BoardObserver | HistoryObserver:
        if isinstance(iig_obs_type, dict):  # as OpenSpiel calls it when it is given no type
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise OptionError(f"observations take no parameters, not {quoted(params)}")
        if iig_obs_type is None or (iig_obs_type.public_info and not iig_obs_type.perfect_recall):
            return BoardObserver(self._start.game)
        return HistoryObserver(iig_obs_type.public_info)

    def __reduce__(self) -> tuple[Any, ...]:
        # OpenSpiel's own pickling leaves out a Python subclass's attributes.
        return _restored, (self._name, self.get_parameters())


# Classes, never functions: OpenSpiel lets go of them after Python has shut down, and freeing one then would crash.
_GAMES: dict[str, type[SpielGame]] = {
    name: type(f"Spiel{name.capitalize()}", (SpielGame,), {"_name": name, "_type": _game_type(name)})
    for name, entry in GAMES.items()
    if entry.bounds
}


def _restored(name: str, parameters: Json) -> SpielGame:
    return _GAMES[name](parameters)


def register() -> None:
    for kind in _GAMES.values():
        pyspiel.register_game(kind._type, kind)


def from_krampus(state: State, *, turns: int = MAX_TURNS) -> pyspiel.State:
    """The same moment in OpenSpiel, with an empty history, in a game that has `turns` left, counting this one."""
    if not isinstance(state, State):
        raise OptionError(f"give a krampus.State, not a {kind_of(state)}")
    game, position = state.game, state._position
    past = max(game._rules.turn_number(position) - 1, 0)
    made = _GAMES[game.name]({"max_turns": past + whole("turns", turns, 1)}, game)
    return SpielState(made, state, "" if state == made._start else f"{position}: ")
