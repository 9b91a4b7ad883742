"""A game with its options and cards, made once for all the tables and bots that play it."""

import json
from collections.abc import Callable
from functools import lru_cache

from krampus.catalog import make_game, presenter_of
from krampus.core.game import AnyGame, Event, Json
from krampus.core.telling import event_fields


class Edition:
    """It goes to a worker as its three texts, and is found again there."""

    def __init__(self, name: str, options: str, pack: str | None) -> None:
        self._texts, self.pack = (name, options, pack), pack
        self.game = make_game(name, json.loads(options) | ({"pack": json.loads(pack)} if pack else {}))
        self.presenter = presenter_of(self.game)
        self.components = self.presenter.components()
        self.options = self.game.options()
        self.action_ids = frozenset(self.game.action_ids)
        self.told = lru_cache(2048, typed=True)(self._tell)  # typed, as events of different kinds can be equal tuples

    def _tell(self, event: Event) -> tuple[Json, int, int]:
        """Its fields and words, its beat, and its beat for a person."""
        text, beat, personal_beat, success, _ = self.presenter.tell(event)
        fields = event_fields(event) | ({} if success is None else {"success": success})
        return fields | {"text": text}, beat, personal_beat

    def __reduce__(self) -> tuple[Callable[..., "Edition"], tuple[str, str, str | None]]:
        return _edition, self._texts

    def changing(self, **options: object) -> "Edition":
        return _edition(self.game.name, json.dumps(self.options | options), self.pack)


@lru_cache(64)
def _edition(name: str, options: str, pack: str | None) -> Edition:
    return Edition(name, options, pack)


def edition_of(game: AnyGame) -> Edition:
    return _edition(game.name, json.dumps(game.options()), game.pack_text())
