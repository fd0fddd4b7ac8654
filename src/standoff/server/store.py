"""Reads and writes tables. A write has reached the disk when its call returns."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec
import sqlalchemy as sa

from standoff.engine.records import Seat
from standoff.server.errors import StoreError
from standoff.server.schema import MOVES, PEOPLE, TABLES, LogRow, MoveRow, Person, TableRow

T = TypeVar("T")

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class StoredTable:
    row: TableRow
    people: list[Person]
    last_move: MoveRow | None
    log: list[LogRow]


class Store:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        # SQLite has one writer anyway, and the event loop must not wait for the disk.
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="store")

    def close(self) -> None:
        self._thread.shutdown()
        self._engine.dispose()

    async def add_table(self, row: TableRow, people: Sequence[Person]) -> None:
        def write(db: sa.Connection) -> None:
            db.execute(TABLES.insert(), _columns(row))
            _put_people(db, row.id, people)

        await self._transact(write)

    async def put_person(self, table_id: str, person: Person) -> None:
        await self._transact(lambda db: _put_people(db, table_id, [person]))

    async def add_move(
        self, table_id: str, move: MoveRow, bot_due: bool, people: Sequence[Person] = ()
    ) -> None:
        def write(db: sa.Connection) -> None:
            db.execute(MOVES.insert(), {"table_id": table_id, **_columns(move)})
            db.execute(TABLES.update().where(TABLES.c.id == table_id), {"bot_due": bot_due})
            _put_people(db, table_id, people)

        await self._transact(write)

    async def load(self, table_id: str) -> StoredTable | None:
        def read(db: sa.Connection) -> StoredTable | None:
            rows = _rows(db, TABLES.select().where(TABLES.c.id == table_id), TableRow)
            if not rows:
                return None
            people = PEOPLE.select().where(PEOPLE.c.table_id == table_id).order_by(PEOPLE.c.place)
            moves = MOVES.select().where(MOVES.c.table_id == table_id)
            last = _rows(db, moves.order_by(MOVES.c.number.desc()).limit(1), MoveRow)
            logs = db.scalars(moves.with_only_columns(MOVES.c.log).order_by(MOVES.c.number))
            log = msgspec.convert([line for lines in logs for line in lines], list[LogRow])
            return StoredTable(rows[0], _rows(db, people, Person), last[0] if last else None, log)

        return await self._transact(read)

    async def answer_to(self, table_id: str, seat: Seat, prompt: int) -> MoveRow | None:
        query = MOVES.select().filter_by(table_id=table_id, seat=seat, prompt=prompt)
        return next(iter(await self._transact(lambda db: _rows(db, query, MoveRow))), None)

    async def tables_with_a_bot_due(self) -> list[str]:
        query = sa.select(TABLES.c.id).where(TABLES.c.bot_due)
        return await self._transact(lambda db: list(db.scalars(query)))

    async def _transact(self, work: Callable[[sa.Connection], T]) -> T:
        def run() -> T:
            with self._engine.begin() as db:
                return work(db)

        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, run)
        except sa.exc.DBAPIError as error:
            # Only the driver's words: SQLAlchemy's would quote the row, secrets and all.
            logger.error("The database failed: %s", error.orig)
            raise StoreError(f"The server's database failed ({error.orig}). Try again.") from None


def _columns(row: msgspec.Struct) -> dict[str, Any]:
    columns: dict[str, Any] = msgspec.to_builtins(row, builtin_types=(bytes,))
    return columns


def _rows(db: sa.Connection, query: sa.Select[Any], kind: type[T]) -> list[T]:
    return [msgspec.convert(row, kind, from_attributes=True) for row in db.execute(query)]


def _put_people(db: sa.Connection, table_id: str, people: Sequence[Person]) -> None:
    for person in people:
        db.execute(PEOPLE.delete().filter_by(table_id=table_id, place=person.place))
        db.execute(PEOPLE.insert(), {"table_id": table_id, **_columns(person)})
