"""Steady bots trying decks. Only whole numbers are added up, so the order in which jobs finish cannot matter."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from krampus.core.playout import play_out
from krampus.lab.executor import Executor
from krampus.lab.teams import Teams
from krampus.lab.tune.decks import Cell, Decks, with_decks
from krampus.mall.cards import Pack

MAX_ROUNDS = 100  # a game that is still going then is not a win
_GAMES_A_JOB = 200


class Tally(NamedTuple):
    games: int = 0
    wins: int = 0
    midnight: int = 0
    portal: int = 0
    rounds: int = 0

    @property
    def rate(self) -> float:
        return self.wins / self.games

    @property
    def mean_rounds(self) -> float:
        return self.rounds / self.games

    @property
    def unfinished(self) -> int:
        return self.games - self.wins - self.midnight - self.portal

    def plus(self, other: "Tally") -> "Tally":
        return Tally(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))


class Trial(NamedTuple):
    """Games with the same number meet the same luck, whatever the decks."""

    cell: Cell
    decks: Decks
    numbers: range


class _Job(NamedTuple):
    trial: int
    pack: Pack
    cell: Cell
    seed: int
    numbers: range


def play(
    executor: Executor, pack: Pack, seed: int, trials: Sequence[Trial], advance: Callable[[int], object] | None = None
) -> list[Tally]:
    """A tally for each trial. `advance` is told of each job's games."""

    def jobs() -> Iterator[_Job]:
        for index, (cell, decks, numbers) in enumerate(trials):
            tried = with_decks(pack, {cell: decks})
            for start in range(0, len(numbers), _GAMES_A_JOB):
                yield _Job(index, tried, cell, seed, numbers[start : start + _GAMES_A_JOB])

    tallies = [Tally()] * len(trials)
    for index, tally in executor.map_unordered(_work, jobs()):
        tallies[index] = tallies[index].plus(tally)
        if advance:
            advance(tally.games)
    return tallies


def _work(job: _Job) -> tuple[int, Tally]:
    teams = Teams(job.pack, job.cell.players, job.cell.difficulty)
    endings: Counter[str | None] = Counter()
    rounds = 0
    for number in job.numbers:
        game, bot = teams.deal(job.seed, number)
        state = play_out(game, [bot] * game.seats, job.seed, number, MAX_ROUNDS * game.seats).state
        endings[state.ending] += 1
        rounds += state.round
    return job.trial, Tally(len(job.numbers), endings["gifts"], endings["midnight"], endings["portal"], rounds)
