"""Where chunks of games are played: in this process, in others, or on a Dask cluster."""

import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager, suppress
from typing import Any

from standoff.engine.errors import SetupError
from standoff.lab.errors import LabError
from standoff.lab.playing import Chunk

Job = Callable[[], Chunk]

MOST_WORKERS = 256
START_SECONDS = 0.5
"""About what it costs to start a process and import the games."""


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Pool:
    """Plays in this process."""

    def room(self) -> int:
        """How many chunks to have under way."""
        return 1

    def submit(self, job: Job) -> Future[Chunk]:
        future: Future[Chunk] = Future()
        future.set_result(job())
        return future

    def result(self, future: Future[Chunk]) -> Chunk:
        return future.result()

    def close(self) -> None:
        pass


class Processes(Pool):
    """With `patience`, it plays here for that many seconds first, so a short run starts none."""

    def __init__(self, workers: int, patience: float = 0) -> None:
        self._workers = workers
        self._due = time.monotonic() + patience
        self._executor: Executor | None = None

    def room(self) -> int:
        return 2 * self._workers if time.monotonic() >= self._due else 1

    def submit(self, job: Job) -> Future[Chunk]:
        if time.monotonic() < self._due:
            return super().submit(job)
        try:
            executor = self._executor or self._start(job)
            with _block_sigint():
                return executor.submit(job)
        except BrokenExecutor:
            raise LabError(_DIED) from None

    def result(self, future: Future[Chunk]) -> Chunk:
        try:
            return future.result()
        except BrokenExecutor:
            raise LabError(_DIED) from None

    def _start(self, first: Job) -> Executor:
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context

        try:
            pickle.dumps(first)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise SetupError(
                f"Your bot cannot be sent to other processes ({error}). "
                "Define it at the top level of a module, or use one worker."
            ) from None
        context = get_context("spawn")
        self._far_end, self._lifeline = context.Pipe(duplex=False)
        self._executor = ProcessPoolExecutor(self._workers, context, _serve, (self._far_end,))
        return self._executor

    def close(self) -> None:
        if self._executor is not None:
            self._lifeline.close()
            self._executor.shutdown()
            self._far_end.close()


_DIED = (
    "A worker process died. It may have run out of memory. In a script, start the run under "
    '`if __name__ == "__main__":`, and keep your bots in a file that can be imported.'
)


@contextmanager
def _block_sigint() -> Iterator[None]:
    """Workers start on `submit`, and inherit this, so Ctrl-C cannot catch one still importing."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(lifeline: Any) -> None:
    """A worker leaves Ctrl-C to its parent, and ends the moment that the parent lets go."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr  # what a bot prints must not land in the report

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


def open_pool(workers: int | None, cluster: str | None) -> Pool:
    """With neither, it uses every core once the run has proved long enough."""
    if cluster is not None:
        if workers is not None:
            raise SetupError("Give workers or a cluster, not both.")
        from standoff.lab.cluster import Cluster

        return Cluster(cluster)
    if workers is None:
        count = min(cores(), 61)  # the most that Windows can wait on
        return Processes(count, START_SECONDS) if count > 1 else Pool()
    if type(workers) is not int or not 1 <= workers <= MOST_WORKERS:
        raise SetupError(f"There can be 1 to {MOST_WORKERS} workers, not {workers!r}.")
    return Processes(workers) if workers > 1 else Pool()
