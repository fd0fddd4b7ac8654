"""Python's cycle collector, run so that it seldom holds up a move.

By itself it goes by how far objects have grown in number. A move frees as many as it makes, so the
young ones would pile up, and then be looked at all in one long pause.
"""

import gc
import sys
import time

# A full collection pauses every table, so it waits until memory has grown by this much.
GROWTH_WHEN_QUIET, GROWTH_WHEN_BUSY = 1.25, 2.0
BUSY_SECONDS = 2.0
"""Of processor time between two weighings, which are ten seconds apart."""
STEPS_A_WEIGHING = 100
_NEVER = 1 << 30


class Collector:
    def __init__(self) -> None:
        # What is loaded by now stays for good, so no collection need look at it.
        gc.collect()
        gc.freeze()
        # Between steps, only a burst sets it off.
        gc.set_threshold(10_000, 10, _NEVER)
        self._steps, self._blocks, self._used = 0, sys.getallocatedblocks(), time.process_time()

    def step(self) -> None:
        """Call it about ten times a second."""
        gc.collect(1)
        self._steps += 1
        if self._steps % STEPS_A_WEIGHING:
            return
        blocks, is_busy = sys.getallocatedblocks(), time.process_time() - self._used > BUSY_SECONDS
        if blocks >= self._blocks * (GROWTH_WHEN_BUSY if is_busy else GROWTH_WHEN_QUIET):
            gc.collect()
            self._blocks = sys.getallocatedblocks()
        else:
            self._blocks = min(self._blocks, blocks)
        self._used = time.process_time()
