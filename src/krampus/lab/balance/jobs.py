"""What a worker does: play some deals of one series, and count what happened."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from krampus.core.chance import derive_seed
from krampus.lab.balance.deal import Deal
from krampus.lab.teams import Teams
from krampus.mall.cards import Pack
from krampus.mall.state import MIDNIGHT, State

ENDINGS = ("gifts", "midnight", "portal", "unfinished")
_STEPS_A_THOUGHT = {"expert": 20}  # a step of its game takes about this many of anybody else's

# How often each measure took each value. Whole numbers add up to the same in any order, on any machine.
Tally: TypeAlias = Counter[tuple[str, int]]
Lineup: TypeAlias = tuple[str, ...]  # the ids of a team's lists

DEALS, PLAYED, STEPS = ("deals", 0), ("played", 0), ("steps", 0)


class Series(NamedTuple):
    """Deals that answer one question. No two series share any luck."""

    kind: Literal["cell", "cards", "lists", "lineups"]
    players: int
    difficulty: str = "normal"
    bot: str = "steady"

    @property
    def compares_packs(self) -> bool:
        return self.bot == "steady" and self.kind in ("cell", "cards")


class Job(NamedTuple):
    place: int  # in the order of the study's jobs
    series: Series
    numbers: range
    seed: int
    pack: Pack
    against: Pack | None = None
    lineups: tuple[Lineup, ...] = ()


class Done(NamedTuple):
    place: int
    series: Series
    tally: Tally


def work(job: Job) -> Done:
    series, tally = job.series, Tally()
    setting = series.players, series.difficulty, series.bot
    teams, others = Teams(job.pack, *setting), Teams(job.against, *setting) if job.against else None
    seed = derive_seed("balance", job.seed, *series)
    for number in job.numbers:
        deal = Deal(*teams.deal(seed, number), seed, number)
        end = deal.play()
        tally.update(_measures(end))
        if others:
            tally.update(_beside(end, deal.play_other(*others.deal(seed, number))))
        if series.kind == "cards":
            tally.update((f"{deck} {card}", _won(new) - _won(end)) for deck, card, new in deal.play_without_each())
        elif series.kind == "lists":
            tally.update(_with_and_without_each_list(deal, end, number))
        elif series.kind == "lineups":
            tally.update(_with_each_lineup(deal, end, job.lineups))
        tally.update({DEALS: 1, PLAYED: deal.played, STEPS: deal.steps * _STEPS_A_THOUGHT.get(series.bot, 1)})
    return Done(job.place, series, tally)


def _won(end: State) -> int:
    return int(end.ending == "gifts")


def _measures(end: State) -> Iterator[tuple[str, int]]:
    yield "ending", ENDINGS.index(end.ending or "unfinished")
    yield "rounds", _rounds(end)
    yield "captures", end.captures
    if _won(end):
        yield "hours left", MIDNIGHT - end.hour
    elif end.ending:
        needs = [need for shopper in end.shoppers for need in shopper.needs]
        yield "gifts missing", len(needs)
        yield "stores missing", len(set(needs))


def _rounds(end: State) -> int:
    return end.round if end.ending else end.round - 1  # it was stopped as the next round began


def _beside(end: State, other: State) -> Iterator[tuple[str, int]]:
    yield from ((f"other {measure}", value) for measure, value in _measures(other))
    yield "more wins", _won(end) - _won(other)
    yield "more rounds", _rounds(end) - _rounds(other)
    yield "more captures", (end.captures > 0) - (other.captures > 0)


def _with_and_without_each_list(deal: Deal, end: State, number: int) -> Iterator[tuple[str, int]]:
    """A list that was dealt gives way to a spare one, and a spare one takes somebody's place."""
    seats = deal.game.seats
    dealt, spare = deal.lists[:seats], deal.lists[seats:]
    for seat, card in enumerate(dealt):
        yield f"list {card}", _won(end) - _won(deal.play_with_lists([*dealt[:seat], spare[0], *dealt[seat + 1 :]]))
    seat = number % seats
    for card in spare:
        yield f"list {card}", _won(deal.play_with_lists([*dealt[:seat], card, *dealt[seat + 1 :]])) - _won(end)


def _with_each_lineup(deal: Deal, end: State, lineups: tuple[Lineup, ...]) -> Iterator[tuple[str, int]]:
    """Whoever was dealt one of its lists keeps it. The others take the rest, in the order of the shuffle."""
    dealt = deal.lists[: deal.game.seats]
    for lineup in lineups:
        rest = (card for card in deal.lists if card in lineup and card not in dealt)
        lists = [card if card in lineup else next(rest) for card in dealt]
        yield f"lineup {' '.join(lineup)}", 0 if lists == dealt else _won(deal.play_with_lists(lists)) - _won(end)
