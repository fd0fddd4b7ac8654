"""Backs up and restores a whole database. A backup is always an ordinary SQLite database.

A restore keeps a safety copy of what it replaces, and holds the write lock as briefly as it can.
"""

import os
from collections.abc import Callable, Iterator, Set
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path

import sqlalchemy as sa

from standoff.engine.errors import SaveError, SetupError
from standoff.storage.backup import files, inventory, raw_rows
from standoff.storage.backup.copies import Copy, copying, read_current
from standoff.storage.database import (
    Location,
    cause_of,
    display_name,
    disposing,
    explain_errors,
    integrity_error,
    open_database,
    read_only,
    revision_of,
    sidecar,
    snapshot,
    writing,
)
from standoff.storage.reads import VERSIONS, TableVersion, versions
from standoff.storage.schema import TABLES

CACHE_KB = 64 * 1024


@dataclass(frozen=True)
class Backup:
    file: Path
    tables: int
    damaged: list[str]
    """Copied as they are, though no server can open them."""
    left_out: list[str]


def back_up(location: Location, file: Path, overwrite: bool = False) -> Backup:
    """It keeps the database's own schema, so the release that wrote that can open the backup."""
    with explain_errors(f"No backup of {display_name(location)} was written to {file}"):
        file = files.dated(file, "standoff") if file.is_dir() else file
        files.check_destination(file, location, overwrite)
        with read_only(location) as db, copying(file, revision_of(db, location)) as copy:
            copy.add(db, raw_rows.ids(db))
            db.rollback()  # an open snapshot keeps the server's WAL from being checkpointed
            copy.verify()
            copy.close()
            with read_current(copy.path) as written:
                table_ids = raw_rows.ids(written)
                damaged = inventory.damaged(written, table_ids)
            files.check_destination(file, location, overwrite)
            files.publish(copy.path, file)
    return Backup(file, len(table_ids), damaged, sorted(copy.left_out))


@dataclass
class Restore:
    """What a restore is about to do, and then what it did."""

    tables: list[str]
    damaged: list[str]
    """In the backup. They are restored as they are."""
    present: list[str] = field(default_factory=list)
    corruption: str | None = None
    """What is wrong with the database's file, if it must be set aside whole."""
    kept_in: Path | None = None
    not_kept: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)


def restore(
    file: Path, location: Location, keep_in: Path | None, confirm: Callable[[Restore], None]
) -> Restore:
    """`confirm` is called if anything would be replaced, and may raise to stop it."""
    with explain_errors(f"Nothing was restored to {display_name(location)}"):
        if files.is_the_database(file, location):
            raise SetupError(f"{file} is the database itself. Name a backup, or another --db.")
        with _open_verified(file) as backup:
            table_ids = raw_rows.ids(backup)
            plan = Restore(table_ids, inventory.damaged(backup, table_ids))
            is_gone = isinstance(location, Path) and not location.exists()
            if not is_gone:
                _inspect_target(location, plan)
            if plan.present or plan.corruption:
                confirm(plan)
            if isinstance(location, Path) and (is_gone or plan.corruption):
                _rebuild_file(backup, location.resolve(), plan)
            else:
                kept = safety_file(location, file, keep_in, "restore")
                with disposing(open_database(location)) as engine:
                    _replace_tables(backup, engine, kept, plan)
    return plan


def safety_file(location: Location, file: Path, keep_in: Path | None, action: str) -> Path:
    if keep_in is not None and not keep_in.is_dir():
        raise SetupError(f"--keep-in takes a folder, and {keep_in} is not one.")
    folder = keep_in or (location if isinstance(location, Path) else file).parent
    return files.dated(folder, f"before-{action}")


@contextmanager
def _open_verified(file: Path) -> Iterator[sa.Connection]:
    if not file.is_file():
        raise SetupError(f"There is no file at {file}.")
    try:
        with read_only(file) as db:
            revision_of(db, file)
            corruption = integrity_error(db)
    except sa.exc.DBAPIError as error:
        corruption = cause_of(error)
    if corruption:
        raise SaveError(
            f"{file} is not a whole backup ({corruption}), so nothing was restored. "
            "If it is one exported table, use `standoff import`."
        )
    with read_current(file) as db:
        yield db


