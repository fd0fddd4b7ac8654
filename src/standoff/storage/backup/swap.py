"""Finding which tables differ from a backup's, and swapping them with little time under a lock."""

from collections.abc import Iterator, Set
from contextlib import contextmanager, suppress
from itertools import zip_longest
from pathlib import Path

import sqlalchemy as sa

from standoff.engine.errors import SaveError
from standoff.storage.backup import inventory, raw_rows
from standoff.storage.backup.create import Copy, copying
from standoff.storage.schema import TABLES

CACHE_KB = 64 * 1024


class Swap:
    """Table by table, which suits any database."""

    def __init__(self, backup: sa.Connection) -> None:
        self._backup = backup
        self.tables = frozenset(raw_rows.ids(backup))
        self.same: set[str] = set()

    def compare(self, here: sa.Connection, table_ids: Set[str]) -> None:
        """`here` is a copy of the database. A table that changes must be compared again."""
        self.same -= table_ids
        self.same |= {one for one in table_ids & self.tables if _is_same(self._backup, here, one)}

    def make(self, db: sa.Connection, outgoing: Set[str]) -> set[str]:
        """Inside the write. Gives the tables that were too damaged to put in."""
        raw_rows.TODAY.remove(db, *outgoing)
        incoming = sorted(self.tables - self.same)
        return {one for one in incoming if not raw_rows.TODAY.copy(self._backup, db, one)}


class StagedSwap(Swap):
    """For SQLite. The new rows wait in a file, and moves that both sides have stay put."""

    def __init__(self, backup: sa.Connection, stage: Copy) -> None:
        super().__init__(backup)
        self._stage = stage
        self._shared: dict[str, int] = {}
        """For each staged table, how many of its first moves the database has already."""

    def compare(self, here: sa.Connection, table_ids: Set[str]) -> None:
        super().compare(here, table_ids)
        stale = table_ids & self._shared.keys()
        raw_rows.TODAY.remove(self._stage.db, *stale)
        for table_id in stale:
            del self._shared[table_id]
        for table_id in sorted((table_ids & self.tables) - self.same):
            shared = _moves_shared(self._backup, here, table_id)
            if raw_rows.TODAY.copy(self._backup, self._stage.db, table_id, shared):
                self._shared[table_id] = shared
        self._stage.store()

    def make(self, db: sa.Connection, outgoing: Set[str]) -> set[str]:
        self._stage.close()
        db.exec_driver_sql(
            "ATTACH ? AS stage", (f"{self._stage.draft.absolute().as_uri()}?mode=ro",)
        )
        # To zero each freed page would double the time, and its rows have just been kept in a file.
        db.exec_driver_sql("PRAGMA secure_delete = FAST")
        db.exec_driver_sql(f"PRAGMA cache_size = -{CACHE_KB}")
        # The moves that stay are without their table's row for a moment.
        db.exec_driver_sql("PRAGMA defer_foreign_keys = ON")
        # A table that has lost its own row is not outgoing, and may have left others behind.
        raw_rows.TODAY.remove(db, *sorted({*outgoing, *self._shared}), sparing=self._shared)
        raw_rows.TODAY.pour(db, "stage")
        return {*self.tables} - self.same - self._shared.keys()


@contextmanager
def preparing(backup: sa.Connection, engine: sa.Engine, beside: Path) -> Iterator[Swap]:
    if engine.dialect.name != "sqlite":
        yield Swap(backup)
        return
    with copying(beside) as stage:
        try:
            yield StagedSwap(backup, stage)
        finally:
            engine.dispose()  # Windows cannot remove a file that is still attached


def _is_same(one: sa.Connection, other: sa.Connection, table_id: str) -> bool:
    with suppress(SaveError), inventory.decoding(table_id):
        return all(a == b for a, b in zip_longest(_story(one, table_id), _story(other, table_id)))
    return False


def _story(db: sa.Connection, table_id: str) -> Iterator[object]:
    """Every row, but for what an earlier restore of the same backup would have changed."""
    for part, batch in raw_rows.TODAY.read(db, table_id):
        if part.name == TABLES.name:
            yield {**batch[0], "edition": None, "changed_at": None}
        else:
            yield from batch


def _moves_shared(one: sa.Connection, other: sa.Connection, table_id: str) -> int:
    """They are spared by number, so the count ends at a gap."""
    shared = 0
    with (
        suppress(SaveError),
        inventory.decoding(table_id),
        raw_rows.TODAY.moves(one, table_id) as ours,
        raw_rows.TODAY.moves(other, table_id) as theirs,
    ):
        for a, b in zip(ours, theirs, strict=False):
            if a != b or a.number != shared:
                break
            shared += 1
    return shared
