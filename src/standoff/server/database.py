"""Opening the database: where it lives, how it is made durable, and its migrations."""

from pathlib import Path
from typing import Any

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from platformdirs import user_data_path

from standoff.engine.errors import SetupError


def default_path() -> Path:
    return user_data_path("standoff", appauthor=False) / "standoff.db"


def database_path(place: str | None) -> Path:
    """The file meant by a path, an `sqlite:///` URL, or nothing."""
    if not place:
        return default_path()
    scheme, is_url, _ = place.partition("://")
    if not is_url:
        return Path(place).expanduser()
    if scheme != "sqlite" or not (file := sa.make_url(place).database):
        raise SetupError(f"--db takes a file or an sqlite:///FILE URL, not a {scheme}:// one.")
    return Path(file)


def open_database(path: Path) -> sa.Engine:
    """Creates the file if need be, and brings it up to today's schema."""
    engine = sa.create_engine(sa.URL.create("sqlite", database=str(path.absolute())))
    sa.event.listen(engine, "connect", _on_connect)
    # Left alone, Python's sqlite3 would run a migration outside any transaction.
    sa.event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)  # it holds every table's secrets
        with engine.begin() as connection:
            _migrate(connection, path)
        raw = engine.raw_connection()
        raw.cursor().execute("PRAGMA journal_mode = WAL")
        raw.close()
    except (OSError, sa.exc.DBAPIError) as error:
        cause = error.strerror if isinstance(error, OSError) else error.orig
        raise SetupError(f"The database {path} cannot be opened: {cause}.") from None
    finally:
        engine.dispose()
    return engine


def _on_connect(connection: Any, _: object) -> None:
    connection.isolation_level = None
    # A commit returns only once it is on the disk.
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")


def _migrate(connection: sa.Connection, path: Path) -> None:
    config = Config(attributes={"connection": connection})
    folder = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", folder.replace("%", "%%"))
    known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    current = MigrationContext.configure(connection).get_current_revision()
    if current is not None and current not in known:
        raise SetupError(
            f"The database {path} was written by a newer Standoff, and has been left as it is. "
            "Upgrade, or choose another with --db."
        )
    if current != known[0]:  # the newest
        command.upgrade(config, "head")
