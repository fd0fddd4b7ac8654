"""A full disk, and a locked, stalled or lost database."""

import os
import random
import resource
import shutil
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from standoff.storage import database, executor, sqlite_file, store
from standoff.storage.database import disposing, engine_for, writing
from standoff.tables import bot_scheduler, registry
from tests.forum.threads import OPENING
from tests.storage.stored import sql
from tests.support.serving import Server, TableClient, ok, receive_until, refusal, rows, wait_for

only_postgresql = pytest.mark.parametrize(
    "db", [pytest.param("postgresql", marks=pytest.mark.slow)], indirect=True
)


@pytest.fixture(autouse=True)
def short_timeouts(monkeypatch):
    monkeypatch.setattr(bot_scheduler, "RETRY_SECONDS", 0.02)
    monkeypatch.setattr(registry, "POLL_SECONDS", 0.02)
    monkeypatch.setattr(registry, "SWEEP_SECONDS", 0.02)
    monkeypatch.setattr(executor, "FAIL_FAST_SECONDS", 0.02)
    monkeypatch.setattr(sqlite_file, "SETTLING_SECONDS", 0.05)
    monkeypatch.setattr(database, "LOCK_SECONDS", 0.2)


def two_players(server):
    return TableClient(server, ["Ada", "Bram"], opening=OPENING).start()


def texts(table):
    return [line["text"] for line in table.view("Ada", since=0)["log"]]


def refused_move(table):
    """Why the move was refused, once it is sure that nothing has changed."""
    before = table.view("Ada")
    status, detail = refusal(table.move("Ada", "shoot Bram"))
    assert (status, table.view("Ada")) == (503, before)
    return detail


def play_goes_on(table):
    move = {"prompt": table.view("Ada")["prompt"], "move": "shoot Bram"}
    wait_for(lambda: table.post("moves", table.tokens["Ada"], **move).status_code == 200)
    told = texts(table)
    assert sum("shoots at Bram" in text for text in told) == 1
    table.server.restart()
    assert texts(table) == told


def test_a_full_database_refuses_moves_until_it_has_room(server, caplog):
    table = TableClient(server, ["Ann", "Bob"], game="lastcard", players=2).start()
    opened, rng = server.http.app.state.registry.store, random.Random(1)

    def most_pages(pages):
        limit = f"PRAGMA max_page_count = {pages}"
        server.http.portal.call(opened._read, lambda db: db.exec_driver_sql(limit).scalar())

    def move():
        name = ok(table.get("summary"))["waiting"][0]
        return table.move(name, rng.choice(table.view(name)["options"])["text"])

    most_pages(1)
    answer = next(one for one in (move() for _ in range(50)) if one.status_code != 200)
    assert refusal(answer) == (
        503,
        "The server's disk is full, so nothing can be saved until it has room.",
    )
    most_pages(10_000)
    ok(move())
    assert caplog.messages == [
        "The database failed: database or disk is full.",
        "The database is taking changes again.",
    ]


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_server_whose_writes_fail_loses_nothing_and_recovers(tmp_path):
    with Server(tmp_path) as server:
        table, unlimited = two_players(server), resource.RLIM_INFINITY
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (4096, unlimited))
        assert "cannot write to its disk" in refused_move(table)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
        server.restart = lambda: (server.kill(), server.start())
        play_goes_on(table)


def test_a_locked_database_refuses_moves_and_still_shows_tables(either_server):
    either_server.restart()
    table = two_players(either_server)
    with disposing(engine_for(either_server.database)) as engine, writing(engine) as db:
        if db.dialect.name == "postgresql":
            db.exec_driver_sql("LOCK TABLE moves IN EXCLUSIVE MODE")
        assert "locked by another program" in refused_move(table)
    play_goes_on(table)


@only_postgresql
def test_one_locked_table_holds_up_no_other(either_server):
    held, free = two_players(either_server), two_players(either_server)
    with disposing(engine_for(either_server.database)) as engine, writing(engine) as db:
        db.exec_driver_sql(f"SELECT 1 FROM tables WHERE id = '{held.id}' FOR UPDATE")
        assert "locked by another program" in refused_move(held)
        ok(free.move("Ada", "shoot Bram"))
    play_goes_on(held)


@only_postgresql
def test_play_and_bots_go_on_when_postgresql_is_back(either_server, postgres):
    either_server.restart(bot_delay=0.02)
    table = two_players(either_server)
    bots = TableClient(either_server, game="lastcard", rules={"rounds": 15}).start()
    postgres.stop()
    try:
        assert refused_move(table).startswith("The server cannot reach its database.")
        stalled = bots.view()["view"]["decisions"]
    finally:
        postgres.start()
    wait_for(lambda: bots.view()["view"]["decisions"] > stalled + 2)
    play_goes_on(table)


