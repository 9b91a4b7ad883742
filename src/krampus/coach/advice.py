"""Advice on one position: the win chance, and a hint."""

from typing import Any, Final

from krampus.catalog import appraiser_of, presenter_of
from krampus.coach.messages import Advice, Explanation, Hint, Option, Outlook
from krampus.core.appraisal import Appraiser, Worth
from krampus.core.game import AnyGame
from krampus.text import phrase

MOST_OPTIONS: Final = 6
_EQUAL: Final = 1e-5  # above the solver's own error


def side_of(game: AnyGame, seat: int) -> int:
    """1 if what is good for seat 0 is good for this seat, and else -1."""
    return 1 if game.cooperative or seat == 0 else -1


def shortfall(worths: dict[str, Worth], action: str, side: int) -> float:
    """The win chance that an action gives away against the best."""
    best = next(iter(worths.values()))
    return max(0.0, side * (best.chance - worths[action].chance))


def is_close(worths: dict[str, Worth], action: str, side: int) -> bool:
    """Whether an action cannot be told apart from the best."""
    return shortfall(worths, action, side) <= max(worths[action].noise, _EQUAL)


class Coach:
    def __init__(self, game: AnyGame) -> None:
        self.game, self.presenter = game, presenter_of(game)
        self.appraiser: Appraiser[Any] = appraiser_of(game)

    def outlook(self, state: Any) -> Outlook:
        return {"chance": self.appraiser.chance(state), "exact": self.appraiser.is_exact(state)}

    def named(self, state: Any, action: str) -> Advice:
        return {"id": action, "text": self.presenter.label(state, action)}

    def explained(self, state: Any, action: str) -> Explanation:
        """An action's reason, which may lie in those that follow it. `next` is the best use of dice just kept."""
        plan = [(state, action)]
        while self.presenter.leads_on(*plan[-1]):
            now = self.game.advance(*plan[-1])
            plan.append((now, next(iter(self.appraiser.weigh(now)))))
        keeping = "then" in self.presenter.offer(state, action) and len(plan) > 1 and plan[1][1] != "end"
        following = self.named(*plan[1]) if keeping else None
        if self.game.foregone_outcome(state):
            return {"reason": phrase("reason.certain"), "next": following}
        return {"reason": self.presenter.reason(plan[keeping:]), "next": following}

    def hint(self, state: Any) -> Hint:
        """The best actions of the seat to act, each with the chance that its side then wins."""
        seat, exact = self.game.to_act(state), self.appraiser.is_exact(state)
        worths, side = self.appraiser.weigh(state), side_of(self.game, seat)
        options: list[Option] = []
        for action, worth in worths.items():
            option = self.named(state, action)
            # Keeping one die or its twin reads the same, and the better of the two has come first.
            if len(options) < MOST_OPTIONS and all(option["text"] != other["text"] for other in options):
                chance = worth.chance if side > 0 else 1 - worth.chance
                options.append({**option, "chance": chance, "close": is_close(worths, action, side)})
        return {"seat": seat, "exact": exact, "options": options, **self.explained(state, next(iter(worths)))}
