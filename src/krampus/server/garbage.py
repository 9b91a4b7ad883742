"""Garbage collection in short pauses. Left to itself, Python stops 1,000 busy tables for up to half a second."""

import asyncio
import gc
import sys
from itertools import count
from typing import Final

_AMPLE_BLOCKS: Final = 2_500_000  # about 300 MB


async def collect_often() -> None:
    """Collect young objects ten times a second, and all of them only when memory has doubled."""
    gc.freeze()  # what start-up made stays for good
    gc.set_threshold(50_000, 1000, 1000)
    limit = _AMPLE_BLOCKS
    for tick in count():
        await asyncio.sleep(0.1)
        gc.collect(1)
        if tick % 100 == 0 and sys.getallocatedblocks() > limit:  # counting them takes milliseconds
            gc.collect()
            limit = max(_AMPLE_BLOCKS, 2 * sys.getallocatedblocks())
