"""The rows of whole tables, moved as they are stored, so that a damaged one can be moved too."""

import secrets
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

import msgspec
import sqlalchemy as sa

from standoff.engine.records import Seat
from standoff.storage.database import is_garbled
from standoff.storage.schema import HEARTBEAT, METADATA, MOVES, TABLES

BATCH = 500

_WANTED = TABLES.c.id == sa.bindparam("wanted")
_UPDATE = TABLES.update().where(_WANTED)
_CLOCKS = sa.select(
    TABLES.c.id, TABLES.c.clock, TABLES.c.due_at, sa.cast(TABLES.c.deadlines, sa.Text)
).where(TABLES.c.clock.is_not(None), TABLES.c.paused_at.is_(None))


class _JsonText(sa.types.UserDefinedType[str]):
    """JSON that is neither parsed nor written anew."""

    cache_ok = True

    def column_expression(self, column: sa.ColumnElement[str]) -> sa.ColumnElement[str]:
        return sa.cast(column, sa.Text)


class Part:
    """One SQL table. Its statements are built once, since that takes longer than running them."""

    def __init__(self, stored: sa.Table) -> None:
        plain = sa.table(stored.name, *(sa.column(c.name, _plain(c.type)) for c in stored.c))
        key = [plain.c[column.name] for column in stored.primary_key]
        belongs = key[0] == sa.bindparam("wanted")
        self.name, self.columns = stored.name, stored.c.keys()
        self.select = plain.select().where(belongs).order_by(*key)
        self.insert, self.delete = plain.insert(), plain.delete().where(belongs)
        self.select_later, self.delete_later = self.select, self.delete
        """The same, but of moves only those from the number `since`."""
        if stored.name == MOVES.name:
            later = plain.c.number >= sa.bindparam("since")
            self.select_later, self.delete_later = (
                self.select.where(later),
                self.delete.where(later),
            )


class Layout:
    """The parts of one schema, `tables` first."""

    def __init__(self, metadata: sa.MetaData) -> None:
        others = "alembic_version", HEARTBEAT.name
        self._parts = [Part(one) for one in metadata.sorted_tables if one.name not in others]

    def read(
        self, db: sa.Connection, table_id: str, since: int = 0
    ) -> Iterator[tuple[Part, list[dict[str, Any]]]]:
        """Without the moves before number `since`."""
        for part in self._parts:
            query = part.select_later if since else part.select
            with db.execute(query, {"wanted": table_id, "since": since}) as found:
                names = list(found.keys())
                for batch in found.partitions(BATCH):
                    yield part, [dict(zip(names, row, strict=True)) for row in batch]

    def moves(self, db: sa.Connection, table_id: str) -> sa.CursorResult[Any]:
        [part] = (part for part in self._parts if part.name == MOVES.name)
        return db.execute(part.select, {"wanted": table_id})

    def copy(
        self, source: sa.Connection, target: sa.Connection, table_id: str, since: int = 0
    ) -> bool:
        """False if the rows are too damaged to read or to store. Then none is copied."""
        try:
            with despite_damage(source), despite_damage(target):
                for part, batch in self.read(source, table_id, since):
                    target.execute(part.insert, batch)
        except sa.exc.StatementError as error:
            if not is_damage(error):
                raise
            return False
        return True

    def pour(self, db: sa.Connection, attached: str) -> None:
        """Adds every row of an attached SQLite database."""
        for part in self._parts:
            source = sa.table(part.name, *map(sa.column, part.columns), schema=attached)
            db.execute(part.insert.from_select(part.columns, source.select()))

    def remove(
        self, db: sa.Connection, *table_ids: str, sparing: Mapping[str, int] | None = None
    ) -> None:
        """`sparing` says how many of a table's first moves stay."""
        spared = sparing or {}
        whole = [{"wanted": one} for one in table_ids if not spared.get(one)]
        ends = [{"wanted": one, "since": spared[one]} for one in table_ids if spared.get(one)]
        for part in reversed(self._parts):
            for statement, given in (part.delete, whole), (part.delete_later, ends):
                if given:
                    db.execute(statement, given)


def _plain(kind: sa.types.TypeEngine[Any]) -> sa.types.TypeEngine[Any]:
    if isinstance(kind, sa.JSON):
        return _JsonText()
    # SQLite has numbers for truth values. All else means the same to both drivers.
    return sa.Boolean() if isinstance(kind, sa.Boolean) else sa.types.NullType()


TODAY = Layout(METADATA)


def is_damage(error: sa.exc.StatementError) -> bool:
    """As against a lock, a full disk or a lost connection, which say nothing of the rows."""
    if isinstance(error, sa.exc.OperationalError):
        return is_garbled(error)
    return not isinstance(error, sa.exc.InterfaceError | sa.exc.ProgrammingError)


@contextmanager
def despite_damage(db: sa.Connection) -> Iterator[None]:
    """If the block meets damage, it is undone, and the transaction can go on."""
    db.exec_driver_sql("SAVEPOINT sound")
    try:
        yield
    except Exception as error:
        # A full disk ends the whole transaction, and to roll back then would hide the cause.
        if not isinstance(error, sa.exc.StatementError) or is_damage(error):
            db.exec_driver_sql("ROLLBACK TO sound")
            db.exec_driver_sql("RELEASE sound")
        raise
    db.exec_driver_sql("RELEASE sound")


def ids(db: sa.Connection) -> list[str]:
    return list(db.scalars(sa.select(TABLES.c.id).order_by(TABLES.c.id)))


def lock_nights(db: sa.Connection, *codes: str) -> None:
    """Always in one order, so that two commands cannot wait for each other."""
    nights = sa.select(TABLES.c.id).where(TABLES.c.code.in_(codes))
    db.execute(nights.order_by(TABLES.c.id).with_for_update())


def new_edition() -> str:
    return secrets.token_hex(8)


def arrive(db: sa.Connection, *table_ids: str) -> None:
    """For tables out of a file. The time that they lay there counts against nobody."""
    now = time.time()
    for start in range(0, len(table_ids), BATCH):
        batch = table_ids[start : start + BATCH]
        db.execute(
            _UPDATE, [{"wanted": one, "edition": new_edition(), "changed_at": now} for one in batch]
        )
        running = db.execute(_CLOCKS.where(TABLES.c.id.in_(batch))).all()
        for table_id, clock, due_at, deadlines in running:
            if isinstance(clock, int):
                with suppress(msgspec.MsgspecError):
                    seats = msgspec.json.decode(deadlines, type=dict[Seat, float])
                    fresh = {"wanted": table_id, "deadlines": dict.fromkeys(seats, now + clock)}
                    if due_at in seats.values():
                        fresh["due_at"] = now + clock
                    db.execute(_UPDATE, fresh)


def relink(db: sa.Connection, code: str) -> None:
    """Points each table of a night at the next one that is here, and the last at none."""
    query = sa.select(TABLES.c.id, TABLES.c.next).filter_by(code=code)
    following = None
    for table_id, points_at in db.execute(query.order_by(TABLES.c.number.desc())).all():
        if points_at != following:
            this = TABLES.update().filter_by(id=table_id)
            db.execute(this.values(next=following, edition=new_edition()))
        following = table_id
