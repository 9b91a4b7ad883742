"""The coach at a table. Its thinking is done by the workers, once for all who ask the same thing."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Final

from krampus.coach.advice import Coach
from krampus.coach.review import after_set_up, review
from krampus.core.errors import RecordError
from krampus.core.game import Json
from krampus.core.record import Record, Stop
from krampus.server.answers import Answers
from krampus.server.editions import Edition
from krampus.server.limits import Meter
from krampus.server.refusals import RefusalError
from krampus.server.room import Room
from krampus.server.snapshots import encode
from krampus.server.table import Table
from krampus.server.thinkers import Thinkers
from krampus.text import phrase

MAX_REVIEWED_STEPS: Final = 5000
_HINT_COST: Final = 5  # in win chances, as the limit counts them
_REVIEW_COST: Final = 50


@lru_cache(8)
def _coach(edition: Edition) -> Coach:
    return Coach(edition.game)


def _outlook(edition: Edition, state: Any) -> Json:
    return _coach(edition).outlook(state)


def _hint(edition: Edition, state: Any) -> Json:
    return _coach(edition).hint(state)


def _review(edition: Edition, steps: list[str], stop: Stop | None) -> bytes:
    return encode(review(_coach(edition), steps, stop))


def check_coach(table: Table) -> None:
    if not table.coach:
        raise RefusalError(403, "refused.no_coach")


def check_reviewable(table: Table) -> None:
    if not table.outcome:
        raise RefusalError(422, "refused.in_play")
    if table.steps > MAX_REVIEWED_STEPS:
        raise RefusalError(422, phrase("refused.review.long", limit=MAX_REVIEWED_STEPS))


class Coaching:
    def __init__(self, thinkers: Thinkers, meter: Meter) -> None:
        self._thinkers = thinkers
        self._outlooks = Answers[Json](256, meter, 1)
        self._hints = Answers[Json](256, meter, _HINT_COST)
        self._reviews = Answers[bytes](8, meter, _REVIEW_COST)

    async def outlook(self, room: Room, address: str) -> Json:
        return await self._ask(self._outlooks, _outlook, room, address)

    async def hint(self, room: Room, address: str) -> Json:
        return await self._ask(self._hints, _hint, room, address)

    async def _ask(self, answers: Answers[Json], job: Callable[[Edition, Any], Json], room: Room, address: str) -> Json:
        table = room.table
        check_coach(table)
        room.seek_solution(table.state)
        question = table.id, table.revision, room.solving
        answer = await answers.get(question, address, lambda: self._thinkers.think(job, table.edition, table.state))
        return answer | {"revision": table.revision}

    async def review(self, room: Room, record: Record, address: str) -> bytes | None:
        """None while its deal is being solved."""
        table = room.table
        try:
            room.seek_solution(after_set_up(table.game, record.steps)[0])
        except RecordError:
            raise RefusalError(422, "refused.review.empty") from None
        if room.solving:
            return None
        job = table.edition, record.steps, table.stop
        return await self._reviews.get(table.id, address, lambda: self._thinkers.mull(_review, *job))
