"""Reads and writes tables. A write has reached the disk when its call returns."""

import asyncio
import logging
import socket
import sqlite3
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sa

from standoff.engine.errors import SetupError
from standoff.engine.records import Seat
from standoff.server import database
from standoff.server.errors import DamagedError, OvertakenError, StoreError
from standoff.server.schema import (
    HAS_A_BOT_DUE,
    HAS_A_DESK,
    MOVES,
    TABLES,
    MoveNote,
    MoveRow,
    Person,
    TableRow,
)
from standoff.server.store import reads
from standoff.server.store.file import DatabaseFile
from standoff.server.store.reads import STAMPS, Stamp, StoredTable
from standoff.server.store.writes import Change, Save, Verdict, apply, write

T = TypeVar("T")

logger = logging.getLogger(__name__)

HELD_SECONDS = 0.01
"""Between tries at a row that another process has locked."""
LOST_SECONDS = 1.0
"""After PostgreSQL was not reached, all is refused at once, or each would wait its own turn."""
REPEAT_SECONDS = 60
"""Between two log lines about the same failure."""

_TIMED_OUT = "57014"
_LOCKED = "The server's database is locked by another program. Try again in a moment."
_FROZEN = "It does not answer"
_LOST = "The server cannot reach its database. Try again in a moment."


class _RowError(StoreError):
    """The database works, and it refused these rows."""


