"""Connecting to SQLite or PostgreSQL: locations, engines, transactions and migrations."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path

import msgspec
import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from platformdirs import user_data_path

from standoff.engine.errors import SaveError, SetupError

Location = Path | sa.URL
"""An SQLite file, or a PostgreSQL database."""

LOCK_SECONDS = 3
"""How long a write waits for another program's lock."""
TIMEOUT_SECONDS = 5
"""How long PostgreSQL may take to answer before it counts as unreachable."""

# Keys of PostgreSQL's advisory locks, which a whole database shares: "STAND", and a number.
MIGRATION_LOCK, WEBHOOK_LOCK = 0x5354414E4401, 0x5354414E4402


def parse_location(text: str | None) -> Location:
    """The database meant by a path, a URL, or nothing."""
    if not text:
        return user_data_path("standoff", appauthor=False) / "standoff.db"
    scheme, is_url, _ = text.partition("://")
    if not is_url:
        return Path(text).expanduser()
    if scheme not in ("sqlite", "postgres", "postgresql", "postgresql+psycopg"):
        raise SetupError(
            f"--db takes a file, sqlite:///FILE or postgresql://HOST/NAME, not a {scheme}:// URL."
        )
    try:
        url = sa.make_url(text)
    except (ValueError, sa.exc.ArgumentError):
        # Not quoted, since it may hold a password.
        raise SetupError("The URL in --db cannot be read. Check its port.") from None
    if scheme != "sqlite":
        return url.set(drivername="postgresql")
    if not url.database:
        raise SetupError("--db names no file. Write sqlite:///FILE, with three slashes.")
    return Path(url.database)


def display_name(location: Location) -> str:
    """For messages and logs, so with no password."""
    if isinstance(location, Path):
        return str(location)
    return sa.URL.create(
        location.drivername, None, None, location.host, location.port, location.database
    ).render_as_string()


def open_database(location: Location) -> sa.Engine:
    """Creates a file if need be, and brings the database up to the current schema."""
    failure = f"The database {display_name(location)} cannot be opened"
    with explain_errors(failure), disposing(engine_for(location)) as engine:
        if isinstance(location, Path):
            location.parent.mkdir(parents=True, exist_ok=True)
            if not location.exists():
                location.touch(mode=0o600)  # it holds every table's secrets
        migrate(engine, location)
    return engine


def cause_of(error: OSError | sa.exc.DBAPIError) -> str:
    """Only the driver's first line: the rest, and SQLAlchemy's message, may quote a secret row."""
    cause = error.strerror if isinstance(error, OSError) else error.orig
    return str(cause).partition("\n")[0].partition(" with text ")[0].rstrip(".")


def is_invalid_utf8(error: Exception) -> bool:
    """sqlite3 gives no code for text that is not UTF-8."""
    return str(getattr(error, "orig", "")).startswith("Could not decode")


def _to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


@contextmanager
def snapshot(engine: sa.Engine) -> Iterator[sa.Connection]:
    """A read transaction with snapshot isolation, which blocks no writer."""
    with engine.connect() as db:
        if db.dialect.name == "postgresql":
            db.execution_options(isolation_level="REPEATABLE READ")
        else:
            db.exec_driver_sql("BEGIN")
        yield db


@contextmanager
def writing(engine: sa.Engine) -> Iterator[sa.Connection]:
    """A write transaction, which is durable when the block ends."""
    with engine.begin() as db:
        if db.dialect.name == "sqlite":
            # SQLite's busy timeout does not apply when a read lock is upgraded, so lock first.
            db.exec_driver_sql("BEGIN IMMEDIATE")
        yield db


@contextmanager
def explain_errors(what: str) -> Iterator[None]:
    """Turns a disk or database error into a SetupError whose message starts with `what`."""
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


def sidecar(file: Path, suffix: str) -> Path:
    """Such as a database's `-wal` file."""
    return file.with_name(file.name + suffix)


@contextmanager
def read_only(location: Location) -> Iterator[sa.Connection]:
    """A snapshot of a database of any release, which is neither created nor migrated."""
    if isinstance(location, Path) and not location.is_file():
        raise SetupError(f"There is no database at {location}.")
    if isinstance(location, Path) and sidecar(file := location.resolve(), "-wal").exists():
        # A writable connection would checkpoint the WAL on closing. A read-only one would leave
        # a new WAL behind, so it is used only where there is one already.
        uri = f"{file.as_uri()}?mode=ro"
        engine = sa.create_engine(
            "sqlite://",
            creator=lambda: sqlite3.connect(uri, uri=True, isolation_level=None),
            hide_parameters=True,
        )
    else:
        engine = engine_for(location)
    with disposing(engine), snapshot(engine) as db:
        yield db


