"""Work in another process, at low priority, so that tables never wait for it.

`concurrent.futures` cannot stop one call that overruns, and its processes outlive a killed parent.
"""

import asyncio
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from standoff.engine.errors import StandoffError
from standoff.tracebacks import redacted_traceback

T = TypeVar("T")

START_SECONDS = 30.0


class WorkerError(Exception):
    """A call raised, overran or lost its process. The words are for the log."""


class Worker:
    """Runs one call at a time. Its process starts when needed, and ends when this one does."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._process: subprocess.Popen[bytes] | None = None
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="worker")

    @property
    def pid(self) -> int | None:
        return None if self._process is None else self._process.pid

    async def call(
        self,
        function: Callable[..., T],
        *args: object,
        seconds: float | None,
        hear: Callable[[Any], object] | None = None,
    ) -> T:
        """With `hear`, the function gets one more argument, which calls `hear` from afar.

        A `StandoffError` keeps its words. A call that is cancelled takes the process with it.
        """
        request = pickle.dumps((function, args, hear is not None))
        try:
            process = self._process = self._process or _start(self._niceness)
            async with asyncio.timeout(seconds):
                kind, value = await asyncio.get_running_loop().run_in_executor(
                    self._thread, _exchange, process, request, hear
                )
        except BaseException as error:
            self.stop()
            if isinstance(error, TimeoutError) and seconds is not None:
                raise WorkerError(f"it was stopped after {seconds:.1f} seconds") from None
            if isinstance(error, OSError | EOFError | pickle.UnpicklingError):
                raise WorkerError(f"its process was lost ({error!r})") from None
            raise
        if kind == "refused":
            raise StandoffError(value)
        if kind == "raised":
            raise WorkerError(f"it raised an error.\n{value}")
        result: T = value
        return result

    def stop(self) -> None:
        """Ends the process. The next call starts another."""
        process, self._process = self._process, None
        if process is not None:
            process.kill()
            # On the thread, which may still be reading the pipes.
            self._thread.submit(_bury, process)


def spare_cores() -> int:
    """One is left to the tables."""
    allowed = getattr(os, "sched_getaffinity", None)
    return max(1, (len(allowed(0)) if allowed else os.cpu_count() or 1) - 1)


def _start(niceness: int) -> subprocess.Popen[bytes]:
    # When a worker with a pool is stopped, Python tidies up after it, and need not say so.
    quiet = "-Wignore:resource_tracker"
    process = subprocess.Popen(
        [sys.executable, "-P", quiet, "-c", f"from {__name__} import serve; serve()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        # Out of the reach of Ctrl+C, even while it is still importing.
        process_group=0,
    )
    if sys.platform != "win32":
        with suppress(OSError):
            own = os.getpriority(os.PRIO_PROCESS, 0)
            os.setpriority(os.PRIO_PROCESS, process.pid, own + niceness)
    return process


def _exchange(
    process: subprocess.Popen[bytes], request: bytes, hear: Callable[[Any], object] | None
) -> tuple[str, Any]:
    assert process.stdin and process.stdout
    while True:
        pickle.dump(request, process.stdin)
        process.stdin.flush()
        kind, value = pickle.load(process.stdout)
        if kind != "news" or hear is None:
            return kind, value
        request = pickle.dumps(hear(value))


def _bury(process: subprocess.Popen[bytes]) -> None:
    for pipe in filter(None, (process.stdin, process.stdout)):
        with suppress(OSError):
            pipe.close()
    process.wait()


def serve() -> None:
    """The other process."""
    # On Windows, Ctrl+C reaches every process of a terminal, and it is for the server to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Pipes of its own, so that nothing that prints or forks can meddle with them.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    requests: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        # The pipe closes however the server ends, even if it is killed.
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

    def tell(news: object) -> object:
        send("news", news)
        return pickle.loads(requests.get())

    Thread(target=listen, daemon=True).start()
    while request := requests.get():
        try:
            function, args, has_news = pickle.loads(request)
            send("done", function(*args, tell) if has_news else function(*args))
        except StandoffError as error:
            send("refused", str(error))
        except Exception as error:
            send("raised", redacted_traceback(error))
