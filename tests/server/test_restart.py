"""What outlives a server: one that is killed without warning, or an earlier release."""

import json
import random
import shutil
import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa

from standoff.registry import GAMES
from standoff.storage.database import (
    engine_for,
    open_database,
    parse_location,
    revisions,
    upgrade,
    writing,
)
from standoff.tables.record.check_moves import within
from standoff.tables.record.document import read_record
from standoff.tables.record.verify import faults
from tests.forum.threads import OPENING, small
from tests.storage.stored import DATA, contents
from tests.support.moderating import DeskClient
from tests.support.serving import Server, TableClient, ok, rows, wait_for
from tests.support.tiers import slow_except

DATABASES = sorted(DATA.glob("database-*.db"))


def test_a_table_with_a_dead_player_on_its_roster_outlives_a_restart(server):
    opening = small(bob="V. Sam - [0/4]/()/(0)/() Renegade")
    table = TableClient(server, ["Ann", "Cy", "Dot"], opening=opening).start()
    before = table.view("Ann")
    server.restart()
    assert table.view("Ann") == before
    assert table.finish(random.Random(1))


@pytest.mark.slow
def test_a_restart_resumes_every_table_as_it_was(tmp_path):
    rng, names = random.Random(1), ["Ann", "Bob", "Cy", "Dot"]
    with Server(tmp_path) as server:
        lobby = TableClient(server, ["Ann"], players=4)
        draft = TableClient(server, names, players=4).start()
        draft.step(rng)
        duel = TableClient(server, ["Ada", "Finn Cole"], opening=OPENING).start()
        prompt = duel.view("Ada")["prompt"]
        duel.move("Ada", "duel Finn")
        seats = [(table, name) for table in (lobby, draft, duel) for name in [None, *table.tokens]]
        before = [table.view(name) for table, name in seats]
        server.kill()
        server.start()
        assert [table.view(name) for table, name in seats] == before
        again = duel.post("moves", duel.tokens["Ada"], prompt=prompt, move="duel Finn")
        assert again.json() == {"repeat": True}
        assert lobby.start().finish(rng)["finished"]
        assert duel.finish(rng)["finished"]
        assert server.errors() == ""


@pytest.mark.slow
def test_a_bot_that_was_due_moves_once_with_no_browser_open(tmp_path):
    with Server(tmp_path, bot_delay=3600) as server:
        table = TableClient(server, ["Ada"], opening=OPENING).start()
        table.move("Ada", "duel Bram")
        server.kill()
        server.start(bot_delay=0)
        wait_for(lambda: rows(server, "SELECT * FROM moves WHERE seat = 1"))
        wait_for(lambda: table.view("Ada")["waiting"] == [0])  # it is stored first, and then shown
        assert rows(server, "SELECT seat FROM moves ORDER BY number") == [(None,), (0,), (1,)]


@pytest.mark.parametrize("stored", slow_except(DATABASES, DATABASES[0]), ids=lambda path: path.stem)
def test_databases_of_earlier_releases_open_and_their_games_finish(
    server, tmp_path, caplog, stored
):
    """These files are never rewritten. Each lists its tables' tokens and last log lines."""
    server.database = shutil.copy(stored, tmp_path / "old.db")
    server.restart()
    for kept in json.loads(stored.with_suffix(".json").read_text()):
        client = DeskClient if kept.get("desk") else TableClient
        table = client.known(server, kept["id"], kept["host"], kept["tokens"])
        seen = table.view(since=0)
        assert [line["text"] for line in seen["log"]][: len(kept["log"])] == kept["log"]
        assert [line["text"] for line in seen["chat"]] == kept.get("chat", [])
        assert seen["table"]["status"] == kept.get("status", seen["table"]["status"])
        assert ok(table.get("summary"))["game"] == seen["table"]["game"]
        assert seen["table"]["level"] == kept.get("level", seen["table"]["level"])
        found = ok(server.http.get(f"/api/codes/{seen['table']['code']}"))
        assert found["id"] == (seen["table"]["next"] or table.id)
        if seen["table"]["status"] == "lobby":
            table.start()
        if seen["table"]["paused"]:
            ok(table.post("pause", table.host, on=False))
        if desk := kept.get("desk"):
            assert within(desk, table.desk()) == desk
        assert table.finish(random.Random(1))["finished"]
        assert ok(table.get("summary"))["status"] == "over"
        assert faults(read_record(table.get("record").text)) == []
    assert caplog.text == ""


def test_todays_schema_has_a_stored_database_with_every_game_finished_and_not():
    kept = json.loads((DATA / f"database-{revisions()[0]}.json").read_text())
    labels = {table["label"] for table in kept}
    # A stored file is never rewritten, so a game beyond the first six waits for the next one.
    games = [game for game in GAMES if {f"{game}, finished", f"{game}, unfinished"} <= labels]
    assert len(games) >= 6


@pytest.mark.parametrize("stored", DATABASES, ids=lambda path: path.stem)
def test_a_migration_keeps_every_stored_value(tmp_path, stored):
    old, new = (shutil.copy(stored, tmp_path / name) for name in ("old.db", "new.db"))
    open_database(new)
    with closing(sqlite3.connect(old)) as before, closing(sqlite3.connect(new)) as after:
        for (name,) in before.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
            kept = before.execute(f"SELECT * FROM {name}")
            columns = ", ".join(f'"{column[0]}"' for column in kept.description)
            if name != "alembic_version":
                assert set(after.execute(f"SELECT {columns} FROM {name}")) == set(kept)


def test_a_released_postgresql_database_migrates_to_the_same_tables(postgres, tmp_path):
    file, url = shutil.copy(DATA / "database-0005.db", tmp_path / "old.db"), postgres.new_database()
    source, target = engine_for(parse_location(str(file))), engine_for(parse_location(url))
    with source.connect() as old, writing(target) as db:
        upgrade(db, "0005")
        schema = sa.MetaData()
        schema.reflect(db, only=["tables", "people", "moves", "chat"])
        for part in schema.sorted_tables:
            for column in part.c:
                if isinstance(column.type, sa.JSON):
                    column.type = sa.JSON(none_as_null=column.nullable)
            db.execute(part.insert(), [dict(row) for row in old.execute(part.select()).mappings()])
    for engine in source, target, open_database(file), open_database(parse_location(url)):
        engine.dispose()
    assert contents(url, ()) == contents(file, ()) != {}
