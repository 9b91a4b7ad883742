"""Perfect play, for those who can wait for a deal to be solved."""

from contextlib import suppress
from functools import cache

from krampus.core.errors import KrampusError
from krampus.sleigh.bots.appraiser import SleighAppraiser, ranking, worth
from krampus.sleigh.bots.turn import TurnSearch
from krampus.sleigh.game import Sleigh
from krampus.sleigh.rules import certain_winner
from krampus.sleigh.solver import store
from krampus.sleigh.solver.deal import Deal
from krampus.sleigh.solver.layout import Solution
from krampus.sleigh.state import READY, State


class Oracle:
    """Perfect play, solving a deal if need be. It keeps the last solution in memory, in case the cache loses it."""

    def __init__(self, game: Sleigh) -> None:
        self._game, self._searches = game, SleighAppraiser(game)
        self._held: Solution | None = None

    def search(self, state: State) -> TurnSearch:
        """The exact search for a dealt game whose result is not certain yet."""
        if self._held is None or not self._held.covers(state.position):
            deal = Deal(state.position.gifts, self._game.movement, self._game.variant)
            if (solution := deal.solution()) is None:
                solution = deal.work_out()
                with suppress(KrampusError):
                    store.save(solution, deal.movement)
            self._held = solution
        return self._searches.solved(self._held)

    def worths(self, state: State) -> dict[str, float]:
        """Each legal action's win chance for the seat to act, with the best first."""
        legal = self._game.legal_actions(state)
        winner = certain_winner(state.position, self._game.variant)
        if winner is not None or not legal:
            return dict.fromkeys(legal, float(winner == state.seat))
        search = self.search(state)
        worths = {legal[0]: worth(search, state)} if state.stage == READY else ranking(search, state)
        return {action: min(1.0, max(0.0, chance)) for action, chance in worths.items()}


@cache
def oracle_of(variant: str, movement: str) -> Oracle:
    return Oracle(Sleigh(variant, movement))


def perfect_play(game: Sleigh, state: State) -> dict[str, float]:
    return oracle_of(game.variant, game.movement).worths(state)
