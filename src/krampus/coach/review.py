"""The review of a game: its story, its course, its turning points, its mistakes, and luck apart from skill.

Each roll is worth the win chance after it, less the mean over all that it could have shown. Each decision costs its gap
to the best. In a solved game these and the start chance add up to the result.
"""

from collections.abc import Callable, Sequence
from typing import Any, Final, Literal

from krampus.coach.advice import Coach, is_close, shortfall, side_of
from krampus.coach.dice import DiceCount
from krampus.coach.figures import Shown, Sums, games_won, swing_texts
from krampus.coach.messages import BetterAction, Frame, LogLine, Mistake, Moment, Review, SeatScore, TurningPoint
from krampus.coach.story import best_of, key_choice
from krampus.core.errors import RecordError
from krampus.core.game import CHANCE, AnyGame, Outcome, Story
from krampus.core.record import Stop, final_outcome
from krampus.core.telling import event_type, verdict
from krampus.text import Phrase

LEAST_MISTAKE: Final = 0.005  # a smaller loss counts against skill, but is not worth a mention
LEAST_SWING: Final = 0.04
TURNING_POINTS: Final = 5


def after_set_up(game: AnyGame, steps: Sequence[str]) -> tuple[Any, int]:
    """The position at the first decision, and how many steps lead to it."""
    state = game.initial_state()
    for taken, step in enumerate(steps):
        if game.to_act(state) != CHANCE:
            return state, taken
        state = game.advance(state, step)
    raise RecordError("nobody has moved in this game, so there is nothing to review")


