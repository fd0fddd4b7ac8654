"""A damaged table is refused, and harms nothing else."""

import random
import sqlite3
from contextlib import closing

import pytest

from standoff.server import feed
from standoff.storage.backup.inventory import list_tables
from tests.storage.stored import sql
from tests.storage.test_outages import two_players
from tests.support.serving import TableClient, ok, refusal, wait_for

DAMAGE = [
    "UPDATE moves SET state = 'rubbish' WHERE table_id = :id",
    "UPDATE moves SET log = '[1]' WHERE table_id = :id",
    "UPDATE moves SET prompts = '[]' WHERE table_id = :id",
    "UPDATE tables SET game = 'chess' WHERE id = :id",
    "UPDATE tables SET deadlines = '\"soon\"' WHERE id = :id",
    "DELETE FROM people WHERE table_id = :id AND place = 1",
    "DELETE FROM moves WHERE table_id = :id",
]


def test_damaged_tables_are_refused_and_stop_no_other(either_server, db, caplog):
    harms = [*DAMAGE, "UPDATE moves SET state = substr(state, 1, 1) WHERE table_id = :id"]
    either_server.restart(bot_delay=3600)
    broken = [TableClient(either_server, players=4).start() for _ in harms]
    sound = TableClient(either_server, game="shotgun", players=2).start()
    either_server.running.close()
    for statement, table in zip(harms, broken, strict=True):
        sql(db, statement.replace(":id", f"'{table.id}'"))
    either_server.restart()
    wait_for(lambda: ok(sound.get("summary"))["status"] == "over")
    assert sound.view()["result"]["finished"]
    wait_for(lambda: len(caplog.messages) >= len(harms))
    assert sorted(text.split()[1] for text in caplog.messages) == sorted(t.id for t in broken)
    for statement, table in zip(harms, broken, strict=True):
        cause = "game is not installed" if "chess" in statement else "This table cannot be read."
        status, detail = refusal(table.get("view"))
        assert status == 503 and cause in detail


def test_a_table_whose_game_is_not_installed_holds_up_no_other_tables_bots(server):
    server.restart(bot_delay=3600)
    tables = [TableClient(server, game="shotgun", players=2).start() for _ in range(2)]
    gone, sound = sorted(tables, key=lambda table: table.id)  # the order in which they are woken
    server.running.close()
    sql(server.database, f"UPDATE tables SET game = 'chess' WHERE id = '{gone.id}'")
    server.restart()
    wait_for(lambda: ok(sound.get("summary"))["status"] == "over")
    listed = {one.id: (one.status, one.game) for one in list_tables(server.database)}
    assert listed[gone.id] == ("no game", "chess")


def bad_byte(path, table_id):
    garbled = "CAST(CAST(log AS BLOB) || x'ff' AS TEXT)"
    sql(path, f"UPDATE moves SET log = {garbled} WHERE table_id = '{table_id}'")


def bad_page(path, table_id):
    with closing(sqlite3.connect(path)) as db:
        with db:
            db.execute("UPDATE moves SET state = ? WHERE table_id = ?", [b"Z" * 30_000, table_id])
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    data = bytearray(path.read_bytes())
    page = next(at for at in range(0, len(data), 4096) if data[at + 4 : at + 4096] == b"Z" * 4092)
    data[page : page + 4096] = bytes(4096)
    path.write_bytes(data)


@pytest.mark.parametrize("harm", [bad_byte, bad_page])
def test_damage_that_sqlite_finds_stops_no_other_table_and_logs_no_secret(server, harm, caplog):
    server.restart(bot_delay=3600)
    broken, sound = (TableClient(server, players=4).start() for _ in range(2))
    broken, sound = sorted([broken, sound], key=lambda table: table.id)
    server.running.close()
    harm(server.database, broken.id)
    server.restart()
    wait_for(lambda: ok(sound.get("summary"))["status"] == "over")
    assert refusal(broken.get("view"))[1].startswith("This table cannot be read.")
    assert "The database failed" in caplog.text
    assert "Sheriff" not in caplog.text


@pytest.mark.parametrize(
    ("route", "harm"),
    [
        ("summary", "DELETE FROM people WHERE name = 'Ada'"),
        ("view", "DELETE FROM moves WHERE number = 0"),
    ],
)
def test_a_missing_row_is_a_refusal(server, route, harm):
    table = two_players(server)
    ok(table.move("Ada", "float Miss"))
    sql(server.database, harm)
    server.restart()
    assert table.get(route, table.tokens["Bram"]).status_code == 503


def test_a_repeat_of_a_move_whose_row_is_damaged_is_a_refusal(server):
    table = TableClient(server, ["Ann", "Bob"], game="lastcard", players=2).start()
    name, move = table.first_option()
    ok(table.post("moves", table.tokens[name], **move))
    sql(server.database, "UPDATE moves SET prompts = '7' WHERE number = 1")
    assert table.post("moves", table.tokens[name], **move).status_code == 503
    table.step(random.Random(1))


def test_a_socket_whose_view_cannot_be_made_is_closed(server, monkeypatch):
    monkeypatch.setattr(feed, "table_document", lambda *_: 1 / 0)
    with two_players(server).connect("Ada") as socket:
        assert socket.receive_json()["type"] == "refused"
        assert socket.receive()["code"] == 4503
