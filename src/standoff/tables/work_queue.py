"""Runs the desks' slow work off the event loop, a few jobs at a time, and small jobs first."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from itertools import count
from typing import TypeVar

from standoff.tables.errors import CapacityError
from standoff.workers import Worker, WorkerError

logger = logging.getLogger(__name__)

T = TypeVar("T")

THREADS = 2
"""Each competes with the event loop for the GIL."""
LONG_TEXT = 10_000
"""A longer one is read in a worker process, since a thread cannot be stopped."""
READING_SECONDS = 60.0
NICENESS = 5
# A job's penalty is one second for this much of its size.
STEPS_A_SECOND, CHARACTERS_A_SECOND = 1_000, 5_000

MOST_GROWING_STEPS = 150_000
"""The total for all desks on autoplay, since each keeps its steps in memory."""
RESIDENT_SECONDS = 60.0
"""How long a desk stays in memory after that."""


class PrioritySemaphore:
    """A semaphore that serves by arrival time plus a penalty. That is finite, so none starves."""

    def __init__(self, slots: int) -> None:
        self._free = slots
        self._waiting: dict[tuple[float, int], asyncio.Event] = {}
        self._arrivals = count()

    @asynccontextmanager
    async def slot(self, penalty: float) -> AsyncIterator[None]:
        priority, granted = (time.monotonic() + penalty, next(self._arrivals)), asyncio.Event()
        self._waiting[priority] = granted
        try:
            self._grant()
            await granted.wait()
            yield
        finally:
            self._waiting.pop(priority, None)
            self._free += granted.is_set()
            self._grant()

    def _grant(self) -> None:
        while self._free and self._waiting:
            self._free -= 1
            self._waiting.pop(min(self._waiting)).set()


class WorkQueue:
    def __init__(self) -> None:
        self._threads, self._process = PrioritySemaphore(THREADS), PrioritySemaphore(1)
        self._worker = Worker(NICENESS)
        self._growing: dict[str, tuple[int, float]] = {}

    async def run(self, steps: int, work: Callable[..., T], *args: object) -> T:
        """For a job that is short even at the longest desk. `steps` is this desk's length."""
        async with self._threads.slot(steps / STEPS_A_SECOND):
            return await asyncio.to_thread(work, *args)

    async def read(self, text: str, work: Callable[..., T], *args: object) -> T:
        """For a job whose time grows with this text. All that goes in and out must pickle."""
        penalty = len(text) / CHARACTERS_A_SECOND
        if len(text) <= LONG_TEXT:
            async with self._threads.slot(penalty):
                return await asyncio.to_thread(work, *args)
        async with self._process.slot(penalty):
            try:
                return await self._worker.call(work, *args, timeout=READING_SECONDS)
            except WorkerError as error:
                logger.error("A long text could not be read: %s", error)
                raise CapacityError(
                    "The server could not read so long a text. Paste less."
                ) from None

    def may_grow(self, table_id: str, steps: int) -> bool:
        """Whether a desk may play another batch. Over the limit, longer ones may not."""
        now = time.monotonic()
        self._growing = {key: one for key, one in self._growing.items() if one[1] > now}
        self._growing[table_id] = steps, now + RESIDENT_SECONDS
        total = sum(size for size, _ in self._growing.values())
        return total <= MOST_GROWING_STEPS or steps * len(self._growing) < total

    def close(self) -> None:
        self._worker.stop()
