"""Opening a database: where it lives, how it is made durable, and its migrations."""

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

from standoff.engine.errors import SetupError

Place = Path | sa.URL
"""An SQLite file, or a PostgreSQL database."""

LOCK_SECONDS = 3
"""How long a write waits for another program's lock."""
SILENCE_SECONDS = 5
"""How long PostgreSQL may not answer before it counts as lost."""

# Keys of PostgreSQL's advisory locks, which a whole database shares: "STAND", and a number.
MIGRATING, SENDING_WEBHOOKS = 0x5354414E4401, 0x5354414E4402


def default_path() -> Path:
    return user_data_path("standoff", appauthor=False) / "standoff.db"


def place_of(text: str | None) -> Place:
    """The database meant by a path, a URL, or nothing."""
    if not text:
        return default_path()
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


def shown(place: Place) -> str:
    """For messages and logs, so with no password."""
    if isinstance(place, Path):
        return str(place)
    return sa.URL.create(
        place.drivername, None, None, place.host, place.port, place.database
    ).render_as_string()


def open_database(place: Place) -> sa.Engine:
    """Creates a file if need be, and brings the database up to today's schema."""
    engine = engine_for(place)
    try:
        if isinstance(place, Path):
            place.parent.mkdir(parents=True, exist_ok=True)
            if not place.exists():
                place.touch(mode=0o600)  # it holds every table's secrets
        make_ready(engine, place)
    except (OSError, sa.exc.DBAPIError) as error:
        cause = cause_of(error)
        raise SetupError(f"The database {shown(place)} cannot be opened: {cause}.") from None
    finally:
        engine.dispose()
    return engine


def cause_of(error: OSError | sa.exc.DBAPIError) -> str:
    """Only the driver's first line: the rest, and SQLAlchemy's words, may quote a secret row."""
    cause = error.strerror if isinstance(error, OSError) else error.orig
    return str(cause).partition("\n")[0].partition(" with text ")[0].rstrip(".")


def is_garbled(error: Exception) -> bool:
    """sqlite3 gives no code for text that is not UTF-8."""
    return str(getattr(error, "orig", "")).startswith("Could not decode")


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


@contextmanager
def snapshot(engine: sa.Engine) -> Iterator[sa.Connection]:
    """Reads the database as it was at one moment, and holds up no writer."""
    with engine.connect() as db:
        if db.dialect.name == "postgresql":
            db.execution_options(isolation_level="REPEATABLE READ")
        else:
            db.exec_driver_sql("BEGIN")
        yield db


@contextmanager
def writing(engine: sa.Engine) -> Iterator[sa.Connection]:
    """One transaction, which is on the disk when the block ends."""
    with engine.begin() as db:
        if db.dialect.name == "sqlite":
            # SQLite waits for a lock that is asked for at once, but not for one asked for later.
            db.exec_driver_sql("BEGIN IMMEDIATE")
        yield db


def lock_if_free(db: sa.Connection) -> bool:
    """Begins a write to SQLite, unless that would mean waiting for another program."""
    driver = db.connection.driver_connection
    assert driver is not None
    db.begin()
    driver.execute("PRAGMA busy_timeout = 0")
    try:
        driver.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError:
        return False
    finally:
        driver.execute(f"PRAGMA busy_timeout = {round(1000 * LOCK_SECONDS)}")
    return True


def engine_for(place: Place) -> sa.Engine:
    """It creates nothing and migrates nothing."""
    create = partial(
        sa.create_engine,
        json_serializer=as_json,
        json_deserializer=msgspec.json.decode,
        hide_parameters=True,
    )
    if isinstance(place, Path):
        file = place.absolute()
        return create(sa.URL.create("sqlite", database=str(file)), creator=lambda: _connect(file))
    if find_spec("psycopg") is None:
        raise SetupError('PostgreSQL needs an extra. In a clone, run: pip install ".[postgres]"')
    patience = {
        "connect_timeout": SILENCE_SECONDS,
        "tcp_user_timeout": SILENCE_SECONDS * 1000,
        "keepalives_idle": SILENCE_SECONDS,
        "keepalives_interval": 1,
        "application_name": "standoff",
    }
    wishes = {name: value for name, value in patience.items() if name not in place.query}
    engine = create(
        place.set(drivername="postgresql+psycopg"),
        connect_args=wishes | {"client_encoding": "UTF8"},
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
        f"SET tcp_keepalives_idle = {SILENCE_SECONDS}; SET tcp_keepalives_interval = 1;"
        "SELECT set_config('synchronous_commit', 'on', false)"
        " WHERE current_setting('synchronous_commit') = 'off'"
    )
    connection.commit()


def migrations() -> Config:
    config = Config()
    folder = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", folder.replace("%", "%%"))
    return config


@cache
def revisions() -> list[str]:
    """The newest first."""
    return [one.revision for one in ScriptDirectory.from_config(migrations()).walk_revisions()]


def _check_encoding(db: sa.Connection, place: Place) -> None:
    # SQL_ASCII, which a machine with no locale chooses, keeps whatever bytes it is given.
    encoding = db.exec_driver_sql("SHOW server_encoding").scalar()
    if encoding not in ("UTF8", "SQL_ASCII"):
        raise SetupError(
            f"The database {shown(place)} is in {encoding}, which cannot hold every name. "
            "Make another with: createdb --encoding UTF8 --locale C --template template0"
        )


def make_ready(engine: sa.Engine, place: Place) -> None:
    config, known = migrations(), revisions()
    with snapshot(engine) as db:
        if db.dialect.name == "postgresql":
            _check_encoding(db, place)
        current = MigrationContext.configure(db).get_current_revision()
    if current is not None and current not in known:
        raise SetupError(
            f"The database {shown(place)} was written by a newer Standoff, "
            "and has been left as it is. Upgrade, or choose another with --db."
        )
    if current != known[0]:
        with writing(engine) as db:
            if db.dialect.name == "postgresql":
                # Servers that start together take turns, and the later ones find nothing to do.
                db.exec_driver_sql("SET LOCAL lock_timeout = 0")
                db.execute(sa.select(sa.func.pg_advisory_xact_lock(MIGRATING)))
            config.attributes["connection"] = db
            command.upgrade(config, "head")
    if isinstance(place, Path):
        with engine.connect() as db:
            db.exec_driver_sql("PRAGMA journal_mode = WAL")
