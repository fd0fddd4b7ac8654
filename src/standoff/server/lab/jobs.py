"""The lab's job queue. One runs at a time, and jobs are kept in memory only."""

import asyncio
import logging
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Literal

from standoff.engine.errors import StandoffError
from standoff.engine.wording import format_duration, pluralize
from standoff.lab.plans import AnyPlan
from standoff.server.lab import work
from standoff.server.lab.descriptions import Description
from standoff.server.lab.requests import check_address_quota
from standoff.storage.errors import NotFoundError
from standoff.tables.errors import RateLimitError
from standoff.tables.limits import OFF, Limits
from standoff.tables.tokens import new_table_id
from standoff.workers import Worker, WorkerError, spare_cores

logger = logging.getLogger(__name__)

NICENESS = 15
MOST_KEPT = 20
RETRY_SECONDS = 30
GRACE_SECONDS = 30
"""To finish its chunks and write a report, once told to stop."""

Status = Literal["queued", "running", "done", "cancelled", "failed"]


@dataclass(eq=False)
class Job:
    plan: AnyPlan
    description: Description
    token_hash: str
    address: str
    seconds: float
    """How long it may run."""
    id: str = field(default_factory=new_table_id)
    status: Status = "queued"
    done: int = 0
    total: int = 0
    stage: str = "Starting"
    stop: asyncio.Event = field(default_factory=asyncio.Event)
    detail: str | None = None
    """Why it failed, or stopped by itself."""
    finished: work.Finished | None = None

    @property
    def is_pending(self) -> bool:
        return self.status in ("queued", "running")

    def on_progress(self, progress: Any) -> bool:
        """Takes the worker's progress, and tells it whether to stop."""
        if isinstance(progress, str):
            self.stage = progress
        elif progress is not None:
            self.done, self.total, self.stage = progress
        return self.stop.is_set()


class Jobs:
    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._worker = Worker(NICENESS)
        self._runner: asyncio.Task[None] | None = None

    def add(
        self, plan: AnyPlan, description: Description, token_hash: str, address: str, limits: Limits
    ) -> Job:
        pending = [job.address for job in self._pending()]
        check_address_quota(address, pending, limits, "job", RETRY_SECONDS)
        if len(pending) >= limits.lab_queue:
            raise RateLimitError(
                f"The lab has {pluralize(len(pending), 'job')} already. "
                "Try again when one has ended.",
                RETRY_SECONDS,
            )
        self._evict()
        total = plan.games * len(description.variants)
        job = Job(plan, description, token_hash, address, limits.lab_seconds, total=total)
        self._jobs[job.id] = job
        if self._runner is None or self._runner.done():
            self._runner = asyncio.create_task(self._run_all())
        return job

    def find(self, job_id: str) -> Job:
        if job_id not in self._jobs:
            raise NotFoundError(
                f"That job is gone. The lab keeps {MOST_KEPT} at most, until the server stops."
            )
        return self._jobs[job_id]

    def ahead_of(self, job: Job) -> int:
        return self._pending().index(job) if job.status == "queued" else 0

    def cancel(self, job: Job) -> None:
        job.stop.set()
        if job.status == "queued":
            job.status = "cancelled"

    def close(self) -> None:
        if self._runner is not None:
            self._runner.cancel()
        self._worker.stop()

    def _evict(self) -> None:
        """Drops the oldest job of the address with the most, so none can evict another's report."""
        while len(ended := [job for job in self._jobs.values() if not job.is_pending]) >= MOST_KEPT:
            [(address, _)] = Counter(job.address for job in ended).most_common(1)
            del self._jobs[next(job.id for job in ended if job.address == address)]

    def _pending(self) -> list[Job]:
        return [job for job in self._jobs.values() if job.is_pending]

    async def _run_all(self) -> None:
        while pending := self._pending():
            await self._run(pending[0])

    async def _run(self, job: Job) -> None:
        job.status = "running"
        try:
            async with asyncio.timeout(None) as limit:
                watchdog = asyncio.create_task(_enforce_time_limit(job, limit))
                job.finished = await self._worker.call(
                    work.run_job,
                    job.id,
                    job.plan,
                    spare_cores(),
                    timeout=None,
                    on_progress=job.on_progress,
                )
        except TimeoutError:
            pass
        except StandoffError as error:
            # One that is stopped before its first game has nothing to report, and no fault.
            if job.done or not job.stop.is_set():
                job.detail = str(error)
        except WorkerError as error:
            logger.error("Lab job %s failed: %s", job.id, error)
            job.detail = "The job broke off. The server's log says why."
        finally:
            watchdog.cancel()
            # An idle worker is larger than the server, and a fresh one may find compiled code.
            self._worker.stop()
        if job.finished is not None:
            job.status, job.detail = "done", None if job.finished.complete else job.detail
        else:
            job.status = "failed" if job.detail else "cancelled"


async def _enforce_time_limit(job: Job, limit: asyncio.Timeout) -> None:
    try:
        await asyncio.wait_for(job.stop.wait(), None if job.seconds == OFF else job.seconds)
    except TimeoutError:
        job.detail = (
            f"It was stopped after {format_duration(int(job.seconds))}, the limit for a job here."
        )
        job.stop.set()
    limit.reschedule(asyncio.get_running_loop().time() + GRACE_SECONDS)
