"""Slow work that is done once for all who ask the same thing."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from typing import Any, Generic, TypeVar

from krampus.server.limits import Meter

T = TypeVar("T")


class Answers(Generic[T]):
    """The last few, finished or not. One that failed is tried afresh."""

    def __init__(self, most: int, meter: Meter, cost: int) -> None:
        self._most, self._meter, self._cost = most, meter, cost
        self._tasks: dict[Hashable, asyncio.Task[T]] = {}

    async def get(self, question: Hashable, address: str, work_out: Callable[[], Coroutine[Any, Any, T]]) -> T:
        task = self._tasks.get(question)
        if task is None or (task.done() and (task.cancelled() or task.exception())):
            self._meter.spend(address, self._cost)
            task = self._tasks[question] = asyncio.create_task(work_out())
            if len(self._tasks) > self._most:
                del self._tasks[next(iter(self._tasks))]
        return await asyncio.shield(task)
