"""What the PettingZoo and Gymnasium environments share: a seeded run of games, stepped by actions' numbers."""

import operator
import secrets
from collections.abc import Sequence
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from krampus.core.chance import Luck
from krampus.core.errors import IllegalStepError, OptionError, UnknownStepError, no_such, quoted
from krampus.core.game import CHANCE, NOBODY
from krampus.library.game import Game, State
from krampus.library.playing import whole


def check_render_mode(mode: str | None, known: Sequence[str]) -> None:
    if mode is not None and mode not in known:
        raise OptionError(no_such("render mode", mode, known))


def board_space(game: Game) -> spaces.Space[Any]:
    return spaces.Box(0, 1, (game._encoding.size,), np.float32)


class Episodes:
    """The game in progress. It always stands at a decision or at the end, as it makes rolls and draws by itself."""

    def __init__(self, game: Game, max_turns: int) -> None:
        self.game, self.max_turns = game, whole("max_turns", max_turns, 1)
        self._numbers = {action: number for number, action in enumerate(game.actions)}
        self._given_seed: int | None = None
        self.number = -1
        self.begin(None)

    def begin(self, seed: int | None) -> None:
        """Start a seed's first game, or with None the next game."""
        if seed is None:
            self.number += 1
        else:
            self._given_seed, self.number = whole("seed", seed), 0
        # No seed is kept unless one is given, so that copies sent to workers do not all play the same games.
        self.seed = secrets.randbits(64) if self._given_seed is None else self._given_seed
        self._luck = Luck(self.seed, self.number)
        self.steps: list[str] = []
        self._go_on(self.game._rules.initial_state())

    def take(self, action: str) -> None:
        """Take an action that is known to be legal."""
        self.steps.append(action)
        self._go_on(self.game._rules.advance(self.position, action))

    def _go_on(self, position: Any) -> None:
        rules = self.game._rules
        while (seat := rules.to_act(position)) == CHANCE:
            result = self._luck.draw(rules.chance(position), rules.round_number(position))
            self.steps.append(result)
            position = rules.advance(position, result)
        self.position, self.to_act = position, seat
        self.legal: Sequence[str] = rules.legal_actions(position)
        self.terminated = seat == NOBODY
        self.truncated = seat != NOBODY and rules.turn_number(position) > self.max_turns

    @property
    def state(self) -> State:
        return State(self.game, self.position)

    def reward(self, seat: int) -> float:
        outcome = self.game._rules.outcome(self.position)
        return 0.0 if outcome is None else 1.0 if seat in outcome.winners else -1.0

    def observe(self, seat: int) -> NDArray[np.float32]:
        return self.game._encoding.observe(self.position, seat)

    def mask(self, seat: int) -> NDArray[np.int8]:
        """All zeros unless the game waits for this seat."""
        numbers = self._numbers
        mask = bytearray(len(numbers))
        if seat == self.to_act:
            for action in self.legal:
                mask[numbers[action]] = 1
        return np.frombuffer(mask, np.int8)

    def action_of(self, given: SupportsIndex | None, who: str) -> str:
        """The id of an action, legal or not."""
        actions = self.game._rules.action_ids
        try:
            number = operator.index(given)  # type: ignore[arg-type]
        except TypeError:
            number = -1
        if not 0 <= number < len(actions):
            raise UnknownStepError(
                f"{quoted(given)} is not an action's number, from 0 to {len(actions) - 1} "
                f"as in env.unwrapped.game.actions; {self._choice(who)}"
            )
        return actions[number]

    def refusal(self, action: str, who: str) -> IllegalStepError:
        return IllegalStepError(f"action {self._numbers[action]} ({action!r}) is not legal now; {self._choice(who)}")

    def _choice(self, who: str) -> str:
        numbers = sorted(self._numbers[action] for action in self.legal)
        shown = [f"{number} ({self.game.actions[number]!r})" for number in numbers[:12]]
        return f"{who} may choose from {', '.join(shown)}{', …' * (len(numbers) > 12)}"
