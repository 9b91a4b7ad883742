"""The search for one cell's decks. It asks for games and is sent their tallies, so that cells can share an executor."""

from collections.abc import Generator, Sequence
from math import inf, sqrt
from typing import NamedTuple, TypeAlias, TypeVar

from krampus.lab.tune.curve import Curve
from krampus.lab.tune.decks import Cell, Decks, decks_of
from krampus.lab.tune.dials import DIALS, Dial, DialMove, Setting, clock, together, turn_all
from krampus.lab.tune.trials import Tally, Trial
from krampus.mall.cards import Pack

T = TypeVar("T")
Asking: TypeAlias = Generator[Trial, Tally, T]

ON_TARGET = 0.03  # decks as near as this are left alone
NEAR = 0.02  # changed decks are to be as near as this
_POINTS_A_COPY = 0.015  # a miss of this size is as bad as one more changed copy, and one twice the size as four
_FIRST_LOOK = 16  # a setting first gets this fraction of the games, and then twice as many at each look
_LEAST_GAMES = 25
_MOST_TRIES = 14
_LONG_GAME, _LONGER = 24, 1.5  # games drag if they average more rounds than this, and grew by more than this factor
_NOT_WORTH_IT = 0.1  # short of the target, a change must close this share of the gap that it leaves


class Found(NamedTuple):
    decks: Decks
    out_of_reach: bool = False  # no dial goes far enough


