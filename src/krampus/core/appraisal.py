"""What the coach asks of a game: win chances, and any long computation that would make them exact."""

from typing import NamedTuple, Protocol, TypeVar

_SeenT = TypeVar("_SeenT", contravariant=True)


class Worth(NamedTuple):
    """The win chance after one action."""

    chance: float  # for seat 0, or for the whole team
    noise: float = 0.0  # a gap to the best action that is no wider than this may be the estimate's own error


class Appraiser(Protocol[_SeenT]):
    """Gives win chances, from the state alone. They are exact if a solution is ready, and it never waits for one."""

    def is_exact(self, state: _SeenT) -> bool: ...

    def chance(self, state: _SeenT) -> float:
        """The chance that seat 0 wins with good play, from any state after the set-up. It must be quick."""

    def weigh(self, state: _SeenT, also: str | None = None) -> dict[str, Worth]:
        """Evaluate the actions worth considering, and `also`, with the best for the seat to act first."""


class Puzzle(Protocol):
    """What must be solved for exact answers. It pickles, and its solution is shared between processes."""

    def is_solved(self) -> bool:
        """Whether a solution is stored. It is quick, and imports no solver."""

    def can_solve(self) -> bool:
        """Whether the solver is installed. It is not made for every computer."""

    def solve(self) -> None:
        """Work out the solution and store it, which takes seconds on all cores."""
