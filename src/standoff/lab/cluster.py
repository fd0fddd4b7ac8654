"""Playing on a Dask cluster. The scheduler replays any chunk whose worker is lost."""

import logging
import re
import time
from concurrent.futures import Future
from functools import partial
from importlib.metadata import version
from typing import Any

from standoff.engine.errors import SetupError, StandoffError
from standoff.engine.words import quoted
from standoff.lab.errors import LabError
from standoff.lab.playing import Chunk
from standoff.lab.pools import Job, Pool

CONNECT_SECONDS = 3
DESERTED_SECONDS = 30
"""How long a cluster may have no workers before the run gives up."""

_ADDRESS = re.compile(r"((tcp|tls|ws|wss)://)?([\w.-]+|\[[0-9a-fA-F:]+\]):(?P<port>[0-9]{1,5})")


class Cluster(Pool):
    def __init__(self, address: str) -> None:
        self._name = quoted(address)
        # Given none, Dask starts a cluster of its own; given nonsense, it hangs on the way out.
        if (form := _ADDRESS.fullmatch(address)) is None or not 0 < int(form["port"]) < 1 << 16:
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
        self._threads, self._counted, self._staffed = 0, 0.0, time.monotonic()

    def room(self) -> int:
        """Workers may come and go, so they are counted again every second."""
        now = time.monotonic()
        if now - self._counted > 1:
            try:
                threads = self._client.nthreads(callback_timeout=10 * CONNECT_SECONDS)
            except Exception as error:
                raise self._failure(error) from None
            self._threads, self._counted = sum(threads.values()), now
        if self._threads:
            self._staffed = now
        elif now - self._staffed > DESERTED_SECONDS:
            raise LabError(
                f"The cluster at {self._name} has no workers. Start one with `dask worker`."
            )
        return 2 * max(1, self._threads)

    def submit(self, job: Job) -> Future[Chunk]:
        try:
            future: Future[Chunk] = self._executor.submit(partial(_play, self._version, job))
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


def _play(wanted: str, job: Job) -> Chunk:
    if (ours := version("standoff")) != wanted:
        raise LabError(f"A worker has standoff {ours}, and this machine has {wanted}.")
    return job()
