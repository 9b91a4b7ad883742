"""Collecting garbage in short pauses. Left to itself, Python stops a busy server for a tenth of a second and more."""

import asyncio
import gc
import sys
import time

_SWEEP_SECONDS = 0.1
_SWEEPS_A_LOOK = 100
_IDLE_CPU_SECONDS = 0.5  # between two looks
_AMPLE_BLOCKS = 2_500_000  # about 300 MB


async def collect_often() -> None:
    """Python counts new objects less freed ones, so steady play piles up young objects without setting it off."""
    gc.freeze()  # what start-up made stays for good
    gc.set_threshold(50_000, 1000, 1000)
    kept = sys.getallocatedblocks()
    while True:
        began = time.process_time()
        for _ in range(_SWEEPS_A_LOOK):
            await asyncio.sleep(_SWEEP_SECONDS)
            gc.collect(1)
        # A full collection takes half a second at a thousand tables. It waits for a lull, for as long as it can.
        idle = time.process_time() - began < _IDLE_CPU_SECONDS
        if sys.getallocatedblocks() > (1.2 * kept if idle else max(2 * kept, _AMPLE_BLOCKS)):
            gc.collect()
            kept = sys.getallocatedblocks()
