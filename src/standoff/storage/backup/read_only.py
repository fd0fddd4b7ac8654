"""Looking into a database of any release, without creating, migrating or changing it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa
from alembic.runtime.migration import MigrationContext

from standoff.engine.errors import SaveError, SetupError
from standoff.storage.database import Place, cause_of, engine_for, revisions, shown, snapshot


@contextmanager
def failing(what: str) -> Iterator[None]:
    """Turns a failure of the disk or the database into a sentence that starts with `what`."""
    try:
        yield
    except (OSError, sa.exc.DBAPIError) as error:
        raise SetupError(f"{what}: {cause_of(error)}.") from None


@contextmanager
def disposing(engine: sa.Engine) -> Iterator[sa.Engine]:
    try:
        yield engine
    finally:
        engine.dispose()


def beside(file: Path, ending: str) -> Path:
    return file.with_name(file.name + ending)


@contextmanager
def looking(place: Place) -> Iterator[sa.Connection]:
    """The database as it is at one moment."""
    if isinstance(place, Path) and not place.is_file():
        raise SetupError(f"There is no database at {place}.")
    if isinstance(place, Path) and beside(file := place.resolve(), "-wal").exists():
        # A connection that may write would fold the log into the file as it closed.
        # One that may not would leave a new log behind, so it is used only where there is one.
        uri = f"{file.as_uri()}?mode=ro"
        engine = sa.create_engine(
            "sqlite://",
            creator=lambda: sqlite3.connect(uri, uri=True, isolation_level=None),
            hide_parameters=True,
        )
    else:
        engine = engine_for(place)
    with disposing(engine), snapshot(engine) as db:
        yield db


def revision_of(db: sa.Connection, place: Place) -> str:
    revision = MigrationContext.configure(db).get_current_revision()
    if revision is None or not sa.inspect(db).has_table("tables"):
        raise SaveError(f"{shown(place)} is not a Standoff database.")
    if revision not in revisions():
        raise SaveError(
            f"{shown(place)} was written by a newer Standoff, and has been left as it is. "
            "Upgrade to use it."
        )
    return revision


def flaw_in(db: sa.Connection) -> str | None:
    """What SQLite finds wrong with a file, having read all of it."""
    verdict = str(db.exec_driver_sql("PRAGMA integrity_check(1)").scalar())
    return None if verdict == "ok" else verdict.splitlines()[-1]