def _inspect_target(location: Location, plan: Restore) -> None:
    try:
        with read_only(location) as db:
            if not sa.inspect(db).has_table("alembic_version") and (
                not isinstance(location, Path) or not sa.inspect(db).get_table_names()
            ):
                return  # it is empty
            revision_of(db, location)
            plan.corruption = integrity_error(db) if isinstance(location, Path) else None
            plan.present = [] if plan.corruption else raw_rows.ids(db)
    except sa.exc.DBAPIError as error:
        if not (isinstance(location, Path) and raw_rows.is_corruption(error)):
            raise
        plan.corruption = cause_of(error)


def _rebuild_file(backup: sa.Connection, file: Path, plan: Restore) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    with copying(file) as copy:
        copy.add(backup, plan.tables)
        raw_rows.mark_restored(copy.db, *raw_rows.ids(copy.db))
        copy.verify()
        copy.close()
        open_database(copy.path)
        with suppress(OSError, AttributeError):  # so that root can restore for the server's user
            owner = (file if file.exists() else file.parent).stat()
            os.chown(copy.path, owner.st_uid, owner.st_gid)
        # The old file's WAL goes with it. It may hold the last moves, and would harm the new one.
        aside = files.dated(file.parent, "before-restore")
        for suffix in "", "-wal", "-shm", "-journal":
            if sidecar(file, suffix).exists():
                sidecar(file, suffix).rename(sidecar(aside, suffix))
                plan.kept_in = plan.kept_in or sidecar(aside, suffix)
        files.publish(copy.path, file)
    plan.left_out = sorted(copy.left_out)


def _replace_tables(backup: sa.Connection, engine: sa.Engine, kept: Path, plan: Restore) -> None:
    """All that is slow comes before the lock, under which only tables that differ are touched."""
    with copying(kept) as copy, _swap_for(backup, engine, kept) as swap:
        seen: dict[str, TableVersion] = {}
        with snapshot(engine) as db:
            _sync_copy(copy, db, seen)
        swap.compare(copy.db, swap.tables)
        copy.verify()
        # That took a while, and what was played meanwhile need not wait for the lock either.
        with snapshot(engine) as db:
            changed = _sync_copy(copy, db, seen)
        swap.compare(copy.db, changed)
        copy.commit()
        with writing(engine) as db:
            if db.dialect.name == "postgresql":
                # Locks on rows would not hold back a table that is being made.
                db.exec_driver_sql("LOCK TABLE tables IN EXCLUSIVE MODE")
            swap.compare(copy.db, _sync_copy(copy, db, seen))
            copy.close()
            if outgoing := seen.keys() - swap.same:
                files.publish(copy.path, kept)
                plan.kept_in, plan.not_kept = kept, sorted(copy.left_out)
            left_out = swap.apply(db, outgoing)
            raw_rows.mark_restored(db, *sorted(swap.tables - swap.same - left_out))
            plan.left_out = sorted(left_out)


def _sync_copy(copy: Copy, db: sa.Connection, seen: dict[str, TableVersion]) -> set[str]:
    """Brings the copy, and `seen` with it, up to date. Returns the tables that had changed."""
    now = versions(db, VERSIONS)
    changed = {one for one in seen.keys() | now if seen.get(one) != now.get(one)}
    raw_rows.CURRENT.remove(copy.db, *(changed & seen.keys()))
    copy.left_out -= changed
    copy.add(db, sorted(changed & now.keys()))
    seen.clear()
    seen.update(now)
    return changed


