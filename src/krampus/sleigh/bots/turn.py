"""A search of one turn, under any judgement of where it ends."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import lru_cache
from typing import NamedTuple, Self, TypeAlias

from krampus.sleigh.board import NEIGHBOURS, POLES, SANTA
from krampus.sleigh.bots.keeping import Worths, before_first_roll, before_last_roll, before_second_roll
from krampus.sleigh.dice import HANDS, Unused, keeps, namings
from krampus.sleigh.game import Sleigh
from krampus.sleigh.rules import END, bank, perform
from krampus.sleigh.state import Position, State

# What a position is worth to the seat whose turn has just ended in it. Moves after the game's end must not count.
Judge: TypeAlias = Callable[[Position, int], float]
BatchJudge: TypeAlias = Callable[[Sequence[Position], int], list[float]]  # the same, for many positions at once
Script: TypeAlias = tuple[str, ...]  # the actions that use up a turn's dice


class Scripts(NamedTuple):
    endings: list[Script]  # a way to each position that the turn can end in
    by_hand: dict[Unused, dict[int, Script]]  # the numbers of the endings that a hand allows, with its own way there


class TurnWorths(NamedTuple):
    scripts: Scripts
    endings: list[float]
    before_last_roll: Worths


class Way(NamedTuple):
    worth: float
    script: Script
    ending: Position

    @property
    def first_step(self) -> str:
        return self.script[0] if self.script else END


class TurnSearch:
    """Plays the rest of a turn as well as the judge can tell. Its caches save time and change nothing."""

    def __init__(self, game: Sleigh, judge: Judge) -> None:
        self._game = game
        self._scripts = lru_cache(4096)(self._find_scripts)
        self._set_judge(lambda positions, seat: [judge(position, seat) for position in positions])

    def _set_judge(self, judge_all: BatchJudge) -> None:
        self.judge_all = judge_all
        self._worths = lru_cache(8)(self._weigh_turn)

    def judged_by(self, judge_all: BatchJudge) -> Self:
        """Another search of the same game. The two share their scripts, which are slow to find."""
        other = copy(self)
        other._set_judge(judge_all)
        return other

    def mean_worth(self, position: Position, seat: int, kept: str, rolls_left: int) -> float:
        """The expected worth of kept dice, with none, one or two rolls to come."""
        later = self._worths(position, seat).before_last_roll
        return before_second_roll(kept, later) if rolls_left == 2 else later[kept]

    def turn_worth(self, position: Position, seat: int) -> float:
        """The expected worth of a whole turn, before its first roll."""
        return before_first_roll(self._worths(position, seat).before_last_roll)

    def ways(self, position: Position, seat: int, unused: tuple[Unused, ...]) -> list[Way]:
        """Every way to use the dice, with the best first, and of equal ways the shortest."""
        scripts, endings = zip(*self._endings(position, seat, unused), strict=True)
        distinct = list(dict.fromkeys(endings))
        worths = dict(zip(distinct, self.judge_all(distinct, seat), strict=True))
        ways = [Way(worths[ending], script, ending) for script, ending in zip(scripts, endings, strict=True)]
        return sorted(ways, key=lambda way: (-way.worth, len(way.script)))

    def keep_worths(self, state: State, rolls_left: int) -> dict[str, float]:
        """The exact expectation of each way to keep dice."""
        later = self._worths(state.position, state.seat).before_last_roll
        options = keeps(state.dice, state.kept).items()
        if rolls_left == 1:
            return {action: later[kept] for action, kept in options}
        return {action: before_second_roll(kept, later) for action, kept in options}

    def best_action(self, state: State) -> str:
        """The next step to the best ending. Of equal ways the shortest."""
        position, seat = state.position, state.seat
        if state.unused != namings(state.dice):
            return self.ways(position, seat, state.unused)[0].first_step
        scripts, worths, _ = self._worths(position, seat)  # nothing is done yet, so the keeps have weighed it all
        hands = [scripts.by_hand[naming._replace(wild="")] for naming in state.unused]
        ways = [(worths[number], script) for hand in hands for number, script in hand.items()]
        _, script = max(ways, key=lambda way: (way[0], -len(way[1])))
        return script[0] if script else END

    def _endings(self, position: Position, seat: int, unused: tuple[Unused, ...]) -> Iterator[tuple[Script, Position]]:
        """Each way to use the dice, with the position that it ends in."""
        for action, left in self._game.choices(position, seat, unused).leaves.items():
            if action == END:
                yield (), position
            else:
                after = bank(perform(position, seat, action, self._game.variant))
                for script, ending in self._endings(after, seat, left):
                    yield (action, *script), ending

    def _find_scripts(self, position: Position, seat: int) -> Scripts:
        numbers: dict[Position, int] = {}
        scripts = Scripts([], {hand: {} for hand in HANDS})
        for hand, allowed in scripts.by_hand.items():
            for script, ending in self._endings(position, seat, (hand,)):
                if ending not in numbers:
                    numbers[ending] = len(numbers)
                    scripts.endings.append(script)
                allowed.setdefault(numbers[ending], script)
        return scripts

    def _weigh_turn(self, position: Position, seat: int) -> TurnWorths:
        scripts = self._scripts(_essentials(position, seat), seat)
        variant, endings = self._game.variant, []
        for script in scripts.endings:
            ending = position
            for action in script:
                ending = perform(ending, seat, action, variant)
                if ending.aboard:
                    ending = bank(ending)
            endings.append(ending)
        worths = self.judge_all(endings, seat)
        best = [max(map(worths.__getitem__, allowed)) for allowed in scripts.by_hand.values()]
        return TurnWorths(scripts, worths, before_last_roll(best))


def _essentials(position: Position, seat: int) -> Position:
    """Only what decides this turn's choices, so that scripts are found once and reused."""
    players, sleigh, rider = position.players, position.sleigh, position.rider
    players = (players[0], POLES[1]) if seat == SANTA else (POLES[0], players[1])
    if rider != seat:  # boarding and taking need two dice each
        return Position(players, sleigh, rider)
    # Two hands leave one die to ride with, so a rider takes from one step away at most.
    near = tuple([space for space in (sleigh, *NEIGHBOURS[sleigh]) if space in position.gifts])
    loot = min(1, position.scores[1 - seat])
    return Position(players, sleigh, rider, near, 0, (0, loot) if seat == SANTA else (loot, 0))
