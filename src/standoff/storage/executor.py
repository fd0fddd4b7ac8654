"""Does the store's work in its one thread, and turns what goes wrong there into refusals."""

import asyncio
import logging
import socket
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

import sqlalchemy as sa

from standoff.engine.errors import SetupError
from standoff.storage import database
from standoff.storage.errors import DamagedError, StoreError
from standoff.storage.sqlite_file import DatabaseFile

T = TypeVar("T")

logger = logging.getLogger(__name__)

LOST_SECONDS = 1.0
"""After PostgreSQL was not reached, all is refused at once, or each would wait its own turn."""
REPEAT_SECONDS = 60
"""Between two log lines about the same failure."""

_TIMED_OUT = "57014"
LOCKED = "The server's database is locked by another program. Try again in a moment."
_FROZEN = "It does not answer"
_LOST = "The server cannot reach its database. Try again in a moment."


class _RowError(StoreError):
    """The database works, and it refused these rows."""


class Runner:
    def __init__(self, engine: sa.Engine, file: DatabaseFile | None) -> None:
        """With no file, the database is PostgreSQL."""
        self._engine, self._file = engine, file
        self.on_failure: Callable[[], None] | None = None
        self.outages = 0
        """How often the database has failed for everyone, and not just for one table."""
        if file is None:
            sa.event.listen(engine, "connect", self._on_connect)
        self._driver: Any = None
        # SQLite has one writer anyway, and the event loop must not wait for a commit.
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="store")
        self._last_job: Future[Any] | None = None
        self._stuck: Future[Any] | None = None
        self._logged: dict[str, float] = {}
        self._lost_until = 0.0
        self._is_closed = False

    @property
    def is_free(self) -> bool:
        """Whether the connection is idle, and a job given now is sure to be the next."""
        return not self._is_closed and (self._last_job is None or self._last_job.done())

    def close(self) -> None:
        self._is_closed = True
        self._thread.shutdown()

    async def run(self, work: Callable[[], T], *, checks: bool = True) -> T:
        def checked() -> T:
            if self._file is not None:
                if checks:
                    self._file.check()
            elif time.monotonic() < self._lost_until:
                raise StoreError(_LOST)
            try:
                return work()
            except sa.exc.OperationalError as error:
                if self._file is None and _code(error) in ("", _TIMED_OUT):
                    self._lost_until = time.monotonic() + LOST_SECONDS
                raise

        if self._is_closed:
            raise StoreError("The server is stopping. Try again in a moment.")
        try:
            if self._stuck is not None and not self._stuck.done():
                raise TimeoutError(0, _FROZEN)
            job = self._thread.submit(checked)
            self._last_job = job
            return await self._result(job)
        except (OSError, sa.exc.DBAPIError) as error:
            refusal, cause = _refusal(error), database.cause_of(error)
        except SetupError as error:
            refusal, cause = _refusal(error), str(error).rstrip(".")
        self.outages += type(refusal) is StoreError
        raise self.failure(refusal, cause)

    async def _result(self, job: Future[T]) -> T:
        # Shielded, since a commit that was dropped would leave its transaction open.
        result = asyncio.shield(asyncio.wrap_future(job))
        if self._file is not None:
            return await result
        # The machine of a frozen PostgreSQL still answers, so none of the driver's limits is met.
        try:
            async with asyncio.timeout(2 * database.SILENCE_SECONDS):
                return await result
        except TimeoutError:
            if not job.cancel():
                self._stuck = job
                self._hang_up()
            raise TimeoutError(0, _FROZEN) from None

    def _on_connect(self, connection: sa.engine.interfaces.DBAPIConnection, _: object) -> None:
        """Every table waits behind each of the store's statements."""
        self._driver = connection
        connection.cursor().execute(f"SET statement_timeout = '{database.SILENCE_SECONDS}s'")
        connection.commit()

    def _hang_up(self) -> None:
        """This frees the thread, which the next job needs, and so does a stop."""
        with (
            suppress(OSError, self._engine.dialect.loaded_dbapi.Error),
            socket.fromfd(self._driver.fileno(), socket.AF_INET, socket.SOCK_STREAM) as line,
        ):
            line.shutdown(socket.SHUT_RDWR)

    def failure(self, refusal: StoreError, cause: str) -> StoreError:
        now = time.monotonic()
        self._logged = {one: at for one, at in self._logged.items() if now - at < REPEAT_SECONDS}
        if cause not in self._logged:
            self._logged[cause] = now
            logger.error("The database failed: %s.", cause)
        if self.on_failure is not None:
            self.on_failure()
        return refusal

    def recovered(self) -> None:
        if self._logged:
            logger.warning("The database is taking changes again.")
            self._logged.clear()


def _code(error: Exception) -> str:
    cause = getattr(error, "orig", None)
    return getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""


def _refusal(error: Exception) -> StoreError:
    """What players are told. The driver's own words may name the database's host and user."""
    code = _code(error)
    if database.is_garbled(error) or code.startswith(("SQLITE_CORRUPT", "XX001")):
        return DamagedError()
    if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED", "55P03")):
        return StoreError(LOCKED)
    if code in ("SQLITE_FULL", "53100"):
        return StoreError("The server's disk is full, so nothing can be saved until it has room.")
    if code.startswith(("SQLITE_IOERR", "SQLITE_READONLY")):
        return StoreError(
            "The server cannot write to its disk, which may be full. Try again later."
        )
    if isinstance(error, sa.exc.DBAPIError) and not isinstance(
        error, sa.exc.OperationalError | sa.exc.InterfaceError
    ):
        return _RowError("The server's database refused that. The server's log says why.")
    return StoreError(_LOST)
