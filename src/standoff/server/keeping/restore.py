"""Putting a backup in the place of all that a database holds. What that was is kept in a file."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path

import sqlalchemy as sa

from standoff.engine.errors import SaveError, SetupError
from standoff.server.database import Place, cause_of, open_database, shown, snapshot, writing
from standoff.server.keeping import files, rows, survey
from standoff.server.keeping.backup import copying, reading
from standoff.server.keeping.opening import (
    beside,
    disposing,
    failing,
    flaw_in,
    looking,
    revision_of,
)
from standoff.server.schema import TABLES
from standoff.server.store.reads import STAMPS, stamps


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
            table_ids = rows.ids(backup)
            plan = Restore(table_ids, survey.damaged(backup, table_ids))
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
            plan.present = [] if plan.flaw else rows.ids(db)
    except sa.exc.DBAPIError as error:
        if not (isinstance(place, Path) and rows.is_damage(error)):
            raise
        plan.flaw = cause_of(error)


def _build_anew(backup: sa.Connection, file: Path, plan: Restore) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    with copying(file) as copy:
        copy.take(backup, plan.tables)
        for table_id in rows.ids(copy.db):
            rows.arrive(copy.db, table_id)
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
    with copying(kept) as copy:
        with snapshot(engine) as db:
            seen = stamps(db, STAMPS)
            copy.take(db, seen)
        same = {one for one in plan.tables if one in seen and _is_same(backup, copy.db, one)}
        copy.check()
        with writing(engine) as db:
            if db.dialect.name == "postgresql":
                # Locks on rows would not hold back a table that is being made.
                db.exec_driver_sql("LOCK TABLE tables IN EXCLUSIVE MODE")
            now = stamps(db, STAMPS)
            moved_on = {one for one in seen.keys() | now if seen.get(one) != now.get(one)}
            same -= moved_on
            for table_id in moved_on:
                rows.TODAY.remove(copy.db, table_id)
            copy.take(db, moved_on & now.keys())
            copy.close()
            if now.keys() - same:
                files.publish(copy.draft, kept)
                plan.kept_in, plan.not_kept = kept, sorted(copy.left_out)
            for table_id in now.keys() - same:
                rows.TODAY.remove(db, table_id)
            for table_id in sorted(set(plan.tables) - same):
                if rows.TODAY.copy(backup, db, table_id):
                    rows.arrive(db, table_id)
                else:
                    plan.left_out.append(table_id)


def _is_same(one: sa.Connection, other: sa.Connection, table_id: str) -> bool:
    with suppress(SaveError), survey.decoding(table_id):
        return all(a == b for a, b in zip_longest(_story(one, table_id), _story(other, table_id)))
    return False


def _story(db: sa.Connection, table_id: str) -> Iterator[object]:
    """Every row, but for what an earlier restore of the same backup would have changed."""
    for part, batch in rows.TODAY.read(db, table_id):
        if part.name == TABLES.name:
            yield {**batch[0], "edition": None, "changed_at": None}
        else:
            yield from batch
