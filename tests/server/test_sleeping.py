"""Idle tables leave memory, and nobody can tell."""

import pytest

from standoff.server import hall
from tests.forum.threads import OPENING
from tests.support.serving import TableClient, ok, refusal, wait_for

DAY = 86_400


@pytest.fixture
def in_memory(either_server, clock, monkeypatch):
    monkeypatch.setattr(hall, "ROUND_SECONDS", 0.01)
    either_server.restart()
    return lambda: either_server.http.app.state.hall.in_memory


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
        clock.now += hall.IDLE_SECONDS + 1
        wait_for(lambda: in_memory() == 1)
        assert ok(idle.get("summary"))["waiting"] == ["Ada"]
        assert in_memory() == 1
        ok(watched.move("Ada", "shoot Bram"))
        assert socket.receive_json()["log"]
    assert idle.view("Ada", since=0) == before
    assert ok(idle.post("undo", idle.tokens["Ada"])) == {}


def test_a_sleeping_table_wakes_when_its_clock_runs_out(either_server, in_memory, clock):
    table = TableClient(either_server, ["Ann", "Bob"], game="shotgun", players=2, clock=DAY).start()
    clock.now += DAY / 2
    wait_for(lambda: in_memory() == 0)
    clock.now += DAY
    wait_for(lambda: in_memory() == 1)
    wait_for(lambda: any("is out of time" in line["text"] for line in table.view()["log"]))


def test_sleep_does_not_make_an_absent_host_seem_just_seen(either_server, in_memory, clock):
    table = TableClient(either_server, ["Ann"], game="shotgun", players=2, clock=DAY).start()
    ok(table.post("pause", table.host, on=True))
    for hours, answer in (12, 403), (13, 200):
        clock.now += hours * 3600
        wait_for(lambda: in_memory() == 0)
        assert table.post("pause", table.tokens["Ann"], on=False).status_code == answer
    assert refusal(table.post("pause", table.tokens["Ann"], on=True))[0] == 403
