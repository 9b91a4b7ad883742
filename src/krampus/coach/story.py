"""The story of a game: its few best moments, the choice that mattered most, and how it ended."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from krampus.coach.messages import Mistake, Moment
from krampus.core.game import Highlight
from krampus.text import Phrase, phrase, who, without_odds

MOST_HIGHLIGHTS: Final = 5


def best_of(highlights: Sequence[Highlight]) -> list[Highlight]:
    """The weightiest, and of equals the latest. Each counts for less, the more of its kind have been told."""
    told: Counter[str] = Counter()
    ranked = []
    for each in sorted(highlights, key=lambda each: (-each.weight, -each.at)):
        told[each.kind] += 1
        ranked.append((each.weight / told[each.kind], each))
    best = sorted(ranked, key=lambda entry: -entry[0])[:MOST_HIGHLIGHTS]
    return sorted((each for _, each in best), key=lambda each: each.at)


def key_choice(mistake: Mistake, cooperative: bool) -> Moment:
    """Tell a mistake as a moment of the story. In a team, nobody is blamed by name."""
    better = mistake["better"]
    played, advised = without_odds(mistake["played"]["text"]), without_odds((better["next"] or better)["text"])
    text: Phrase = phrase(
        "story.choice.twin" if played == advised else "story.choice",
        who=phrase("review.team") if cooperative else who(mistake["seat"]),
        played=played,
        better=advised,
    )
    return Moment(frame=mistake["frame"], round=mistake["round"], kind="choice", art=None, text=text)