class _Reviewer:
    def __init__(self, coach: Coach, state: Any, taken: int) -> None:
        self.coach, self.game, self.appraiser = coach, coach.game, coach.appraiser
        self.state, self.taken = state, taken
        self.exact = True
        self.luck = self.skill = 0.0  # from seat 0's side
        self.scores = [SeatScore(luck=0.0, errors=0.0, mistakes=0, decisions=0) for _ in range(self.game.seats)]
        self.dice = DiceCount(coach.presenter)
        self.mistakes: list[Mistake] = []
        self.swings: list[TurningPoint] = []
        self.frames: list[Frame] = []
        self.events: Story[Any] = []
        self.event_frames: list[int] = []
        self._begin_frame(None, None)
        self.end_frame()

    def _begin_frame(self, seat: int | None, played: Phrase | None) -> None:
        self._seat, self._played = seat, played
        self._lines: list[LogLine] = []
        self._causes: list[tuple[float, Literal["luck", "mistake"], Phrase | None]] = []

    def end_frame(self) -> None:
        state, actor = self.state, self.game.to_act(self.state)
        if self._causes:
            swing = sum(amount for amount, _, _ in self._causes)
            _, cause, text = max(self._causes, key=lambda cause: cause[0] * swing)
            assert text is not None  # every frame but the first begins with an action
            self.swings.append(TurningPoint(frame=len(self.frames), swing=swing, cause=cause, text=text, changes=[]))
        self.frames.append({
            "step": self.taken, "round": self.game.round_number(state), "to_act": actor if actor >= 0 else None,
            "chance": self.appraiser.chance(state), "view": self.coach.presenter.view(state),
            "seat": self._seat, "played": self._played, "lines": self._lines,
        })  # fmt: skip

    def take(self, step: str) -> None:
        before, actor = self.state, self.game.to_act(self.state)
        self.exact = self.exact and self.appraiser.is_exact(before)
        if actor != CHANCE:
            self._begin_frame(actor, self.coach.presenter.label(before, step))
            self._judge(before, actor, step)
        story: Story[Any] = []
        self.state, self.taken = self.game.advance(before, step, story), self.taken + 1
        first = len(self._lines)
        self.events += story
        self.event_frames += [len(self.frames)] * len(story)
        for event, _ in story:
            self._lines.append({"type": event_type(event), "text": self.coach.presenter.tell(event).text})
            self.dice.add(event)
        if actor == CHANCE:
            self._weigh_luck(before, step, self._lines[first]["text"] if story else self._played)

    def _weigh_luck(self, state: Any, result: str, text: Phrase | None) -> None:
        chance = self.game.chance(state)
        weights = chance.outcomes()
        worths = {each: self.appraiser.chance(self.game.advance(state, each)) for each in weights}
        luck = worths[result] - sum(worths[each] * weight for each, weight in weights.items()) / len(chance.urn)
        self.luck += luck
        self._causes.append((luck, "luck", text))
        if chance.seat is not None:
            self.scores[chance.seat]["luck"] += side_of(self.game, chance.seat) * luck

    def _judge(self, state: Any, seat: int, action: str) -> None:
        if len(self.game.legal_actions(state)) == 1:
            return
        score, side = self.scores[seat], side_of(self.game, seat)
        score["decisions"] += 1
        worths = self.appraiser.weigh(state, action)
        loss = shortfall(worths, action, side)
        if is_close(worths, action, side) and not self.appraiser.is_exact(state):
            return
        score["errors"] += loss
        self.skill -= side * loss
        if loss >= LEAST_MISTAKE:
            score["mistakes"] += 1
            best, played = next(iter(worths)), self.coach.named(state, action)
            better: BetterAction = {**self.coach.named(state, best), **self.coach.explained(state, best)}
            frame, when = len(self.frames) - 1, self.game.round_number(state)
            worth = games_won(loss, self.appraiser.is_exact(state))
            self.mistakes.append(
                Mistake(frame=frame, seat=seat, round=when, loss=loss, played=played, better=better, worth=worth)
            )
            self._causes.append((-side * loss, "mistake", played["text"]))

    def shown(self, frame: int) -> Shown:
        chance, to_act = self.frames[frame]["chance"], self.frames[frame]["to_act"]
        return Shown.of(chance, self.exact or (to_act is None and chance in (0, 1)))

    def turning_points(self) -> list[TurningPoint]:
        """The largest swings. One of luck is left out unless the chance, as it is shown, moved the same way."""
        found = []
        for point in self.swings:
            if point["cause"] == "luck":
                before, after = self.shown(point["frame"] - 1), self.shown(point["frame"])
                if (after.percent - before.percent) * point["swing"] <= 0:
                    continue
                point["changes"] = swing_texts(before, after, self.game.cooperative)
            if abs(point["swing"]) >= LEAST_SWING:
                found.append(point)
        largest = sorted(found, key=lambda point: -abs(point["swing"]))[:TURNING_POINTS]
        return sorted(largest, key=lambda point: point["frame"])

    def story(self, outcome: Outcome | None, stop: Stop | None) -> list[Moment]:
        presenter, moments = self.coach.presenter, []
        for each in best_of(presenter.highlights(self.events)):
            frame, number = self.event_frames[each.at], self.game.round_number(self.events[each.at][1])
            moments.append(Moment(frame=frame, round=number, kind="event", art=each.art, text=each.text))
        worst = max(self.mistakes, key=lambda mistake: mistake["loss"], default=None)
        if worst and worst["loss"] >= LEAST_SWING:
            moments.append(key_choice(worst, self.game.cooperative))
        text = verdict(presenter, self.state, outcome, stop)
        ending = Moment(frame=len(self.frames) - 1, round=self.frames[-1]["round"], kind="ending", art=None, text=text)
        return [*sorted(moments, key=lambda moment: moment["frame"]), ending]


def review(
    coach: Coach, steps: Sequence[str], stop: Stop | None, progress: Callable[[int], object] | None = None
) -> Review:
    """Review a game whose steps are known to be legal. docs/bots.md describes the answer."""
    game = coach.game
    run = _Reviewer(coach, *after_set_up(game, steps))
    for step in steps[run.taken :]:
        run.take(step)
        if game.to_act(run.state) != CHANCE or run.taken == len(steps):
            run.end_frame()
        if progress:
            progress(1)

    outcome, frames = final_outcome(game, run.state, stop), run.frames
    result = None if outcome is None or outcome.reason == "abandoned" else float(0 in outcome.winners)
    start, end = frames[0]["chance"], frames[-1]["chance"] if result is None else result
    sums = Sums(run.shown(0), run.shown(-1), result, run.luck, run.skill, run.exact)
    standard_cards = not coach.presenter.components()["pack"]
    return {
        "story": run.story(outcome, stop),
        "summary": sums.summary(game.cooperative),
        "ledgers": [sums.ledger(seat, standard_cards) for seat in range(1 if game.cooperative else game.seats)],
        "exact": run.exact,
        "cooperative": game.cooperative,
        "start": start,
        "result": result,
        "totals": {"luck": run.luck, "skill": run.skill, "rest": end - start - run.luck - run.skill},
        "seats": run.scores,
        "turning_points": run.turning_points(),
        "mistakes": run.mistakes,
        "dice": run.dice.rows(),
        "frames": frames,
    }
