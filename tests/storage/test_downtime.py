"""Time in which nobody could move is charged to nobody."""

import shutil

import pytest

from standoff.storage import database, downtime, executor
from standoff.storage.backup.databases import back_up
from standoff.storage.database import disposing, engine_for, parse_location, writing
from standoff.tables import bot_scheduler, registry
from tests.support.hosting import Hosted
from tests.support.moderating import DeskClient, players
from tests.support.serving import TableClient, ok, rows, wait_for

HOUR, DAY = 3600, 86_400


@pytest.fixture
def clock(clock, monkeypatch):
    """Whenever `now` jumps, the server has missed that time, as when its computer sleeps."""
    monkeypatch.setattr(downtime, "STALL_SECONDS", 3)
    monkeypatch.setattr(downtime, "OUTAGE_SECONDS", downtime.GRACE_SECONDS)
    monkeypatch.setattr(downtime, "CHECK_SECONDS", 0.01)
    monkeypatch.setattr(registry, "SWEEP_SECONDS", 0.01)
    return clock


def timed(server, seconds):
    return TableClient(server, ["Ann", "Bob"], game="raygun", players=2, clock=seconds).start()


def check(server):
    server.http.portal.call(server.http.app.state.registry.store.heartbeat.check)


def stay_up(seconds, clock, *servers):
    for _ in range(seconds // 2):
        clock.now += 2
        for server in servers:
            check(server)


def left(table, clock):
    """By the summary, which brings no table into memory."""
    check(table.server)
    return ok(table.get("summary", table.tokens["Ann"]))["deadline"] - clock.now


def decisions(table):
    return table.view()["view"]["decisions"]


@pytest.mark.parametrize("down", [HOUR, 3 * DAY])
def test_a_stop_is_added_to_tables_that_are_not_in_memory(clock, either_server, down):
    table = timed(either_server, DAY)
    stay_up(100, clock, either_server)
    either_server.running.close()
    clock.now += down
    either_server.restart()
    assert (left(table, clock), either_server.http.app.state.registry.in_memory) == (DAY - 100, 0)
    either_server.restart()
    assert (left(table, clock), decisions(table)) == (DAY - 100, 0)


def test_after_a_sleep_pages_are_told_and_the_clock_runs_out_in_its_own_time(clock, either_server):
    table = timed(either_server, 60)
    stay_up(20, clock, either_server)
    with table.connect("Ann") as socket:
        socket.receive_json()
        clock.now += HOUR
        while (seen := socket.receive_json())["deadlines"][0] < clock.now:
            pass
    assert (seen["deadlines"], seen["view"]["decisions"]) == ([clock.now + 40] * 2, 0)
    stay_up(38, clock, either_server)
    assert decisions(table) == 0
    stay_up(2, clock, either_server)
    wait_for(lambda: decisions(table) == 2)


def test_a_clock_that_fires_before_the_sleep_is_noticed_moves_nobody(clock, server, monkeypatch):
    monkeypatch.setattr(downtime, "CHECK_SECONDS", HOUR)
    server.restart()
    table = timed(server, 60)
    clock.now += HOUR
    wait_for(lambda: table.view()["deadlines"][0] > clock.now)
    assert decisions(table) == 0


@pytest.mark.parametrize("seconds, grace", [(10, 10), (300, downtime.GRACE_SECONDS)])
def test_a_quick_restart_leaves_time_to_connect_again(clock, server, seconds, grace):
    table = timed(server, seconds)
    stay_up(seconds - 2, clock, server)
    server.running.close()
    clock.now += 2
    server.restart()
    assert (left(table, clock), decisions(table)) == (grace, 0)


def test_a_database_outage_is_added_too(clock, either_server, monkeypatch):
    monkeypatch.setattr(database, "LOCK_SECONDS", 0.05)
    monkeypatch.setattr(executor, "FAIL_FAST_SECONDS", 0.02)
    monkeypatch.setattr(bot_scheduler, "RETRY_SECONDS", 0.02)
    monkeypatch.setattr(downtime, "STALL_SECONDS", DAY)  # the server itself stays up
    either_server.restart()
    table = timed(either_server, 60)
    store = either_server.http.app.state.registry.store
    stay_up(20, clock, either_server)
    with disposing(engine_for(either_server.database)) as engine, writing(engine) as db:
        if db.dialect.name == "postgresql":
            db.exec_driver_sql("LOCK TABLE tables, heartbeat IN EXCLUSIVE MODE")
        clock.now += HOUR
        wait_for(lambda: store.executor.outages)
    wait_for(lambda: table.view()["deadlines"][0] > clock.now)
    assert (left(table, clock), decisions(table)) == (40, 0)


@pytest.mark.parametrize("by_command", [False, True], ids=["a copied file", "a backup"])
def test_a_database_from_last_week_is_served_with_its_time_left(
    clock, server, tmp_path, by_command
):
    table, old = timed(server, DAY), tmp_path / "old.db"
    stay_up(100, clock, server)
    server.running.close()
    (back_up if by_command else shutil.copy)(server.database, old)
    clock.now += 7 * DAY
    server.database = old
    server.restart()
    assert (left(table, clock), decisions(table)) == (DAY if by_command else DAY - 100, 0)


def test_several_servers_add_only_the_time_that_all_were_down_and_add_it_once(clock, postgres):
    place = parse_location(postgres.new_database())
    with Hosted(place) as one, Hosted(place) as other:
        table = timed(one, DAY)
        one.running.close()
        stay_up(100, clock, other)
        one.restart()
        assert left(table, clock) == DAY - 100
        clock.now += HOUR
        check(other)
        assert left(table, clock) == DAY - 100


def test_downtime_is_not_charged_to_an_undo(clock, server):
    table = timed(server, 60)
    stay_up(10, clock, server)
    ok(table.move("Ann", table.view("Ann")["options"][0]["text"]))
    clock.now += HOUR
    server.restart()
    check(server)
    ok(table.post("undo", table.tokens["Ann"]))
    assert left(table, clock) == 50


def test_a_desks_deadline_stays_as_the_thread_was_told(clock, server):
    desk = DeskClient(server, game="shotgun", players=players("Ann"), bots=1, clock=DAY)
    table = timed(server, DAY)
    before = desk.desk()["status"]
    clock.now += HOUR
    assert (left(table, clock), desk.desk()["status"]) == (DAY, before)


def test_a_sleep_in_the_middle_of_a_beat_is_added_too(clock, server, monkeypatch):
    table, write, sleeps = timed(server, DAY), downtime._record_beat, [HOUR]

    def after_a_sleep(*arguments):
        clock.now += sleeps.pop() if sleeps else 0
        return write(*arguments)

    check(server)
    monkeypatch.setattr(downtime, "_record_beat", after_a_sleep)
    monkeypatch.setattr(downtime, "BEAT_SECONDS", 0)
    check(server)
    assert (sleeps, left(table, clock)) == ([], DAY)


def test_a_damaged_table_costs_the_others_nothing(clock, server):
    broken, sound = timed(server, DAY), timed(server, DAY)
    server.running.close()
    rows(server, f"UPDATE tables SET deadlines = '[' WHERE id = '{broken.id}'")
    clock.now += HOUR
    server.restart()
    assert left(sound, clock) == DAY
