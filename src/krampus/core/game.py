"""The protocols that a game and a bot fulfil.

A game is a pure state machine. A step is the text id of an action or of a chance result.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Final, Generic, NamedTuple, Protocol, TypeAlias, TypeVar

from krampus.core.chance import Chance
from krampus.core.errors import IllegalStepError, UnknownStepError, quoted
from krampus.core.views import Components, Offer
from krampus.text import Phrase

if TYPE_CHECKING:
    from numpy import float32
    from numpy.typing import NDArray

CHANCE: Final = -1
NOBODY: Final = -2

Json: TypeAlias = dict[str, Any]
# An observation's blocks in order, each with its size, or with the layouts of its rows by their numbers.
Layout: TypeAlias = Mapping[str, "int | Mapping[int, Layout]"]
StateT = TypeVar("StateT")
_SeenT = TypeVar("_SeenT", contravariant=True)


class Outcome(NamedTuple):
    """Who won (nobody, if a team lost or left), and why."""

    winners: tuple[int, ...]
    reason: str


class Event(Protocol):
    """Something that happened: a named tuple from a game's `events` module."""

    def _asdict(self) -> Json: ...

    def __hash__(self) -> int: ...


class Bot(Protocol[_SeenT]):
    """Plays any seat of the game that it was made for. It remembers nothing that would change a choice."""

    def choose(self, state: _SeenT, legal: Sequence[str], rng: Random) -> str: ...


class SolverBot(ABC):
    """A bot that plays better once the game's puzzle is solved."""

    @abstractmethod
    def wait_for_solutions(self) -> None:
        """From now on, wait for a solution instead of playing without it."""


# The events of a step, each with the state just after it.
Story: TypeAlias = list[tuple[Event, StateT]]


class Telling(NamedTuple):
    """An event in words, and the milliseconds that it takes to follow at the normal speed."""

    text: Phrase
    beat: int
    personal_beat: int = 0  # instead, when it happens to a person and not to a bot
    success: bool | None = None  # of a roll against a number
    stops_skipping: bool = False  # if it happens to a person, the table stops hurrying its bots
    stakes: str | None = None  # what hangs on it, if that changes how the page stages it
    given: Callable[[Any], "Telling"] | None = None  # if its staging depends on the state just after it


class Highlight(NamedTuple):
    """An event that may belong in the story of a game, told in the past tense."""

    at: int  # its place among the game's events
    text: Phrase
    art: str
    kind: str  # a story avoids telling many of one kind
    weight: float  # the weightiest are told


class Tally(NamedTuple):
    """What one roll adds to a count of the dice against expectation."""

    seat: int
    key: str
    got: float
    expected: float
    variance: float


class Bounds(NamedTuple):
    """What OpenSpiel must know before play. A turn's figures bound the mean over the turns so far, at any time."""

    results: Sequence[str]  # every chance result, in the order in which they are numbered
    actions_a_turn: int
    chances_a_turn: int
    chances_to_set_up: int


class Presenter(Protocol[_SeenT]):
    """How a game looks and reads. It turns states, actions and events into JSON and words."""

    def components(self) -> Components: ...

    def view(self, state: _SeenT) -> Mapping[str, object]: ...

    def offer(self, state: _SeenT, action: str) -> Offer: ...

    def prompt(self, state: _SeenT) -> Phrase:
        """Whose turn it is and what they can do, in one sentence."""

    def why_not(self, state: _SeenT, action: str) -> Phrase:
        """Why one of the game's actions is not legal for the seat to act."""

    def label(self, state: _SeenT, action: str) -> Phrase:
        """A legal action in words that stand by themselves, away from the board."""

    def leads_on(self, state: _SeenT, action: str) -> bool:
        """Whether a legal action is only a part of what one throw of the dice allows."""

    def reason(self, plan: Sequence[tuple[_SeenT, str]]) -> Phrase:
        """Say what the plan's first action is good for. The plan has each action of one throw, with its state."""

    def tell(self, event: Event) -> Telling: ...

    def highlights(self, story: Sequence[tuple[Event, _SeenT]]) -> Sequence[Highlight]:
        """Those of a whole game's events that its review may tell."""

    def tally(self, event: Event) -> list[Tally]: ...

    def verdict(self, state: _SeenT, outcome: Outcome) -> Phrase:
        """Why the game ended, when its own rules ended it."""


class Picture(NamedTuple, Generic[StateT]):
    """Draws any state, for a terminal or a notebook."""

    text: Callable[[StateT], str]
    svg: Callable[[StateT], str]


class Encoding(Protocol[_SeenT]):
    """States as numbers from 0 to 1, for learning. A released layout never changes; a new one has a new version."""

    version: int
    size: int
    layout: Layout

    def observe(self, state: _SeenT, seat: int) -> "NDArray[float32]":
        """Encode a state as one seat sees it, in a new array."""


class Game(ABC, Generic[StateT]):
    """One game with its options and cards. States are immutable values that hold no secret and no generator."""

    name: ClassVar[str]
    cooperative: ClassVar[bool]
    rules_version: int
    pieces: tuple[str, ...]  # the ids of the playing pieces
    seats: int
    action_ids: tuple[str, ...]

    @abstractmethod
    def options(self) -> Json:
        """What a record needs, beside the pack, to make this game again."""

    def pack_data(self) -> Json | None:
        return None

    def pack_text(self) -> str | None:
        """`pack_data` as JSON."""
        return None

    @abstractmethod
    def initial_state(self) -> StateT: ...

    @abstractmethod
    def to_act(self, state: StateT) -> int:
        """A seat, `CHANCE` or `NOBODY`."""

    @abstractmethod
    def legal_actions(self, state: StateT) -> Sequence[str]:
        """Empty unless a seat is to act."""

    @abstractmethod
    def chance(self, state: StateT) -> Chance:
        """The roll or draw that is due when `CHANCE` is to act."""

    @abstractmethod
    def advance(self, state: StateT, step: str, story: Story[StateT] | None = None) -> StateT:
        """The state after a step that is known to be legal. Events go into `story`, if one is given."""

    @abstractmethod
    def outcome(self, state: StateT) -> Outcome | None: ...

    def foregone_outcome(self, state: StateT) -> Outcome | None:
        """The outcome of an unfinished game, if the rules let its players stop now."""
        return None

    @abstractmethod
    def round_number(self, state: StateT) -> int:
        """From 1, and 0 during set-up."""

    @abstractmethod
    def turn_number(self, state: StateT) -> int:
        """How many turns have begun."""

    def marks(self, state: StateT) -> dict[str, bool]:
        """Facts about a game's last state, which `simulate` counts over many games."""
        return {}

    def apply(self, state: StateT, step: str, story: Story[StateT] | None = None) -> StateT:
        """As `advance`, but the step is checked first."""
        actor = self.to_act(state)
        if actor == NOBODY:
            raise IllegalStepError(f"{quoted(step)} comes after the end of the game")
        if actor == CHANCE:
            chance = self.chance(state)
            if step not in chance.urn:
                raise IllegalStepError(f"{quoted(step)} is not a possible result for '{chance.purpose}'")
        elif step not in self.legal_actions(state):
            if step not in self.action_ids:
                raise UnknownStepError(f"{quoted(step)} is not an action of this game")
            raise IllegalStepError(f"{quoted(step)} is not legal now")
        return self.advance(state, step, story)


AnyGame: TypeAlias = Game[Any]
BotMaker: TypeAlias = Callable[[Any], Bot[Any]]
