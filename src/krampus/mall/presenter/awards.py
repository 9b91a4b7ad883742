"""One award for each shopper of a finished game: true of that game, and unlike anybody else's."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from krampus.core.game import Event
from krampus.core.record import story_of
from krampus.core.views import Award
from krampus.mall import events
from krampus.mall.game import Mall
from krampus.mall.state import State
from krampus.text import phrase


class _Kind(NamedTuple):
    art: str
    least: int = 1  # the count that earns it
    for_the_best: bool = False  # its words say that nobody did better


# The most prized first. Each is named for the deed that it counts.
_KINDS = {
    "rescues": _Kind("rope"),
    "last_blow": _Kind("bell"),
    "close_calls": _Kind("heart"),
    "most_monsters": _Kind("sword", 2, for_the_best=True),
    "hours_saved": _Kind("pocket-watch"),
    "items_given": _Kind("basket"),
    "first_done": _Kind("skates"),
    "gifts_for_others": _Kind("angel", 2),
    "dodges": _Kind("shield", 3),
    "long_shots": _Kind("slingshot"),
    "barred": _Kind("frozen-lock", 3),
    "items_used": _Kind("trolley", 3),
    "misses": _Kind("wet-floor", 4),
    "captures": _Kind("portal"),
    "entries": _Kind("slippers", 3),
    "monsters": _Kind("candy-cane"),
    "wounds": _Kind("cocoa"),
    "gifts": _Kind("present"),
    "rolls": _Kind("d10"),
    "waits": _Kind("hourglass"),
}
_KEEPSAKES = ("candle", "gingerbread", "snowman", "carols", "bell", "cocoa")  # by seat
_LONG_ODDS = 1 / 3


def awards(game: Mall, steps: Sequence[str]) -> list[Award]:
    counts: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for deed, seat in _deeds(story_of(game, steps)):
        counts[deed][seat] += 1

    def earners(name: str) -> list[int]:
        """The best first."""
        kind, best = _KINDS[name], max(counts[name].values(), default=0)
        least = max(kind.least, best * kind.for_the_best)
        return [seat for seat, count in counts[name].most_common() if count >= least]

    holders: dict[str, int] = {}
    for name in _KINDS:
        if free := [seat for seat in earners(name) if seat not in holders.values()]:
            holders[name] = free[0]

    def make_room(seat: int, tried: set[str]) -> bool:
        """Give a seat an award that it has earned, if need be by finding its holder another."""
        for name in _KINDS:
            if name not in tried and seat in earners(name):
                tried.add(name)
                if name not in holders or make_room(holders[name], tried):
                    holders[name] = seat
                    return True
        return False

    for seat in range(game.seats):
        if seat not in holders.values():
            make_room(seat, set())
    won = {seat: _award(seat, name, counts[name][seat]) for name, seat in holders.items()}
    return [won.get(seat) or _keepsake(seat) for seat in range(game.seats)]


def _award(seat: int, name: str, count: int) -> Award:
    title, text = phrase(f"award.{name}"), phrase(f"award.{name}.text", count=count)
    return Award(seat=seat, title=title, text=text, art=_KINDS[name].art)


def _keepsake(seat: int) -> Award:
    """For a shopper whose game was too short to earn anything that the others had not."""
    art = _KEEPSAKES[seat]
    return Award(seat=seat, title=phrase(f"keepsake.{art}"), text=phrase("keepsake.text"), art=art)


def _deeds(story: Iterable[tuple[Event, State]]) -> Iterator[tuple[str, int]]:
    """Each thing that counts toward an award, with whose it is."""
    somebody_done = False
    wardens: list[int] = []  # who played each ward that is still to work
    before: State | None = None
    for event, state in story:
        if isinstance(event, events.EntryRolled | events.AttackRolled | events.RescueRolled | events.DefenseRolled):
            success = event.face >= event.check.need
            yield "rolls", event.seat
            if success and event.check.odds <= _LONG_ODDS:
                yield "long_shots", event.seat
        if before and state.wards > before.wards:
            wardens += [state.seat] * (state.wards - before.wards)
        before = state
        match event:
            case events.EntryRolled(seat):
                yield "entries" if success else "barred", seat
            case events.AttackRolled(seat) if not success:
                yield "misses", seat
            case events.DefenseRolled(seat) if success:
                yield "dodges", seat
                if state.shoppers[seat].hp == 1:
                    yield "close_calls", seat
            case events.RescueRolled(seat) if success:
                yield "rescues", seat
            case events.MonsterDefeated(seat):
                yield from (("monsters", seat), ("most_monsters", seat))
            case events.GiftGained(seat):
                yield "gifts", seat
                if seat != state.seat:
                    yield "gifts_for_others", state.seat
                if not any(shopper.needs for shopper in state.shoppers):
                    yield "last_blow", state.seat
                if not state.shoppers[seat].needs and not somebody_done:
                    somebody_done = True
                    yield "first_done", seat
            case events.HourWarded() if wardens:
                yield "hours_saved", wardens.pop(0)
            case events.ItemGiven(seat):
                yield "items_given", seat
            case events.ItemUsed(seat):
                yield "items_used", seat
            case events.Wounded(seat):
                yield "wounds", seat
            case events.Captured(seat):
                yield "captures", seat
            case events.Waited(seat):
                yield "waits", seat