class Search:
    def __init__(self, pack: Pack, cell: Cell, target: float, games: int) -> None:
        self._pack, self._cell, self._target, self._games = pack, cell, target, games
        self._start = decks_of(pack, cell)
        self._tallies: dict[Decks, Tally] = {}
        self._dialled: list[Decks] = []  # those tried as an answer, and not only to see how far a dial goes

    def run(self) -> Asking[Found]:
        start = self._start
        yield from self._test(start, ON_TARGET, errors=2.5)
        if self._miss(start) <= ON_TARGET:
            return Found(start)
        harder = self._tallies[start].rate > self._target
        best = yield from self._turn(clock(self._pack, start, harder), brisk=True)
        if self._drags(best):
            best = start
        if self._is_good(best):
            return Found(best)

        if not any(self._gets_there(decks, harder) and not self._drags(decks) for decks in self._tallies):
            turns = yield from self._needed_turns(harder)
            if not self._gets_there(self._pushed(turns, harder), harder):
                return Found((yield from self._nearest(turns, harder)), out_of_reach=True)
            joint = yield from self._turn(together(self._pack, start, turns, harder))
            best = min(best, joint, key=self._likely_miss)
        # The steps were too coarse, and another dial may have finer ones. Dials turn one way, so it starts from short.
        short = [decks for decks in self._dialled if self._shortfall(decks, harder) > 0 and not self._drags(decks)]
        nearest = min(short, key=self._likely_miss, default=start)
        for make in DIALS:
            if self._is_good(best):
                break
            finer = yield from self._turn(make(self._pack, nearest, harder))
            best = min(best, finer, key=self._likely_miss)
            nearest = finer if self._shortfall(finer, harder) > 0 else nearest
        return Found(best)

    def _turn(self, dial: Dial, brisk: bool = False) -> Asking[Decks]:
        """The first setting that proves near enough, or else the nearest that was tried.

        A `brisk` turn gives up at a setting that drags, unless it plainly overshoots.
        """
        tried = {dial.settings[0]: dial.settings[0].decks()}
        for _ in range(_MOST_TRIES):
            setting = self._most_promising(dial.settings, tried)
            if setting in tried and self._has_failed(tried[setting]):
                if not (left := self._in_between(dial.settings, tried)):
                    break
                setting = self._most_promising(left, tried)
            decks = tried[setting] = setting.decks()
            self._dialled.append(decks)
            if not self._is_done(decks):
                yield from self._look(decks)
            if brisk and self._drags(decks) and self._tallies[decks].rate < self._target + self._error(decks):
                return decks
            yield from self._test(decks, NEAR, errors=1.0)
            if self._is_done(decks) and self._miss(decks) <= NEAR:
                return decks
        best = min(tried.values(), key=self._likely_miss)
        yield from self._test(best, ON_TARGET, errors=2.0)
        return best

    def _most_promising(self, settings: Sequence[Setting], tried: dict[Setting, Decks]) -> Setting:
        tallies = {setting: self._tallies[decks] for setting, decks in tried.items()}
        curve = Curve(self._target, [(setting.hardness, tally) for setting, tally in tallies.items()])

        def badness(setting: Setting) -> tuple[float, float]:
            miss = abs(curve.rate(setting.hardness, tallies.get(setting)) - self._target)
            return max(miss, NEAR), setting.cost + (miss / _POINTS_A_COPY) ** 2

        return min(settings, key=badness)

    def _in_between(self, settings: Sequence[Setting], tried: dict[Setting, Decks]) -> list[Setting]:
        """Harder than all that proved too easy, and easier than all that proved too hard."""
        too_easy = {setting: self._tallies[decks].rate > self._target for setting, decks in tried.items()}
        low = max((setting.hardness for setting in tried if too_easy[setting]), default=-inf)
        high = min((setting.hardness for setting in tried if not too_easy[setting]), default=inf)
        return [setting for setting in settings if low < setting.hardness < high]

    def _furthest_turns(self, harder: bool) -> Asking[list[DialMove]]:
        """Every dial at its end, but the clock only as far as helps: in a long game the stores fill with monsters."""
        others = [DialMove(dial) for dial in DIALS if dial is not clock]
        choices = [[DialMove(clock, share), *others] for share in (0.125, 0.25, 0.5, 1.0)]
        choices.append([*choices[-1], DialMove(clock)])  # as a last resort, once more from there
        best = choices[0]
        for turns in choices:
            decks, furthest = self._pushed(turns, harder), self._pushed(best, harder)
            if turns is not best and (yield from self._drags_needlessly(decks, furthest, harder)):
                break
            yield from self._survey(decks, harder)
            gain = self._shortfall(furthest, harder) - self._shortfall(decks, harder)
            if gain >= 0 or self._gets_there(decks, harder):
                best = turns
            elif -gain > 2 * self._error(decks):
                break
        return best

    def _needed_turns(self, harder: bool) -> Asking[list[DialMove]]:
        """Let go of each that makes no difference, the least welcome first."""
        kept = yield from self._furthest_turns(harder)
        furthest = self._pushed(kept, harder)
        for index in reversed(range(len(kept))):
            fewer = kept[:index] + kept[index + 1 :]
            decks = self._pushed(fewer, harder)
            if (yield from self._drags_needlessly(decks, self._pushed(kept, harder), harder)):
                continue
            yield from self._survey(decks, harder)
            if self._does_as_well(decks, furthest, harder):
                kept = fewer
                furthest = min(furthest, decks, key=lambda decks: self._shortfall(decks, harder))
        return kept

    def _nearest(self, turns: Sequence[DialMove], harder: bool) -> Asking[Decks]:
        """Out of reach: go only as far as still helps."""
        furthest = self._pushed(turns, harder)
        for share in (0.25, 0.5, 0.75):
            decks = self._pushed(turns, harder, share)
            yield from self._survey(decks, harder)
            if self._does_as_well(decks, furthest, harder):
                return decks
        return furthest

    def _pushed(self, turns: Sequence[DialMove], harder: bool, share: float = 1.0) -> Decks:
        return turn_all(self._pack, self._start, turns, harder, share).decks()

    def _does_as_well(self, decks: Decks, furthest: Decks, harder: bool) -> bool:
        if self._gets_there(furthest, harder):
            return self._gets_there(decks, harder)
        return self._shortfall(decks, harder) <= self._shortfall(furthest, harder) * (1 + _NOT_WORTH_IT)

    def _gets_there(self, decks: Decks, harder: bool) -> bool:
        return self._shortfall(decks, harder) <= NEAR

    def _shortfall(self, decks: Decks, harder: bool) -> float:
        """Below 0 once it is past the target."""
        return (self._tallies[decks].rate - self._target) * (1 if harder else -1)

    def _miss(self, decks: Decks) -> float:
        return abs(self._tallies[decks].rate - self._target)

    def _error(self, decks: Decks) -> float:
        """The standard error of its rate, were it on target."""
        return sqrt(self._target * (1 - self._target) / self._tallies[decks].games)

    def _likely_miss(self, decks: Decks) -> float:
        return self._miss(decks) + self._error(decks)

    def _drags(self, decks: Decks) -> bool:
        """A slow enough clock outlasts almost any monsters, but makes a game that nobody wants to sit through."""
        return self._tallies[decks].mean_rounds > max(_LONG_GAME, _LONGER * self._tallies[self._start].mean_rounds)

    def _drags_needlessly(self, decks: Decks, rival: Decks, harder: bool) -> Asking[bool]:
        if decks not in self._tallies:
            yield from self._look(decks)
        return self._drags(decks) and self._gets_there(rival, harder) and not self._drags(rival)

    def _is_done(self, decks: Decks) -> bool:
        return decks in self._tallies and self._tallies[decks].games >= self._games

    def _has_failed(self, decks: Decks) -> bool:
        return self._miss(decks) > NEAR + (0 if self._is_done(decks) else 3 * self._error(decks))

    def _is_good(self, decks: Decks) -> bool:
        return self._is_done(decks) and self._miss(decks) <= ON_TARGET

    def _test(self, decks: Decks, within: float, errors: float) -> Asking[None]:
        """Play on until it has had all its games, or is so many standard errors from being `within` the target."""
        while decks not in self._tallies or (
            not self._is_done(decks) and self._miss(decks) <= within + errors * self._error(decks)
        ):
            yield from self._look(decks)

    def _survey(self, decks: Decks, harder: bool) -> Asking[None]:
        """Play until it is plain whether it gets there; and if it does not, enough to compare it with others."""
        yield from self._test(decks, 0, errors=2.0)
        while (tally := self._tallies[decks]).games < self._games / 4 and 0 < tally.wins < tally.games:
            if self._gets_there(decks, harder):
                break
            yield from self._look(decks)

    def _look(self, decks: Decks) -> Asking[None]:
        tally = self._tallies.get(decks, Tally())
        upto = min(self._games, max(2 * tally.games, self._games // _FIRST_LOOK, _LEAST_GAMES))
        self._tallies[decks] = tally.plus((yield Trial(self._cell, decks, range(tally.games, upto))))
