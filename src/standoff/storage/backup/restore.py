"""Putting a backup in the place of all that a database holds. What that was is kept in a file."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import sqlalchemy as sa

from standoff.engine.errors import SaveError, SetupError
from standoff.storage.backup import files, inventory, raw_rows
from standoff.storage.backup import swap as swapping
from standoff.storage.backup.create import Copy, copying, reading
from standoff.storage.backup.read_only import (
    beside,
    disposing,
    failing,
    flaw_in,
    looking,
    revision_of,
)
from standoff.storage.database import Place, cause_of, open_database, shown, snapshot, writing
from standoff.storage.reads import STAMPS, Stamp, stamps


@dataclass
class Restore:
    """What a restore is about to do, and then what it did."""

    tables: list[str]
    damaged: list[str]
    """In the backup. They are restored as they are."""
    present: list[str] = field(default_factory=list)
    flaw: str | None = None
    """What is wrong with the database's file, if it must be set aside whole."""
    kept_in: Path | None = None
    not_kept: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)


def restore(
    file: Path, place: Place, keep_in: Path | None, confirm: Callable[[Restore], None]
) -> Restore:
    """`confirm` is called if anything would be replaced, and may raise to stop it."""
    with failing(f"Nothing was restored to {shown(place)}"):
        if files.is_the_database(file, place):
            raise SetupError(f"{file} is the database itself. Name a backup, or another --db.")
        with _sound(file) as backup:
            table_ids = raw_rows.ids(backup)
            plan = Restore(table_ids, inventory.damaged(backup, table_ids))
            is_gone = isinstance(place, Path) and not place.exists()
            if not is_gone:
                _look_at(place, plan)
            if plan.present or plan.flaw:
                confirm(plan)
            if isinstance(place, Path) and (is_gone or plan.flaw):
                _build_anew(backup, place.resolve(), plan)
            else:
                kept = safety_file(place, file, keep_in, "restore")
                with disposing(open_database(place)) as engine:
                    _replace(backup, engine, kept, plan)
    return plan


def safety_file(place: Place, file: Path, keep_in: Path | None, deed: str) -> Path:
    if keep_in is not None and not keep_in.is_dir():
        raise SetupError(f"--keep-in takes a folder, and {keep_in} is not one.")
    folder = keep_in or (place if isinstance(place, Path) else file).parent
    return files.dated(folder, f"before-{deed}")


@contextmanager
def _sound(file: Path) -> Iterator[sa.Connection]:
    if not file.is_file():
        raise SetupError(f"There is no file at {file}.")
    try:
        with looking(file) as db:
            revision_of(db, file)
            flaw = flaw_in(db)
    except sa.exc.DBAPIError as error:
        flaw = cause_of(error)
    if flaw:
        raise SaveError(
            f"{file} is not a whole backup ({flaw}), so nothing was restored. "
            "If it is one exported table, use `standoff import`."
        )
    with reading(file) as db:
        yield db


def _look_at(place: Place, plan: Restore) -> None:
    try:
        with looking(place) as db:
            if not sa.inspect(db).has_table("alembic_version") and (
                not isinstance(place, Path) or not sa.inspect(db).get_table_names()
            ):
                return  # nothing of ours, or of anyone's, is in the way
            revision_of(db, place)
            plan.flaw = flaw_in(db) if isinstance(place, Path) else None
            plan.present = [] if plan.flaw else raw_rows.ids(db)
    except sa.exc.DBAPIError as error:
        if not (isinstance(place, Path) and raw_rows.is_damage(error)):
            raise
        plan.flaw = cause_of(error)


def _build_anew(backup: sa.Connection, file: Path, plan: Restore) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    with copying(file) as copy:
        copy.take(backup, plan.tables)
        raw_rows.arrive(copy.db, *raw_rows.ids(copy.db))
        copy.check()
        copy.close()
        open_database(copy.draft)
        with suppress(OSError, AttributeError):  # so that root can restore for the server's user
            owner = (file if file.exists() else file.parent).stat()
            os.chown(copy.draft, owner.st_uid, owner.st_gid)
        # The old file's log goes with it. It may hold the last moves, and would spoil the new one.
        aside = files.dated(file.parent, "before-restore")
        for ending in "", "-wal", "-shm", "-journal":
            if beside(file, ending).exists():
                beside(file, ending).rename(beside(aside, ending))
                plan.kept_in = plan.kept_in or beside(aside, ending)
        files.publish(copy.draft, file)
    plan.left_out = sorted(copy.left_out)


def _replace(backup: sa.Connection, engine: sa.Engine, kept: Path, plan: Restore) -> None:
    """All that is slow comes before the lock, under which only tables that differ are touched."""
    with copying(kept) as copy, swapping.preparing(backup, engine, kept) as swap:
        seen: dict[str, Stamp] = {}
        with snapshot(engine) as db:
            _catch_up(copy, db, seen)
        swap.compare(copy.db, swap.tables)
        copy.check()
        # That took a while, and what was played meanwhile need not wait for the lock either.
        with snapshot(engine) as db:
            moved_on = _catch_up(copy, db, seen)
        swap.compare(copy.db, moved_on)
        copy.store()
        with writing(engine) as db:
            if db.dialect.name == "postgresql":
                # Locks on rows would not hold back a table that is being made.
                db.exec_driver_sql("LOCK TABLE tables IN EXCLUSIVE MODE")
            swap.compare(copy.db, _catch_up(copy, db, seen))
            copy.close()
            if outgoing := seen.keys() - swap.same:
                files.publish(copy.draft, kept)
                plan.kept_in, plan.not_kept = kept, sorted(copy.left_out)
            left_out = swap.make(db, outgoing)
            raw_rows.arrive(db, *sorted(swap.tables - swap.same - left_out))
            plan.left_out = sorted(left_out)


def _catch_up(copy: Copy, db: sa.Connection, seen: dict[str, Stamp]) -> set[str]:
    """Brings the copy, and `seen` with it, up to date. Gives the tables that had changed."""
    now = stamps(db, STAMPS)
    moved_on = {one for one in seen.keys() | now if seen.get(one) != now.get(one)}
    raw_rows.TODAY.remove(copy.db, *(moved_on & seen.keys()))
    copy.left_out -= moved_on
    copy.take(db, sorted(moved_on & now.keys()))
    seen.clear()
    seen.update(now)
    return moved_on
