"""What the coach asks of a game: win chances, and any long computation that would make them exact."""

from typing import NamedTuple, Protocol, TypeVar

_SeenT = TypeVar("_SeenT", contravariant=True)


class Worth(NamedTuple):
    """Of one action."""

    chance: float  # that seat 0 wins after it: Santa, or the mall's team
    noise: float = 0.0  # a gap to the best action that is no wider than this may be the estimate's own error


class Appraiser(Protocol[_SeenT]):
    """Its answers depend on the state alone, and on whether the game has been solved. It never waits for that."""

    def is_exact(self, state: _SeenT) -> bool: ...

    def chance(self, state: _SeenT) -> float:
        """That seat 0 wins, with good play. Quick, for any state after the set-up, even one at a roll or at the end."""

    def weigh(self, state: _SeenT, also: str | None = None) -> dict[str, Worth]:
        """The actions worth considering, and `also`, with the best for the seat to act first."""


class Puzzle(Protocol):
    """What must be solved for exact answers. It pickles, and its solution is shared between processes."""

    def is_solved(self) -> bool:
        """Quick, and imports no solver."""

    def solve(self) -> None:
        """Takes seconds, on all cores."""
