import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from standoff import SetupError
from standoff.storage.database import disposing, engine_for, open_database, parse_location
from standoff.storage.schema import METADATA
from tests.forum.threads import OPENING
from tests.storage.stored import sql
from tests.support.hosting import Hosted
from tests.support.serving import TableClient


def test_the_migrations_build_todays_schema_in_a_new_folder(tmp_path):
    path = tmp_path / "new folder" / "100%?.db"
    with disposing(open_database(path)) as engine, engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), METADATA) == []
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1
    assert path.stat().st_size > 0


def test_a_database_from_a_newer_release_is_refused_untouched(tmp_path):
    path = tmp_path / "standoff.db"
    open_database(path)
    sql(path, "UPDATE alembic_version SET version_num = '9999'")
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
    assert parse_location("a/b.db") == parse_location("sqlite:///a/b.db")
    assert parse_location(None).parts[-2:] == ("standoff", "standoff.db")
    with pytest.raises(SetupError, match="not a mysql:// URL"):
        parse_location("mysql://user:secret@localhost/db")


def test_the_migrations_build_the_same_schema_in_either_database(db):
    with disposing(open_database(parse_location(db))) as engine, engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), METADATA) == []


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://ada:hunter2@127.0.0.1:{port}/none",
        "postgres://ada@127.0.0.1:{port}/none?password=hunter2",
        "postgresql://ada:hunter2@127.0.0.1:port/none",
    ],
)
def test_a_postgresql_url_that_fails_is_named_without_its_password(url, postgres):
    with pytest.raises(SetupError, match=r"cannot be (opened: .*ada|read)") as refusal:
        open_database(parse_location(url.format(port=postgres.port)))
    assert "hunter2" not in str(refusal.value)


def test_either_database_keeps_a_pasted_roster_with_a_nul_in_it(either_server):
    table = TableClient(either_server, ["Ada"], opening=f"Howdy \0 all\n\n{OPENING}").start()
    seen = table.view("Ada")
    either_server.restart()
    assert table.view("Ada") == seen


@pytest.mark.parametrize(("encoding", "asked"), [("SQL_ASCII", None), ("UTF8", "LATIN1")])
def test_any_name_is_kept_whatever_encoding_the_machine_prefers(
    postgres, monkeypatch, encoding, asked
):
    """A machine with no locale makes its databases in SQL_ASCII."""
    if asked:
        monkeypatch.setenv("PGCLIENTENCODING", asked)
    names = ["Zoë 🤠", "李", "Cy", "Dot"]
    with Hosted(parse_location(postgres.new_database(encoding))) as server:
        table = TableClient(server, names, players=4).start()
        before = table.view(since=0)
        server.restart()
        assert table.view(since=0) == before
    assert [person["name"] for person in before["table"]["people"]] == names


def test_a_database_that_cannot_hold_every_name_is_refused_untouched(postgres):
    place = parse_location(postgres.new_database("LATIN1"))
    with pytest.raises(SetupError, match=r"is in LATIN1, .* createdb --encoding UTF8"):
        open_database(place)
    with disposing(engine_for(place)) as engine:
        assert sa.inspect(engine).get_table_names() == []
