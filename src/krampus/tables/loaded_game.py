"""A game with its options, cards and presenter, made once for all the tables and bots that play it."""

import json
from collections.abc import Callable
from functools import lru_cache

from krampus.catalog import GameSpec, presenter_of, registration


class LoadedGame:
    """A game with its presenter. It pickles as its spec, so a worker process makes its own copy once."""

    def __init__(self, spec: GameSpec) -> None:
        self.spec, self.game = spec, spec.make()
        self.presenter = presenter_of(self.game)
        self.components = self.presenter.components()
        self.teamwork = make(self.game) if (make := registration(spec.name).teamwork) else None
        self.options = self.game.options()
        self.action_ids = frozenset(self.game.action_ids)
        self.tell = lru_cache(2048, typed=True)(self.presenter.tell)  # events of two types can be equal tuples

    def __reduce__(self) -> tuple[Callable[[GameSpec], "LoadedGame"], tuple[GameSpec]]:
        return load_game, (self.spec,)

    def with_options(self, **options: object) -> "LoadedGame":
        return load_game(self.spec._replace(options=json.dumps(self.options | options)))


@lru_cache(64)
def load_game(spec: GameSpec) -> LoadedGame:
    return LoadedGame(spec)
