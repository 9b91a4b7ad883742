"""A review's figures as they are shown, and the sentences about them. Both come from the same rounded numbers."""

from math import floor
from typing import Final, NamedTuple

from krampus.coach.messages import Ledger, LedgerRow
from krampus.text import Phrase, phrase, who

ESTIMATE_STEP: Final = 5  # as in web/coach/format.js, which draws the win-chance bar
EVEN, LARGE = 5, 25  # points of luck or skill, over a whole game


def points(amount: float, step: int = 1) -> int:
    """Round to whole hundredths, or to a `step` of them. A half rounds up, as it does on the page."""
    return step * floor(100 * amount / step + 0.5)


def games_won(loss: float, exact: bool) -> Phrase:
    """What a better choice is worth."""
    return phrase("review.worth" if exact else "review.worth.about", count=points(loss))


class Shown(NamedTuple):
    """A win chance, no finer than it is known. Only what is certain reads 0% or 100%."""

    percent: int
    step: int
    certain: bool

    @classmethod
    def of(cls, chance: float, exact: bool) -> "Shown":
        step = 1 if exact else ESTIMATE_STEP
        return cls(points(chance, step), step, exact and chance in (0, 1))

    def percent_for(self, seat: int) -> int:
        return 100 - self.percent if seat else self.percent

    def text(self, seat: int) -> Phrase:
        percent = self.percent_for(seat)
        if self.certain or 0 < percent < 100:
            return phrase("ui.percent", figure=percent)
        if percent:
            return phrase("ui.percent.over", figure=100 - self.step)
        return phrase("ui.percent.under", figure=self.step)


def swing_texts(before: Shown, after: Shown, cooperative: bool) -> list[Phrase]:
    """Say how the win chance changed, for the team or for each rival."""
    owners = [phrase("review.team")] if cooperative else [who(0), who(1)]
    return [
        phrase("review.swing", who=owner, before=before.text(seat), after=after.text(seat))
        for seat, owner in enumerate(owners)
    ]


class Sums:
    """How seat 0's chance at the start became the result, in whole points that add up."""

    def __init__(self, start: Shown, last: Shown, result: float | None, luck: float, skill: float, exact: bool) -> None:
        self.start, self.exact, self.finished = start, exact, result is not None
        self.end = last if result is None else Shown.of(result, True)
        gained, choices = last.percent - start.percent, points(skill)
        # What rounding leaves over goes to the guesswork if there is any, and else to luck.
        dice = gained - choices if exact else points(luck)
        self.parts = {"luck": dice, "skill": choices, "rest": gained - dice - choices}
        self.parts["resigned"] = self.end.percent - last.percent

    def summary(self, cooperative: bool) -> list[Phrase]:
        """Luck and skill, in a sentence each."""
        luck, skill = self.parts["luck"], self.parts["skill"]
        if cooperative:
            dice = "even" if abs(luck) < EVEN else f"{'good' if luck > 0 else 'bad'}.{_degree(luck)}"
            return [
                phrase(f"review.team.luck.{dice}"),
                phrase(f"review.team.skill.{_degree(skill) if skill else 'clean'}"),
            ]
        return [
            phrase(f"review.{part}.{'even' if abs(amount) < EVEN else _degree(amount)}", who=who(int(amount < 0)))
            for part, amount in (("luck", luck), ("skill", skill))
        ]

    def ledger(self, seat: int, standard_cards: bool) -> Ledger:
        """The sums from one seat's side. It has no rows if one passes 100, as it can in a long game."""
        basis = phrase("review.exact" if self.exact else "review.estimate" if standard_cards else "review.rough")
        if any(abs(amount) > 100 for amount in self.parts.values()):
            return {"rows": [], "notes": [phrase("review.to_and_fro"), basis]}
        level, end = self.start.percent_for(seat), self.end.percent_for(seat)
        rows = [_row("start", 0, level, self.start.text(seat))]
        for part, amount in self.parts.items():
            if (change := -amount if seat else amount) or part in ("luck", "skill"):
                key = "review.plus" if change > 0 else "review.minus" if change else "review.nil"
                rows.append(_row(part, level, level + change, phrase(key, figure=abs(change))))
                level += change
        rows.append(_row("left" if not self.finished else "won" if end else "lost", 0, end, self.end.text(seat)))
        return {
            "rows": rows,
            "notes": [phrase("review.units"), basis, *[phrase("review.rest")] * bool(self.parts["rest"])],
        }


def _degree(amount: int) -> str:
    return "large" if abs(amount) >= LARGE else "small"


def _row(part: str, before: int, after: int, figure: Phrase) -> LedgerRow:
    return LedgerRow(part=part, label=phrase(f"review.part.{part}"), before=before, after=after, figure=figure)
