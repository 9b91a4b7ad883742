"""Making print-and-play PDFs, one at a time, in a process that then leaves with its memory."""

import asyncio
import base64
import logging
from typing import Final, Literal

from krampus.catalog import GAMES
from krampus.core.errors import KrampusError, OptionError, no_such
from krampus.core.record import Strict
from krampus.lab.workers import Workers
from krampus.mall.pack import pack_to_data
from krampus.server.answers import Answers
from krampus.server.limits import Meter
from krampus.server.packs import pack_of_text
from krampus.server.refusals import RefusalError, at_limit
from krampus.server.snapshots import encode
from krampus.server.solving import give_way
from krampus.text import phrase

SECONDS: Final = 90
MOST_WAITING: Final = 3  # with the one in hand

log = logging.getLogger(__name__)


class PrintRequest(Strict):
    game: str
    pack: str | None = None
    paper: Literal["a4", "letter"] = "a4"
    low_ink: bool = False
    bleed: bool = False


def _print(request: PrintRequest) -> bytes:
    from krampus.printing.printout import make_printout

    give_way()
    pack = None if request.pack is None else pack_to_data(pack_of_text(request.pack))
    made = make_printout(request.game, pack, paper=request.paper, low_ink=request.low_ink, bleed=request.bleed)
    return encode({"pdf": base64.b64encode(made.pdf).decode(), "pages": made.pages, "warnings": made.warnings})


class Press:
    def __init__(self, meter: Meter) -> None:
        # Apart, so that designers' drafts never push out what every family asks for. That has 16 forms in all.
        self._standard, self._others = Answers[bytes](16, meter, 1), Answers[bytes](MOST_WAITING, meter, 1)
        self._turn = asyncio.Lock()
        self._waiting = 0

    async def printout(self, request: PrintRequest, address: str) -> bytes:
        if request.game not in GAMES:
            raise OptionError(no_such("game", request.game, GAMES))
        if request.pack is not None and request.game != "mall":
            raise OptionError(f"{request.game} takes no pack")
        answers = self._standard if request.pack is None else self._others
        return await answers.get(tuple(request), address, lambda: self._queue(request))

    async def _queue(self, request: PrintRequest) -> bytes:
        if self._waiting >= MOST_WAITING:
            raise at_limit("refused.limit.press", MOST_WAITING)
        self._waiting += 1
        try:
            async with self._turn:
                return await _run(request)
        finally:
            self._waiting -= 1


async def _run(request: PrintRequest) -> bytes:
    try:
        with Workers(1) as workers:
            return await asyncio.wait_for(asyncio.wrap_future(workers.submit(_print, request)), SECONDS)
    except KrampusError:
        raise
    except TimeoutError:
        raise RefusalError(503, phrase("refused.print.slow", seconds=SECONDS)) from None
    except Exception as problem:  # its words may hold the host's paths
        log.warning("A printout could not be made: %r", problem)
        raise RefusalError(503, "refused.print.failed") from None