def engine_for(location: Location) -> sa.Engine:
    """It creates nothing and migrates nothing."""
    create = partial(
        sa.create_engine,
        json_serializer=_to_json,
        json_deserializer=msgspec.json.decode,
        hide_parameters=True,
    )
    if isinstance(location, Path):
        file = location.absolute()
        return create(sa.URL.create("sqlite", database=str(file)), creator=lambda: _connect(file))
    if find_spec("psycopg") is None:
        raise SetupError('PostgreSQL needs an extra. In a clone, run: pip install ".[postgres]"')
    timeouts = {
        "connect_timeout": TIMEOUT_SECONDS,
        "tcp_user_timeout": TIMEOUT_SECONDS * 1000,
        "keepalives_idle": TIMEOUT_SECONDS,
        "keepalives_interval": 1,
        "application_name": "standoff",
    }
    options = {name: value for name, value in timeouts.items() if name not in location.query}
    engine = create(
        location.set(drivername="postgresql+psycopg"),
        connect_args=options | {"client_encoding": "UTF8"},
        pool_pre_ping=True,
    )
    sa.event.listen(engine, "connect", _set_up_session)
    return engine


def _connect(file: Path) -> sqlite3.Connection:
    # With mode=rw, a file that has gone is an error, and not a new and empty database.
    connection = sqlite3.connect(
        f"{file.as_uri()}?mode=rw",
        uri=True,
        timeout=LOCK_SECONDS,
        isolation_level=None,
        check_same_thread=False,
    )
    # A commit returns only once it is on the disk.
    connection.execute("PRAGMA synchronous = FULL")
    # On macOS, an ordinary fsync leaves the data in the drive's cache. Other systems ignore this.
    connection.execute("PRAGMA fullfsync = ON")
    connection.execute("PRAGMA foreign_keys = ON")
    return connection


def _set_up_session(connection: sa.engine.interfaces.DBAPIConnection, _: object) -> None:
    # The keepalives free the locks of a server whose machine has vanished.
    connection.cursor().execute(
        f"SET lock_timeout = '{LOCK_SECONDS}s';"
        f"SET tcp_keepalives_idle = {TIMEOUT_SECONDS}; SET tcp_keepalives_interval = 1;"
        "SELECT set_config('synchronous_commit', 'on', false)"
        " WHERE current_setting('synchronous_commit') = 'off'"
    )
    connection.commit()


def _migrations() -> Config:
    config = Config()
    folder = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", folder.replace("%", "%%"))
    return config


def upgrade(db: sa.Connection, revision: str) -> None:
    config = _migrations()
    config.attributes["connection"] = db
    command.upgrade(config, revision)


@cache
def revisions() -> list[str]:
    """The newest first."""
    return [one.revision for one in ScriptDirectory.from_config(_migrations()).walk_revisions()]


def _check_encoding(db: sa.Connection, location: Location) -> None:
    # SQL_ASCII, which a machine with no locale chooses, keeps whatever bytes it is given.
    encoding = db.exec_driver_sql("SHOW server_encoding").scalar()
    if encoding not in ("UTF8", "SQL_ASCII"):
        raise SetupError(
            f"The database {display_name(location)} is in {encoding}, which cannot hold every "
            "name. Make another with: createdb --encoding UTF8 --locale C --template template0"
        )


def migrate(engine: sa.Engine, location: Location) -> None:
    with snapshot(engine) as db:
        if db.dialect.name == "postgresql":
            _check_encoding(db, location)
        current = MigrationContext.configure(db).get_current_revision()
    if current is not None and current not in revisions():
        raise SetupError(
            f"The database {display_name(location)} was written by a newer Standoff, "
            "and has been left as it is. Upgrade, or choose another with --db."
        )
    if current != revisions()[0]:
        with writing(engine) as db:
            if db.dialect.name == "postgresql":
                # Servers that start together take turns, and the later ones find nothing to do.
                db.exec_driver_sql("SET LOCAL lock_timeout = 0")
                db.execute(sa.select(sa.func.pg_advisory_xact_lock(MIGRATION_LOCK)))
            upgrade(db, "head")
    if isinstance(location, Path):
        with engine.connect() as db:
            db.exec_driver_sql("PRAGMA journal_mode = WAL")


def revision_of(db: sa.Connection, location: Location) -> str:
    revision = MigrationContext.configure(db).get_current_revision()
    if revision is None or not sa.inspect(db).has_table("tables"):
        raise SaveError(f"{display_name(location)} is not a Standoff database.")
    if revision not in revisions():
        raise SaveError(
            f"{display_name(location)} was written by a newer Standoff, and has been left as "
            "it is. Upgrade to use it."
        )
    return revision


def integrity_error(db: sa.Connection) -> str | None:
    """What SQLite finds wrong with a file, having read all of it."""
    report = str(db.exec_driver_sql("PRAGMA integrity_check(1)").scalar())
    return None if report == "ok" else report.splitlines()[-1]
