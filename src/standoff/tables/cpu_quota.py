"""Shares the processor out by address. Whoever has had too much of it waits, and nobody else does.

A count of requests cannot do that, since house rules can make one move a hundred times dearer.
"""

import asyncio
import time
import types
from collections.abc import AsyncIterator, Awaitable, Callable, Generator
from contextlib import asynccontextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from standoff.tables.errors import TooFastError
from standoff.tables.limits import OFF

T = TypeVar("T")

BURST_SECONDS = 1.0
FREE_SECONDS = 0.002
"""Of each stretch of a request's work. That much is ordinary, and the rates bound it."""
TURNS = 4
"""Work is charged when it is done, so only this much of it may be under way."""
MOST_WAITING = 1000
"""Requests. Bots wait in any number, since they have nobody to refuse."""
RETRY_SECONDS = 5


class Meter:
    def __init__(self, percent: float, *, is_for_bots: bool = False) -> None:
        self._share, self._is_for_bots = percent / 100, is_for_bots
        self.bots: Meter = self if is_for_bots else Meter(percent, is_for_bots=True)
        """Apart, so that busy bots hold up nobody's own moves."""
        self._paid_at = 0.0
        self._queue, self._turns = asyncio.Lock(), asyncio.Semaphore(TURNS)
        self._waiting = 0

    def charge(self, seconds: float) -> None:
        if (owed := seconds - (0 if self._is_for_bots else FREE_SECONDS)) > 0:
            self._paid_at = max(self._paid_at, time.monotonic()) + owed / self._share

    async def rest(self) -> None:
        if self._excess() > 0:
            await self._wait(self._rest_in_order)

    async def enter(self) -> None:
        await self._wait(self._turns.acquire)

    def leave(self) -> None:
        self._turns.release()

    def _excess(self) -> float:
        return self._paid_at - time.monotonic() - BURST_SECONDS / self._share

    async def _rest_in_order(self) -> None:
        async with self._queue:
            while (excess := self._excess()) > 0:
                await asyncio.sleep(excess)

    async def _wait(self, wait: Callable[[], Awaitable[object]]) -> None:
        if self._waiting >= MOST_WAITING and not self._is_for_bots:
            raise TooFastError(
                "Your address has asked for more work than its share. Try again in a moment.",
                RETRY_SECONDS,
            )
        self._waiting += 1
        try:
            await wait()
        finally:
            self._waiting -= 1


PAYER: ContextVar[Meter | None] = ContextVar("payer", default=None)
"""Whom the running task works for. The server's own chores have none."""


def meter_for(percent: float) -> Meter | None:
    return None if percent == OFF else Meter(percent)


async def rest() -> None:
    """Not under a table's lock, or the others at that table would wait too."""
    if (meter := PAYER.get()) is not None:
        await meter.rest()


@asynccontextmanager
async def turn() -> AsyncIterator[None]:
    """As `rest`, for work that has to wait for something else on its way. It must not nest."""
    if (meter := PAYER.get()) is None:
        yield
        return
    await meter.enter()
    try:
        await meter.rest()
        yield
    finally:
        meter.leave()


async def aside(work: Callable[..., T], *args: object) -> T:
    """Off the event loop, in the payer's turn."""
    async with turn():
        return await asyncio.to_thread(charged(work), *args)


def charged(work: Callable[..., T]) -> Callable[..., T]:
    """For another thread to run."""
    if (meter := PAYER.get()) is None:
        return work

    def run(*args: object) -> T:
        began = time.thread_time()
        try:
            return work(*args)
        finally:
            meter.charge(time.thread_time() - began)

    return run


async def metered(work: Awaitable[T]) -> T:
    """For the whole of a task. It is charged for each stretch in which it holds the event loop."""
    return await (work if PAYER.get() is None else _stretches(work.__await__()))


@types.coroutine
def _stretches(work: Generator[Any, None, T]) -> Generator[Any, None, T]:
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
