"""What a worker does: play some deals of one series, and count what happened."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Literal, NamedTuple, TypeAlias

from krampus.core.chance import derive_seed
from krampus.core.game import Bot
from krampus.lab.balance.blanks import DECKS, Subject, made_blank, with_blanks
from krampus.lab.balance.deal import Deal, Moment
from krampus.lab.balance.usage import usage
from krampus.lab.teams import Teams
from krampus.mall.bots.steady import Steady
from krampus.mall.cards import Pack
from krampus.mall.game import Mall
from krampus.mall.state import MIDNIGHT, State

ENDINGS = ("gifts", "midnight", "portal", "unfinished")
# What a card may change. The lead is the hours left at a win, or minus the stores left at a loss: it still moves when
# nearly every game is won, or lost.
MEASURES = ("wins", "lead", "wounds", "captures")
_STEPS_A_THOUGHT = {"expert": 20}  # a step of its game takes about this many of anybody else's

# How often each measure took each value. Whole numbers add up to the same in any order, on any machine.
Tally: TypeAlias = Counter[tuple[str, int]]
Lineup: TypeAlias = tuple[str, ...]  # the ids of a team's lists

DEALS, PLAYED, STEPS = ("deals", 0), ("played", 0), ("steps", 0)


class Series(NamedTuple):
    """Deals that answer one question. No two series share any luck."""

    # Beside another pack, the cards that differ are judged apart: as they are ("changed") and as they were ("former").
    kind: Literal["cell", "cards", "changed", "former", "lists", "lineups"]
    players: int
    difficulty: str = "normal"
    bot: str = "steady"

    @property
    def compares_packs(self) -> bool:
        return self.bot == "steady" and self.kind in ("cell", "cards", "changed")


class Job(NamedTuple):
    place: int  # in the order of the study's jobs
    series: Series
    numbers: range
    seed: int
    pack: Pack
    against: Pack | None = None
    lineups: tuple[Lineup, ...] = ()
    subjects: tuple[Subject, ...] = ()
    take_out_every: int = 0  # so many deals, each card is taken out too


class Done(NamedTuple):
    place: int
    series: Series
    tally: Tally


def work(job: Job) -> Done:
    series, tally = job.series, Tally()
    setting = series.players, series.difficulty, series.bot
    teams = Teams(with_blanks(job.pack) if job.subjects else job.pack, *setting)
    others = Teams(job.against, *setting) if job.against else None
    blanks = _Blanks(job.pack)
    seed = derive_seed("balance", job.seed, *series)
    for number in job.numbers:
        deal = Deal(*teams.deal(seed, number), seed, number)
        last = deal.watch() if job.subjects else deal.play()
        end = last.state
        tally.update(_measures(end))
        if others:
            tally.update(_beside(end, deal.play_other(*others.deal(seed, number)).state))
        if job.subjects:
            tally.update((f"{card} times {what}", 0) for card, what in usage(deal))
            for card in job.subjects:
                # Blanking many copies takes a game of its own and has a larger effect, so it gets half the deals.
                tally.update(blanks.judge(deal, last, card, every_copy=series.kind != "cards" or number % 2 == 0))
        elif series.kind == "lists":
            tally.update(_with_and_without_each_list(deal, end, number))
        elif series.kind == "lineups":
            tally.update(_with_each_lineup(deal, end, job.lineups))
        tally[STEPS] += deal.steps * _STEPS_A_THOUGHT.get(series.bot, 1)  # without what only the JSON needs
        if job.take_out_every and number % job.take_out_every == 0:
            for card in [card for card in job.subjects if card.section in DECKS.values()]:
                tally[f"{card} out", _won((deal.play_without(card) or last).state) - _won(end)] += 1
        tally.update({DEALS: 1, PLAYED: deal.played})
    return Done(job.place, series, tally)


class _Blanks:
    def __init__(self, pack: Pack) -> None:
        self._pack, self._team = pack, lru_cache(64)(self._make_team)

    def _make_team(self, blank: Subject, shoppers: tuple[str, ...]) -> tuple[Mall, Bot[State]]:
        game = Mall(len(shoppers), pack=made_blank(self._pack, blank), shoppers=shoppers)
        return game, Steady(game)

    def judge(self, deal: Deal, end: Moment, card: Subject, every_copy: bool) -> Iterator[tuple[str, int]]:
        """The game with the card less that with a blank: for one copy if it came up, and for all in any case."""
        seated = deal.game.pieces[: deal.game.seats]
        team = partial(self._team, card, seated)
        if card.section == "shoppers":
            copies, one = 1, deal.play_other(*team()) if card.id in seated else None
        elif card.section == "monsters":
            copies, one = 0, deal.play_with_one_blank(card.id)
        else:
            copies = getattr(deal.game.initial_state(), card.section).cards.count(card.id)
            one = deal.play_with_blanks(card, 1)
        if one:
            changes = [mine - its for mine, its in zip(_course(end), _course(one), strict=True)]
            yield from zip([f"{card} {measure}" for measure in MEASURES], changes, strict=False)
            yield f"{card} changed", any(changes)
        if copies == 1:
            yield f"{card} game", _won(end.state) - _won((one or end).state)
        elif every_copy:
            blank = deal.play_with_blanks(card, copies) if copies else deal.play_with_changed(card.id, team)
            yield f"{card} game", _won(end.state) - _won((blank or end).state)


def _course(end: Moment) -> tuple[int, ...]:
    """The `MEASURES`, and then whatever else would show that a game went differently."""
    state, needs = end.state, {need for shopper in end.state.shoppers for need in shopper.needs}
    lead = MIDNIGHT - state.hour if _won(state) else -len(needs)
    kept = sum(shopper.hp for shopper in state.shoppers), sum(shopper.virtue for shopper in state.shoppers)
    return _won(state), lead, end.wounds, state.captures, state.turns, state.hour, *kept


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
        other = deal.play_with_lists([*dealt[:seat], spare[0], *dealt[seat + 1 :]])
        yield f"list {card}", _won(end) - _won(other.state)
    seat = number % seats
    for card in spare:
        yield f"list {card}", _won(deal.play_with_lists([*dealt[:seat], card, *dealt[seat + 1 :]]).state) - _won(end)


def _with_each_lineup(deal: Deal, end: State, lineups: tuple[Lineup, ...]) -> Iterator[tuple[str, int]]:
    """Whoever was dealt one of its lists keeps it. The others take the rest, in the order of the shuffle."""
    dealt = deal.lists[: deal.game.seats]
    for lineup in lineups:
        rest = (card for card in deal.lists if card in lineup and card not in dealt)
        lists = [card if card in lineup else next(rest) for card in dealt]
        other = end if lists == dealt else deal.play_with_lists(lists).state
        yield f"lineup {' '.join(lineup)}", _won(other) - _won(end)
