"""Slow work that is done once for all who ask the same thing."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from typing import Any, Generic, TypeVar

from krampus.tables.limits import RateLimit

T = TypeVar("T")


class ResultCache(Generic[T]):
    """Keeps the last `size` results, finished or not. Whoever starts one pays `cost`. One that failed is tried anew."""

    def __init__(self, size: int, rate_limit: RateLimit, cost: int) -> None:
        self._size, self._rate_limit, self._cost = size, rate_limit, cost
        self._tasks: dict[Hashable, asyncio.Task[T]] = {}

    async def get(self, key: Hashable, address: str, work_out: Callable[[], Coroutine[Any, Any, T]]) -> T:
        task = self._tasks.get(key)
        if task is None or (task.done() and (task.cancelled() or task.exception())):
            self._rate_limit.spend(address, self._cost)
            task = self._tasks[key] = asyncio.create_task(work_out())
            if len(self._tasks) > self._size:
                del self._tasks[next(iter(self._tasks))]
        return await asyncio.shield(task)