def test_a_file_that_is_moved_away_takes_every_move_with_it_and_can_come_back(server):
    table, away = two_players(server), server.database.with_name("away.db")
    server.database.rename(away)
    assert refused_move(table).startswith("The server cannot reach its database.")
    assert not server.database.exists()
    with closing(sqlite3.connect(away)) as db:
        assert db.execute("SELECT count(*) FROM moves").fetchone() == (1,)
    away.rename(server.database)
    play_goes_on(table)


def test_a_file_that_is_deleted_is_rescued(server, caplog):
    table = two_players(server)
    for one in server.database.parent.glob("standoff.db*"):
        one.unlink()
    assert refused_move(table).startswith("The server cannot reach its database.")
    [rescued] = server.database.parent.glob("standoff.db.rescued-*")
    assert f"All that it held is now in {rescued}" in caplog.text
    assert rescued.stat().st_mode & 0o077 == 0
    shutil.copy(rescued, server.database)
    play_goes_on(table)


def test_a_deleted_journal_loses_no_move(server):
    table = two_players(server)
    server.database.with_name("standoff.db-wal").unlink()
    ok(table.move("Ada", "shoot Bram"))
    assert rows(server, "SELECT count(*) FROM moves") == [(2,)]


def test_a_move_that_waits_for_a_lock_holds_up_no_reader(server, monkeypatch):
    monkeypatch.setattr(database, "LOCK_SECONDS", 30)
    server.restart()
    table = two_players(server)
    before, live = table.view("Ada"), server.http.app.state.registry._tables[table.id]
    with closing(sqlite3.connect(server.database)) as other, ThreadPoolExecutor(1) as thread:
        other.execute("BEGIN IMMEDIATE")
        move = thread.submit(table.move, "Ada", "shoot Bram")
        wait_for(lambda: live._writing or move.done())
        assert table.view("Ada") == before
        other.rollback()
        assert ok(move.result()) == {"repeat": False}


def test_a_commit_that_fails_leaves_no_lock(server):
    table = two_players(server)
    opened = server.http.app.state.registry.store

    def on_commit(answer):
        def authorize(*action):
            return answer if action[:2] == (sqlite3.SQLITE_TRANSACTION, "COMMIT") else 0

        def install(db):
            db.connection.driver_connection.set_authorizer(authorize)

        server.http.portal.call(opened._read, install)

    on_commit(sqlite3.SQLITE_DENY)
    assert refused_move(table)
    sql(server.database, "DELETE FROM chat")
    on_commit(sqlite3.SQLITE_OK)
    play_goes_on(table)


def test_a_commit_whose_acknowledgement_is_lost_counts_once(either_server, monkeypatch):
    table, write_batch = two_players(either_server), store.write_batch

    def commit_and_fail(*arguments):
        write_batch(*arguments)
        monkeypatch.setattr(store, "write_batch", write_batch)
        raise ConnectionResetError(0, "The connection was lost")

    move = {"prompt": table.view("Ada")["prompt"], "move": "shoot Bram"}
    with table.connect() as socket:
        monkeypatch.setattr(store, "write_batch", commit_and_fail)
        assert table.post("moves", table.tokens["Ada"], **move).status_code == 503
        receive_until(
            socket, lambda seen: any("shoots at Bram" in one["text"] for one in seen["log"])
        )
    assert ok(table.post("moves", table.tokens["Ada"], **move)) == {"repeat": True}


@only_postgresql
def test_a_stalled_postgresql_is_given_up_on(either_server, db, monkeypatch):
    table = two_players(either_server)
    monkeypatch.setattr(database, "TIMEOUT_SECONDS", 1)
    either_server.restart()
    sql(
        db,
        "CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql AS"
        " $$ BEGIN PERFORM pg_sleep(20); RETURN NULL; END $$;"
        "CREATE TRIGGER slow AFTER INSERT ON moves FOR EACH ROW EXECUTE FUNCTION slow()",
    )
    assert refused_move(table).startswith("The server cannot reach its database.")
    sql(db, "DROP TRIGGER slow ON moves")
    play_goes_on(table)


@only_postgresql
def test_a_frozen_postgresql_is_given_up_on(either_server, monkeypatch, caplog):
    table = two_players(either_server)
    registry = either_server.http.app.state.registry
    ask = registry.store._read, lambda db: db.exec_driver_sql("SELECT pg_backend_pid()").scalar()
    backend = either_server.http.portal.call(*ask)
    os.kill(backend, signal.SIGSTOP)
    monkeypatch.setattr(database, "TIMEOUT_SECONDS", 0.5)
    try:
        wait_for(lambda: "It does not answer" in caplog.text)
        monkeypatch.setattr(database, "TIMEOUT_SECONDS", 5)
        play_goes_on(table)
    finally:
        os.kill(backend, signal.SIGCONT)
