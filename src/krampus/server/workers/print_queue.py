"""Making print-and-play PDFs, one at a time."""

import asyncio
import base64
import logging
from typing import Final

from krampus.catalog import registration
from krampus.core.errors import KrampusError, LostWorkerError, MissingExtraError
from krampus.core.pictures import Pictures, names_in
from krampus.server.protocol import Print, Printout
from krampus.server.workers.runner import run_alone
from krampus.tables.limits import RateLimit
from krampus.tables.packs import pack_of_text
from krampus.tables.ports import PictureStore
from krampus.tables.refusals import RefusalError, at_limit
from krampus.tables.result_cache import ResultCache
from krampus.tables.tokens import Caller
from krampus.text import phrase

SECONDS: Final = 90
MOST_WAITING: Final = 3  # with the one in hand

log = logging.getLogger(__name__)


def _print(request: Print, pictures: Pictures) -> Printout:
    from krampus.printing.printout import make_printout

    pack = None if request.pack is None else pack_of_text(request.game, request.pack)
    made = make_printout(request.game, pack, pictures=pictures, **request.model_dump(exclude={"game", "pack"}))
    return {"pdf": base64.b64encode(made.pdf).decode(), "pages": made.pages, "warnings": list(made.warnings)}


class PrintQueue:
    def __init__(self, rate_limit: RateLimit, pictures: PictureStore) -> None:
        self._pictures = pictures
        # Two caches, so that designers' drafts never push out what every family asks for.
        self._standard = ResultCache[Printout](16, rate_limit, 1)
        self._drafts = ResultCache[Printout](MOST_WAITING, rate_limit, 1)
        self._lock = asyncio.Lock()
        self._waiting = 0

    async def print(self, caller: Caller, request: Print) -> Printout:
        registration(request.game)
        cache = self._standard if request.pack is None else self._drafts
        pictures = await self._pictures.read(names_in(request.pack or ""))
        key = request, frozenset(pictures)  # a missing one may have come since
        try:
            return await cache.get(key, caller.address, lambda: self._queue(request, pictures))
        except MissingExtraError as missing:
            # The command that installs it names a path on the server.
            why = phrase("refused.print.install", how=str(missing)) if caller.is_owner else "refused.print.missing"
            raise RefusalError(501, why) from None

    async def _queue(self, request: Print, pictures: Pictures) -> Printout:
        if self._waiting >= MOST_WAITING:
            raise at_limit("refused.limit.print_queue", MOST_WAITING)
        self._waiting += 1
        try:
            async with self._lock:
                return await run_alone(_print, request, pictures, seconds=SECONDS)
        except TimeoutError:
            raise RefusalError(503, phrase("refused.print.slow", seconds=SECONDS)) from None
        except Exception as problem:  # its words may hold the server's paths
            if isinstance(problem, KrampusError) and not isinstance(problem, LostWorkerError):
                raise
            log.warning("A printout could not be made: %r", problem)
            raise RefusalError(503, "refused.print.failed") from None
        finally:
            self._waiting -= 1
