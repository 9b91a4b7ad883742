"""A guided game: a record, with a note for the learner at each of their decisions."""

from typing import NamedTuple

from krampus.core.game import AnyGame
from krampus.core.record import Record, Seat, Stop, make_record


class Lesson(NamedTuple):
    record: Record
    notes: dict[int, str]  # a message key, by the number of steps before it; each stands until the next


def scripted(game: AnyGame, seats: list[Seat], script: str, stop: Stop | None = None) -> Lesson:
    """Parse steps that are separated by white space. Among them, "[name]" shows the note "lesson.<game>.<name>"."""
    steps: list[str] = []
    notes = {}
    for word in script.split():
        if word.startswith("["):
            notes[len(steps)] = f"lesson.{game.name}.{word.strip('[]')}"
        else:
            steps.append(word)
    return Lesson(make_record(game, seats, steps, stop), notes)
