"""Where chunks of games are played: in this process, in worker processes, or on a Dask cluster."""

import logging
import pickle
import re
import runpy
import sys
import time
import traceback
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from importlib.metadata import version
from pathlib import Path
from typing import Any

from standoff.engine.errors import SetupError, StandoffError
from standoff.engine.wording import quoted
from standoff.lab.errors import LabError
from standoff.lab.execution.chunks import Chunk
from standoff.workers import Worker, WorkerError, cores

Job = Callable[[], Chunk]

MOST_WORKERS = 256
START_SECONDS = 0.5
"""About what it costs to start a process and import the games."""
CONNECT_SECONDS = 3
NO_WORKERS_SECONDS = 30
"""How long a cluster may have no workers before the run gives up."""

_ADDRESS = re.compile(r"((tcp|tls|ws|wss)://)?([\w.-]+|\[[0-9a-fA-F:]+\]):(?P<port>[0-9]{1,5})")
_SCRIPT = "__standoff_main__"
"""The `__name__` of the user's script in a worker."""


class Pool:
    """Plays in this process."""

    def capacity(self) -> int:
        """How many chunks to have in flight."""
        return 1

    def submit(self, job: Job) -> Future[Any]:
        future: Future[Chunk] = Future()
        future.set_result(job())
        return future

    def result(self, future: Future[Any]) -> Chunk:
        chunk: Chunk = future.result()
        return chunk

    def close(self) -> None:
        pass


def open_pool(workers: int | None, cluster: str | None) -> Pool:
    """With neither, it uses every core once the run has proved long enough."""
    if cluster is not None:
        if workers is not None:
            raise SetupError("Give workers or a cluster, not both.")
        return ClusterPool(cluster)
    if workers is None:
        return ProcessPool(min(cores(), MOST_WORKERS), START_SECONDS) if cores() > 1 else Pool()
    if type(workers) is not int or not 1 <= workers <= MOST_WORKERS:
        raise SetupError(f"There can be 1 to {MOST_WORKERS} workers, not {workers!r}.")
    return ProcessPool(workers) if workers > 1 else Pool()


class ProcessPool(Pool):
    """For the first `delay` seconds it plays in this process, so a short run starts no other."""

    def __init__(self, size: int, delay: float = 0) -> None:
        if _SCRIPT in sys.modules:
            sys.exit(1)  # or a script with no `__main__` guard would start workers without end
        self._workers = [Worker() for _ in range(size)]
        self._due = time.monotonic() + delay
        self._in_flight: dict[Future[Any], Worker] = {}

    def capacity(self) -> int:
        return 2 * len(self._workers) if time.monotonic() >= self._due else 1

    def submit(self, job: Job) -> Future[Any]:
        if time.monotonic() < self._due:
            return super().submit(job)
        self._in_flight = {f: worker for f, worker in self._in_flight.items() if not f.done()}
        load = Counter(self._in_flight.values())
        worker = min(self._workers, key=load.__getitem__)
        main = sys.modules["__main__"]
        script = getattr(main.__spec__, "name", ""), getattr(main, "__file__", ""), sys.argv
        try:
            future = worker.submit(_play_in_worker, script, pickle.dumps(job))
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise SetupError(
                f"Your bot cannot be sent to other processes ({error}). "
                "Define it at the top level of a module, or use one worker."
            ) from None
        except WorkerError as error:
            raise LabError(f"A worker failed: {error}. Use fewer workers.") from None
        self._in_flight[future] = worker
        return future

    def result(self, future: Future[Any]) -> Chunk:
        try:
            chunk: Chunk | Exception = future.result()
        except WorkerError as error:
            raise LabError(
                "A worker process died. It may have run out of memory. In a script, start the run "
                'under `if __name__ == "__main__":`, and keep your bots in a file that can be '
                "imported."
            ) from error
        if isinstance(chunk, Exception):
            raise chunk
        return chunk

    def close(self) -> None:
        for worker in self._workers:
            worker.stop()


def _play_in_worker(script: tuple[str, str, list[str]], pickled_job: bytes) -> Chunk | Exception:
    """A simulated game has no secrets, so an exception is returned with its message."""
    if _SCRIPT not in sys.modules:
        _import_script(*script)
    job: Job = pickle.loads(pickled_job)
    try:
        return job()
    except Exception as error:
        error.add_note(f"In a worker process:\n{traceback.format_exc()}")
        return error


def _import_script(module: str, path: str, arguments: list[str]) -> None:
    """Runs the parent's `__main__` as `multiprocessing` would, since it may define the bots."""
    sys.argv[:] = arguments
    main = sys.modules["__main__"]
    if module and not module.endswith("__main__"):
        vars(main).update(runpy.run_module(module, run_name=_SCRIPT, alter_sys=True))
    elif not module and Path(path).is_file():
        vars(main).update(runpy.run_path(path, run_name=_SCRIPT))
    sys.modules[_SCRIPT] = main


class ClusterPool(Pool):
    """Plays on a Dask cluster, whose scheduler replays any chunk whose worker is lost."""

    def __init__(self, address: str) -> None:
        self._name = quoted(address)
        # Given none, Dask starts a cluster of its own; given nonsense, it hangs on the way out.
        if (parsed := _ADDRESS.fullmatch(address)) is None or not 0 < int(parsed["port"]) < 1 << 16:
            raise SetupError(f"A cluster's address looks like tcp://HOST:8786, not {self._name}.")
        try:
            from distributed import Client
        except ImportError:
            raise SetupError("A cluster needs Dask: pip install 'standoff[cluster]'.") from None
        # Dask logs tracebacks for failures that we report in a sentence.
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL + 1)
        connect: Any = Client
        try:
            self._client = connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, AssertionError) as error:
            raise LabError(f"Cannot reach a Dask scheduler at {self._name}: {error}") from None
        self._executor = self._client.get_executor(pure=False)
        self._version = version("standoff")
        self._threads, self._counted_at, self._had_workers_at = 0, 0.0, time.monotonic()

    def capacity(self) -> int:
        """Workers may come and go, so they are counted again every second."""
        now = time.monotonic()
        if now - self._counted_at > 1:
            try:
                threads = self._client.nthreads(callback_timeout=10 * CONNECT_SECONDS)
            except Exception as error:
                raise self._failure(error) from None
            self._threads, self._counted_at = sum(threads.values()), now
        if self._threads:
            self._had_workers_at = now
        elif now - self._had_workers_at > NO_WORKERS_SECONDS:
            raise LabError(
                f"The cluster at {self._name} has no workers. Start one with `dask worker`."
            )
        return 2 * max(1, self._threads)

    def submit(self, job: Job) -> Future[Chunk]:
        try:
            future: Future[Chunk] = self._executor.submit(_play_on_cluster, self._version, job)
        except Exception as error:
            raise self._failure(error) from None
        return future

    def result(self, future: Future[Chunk]) -> Chunk:
        try:
            return future.result()
        except StandoffError:
            raise
        except Exception as error:
            raise self._failure(error) from None

    def _failure(self, error: Exception) -> LabError:
        cause = f"{type(error).__name__}: {error}".splitlines()[0]
        return LabError(
            f"The cluster at {self._name} failed ({cause}). Its scheduler must stay up, and "
            "it and every worker must be able to import standoff and your bots."
        )

    def close(self) -> None:
        self._client.close()


def _play_on_cluster(wanted: str, job: Job) -> Chunk:
    if (ours := version("standoff")) != wanted:
        raise LabError(f"A worker has standoff {ours}, and this machine has {wanted}.")
    return job()
