"""`krampus.simulate`, which imports the lab only when it is called."""

from collections.abc import Sequence

from krampus.core.game import Json
from krampus.core.playout import MAX_TURNS
from krampus.library.bots import Player
from krampus.library.game import Game
from krampus.library.playing import check_game, whole


def simulate(
    game: Game,
    bots: Player | Sequence[Player] = "steady",
    *,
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
    )
    return lab.simulate(plan, whole("workers", workers, 1))
