"""A game looked back on: its course, its turning points, its mistakes, and luck apart from skill.

Each roll is worth the win chance after it, less the mean over all that it could have shown. Each decision costs its gap
to the best. In a solved game these and the start chance add up to the result.
"""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Final, Literal, cast

from krampus.coach.advice import Coach, is_close, shortfall, side_of
from krampus.coach.dice import DiceCount
from krampus.coach.messages import BetterAction, Frame, Mistake, Review, TurningPoint
from krampus.core.errors import RecordError
from krampus.core.game import CHANCE, AnyGame, Json, Story
from krampus.core.record import Stop, final_outcome
from krampus.core.telling import event_type
from krampus.text import Phrase

LEAST_MISTAKE: Final = 0.005  # a smaller loss counts against skill, but is not worth a mention
LEAST_SWING: Final = 0.04
TURNING_POINTS: Final = 5


@dataclass
class _Account:
    """One seat's, from its own side."""

    luck: float = 0.0
    errors: float = 0.0
    mistakes: int = 0
    decisions: int = 0


def after_set_up(game: AnyGame, steps: Sequence[str]) -> tuple[Any, int]:
    """The position at the first decision, and how many steps lead to it."""
    state = game.initial_state()
    for taken, step in enumerate(steps):
        if game.to_act(state) != CHANCE:
            return state, taken
        state = game.advance(state, step)
    raise RecordError("nobody has moved in this game, so there is nothing to review")


class _Review:
    def __init__(self, coach: Coach, state: Any, taken: int) -> None:
        self.coach, self.game, self.appraiser = coach, coach.game, coach.appraiser
        self.state, self.taken = state, taken
        self.exact = True
        self.luck = self.skill = 0.0  # from seat 0's side
        self.accounts = [_Account() for _ in range(self.game.seats)]
        self.dice = DiceCount(coach.presenter)
        self.mistakes: list[Mistake] = []
        self.swings: list[TurningPoint] = []
        self.frames: list[Frame] = []
        self._begin_frame(None, None)
        self.end_frame()

    def _begin_frame(self, seat: int | None, played: Phrase | None) -> None:
        self._frame: Json = {"seat": seat, "played": played, "lines": []}
        self._causes: list[tuple[float, Literal["luck", "mistake"], Phrase]] = []

    def end_frame(self) -> None:
        state, actor = self.state, self.game.to_act(self.state)
        if self._causes:
            swing = sum(amount for amount, _, _ in self._causes)
            _, cause, text = max(self._causes, key=lambda cause: cause[0] * swing)
            self.swings.append({"frame": len(self.frames), "swing": swing, "cause": cause, "text": text})
        standing = {"step": self.taken, "round": self.game.round_number(state), "to_act": actor if actor >= 0 else None}
        seen = {"chance": self.appraiser.chance(state), "view": self.coach.presenter.view(state)}
        self.frames.append(cast(Frame, standing | seen | self._frame))

    def take(self, step: str) -> None:
        before, actor = self.state, self.game.to_act(self.state)
        self.exact = self.exact and self.appraiser.is_exact(before)
        if actor != CHANCE:
            self._begin_frame(actor, self.coach.presenter.label(before, step))
            self._judge(before, actor, step)
        story: Story[Any] = []
        self.state, self.taken = self.game.advance(before, step, story), self.taken + 1
        lines: list[Json] = [
            {"type": event_type(event), "text": self.coach.presenter.tell(event).text} for event, _ in story
        ]
        self._frame["lines"] += lines
        for event, _ in story:
            self.dice.add(event)
        if actor == CHANCE:
            self._weigh_luck(before, step, lines[0]["text"] if lines else self._frame["played"])

    def _weigh_luck(self, state: Any, result: str, text: Phrase) -> None:
        chance = self.game.chance(state)
        weights = chance.outcomes()
        worths = {each: self.appraiser.chance(self.game.advance(state, each)) for each in weights}
        luck = worths[result] - sum(worths[each] * weight for each, weight in weights.items()) / len(chance.urn)
        self.luck += luck
        self._causes.append((luck, "luck", text))
        if chance.seat is not None:
            self.accounts[chance.seat].luck += side_of(self.game, chance.seat) * luck

    def _judge(self, state: Any, seat: int, action: str) -> None:
        if len(self.game.legal_actions(state)) == 1:
            return
        account, side = self.accounts[seat], side_of(self.game, seat)
        account.decisions += 1
        worths = self.appraiser.weigh(state, action)
        loss = shortfall(worths, action, side)
        if is_close(worths, action, side) and not self.appraiser.is_exact(state):
            return
        account.errors += loss
        self.skill -= side * loss
        if loss >= LEAST_MISTAKE:
            account.mistakes += 1
            best, played = next(iter(worths)), self.coach.named(state, action)
            better: BetterAction = {**self.coach.named(state, best), **self.coach.explained(state, best)}
            frame, number = len(self.frames) - 1, self.game.round_number(state)
            self.mistakes.append(Mistake(frame=frame, seat=seat, round=number, loss=loss, played=played, better=better))
            self._causes.append((-side * loss, "mistake", played["text"]))


def review(
    coach: Coach, steps: Sequence[str], stop: Stop | None, progress: Callable[[int], object] | None = None
) -> Review:
    """Of steps that are known to be legal. docs/bots.md describes the answer."""
    game = coach.game
    so_far = _Review(coach, *after_set_up(game, steps))
    for step in steps[so_far.taken :]:
        so_far.take(step)
        if game.to_act(so_far.state) != CHANCE or so_far.taken == len(steps):
            so_far.end_frame()
        if progress:
            progress(1)

    outcome, frames = final_outcome(game, so_far.state, stop), so_far.frames
    result = None if outcome is None or outcome.reason == "abandoned" else float(0 in outcome.winners)
    start, end = frames[0]["chance"], frames[-1]["chance"] if result is None else result
    largest = sorted(so_far.swings, key=lambda point: -abs(point["swing"]))[:TURNING_POINTS]
    return {
        "exact": so_far.exact,
        "cooperative": game.cooperative,
        "start": start,
        "result": result,
        "totals": {"luck": so_far.luck, "skill": so_far.skill, "rest": end - start - so_far.luck - so_far.skill},
        "seats": [asdict(account) for account in so_far.accounts],
        "turning_points": [point for point in so_far.swings if point in largest and abs(point["swing"]) >= LEAST_SWING],
        "mistakes": so_far.mistakes,
        "dice": so_far.dice.rows(),
        "frames": frames,
    }
