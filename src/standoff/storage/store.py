"""Reads and writes tables. A write has reached the disk when its call returns."""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

import sqlalchemy as sa

from standoff.engine.records import Seat
from standoff.storage import database, reads
from standoff.storage.downtime import Heartbeat
from standoff.storage.errors import StoreError, VersionConflictError
from standoff.storage.executor import LOCKED, Runner
from standoff.storage.reads import STAMPS, Stamp, StoredTable
from standoff.storage.schema import (
    HAS_A_BOT_DUE,
    HAS_A_DESK,
    MOVES,
    TABLES,
    MoveNote,
    MoveRow,
    Person,
    TableRow,
)
from standoff.storage.sqlite_file import DatabaseFile
from standoff.storage.writes import Change, Save, Verdict, apply, write
from standoff.tables import cpu_quota

if TYPE_CHECKING:
    from standoff.storage.listener import Subscriber

T = TypeVar("T")

HELD_SECONDS = 0.01
"""Between tries at a row that another process has locked."""
PAGE = 500


class Store:
    def __init__(self, engine: sa.Engine, clock: Callable[[], float] = time.time) -> None:
        self.engine = engine
        self.clock = clock
        """The one source of wall time, for everything that is stored or compared with it."""
        self.wrap_read: Callable[[Callable[[], Any]], Callable[[], Any]] = cpu_quota.charged
        """Wraps each read before it goes to the thread, so that its CPU time can be measured."""
        self.is_shared = engine.dialect.name == "postgresql"
        """Whether other servers may be playing its tables."""
        self.on_commit: Callable[[float, int], None] | None = None
        """Is told how many seconds each write took, and how many rows of moves it had."""
        self._file = (
            None if self.is_shared else DatabaseFile(engine, Path(engine.url.database or ""))
        )
        self.runner = Runner(engine, self._file)
        self.heartbeat = Heartbeat(engine, self.runner, clock)
        self._queue: list[tuple[Save, asyncio.Future[Verdict]]] = []
        self._writer: asyncio.Task[None] | None = None

    @classmethod
    def open(cls, place: database.Place, clock: Callable[[], float] = time.time) -> Self:
        """Creates and migrates the database if need be."""
        return cls(database.open_database(place), clock)

    async def drain(self) -> None:
        if self._writer is not None:
            await asyncio.wait([self._writer])

    def close(self) -> None:
        self.runner.close()
        self.engine.dispose()

    # Writing

    async def save(self, *changes: Change) -> None:
        """Saves that come during one write go together in the next."""
        limit = time.monotonic() + database.LOCK_SECONDS
        while (verdict := await self._queued(changes)) is Verdict.held:
            if time.monotonic() > limit:
                raise self.runner.failure(
                    StoreError(LOCKED), f"table {changes[0].row.id} is locked"
                )
            await asyncio.sleep(HELD_SECONDS)
        if verdict is Verdict.overtaken:
            raise VersionConflictError("The table was changed from elsewhere just then. Try again.")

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
            verdicts = await self.runner.run(commit, checks=begun is None)
        except Exception as error:
            if len(saves) == 1 or type(error) is StoreError:
                return [error] * len(saves)
            # One table's bad rows must not cost the others their moves.
            return [(await self._write([save]))[0] for save in saves]
        if Verdict.stored in verdicts:
            self.runner.recovered()
        if self.on_commit is not None:
            stored = [s for s, v in zip(saves, verdicts, strict=True) if v is Verdict.stored]
            moves = sum(len(change.moves) for save in stored for change in save)
            self.on_commit(time.perf_counter() - began, moves)
        return verdicts

    def _begin(self, saves: Sequence[Save]) -> sa.Connection | None:
        """Runs SQLite's statements here, if nothing is in their way, and leaves only the commit.

        They take microseconds. In the thread, each would wait its turn for the interpreter.
        """
        if self._file is None or not (self.runner.is_free and self._file.is_in_place()):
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
        """A page at a time, since every table's writes wait behind each read."""
        notes: list[MoveNote] = []
        while True:
            page = partial(reads.notes, table_id=table_id, since=first + len(notes), most=PAGE)
            notes += (found := await self._read(page))
            if len(found) < PAGE:
                return notes

    async def answer_to(self, table_id: str, seat: Seat, prompt: int) -> MoveRow | None:
        query = MOVES.select().filter_by(table_id=table_id, seat=seat, prompt=prompt)
        return await self._read(lambda db: reads.first(db, query, MoveRow))

    async def count_extras(self, table_id: str, seat: Seat) -> int:
        count = sa.select(sa.func.count()).select_from(MOVES)
        query = count.filter_by(table_id=table_id, seat=seat, prompt=None)
        return await self._read(lambda db: db.execute(query).scalar_one())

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
        return await self.runner.run(self._file.has_news)

    async def listen(
        self, on_change: Callable[[str, Stamp], None], subscriber: "Subscriber"
    ) -> None:
        """Follows a shared database until it is cancelled."""
        from standoff.storage.listener import listen  # which needs the extra `postgres`

        await listen(self.engine.url, on_change, subscriber)

    async def leads(self, duty: int) -> bool:
        """Whether this server is the one that does it. The duty passes on when it stops."""
        query = sa.select(sa.func.pg_try_advisory_lock(duty))
        return not self.is_shared or bool(await self._read(lambda db: db.scalar(query)))

    async def _read(self, work: Callable[[sa.Connection], T]) -> T:
        def read() -> T:
            with database.snapshot(self.engine) as db:
                return work(db)

        result: T = await self.runner.run(self.wrap_read(read))
        return result
