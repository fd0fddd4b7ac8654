"""Idle tables are unloaded, and no client can tell."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from standoff.storage.database import open_database
from standoff.tables import registry
from tests.forum.threads import OPENING
from tests.storage.stored import DATA
from tests.support.serving import TableClient, ok, refusal, wait_for

DAY = 86_400


@pytest.fixture
def in_memory(either_server, clock, monkeypatch):
    monkeypatch.setattr(registry, "SWEEP_SECONDS", 0.01)
    either_server.restart()
    return lambda: either_server.http.app.state.registry.in_memory


def wait_until_only(count, in_memory, clock):
    """Time must go on, since a server that starts to listen looks at its tables once more."""

    def has_unloaded():
        clock.now += 1
        return in_memory() == count

    wait_for(has_unloaded)


def test_an_idle_table_leaves_and_comes_back_the_same(either_server, in_memory, clock):
    idle, watched = (
        TableClient(either_server, ["Ada", "Bram"], opening=OPENING).start() for _ in range(2)
    )
    ok(idle.move("Ada", "float Miss"))
    ok(idle.post("chat", idle.tokens["Bram"], text="Howdy!"))
    before = idle.view("Ada", since=0)
    with watched.connect() as socket:
        socket.receive_json()
        assert in_memory() == 2
        clock.now += registry.IDLE_SECONDS + 1
        wait_until_only(1, in_memory, clock)
        assert ok(idle.get("summary"))["waiting"] == ["Ada"]
        assert in_memory() == 1
        ok(watched.move("Ada", "shoot Bram"))
        assert socket.receive_json()["log"]
    assert idle.view("Ada", since=0) == before
    assert ok(idle.post("undo", idle.tokens["Ada"])) == {}


def test_an_unloaded_table_is_loaded_when_its_clock_runs_out(either_server, in_memory, clock):
    table = TableClient(either_server, ["Ann", "Bob"], game="shotgun", players=2, clock=DAY).start()
    clock.now += DAY / 2
    wait_until_only(0, in_memory, clock)
    clock.now += DAY
    wait_for(lambda: in_memory() == 1)
    wait_for(lambda: any("is out of time" in line["text"] for line in table.view()["log"]))


def test_unloading_does_not_make_an_absent_host_seem_just_seen(either_server, in_memory, clock):
    table = TableClient(either_server, ["Ann"], game="shotgun", players=2, clock=DAY).start()
    ok(table.post("pause", table.host, on=True))
    for hours, answer in (12, 403), (13, 200):
        clock.now += hours * 3600
        wait_until_only(0, in_memory, clock)
        assert table.post("pause", table.tokens["Ann"], on=False).status_code == answer
    assert refusal(table.post("pause", table.tokens["Ann"], on=True))[0] == 403


def test_an_upgrade_notes_when_each_clock_runs_out(tmp_path):
    path = shutil.copy(DATA / "database-0004.db", tmp_path / "old.db")
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        [(timed,), (with_bot,), *_] = db.execute("SELECT id FROM tables")
        db.execute("""UPDATE tables SET bot_due = true, deadlines = '{"0": 9.5, "1": 7.5}'""")
        db.execute(
            "UPDATE people SET bot = NULL, seat = place, stand_in = table_id = ?", [with_bot]
        )
        open_database(path)
        due = dict(db.execute("SELECT id, due_at FROM tables"))
    assert (due[timed], due[with_bot]) == (7.5, 0)
