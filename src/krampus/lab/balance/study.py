"""Which games a report needs, in what order, and the tallies so far."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import combinations
from math import ceil
from typing import Any

from krampus.lab.balance.blanks import Subject, subjects_of
from krampus.lab.balance.differences import changed_cards
from krampus.lab.balance.jobs import DEALS, STEPS, Done, Job, Lineup, Series, Tally, work
from krampus.lab.executor import Executor
from krampus.library.shoppers import shoppers_differ
from krampus.mall.cards import DIFFICULTIES, PLAYER_COUNTS, Pack
from krampus.mall.game import Mall

BOTS = ("random", "casual", "steady", "expert")
MOST_LINEUPS = 20
MOST_BY_DEFAULT = 4000

# Deals in a series, for each deal on which the cards are judged.
_SHARES = {
    **dict.fromkeys(("cards", "changed", "former"), Fraction(1)),
    "lists": Fraction(1, 4),
    "lineups": Fraction(1, 6),
    "steady": Fraction(1, 4),
    "casual": Fraction(1, 20),
    "random": Fraction(1, 20),
    "expert": Fraction(1, 50),
}
_UNCHANGED = Fraction(1, 6)  # of its share, for all else, when some cards differ from the other pack's
_ONLY_IN_JSON = ("lineups", "random", "expert")
_JSON_BY_DEFAULT = 4  # without --games, those and the taking out of cards get one deal in so many
_TRIAL = 12  # games played first, to learn what a deal of this pack costs
# In steps, not in seconds, so that a seed gives the same report on any machine.
_BUDGET = 8_400_000
_STEPS_A_JOB = 60_000


class Study:
    """`games` is the number of deals on which each card is judged. Without it, the study fits itself to a budget.

    `for_json` adds the games behind the JSON's fields that the report does not show. They change no other figure.
    """

    def __init__(
        self,
        pack: Pack,
        against: Pack | None = None,
        players: int = 4,
        games: int | None = None,
        seed: int = 0,
        bots: Iterable[str] = BOTS,
        for_json: bool = False,
    ) -> None:
        self.pack, self.against, self.players, self.seed = pack, against, players, seed
        self.bots = tuple(bot for bot in bots if for_json or bot not in _ONLY_IN_JSON)
        self.box = Mall(players, pack=pack).box
        self.deals_shoppers = any(shoppers_differ(Mall(pack=each)) for each in (pack, against) if each)
        self.lineups = _lineups(self.box.lists, players)
        self.subjects = {
            Series(kind, players): cards for kind, cards in _subjects(pack, against, players).items() if cards
        }
        self.leading = next(iter(self.subjects))  # the series that gets all the deals
        self._lists_differ = against is not None and Mall(players, pack=against).box.lists != self.box.lists
        series = list(self.subjects)
        if self.lineups:
            series += [Series("lists", players), *[Series("lineups", players)] * for_json]
        for bot in sorted(self.bots, key=lambda bot: -_SHARES[bot]):
            series += [Series("cell", count, level, bot) for count in PLAYER_COUNTS for level in DIFFICULTIES]
        self.tallies = {each: Tally() for each in series}
        self._asked, self.games = games, games or MOST_BY_DEFAULT
        self._json_every = for_json * (1 if games else _JSON_BY_DEFAULT)

    def share(self, series: Series) -> Fraction:
        share = _SHARES[_name(series)] / (self._json_every if _name(series) in _ONLY_IN_JSON else 1)
        differs = series.kind in ("changed", "former") or (series.kind == "lists" and self._lists_differ)
        return share if differs or self.leading.kind == "cards" else share * _UNCHANGED

    def size_up(self, executor: Executor) -> None:
        """Play the first few deals of every series. They count like any others."""
        trial = min(self.games, _TRIAL)
        self._play(executor, trial, lambda series: 1)
        if self._asked is None:
            shown = [series for series in self.tallies if _name(series) not in _ONLY_IN_JSON]
            fitting = int(_BUDGET / sum(self.share(series) * self._cost(series) for series in shown))
            self.games = max(trial, min(MOST_BY_DEFAULT, fitting - fitting % (50 if fitting > 500 else 10)))

    def finish(self, executor: Executor, progress: Callable[[int], object] = lambda deals: None) -> None:
        """After `size_up`. Whenever it is stopped, all the series have come about equally far."""
        sizes = {series: max(1, int(_STEPS_A_JOB / self._cost(series))) for series in self.tallies}
        self._play(executor, self.games, sizes.__getitem__, progress)

    @property
    def deals_done(self) -> int:
        return sum(tally[DEALS] for tally in self.tallies.values())

    @property
    def deals_planned(self) -> int:
        return sum(ceil(self.games * self.share(series)) for series in self.tallies)

    def _cost(self, series: Series) -> Fraction:
        return Fraction(self.tallies[series][STEPS], self.tallies[series][DEALS])

    def _play(
        self,
        executor: Executor,
        games: int,
        size: Callable[[Series], int],
        progress: Callable[[int], object] | None = None,
    ) -> None:
        # Counted in the order of the jobs. In the order of finishing, a study cut short would favour short games.
        early: dict[int, Done] = {}
        due = 0
        for done in executor.map_unordered(work, self._jobs(games, size)):
            early[done.place] = done
            while due in early:
                _, series, tally = early.pop(due)
                self.tallies[series] = self.tallies[series] + tally  # one assignment, which Ctrl+C cannot split
                due += 1
                if progress:
                    progress(tally[DEALS])

    def _jobs(self, games: int, size: Callable[[Series], int]) -> Iterator[Job]:
        parts = [
            _parts(series, tally[DEALS], ceil(games * self.share(series)), size(series))
            for series, tally in self.tallies.items()
        ]
        for place, (_, series, numbers) in enumerate(heapq.merge(*parts, key=lambda part: part[0])):
            against = self.against if series.compares_packs else None
            lineups = self.lineups if series.kind == "lineups" else ()
            pack, every = self.pack, self._json_every
            if series.kind == "former" and self.against:
                pack, every = self.against, 0
            yield Job(place, series, numbers, self.seed, pack, against, lineups, self.subjects.get(series, ()), every)


def _name(series: Series) -> str:
    return series.bot if series.kind == "cell" else series.kind


def _subjects(pack: Pack, against: Pack | None, players: int) -> dict[Any, tuple[Subject, ...]]:
    """By the kind of series that judges them."""
    changed = changed_cards(against, pack) if against else set()
    ours, theirs = subjects_of(pack, players), subjects_of(against, players) if against else []
    return {
        "changed": tuple(card for card in ours if card in changed),
        "former": tuple(card for card in theirs if card in changed),
        "cards": tuple(card for card in ours if card not in changed),
    }


def _parts(series: Series, start: int, stop: int, size: int) -> Iterator[tuple[float, Series, range]]:
    """Each with how far along its series it begins. They start small, so that no series gets far ahead."""
    while start < stop:
        end = min(stop, start + min(size, 1 + start // 2))
        yield start / stop, series, range(start, end)
        start = end


def _lineups(lists: dict[str, tuple[int, ...]], players: int) -> tuple[Lineup, ...]:
    """Every set of lists that a team could take, or those with the least and the most shopping. None with no choice."""

    def shopping(lineup: Lineup) -> tuple[int, int]:
        stores = [store for card in lineup for store in lists[card]]
        return len(set(stores)), len(stores)

    every = sorted(combinations(lists, players), key=shopping)
    if len(every) > MOST_LINEUPS:
        del every[MOST_LINEUPS // 2 : -MOST_LINEUPS // 2]
    return tuple(every) if len(every) > 1 else ()
