"""Worker pools for bots' searches and for hints."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from standoff.engine.errors import StandoffError
from standoff.engine.model import Move
from standoff.tables.bots import fallback
from standoff.tables.bots.fallback import Question, log_fault
from standoff.tables.work_queue import WorkQueue
from standoff.workers import Worker, WorkerError, spare_cores

T = TypeVar("T")

NICENESS = 5
MOST_WORKERS = 4
START_SECONDS = 30.0
LEAST_SECONDS = 0.01
# A worker that is only late is left to finish, since another would take time to start.
HUNG_SECONDS = 5.0


class SearchPool:
    """A worker pool for the whole server. When searches queue, each gets less time."""

    def __init__(self, size: int) -> None:
        self.workers = [Worker(NICENESS) for _ in range(size)]
        self._idle: asyncio.LifoQueue[Worker] = asyncio.LifoQueue()
        for worker in self.workers:
            self._idle.put_nowait(worker)
        self._queued = 0
        self._starting: asyncio.Future[list[None]] | None = None
        self._calls: set[asyncio.Task[object]] = set()

    async def ready(self) -> None:
        """Starts any workers that are not running. That delay reveals nothing, so it is untimed."""
        if self._starting is None or self._starting.done():
            cold = [worker for worker in self.workers if worker.pid is None]
            if not cold:
                return
            self._starting = asyncio.gather(*map(_warm_up, cold))
        await asyncio.shield(self._starting)

    async def ask(
        self, work: Callable[[Question, float], T], question: Question, seconds: float, limit: float
    ) -> T | None:
        """Searches for up to `seconds`. On a fault, or at `limit`, it logs and returns None."""
        deadline, why = time.monotonic() + seconds, "every worker was busy"
        try:
            async with asyncio.timeout(limit):
                worker = await self._acquire()
                why = "it overran its time"
                share = (deadline - time.monotonic()) / (1 + self._queued // len(self.workers))
                call = self._call(worker, work, question, max(share, LEAST_SECONDS))
                return await asyncio.shield(call)
        except TimeoutError:
            log_fault(question.game, question.bot, why)
        except (WorkerError, StandoffError) as error:
            log_fault(question.game, question.bot, error)
        except Exception:
            log_fault(question.game, question.bot, "it could not be asked", trace=True)
        return None

    async def choose(
        self, question: Question, seconds: float, limit: float, duration: float
    ) -> Move | None:
        """Takes at least `duration`, or its timing would reveal that the move was forced."""
        await self.ready()
        answer, _ = await asyncio.gather(
            self.ask(fallback.search, question, seconds, limit), asyncio.sleep(duration)
        )
        return answer

    def close(self) -> None:
        for worker in self.workers:
            worker.stop()

    async def _acquire(self) -> Worker:
        self._queued += 1
        try:
            # Yields, so that simultaneous searches are all counted before any takes its share.
            await asyncio.sleep(0)
            return await self._idle.get()
        finally:
            self._queued -= 1

    def _call(
        self,
        worker: Worker,
        work: Callable[[Question, float], T],
        question: Question,
        seconds: float,
    ) -> asyncio.Task[T]:
        def release(call: asyncio.Task[T]) -> None:
            self._calls.discard(call)
            self._idle.put_nowait(worker)
            if not call.cancelled():
                call.exception()  # marks it as retrieved: the caller has logged it, or timed out

        call = asyncio.create_task(
            worker.call(work, question, seconds, timeout=seconds + HUNG_SECONDS)
        )
        self._calls.add(call)
        call.add_done_callback(release)
        return call


class SearchPools:
    """Hints have a worker of their own, so that no number of them takes a bot's time."""

    def __init__(self) -> None:
        self.bots = SearchPool(min(spare_cores(), MOST_WORKERS))
        self.hints = SearchPool(1)
        self.desks = WorkQueue()

    def close(self) -> None:
        self.bots.close()
        self.hints.close()
        self.desks.close()


async def _warm_up(worker: Worker) -> None:
    # One that cannot start fails its first question too, and that is logged.
    with suppress(WorkerError):
        await worker.call(_no_op, timeout=START_SECONDS)


def _no_op() -> None:
    """To unpickle this function, a worker imports all that a search needs."""