class Store:
    def __init__(self, engine: sa.Engine) -> None:
        self.engine = engine
        self.is_shared = engine.dialect.name == "postgresql"
        """Whether other servers may be playing its tables."""
        self.on_commit: Callable[[float, int], None] | None = None
        """Is told how many seconds each write took, and how many rows of moves it had."""
        self.on_failure: Callable[[], None] | None = None
        self._file = (
            None if self.is_shared else DatabaseFile(engine, Path(engine.url.database or ""))
        )
        if self.is_shared:
            sa.event.listen(engine, "connect", self._on_connect)
        self._driver: Any = None
        # SQLite has one writer anyway, and the event loop must not wait for the disk.
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="store")
        self._last_job: Future[Any] | None = None
        self._stuck: Future[Any] | None = None
        self._queue: list[tuple[Save, asyncio.Future[Verdict]]] = []
        self._writer: asyncio.Task[None] | None = None
        self._logged: dict[str, float] = {}
        self._lost_until = 0.0
        self._is_closed = False

    async def drain(self) -> None:
        if self._writer is not None:
            await asyncio.wait([self._writer])

    def close(self) -> None:
        self._is_closed = True
        self._thread.shutdown()
        self.engine.dispose()

    # Writing

    async def save(self, *changes: Change) -> None:
        """Saves that come during one write go together in the next."""
        limit = time.monotonic() + database.LOCK_SECONDS
        while (verdict := await self._queued(changes)) is Verdict.held:
            if time.monotonic() > limit:
                raise self._failure(StoreError(_LOCKED), f"table {changes[0].row.id} is locked")
            await asyncio.sleep(HELD_SECONDS)
        if verdict is Verdict.overtaken:
            raise OvertakenError("The table was changed from elsewhere just then. Try again.")

    def _queued(self, save: Save) -> asyncio.Future[Verdict]:
        verdict: asyncio.Future[Verdict] = asyncio.get_running_loop().create_future()
        self._queue.append((save, verdict))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_queue())
        return verdict

    async def _write_queue(self) -> None:
        while batch := self._queue:
            self._queue = []
            # Tables are answered in this order, and one game's code runs faster while it is cached.
            batch.sort(key=lambda queued: queued[0][0].row.game)
            outcomes = await self._write([save for save, _ in batch])
            for (_, verdict), outcome in zip(batch, outcomes, strict=True):
                if verdict.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    verdict.set_exception(outcome)
                else:
                    verdict.set_result(outcome)

    async def _write(self, saves: Sequence[Save]) -> Sequence[Verdict | Exception]:
        def commit() -> list[Verdict]:
            if begun is None:
                with database.writing(self.engine) as db:
                    return write(db, saves)
            with begun:
                try:
                    begun.commit()
                except sa.exc.DBAPIError:
                    begun.connection.rollback()  # SQLAlchemy takes the transaction to be over
                    raise
            return [Verdict.stored] * len(saves)

        began = time.perf_counter()
        try:
            begun = self._begin(saves)
            verdicts = await self._run(commit, checks=begun is None)
        except Exception as error:
            if len(saves) == 1 or type(error) is StoreError:
                return [error] * len(saves)
            # One table's bad rows must not cost the others their moves.
            return [(await self._write([save]))[0] for save in saves]
        if self._logged and Verdict.stored in verdicts:
            logger.warning("The database is taking changes again.")
            self._logged.clear()
        if self.on_commit is not None:
            stored = [s for s, v in zip(saves, verdicts, strict=True) if v is Verdict.stored]
            moves = sum(len(change.moves) for save in stored for change in save)
            self.on_commit(time.perf_counter() - began, moves)
        return verdicts

    def _begin(self, saves: Sequence[Save]) -> sa.Connection | None:
        """Runs SQLite's statements here, if nothing is in their way, and leaves only the commit.

        They take microseconds. In the thread, each would wait its turn for the interpreter.
        """
        if (
            self._file is None
            or self._is_closed
            or not self._is_free()
            or not self._file.is_in_place()
        ):
            return None
        # Whatever fails here fails again in the thread, which knows what to make of it.
        with suppress(sa.exc.DBAPIError, sqlite3.Error), ExitStack() as undo:
            db = undo.enter_context(self.engine.connect())
            if database.lock_if_free(db) and apply(db, [one for save in saves for one in save]):
                undo.pop_all()
                return db
        return None

    # Reading

    async def load(self, table_id: str, since: int = 0) -> StoredTable | None:
        return await self._read(lambda db: reads.whole(db, table_id, since))

    async def outline(self, table_id: str) -> tuple[TableRow, list[Person]] | None:
        """A table without its game, which is much less to read."""
        return await self._read(lambda db: reads.outline(db, table_id))

    async def move(self, table_id: str, number: int) -> MoveRow | None:
        query = MOVES.select().filter_by(table_id=table_id, number=number)
        return await self._read(lambda db: reads.first(db, query, MoveRow))

    async def notes(self, table_id: str, first: int = 0) -> list[MoveNote]:
        return await self._read(lambda db: reads.notes(db, table_id, first))

    async def answer_to(self, table_id: str, seat: Seat, prompt: int) -> MoveRow | None:
        query = MOVES.select().filter_by(table_id=table_id, seat=seat, prompt=prompt)
        return await self._read(lambda db: reads.first(db, query, MoveRow))

    async def newest_with(self, code: str) -> str | None:
        query = sa.select(TABLES.c.id).filter_by(code=code).order_by(TABLES.c.number.desc())
        return await self._read(lambda db: db.scalars(query.limit(1)).first())

    async def stamp(self, table_id: str) -> Stamp | None:
        query = STAMPS.filter_by(id=table_id)
        return (await self._read(lambda db: reads.stamps(db, query))).get(table_id)

    async def stamps(self) -> dict[str, Stamp]:
        return await self._read(lambda db: reads.stamps(db, STAMPS))

    async def desks(self) -> dict[str, Stamp]:
        return await self._read(lambda db: reads.stamps(db, STAMPS.where(HAS_A_DESK)))

    async def due_by(self, moment: float) -> dict[str, Stamp]:
        """The tables at which a bot is to move by then."""
        query = STAMPS.where(HAS_A_BOT_DUE, TABLES.c.due_at <= moment)
        return await self._read(lambda db: reads.stamps(db, query))

    async def count(self) -> int:
        query = sa.select(sa.func.count()).select_from(TABLES)
        return await self._read(lambda db: db.execute(query).scalar_one())

    async def ping(self) -> None:
        await self.stamp("")

    async def has_news(self) -> bool:
        """Whether another process has written to an SQLite file since this was last asked."""
        assert self._file is not None
        return await self._run(self._file.has_news)

    async def leads(self, duty: int) -> bool:
        """Whether this server is the one that does it. The duty passes on when it stops."""
        query = sa.select(sa.func.pg_try_advisory_lock(duty))
        return not self.is_shared or bool(await self._read(lambda db: db.scalar(query)))

    def _is_free(self) -> bool:
        return self._last_job is None or self._last_job.done()

    async def _read(self, work: Callable[[sa.Connection], T]) -> T:
        def read() -> T:
            with database.snapshot(self.engine) as db:
                return work(db)

        return await self._run(read)

    async def _run(self, work: Callable[[], T], *, checks: bool = True) -> T:
        def checked() -> T:
            if self._file is not None:
                if checks:
                    self._file.check()
            elif time.monotonic() < self._lost_until:
                raise StoreError(_LOST)
            try:
                return work()
            except sa.exc.OperationalError as error:
                if self.is_shared and _code(error) in ("", _TIMED_OUT):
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
            raise self._failure(_refusal(error), database.cause_of(error)) from None
        except SetupError as error:
            raise self._failure(_refusal(error), str(error).rstrip(".")) from None

    async def _result(self, job: Future[T]) -> T:
        # Shielded, since a commit that was dropped would leave its transaction open.
        result = asyncio.shield(asyncio.wrap_future(job))
        if not self.is_shared:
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
            suppress(OSError, self.engine.dialect.loaded_dbapi.Error),
            socket.fromfd(self._driver.fileno(), socket.AF_INET, socket.SOCK_STREAM) as line,
        ):
            line.shutdown(socket.SHUT_RDWR)

    def _failure(self, refusal: StoreError, cause: str) -> StoreError:
        now = time.monotonic()
        self._logged = {one: at for one, at in self._logged.items() if now - at < REPEAT_SECONDS}
        if cause not in self._logged:
            self._logged[cause] = now
            logger.error("The database failed: %s.", cause)
        if self.on_failure is not None:
            self.on_failure()
        return refusal


def _code(error: Exception) -> str:
    cause = getattr(error, "orig", None)
    return getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""


def _refusal(error: Exception) -> StoreError:
    """What players are told. The driver's own words may name the database's host and user."""
    code = _code(error)
    if database.is_garbled(error) or code.startswith(("SQLITE_CORRUPT", "XX001")):
        return DamagedError()
    if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED", "55P03")):
        return StoreError(_LOCKED)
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
