"""The commands call no table sound that a server refuses."""

import json
import shutil

import pytest

from standoff.storage.backup import databases, raw_rows
from standoff.storage.database import disposing, engine_for, writing
from tests.storage.stored import DATA, IDS, contents, sql
from tests.storage.test_corruption import DAMAGE
from tests.support.hosting import Hosted

GAME, LOBBY, DESK = IDS["bang, unfinished"], IDS["empty lobby"], IDS["desk"]

HARMS = [
    *((GAME, harm) for harm in DAMAGE),
    (GAME, "UPDATE moves SET state = x'00' WHERE table_id = :id AND number = 8"),
    (GAME, "UPDATE moves SET log = '[1]' WHERE table_id = :id AND number = 1"),
    (GAME, "DELETE FROM moves WHERE table_id = :id AND number = 8"),
    (GAME, "INSERT INTO chat VALUES (:id, 99, NULL, NULL, 'Hi', 'noon')"),
    (LOBBY, "UPDATE tables SET game = 'chess' WHERE id = :id"),
    (LOBBY, "UPDATE tables SET waiting = '[0]' WHERE id = :id"),
    (DESK, "UPDATE moves SET outcomes = '7' WHERE table_id = :id AND number = 0"),
    (DESK, "DELETE FROM people WHERE table_id = :id AND place = 6"),
]


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """A database with only those three tables."""
    path = tmp_path_factory.mktemp("sound") / "standoff.db"
    databases.restore(DATA / "database-0005.db", path, None, lambda _: None)
    with disposing(engine_for(path)) as engine, writing(engine) as db:
        raw_rows.CURRENT.remove(db, *set(raw_rows.ids(db)) - {GAME, LOBBY, DESK})
    return path


@pytest.mark.parametrize(
    ("table_id", "harm"),
    [pytest.param(*one, marks=pytest.mark.slow if at % 4 else ()) for at, one in enumerate(HARMS)],
)
def test_what_a_server_refuses_is_damaged_to_every_command(run, tmp_path, sound, table_id, harm):
    server = Hosted(shutil.copy(sound, tmp_path / "standoff.db"))
    sql(server.database, harm.replace(":id", f"'{table_id}'"))
    sql(server.database, "UPDATE tables SET changed_at = 1000")
    listed = json.loads(run("tables", "--json").out)
    status = "no game" if "chess" in harm else "damaged"
    assert [one["id"] for one in listed if one["status"] == status] == [table_id]
    for command in ("backup", "out.db"), ("restore", "out.db", "--db", "new.db"):
        assert (f"Table {table_id} is damaged" in run(*command).err) == (status == "damaged")
    assert "cannot be read" in run("export", table_id, status=2).err
    assert table_id not in run("expire", "--expire", "lobby=1d,playing=1d", "--dry-run").out
    server.restart(bot_delay=3600)
    with server.running:
        assert server.http.get(f"/api/tables/{table_id}/view").status_code == 503


def only_extras(file):
    file["moves"] = [file["moves"][0] | {"seat": 0}]
    file["rows"], file["table"]["waiting"] = 1, None


@pytest.mark.parametrize("flags", [[], ["--replace"]])
def test_a_table_that_a_server_would_refuse_is_not_imported(run, db, tmp_path, flags):
    stored = DATA / "table-1-lastcard.json"
    run("import", stored, "--db", db)
    if not flags:
        run("delete", *contents(db), "--yes", "--db", db)
    before = contents(db, ())
    only_extras(file := json.loads(stored.read_text()))
    (tmp_path / "in.json").write_text(json.dumps(file))
    assert "rows are missing" in run("import", "in.json", "--db", db, *flags, status=2).err
    assert contents(db, ()) == before
