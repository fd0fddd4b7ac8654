import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from standoff import SetupError
from standoff.server.database import database_path, open_database
from standoff.server.schema import METADATA


def test_the_migrations_build_todays_schema_in_a_new_folder(tmp_path):
    engine = open_database(tmp_path / "new folder" / "100%?.db")
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), METADATA) == []
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2
    engine.dispose()
    assert (tmp_path / "new folder" / "100%?.db").stat().st_size > 0


def test_a_database_from_a_newer_release_is_refused_untouched(tmp_path):
    path = tmp_path / "standoff.db"
    open_database(path)
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("UPDATE alembic_version SET version_num = '9999'")
    before = path.read_bytes()
    with pytest.raises(SetupError, match="newer Standoff"):
        open_database(path)
    assert path.read_bytes() == before


def test_another_kind_of_file_is_refused_untouched(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("Buy milk. " * 100)
    with pytest.raises(SetupError, match="not a database"):
        open_database(path)
    assert path.read_text() == "Buy milk. " * 100


def test_a_path_or_an_sqlite_url_names_the_file():
    assert database_path("a/b.db") == database_path("sqlite:///a/b.db")
    assert database_path(None).parts[-2:] == ("standoff", "standoff.db")
    with pytest.raises(SetupError, match="not a mysql:// one"):
        database_path("mysql://user:secret@localhost/db")
