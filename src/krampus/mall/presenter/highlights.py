"""The events that a team would tell of afterwards: gifts won, captures, rescues and the last hour."""

from collections.abc import Iterator, Sequence

from krampus.art import picture_or
from krampus.core.game import Event, Highlight
from krampus.mall import events
from krampus.mall.box import Box
from krampus.mall.state import MIDNIGHT, State
from krampus.text import Phrase, phrase, who


def highlights(box: Box, story: Sequence[tuple[Event, State]]) -> list[Highlight]:
    return [*_gifts(box, story), *_portal(box, story), *_last_hour(story)]


def _gifts(box: Box, story: Sequence[tuple[Event, State]]) -> Iterator[Highlight]:
    for at, (event, state) in enumerate(story):
        if not isinstance(event, events.MonsterDefeated):
            continue
        # The store is cleared, and then everybody inside who needs its gift gains it.
        next_events = story[at + 2 : at + 2 + len(state.shoppers)]
        gains = [(gain.seat, after) for gain, after in next_events if isinstance(gain, events.GiftGained)]
        if not gains or not isinstance(story[at + 1][0], events.StoreCleared):
            continue
        shop, seats = box.pack.stores[event.store - 1], [seat for seat, _ in gains]
        last = not any(shopper.needs for shopper in gains[-1][1].shoppers)
        text = phrase(
            "story.last_blow" if last else "story.gift.own" if seats == [event.seat] else "story.gift",
            who=who(event.seat),
            monster=box.monsters[event.monster].name,
            store=shop.name,
            gift=shop.gift,
            players=phrase("story.everyone") if len(seats) == len(state.shoppers) else [who(seat) for seat in seats],
        )
        drawing = "sword" if last else picture_or(shop.gift_art, "present")
        yield Highlight(at, text, drawing, "last_blow" if last else "gift", 100 if last else 4 + len(seats) / 10)


def _portal(box: Box, story: Sequence[tuple[Event, State]]) -> Iterator[Highlight]:
    """A capture that a rescue undid is told with that rescue."""
    gentle = box.pack.story.gentle
    attacker = phrase("story.krampus")
    captures: dict[int, tuple[int, Phrase]] = {}
    for at, (event, state) in enumerate(story):
        match event:
            case events.DefenseRolled(monster=monster):
                attacker = phrase("story.monster", monster=box.monsters[monster].name)
            case events.Lashed():
                attacker = phrase("story.krampus")
            case events.Captured(seat):
                captures[seat] = at, attacker
            case events.Rescued(seat):
                key = "story.rescue.gentle" if gentle else "story.rescue"
                text = phrase(key, who=who(state.seat), friend=who(seat), monster=captures.pop(seat)[1])
                yield Highlight(at, text, "heart", "rescue", 7)
    for seat, (at, captor) in captures.items():
        text = phrase("story.capture.gentle" if gentle else "story.capture", who=who(seat), monster=captor)
        yield Highlight(at, text, "pillow" if gentle else "portal", "capture", 9)


def _last_hour(story: Sequence[tuple[Event, State]]) -> Iterator[Highlight]:
    for at, (event, state) in enumerate(story):
        if isinstance(event, (events.HourStruck, events.HourWarded)) and event.hour == MIDNIGHT - 1:
            missing = sum(len(shopper.needs) for shopper in state.shoppers)
            if isinstance(event, events.HourWarded):
                yield Highlight(at, phrase("story.ward"), "pocket-watch", "ward", 6)
            else:
                yield Highlight(at, phrase("story.last_hour", hour=event.hour, count=missing), "hourglass", "hour", 3)
