"""Python's cycle collector, run so that it seldom holds up a move.

By itself it goes by how far objects have grown in number. A move frees as many as it makes, so the
young ones would pile up, and then be looked at all in one long pause.
"""

import gc
import sys

GROWTH = 1.25
"""A full collection pauses every table, so it waits until memory has grown by this much."""
STEPS_A_WEIGHING = 100
_NEVER = 1 << 30


class Collector:
    def __init__(self) -> None:
        # What is loaded by now stays for good, so no collection need look at it.
        gc.collect()
        gc.freeze()
        # Between steps, only a burst sets it off.
        gc.set_threshold(10_000, 10, _NEVER)
        self._steps, self._blocks = 0, sys.getallocatedblocks()

    def step(self) -> None:
        """Call it about ten times a second."""
        gc.collect(1)
        self._steps += 1
        if self._steps % STEPS_A_WEIGHING:
            return
        blocks = sys.getallocatedblocks()
        if blocks >= GROWTH * self._blocks:
            gc.collect()
            self._blocks = sys.getallocatedblocks()
        else:
            self._blocks = min(self._blocks, blocks)
