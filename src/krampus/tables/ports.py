"""What a host hands to the table service: storage for tables and pictures, a runner for slow work, dice and a clock."""

import asyncio
import contextlib
import secrets
import time
from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import Final, NamedTuple, Protocol, TypeVar, TypeVarTuple

from krampus.core.chance import Chance
from krampus.core.pictures import Cleaner, Pictures

Args = TypeVarTuple("Args")
T = TypeVar("T")

_BRIEF_STEPS: Final = 3000
_BRIEF_BYTES: Final = 40_000  # the standard pack, or a usual record with it


class StepRun(NamedTuple):
    """Steps, one a line. They replace all that earlier runs hold from `start` on, so an undo is an empty run."""

    start: int
    lines: str


class Row(NamedTuple):
    """A stored table without its steps. A store need not look inside its texts, which `saved` writes and reads."""

    id: str
    document: str
    pack: str | None  # never changes, so only a table's first save gives it
    updated: float


class Stored(NamedTuple):
    row: Row
    runs: list[StepRun]  # in order


class Store(Protocol):
    """Each method does all of its work or none, and raises `RefusalError` if it cannot."""

    count: int  # of stored tables

    async def save(self, row: Row, run: StepRun, is_new: bool) -> None:
        """Store a row, and a run in place of any that start no earlier. Return once a crash could not lose them."""

    async def load(self, table_id: str) -> Stored | None: ...

    async def recent(self, ids: Sequence[str] | None, skip: int, count: int) -> list[Row]:
        """One page of these tables, or of all, with the last played first."""

    async def delete(self, table_id: str) -> None: ...


class Work(Enum):
    """Kinds of slow work. A runner picks a place and a time limit for each."""

    BRIEF = auto()  # takes a moment
    POSITION = auto()  # thinking about one position, or other short work, which a person is waiting for
    BACKGROUND = auto()  # the same, at a table of bots alone
    WHOLE_GAME = auto()  # a review, a long replay or a long file
    SOLVE = auto()  # takes seconds, on all cores

    @classmethod
    def of_replay(cls, steps: int) -> "Work":
        return cls.BRIEF if steps <= _BRIEF_STEPS else cls.WHOLE_GAME

    @classmethod
    def of_file(cls, size: int) -> "Work":
        return cls.BRIEF if size <= _BRIEF_BYTES else cls.WHOLE_GAME


class Runner(Protocol):
    async def run(self, work: Work, job: Callable[[*Args], T], *args: *Args) -> T:
        """Run a job without holding up other tables. The job, its arguments and its result all pickle."""


class PictureStore(Protocol):
    """Users' own pictures, each stored once."""

    async def run_with_cleaner(self, work: Work, job: Callable[[bytes, Cleaner], T], file: bytes) -> T:
        """Run a job on a file, with this host's means of cleaning a picture. It may be run twice."""

    async def keep(self, pictures: Pictures) -> None:
        """Store all of them, or raise `RefusalError` and store none."""

    async def read(self, names: Sequence[str]) -> Pictures:
        """Those that are there."""


class Dice:
    """Draws from the system's entropy. Tests override it."""

    def roll(self, chance: Chance) -> str:
        return secrets.choice(chance.urn)

    def seed(self) -> int:
        """A seed for one decision of a bot."""
        return secrets.randbits(64)


class Clock:
    """Reads the system's clocks. Tests override it."""

    def time(self) -> float:
        return time.time()

    def monotonic(self) -> float:
        return time.monotonic()

    async def wait(self, event: asyncio.Event, seconds: float) -> None:
        """Wait until the event is set or the seconds have passed."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await event.wait()


class Ports(NamedTuple):
    store: Store
    runner: Runner
    dice: Dice
    clock: Clock
    pictures: PictureStore
