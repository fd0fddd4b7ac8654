"""A CPU-time quota for each client address. An address over its share is throttled, and no other.

A request rate limit cannot do that, since house rules can make one move a hundred times costlier.
"""

import asyncio
import time
import types
from collections.abc import AsyncIterator, Awaitable, Callable, Generator
from contextlib import asynccontextmanager
from contextvars import ContextVar
from functools import cached_property
from typing import Any, TypeVar

from standoff.tables.errors import RateLimitError
from standoff.tables.limits import OFF

T = TypeVar("T")

BURST_SECONDS = 1.0
FREE_SECONDS = 0.002
"""Not charged, in each step of a request. That much is ordinary, and the rate limits bound it."""
SLOTS = 4
"""Work is charged when it is done, so only this many jobs may run at once."""
MAX_WAITING = 1000
"""Requests. Background work waits in any number, since there is nobody to refuse."""
RETRY_SECONDS = 5


class CpuQuota:
    """A leaky bucket of CPU seconds."""

    def __init__(self, percent: float, *, is_background: bool = False) -> None:
        self._percent, self._is_background = percent, is_background
        self._empty_at = 0.0
        self._queue, self.slots = asyncio.Lock(), asyncio.Semaphore(SLOTS)
        self._waiting = 0

    @cached_property
    def bots(self) -> "CpuQuota":
        """Separate, so that busy bots delay nobody's own moves."""
        return CpuQuota(self._percent, is_background=True)

    @cached_property
    def pushes(self) -> "CpuQuota":
        """For building the views of this address's sockets, which no rate limit counts."""
        return CpuQuota(self._percent, is_background=True)

    def charge(self, seconds: float) -> None:
        if (owed := seconds - (0 if self._is_background else FREE_SECONDS)) > 0:
            self._empty_at = max(self._empty_at, time.monotonic()) + owed * 100 / self._percent

    async def throttle(self) -> None:
        if self._delay() > 0:
            await self.enqueue(self._sleep_in_order)

    async def enqueue(self, wait: Callable[[], Awaitable[object]]) -> None:
        if self._waiting >= MAX_WAITING and not self._is_background:
            raise RateLimitError(
                "Your address has asked for more work than its share. Try again in a moment.",
                RETRY_SECONDS,
            )
        self._waiting += 1
        try:
            await wait()
        finally:
            self._waiting -= 1

    def _delay(self) -> float:
        return self._empty_at - time.monotonic() - BURST_SECONDS * 100 / self._percent

    async def _sleep_in_order(self) -> None:
        async with self._queue:
            while (delay := self._delay()) > 0:
                await asyncio.sleep(delay)


CURRENT: ContextVar[CpuQuota | None] = ContextVar("cpu_quota", default=None)
"""What the running task is charged to. The server's own background tasks have none."""


def new_quota(percent: float) -> CpuQuota | None:
    return None if percent == OFF else CpuQuota(percent)


async def throttle() -> None:
    """Waits while the quota is exceeded. Never under a table's lock, or others would wait too."""
    if (quota := CURRENT.get()) is not None:
        await quota.throttle()


@asynccontextmanager
async def slot() -> AsyncIterator[None]:
    """Throttles, and holds one of the quota's slots. It must not be nested."""
    if (quota := CURRENT.get()) is None:
        yield
        return
    await quota.enqueue(quota.slots.acquire)
    try:
        await quota.throttle()
        yield
    finally:
        quota.slots.release()


async def to_thread(work: Callable[..., T], *args: object) -> T:
    """`asyncio.to_thread`, throttled and charged."""
    async with slot():
        return await asyncio.to_thread(charged(work), *args)


def charged(work: Callable[..., T]) -> Callable[..., T]:
    """Wraps a function so that its CPU time is charged, in whichever thread it runs."""
    if (quota := CURRENT.get()) is None:
        return work

    def run(*args: object) -> T:
        began = time.thread_time()
        try:
            return work(*args)
        finally:
            quota.charge(time.thread_time() - began)

    return run


async def metered(work: Awaitable[T]) -> T:
    """Charges a task's whole coroutine for each step in which it holds the event loop."""
    return await (work if CURRENT.get() is None else _charge_each_step(work.__await__()))


@types.coroutine
def _charge_each_step(work: Generator[Any, None, T]) -> Generator[Any, None, T]:
    send, throw = charged(work.send), charged(work.throw)
    step, given = send, None
    while True:
        try:
            awaited = step(given)
        except StopIteration as end:
            result: T = end.value
            return result
        try:
            step, given = send, (yield awaited)
        except BaseException as error:
            step, given = throw, error
