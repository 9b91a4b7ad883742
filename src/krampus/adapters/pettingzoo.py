"""The games as PettingZoo AEC environments. docs/adapters.md is the manual."""

from typing import Any, Final, SupportsIndex

from krampus.core.extras import require

require("rl", "krampus.adapters.pettingzoo", "pettingzoo", "gymnasium")

# ruff: noqa: E402 (the check above has to come first)
import numpy as np
from gymnasium import logger, spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from krampus.adapters.episodes import Episodes, board_space, check_render_mode
from krampus.catalog import GAMES
from krampus.core.errors import IllegalStepError, OptionError, no_such, quoted
from krampus.core.playout import MAX_TURNS
from krampus.library.game import Game, State, load
from krampus.library.record import Record

__all__ = ["Env", "env"]

_RENDER_MODES: Final = ("ansi", "human")
_OVER: Final = "the episode is over, and every agent has left it; call reset()"

_Observation = dict[str, NDArray[Any]]


def env(game: str | Game, *, max_turns: int = MAX_TURNS, render_mode: str | None = None, **options: Any) -> "Env":
    """`mall` or `sleigh` with the options of `krampus.load`, or a loaded game. It is truncated after `max_turns`."""
    if isinstance(game, str):
        game = load(game, **options)
    elif not isinstance(game, Game):
        raise OptionError(f"give {', '.join(map(repr, GAMES))} or a game from krampus.load, not {quoted(game)}")
    elif options:
        raise OptionError(f"a loaded game has its options already; give {', '.join(options)} to krampus.load")
    check_render_mode(render_mode, _RENDER_MODES)
    return Env(game, max_turns, render_mode)


class _Actions(spaces.Discrete):
    """Gymnasium's masked `sample` takes longer than a whole step. This draws the very same actions, sooner."""

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        if probability is not None:
            return super().sample(mask, probability)
        if type(mask) is np.ndarray and mask.dtype == np.int8 and mask.shape == (int(self.n),):
            allowed = mask.nonzero()[0]
            if 0 < len(allowed) == mask.tobytes().count(1):
                return allowed[self.np_random.integers(len(allowed))]
        return super().sample(mask)


class Env(AECEnv[str, _Observation, SupportsIndex | None]):  # type: ignore[misc]
    """What `env` makes. It checks its own input, so it needs none of PettingZoo's wrappers, which are slow."""

    def __init__(self, game: Game, max_turns: int, render_mode: str | None) -> None:
        self._episodes, self.render_mode = Episodes(game, max_turns), render_mode
        self.metadata = {
            "name": f"krampus_{game.name}_v{game._encoding.version}",
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(game.seats)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        # Each agent has spaces of its own, so that seeding one leaves the others alone.
        self.state_space = board_space(game)
        self.action_spaces = {agent: _Actions(len(game.actions)) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=board_space(game), action_mask=spaces.Box(0, 1, (len(game.actions),), np.int8)
            )
            for agent in self._seats
        }
        self._seat_everyone()

    @property
    def game(self) -> Game:
        """Its `actions` are the actions' ids, by number."""
        return self._episodes.game

    @property
    def game_state(self) -> State:
        """The present moment, for bots, search and `perfect_play`."""
        return self._episodes.state

    def record(self) -> Record:
        """The episode so far, with every roll and draw."""
        return Record(self.game, self._episodes.steps)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        self._check(agent)
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        self._check(agent)
        return self.action_spaces[agent]

    def _check(self, agent: str) -> None:
        if agent not in self._seats:
            raise OptionError(no_such("agent", agent, self._seats))

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed fixes the dice of this episode and of all that follow it. There are no options."""
        self._episodes.begin(seed)
        self._seat_everyone()
        if self.render_mode == "human":
            self.render()

    def _seat_everyone(self) -> None:
        agents = self.agents = list(self.possible_agents)
        self.rewards, self._cumulative_rewards = dict.fromkeys(agents, 0.0), dict.fromkeys(agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(agents, False), dict.fromkeys(agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in agents}
        self._stopped = False
        self._catch_up()

    def step(self, action: SupportsIndex | None) -> None:
        """An action that is refused changes nothing."""
        if self._stopped:
            self._leave(action)
            return
        episodes = self._episodes
        chosen = episodes.action_of(action, self.agent_selection)
        if chosen not in episodes.legal:
            raise episodes.refusal(chosen, self.agent_selection)
        episodes.take(chosen)
        self._catch_up()
        if self.render_mode == "human":
            self.render()

    def _leave(self, action: SupportsIndex | None) -> None:
        if not self.agents:
            raise IllegalStepError(_OVER)
        if action is not None:
            raise IllegalStepError(
                f"the episode is over, so {self.agent_selection} can only step None, not {quoted(action)}"
            )
        self._was_dead_step(None)

    def _catch_up(self) -> None:
        episodes = self._episodes
        if episodes.terminated:
            self.rewards = {agent: episodes.reward(seat) for agent, seat in self._seats.items()}
            self._accumulate_rewards()
            self.terminations, self._stopped = dict.fromkeys(self.agents, True), True
            return
        self.agent_selection = self.possible_agents[episodes.to_act]
        if episodes.truncated:
            self.truncations, self._stopped = dict.fromkeys(self.agents, True), True

    def observe(self, agent: str) -> _Observation:
        """New arrays each time. The mask is all zeros unless the game waits for this agent."""
        self._check(agent)
        seat = self._seats[agent]
        return {"observation": self._episodes.observe(seat), "action_mask": self._episodes.mask(seat)}

    def last(self, observe: bool = True) -> tuple[_Observation | None, float, bool, bool, dict[str, Any]]:
        if not self.agents:
            raise IllegalStepError(_OVER)
        agent = self.agent_selection
        seen, reward = self.observe(agent) if observe else None, self._cumulative_rewards[agent]
        return seen, reward, self.terminations[agent], self.truncations[agent], self.infos[agent]

    def state(self) -> NDArray[np.float32]:
        """Nothing is hidden, so this is what the first seat observes."""
        return self._episodes.observe(0)

    def render(self) -> str | None:
        if self.render_mode == "ansi":
            return str(self.game_state)
        if self.render_mode == "human":
            print(self.game_state, end="\n\n")
        else:
            logger.warn("render() shows nothing unless env() is given render_mode='ansi' or 'human'")
        return None

    def close(self) -> None:
        """Nothing is held open."""
