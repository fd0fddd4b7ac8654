"""Costly tables delay nobody else, stop when nobody watches, and cannot fill the memory."""

import asyncio
import random
import sys
from types import SimpleNamespace

import httpx
import pytest

from standoff.registry import GAMES
from standoff.storage import store
from standoff.tables import activity, cpu_quota, registry
from standoff.tables.limits import Limits
from tests.support import stages
from tests.support.addresses import NEIGHBOUR, STRANGER, calling_from
from tests.support.serving import Server, TableClient, ok, patched, refusal, rows, wait_for

HARMLESS = stages.HARMLESS | {"cap": 20_000}

CAPPED = """
import resource
resource.setrlimit(resource.RLIMIT_CPU, (90, 90))
resource.setrlimit(resource.RLIMIT_DATA, (800 << 20, 800 << 20))
"""


def maze():
    """The house rules of a gunfight with all the walls and figures that it may have."""
    rng = random.Random(1)
    starts = [(rng.randint(2, 118), rng.randint(1, 110)) for _ in range(200)]
    walls = [[[x, y], [x + 1, y + 9]] for x, y in starts]
    scenario = f'name = "Maze"\nwidth = 120\ndepth = 120\nwalls = {walls}'
    return {"scenario": scenario, "figures": 15, "quick_start": True, "cap": 20_000}


def stored_steps(server, table):
    return rows(server, f"SELECT count(*) FROM moves WHERE table_id = '{table.id}'")[0][0]


def is_due(server, table):
    return rows(server, f"SELECT bot_due FROM tables WHERE id = '{table.id}'")[0][0]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux keeps to these caps.")
def test_a_game_is_played_beside_the_costliest_tables_and_the_server_still_stops(tmp_path):
    flags = "--trusted-proxy", "127.0.0.1"
    with (
        Server(tmp_path, command=patched(CAPPED), flags=flags) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=120) as http,
    ):
        http.headers["X-Forwarded-For"] = STRANGER
        for game, players, rules in [("gunfight", 2, maze()), ("bang", 7, HARMLESS)] * 3:
            TableClient(SimpleNamespace(http=http), game=game, players=players, rules=rules).start()
        friends = TableClient(server, ["Ann"], game="shotgun", players=2).start()
        assert friends.finish(random.Random(1))["finished"]
        assert server.stop() == 0
        assert "Traceback" not in server.errors()


@pytest.mark.parametrize("game", GAMES)
def test_no_table_takes_a_cap_that_it_could_not_hold(server, game):
    made = server.http.post("/api/tables", json={"game": game, "rules": {"cap": 20_001}})
    told = "At a table, the house rule cap can be 20,000 at most, not 20,001."
    assert refusal(made) == (422, told)
    table = TableClient(server, game=game, rules={"cap": 1}).start()
    wait_for(lambda: table.view()["result"])
    assert refusal(table.post("next", table.host, rules={"cap": 20_001})) == (422, told)


def test_bots_that_nobody_watches_are_suspended_until_someone_looks(server, monkeypatch):
    monkeypatch.setattr(activity, "MAX_UNWATCHED_MOVES", 10)
    table = TableClient(server, rules=HARMLESS).start()
    wait_for(lambda: not is_due(server, table))
    server.restart()
    assert stored_steps(server, table) == 11
    table.view()
    wait_for(lambda: stored_steps(server, table) == 21 and not is_due(server, table))
    with table.connect():
        wait_for(lambda: stored_steps(server, table) > 50)


def test_an_abandoned_clock_is_suspended_too_and_runs_again(clock, server, monkeypatch):
    monkeypatch.setattr(activity, "MAX_UNWATCHED_MOVES", 2)
    table = TableClient(server, ["Ann", "Bob"], game="raygun", players=2, clock=5).start()
    clock.now += 5
    wait_for(lambda: not is_due(server, table))
    server.restart()
    clock.now += 5
    assert stored_steps(server, table) == 3
    table.view()
    wait_for(lambda: stored_steps(server, table) > 3)


def test_whoever_fills_the_memory_loses_their_own_table_for_a_while(clock, server, monkeypatch):
    monkeypatch.setattr(registry, "SWEEP_SECONDS", 0.01)
    server.restart(limits=Limits(log_lines=500))
    friends = TableClient(calling_from(server, NEIGHBOUR), ["Ann", "Bob"], game="toy").start()
    with friends.connect("Ann"):
        flood = TableClient(calling_from(server, STRANGER), players=7, rules=HARMLESS).start()
        wait_for(lambda: flood.get("view").status_code == 503)
        assert refusal(flood.get("view")) == (503, registry.EVICTED)
        ok(friends.move("Ann", "bid 5"))
    steps = stored_steps(server, flood)
    monkeypatch.setattr(registry, "tables_to_evict", lambda *_: ())
    clock.now += registry.EVICTED_SECONDS
    assert wait_for(lambda: flood.get("view").json().get("view"))["decisions"] >= steps - 1 > 0


def test_a_long_log_is_read_whole_in_pages(server, monkeypatch):
    table = TableClient(server, game="shotgun").start()
    wait_for(lambda: table.view()["result"])
    whole = ok(table.get("record"))
    monkeypatch.setattr(store, "PAGE", 2)
    assert ok(table.get("record")) == whole


def test_an_address_over_its_quota_waits_alone_and_its_bots_play_on(server, monkeypatch):
    monkeypatch.setattr(cpu_quota, "MAX_WAITING", 5)
    stranger = calling_from(server, STRANGER)
    table = TableClient(stranger, rules=HARMLESS).start()
    quota = server.http.app.state.rates.cpu_quota(STRANGER)
    assert table.live().activity.bot_quota is quota.bots

    async def fill_the_queue():
        quota.charge(3600)
        waiting = [asyncio.create_task(quota.throttle()) for _ in range(5)]
        await asyncio.sleep(0)
        return waiting

    waiting = server.http.portal.call(fill_the_queue)
    assert table.get("view").status_code == 429
    table.server = calling_from(server, NEIGHBOUR)
    steps = stored_steps(server, table)
    wait_for(lambda: table.view()["view"]["decisions"] > steps or table.view()["result"])
    assert not any(task.done() for task in waiting)


def test_an_address_over_its_quota_for_pushes_skips_views_and_nobody_else_does(server):
    table = TableClient(server, ["Ann"])
    stranger = calling_from(server, STRANGER).http.websocket_connect(f"{table.path}/live")
    with stranger as slow, table.connect() as other:
        slow.receive_json(), other.receive_json()
        server.http.app.state.rates.cpu_quota(STRANGER).pushes.charge(3600)
        for text in "one", "two":
            ok(table.post("chat", table.host, text=text))
            assert [line["text"] for line in other.receive_json()["chat"]] == [text]
        slow.send_json({"type": "ping"})
        assert [line["text"] for line in slow.receive_json()["chat"]] == ["one", "two"]
