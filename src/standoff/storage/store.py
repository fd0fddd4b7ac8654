"""The server's async interface to the database. A write is durable when its call returns."""

import asyncio
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

import sqlalchemy as sa

from standoff.engine.model import Seat
from standoff.storage import database, reads
from standoff.storage.downtime import Heartbeat
from standoff.storage.errors import StoreError, VersionConflictError
from standoff.storage.executor import LOCKED, Executor
from standoff.storage.reads import VERSIONS, StoredTable, TableVersion
from standoff.storage.rows import MoveRow, MoveSummary, Person, TableRow
from standoff.storage.schema import HAS_A_BOT_DUE, HAS_A_DESK, MOVES, TABLES
from standoff.storage.sqlite_file import DatabaseFile
from standoff.storage.writes import CONFLICT, Change, Save, SaveResult, write_batch

if TYPE_CHECKING:
    from standoff.storage.listener import Subscriber

T = TypeVar("T")

LOCK_RETRY_SECONDS = 0.01
"""Between attempts at a row that another process has locked."""
PAGE = 500


class Store:
    def __init__(self, engine: sa.Engine, clock: Callable[[], float] = time.time) -> None:
        self.engine = engine
        self.clock = clock
        """The one source of wall time, for everything that is stored or compared with it."""
        self.wrap_read: Callable[[Callable[[], Any]], Callable[[], Any]] = lambda read: read
        """Wraps each read before it goes to the thread, so that its CPU time can be measured."""
        self.on_commit: Callable[[float, int], None] | None = None
        """Called with each batch's duration in seconds, and its number of move rows."""
        self.is_shared = engine.dialect.name == "postgresql"
        """Whether other servers may be playing its tables."""
        self._file = (
            None if self.is_shared else DatabaseFile(engine, Path(engine.url.database or ""))
        )
        self.executor = Executor(engine, self._file)
        self.heartbeat = Heartbeat(engine, self.executor, clock)
        self._queue: list[tuple[Save, asyncio.Future[SaveResult]]] = []
        self._writer: asyncio.Task[None] | None = None

    @classmethod
    def open(cls, location: database.Location, clock: Callable[[], float] = time.time) -> Self:
        """Creates and migrates the database if need be."""
        return cls(database.open_database(location), clock)

    async def drain(self) -> None:
        """Waits for the queued writes."""
        if self._writer is not None:
            await asyncio.wait([self._writer])

    def close(self) -> None:
        self.executor.close()
        self.engine.dispose()

    # Writing

    async def save(self, *changes: Change) -> None:
        """Atomic. Saves that arrive during one commit share the next (group commit)."""
        deadline = time.monotonic() + database.LOCK_SECONDS
        while (result := await self._enqueue(changes)) is SaveResult.locked:
            if time.monotonic() > deadline:
                self.executor.report_failure(f"table {changes[0].row.id} is locked")
                raise StoreError(LOCKED)
            await asyncio.sleep(LOCK_RETRY_SECONDS)
        if result is SaveResult.conflict:
            raise VersionConflictError(CONFLICT)

    def _enqueue(self, save: Save) -> asyncio.Future[SaveResult]:
        future: asyncio.Future[SaveResult] = asyncio.get_running_loop().create_future()
        self._queue.append((save, future))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_queue())
        return future

    async def _write_queue(self) -> None:
        while batch := self._queue:
            self._queue = []
            results = await self._write([save for save, _ in batch])
            for (_, future), result in zip(batch, results, strict=True):
                if future.cancelled():
                    continue
                if isinstance(result, Exception):
                    future.set_exception(result)
                else:
                    future.set_result(result)

    async def _write(self, saves: Sequence[Save]) -> Sequence[SaveResult | Exception]:
        began = time.perf_counter()
        try:
            results = await self.executor.run(partial(write_batch, self.engine, saves))
        except Exception as error:
            is_outage = type(error) is StoreError
            if len(saves) == 1 or is_outage:
                return [error] * len(saves)
            # One table's conflict or bad rows must not cost the others their moves.
            return [(await self._write([save]))[0] for save in saves]
        if SaveResult.saved in results:
            self.executor.report_recovery()
        if self.on_commit is not None:
            saved = [s for s, r in zip(saves, results, strict=True) if r is SaveResult.saved]
            moves = sum(len(change.moves) for save in saved for change in save)
            self.on_commit(time.perf_counter() - began, moves)
        return results

    # Reading

    async def load(self, table_id: str, since: int = 0) -> StoredTable | None:
        return await self._read(lambda db: reads.load(db, table_id, since))

    async def outline(self, table_id: str) -> tuple[TableRow, list[Person]] | None:
        """A table without its game, which is much less to read."""
        return await self._read(lambda db: reads.outline(db, table_id))

    async def move(self, table_id: str, number: int) -> MoveRow | None:
        query = MOVES.select().filter_by(table_id=table_id, number=number)
        return await self._read(lambda db: reads.first(db, query, MoveRow))

    async def move_summaries(self, table_id: str, first: int = 0) -> list[MoveSummary]:
        """Paginated, since every table's writes wait behind each read."""
        moves: list[MoveSummary] = []
        while True:
            read = partial(reads.summaries, table_id=table_id, since=first + len(moves), limit=PAGE)
            moves += (page := await self._read(read))
            if len(page) < PAGE:
                return moves

    async def answer_to(self, table_id: str, seat: Seat, prompt: int) -> MoveRow | None:
        query = MOVES.select().filter_by(table_id=table_id, seat=seat, prompt=prompt)
        return await self._read(lambda db: reads.first(db, query, MoveRow))

    async def count_extras(self, table_id: str, seat: Seat) -> int:
        count = sa.select(sa.func.count()).select_from(MOVES)
        query = count.filter_by(table_id=table_id, seat=seat, prompt=None)
        return await self._read(lambda db: db.execute(query).scalar_one())

    async def newest_with(self, code: str) -> str | None:
        """The id of the newest table with this join code."""
        return await self._read(lambda db: reads.newest_with(db, code))

    async def version_of_table(self, table_id: str) -> TableVersion | None:
        return (await self._versions(VERSIONS.filter_by(id=table_id))).get(table_id)

    async def table_versions(self) -> dict[str, TableVersion]:
        return await self._versions(VERSIONS)

    async def desks(self) -> dict[str, TableVersion]:
        return await self._versions(VERSIONS.where(HAS_A_DESK))

    async def due_by(self, moment: float) -> dict[str, TableVersion]:
        """The tables at which a bot is to move by then."""
        return await self._versions(VERSIONS.where(HAS_A_BOT_DUE, TABLES.c.due_at <= moment))

    async def count(self) -> int:
        query = sa.select(sa.func.count()).select_from(TABLES)
        return await self._read(lambda db: db.execute(query).scalar_one())

    async def ping(self) -> None:
        await self.version_of_table("")

    async def _versions(self, query: sa.Executable) -> dict[str, TableVersion]:
        return await self._read(lambda db: reads.versions(db, query))

    async def _read(self, work: Callable[[sa.Connection], T]) -> T:
        def read() -> T:
            with database.snapshot(self.engine) as db:
                return work(db)

        result: T = await self.executor.run(self.wrap_read(read))
        return result

    # Other processes

    async def has_external_writes(self) -> bool:
        """Whether another process has written to the SQLite file since the last call."""
        assert self._file is not None
        return await self.executor.run(self._file.has_external_writes)

    async def listen(
        self, on_change: Callable[[str, TableVersion], None], subscriber: "Subscriber"
    ) -> None:
        """Follows a shared database until it is cancelled."""
        from standoff.storage.listener import listen  # which needs the extra `postgres`

        await listen(self.engine.url, on_change, subscriber)

    async def is_leader(self, lock: int) -> bool:
        """Leader election by an advisory lock, which another server gets when this one stops."""
        query = sa.select(sa.func.pg_try_advisory_lock(lock))
        return not self.is_shared or bool(await self._read(lambda db: db.scalar(query)))
