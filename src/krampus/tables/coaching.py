"""The coach at a table: win chances, hints and reviews. Its thinking is done by the runner."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Final, TypeVar

from krampus.coach.advice import Coach
from krampus.coach.messages import Hint, Outlook, Review
from krampus.coach.review import after_set_up, review
from krampus.core.errors import RecordError
from krampus.core.record import Record, Stop
from krampus.tables import play
from krampus.tables.limits import RateLimit
from krampus.tables.live import LiveTable
from krampus.tables.loaded_game import LoadedGame
from krampus.tables.messages import Solving, TableHint, WinChance
from krampus.tables.ports import Runner, Work
from krampus.tables.refusals import RefusalError
from krampus.tables.result_cache import ResultCache
from krampus.tables.table import Table, Transition
from krampus.text import phrase

T = TypeVar("T")

MAX_REVIEWED_STEPS: Final = 5000
_HINT_COST: Final = 5  # in win chances, as the limit counts them
_REVIEW_COST: Final = 50


@lru_cache(8)
def _coach(loaded: LoadedGame) -> Coach:
    return Coach(loaded.game)


def _outlook(loaded: LoadedGame, state: Any) -> Outlook:
    return _coach(loaded).outlook(state)


def _hint(loaded: LoadedGame, state: Any) -> Hint:
    return _coach(loaded).hint(state)


def _review(loaded: LoadedGame, steps: list[str], stop: Stop | None) -> Review:
    return review(_coach(loaded), steps, stop)


def _check_allowed(table: Table) -> None:
    if not table.coach:
        raise RefusalError(403, "refused.no_coach")


def check_reviewable(table: Table) -> None:
    play.check_over(table)
    if table.steps > MAX_REVIEWED_STEPS:
        raise RefusalError(422, phrase("refused.review.long", limit=MAX_REVIEWED_STEPS))


class Coaching:
    def __init__(self, runner: Runner, rate_limit: RateLimit) -> None:
        self._runner = runner
        self._outlooks = ResultCache[Outlook](256, rate_limit, 1)
        self._hints = ResultCache[Hint](256, rate_limit, _HINT_COST)
        self._reviews = ResultCache[Review](8, rate_limit, _REVIEW_COST)

    async def chance(self, live: LiveTable, address: str) -> WinChance:
        if not live.table.started:
            raise RefusalError(422, "refused.waiting")
        revision = live.table.revision
        outlook = await self._ask(self._outlooks, _outlook, live, address)
        return {"revision": revision, **outlook}

    async def hint(self, live: LiveTable, seat: int, revision: int, address: str) -> TableHint:
        """Give a hint, count it once for its position, and show it to a rival."""
        play.check_turn(live.table, seat, revision)
        advice = await self._ask(self._hints, _hint, live, address)
        hint: TableHint = {"revision": revision, **advice}

        def count(now: Table) -> Transition:
            _check_allowed(now)
            play.check_turn(now, seat, revision)
            if now.hinted_at != revision:
                now = now._replace(hints={**now.hints, seat: now.hints.get(seat, 0) + 1}, hinted_at=revision)
            return Transition(now)

        await live.change(count)
        if not live.table.game.cooperative:
            live.subscribers.share_hint(hint)
        return hint

    async def _ask(
        self, cache: ResultCache[T], job: Callable[[LoadedGame, Any], T], live: LiveTable, address: str
    ) -> T:
        table = live.table
        _check_allowed(table)
        live.start_solving(table.state)
        key = table.id, table.revision, live.solving
        return await cache.get(key, address, lambda: self._runner.run(Work.POSITION, job, table.loaded, table.state))

    async def review(self, live: LiveTable, record: Record, address: str) -> Review | Solving:
        table = live.table
        try:
            live.start_solving(after_set_up(table.game, record.steps)[0])
        except RecordError:
            raise RefusalError(422, "refused.review.empty") from None
        if live.solving:
            return Solving(solving=True)
        args = table.loaded, record.steps, table.stop
        return await self._reviews.get(table.id, address, lambda: self._runner.run(Work.WHOLE_GAME, _review, *args))
