"""Runs the store's queries in one thread, with timeouts, and maps failures to StoreError."""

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
from standoff.storage.errors import CorruptTableError, StoreError
from standoff.storage.sqlite_file import DatabaseFile

T = TypeVar("T")

logger = logging.getLogger(__name__)

FAIL_FAST_SECONDS = 1.0
"""A circuit breaker: after PostgreSQL is unreachable, jobs fail at once for this long."""
LOG_INTERVAL_SECONDS = 60
"""Between two log lines about the same failure."""

_TIMED_OUT = "57014"
LOCKED = "The server's database is locked by another program. Try again in a moment."
_UNRESPONSIVE = "It does not answer"
_UNREACHABLE = "The server cannot reach its database. Try again in a moment."


class _RowError(StoreError):
    """The database works, and it refused these rows."""


class Executor:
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
        self._stuck: Future[Any] | None = None
        self._logged: dict[str, float] = {}
        self._fail_fast_until = 0.0
        self._is_closed = False

    def close(self) -> None:
        self._is_closed = True
        self._thread.shutdown()

    async def run(self, work: Callable[[], T]) -> T:
        def checked() -> T:
            if self._file is not None:
                self._file.check()
            elif time.monotonic() < self._fail_fast_until:
                raise StoreError(_UNREACHABLE)
            try:
                return work()
            except sa.exc.OperationalError as error:
                if self._file is None and _error_code(error) in ("", _TIMED_OUT):
                    self._fail_fast_until = time.monotonic() + FAIL_FAST_SECONDS
                raise

        if self._is_closed:
            raise StoreError("The server is stopping. Try again in a moment.")
        try:
            if self._stuck is not None and not self._stuck.done():
                raise TimeoutError(0, _UNRESPONSIVE)
            return await self._result(self._thread.submit(checked))
        except (OSError, sa.exc.DBAPIError) as error:
            refusal, cause = _store_error(error), database.cause_of(error)
        except SetupError as error:
            refusal, cause = _store_error(error), str(error).rstrip(".")
        self.outages += type(refusal) is StoreError
        self.report_failure(cause)
        raise refusal

    async def _result(self, job: Future[T]) -> T:
        result = asyncio.wrap_future(job)
        if self._file is not None:
            return await result
        # A hung PostgreSQL's kernel still acknowledges packets, so no driver timeout fires.
        try:
            async with asyncio.timeout(2 * database.TIMEOUT_SECONDS):
                return await result
        except TimeoutError:
            if not job.cancel():
                self._stuck = job
                self._abort_connection()
            raise TimeoutError(0, _UNRESPONSIVE) from None

    def _on_connect(self, connection: sa.engine.interfaces.DBAPIConnection, _: object) -> None:
        """Sets a statement timeout, since every table waits behind each statement."""
        self._driver = connection
        connection.cursor().execute(f"SET statement_timeout = '{database.TIMEOUT_SECONDS}s'")
        connection.commit()

    def _abort_connection(self) -> None:
        """Unblocks the thread, for the next job or for shutdown."""
        with (
            suppress(OSError, self._engine.dialect.loaded_dbapi.Error),
            socket.fromfd(self._driver.fileno(), socket.AF_INET, socket.SOCK_STREAM) as connection,
        ):
            connection.shutdown(socket.SHUT_RDWR)

    def report_failure(self, cause: str) -> None:
        now = time.monotonic()
        self._logged = {
            one: at for one, at in self._logged.items() if now - at < LOG_INTERVAL_SECONDS
        }
        if cause not in self._logged:
            self._logged[cause] = now
            logger.error("The database failed: %s.", cause)
        if self.on_failure is not None:
            self.on_failure()

    def report_recovery(self) -> None:
        if self._logged:
            logger.warning("The database is taking changes again.")
            self._logged.clear()


def _error_code(error: Exception) -> str:
    cause = getattr(error, "orig", None)
    return getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""


def _store_error(error: Exception) -> StoreError:
    """What players are told. The driver's message may name the database's host and user."""
    code = _error_code(error)
    if database.is_invalid_utf8(error) or code.startswith(("SQLITE_CORRUPT", "XX001")):
        return CorruptTableError()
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
    return StoreError(_UNREACHABLE)
