"""Worker processes: for bots' searches, hints, long forum texts and the lab.

Neither `concurrent.futures` nor Pebble will do. Neither reports progress, and their busy workers
outlive a parent that is killed. The first cannot stop a call. Pebble can, but it polls ten times a
second to do so, and restarts workers that are no longer wanted. Both spawn through
`multiprocessing`, whose processes can be hit by Ctrl+C while they start.
"""

import asyncio
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from standoff.engine.errors import StandoffError
from standoff.tracebacks import redacted_traceback

T = TypeVar("T")
OnProgress = Callable[[Any], object]

# The pipes get new descriptors before any import, so that no print or input can corrupt them.
_BOOTSTRAP = f"""
import os, sys
pipes = os.dup(0), os.dup(1)
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(2, 1)
sys.stdout = sys.stderr
from {__name__} import serve
serve(*pipes)
"""


class WorkerError(Exception):
    """A call raised, timed out or lost its process. The message is safe to log."""


class Worker:
    """Runs calls in order, in a fresh interpreter that starts on demand and ends with this one."""

    def __init__(self, niceness: int = 0) -> None:
        self._niceness = niceness
        self._process: subprocess.Popen[bytes] | None = None
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="worker")

    @property
    def pid(self) -> int | None:
        return process.pid if (process := self._process) else None

    def submit(
        self, function: Callable[..., T], *args: object, on_progress: OnProgress | None = None
    ) -> Future[T]:
        """A `StandoffError` is raised again here. Any other failure becomes a `WorkerError`.

        With `on_progress`, the function gets one more argument: a callback that calls
        `on_progress` on a thread of this process, and returns its result.
        """
        request = pickle.dumps((function, args, on_progress is not None))
        process = self._process = self._process or _start(self._niceness)
        return self._thread.submit(self._exchange, process, request, on_progress)

    async def call(
        self,
        function: Callable[..., T],
        *args: object,
        timeout: float | None,
        on_progress: OnProgress | None = None,
    ) -> T:
        """Awaits `submit`. A call that times out or is cancelled kills the process."""
        future = self.submit(function, *args, on_progress=on_progress)
        try:
            async with asyncio.timeout(timeout):
                return await asyncio.wrap_future(future)
        except TimeoutError:
            self.stop()
            raise WorkerError(f"it was stopped after {timeout:.1f} seconds") from None
        except asyncio.CancelledError:
            self.stop()
            raise

    def stop(self) -> None:
        """Kills the process. The next call starts another."""
        process, self._process = self._process, None
        if process is not None:
            process.kill()
            # On the thread, which may still be reading the pipes.
            self._thread.submit(_reap, process)

    def _exchange(
        self, process: subprocess.Popen[bytes], request: bytes, on_progress: OnProgress | None
    ) -> Any:
        assert process.stdin and process.stdout
        try:
            while True:
                pickle.dump(request, process.stdin)
                process.stdin.flush()
                kind, value = pickle.load(process.stdout)
                if kind != "progress" or on_progress is None:
                    break
                request = pickle.dumps(on_progress(value))
        except Exception as error:
            if self._process is process:
                self._process = None
            process.kill()
            _reap(process)
            raise WorkerError(f"its process was lost ({type(error).__name__})") from None
        if kind == "error":
            raise value
        return value


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def spare_cores() -> int:
    """One is left for the event loop."""
    return max(1, cores() - 1)


def _start(niceness: int) -> subprocess.Popen[bytes]:
    try:
        process = subprocess.Popen(
            [sys.executable, "-P", "-c", _BOOTSTRAP],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "STANDOFF_WORKER": "1"},
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0) if niceness else 0,
            # Out of the reach of Ctrl+C, even while it is still importing.
            process_group=0,
        )
    except OSError as error:
        raise WorkerError(f"its process could not start ({error.strerror})") from None
    if sys.platform != "win32":
        with suppress(OSError):
            own = os.getpriority(os.PRIO_PROCESS, 0)
            os.setpriority(os.PRIO_PROCESS, process.pid, own + niceness)
    return process


def _reap(process: subprocess.Popen[bytes]) -> None:
    for pipe in filter(None, (process.stdin, process.stdout)):
        with suppress(OSError):
            pipe.close()
    process.wait()


def serve(read_from: int, write_to: int) -> None:
    """The worker process's main loop."""
    # On Windows, Ctrl+C reaches every process of a terminal, and it is for the parent to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    incoming, outgoing = os.fdopen(read_from, "rb"), os.fdopen(write_to, "wb")
    requests: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        # The pipe closes however the parent ends, even if it is killed.
        try:
            while True:
                requests.put(pickle.load(incoming))
        finally:
            os._exit(0)

    def send(kind: str, value: object) -> None:
        message = pickle.dumps((kind, value))
        try:
            outgoing.write(message)
            outgoing.flush()
        except OSError:
            os._exit(0)

    def report_progress(value: object) -> object:
        send("progress", value)
        return pickle.loads(requests.get())

    Thread(target=listen, daemon=True).start()
    while request := requests.get():
        try:
            function, args, reports = pickle.loads(request)
            send("result", function(*args, report_progress) if reports else function(*args))
        except StandoffError as error:
            send("error", error)
        except Exception as error:
            send("error", WorkerError(f"it raised an error.\n{redacted_traceback(error)}"))
