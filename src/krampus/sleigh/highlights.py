"""The events that two rivals would tell of afterwards: the catch, the springs, the thefts and the gifts."""

from collections.abc import Iterator, Sequence

from krampus.core.game import Event, Highlight
from krampus.sleigh import events
from krampus.sleigh.board import POLES
from krampus.sleigh.game import Sleigh
from krampus.sleigh.rules import certain_winner
from krampus.sleigh.state import Position, State
from krampus.text import Phrase, phrase, who


def highlights(game: Sleigh, story: Sequence[tuple[Event, State]]) -> Iterator[Highlight]:
    """Nothing counts once the winner is certain."""
    caught, leader = False, None
    for at, (event, state) in enumerate(story):
        position = state.position
        if deed := _scoring(event):
            own, other = position.scores[state.seat], position.scores[1 - state.seat]
            if certain_winner(position, game.variant) is not None:
                yield Highlight(at, phrase("story.winning", deed=deed), "present", "winning", 100)
                return
            standing = "ahead" if own > other else "level" if own == other else "behind"
            overtook = own > other and leader != state.seat
            leader = state.seat if overtook else leader
            text = phrase(f"story.score.{standing}", deed=deed, own=own, other=other)
            yield Highlight(at, text, "present", "score", 9 if overtook else 5)
        elif isinstance(event, events.Boarded) and not caught:
            caught = True
            yield Highlight(at, phrase("story.caught", who=who(event.seat)), "sleigh", "caught", 4)
        elif isinstance(event, events.Ejected):
            yield Highlight(at, _ejection(event, position), "face-spring", "ejection", 7 + position.aboard)
        elif isinstance(event, events.Took) and event.space in POLES:
            text = phrase("story.theft", who=who(event.seat), rival=who(1 - event.seat))
            yield Highlight(at, text, "face-hand", "theft", 4.5)


def _scoring(event: Event) -> Phrase | None:
    if isinstance(event, events.Banked):
        return phrase("story.banked", who=who(event.seat), count=event.gifts)
    return phrase("story.took", who=who(event.seat)) if isinstance(event, events.Took) and event.scored else None


def _ejection(event: events.Ejected, after: Position) -> Phrase:
    if event.seat == event.rider:
        return phrase("story.ejected.self", who=who(event.seat))
    key = "story.ejected.laden" if after.aboard else "story.ejected"
    return phrase(key, who=who(event.seat), rider=who(event.rider), count=after.aboard)
