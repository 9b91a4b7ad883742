"""`krampus.simulate`, which imports the lab only when it is called."""

from collections.abc import Sequence

from krampus.core.errors import KrampusError, LostWorkerError
from krampus.core.game import Json
from krampus.core.playout import MAX_TURNS
from krampus.library.bots import Player
from krampus.library.game import Game, check_game
from krampus.library.playing import whole


def simulate(
    game: Game,
    bots: Player | Sequence[Player] = "steady",
    *,
    against: Player | Sequence[Player] | None = None,
    games: int = 1000,
    seed: int = 0,
    workers: int = 1,
    max_turns: int = MAX_TURNS,
    deals: int | None = None,
    given_away: bool = False,
) -> Json:
    """Many games, summed up as by `krampus simulate --json`. With more workers than one, bots must pickle."""
    from krampus.lab import simulate as lab

    check_game(game)
    plan = lab.Plan(
        game,
        bots,
        whole("games", games, 1),
        whole("seed", seed),
        whole("max_turns", max_turns, 1),
        None if deals is None else whole("deals", deals, 1),
        given_away=given_away,
        against=against,
    )
    try:
        return lab.simulate(plan, whole("workers", workers, 1))
    except LostWorkerError:
        raise KrampusError(
            'a worker stopped. Each one imports your script, so call simulate under `if __name__ == "__main__":`, '
            "and define your bots above that line. If you do, it may have run out of memory; try fewer workers"
        ) from None
