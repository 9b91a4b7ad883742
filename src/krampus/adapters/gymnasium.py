"""One seat of each game as a Gymnasium environment, with bots in the others. docs/adapters.md is the manual."""

from collections.abc import Sequence
from random import Random
from typing import Any, Final, SupportsIndex

from krampus.core.extras import require

require("rl", "krampus.adapters.gymnasium", "gymnasium")

# ruff: noqa: E402 (the check above has to come first)
import gymnasium
import numpy as np
from numpy.typing import NDArray

from krampus.adapters.episodes import Episodes, board_space, check_render_mode
from krampus.adapters.frames import frame
from krampus.catalog import GAMES
from krampus.core.chance import derive_seed
from krampus.core.errors import IllegalStepError, OptionError, no_such, quoted
from krampus.core.game import Bot
from krampus.core.playout import MAX_TURNS
from krampus.library.bots import BotError, Lineup, Player
from krampus.library.game import Game, State, load, plain
from krampus.library.playing import whole
from krampus.library.record import Record

__all__ = ["Env"]

_ILLEGAL: Final = ("random", "lose", "raise")
_MOST_DEALS: Final = 100  # that one reset tries, for a game in which the learner has a choice
_LEARNER: Final = "the learner"

_Observation = NDArray[np.float32]


class Env(gymnasium.Env[_Observation, SupportsIndex]):
    """What `gymnasium.make` wraps. Every step is a choice between two or more actions."""

    metadata = {"render_modes": ["ansi", "human", "rgb_array"], "render_fps": 2}  # noqa: RUF012 (Gymnasium's own)

    def __init__(
        self,
        name: str,
        *,
        seat: int = 0,
        bots: Player | Sequence[Player] = "steady",
        illegal: str = "random",
        shaping: bool = False,
        gamma: float = 0.99,
        max_turns: int = MAX_TURNS,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        game = load(name, **options)
        self._seat = whole("seat", seat)
        if self._seat not in range(game.seats):
            raise OptionError(f"the seats are 0 to {game.seats - 1}, not {quoted(seat)}")
        if illegal not in _ILLEGAL:
            raise OptionError(no_such("rule for illegal actions", illegal, _ILLEGAL))
        if plain(shaping) not in (True, False):
            raise OptionError(f"shaping is True or False, not {quoted(shaping)}")
        if not isinstance(plain(gamma), int | float) or not 0 < gamma <= 1:
            raise OptionError(f"gamma is the learner's discount, above 0 and at most 1, not {quoted(gamma)}")
        check_render_mode(render_mode, self.metadata["render_modes"])
        self._illegal, self._shaping, self._gamma, self.render_mode = illegal, shaping, float(gamma), render_mode
        self._lineup = _lineup(game, self._seat, bots)
        self._episodes = Episodes(game, max_turns)
        self._running = False
        self.observation_space = board_space(game)
        self.action_space = gymnasium.spaces.Discrete(len(game.actions))

    @property
    def game(self) -> Game:
        """Its `actions` are the actions' ids, by number."""
        return self._episodes.game

    @property
    def game_state(self) -> State:
        """The present moment, for bots, search and `perfect_play`."""
        return self._episodes.state

    def record(self) -> Record:
        """The episode so far, with the bots' actions and every roll and draw."""
        return Record(self.game, self._episodes.steps)

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, as sb3-contrib asks for them."""
        return self._episodes.mask(self._seat).view(np.bool_)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Observation, dict[str, Any]]:
        """A seed fixes the dice and the bots' choices, in this episode and all that follow. There are no options."""
        seed = None if seed is None else whole("seed", seed, 0)
        super().reset(seed=seed)
        episodes, self._running = self._episodes, False
        # Gymnasium cannot end an episode in `reset`, so a game that ends before the learner's first choice is skipped.
        for _ in range(_MOST_DEALS):
            episodes.begin(seed)
            seed = None
            self._rng = Random(derive_seed("bots", episodes.seed, episodes.number))
            self._own_bots = self._lineup.own_bots()
            self._play_on()
            if self._running:
                self._potential = self._appraise()
                return self._show(), {"action_mask": episodes.mask(self._seat)}
        raise OptionError(
            f"seat {self._seat} had no choice to make in {_MOST_DEALS} games running; "
            f"is max_turns={episodes.max_turns} too few?"
        )

    def step(self, action: SupportsIndex) -> tuple[_Observation, float, bool, bool, dict[str, Any]]:
        """The learner's action, and all that happens until its next choice."""
        if not self._running:
            raise IllegalStepError("no episode is in progress; call reset()")
        episodes = self._episodes
        chosen = episodes.action_of(action, _LEARNER)
        illegal = chosen not in episodes.legal
        if illegal and self._illegal == "raise":
            raise episodes.refusal(chosen, _LEARNER)
        self._running = False
        forfeits = illegal and self._illegal == "lose"
        if not forfeits:
            episodes.take(episodes.legal[int(self.np_random.integers(len(episodes.legal)))] if illegal else chosen)
            self._play_on()

        reward, terminated = (-1.0, True) if forfeits else (episodes.reward(self._seat), episodes.terminated)
        info: dict[str, Any] = {"action_mask": episodes.mask(self._seat), "illegal": illegal}
        if not self._running:
            info["is_success"] = reward > 0
        # An end must have no potential, or shaping would change which play is best. A truncation is no end.
        before, self._potential = self._potential, 0.0 if terminated else self._appraise()
        reward += self._gamma * self._potential - before
        return self._show(), reward, terminated, episodes.truncated, info

    def _play_on(self) -> None:
        """Through the bots' choices and everyone's forced actions, to the learner's next choice if it has one."""
        episodes = self._episodes
        while not (episodes.terminated or episodes.truncated):
            if len(episodes.legal) == 1:
                episodes.take(episodes.legal[0])
            elif episodes.to_act == self._seat:
                self._running = True
                return
            else:
                episodes.take(self._ask(episodes.to_act))

    def _ask(self, seat: int) -> str:
        episodes = self._episodes
        bot: Bot[Any] = self._own_bots[seat] or self._lineup.shipped[self._lineup.names[seat]]
        try:
            return bot.choose(episodes.position, episodes.legal, self._rng)
        except BotError as failure:
            failure.seed, failure.number, failure.record = episodes.seed, episodes.number, self.record()
            raise

    def _appraise(self) -> float:
        """The final reward that the coach expects for the learner, or 0 without shaping."""
        if not self._shaping:
            return 0.0
        expected = 2 * self.game._appraiser.chance(self._episodes.position) - 1
        return float(expected if self._seat == 0 or self.game.cooperative else -expected)

    def _show(self) -> _Observation:
        if self.render_mode == "human":
            self.render()
        return self._episodes.observe(self._seat)

    def render(self) -> Any:
        if self.render_mode == "ansi":
            return str(self.game_state)
        if self.render_mode == "rgb_array":
            return frame(self.game_state)
        if self.render_mode == "human":
            print(self.game_state, end="\n\n")
        else:
            gymnasium.logger.warn("render() shows nothing unless make() is given a render_mode")
        return None


def _lineup(game: Game, seat: int, bots: Player | Sequence[Player]) -> Lineup:
    bots = plain(bots)
    if isinstance(bots, list):
        if len(bots) not in (1, game.seats - 1):
            raise OptionError(f"name one bot, or one for each seat but the learner's, not {len(bots)}")
        if len(bots) > 1:
            bots.insert(seat, bots[0])  # it is never asked
    return Lineup(game, bots)


for _name, _entry in GAMES.items():
    if _entry.encoding:
        gymnasium.register(f"krampus/{_name.capitalize()}-v1", f"{__name__}:Env", kwargs={"name": _name})
