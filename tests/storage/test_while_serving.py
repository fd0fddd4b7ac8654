"""The commands beside a server, which must notice what they do."""

import random

import pytest

from standoff.storage import expiry, sqlite_file
from tests.storage.stored import sql
from tests.support.serving import TableClient, ok, receive_until, rows, wait_for


def a_game(server, moves):
    table = TableClient(server, ["Ann", "Bob"], game="shotgun", players=2).start()
    return played(table, moves)


def played(table, moves):
    rng = random.Random(1)
    for _ in range(moves):
        table.step(rng)
    return table


def as_seen(table):
    seen = table.view("Ann", since=0)
    return seen["view"], seen["log"], seen["prompt"]


def is_gone(table):
    return table.get("view").status_code == 404


def test_a_restore_takes_a_running_server_back(run, either_server, db, tmp_path):
    table = a_game(either_server, 2)
    then = as_seen(table)
    run("backup", "then.db", "--db", db)
    later, newcomer = as_seen(played(table, 3)), a_game(either_server, 1)
    run("restore", "then.db", "--db", db, "--yes")
    wait_for(lambda: as_seen(table) == then and is_gone(newcomer))

    # And forward again, from the copy that the restore kept.
    run("restore", *tmp_path.glob("before-restore-*"), "--db", db, "--yes")
    wait_for(lambda: as_seen(table) == later and not is_gone(newcomer))
    assert table.finish(random.Random(1))["finished"]


def test_a_move_sent_just_after_a_restore_cannot_land_on_the_old_history(run, either_server, db):
    table = a_game(either_server, 0)
    run("backup", "then.db", "--db", db)
    played(table, 4)
    name, late = table.first_option()
    run("restore", "then.db", "--db", db, "--yes")
    # A seat's first prompt has the same number in both histories, and may fairly be answered.
    moved = table.post("moves", table.tokens[name], **late).status_code == 200
    assert not moved or late["prompt"] == 1
    assert sql(db, "SELECT number FROM moves ORDER BY number") == [(0,), (1,)][: 1 + moved]


@pytest.mark.parametrize(
    "is_lost", [True, pytest.param(False, marks=pytest.mark.slow)], ids=["lost", "corrupt"]
)
def test_a_server_goes_on_with_a_restored_file(run, server, monkeypatch, is_lost):
    monkeypatch.setattr(sqlite_file, "SETTLING_SECONDS", 0)
    table = a_game(server, 2)
    then = as_seen(table)
    run("backup", "then.db")
    played(table, 2)
    if is_lost:
        server.database.unlink()
    else:
        wreck(server)
    run("restore", "then.db", "--yes")
    wait_for(lambda: table.get("view").status_code == 200 and as_seen(table) == then)
    assert table.finish(random.Random(1))["finished"]
    server.restart()
    assert table.view()["result"]["finished"]


def wreck(server):
    rows(server, "PRAGMA wal_checkpoint(TRUNCATE)")
    with server.database.open("rb+") as file:
        file.seek(4096)
        file.write(b"\xff" * 20_000)


def test_a_deleted_table_closes_its_sockets_and_an_import_brings_it_back(run, either_server, db):
    table = a_game(either_server, 2)
    then = as_seen(table)
    run("export", table.id, "table.json", "--db", db)
    with table.connect("Ann") as socket:
        socket.receive_json()
        run("delete", table.id, "--yes", "--db", db)
        told = receive_until(socket, lambda message: message["type"] == "refused")
    assert "no such table" in told["detail"]
    assert is_gone(table)
    run("import", "table.json", "--db", db)
    assert as_seen(table) == then


@pytest.mark.slow
def test_the_bots_of_an_imported_table_wake_unasked(run, either_server, db):
    either_server.restart(bot_delay=3600)
    table = TableClient(either_server, game="shotgun", players=2).start()
    run("export", table.id, "table.json", "--db", db)
    run("delete", table.id, "--yes", "--db", db)
    either_server.restart()
    run("import", "table.json", "--db", db)
    wait_for(lambda: sql(db, "SELECT number FROM moves WHERE number = 1"))


def test_a_server_expires_by_its_rule(either_server, db, monkeypatch):
    empty, joined = TableClient(either_server), TableClient(either_server, ["Ann", "Bob"])
    sql(db, "UPDATE tables SET changed_at = 1000")
    fresh = TableClient(either_server)
    monkeypatch.setattr(expiry, "CHECK_SECONDS", 0.05)
    monkeypatch.setattr(expiry, "GRACE_SECONDS", 0)
    either_server.restart()
    wait_for(lambda: is_gone(empty))
    assert ok(joined.get("view"))
    either_server.restart(expiry=expiry.read_rule("lobby=60d"))
    wait_for(lambda: is_gone(joined))
    assert ok(fresh.get("view"))
