"""Getting a bot's choice, or its plan, from the runner."""

from functools import lru_cache
from random import Random
from typing import Any

from krampus.catalog import make_bot, registration
from krampus.core.game import Bot
from krampus.tables.loaded_game import LoadedGame
from krampus.tables.ports import Ports, Work
from krampus.tables.table import STAND_IN, Table


@lru_cache(32)
def _bot(loaded: LoadedGame, name: str) -> Bot[Any]:
    # An uploaded record may name a bot that we lack.
    return make_bot(loaded.game, name if name in registration(loaded.game.name).bots else STAND_IN)


def _choose(loaded: LoadedGame, name: str, state: Any, seed: int) -> str:
    return _bot(loaded, name).choose(state, loaded.game.legal_actions(state), Random(seed))


async def choose(table: Table, bot: str, ports: Ports) -> str:
    legal = table.game.legal_actions(table.state)
    if len(legal) == 1:
        return legal[0]
    work = Work.BACKGROUND if table.bots_alone else Work.POSITION
    return await ports.runner.run(work, _choose, table.loaded, bot, table.state, ports.dice.seed())


def _plan(loaded: LoadedGame, name: str, state: Any) -> object:
    return loaded.teamwork and loaded.teamwork.plan(_bot(loaded, name), state)


async def plan(table: Table, bot: str, ports: Ports) -> object:
    return await ports.runner.run(Work.POSITION, _plan, table.loaded, bot, table.state)
