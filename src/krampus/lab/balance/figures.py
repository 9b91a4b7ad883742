"""Every figure of a report. Whatever has no games yet is left out, or None."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise
from math import comb
from statistics import median_high
from typing import NamedTuple

from krampus.lab.balance import significance
from krampus.lab.balance.blanks import DECKS, Subject
from krampus.lab.balance.differences import Difference, differences
from krampus.lab.balance.estimates import (
    Contrast,
    Histogram,
    Mean,
    Rate,
    gap,
    histogram,
    mean,
    paired_mean,
    paired_rate,
)
from krampus.lab.balance.jobs import DEALS, ENDINGS, MEASURES, PLAYED, Series, Tally
from krampus.lab.balance.study import Study
from krampus.lab.balance.verdicts import Judged, judge
from krampus.mall.cards import DIFFICULTIES, PLAYER_COUNTS, DeckCard, ShoppingList

FALSE_ALARMS = 0.05  # the chance that a whole report holds any finding that is only noise
_MAIN_RISK = 0.01  # of that, for whether a pack is easier than the other, which is what `--against` asks
ONE_POINT = 0.01
CELLS = [(players, difficulty) for players in PLAYER_COUNTS for difficulty in DIFFICULTIES]


class Cell:
    """The games of one bot at one player count and difficulty. `side` picks those of the other pack."""

    def __init__(self, tally: Tally, side: str = "") -> None:
        self.games = games = tally[DEALS]
        self.endings = {name: Rate(tally[f"{side}ending", at], games) for at, name in enumerate(ENDINGS)}
        self.wins = self.endings["gifts"]
        self.lengths: Histogram = histogram(tally, f"{side}rounds")
        self.captures: Histogram = histogram(tally, f"{side}captures")
        self.hours_left: Histogram = histogram(tally, f"{side}hours left")
        self.gifts_missing: Histogram = histogram(tally, f"{side}gifts missing")
        self.rounds: Mean = mean(self.lengths)
        self.with_capture = Rate(games - self.captures[0], games)
        losses = self.gifts_missing.total()
        self.last_hour = Rate(self.hours_left[1], self.wins.hits) if self.wins.hits else None
        self.one_store_short = Rate(tally[f"{side}stores missing", 1], losses) if losses else None


class CardEffect(NamedTuple):
    deck: str
    card: DeckCard
    copies: int
    change: Contrast | None  # when it is taken out


class ListEffect(NamedTuple):
    lists: tuple[ShoppingList, ...]
    change: Contrast


class Power(NamedTuple):
    """For the middle one of some comparisons, and for the noisiest. None where not even 100 points would show."""

    typical: float | None
    worst: float | None
    games_for_one_point: int  # for the noisiest
    typical_games_for_one_point: int


@dataclass(frozen=True)
class Comparison:
    """The pack less the one that it is set against."""

    differences: list[Difference]
    others: dict[tuple[int, str], Cell]
    wins: dict[tuple[int, str], Contrast]
    overall: Contrast | None  # with every player count and difficulty weighing the same
    rounds: Contrast | None
    captures: Contrast | None


class Figures:
    def __init__(self, study: Study) -> None:
        self.study, self.players = study, study.players
        self.partial = study.deals_done < study.deals_planned
        self.played = sum(tally[PLAYED] for tally in study.tallies.values())
        self.comparisons = _comparisons(study)
        self.risk = (FALSE_ALARMS - (_MAIN_RISK if study.against else 0)) / self.comparisons

        self._tallies = {series: tally for series, tally in study.tallies.items() if tally}
        self._by_cell: dict[tuple[int, str, str], Tally] = {}
        for series, tally in self._tallies.items():  # the games that the cards are judged on are of their cell too
            if series.kind in ("cell", "cards", "changed"):
                self._by_cell[series[1:]] = self._by_cell.get(series[1:], Tally()) + tally
        self.cells = {key: Cell(tally) for key, tally in self._by_cell.items()}
        self.focus = self.cells.get((self.players, "normal", "steady"))
        self.deals = study.tallies[study.leading][DEALS]

        self.judged = judge(study, self.risk)
        self.changed: list[Judged] = [each for each in self.judged if each.status]
        self.power = self.detectable(each.wins for each in self.changed or self.judged)
        self.lists = list(self._lists("lists", "list", [(card.id,) for card in study.pack.lists]))
        self.lineups = list(self._lists("lineups", "lineup", study.lineups))
        self.against = self._against()

    def taken_out(self) -> Iterator[CardEffect]:
        tally = self._by_cell.get((self.players, "normal", "steady"), Tally())
        for deck in DECKS.values():
            for card in getattr(self.study.pack, deck):
                change = paired_rate(histogram(tally, f"{Subject(deck, card.id)} out"), self.risk)
                yield CardEffect(deck, card, card.copies_for(self.players, "normal"), change)

    def _lists(self, kind: str, measure: str, choices: Iterable[tuple[str, ...]]) -> Iterator[ListEffect]:
        cards = {card.id: card for card in self.study.pack.lists}
        for tally in [tally for series, tally in self._tallies.items() if series.kind == kind]:
            for ids in choices:
                if change := paired_rate(histogram(tally, " ".join([measure, *ids])), self.risk):
                    yield ListEffect(tuple(cards[card] for card in ids), change)

    def _against(self) -> Comparison | None:
        if self.study.against is None:
            return None
        steady = {cell: tally for cell in CELLS if (tally := self._by_cell.get((*cell, "steady")))}
        risks = dict.fromkeys(steady, self.risk) | {(self.players, "normal"): _MAIN_RISK}
        wins = {cell: paired_rate(histogram(tally, "more wins"), risks[cell]) for cell, tally in steady.items()}
        focus = steady.get((self.players, "normal"), Tally())
        return Comparison(
            differences(self.study.against, self.study.pack),
            {cell: Cell(tally, "other ") for cell, tally in steady.items()},
            {cell: change for cell, change in wins.items() if change},
            paired_rate(histogram(self._pooled("steady", DIFFICULTIES), "more wins"), self.risk),
            paired_mean(histogram(focus, "more rounds"), self.risk),
            paired_rate(histogram(focus, "more captures"), self.risk),
        )

    def _pooled(self, bot: str, difficulties: Iterable[str]) -> Tally:
        """Add up a bot's tallies over all the player counts. The sum is empty until each has games."""
        series = [Series("cell", players, level, bot) for level in difficulties for players in PLAYER_COUNTS]
        if not all(each in self._tallies for each in series):
            return Tally()
        return sum((self._tallies[each] for each in series), Counter())

    def pooled_wins(self, bot: str, difficulty: str) -> Rate | None:
        tally = self._pooled(bot, [difficulty])
        return Cell(tally).wins if tally else None

    def steady_wins(self, players: int, difficulty: str) -> Rate | None:
        cell = self.cells.get((players, difficulty, "steady"))
        return cell.wins if cell else None

    def steady_games(self, ending: str) -> Rate:
        """Those that ended this way, out of all that steady teams played with the pack as it is."""
        cells = [cell for (_, _, bot), cell in self.cells.items() if bot == "steady"]
        return Rate(sum(cell.endings[ending].hits for cell in cells), sum(cell.games for cell in cells))

    def count_gaps(self, difficulty: str) -> Iterator[tuple[int, int, Contrast]]:
        """For each two player counts: the one that won more, the other, and by how much."""
        rates = {players: rate for players in PLAYER_COUNTS if (rate := self.steady_wins(players, difficulty))}
        for better, worse in combinations(sorted(rates, key=lambda players: -rates[players].value), 2):
            yield better, worse, gap(rates[better], rates[worse], self.risk)

    def difficulty_steps(self) -> Iterator[tuple[int, str, str, Contrast]]:
        """What each step up in difficulty does to the win rate, at each player count."""
        for players in PLAYER_COUNTS:
            for easier, harder in pairwise(DIFFICULTIES):
                if (before := self.steady_wins(players, easier)) and (after := self.steady_wins(players, harder)):
                    yield players, easier, harder, gap(after, before, self.risk)

    def detectable(self, changes: Iterable[Contrast | None], deals: int = 0) -> Power | None:
        """The least change that these comparisons can detect. They took so many `deals`, if not all the study's."""
        if not (measured := [change for change in changes if change]):
            return None
        least = [significance.detectable_change(each.noise, each.games, self.risk) for each in measured]
        # As if one more pair had differed each way, or a handful of quiet games would promise too much.
        needed = [
            significance.pairs_to_detect(ONE_POINT, (each.noise * each.games + 2) / (each.games + 2), self.risk)
            * (deals or self.deals)
            // each.games
            for each in measured
        ]
        typical, worst = median_high(least), max(least)
        return Power(typical if typical <= 1 else None, worst if worst <= 1 else None, max(needed), median_high(needed))


def _comparisons(study: Study) -> int:
    """Everything that could be called clear, in the report or its JSON. It is counted from the plan alone."""
    cards = sum(map(len, study.subjects.values())) * (len(MEASURES) + 3)  # and changed games, all copies, taking out
    lists = len(study.box.lists) + len(study.lineups) if study.lineups else 0
    counts = comb(len(PLAYER_COUNTS), 2) * len(DIFFICULTIES)
    steps = len(PLAYER_COUNTS) * (len(DIFFICULTIES) - 1)
    packs = len(CELLS) + 3 if study.against else 0  # and overall, length and captures
    return cards + lists + counts + steps + packs