class _Swap:
    """Finds the tables that differ from the backup's, and replaces them one by one."""

    def __init__(self, backup: sa.Connection) -> None:
        self._backup = backup
        self.tables = frozenset(raw_rows.ids(backup))
        self.same: set[str] = set()

    def compare(self, here: sa.Connection, table_ids: Set[str]) -> None:
        """`here` is a copy of the database. A table that changes must be compared again."""
        self.same -= table_ids
        self.same |= {one for one in table_ids & self.tables if _is_same(self._backup, here, one)}

    def apply(self, db: sa.Connection, outgoing: Set[str]) -> set[str]:
        """Runs under the write lock. Returns the tables that were too corrupt to insert."""
        raw_rows.CURRENT.remove(db, *outgoing)
        incoming = sorted(self.tables - self.same)
        return {one for one in incoming if not raw_rows.CURRENT.copy(self._backup, db, one)}


class _StagedSwap(_Swap):
    """For SQLite. New rows are staged in a file, and moves common to both sides are kept."""

    def __init__(self, backup: sa.Connection, stage: Copy) -> None:
        super().__init__(backup)
        self._stage = stage
        self._shared: dict[str, int] = {}
        """For each staged table, how many of its first moves the database has already."""

    def compare(self, here: sa.Connection, table_ids: Set[str]) -> None:
        super().compare(here, table_ids)
        stale = table_ids & self._shared.keys()
        raw_rows.CURRENT.remove(self._stage.db, *stale)
        for table_id in stale:
            del self._shared[table_id]
        for table_id in sorted((table_ids & self.tables) - self.same):
            shared = _common_prefix(self._backup, here, table_id)
            if raw_rows.CURRENT.copy(self._backup, self._stage.db, table_id, shared):
                self._shared[table_id] = shared
        self._stage.commit()

    def apply(self, db: sa.Connection, outgoing: Set[str]) -> set[str]:
        self._stage.close()
        db.exec_driver_sql(
            "ATTACH ? AS stage", (f"{self._stage.path.absolute().as_uri()}?mode=ro",)
        )
        # To zero each freed page would double the time, and its rows have just been kept in a file.
        db.exec_driver_sql("PRAGMA secure_delete = FAST")
        db.exec_driver_sql(f"PRAGMA cache_size = -{CACHE_KB}")
        # The moves that stay are without their table's row for a moment.
        db.exec_driver_sql("PRAGMA defer_foreign_keys = ON")
        # A table that has lost its own row is not outgoing, and may have left others behind.
        raw_rows.CURRENT.remove(db, *sorted({*outgoing, *self._shared}), keep_moves=self._shared)
        raw_rows.CURRENT.copy_attached(db, "stage")
        return {*self.tables} - self.same - self._shared.keys()


@contextmanager
def _swap_for(backup: sa.Connection, engine: sa.Engine, file: Path) -> Iterator[_Swap]:
    if engine.dialect.name != "sqlite":
        yield _Swap(backup)
        return
    with copying(file) as stage:
        try:
            yield _StagedSwap(backup, stage)
        finally:
            engine.dispose()  # Windows cannot remove a file that is still attached


def _is_same(one: sa.Connection, other: sa.Connection, table_id: str) -> bool:
    with suppress(SaveError), inventory.decoding(table_id):
        pairs = zip_longest(_comparable_rows(one, table_id), _comparable_rows(other, table_id))
        return all(a == b for a, b in pairs)
    return False


def _comparable_rows(db: sa.Connection, table_id: str) -> Iterator[object]:
    """Every row, without the columns that an earlier restore of the same backup has changed."""
    for table, batch in raw_rows.CURRENT.read(db, table_id):
        if table.name == TABLES.name:
            yield {**batch[0], "edition": None, "changed_at": None}
        else:
            yield from batch


def _common_prefix(one: sa.Connection, other: sa.Connection, table_id: str) -> int:
    """How many first moves are equal. They are kept by number, so the count ends at a gap."""
    shared = 0
    with (
        suppress(SaveError),
        inventory.decoding(table_id),
        raw_rows.CURRENT.moves(one, table_id) as ours,
        raw_rows.CURRENT.moves(other, table_id) as theirs,
    ):
        for a, b in zip(ours, theirs, strict=False):
            if a != b or a.number != shared:
                break
            shared += 1
    return shared
