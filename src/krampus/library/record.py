"""A whole game, as a value that can be stepped through and saved."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from krampus.core.errors import OptionError, RecordError, quoted
from krampus.core.game import Outcome
from krampus.library.game import Game, State, check_game, plain

if TYPE_CHECKING:
    from krampus.core.record import Seat, Stop


class Record:
    """A game and every step taken in it, finished or not. The steps are checked."""

    def __init__(self, game: Game, steps: Iterable[str] = ()) -> None:
        from krampus.core.record import plain_seats

        check_game(game)
        if isinstance(steps, str):
            raise RecordError(f"give a list of steps, not {quoted(steps)}")
        self._game, self._steps = game, tuple(map(plain, steps))
        self._seats: Sequence[Seat] = plain_seats(game._rules, [None] * game.seats)
        self._stop: Stop | None = None
        for self._state in self.states():  # noqa: B020 (only the last one is kept)
            pass

    @property
    def game(self) -> Game:
        return self._game

    @property
    def steps(self) -> tuple[str, ...]:
        """Every action and chance result, in order."""
        return self._steps

    @property
    def state(self) -> State:
        """After the last step."""
        return self._state

    @property
    def outcome(self) -> Outcome | None:
        """As `state.outcome`, unless the players resigned or stopped early at a table."""
        from krampus.core.record import final_outcome

        return final_outcome(self._game._rules, self._state._position, self._stop)

    def states(self) -> Iterator[State]:
        """The state before each step, and then the last."""
        from krampus.core.record import retell

        yield self._game.initial_state()
        yield from (State(self._game, position) for position in retell(self._game._rules, self._steps))

    def write(self, path: str | os.PathLike[str]) -> None:
        """Save it as JSON, which `krampus replay`, `krampus review` and the home page open."""
        from krampus.core.files import write_whole
        from krampus.core.record import MAX_RECORD_BYTES, make_record

        data = make_record(self._game._rules, list(self._seats), list(self._steps), self._stop).to_json().encode()
        if len(data) > MAX_RECORD_BYTES:
            raise RecordError(
                f"the record is too long to be read back; the limit is {MAX_RECORD_BYTES // 1_000_000} MB"
            )
        write_whole(_file(path), data)

    def __eq__(self, other: object) -> bool:
        mine = (self._game, self._steps, self._stop)
        return isinstance(other, Record) and mine == (other._game, other._steps, other._stop)

    def __hash__(self) -> int:
        return hash(self._steps)

    def __repr__(self) -> str:
        ending = outcome.reason if (outcome := self.outcome) else "unfinished"
        return f"<Record of {self._game.name}: {len(self._steps):,} steps, {ending}>"


def _file(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise OptionError(f"give a file's name, or a Path, not {quoted(path)}")
    return Path(path)


def read_record(path: str | os.PathLike[str]) -> Record:
    """Read a record from a table, from `krampus simulate --records`, or from `Record.write`."""
    from krampus.catalog import open_record

    found, rules, _ = open_record(_file(path))
    record = Record(Game(rules), found.steps)
    record._seats, record._stop = found.seats, found.stop
    return record
