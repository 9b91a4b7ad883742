"""Collecting garbage in short pauses. Left to itself, Python stops a busy server for a tenth of a second and more."""

import asyncio
import gc
import sys
from itertools import count

_SWEEP_SECONDS = 0.1
_SWEEPS_A_LOOK = 100
_GROWTH = 1.5  # of memory, since the last full collection, that calls for the next


async def collect_often() -> None:
    """Python counts new objects less freed ones, so steady play piles up young objects without setting it off."""
    gc.freeze()  # what start-up made stays for good
    gc.set_threshold(50_000, 1000, 1000)
    after_full = sys.getallocatedblocks()
    for sweep in count(1):
        await asyncio.sleep(_SWEEP_SECONDS)
        if sweep % _SWEEPS_A_LOOK == 0 and sys.getallocatedblocks() > _GROWTH * after_full:
            gc.collect()
            after_full = sys.getallocatedblocks()
        else:
            gc.collect(1)
