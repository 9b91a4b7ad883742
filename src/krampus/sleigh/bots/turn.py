"""A search of one turn, under any judgement of where it ends."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import TypeAlias

from krampus.sleigh import rules
from krampus.sleigh.board import POLES
from krampus.sleigh.bots.keeping import HANDS, before_last_roll, before_second_roll
from krampus.sleigh.dice import Unused, keeps
from krampus.sleigh.game import Sleigh
from krampus.sleigh.rules import END, bank, perform
from krampus.sleigh.state import Position, State

# What a position is worth to the seat whose turn has just ended in it.
Judge: TypeAlias = Callable[[Position, int], float]
Script: TypeAlias = tuple[str, ...]


class TurnSearch:
    """What each action is worth, if the rest of the turn is played as well as the judge can tell."""

    def __init__(self, game: Sleigh, judge: Judge) -> None:
        self._game, self._judge = game, judge
        self._scripts = lru_cache(4096)(self._find_scripts)
        self._last_roll = lru_cache(8)(self._weigh_last_roll)

    def keep_worths(self, state: State, rolls_left: int) -> dict[str, float]:
        later = self._last_roll(state.position, state.seat).__getitem__
        options = keeps(state.dice, state.kept).items()
        if rolls_left == 1:
            return {action: later(kept) for action, kept in options}
        return {action: before_second_roll(kept, later) for action, kept in options}

    def deed_worths(self, state: State) -> dict[str, float]:
        worths: dict[str, float] = {}
        for script, ending in self._endings(state.position, state.seat, state.unused):
            action, worth = script[0] if script else END, self._judge(ending, state.seat)
            worths[action] = max(worth, worths.get(action, worth))
        return worths

    def _endings(self, position: Position, seat: int, unused: tuple[Unused, ...]) -> Iterator[tuple[Script, Position]]:
        """Each way to use the dice, with the position that it ends in."""
        variant = self._game.variant
        for action, left in self._game.choices(position, seat, unused).leaves.items():
            if action == END:
                yield (), position
                continue
            after = bank(perform(position, seat, action, variant))
            if rules.is_over(after, variant):
                yield (action,), after
            else:
                for script, ending in self._endings(after, seat, left):
                    yield (action, *script), ending

    def _find_scripts(self, position: Position, seat: int) -> tuple[list[Script], list[list[int]]]:
        """One script for each position that a turn can end in, and for each hand those that it allows."""
        found: dict[Position, tuple[int, Script]] = {}
        allowed = [
            list(
                {found.setdefault(end, (len(found), script))[0] for script, end in self._endings(position, seat, (h,))}
            )
            for h in HANDS
        ]
        return [script for _, script in found.values()], allowed

    def _weigh_last_roll(self, position: Position, seat: int) -> dict[str, float]:
        scripts, allowed = self._scripts(_essentials(position, seat), seat)
        variant, judge = self._game.variant, self._judge
        worths = []
        for script in scripts:
            ending = position
            for action in script:
                ending = perform(ending, seat, action, variant)
                if ending.aboard:
                    ending = bank(ending)
            worths.append(judge(ending, seat))
        return before_last_roll([max(map(worths.__getitem__, numbers)) for numbers in allowed])


def _essentials(position: Position, seat: int) -> Position:
    """The position without what cannot change this turn's choices, so that scripts are found once and reused."""
    players, sleigh, rider, gifts, aboard, scores = position
    players = (players[0], POLES[1]) if seat == 0 else (POLES[0], players[1])
    if rider == seat:
        return Position(players, sleigh, rider, gifts, aboard, scores)
    # Boarding takes two dice, so nobody boards and takes in one turn. Banking on boarding can still end the game.
    return Position(players, sleigh, rider, gifts, aboard, scores) if aboard else Position(players, sleigh, rider)
